//! The half that runs in `build.rs`.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{env, fs};

use kulisse_formats::PackOptions;
use kulisse_resource::{Code, Diagnostic, Diagnostics, Location, Progress};

use crate::{Files, Output};

/// The archives that this build script has written, so that none takes another's place.
static WRITTEN: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Packs a folder for [`include_package!`](crate::include_package), and has cargo do so again whenever it changes.
///
/// The path is relative to the crate. Warnings go to cargo.
///
/// ```no_run
/// // build.rs
/// fn main() -> Result<(), kulisse::resource::Diagnostics> {
///     kulisse::pack_for_build("game.murlres")
/// }
/// ```
pub fn pack_for_build(folder: impl AsRef<Path>) -> Result<(), Diagnostics> {
    Files::new().pack_for_build(folder, &PackOptions::default())
}

impl Files {
    /// [`pack_for_build`] with these loaders, mounts and options.
    ///
    /// Cargo is only told to watch `folder`. Print `cargo::rerun-if-changed` for what you have mounted.
    pub fn pack_for_build(&self, folder: impl AsRef<Path>, options: &PackOptions) -> Result<(), Diagnostics> {
        let folder = folder.as_ref();
        let fault =
            |code, message: String| Diagnostic::error(code, message).at(Location::file(folder.display().to_string()));
        let unwritable = |error: io::Error| fault(Code::UNWRITABLE_FILE, error.to_string());

        let out = env::var_os("OUT_DIR").map(PathBuf::from);
        let out =
            out.ok_or_else(|| fault(Code::UNWRITABLE_FILE, "`OUT_DIR` is not set: call this in `build.rs`".into()))?;
        let whole = path::absolute(folder).ok().filter(|whole| whole.is_dir());
        let whole = whole.ok_or_else(|| fault(Code::UNREADABLE_FILE, "there is no such folder".into()))?;
        let (name, whole) = (whole.file_prefix().zip(whole.to_str()))
            .ok_or_else(|| fault(Code::BAD_PATH, "the path must be UTF-8, and end in the folder's name".into()))?;
        let target = out.join(name).with_added_extension("kpkg");
        if !WRITTEN.lock().unwrap_or_else(PoisonError::into_inner).insert(target.clone()) {
            let message = format!("a folder called `{}` has been packed already", name.display());
            return Err(fault(Code::DUPLICATE_ID, message).into());
        }

        tell_cargo("rerun-if-changed", whole).map_err(unwritable)?;
        let archive = Output::create(&target).map_err(unwritable)?;
        let warnings = self.pack(folder, options, &Progress::new(), archive.writer())?;
        archive.keep().map_err(unwritable)?;
        fs::write(target.with_extension("folder"), whole).map_err(unwritable)?;
        Ok(tell_cargo("warning", &warnings.to_string()).map_err(unwritable)?)
    }
}

/// Cargo takes each line for an instruction of its own.
fn tell_cargo(instruction: &str, text: &str) -> io::Result<()> {
    text.lines().try_for_each(|line| writeln!(io::stdout(), "cargo::{instruction}={line}"))
}
