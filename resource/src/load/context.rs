//! A loader's only window on the world.

use std::sync::Arc;

use foldhash::HashMap;

use super::confinement::Fence;
use super::dispatch::Tally;
use super::trail::{Precedent, Trail};
use super::unpacking::Unpacking;
use super::{Limits, Loaders, ModelOptions, Progress};
use crate::conditions::Profile;
use crate::render::Capabilities;
use crate::shader::ShaderCache;
use crate::vfs::{Vfs, VirtualPath};
use crate::{Diagnostic, Diagnostics, Image};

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
    /// What [`LoadContext::load_pixels`] has given. Without this, images that each draw on the next several times
    /// would take exponential time.
    pub(super) pixels: HashMap<VirtualPath, Result<Arc<Image>, Diagnostic>>,
}

/// What a fork inherits.
#[derive(Clone, Default)]
pub(super) struct Scope {
    limits: Limits,
    pub(super) capabilities: Capabilities,
    profile: Arc<Profile>,
    models: ModelOptions,
    progress: Progress,
    shaders: ShaderCache,
    /// The files that are being loaded, outermost first.
    pub(super) open: Vec<Option<VirtualPath>>,
    pub(super) tally: Arc<Tally>,
    pub(super) fence: Option<Arc<Fence>>,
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
