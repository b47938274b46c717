//! Hot reload: reads again what has changed on disk, and revises the scene by the difference.

mod attempt;
mod changed;
mod source;
#[cfg(feature = "watch")]
mod watcher;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use kulisse_graph::{Changes, NodeId, Scene, SceneError};
use kulisse_resource::{AnyHandle, Code, Diagnostic, Diagnostics, Package, Trail};

use self::source::{Role, Source};
use crate::load::{Staging, assemble_staged};
use crate::{Content, Files, Loaded};

/// [`load`](crate::load), and a [`Reloader`] for the scene.
///
/// ```no_run
/// # #[cfg(all(feature = "watch", feature = "window"))] {
/// let (loaded, mut reloader) = kulisse::load_live(["game.murlres"])?;
/// let mut scene = loaded.scene;
/// reloader.watch(|| {})?;
/// kulisse::run(&mut scene, &kulisse::WindowOptions::titled("Game"), |game| {
///     if reloader.poll(game.scene) == Some(kulisse::Reload::Refused) {
///         eprintln!("{}", reloader.faults());
///     }
///     Ok(())
/// })?;
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn load_live(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<(Loaded, Reloader), Diagnostics> {
    Files::new().load_live(paths)
}

/// Keeps one scene in step with the files that it was made of. See [`Scene::revise`] for what becomes of its nodes.
pub struct Reloader {
    files: Files,
    /// As last taken in. Those that were assembled come first.
    sources: Vec<Source>,
    staging: Staging,
    /// What has changed since then, while that cannot be taken in.
    pending: BTreeSet<PathBuf>,
    /// Those of the last attempt, if it failed.
    #[cfg_attr(not(feature = "watch"), allow(dead_code))]
    failed_trails: Vec<Arc<Trail>>,
    faults: Diagnostics,
    warnings: Diagnostics,
    /// Those of the warnings that making nodes has given.
    spawn_warnings: Diagnostics,
    adjust: Option<Adjust>,
    #[cfg(feature = "watch")]
    watcher: Option<watcher::Watcher>,
}

/// Gives nodes that are new or rewritten what the first ones got after loading. It is told of the added camera.
type Adjust = Box<dyn Fn(&mut Scene, Option<NodeId>) -> Result<(), SceneError> + Send>;

/// What came of a look at the files.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reload {
    /// They hold what they held.
    Unchanged,
    /// The scene has taken them in, and any faults are over.
    Applied(Changes),
    /// They have [faults](Reloader::faults), and the scene is as it was.
    Refused,
}

impl Files {
    /// [`Files::load`], and a [`Reloader`] for the scene.
    pub fn load_live(
        &self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<(Loaded, Reloader), Diagnostics> {
        self.assemble_live(paths.into_iter().map(|path| self.read_live(path)))
    }

    /// [`Files::read`] for content that a [`Reloader`] is to follow.
    pub fn read_live(&self, path: impl AsRef<Path>) -> Content {
        self.read_since(path.as_ref(), &[], &Arc::default())
    }

    /// [`assemble`](crate::assemble), and a [`Reloader`] that follows the contents which were [read
    /// live](Files::read_live). It keeps their choices of a clip, a camera and a material.
    pub fn assemble_live(
        &self,
        contents: impl IntoIterator<Item = Content>,
    ) -> Result<(Loaded, Reloader), Diagnostics> {
        let sources: Vec<_> = contents.into_iter().map(|content| Source { content, role: Role::Assembled }).collect();
        let contents: Vec<_> = sources.iter().map(|source| &source.content).collect();
        let (loaded, staging, spawn_warnings) = assemble_staged(&contents, self.scene_options(), true)?;
        let (files, warnings, (pending, failed_trails, faults, adjust)) =
            (self.clone(), loaded.warnings.clone(), Default::default());
        let reloader = Reloader {
            files,
            sources,
            staging,
            pending,
            failed_trails,
            faults,
            warnings,
            spawn_warnings,
            adjust,
            #[cfg(feature = "watch")]
            watcher: None,
        };
        Ok((loaded, reloader))
    }
}

impl Reloader {
    /// Takes in that these files or folders may have been changed, made or deleted. Others may be among them.
    pub fn apply(&mut self, scene: &mut Scene, changed: impl IntoIterator<Item = impl AsRef<Path>>) -> Reload {
        self.reload(scene, changed.into_iter().flat_map(|path| changed::places_of(path.as_ref())).collect())
    }

    /// Takes in every file whose size or time is not what it was. This needs no watcher.
    pub fn refresh(&mut self, scene: &mut Scene) -> Reload {
        self.reload(scene, vec![changed::EVERYTHING.into()])
    }

    /// Why the scene is behind its files, warnings included. It is empty while that is up to date.
    pub fn faults(&self) -> &Diagnostics {
        &self.faults
    }

    /// The faults that the scene has survived, as of the last reload that was applied.
    pub fn warnings(&self) -> &Diagnostics {
        &self.warnings
    }

    /// [`Scene::add_package`] for a package that was [read live](Files::read_live), which is followed from now on.
    pub fn add_package(&mut self, scene: &mut Scene, content: Content) -> Result<Vec<NodeId>, SceneError> {
        let refusal = || Diagnostic::error(Code::WRONG_KIND, "it is no package").at(content.location().clone());
        let nodes = scene.add_package(content.faultless()?.get().ok_or_else(refusal)?)?;
        self.follow(Source { content, role: Role::Package });
        Ok(nodes)
    }

    /// [`Scene::remove_package`], which also ends following one that [`Reloader::add_package`] has added.
    pub fn remove_package(&mut self, scene: &mut Scene, id: &str) -> Result<bool, SceneError> {
        let is_meant = |it: &Source| it.role == Role::Package && it.content.get().map(Package::id) == Some(id);
        self.sources.retain(|source| !is_meant(source));
        scene.remove_package(id)
    }

    /// Puts what was [read live](Files::read_live), such as a config, into the scene's library, and follows it.
    pub fn insert(&mut self, scene: &mut Scene, id: &str, content: Content) -> Result<AnyHandle, Diagnostics> {
        let (handle, role) =
            (scene.library_mut().insert_resource(id, content.faultless()?.clone()), Role::Resource(id.to_owned()));
        self.sources.retain(|source| source.role != role);
        self.follow(Source { content, role });
        Ok(handle)
    }

    #[cfg(feature = "cli")]
    pub(crate) fn adjust_with(&mut self, adjust: Adjust) {
        self.adjust = Some(adjust);
    }

    fn follow(&mut self, source: Source) {
        self.sources.push(source);
        #[cfg(feature = "watch")]
        self.keep_watching(&[]);
    }
}
