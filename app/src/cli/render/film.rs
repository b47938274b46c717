//! Where pictures go: into one file, or into a numbered file each.

use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use clap::ValueEnum;

use crate::Output;
use crate::cli::terminal;
use crate::formats::{AnimatedPngWriter, GifWriter, write_png};
use crate::glam::UVec2;
use crate::resource::Image;

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub(super) enum Format {
    #[default]
    Png,
    Gif,
}

impl Format {
    pub(super) const ENDINGS: [&str; 2] = ["png", "gif"];

    pub(super) fn ending(self) -> &'static str {
        Self::ENDINGS[self as usize]
    }
}

pub(super) enum Film {
    File(Output, Format),
    Numbered(Numbering),
}

/// Takes the pictures one by one.
pub(super) enum Reel<'a> {
    Still(&'a Output),
    Png(&'a Output, Box<AnimatedPngWriter<BufWriter<&'a File>>>),
    Gif(&'a Output, GifWriter<BufWriter<&'a File>>),
    Numbered(&'a Numbering, u32),
}

impl Film {
    /// Without a number of `frames` it is one picture.
    pub(super) fn begin(&self, size: UVec2, frames: Option<u32>, fps: u32) -> io::Result<Reel<'_>> {
        match (self, frames) {
            (Self::Numbered(names), _) => names.make_folder().map(|()| Reel::Numbered(names, 0)),
            (Self::File(file, Format::Png), None) => Ok(Reel::Still(file)),
            (Self::File(file, Format::Png), Some(frames)) => {
                let writer = AnimatedPngWriter::new(file.writer(), size.x, size.y, frames, fps);
                Ok(Reel::Png(file, Box::new(writer.map_err(|error| file.explain(error))?)))
            }
            (Self::File(file, Format::Gif), _) => {
                Ok(Reel::Gif(file, GifWriter::new(file.writer(), size.x, size.y, fps).map_err(|it| file.explain(it))?))
            }
        }
    }

    pub(super) fn keep(self) -> io::Result<()> {
        if let Self::File(file, _) = self { file.keep() } else { Ok(()) }
    }
}

impl Reel<'_> {
    pub(super) fn add(&mut self, picture: &Image) -> io::Result<()> {
        match self {
            Self::Still(file) => write_png(picture, file.writer()).map_err(|error| file.explain(error)),
            Self::Png(file, writer) => writer.write_frame(picture).map_err(|error| file.explain(error)),
            Self::Gif(file, writer) => writer.write_frame(picture).map_err(|error| file.explain(error)),
            Self::Numbered(names, next) => {
                let file = Output::create(names.of(*next))?;
                *next += 1;
                Reel::Still(&file).add(picture)?;
                file.keep()
            }
        }
    }

    pub(super) fn finish(self) -> io::Result<()> {
        match self {
            Self::Png(file, writer) => writer.finish().map_err(|error| file.explain(error)),
            Self::Gif(file, writer) => writer.finish().map_err(|error| file.explain(error)),
            Self::Numbered(names, next) if names.of(next).exists() => {
                let stale = names.of(next);
                terminal::note(format_args!("warning: `{}` and any after it are of an earlier run", stale.display()));
                Ok(())
            }
            _ => Ok(()),
        }
    }
}

/// A name with a place for a number, as ffmpeg writes it: `%d`, or `%04d` for four digits.
pub(super) struct Numbering {
    pattern: PathBuf,
    before: String,
    digits: usize,
    after: String,
}

impl Numbering {
    pub(super) fn in_name_of(pattern: &Path) -> Option<Self> {
        let (before, rest) = pattern.file_name()?.to_str()?.rsplit_once('%')?;
        let (digits, after) = rest.split_once('d')?;
        let digits = if digits.is_empty() { 1 } else { digits.strip_prefix('0')?.parse::<u8>().ok()?.into() };
        Some(Self { pattern: pattern.to_owned(), before: before.to_owned(), digits, after: after.to_owned() })
    }

    pub(super) fn of(&self, number: u32) -> PathBuf {
        let Self { pattern, before, digits, after } = self;
        pattern.with_file_name(format!("{before}{number:0digits$}{after}"))
    }

    fn make_folder(&self) -> io::Result<()> {
        let made = self.pattern.parent().map_or(Ok(()), fs::create_dir_all);
        made.map_err(|cause| io::Error::other(format!("cannot write `{}`: {cause}", self.pattern.display())))
    }
}
