//! Where a node stands, once rows, anchors and tracking have had their say. Everything is measured anew each time.

use kulisse_graph::glam::{Affine3A, Mat3, Vec3};
use kulisse_resource::Bounds;

use super::model::*;
use super::picture::SIDE;
use super::shapes::{centred, moved};

/// One occurrence of a node.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub(super) node: Index,
    pub(super) world: Affine3A,
    /// Whether it or a node above it tracks the beacon.
    pub(super) is_tracked: bool,
    is_visible: bool,
    is_on_screen: bool,
}

impl Spot {
    pub(super) fn root(model: &Model) -> Self {
        Self {
            node: 0,
            world: Affine3A::IDENTITY,
            is_tracked: false,
            is_visible: model.nodes[0].visible,
            is_on_screen: false,
        }
    }

    /// The occurrences directly below it, each with whether it is chosen.
    pub(super) fn below(self, model: &Model) -> Vec<(Self, bool)> {
        let shifts = self.shifts(model);
        let place = |((mut spot, is_chosen), shift): ((Self, bool), Vec3)| {
            let node = &model.nodes[spot.node];
            spot.is_tracked |= node.kind.tracking().is_some();
            spot.world = match node.kind {
                Kind::Overlay(_) => Affine3A::IDENTITY,
                Kind::CameraTransform(_, tracking) if tracking.is_on() => track(model, tracking, self.world, node),
                _ => self.world * Affine3A::from_translation(shift) * node.local(),
            };
            (spot, is_chosen)
        };
        self.children(model).into_iter().zip(shifts).map(place).collect()
    }

    /// Without their worlds.
    fn children(self, model: &Model) -> Vec<(Self, bool)> {
        let kind = model.nodes[self.node].kind;
        let child = |(position, node): (i32, Index)| {
            let is_chosen = match kind {
                Kind::SwitchByIndex(chosen) => position == chosen,
                Kind::SwitchByChild(chosen) => node == chosen,
                Kind::Button { is_enabled, up, disabled, .. } => {
                    position == if is_enabled || disabled < 0 { up } else { disabled }
                        || ![up, disabled].contains(&position)
                }
                _ => true,
            };
            let is_visible = self.is_visible && is_chosen && model.nodes[node].visible;
            (
                Self { node, is_visible, is_on_screen: self.is_on_screen || matches!(kind, Kind::Overlay(_)), ..self },
                is_chosen,
            )
        };
        (0..).zip(model.successors(self.node)).map(child).collect()
    }

    fn shifts(self, model: &Model) -> Vec<Vec3> {
        match model.nodes[self.node].kind {
            Kind::Aligner(row) => self.line_up(model, row).0,
            _ => self.children(model).into_iter().map(|(child, _)| child.anchor_shift(model)).collect(),
        }
    }

    fn anchor(self, model: &Model) -> Option<(u8, f32)> {
        model.nodes[self.node].anchor.filter(|_| self.is_on_screen)
    }

    fn anchor_shift(self, model: &Model) -> Vec3 {
        let Some((place, margin)) = self.anchor(model) else { return Vec3::ZERO };
        let turned = Affine3A::from_mat3(model.nodes[self.node].local().matrix3.into());
        let bounds = self.measure(model).map_or(centred(Vec3::ZERO), |bounds| moved(bounds, turned));
        let edge = SIDE as f32 / model.scale_factor / 2.0 - margin;
        let along = |axis: usize, third| {
            [-edge - bounds.min[axis], -bounds.center()[axis], edge - bounds.max[axis]][third as usize]
        };
        Vec3::new(along(0, place % 3), along(1, place / 3), 0.0)
    }

    /// The shift of each child, and the container.
    fn line_up(self, model: &Model, row: Row) -> (Vec<Vec3>, Option<Bounds>) {
        let measure = |(child, _): (Self, bool)| Some(moved(child.measure(model)?, model.nodes[child.node].local()));
        let boxes: Vec<_> = self.children(model).into_iter().map(measure).collect();
        let (axis, across) = (row.axis, 1 - row.axis);
        let extents = |axis: usize| boxes.iter().flatten().map(move |bounds| bounds.max[axis] - bounds.min[axis]);
        let length = extents(axis).sum::<f32>() + row.spacing * (extents(axis).count() as f32 - 1.0);
        let breadth = extents(across).fold(0.0, f32::max);

        let (mut shifts, mut done, mut container) = (vec![Vec3::ZERO; boxes.len()], 0.0, None::<Bounds>);
        for (shift, bounds) in shifts.iter_mut().zip(&boxes) {
            let Some(bounds) = bounds else { continue };
            shift[axis] = match row.is_descending {
                false => -length / 2.0 + done - bounds.min[axis],
                true => length / 2.0 - done - bounds.max[axis],
            };
            done += bounds.max[axis] - bounds.min[axis] + row.spacing;
            shift[across] = if row.aligns_high { breadth / 2.0 - bounds.max[across] } else { 0.0 };
            container =
                container.into_iter().chain([moved(*bounds, Affine3A::from_translation(*shift))]).reduce(Bounds::union);
        }
        (shifts, container)
    }

    /// The box of its subtree, in its own space.
    fn measure(self, model: &Model) -> Option<Bounds> {
        let mut boxes = Vec::new();
        self.collect(model, Affine3A::IDENTITY, &mut boxes);
        boxes.into_iter().reduce(Bounds::union)
    }

    fn collect(self, model: &Model, matrix: Affine3A, boxes: &mut Vec<Bounds>) {
        let (own, goes_on) = match model.nodes[self.node].kind {
            _ if !self.is_visible => return,
            Kind::Overlay(_) => return,
            Kind::Aligner(row) => (self.line_up(model, row).1, false),
            Kind::Geometry(geometry) => (geometry.bounds(), true),
            Kind::Button { size, scale, .. } => (Some(centred(Vec3::new(size, 1.0, 0.0) * scale)), true),
            Kind::BoundingBox { size, clamps } => (Some(centred(Vec3::new(size, 2.0, 0.0))), !clamps),
            _ => (None, true),
        };
        boxes.extend(own.map(|own| moved(own, matrix)));
        for (child, _) in self.children(model).into_iter().filter(|_| goes_on) {
            let node = &model.nodes[child.node];
            let is_tracking = node.kind.tracking().is_some();
            let shift = if is_tracking { Vec3::ZERO } else { child.anchor_shift(model) };
            let matrix = matrix * Affine3A::from_translation(shift) * node.local();
            match child.anchor(model) {
                Some(_) => boxes.extend(child.measure(model).map(|whole| moved(whole, matrix))),
                None => child.collect(model, matrix, boxes),
            }
        }
    }
}

fn track(model: &Model, tracking: Tracking, parent: Affine3A, node: &Node) -> Affine3A {
    let (beacon, mut world) = (model.nodes[BEACON].position, parent * node.local());
    if tracking.follows {
        world.translation = (beacon + node.position).into();
    }
    if let Some(forward) = (beacon - Vec3::from(world.translation)).try_normalize().filter(|_| tracking.aims) {
        let right = forward.cross(Vec3::Y).normalize_or(Vec3::X);
        let [x, y, z] = [0, 1, 2].map(|axis| world.matrix3.col(axis).length());
        world.matrix3 = Mat3::from_cols(right * x, right.cross(forward) * y, -forward * z).into();
    }
    world
}
