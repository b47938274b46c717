//! Files that appear whole or not at all.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use kulisse_graph::Scene;
use kulisse_resource::config::Config;
use tempfile::NamedTempFile;

/// A file that is being written beside its target. Dropping it leaves the target as it was.
///
/// Its errors name the target.
#[derive(Debug)]
pub struct Output {
    /// What the user calls it.
    name: PathBuf,
    /// Where that leads, so that a link stays a link.
    target: PathBuf,
    draft: NamedTempFile,
}

impl Output {
    /// Begins a file that is to be called `name`.
    pub fn create(name: impl AsRef<Path>) -> io::Result<Self> {
        let name = name.as_ref();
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

    /// Writes to the file. Flush it before the file is kept.
    pub fn writer(&self) -> BufWriter<&File> {
        BufWriter::with_capacity(1 << 16, self.draft.as_file())
    }

    /// The error for a write that failed for this cause.
    pub fn explain(&self, cause: impl Display) -> io::Error {
        cannot_write(&self.name, cause)
    }

    /// Puts the file in its target's place.
    pub fn keep(self) -> io::Result<()> {
        self.draft.persist(&self.target).map(drop).map_err(|refused| cannot_write(&self.name, refused.error))
    }
}

/// Saves a config as [`kulisse_formats::write_config`] writes it. A failure leaves the old file whole.
pub fn save_config(config: &Config, path: impl AsRef<Path>) -> io::Result<()> {
    let output = Output::create(path)?;
    kulisse_formats::write_config(config, output.writer()).map_err(|error| output.explain(error))?;
    output.keep()
}

/// Saves a scene as the graph XML of [`Scene::describe`]. A failure leaves the old file whole.
pub fn save_scene(scene: &Scene, path: impl AsRef<Path>) -> io::Result<()> {
    let output = Output::create(path)?;
    kulisse_formats::write_graph(&scene.describe(), output.writer()).map_err(|error| output.explain(error))?;
    output.keep()
}

fn cannot_write(name: &Path, cause: impl Display) -> io::Error {
    io::Error::other(format!("cannot write `{}`: {cause}", name.display()))
}
