//! A loader's only window on the world.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use foldhash::HashMap;

use super::trail::{Precedent, Trail};
use super::unpacking::Unpacking;
use super::{File, Limit, Limits, Loaders, ModelOptions, Progress};
use crate::conditions::Profile;
use crate::render::Capabilities;
use crate::shader::ShaderCache;
use crate::vfs::{Vfs, VirtualPath};
use crate::{Code, Diagnostic, Diagnostics, Image, Location, Resource};

/// Files within files; real content has two or three levels.
const MAX_OPEN_FILES: usize = 32;

/// Reads files for loaders, within the mounts and the limits, and collects what they report.
///
/// A loader that works on several threads gives each a [fork](LoadContext::fork).
pub struct LoadContext<'a> {
    pub(super) loaders: &'a Loaders,
    pub(super) vfs: &'a Vfs,
    pub(super) scope: Scope,
    diagnostics: Diagnostics,
    pub(super) dependencies: Vec<VirtualPath>,
    pub(super) trail: Trail,
    /// Without this, images that each draw on the next several times would take exponential time.
    pixels: HashMap<VirtualPath, Result<Arc<Image>, Diagnostic>>,
}

/// What a fork inherits.
#[derive(Clone, Default)]
pub(super) struct Scope {
    limits: Limits,
    capabilities: Capabilities,
    profile: Arc<Profile>,
    models: ModelOptions,
    progress: Progress,
    shaders: ShaderCache,
    /// The files that are being loaded, outermost first.
    open: Vec<Option<VirtualPath>>,
    /// The files that the outermost has drawn in.
    loaded: Arc<AtomicU32>,
    /// Whether they have nested too deeply somewhere. The load then stops, or it would try every other way down.
    is_too_deep: Arc<AtomicBool>,
    /// The folder that relative paths must stay in.
    pub(super) fence: Option<VirtualPath>,
    /// The folders that count as lying beside every file, in a search.
    pub(super) nearby: Vec<VirtualPath>,
    /// That of the outermost archive, while one is being loaded.
    pub(super) unpacking: Option<Arc<Unpacking>>,
    /// The only entry of a package that is asked for, as `inner:id`.
    wanted: Option<Arc<str>>,
    /// `None` if no trail is to be left.
    pub(super) precedent: Option<Precedent>,
}

impl<'a> LoadContext<'a> {
    /// A context with the default [`Limits`], [`Capabilities`] and [`Profile`].
    pub fn new(loaders: &'a Loaders, vfs: &'a Vfs) -> Self {
        Self::within(loaders, vfs, Scope::default())
    }

    fn within(loaders: &'a Loaders, vfs: &'a Vfs, scope: Scope) -> Self {
        let (diagnostics, dependencies, trail, pixels) = Default::default();
        Self { loaders, vfs, scope, diagnostics, dependencies, trail, pixels }
    }

    /// Sets other limits.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.scope.limits = limits;
        self
    }

    /// Loads for a device with these capabilities.
    #[must_use]
    pub fn with_capabilities(mut self, capabilities: Capabilities) -> Self {
        self.scope.capabilities = capabilities;
        self
    }

    /// Chooses among conditional entries by this profile.
    #[must_use]
    pub fn with_profile(mut self, profile: Profile) -> Self {
        self.scope.profile = Arc::new(profile);
        self
    }

    /// Reads models in this way.
    #[must_use]
    pub fn with_model_options(mut self, options: ModelOptions) -> Self {
        self.scope.models = options;
        self
    }

    /// Looks for compiled shaders in this cache, and leaves them there.
    #[must_use]
    pub fn with_shader_cache(mut self, cache: ShaderCache) -> Self {
        self.scope.shaders = cache;
        self
    }

    /// Lets another thread watch and cancel the load.
    #[must_use]
    pub fn with_progress(mut self, progress: Progress) -> Self {
        self.scope.progress = progress;
        self
    }

    /// Leaves out every entry of a package but the one called `id`, or `inner:id` in a sub-package.
    #[must_use]
    pub fn with_only_entry(mut self, id: &str) -> Self {
        self.scope.wanted = Some(id.trim().replace('/', ":").into());
        self
    }

    /// The limits that loaders must keep.
    pub fn limits(&self) -> &Limits {
        &self.scope.limits
    }

    /// What the device that will draw the resources can do.
    pub fn capabilities(&self) -> &Capabilities {
        &self.scope.capabilities
    }

    /// What conditions are held against.
    pub fn profile(&self) -> &Profile {
        &self.scope.profile
    }

    /// How models are read.
    pub fn model_options(&self) -> ModelOptions {
        self.scope.models
    }

    /// Where compiled shaders are kept.
    pub fn shader_cache(&self) -> &ShaderCache {
        &self.scope.shaders
    }

    /// The files that are being loaded, outermost first.
    #[doc(hidden)]
    pub fn open_files(&self) -> impl Iterator<Item = &VirtualPath> {
        self.scope.open.iter().flatten()
    }

    /// How far the load has come, and whether it is still wanted.
    pub fn progress(&self) -> &Progress {
        &self.scope.progress
    }

    /// The mounts, for looking around. What is read past [`LoadContext::read`] does not count as a dependency.
    pub fn vfs(&self) -> &'a Vfs {
        self.vfs
    }

    /// A context for a part of the work, perhaps on another thread. [`LoadContext::join`] takes in what it finds.
    pub fn fork(&self) -> Self {
        Self::within(self.loaders, self.vfs, self.scope.clone())
    }

    /// A fork for the entry `id` of a package; `None` if [another one](LoadContext::with_only_entry) is asked for.
    #[doc(hidden)]
    pub fn fork_for_entry(&self, id: &str) -> Option<Self> {
        let wanted = match self.scope.wanted.as_deref() {
            Some(wanted) if wanted != id => Some(wanted.strip_prefix(id)?.strip_prefix(':')?.into()),
            _ => None,
        };
        Some(Self::within(self.loaders, self.vfs, Scope { wanted, ..self.scope.clone() }))
    }

    /// A fork that sees other mounts, such as the inside of an archive. Its paths mean nothing here, so take it
    /// in with [`LoadContext::join_mounted`].
    #[doc(hidden)]
    pub fn fork_with_mounts<'b>(&self, vfs: &'b Vfs) -> LoadContext<'b>
    where
        'a: 'b,
    {
        let open = vec![None; self.scope.open.len()];
        let scope = Scope { open, fence: None, nearby: Vec::new(), ..self.scope.clone() };
        LoadContext::within(self.loaders, vfs, scope)
    }

    /// Takes in the diagnostics and dependencies of a fork.
    pub fn join(&mut self, fork: Self) {
        self.diagnostics.extend(fork.diagnostics);
        self.dependencies.extend(fork.dependencies);
        self.trail.join(fork.trail);
    }

    /// Hands a file to the loader that recognises it. An error is returned and not also reported.
    ///
    /// `Ok` does not mean faultless: see [`LoadContext::take_diagnostics`].
    pub fn load(&mut self, file: &File) -> Result<Resource, Diagnostic> {
        self.enter(file.path(), file.location(), |context| {
            if let Some(whole) = &file.whole
                && let Some(loader) = context.loaders.find(|loader| loader.streams(file.bytes()))
            {
                return loader.load_stream(file, whole.clone(), context);
            }
            let Some(loader) = context.loaders.find(|loader| loader.recognises(file)) else {
                let cause = if file.bytes().is_empty() { "is empty" } else { "is in no known format" };
                return Err(Diagnostic::error(Code::UNKNOWN_FORMAT, format!("the file {cause}")));
            };
            loader.load(file, context)
        })
    }

    /// Reads and loads a file. Of a large archive or sound, only the parts that are needed are read.
    pub fn load_path(&mut self, path: &VirtualPath) -> Result<Resource, Diagnostic> {
        let file = self.read_to_load(path)?;
        self.load(&file)
    }

    /// Loads an image as plain pixels, whatever the device could sample, for a loader that works on its texels.
    pub fn load_pixels(&mut self, file: &File) -> Result<Arc<Image>, Diagnostic> {
        if let Some(known) = file.path().and_then(|path| self.pixels.get(path)) {
            return known.clone();
        }
        let plain = self.scope.capabilities.clone().with_all(false);
        let device = std::mem::replace(&mut self.scope.capabilities, plain);
        let loaded = self.load(file).and_then(|resource| {
            let message = format!("`{}` is of type {}, not image", file.name(), resource.kind());
            resource.share().ok_or_else(|| Diagnostic::error(Code::WRONG_KIND, message))
        });
        self.scope.capabilities = device;
        if let Some(path) = file.path().filter(|_| !self.scope.open.is_empty()) {
            self.pixels.insert(path.clone(), loaded.clone());
        }
        loaded
    }

    /// Runs `work` as the loading of a file: within the limits, not within itself, and with its errors placed there.
    pub fn enter<T>(
        &mut self,
        path: Option<&VirtualPath>,
        location: Location,
        work: impl FnOnce(&mut Self) -> Result<T, Diagnostic>,
    ) -> Result<T, Diagnostic> {
        let result = self.admit(path).and_then(|()| {
            let surroundings = (self.scope.fence.clone(), self.scope.nearby.clone(), self.scope.unpacking.clone());
            self.scope.open.push(path.cloned());
            let result = work(self);
            self.scope.open.pop();
            (self.scope.fence, self.scope.nearby, self.scope.unpacking) = surroundings;
            result
        });
        if self.scope.open.is_empty() {
            (self.scope.loaded, self.scope.is_too_deep, self.pixels) = Default::default();
        }
        result.map_err(|error| if error.location().is_some() { error } else { error.at(location) })
    }

    fn admit(&self, path: Option<&VirtualPath>) -> Result<(), Diagnostic> {
        let Scope { open, loaded, is_too_deep, limits, progress, .. } = &self.scope;
        progress.check()?;
        if let Some(start) = open.iter().position(|open| path.is_some() && open.as_ref() == path) {
            let names: Vec<_> = open[start..].iter().flatten().chain(path).map(VirtualPath::file_name).collect();
            return Err(Diagnostic::error(Code::CYCLE, format!("the file includes itself: {}", names.join(" -> "))));
        }
        if open.len() == MAX_OPEN_FILES || is_too_deep.load(Ordering::Relaxed) {
            is_too_deep.store(true, Ordering::Relaxed);
            let message = format!("files include each other more than {MAX_OPEN_FILES} levels deep");
            return Err(Diagnostic::error(Code::LIMIT, message));
        }
        if loaded.fetch_add(1, Ordering::Relaxed) > limits.files {
            return Err(Limit::Files.refusal(format_args!("the content draws in more than {} files", limits.files)));
        }
        Ok(())
    }

    /// Records a fault that loading goes on after.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// What has been reported so far. If it holds an error, what was loaded is incomplete.
    pub fn take_diagnostics(&mut self) -> Diagnostics {
        std::mem::take(&mut self.diagnostics)
    }

    /// Every path that was read or looked for.
    pub fn dependencies(&self) -> &[VirtualPath] {
        &self.dependencies
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Loader;
    use crate::vfs::EmbeddedFiles;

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
        vfs.mount("test", EmbeddedFiles::from_iter(files));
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
        let (error, dependencies) = failure([("start", "lgo.png"), ("logo.png", "")]);
        assert_eq!(error.help(), Some("did you mean `logo.png`?"));
        assert_eq!(error.location().unwrap().file_name(), "test:/start");
        assert_eq!(dependencies, 2);
    }
}
