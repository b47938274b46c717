//! `kulisse pack`.

use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use clap::{Args, ValueEnum};

use crate::cli::failure::{Failure, Result};
use crate::cli::options::{Mounts, values};
use crate::cli::terminal;
use crate::formats::PackOptions;
use crate::resource::Progress;
use crate::{Files, Output};

const REDRAW: Duration = Duration::from_millis(50);

/// Write a package, with all its variants, as one file to ship
#[derive(Args)]
#[command(after_help = "Examples:
  kulisse pack game.murlres -o game.kpkg
  kulisse pack game.murlres -o game.kpkg --textures bc")]
pub(super) struct Pack {
    /// The package
    folder: PathBuf,
    /// The archive to write
    #[arg(short, long, value_name = "FILE.kpkg")]
    output: PathBuf,
    /// Give each uncompressed image a compressed variant with mipmaps, for the GPUs that can sample it
    #[arg(long, value_name = "FAMILY", ignore_case = true)]
    textures: Option<Textures>,
    #[command(flatten)]
    mounts: Mounts,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Textures {
    /// BC1, or BC3 for an image with alpha
    Bc,
}

impl Pack {
    pub(super) fn run(self, base: &Files) -> Result {
        values::extension_of(&self.output, &["kpkg"], std::slice::from_ref(&self.folder))?;
        let (files, archive, mut options) =
            (self.mounts.files(base)?, Output::create(&self.output)?, PackOptions::default());
        options.bc_variants = self.textures == Some(Textures::Bc);

        let packed = with_bar(|progress| files.pack(&self.folder, &options, progress, archive.writer()));
        let (Ok(faults) | Err(faults)) = &packed;
        terminal::show(faults);
        packed.map_err(|_| Failure::Reported)?;
        Ok(archive.keep()?)
    }
}

/// Shows how far `work` has come, if standard error is a terminal.
fn with_bar<T>(work: impl FnOnce(&Progress) -> T) -> T {
    let (bar, progress, (working, done)) = (&terminal::bar("packing", 0), &Progress::new(), mpsc::channel::<()>());
    thread::scope(|scope| {
        scope.spawn(move || {
            while done.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
                bar.set_length(progress.total() as u64);
                bar.set_position(progress.done() as u64);
            }
            bar.finish_and_clear();
        });
        let _working = working;
        work(progress)
    })
}
