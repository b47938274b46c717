//! Rows and anchors.
//!
//! A node that layout moves gets a *shift*: a transform between its parent's and its own. So what the author and the
//! keys have set stays as it is, and each occurrence of the node is laid out by itself.

use foldhash::{HashMap, HashSet};
use glam::{Affine3A, Vec3};
use kulisse_animation::Transform;
use kulisse_resource::Bounds;

use super::Scene;
use crate::node::effects::Spatial;
use crate::node::layout::Anchoring;
use crate::node::{Axis, Row};
use crate::tables::{Is, OccurrenceId, Slot};

#[derive(Default)]
pub(super) struct Layout {
    /// By node.
    pub(super) rules: HashMap<OccurrenceId, Spatial>,
    pub(super) tracking: HashSet<OccurrenceId>,
    pub(super) anchors: HashMap<OccurrenceId, Anchoring>,
    /// By occurrence.
    pub(super) shifts: HashMap<OccurrenceId, Slot>,
    /// Whether anything has been edited or moved since the last layout.
    pub(super) is_due: bool,
    scratch: Scratch,
}

/// Kept only for its storage.
#[derive(Default)]
struct Scratch {
    jobs: Vec<OccurrenceId>,
    /// The box of each job that is done, in its own space. So nested rows measure each node once.
    measured: HashMap<OccurrenceId, Option<Bounds>>,
    unvisited: Vec<(OccurrenceId, Affine3A)>,
    children: Vec<(OccurrenceId, Bounds)>,
}

impl Layout {
    #[inline]
    pub(super) fn set(&mut self, home: OccurrenceId, rule: Option<Spatial>) {
        if rule.is_none() && self.rules.is_empty() {
            return;
        }
        match rule {
            Some(rule) => self.rules.insert(home, rule),
            None => self.rules.remove(&home),
        };
        match rule.and_then(|rule| rule.tracking) {
            Some(_) => self.tracking.insert(home),
            None => self.tracking.remove(&home),
        };
    }
}

impl Scene {
    /// The shift of an occurrence, hung below `parent`.
    pub(super) fn shift(&mut self, at: OccurrenceId, parent: Slot) -> Slot {
        let slot = match self.layout.shifts.get(&at) {
            Some(&slot) => self.transforms.reparent(slot, parent),
            None => self.transforms.allocate(parent, Transform::IDENTITY, None),
        };
        self.layout.shifts.insert(at, slot);
        slot
    }

    pub(super) fn unshift(&mut self, at: OccurrenceId) {
        self.layout.shifts.remove(&at).into_iter().for_each(|slot| self.transforms.free(slot));
        self.trackers.forget(at);
    }

    /// Sets the shifts, from the innermost outward. Only local transforms are read.
    pub(super) fn lay_out(&mut self) {
        if !std::mem::take(&mut self.layout.is_due) || self.layout.shifts.is_empty() {
            return;
        }
        let mut scratch = std::mem::take(&mut self.layout.scratch);
        let rows = self.layout.rules.iter().filter(|(_, rule)| rule.row.is_some());
        scratch.jobs.extend(rows.flat_map(|(&home, _)| self.tree.occurrences(home)));
        let anchored = |&at: &OccurrenceId| self.tree[at].is & (Is::ANCHORED | Is::ALIGNING) == Is::ANCHORED;
        scratch.jobs.extend(self.layout.shifts.keys().copied().filter(anchored));
        scratch.jobs.sort_unstable_by_key(|&at| self.tree[at].depth);

        while let Some(at) = scratch.jobs.pop() {
            let row = self.layout.rules.get(&self.tree.home(at)).and_then(|rule| rule.row);
            let bounds = match row {
                Some(row) => self.line_up(at, &row, &mut scratch),
                None => self.measure_subtree(at, &mut scratch),
            };
            scratch.measured.insert(at, bounds);
            let is_in_row = self.tree[at].parent.is_some_and(|parent| self.tree[parent].is.contains(Is::ALIGNING));
            if self.tree[at].is.contains(Is::ANCHORED) && !is_in_row {
                self.anchor(at, bounds);
            }
        }
        scratch.measured.clear();
        self.layout.scratch = scratch;
    }

    /// Moves a box to its place on the screen. The node's own translation is an offset from there.
    fn anchor(&mut self, at: OccurrenceId, bounds: Option<Bounds>) {
        let anchoring = self.layout.anchors.get(&self.tree.home(at)).copied().unwrap_or_default();
        let (shares, room) = (anchoring.shares(), self.viewport.as_vec2() / self.scale_factor - 2.0 * anchoring.margin);
        let turned = Affine3A { translation: Default::default(), ..self.own_matrix(at) };
        let Bounds { min, max } = bounds.map_or(POINT, |bounds| bounds.transformed(&turned));
        let edge = min.truncate() + (max - min).truncate() * shares;
        self.set_shift(at, ((shares - 0.5) * room - edge).extend(0.0));
    }

    /// Shifts the children of a row, and returns its container.
    fn line_up(&mut self, at: OccurrenceId, row: &Row, scratch: &mut Scratch) -> Option<Bounds> {
        let (mut children, mut next) = (std::mem::take(&mut scratch.children), self.tree[at].first_child);
        while let Some(child) = next {
            match self.measure_subtree(child, scratch).map(|bounds| bounds.transformed(&self.own_matrix(child))) {
                Some(bounds) if bounds.is_finite() => children.push((child, bounds)),
                _ => self.set_shift(child, Vec3::ZERO),
            }
            next = self.tree[child].next;
        }
        if row.is_descending {
            children.reverse();
        }

        let sizes = || children.iter().map(|(_, bounds)| bounds.max - bounds.min);
        let mut content = sizes().fold(Vec3::ZERO, Vec3::max);
        if let Some(axis) = row.axis.map(|axis| axis as usize) {
            content[axis] = sizes().map(|size| size[axis] + row.spacing).sum::<f32>() - row.spacing;
        }
        let most = Vec3::select(row.most_size.cmpgt(Vec3::ZERO), row.most_size, Vec3::INFINITY);
        let size = (content + 2.0 * row.padding).min(most).max(row.least_size);
        let low = -size * Vec3::from(row.pivot.map(|pivot| pivot.share()));
        let shares = Vec3::from(row.objects.map(|align| align.unwrap_or_default().share()));
        let start_of = |extent: Vec3| low + row.padding + (size - 2.0 * row.padding - extent) * shares;
        let is_along = glam::BVec3::from([Axis::X, Axis::Y, Axis::Z].map(|axis| row.axis == Some(axis)));
        let is_aligned = is_along | glam::BVec3::from(row.objects.map(|align| align.is_some()));

        let (mut pen, mut around) = (start_of(content), None::<Bounds>);
        for (child, Bounds { min, max }) in children.drain(..) {
            let shift = Vec3::select(is_aligned, Vec3::select(is_along, pen, start_of(max - min)) - min, Vec3::ZERO);
            self.set_shift(child, shift);
            pen += max - min + row.spacing;
            let padded = Bounds { min: min - row.padding, max: max + row.padding };
            around = Some(around.map_or(padded, |around| around.union(padded)));
        }
        scratch.children = children;
        let Bounds { min, max } = around?;
        Some(Bounds { min: Vec3::select(is_aligned, low, min), max: Vec3::select(is_aligned, low + size, max) })
    }

    /// The box around what is visible of a subtree, in the space of its top.
    fn measure_subtree(&self, top: OccurrenceId, scratch: &mut Scratch) -> Option<Bounds> {
        let mut all: Option<Bounds> = None;
        scratch.unvisited.push((top, Affine3A::IDENTITY));
        while let Some((at, to_top)) = scratch.unvisited.pop() {
            let occurrence = self.tree.visit(at);
            if occurrence.is & (Is::VISIBLE | Is::HOSTING | Is::ATTACHED) != Is::VISIBLE {
                continue;
            }
            let (rule, measured) = (self.layout.rules.get(&self.tree.home(at)), scratch.measured.get(&at));
            let drawn = || self.drawables.of(occurrence).map(|one| self.drawables.bounds(one)).reduce(Bounds::union);
            let own = measured.copied().unwrap_or_else(|| rule.and_then(|rule| rule.own_box).or_else(drawn));
            all = all.into_iter().chain(own.map(|own| own.transformed(&to_top))).reduce(Bounds::union);
            if measured.is_none() && !rule.is_some_and(|rule| rule.hides_children_from_layout) {
                let below = |child| (child, to_top * self.laid_out_matrix(child));
                scratch.unvisited.extend(self.tree.children(at).map(below));
            }
        }
        all
    }

    pub(super) fn own_matrix(&self, at: OccurrenceId) -> Affine3A {
        let occurrence = &self.tree[at];
        match occurrence.is.contains(Is::TRANSFORMING) {
            true => self.transforms.local_matrix(occurrence.anchor),
            false => Affine3A::IDENTITY,
        }
    }

    fn laid_out_matrix(&self, at: OccurrenceId) -> Affine3A {
        let shift = self.layout_shift(at).map_or(Vec3::ZERO, |slot| self.transforms.local(slot).translation);
        Affine3A::from_translation(shift) * self.own_matrix(at)
    }

    fn set_shift(&mut self, at: OccurrenceId, shift: Vec3) {
        if let Some(slot) = self.layout_shift(at) {
            let shift = if shift.is_finite() { shift } else { Vec3::ZERO };
            self.transforms.set_local_matrix(slot, Affine3A::from_translation(shift));
        }
    }

    /// The shift of a node that tracks another or follows a joint is not layout's.
    fn layout_shift(&self, at: OccurrenceId) -> Option<Slot> {
        (self.tree[at].is & (Is::SHIFTED | Is::TRACKING | Is::ATTACHED) == Is::SHIFTED).then(|| self.layout.shifts[&at])
    }
}

const POINT: Bounds = Bounds { min: Vec3::ZERO, max: Vec3::ZERO };
