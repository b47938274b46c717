//! `kulisse new`: the starter package in `assets/`, under a name of the user's.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use crate::Files;
use crate::cli::failure::{Failure, Result};
use crate::cli::terminal;

macro_rules! starter {
    ($file:literal) => {
        include_str!(concat!("../..", env!("KULISSE_ASSETS"), "/starter.murlres/", $file))
    };
}

/// Write a small package to start from; no file is overwritten
#[derive(Args)]
#[command(after_help = "Examples:
  kulisse new game
  kulisse new levels/cave.murlres")]
pub(super) struct New {
    /// The folder to write it into, which is made if need be
    folder: PathBuf,
}

impl New {
    pub(super) fn run(self, base: &Files) -> Result {
        let manifest = starter!("package.xml");
        let manifest = manifest.replacen(r#"id="starter""#, &format!(r#"id="{}""#, id_for(&self.folder)), 1);
        let files = [
            ("package.xml", &*manifest),
            ("main.xml", starter!("main.xml")),
            ("spin.xml", starter!("spin.xml")),
            ("hop.xml", starter!("hop.xml")),
            ("kulisse.xsd", &base.schema()),
        ];
        let shown = self.folder.display();
        if let Some((name, _)) = files.iter().find(|(name, _)| self.folder.join(name).symlink_metadata().is_ok()) {
            return Err(Failure::Fault(format!("`{shown}` already has a `{name}`, so nothing was written")));
        }
        write_all(&self.folder, &files).map_err(|cause| Failure::Fault(format!("cannot write `{shown}`: {cause}")))?;
        let main = self.folder.join("main.xml");
        terminal::print(format_args!("Wrote {shown}. Run `kulisse view {shown}`, and edit {}.", main.display()))
    }
}

/// The folder's name up to its first dot, with letters and digits alone.
fn id_for(folder: &Path) -> String {
    let real = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    let name = real.file_prefix().map_or("game".into(), |name| name.to_string_lossy());
    name.replace(|character: char| !character.is_alphanumeric(), "_")
}

/// Writes all files or none.
fn write_all(folder: &Path, files: &[(&str, &str)]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut made = Vec::new();
    let outcome = files.iter().try_for_each(|(name, text)| {
        let mut file = File::create_new(folder.join(name))?;
        made.push(name);
        file.write_all(text.as_bytes())
    });
    outcome.inspect_err(|_| made.iter().for_each(|name| _ = fs::remove_file(folder.join(name))))
}
