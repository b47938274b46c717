//! Takes a character's travel out of its pose, so that the caller can move the whole character instead.

use glam::{Affine3A, BVec3, Quat, Vec3};

use super::playback::Step;
use super::{JointId, Playback, Skeleton};
use crate::Transform;

/// Which part of a joint's movement counts as the character's. The joints above it should stand still.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RootMotion {
    /// The joint that carries the rest, such as the hips.
    pub joint: JointId,
    /// The axes of the character's space along which it travels. Default: X and Z.
    pub axes: BVec3,
    /// Whether its turning about Y counts too. Default: no.
    pub turns: bool,
}

/// A turn about Y, and then a move.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Travel {
    offset: Vec3,
    angle: f32,
}

impl Travel {
    /// This, and from there `next`.
    pub(super) fn then(self, next: Self) -> Self {
        Self { offset: self.offset + Quat::from_rotation_y(self.angle) * next.offset, angle: self.angle + next.angle }
    }

    /// A share in a blend.
    pub(super) fn add(self, other: Self, weight: f32) -> Self {
        Self { offset: self.offset + other.offset * weight, angle: self.angle + other.angle * weight }
    }

    pub(super) fn transform(self) -> Transform {
        Transform { rotation: Quat::from_rotation_y(self.angle), ..Transform::from_translation(self.offset) }
    }

    fn inverse(self) -> Self {
        Self { offset: Quat::from_rotation_y(-self.angle) * -self.offset, angle: -self.angle }
    }

    fn until(self, later: Self) -> Self {
        let way = self.inverse().then(later);
        Self { angle: way.angle.sin().atan2(way.angle.cos()), ..way }
    }

    fn repeated(self, times: u32) -> Self {
        (0..times.checked_ilog2().map_or(0, |top| top + 1)).rev().fold(Self::default(), |half, bit| {
            if times >> bit & 1 == 0 { half.then(half) } else { half.then(half).then(self) }
        })
    }
}

impl RootMotion {
    /// Travel along the ground.
    pub fn new(joint: JointId) -> Self {
        Self { joint, axes: BVec3::new(true, false, true), turns: false }
    }

    /// The joint's transform without its travel.
    pub(super) fn in_place(&self, local: Transform, skeleton: &Skeleton) -> Transform {
        let above = self.above(skeleton);
        let back = above.inverse() * self.travel(local, skeleton).inverse().transform().to_affine() * above;
        let (_, turn, _) = back.to_scale_rotation_translation();
        let translation = back.transform_point3(local.translation);
        if back.is_finite() {
            Transform { translation, rotation: turn.normalize() * local.rotation, ..local }
        } else {
            local
        }
    }

    /// How far a clip has travelled in its last step.
    pub(super) fn of(&self, playback: &Playback, skeleton: &Skeleton) -> Travel {
        let at = |time: f64| self.travel(playback.bound.sample(self.joint, time as f32, skeleton), skeleton);
        let Step { from, to, jumps, is_backward, .. } = playback.step;
        if jumps == 0 {
            return at(from).until(at(to));
        }
        let [start, end] = if is_backward { [playback.duration(), 0.0] } else { [0.0, playback.duration()] }.map(at);
        at(from).until(end).then(start.until(end).repeated(jumps - 1)).then(start.until(at(to)))
    }

    /// What takes the joint from its rest to `local`, as far as that counts.
    fn travel(&self, local: Transform, skeleton: &Skeleton) -> Travel {
        let (rest, now) = (skeleton.rest_matrices()[self.joint.index()], self.above(skeleton) * local.to_affine());
        let turn = now.matrix3 * rest.matrix3.inverse();
        let angle = f32::atan2(turn.z_axis.x - turn.x_axis.z, turn.x_axis.x + turn.z_axis.z);
        let angle = if self.turns && angle.is_finite() { angle } else { 0.0 };
        let place = Vec3::select(self.axes, now.translation.into(), rest.translation.into());
        Travel { offset: place - Quat::from_rotation_y(angle) * Vec3::from(rest.translation), angle }
    }

    fn above(&self, skeleton: &Skeleton) -> Affine3A {
        skeleton[self.joint].parent.map_or(Affine3A::IDENTITY, |parent| skeleton.rest_matrices()[parent.index()])
    }
}
