//! Files that appear whole or not at all.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::failure::{Failure, Result};

/// A file that is being written beside its target. Dropping it leaves the target as it was.
pub(crate) struct Output {
    /// What the user calls it.
    name: PathBuf,
    /// Where that leads, so that a link stays a link.
    target: PathBuf,
    draft: NamedTempFile,
}

impl Output {
    pub(crate) fn create(name: &Path) -> Result<Self> {
        let target = name.canonicalize().unwrap_or_else(|_| name.to_owned());
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        if !folder.is_dir() {
            return Err(cannot_write(name, format_args!("there is no folder `{}`", folder.display())));
        }
        let old = fs::metadata(&target).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(cannot_write(name, "it is not a regular file"));
        }

        // A temporary file of the usual kind could only be read by its owner.
        let draft = tempfile::Builder::new().prefix(".kulisse-").make_in(folder, |path| File::create_new(path));
        let draft = draft.map_err(|error| cannot_write(name, error))?;
        if let Some(old) = old {
            // Some file systems have no permissions to set.
            _ = draft.as_file().set_permissions(old.permissions());
        }
        Ok(Self { name: name.to_owned(), target, draft })
    }

    pub(crate) fn writer(&self) -> BufWriter<&File> {
        BufWriter::with_capacity(1 << 16, self.draft.as_file())
    }

    pub(crate) fn failure(&self, cause: impl Display) -> Failure {
        cannot_write(&self.name, cause)
    }

    /// Puts the file in its target's place.
    pub(crate) fn keep(self) -> Result {
        self.draft.persist(&self.target).map(drop).map_err(|refused| cannot_write(&self.name, refused.error))
    }
}

fn cannot_write(name: &Path, cause: impl Display) -> Failure {
    Failure::Fault(format!("cannot write `{}`: {cause}", name.display()))
}
