//! Mounting what a path names, and mounting an archive again when it has changed.

use std::io;
use std::path::{Path, PathBuf};

use kulisse_formats::Archive;
use kulisse_resource::vfs::{Folder, Stream};
use kulisse_resource::{Code, Diagnostic, Diagnostics, Location};

use super::{Files, input};

impl Files {
    /// Makes a folder, a zip file such as a `.kpkg`, or either of them in another mount readable as `name:/`.
    pub fn mount(&mut self, name: &str, path: impl AsRef<Path>) -> io::Result<()> {
        let (path, shown) = (path.as_ref(), path.as_ref().display().to_string());
        let archive = |stream: Stream| {
            Archive::open(&shown, stream)
                .map_err(|error| io::Error::new(error.kind(), format!("`{shown}` is no zip file: {error}")))
        };
        match input::virtual_path(path).transpose().map_err(io::Error::other)? {
            Some(folder) if !self.vfs.is_file(&folder) => self.vfs.link(name, folder).map_err(io::Error::other)?,
            Some(file) => {
                let stream = self.vfs.open(&file, self.limits.file_bytes)?;
                self.vfs.mount(name, archive(stream)?);
            }
            None if path.is_dir() => self.vfs.mount(name, Folder::new(path)),
            None if path.exists() => self.vfs.mount(name, archive(Stream::open(path)?)?),
            None => return Err(io::Error::new(io::ErrorKind::NotFound, format!("there is no folder `{shown}`"))),
        }
        // A reload must not bring back an archive that this has replaced.
        self.archives.retain(|(mount, _)| mount != name);
        self.archives
            .extend(path.canonicalize().ok().filter(|real| real.is_file()).map(|real| (name.to_owned(), real)));
        Ok(())
    }

    /// Brings the mounts up to date with files that have changed. The faults are those of mounted archives.
    pub(crate) fn take_in(&mut self, changed: &[PathBuf]) -> Diagnostics {
        self.vfs.forget_listings();
        let (mut faults, archives) = (Diagnostics::new(), self.archives.clone());
        for (name, file) in archives.iter().filter(|(_, file)| changed.iter().any(|path| file.starts_with(path))) {
            let fault = self.mount(name, file).err().map(|it| Diagnostic::error(Code::UNREADABLE_FILE, it.to_string()));
            faults.extend(fault.map(|fault| fault.at(Location::file(file.display().to_string()))));
        }
        faults
    }
}
