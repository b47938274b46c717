//! Reads paths with every loader that Kulisse has.

use std::path::Path;

use kulisse_resource::render::Capabilities;
use kulisse_resource::vfs::{Vfs, VirtualPath};
use kulisse_resource::{Code, Diagnostic, Limits, LoadContext, Loaders, Location};

use super::content::{Content, resource_ids};
use super::input::{self, Input};

/// Content cannot spell a mount of one character, so this hides none of the user's.
const INPUT_MOUNT: &str = ".";

/// How files are read.
///
/// ```
/// use kulisse::resource::vfs::{MemoryFiles, VirtualPath};
///
/// let mut files = kulisse::Files::new();
/// files.vfs.mount("game", MemoryFiles::from_iter([("level.xml", r#"<Graph><Transform id="door"/></Graph>"#)]));
/// let level = files.read_mounted(&VirtualPath::new("game", "level.xml")?);
///
/// let loaded = kulisse::assemble([&level], Default::default())?;
/// assert!(loaded.scene.find("door").is_ok());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct Files {
    /// The formats that are known. Default: all that Kulisse has.
    pub loaders: Loaders,
    /// The mounts that content may name, as in `media:/logo.png`. Default: none.
    pub vfs: Vfs,
    /// The device that images are read for.
    pub capabilities: Capabilities,
    /// How large content may be.
    pub limits: Limits,
}

impl Default for Files {
    fn default() -> Self {
        Self::new()
    }
}

impl Files {
    /// The defaults.
    pub fn new() -> Self {
        let mut loaders = Loaders::new();
        kulisse_formats::register(&mut loaders);
        kulisse_audio::register(&mut loaders);
        Self { loaders, vfs: Vfs::new(), capabilities: Capabilities::default(), limits: Limits::default() }
    }

    /// Reads a file, or a package by its folder, whose `.murlres` may be left out.
    ///
    /// A graph that names resources brings along those of the package whose folder it lies in.
    pub fn read(&self, path: impl AsRef<Path>) -> Content {
        let path = path.as_ref();
        let file = match input::file_meant_by(path) {
            Ok(file) => file,
            Err(error) => return Content::unread(path, error),
        };
        let mut content = self.read_file(&file);
        if content.get().is_some_and(|graph| resource_ids(graph).next().is_some())
            && let Some(manifest) = input::manifest_around(&file)
        {
            let package = self.read_file(&manifest);
            content.surrounding = package.resource.and_then(|resource| resource.share());
            content.diagnostics.extend(package.diagnostics);
        }
        content
    }

    /// Reads a file from one of the mounts.
    pub fn read_mounted(&self, path: &VirtualPath) -> Content {
        self.read_from(&self.vfs, path)
    }

    fn read_file(&self, file: &Path) -> Content {
        let (mut vfs, input) = (self.vfs.clone(), Input::new(file));
        let path = VirtualPath::new(INPUT_MOUNT, &input.name);
        vfs.mount(INPUT_MOUNT, input);
        match path {
            Ok(path) => self.read_from(&vfs, &path),
            Err(error) => Content::unread(file, Diagnostic::error(Code::BAD_PATH, error.to_string())),
        }
    }

    fn read_from(&self, vfs: &Vfs, path: &VirtualPath) -> Content {
        let location = Location::file(vfs.display_name(path));
        let mut context =
            LoadContext::new(&self.loaders, vfs).with_limits(self.limits).with_capabilities(self.capabilities.clone());
        let result = context.load_path(path).map_err(|error| {
            let place = error.location().unwrap_or(&location).clone();
            context.report(error.at(place));
        });
        Content { location, resource: result.ok(), surrounding: None, diagnostics: context.take_diagnostics() }
    }
}

impl Content {
    fn unread(path: &Path, error: Diagnostic) -> Self {
        let location = Location::file(path.display().to_string());
        Self { diagnostics: error.at(location.clone()).into(), location, resource: None, surrounding: None }
    }
}
