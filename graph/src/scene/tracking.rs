//! Nodes that aim at or follow others. Like layout, this writes their shifts and leaves their own transforms alone.

use foldhash::HashMap;
use glam::{Affine3A, Mat3A, Vec3, Vec3A};

use super::Scene;
use crate::NodeId;
use crate::node::Tracking;
use crate::tables::{Is, OccurrenceId, Slot};

#[derive(Default)]
pub(super) struct Trackers {
    /// Where each believes the nodes to be that it follows and aims at.
    beliefs: HashMap<OccurrenceId, [Option<Vec3A>; 2]>,
    /// What has passed since they last moved.
    seconds: f64,
    /// Whether one is still on its way.
    pub(super) any_lags: bool,
    /// Kept for its storage.
    jobs: Vec<(OccurrenceId, Tracking)>,
}

impl Trackers {
    pub(super) fn begin_tick(&mut self, seconds: f64) {
        self.seconds = seconds;
    }

    pub(super) fn forget(&mut self, at: OccurrenceId) {
        self.beliefs.remove(&at);
    }
}

impl Scene {
    /// Goes in document order, so a node may track one that itself tracks and stands earlier.
    pub(super) fn track(&mut self) {
        let (seconds, mut jobs) = (std::mem::take(&mut self.trackers.seconds), std::mem::take(&mut self.trackers.jobs));
        for &home in &self.layout.tracking {
            let tracking = self.layout.rules.get(&home).and_then(|rule| rule.tracking);
            jobs.extend(self.tree.occurrences(home).filter_map(|at| Some((at, tracking?))));
        }
        self.trackers.any_lags = false;
        jobs.sort_unstable_by_key(|&(at, _)| self.tree[at].label);
        jobs.drain(..).for_each(|(at, tracking)| self.track_one(at, tracking, seconds as f32));
        self.trackers.jobs = jobs;
    }

    fn track_one(&mut self, at: OccurrenceId, Tracking { look_at, follow, damping }: Tracking, seconds: f32) {
        let Some(&shift) = self.layout.shifts.get(&at) else { return };
        let runs = self.tree[at].is & (Is::ACTIVE | Is::FROZEN) == Is::ACTIVE;
        let seconds = if runs { seconds } else { 0.0 };
        let lag = if damping > 0.0 { (-seconds / damping).exp() } else { 0.0 };
        let targets = [follow, look_at].map(|target| self.position_for(at, target?));
        let beliefs = self.trackers.beliefs.entry(at).or_default();
        for (belief, target) in beliefs.iter_mut().zip(targets) {
            *belief = target.map(|target| belief.map_or(target, |old| old + (target - old) * (1.0 - lag)));
            // Rounding keeps it from ever arriving exactly.
            let lags = |(belief, target): (Vec3A, Vec3A)| belief.distance(target) > 1e-4 * target.length().max(1.0);
            self.trackers.any_lags |= runs && belief.zip(target).is_some_and(lags);
        }
        let [followed, aim] = *beliefs;

        let above = self.tree[at].parent.map_or(Slot::WORLD, |parent| self.tree[parent].anchor);
        let (parent, own) = (self.transforms.compose(above), self.own_matrix(at));
        let mut world = parent * own;
        world.translation = followed.map_or(world.translation, |followed| followed + own.translation);
        if let Some(back) = aim.and_then(|aim| (world.translation - aim).try_normalize()) {
            let right = Vec3A::Y.cross(back).normalize_or(Vec3A::X);
            let scale = Vec3::from([0, 1, 2].map(|axis| world.matrix3.col(axis).length()));
            world.matrix3 = Mat3A::from_cols(right, back.cross(right), back) * Mat3A::from_diagonal(scale);
        }
        let correction = Some(parent.inverse() * world * own.inverse()).filter(Affine3A::is_finite);
        self.transforms.set_local_matrix(shift, correction.unwrap_or(Affine3A::IDENTITY));
    }

    /// Where `target` stands. One in the tracker's own subtree would flee from it for ever, and does not count.
    fn position_for(&self, tracker: OccurrenceId, target: NodeId) -> Option<Vec3A> {
        let home = self.tree.home_of(target)?;
        let is_carried = home == tracker || self.tree.ancestors(home).any(|above| above == tracker);
        Some(self.transforms.compose(self.tree[home].anchor).translation).filter(|it| it.is_finite() && !is_carried)
    }
}
