//! A loader's only window on the world.

use std::io;

use super::{File, Limits, Loaders};
use crate::render::Capabilities;
use crate::vfs::{Vfs, VirtualPath};
use crate::{Code, Diagnostic, Diagnostics, Resource};

/// Files within files; real content has two or three levels.
const MAX_OPEN_FILES: usize = 32;

/// Reads files for loaders, within the mounts and the limits, and collects what they report.
pub struct LoadContext<'a> {
    loaders: &'a Loaders,
    vfs: &'a Vfs,
    limits: Limits,
    capabilities: Capabilities,
    diagnostics: Diagnostics,
    dependencies: Vec<VirtualPath>,
    /// The files that are being loaded, outermost first.
    open: Vec<Option<VirtualPath>>,
}

impl<'a> LoadContext<'a> {
    /// A context with the default limits and the default [`Capabilities`].
    pub fn new(loaders: &'a Loaders, vfs: &'a Vfs) -> Self {
        Self {
            loaders,
            vfs,
            limits: Limits::default(),
            capabilities: Capabilities::default(),
            diagnostics: Diagnostics::new(),
            dependencies: Vec::new(),
            open: Vec::new(),
        }
    }

    /// Sets other limits.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Loads for a device with these capabilities.
    #[must_use]
    pub fn with_capabilities(self, capabilities: Capabilities) -> Self {
        Self { capabilities, ..self }
    }

    /// The limits that loaders must keep.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// What the device that will draw the resources can do.
    pub fn capabilities(&self) -> &Capabilities {
        &self.capabilities
    }

    /// Reads a file. The error has no location, since the fault lies where the file was named.
    pub fn read(&mut self, path: &VirtualPath) -> Result<File, Diagnostic> {
        self.dependencies.push(path.clone());
        let name = self.vfs.display_name(path);
        match self.vfs.read(path, self.limits.file_bytes) {
            Ok(bytes) => Ok(File::mounted(name, path.clone(), bytes)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let neighbours = self.vfs.list(&path.folder()).unwrap_or_default();
                Err(Diagnostic::error(Code::UNREADABLE_FILE, format!("there is no file `{name}`"))
                    .suggesting(path.file_name(), neighbours.iter().map(String::as_str)))
            }
            Err(error) => {
                let code =
                    if error.kind() == io::ErrorKind::FileTooLarge { Code::LIMIT } else { Code::UNREADABLE_FILE };
                Err(Diagnostic::error(code, format!("cannot read `{name}`: {error}")))
            }
        }
    }

    /// Reads the file that `from` calls `written`. The error has no location, as with [`LoadContext::read`].
    pub fn read_beside(&mut self, from: &File, written: &str) -> Result<File, Diagnostic> {
        let bad_path = |message| Diagnostic::error(Code::BAD_PATH, message);
        let base = from.path().ok_or_else(|| bad_path(format!("plain bytes have no folder to find `{written}` in")))?;
        self.read(&base.sibling(written).map_err(|error| bad_path(error.to_string()))?)
    }

    /// Hands a file to the loader that recognises it. An error is returned and not also reported.
    ///
    /// `Ok` does not mean faultless: see [`LoadContext::take_diagnostics`].
    pub fn load(&mut self, file: &File) -> Result<Resource, Diagnostic> {
        let refuse = |code, message: &str| Err(Diagnostic::error(code, message).at(file.location()));
        if file.path().is_some() && self.open.iter().any(|open| open.as_ref() == file.path()) {
            return refuse(Code::CYCLE, "the file includes itself");
        }
        if self.open.len() == MAX_OPEN_FILES {
            return refuse(Code::LIMIT, &format!("files include each other more than {MAX_OPEN_FILES} levels deep"));
        }
        let Some(loader) = self.loaders.find(file) else {
            let cause = if file.bytes().is_empty() { "the file is empty" } else { "the file is in no known format" };
            return refuse(Code::UNKNOWN_FORMAT, cause);
        };
        self.open.push(file.path().cloned());
        let result = loader.load(file, self);
        self.open.pop();
        result.map_err(|error| if error.location().is_some() { error } else { error.at(file.location()) })
    }

    /// Reads and loads a file.
    pub fn load_path(&mut self, path: &VirtualPath) -> Result<Resource, Diagnostic> {
        let file = self.read(path)?;
        self.load(&file)
    }

    /// Records a fault that loading goes on after.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// What has been reported so far. If it holds an error, what was loaded is incomplete.
    pub fn take_diagnostics(&mut self) -> Diagnostics {
        std::mem::take(&mut self.diagnostics)
    }

    /// Every path that was read or looked for: a change to one of them calls for a reload.
    pub fn dependencies(&self) -> &[VirtualPath] {
        &self.dependencies
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Loader;
    use crate::vfs::MemoryFiles;

    /// A format whose whole content is the name of the next file.
    struct Redirect;

    impl Loader for Redirect {
        fn recognises(&self, file: &File) -> bool {
            !file.bytes().is_empty()
        }

        fn load(&self, file: &File, context: &mut LoadContext<'_>) -> Result<Resource, Diagnostic> {
            let next = context.read_beside(file, file.source().text())?;
            context.load(&next)
        }
    }

    fn failure(files: [(&'static str, &'static str); 2]) -> (Diagnostic, usize) {
        let (mut loaders, mut vfs) = (Loaders::new(), Vfs::new());
        loaders.add(Redirect);
        vfs.mount("test", MemoryFiles::from_iter(files));
        let mut context = LoadContext::new(&loaders, &vfs);
        let error = context.load_path(&VirtualPath::new("test", "start").unwrap()).unwrap_err();
        (error, context.dependencies().len())
    }

    #[test]
    fn a_cycle_of_files_is_refused() {
        assert_eq!(failure([("start", "other"), ("other", "start")]).0.code(), Code::CYCLE);
    }

    #[test]
    fn a_missing_file_is_a_dependency_and_gets_a_suggestion() {
        let (error, dependencies) = failure([("start", "Logo.png"), ("logo.png", "")]);
        assert_eq!(error.help(), Some("did you mean `logo.png`?"));
        assert_eq!(error.location().unwrap().file_name(), "test:/start");
        assert_eq!(dependencies, 2);
    }
}
