//! The loaders, mounts and conditions with which paths are read.

use std::path::{Path, PathBuf};

use kulisse_graph::{Registry, SceneOptions};
use kulisse_resource::conditions::Profile;
use kulisse_resource::render::Capabilities;
use kulisse_resource::shader::ShaderCache;
use kulisse_resource::vfs::Vfs;
use kulisse_resource::{Code, Diagnostics, Limits, Loaders, ModelOptions};

use super::{Loaded, assemble};

/// How files are read and made into scenes.
///
/// ```
/// use kulisse::resource::vfs::{EmbeddedFiles, VirtualPath};
///
/// let mut files = kulisse::Files::new();
/// files.vfs.mount("game", EmbeddedFiles::from_iter([("level.xml", r#"<Graph><Transform id="door"/></Graph>"#)]));
/// let level = files.read_mounted(&VirtualPath::new("game", "level.xml")?);
///
/// let loaded = kulisse::assemble([&level], files.scene_options())?;
/// assert!(loaded.scene.find("door").is_ok());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct Files {
    /// The formats that are known. Default: all that Kulisse has.
    pub loaders: Loaders,
    /// The node types that are known. Default: the built-in ones.
    pub nodes: Registry,
    /// The codes that your own loaders and node types report, so that `check --allow` knows them.
    pub codes: Vec<Code>,
    /// The mounts, as in `media:/logo.png`. Default: [the standard ones](Vfs::standard), which give content no folder.
    pub vfs: Vfs,
    /// The device that images are read for and conditions are held against.
    pub capabilities: Capabilities,
    /// The language and whatever else conditions ask about.
    pub profile: Profile,
    /// How large content may be.
    pub limits: Limits,
    /// How models are read.
    pub models: ModelOptions,
    /// Where compiled shaders are kept. Default: `kulisse/shaders` in the user's cache folder.
    pub shaders: ShaderCache,
    /// The `resources.cfg` files that are searched, and the faults in them.
    pub(super) lists: Vec<PathBuf>,
    pub(super) list_warnings: Diagnostics,
    /// The zip files on disk that are mounted, each with the name of its mount.
    pub(super) archives: Vec<(String, PathBuf)>,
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
        let shaders = dirs::cache_dir().map(|folder| ShaderCache::in_folder(folder.join("kulisse").join("shaders")));
        Self {
            loaders,
            nodes: Registry::with_built_in_nodes(),
            codes: Vec::new(),
            vfs: Vfs::standard(),
            capabilities: Capabilities::default(),
            profile: Profile::default(),
            limits: Limits::default(),
            models: ModelOptions::default(),
            shaders: shaders.unwrap_or_default(),
            lists: Vec::new(),
            list_warnings: Diagnostics::new(),
            archives: Vec::new(),
        }
    }

    /// The options for a scene with these node types, limits and conditions.
    pub fn scene_options(&self) -> SceneOptions {
        let mut options = SceneOptions::new(self.nodes.clone());
        (options.limits, options.profile) = (self.limits, self.profile.clone());
        options.capabilities = self.capabilities.clone();
        options
    }

    /// [Reads](Files::read) each path and [assembles](assemble) them into one scene.
    pub fn load(&self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Loaded, Diagnostics> {
        let contents: Vec<_> = paths.into_iter().map(|path| self.read(path)).collect();
        assemble(&contents, self.scene_options())
    }
}
