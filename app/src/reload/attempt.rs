//! One try at bringing the scene up to date.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use kulisse_graph::{Changes, Revision, Scene};
use kulisse_resource::{Code, Diagnostic, Diagnostics, GraphDescription};

use super::source::{self, Source};
use super::{Reload, Reloader};
use crate::load::{Staging, faults_of};

impl Reloader {
    pub(super) fn reload(&mut self, scene: &mut Scene, changed: Vec<PathBuf>) -> Reload {
        self.pending.extend(changed.iter().cloned());
        let (sources, mut faults) = self.read_again();
        let revision = source::revision(&self.sources, &sources);
        let changes = revision.as_ref().and_then(|revision| revise(scene, revision, &mut faults));

        let outcome = if faults.has_errors() {
            self.failed_trails = sources.iter().flat_map(|source| source.content.trails()).cloned().collect();
            self.faults = faults;
            Reload::Refused
        } else {
            let was_broken = !std::mem::take(&mut self.faults).is_empty();
            (self.sources, self.pending, self.failed_trails) = (sources, Default::default(), Vec::new());
            let changes = changes.or_else(|| was_broken.then(Changes::default));
            changes.map_or(Reload::Unchanged, |changes| Reload::Applied(self.finish(scene, changes, faults)))
        };
        #[cfg(feature = "watch")]
        self.keep_watching(&changed);
        outcome
    }

    /// The sources as they are now, and their faults.
    fn read_again(&mut self) -> (Vec<Source>, Diagnostics) {
        let changed: Arc<[_]> = self.pending.iter().cloned().collect();
        let mut faults = self.files.take_in(&changed);
        let read = |old: &Source| {
            let content = self.files.read_again(&old.content, &changed);
            faults.extend(content.diagnostics().iter().cloned().chain(Staging::objection(&old.content, &content)));
            Source { content, role: old.role.clone() }
        };
        (self.sources.iter().map(read).collect(), faults)
    }

    /// Has what was added to the content follow it, and gathers the warnings, which begin with those of reading.
    fn finish(&mut self, scene: &mut Scene, mut changes: Changes, mut warnings: Diagnostics) -> Changes {
        let contents: Vec<_> = source::assembled(&self.sources).collect();
        let followed = self.staging.follow(scene, &contents, &mut changes);
        let adjust = self.adjust.as_ref().filter(|_| !changes.created.is_empty() || !changes.changed.is_empty());
        let adjusted = adjust.map_or(Ok(()), |adjust| adjust(scene, self.staging.added_camera()));
        let refusals = [followed, adjusted].into_iter().filter_map(Result::err);
        warnings.extend(refusals.flat_map(faults_of).map(Diagnostic::into_warning));

        self.spawn_warnings = in_untouched_graphs(&self.spawn_warnings, scene, &changes);
        self.spawn_warnings.extend(scene.take_diagnostics());
        warnings.extend(self.spawn_warnings.iter().cloned().chain(scene.lint()));
        self.warnings = warnings;
        changes
    }
}

/// Adds the errors that the scene finds to `faults`. If those have one already, it only looks for more.
fn revise(scene: &mut Scene, revision: &Revision, faults: &mut Diagnostics) -> Option<Changes> {
    if !faults.has_errors() {
        return scene.revise(revision).map_err(|refusal| faults.extend(faults_of(refusal))).ok();
    }
    // A resource may only be missing because it could not be read.
    faults.extend(scene.review(revision).into_iter().filter(|fault| fault.code() != Code::MISSING_RESOURCE));
    None
}

/// A graph that has not made its nodes again has not repeated its warnings.
fn in_untouched_graphs(warnings: &[Diagnostic], scene: &Scene, changes: &Changes) -> Diagnostics {
    let (library, mut kept) = (scene.library(), Diagnostics::new());
    if !warnings.is_empty() {
        let changed: HashSet<_> = changes.resources.iter().map(String::as_str).collect();
        let untouched = library.ids().filter(|id| !changed.contains(id)).filter_map(|id| library.find_resource(id));
        let roots = untouched.filter_map(|(_, resource)| resource.get::<GraphDescription>()?.root().location());
        let files: HashSet<_> = roots.map(|root| root.file_name().to_owned()).collect();
        let is_in_one = |warning: &&Diagnostic| warning.location().is_some_and(|it| files.contains(it.file_name()));
        kept.extend(warnings.iter().filter(is_in_one).cloned());
    }
    kept
}
