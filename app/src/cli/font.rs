//! `kulisse font`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;

use crate::cli::failure::{Failure, Result};
use crate::cli::options::{self, Mounts};
use crate::cli::terminal;
use crate::formats::{BakedFont, ImageFile, ImageOutput, write_image};
use crate::resource::{self, Location};
use crate::{Files, Output};

/// Latin with its first extension, Greek, Cyrillic, dashes and quotation marks, the ellipsis, and the euro.
const USUAL_CHARACTERS: [RangeInclusive<char>; 7] =
    [' '..='~', '\u{a0}'..='ſ', 'Ά'..='ώ', 'Ѐ'..='џ', '–'..='„', '…'..='…', '€'..='€'];

/// Make a bitmap font and its glyph image from a TrueType or OpenType font
#[derive(Args)]
#[command(after_help = "Examples:
  kulisse font Sans.ttf --size 32 -o game.murlres/fonts
  kulisse font Sans.ttf --size 96 -o fonts --name digits --characters 0123456789")]
pub(super) struct Font {
    /// The font to draw the glyphs of
    #[arg(value_name = "FILE.ttf")]
    input: PathBuf,
    /// The height of an em, in pixels
    #[arg(long, value_name = "N", value_parser = size)]
    size: f32,
    /// Where NAME.xml and NAME.png go; it is created if need be
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    /// What the two files are called [default: as the font's file is]
    #[arg(long, value_name = "NAME")]
    name: Option<PathBuf>,
    /// The characters to draw [default: the Latin, Greek and Cyrillic ones, and punctuation]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    characters: Option<String>,
    #[command(flatten)]
    mounts: Mounts,
}

fn size(text: &str) -> std::result::Result<f32, &'static str> {
    text.parse().ok().filter(|size| (1.0..=2048.0).contains(size)).ok_or("expected pixels from 1 to 2048")
}

impl Font {
    pub(super) fn run(self, base: &Files) -> Result {
        let baked = self.bake(base)?;
        if self.characters.is_some() && !baked.missing.is_empty() {
            terminal::note(format_args!("warning: the font lacks `{}`", String::from_iter(&baked.missing)));
        }
        std::fs::create_dir_all(&self.output)
            .map_err(|cause| Failure::Fault(format!("cannot make the folder `{}`: {cause}", self.output.display())))?;
        let name = self.name.clone().unwrap_or_else(|| self.input.file_stem().unwrap_or_default().into());
        let [font_path, image_path] =
            ["xml", "png"].map(|extension| self.output.join(&name).with_added_extension(extension));

        let (font, image) = (Output::create(&font_path)?, Output::create(&image_path)?);
        baked.write_font(font.writer()).map_err(|error| font.explain(error))?;
        write_image(&baked.image, &ImageOutput::new(ImageFile::Png), image.writer())
            .map_err(|error| image.explain(error))?;
        image.keep().and_then(|()| font.keep())?;
        let glyphs = terminal::counted(baked.font.glyphs.len(), "glyph");
        terminal::print(format_args!("Wrote {} and {}, with {glyphs}.", font_path.display(), image_path.display()))
    }

    fn bake(&self, base: &Files) -> Result<BakedFont> {
        let files = self.mounts.files(base)?;
        let read = options::read_one(&files, &self.input, None)?;
        let Some(resource::Font::Outline(outlines)) = read.get() else {
            return Err(Failure::Fault(format!("`{}` is no TrueType or OpenType font", self.input.display())));
        };
        let usual = || USUAL_CHARACTERS.into_iter().flatten().collect();
        let characters = self.characters.clone().unwrap_or_else(usual);
        BakedFont::new(outlines, self.size, characters.chars(), &files.limits).map_err(|fault| {
            terminal::show(&[fault.at(Location::file(self.input.display().to_string()))]);
            Failure::Reported
        })
    }
}
