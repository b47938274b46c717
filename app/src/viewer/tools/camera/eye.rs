//! The geometry of the free camera. It always has a point that it looks at, so orbiting and flying can take turns.

use std::f32::consts::FRAC_PI_2;

use kulisse_graph::node::definition::Projection;
use kulisse_graph::{NodeId, Viewpoint};
use kulisse_resource::Bounds;
use kulisse_resource::glam::{Affine3A, EulerRot, Quat, Vec2, Vec3};

/// The near plane's share of the distance to the pivot.
const NEAR: f32 = 0.01;
/// The distance stays within this factor of the scene's size.
const ZOOM_RANGE: f32 = 1e4;
/// The room around what is framed.
const MARGIN: f32 = 1.05;

#[derive(Clone, Copy, Debug)]
pub(super) struct Eye {
    /// As the scene's own camera had it.
    own: Viewpoint,
    pivot: Vec3,
    distance: f32,
    yaw: f32,
    pitch: f32,
    /// Half the height that is seen at the pivot, for each unit of distance.
    slope: f32,
    /// Around all geometry.
    world: Sphere,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Sphere {
    pub(super) center: Vec3,
    /// Always above 0.
    pub(super) radius: f32,
}

impl Sphere {
    pub(super) fn around(bounds: Bounds) -> Option<Self> {
        Some(Self { center: bounds.center(), radius: bounds.half_size().length() }).filter(|it| it.radius.is_normal())
    }
}

impl Eye {
    /// Sees what `own` does, but upright. The pivot lies as deep as the middle of the world, if that is ahead.
    pub(super) fn like(own: Viewpoint, world: Sphere) -> Self {
        let Affine3A { matrix3: axes, translation } = own.placement;
        let (position, right, ahead) = (Vec3::from(translation), axes.x_axis, -Vec3::from(axes.z_axis).normalize());
        let depth = (world.center - position).dot(ahead);
        let distance = if depth > world.radius * NEAR { depth } else { world.radius / 4.0 };
        let half_height = own.height / 2.0 * axes.y_axis.length();
        // Straight down or up, only the direction to the right tells how it is turned.
        let yaw = if ahead.y.abs() > 0.9999 { (-right.z).atan2(right.x) } else { (-ahead.x).atan2(-ahead.z) };
        Self {
            own,
            pivot: position + ahead * distance,
            distance,
            yaw,
            pitch: ahead.y.clamp(-1.0, 1.0).asin(),
            slope: half_height / if is_perspective(own) { own.near * axes.z_axis.length() } else { distance },
            world,
        }
    }

    /// The scene's `camera`, as it sees from here.
    pub(super) fn viewpoint(&self, camera: NodeId) -> Viewpoint {
        let (mut viewpoint, position) = (self.own, self.position());
        let reach = self.own.far.max(2.0 * (position.distance(self.world.center) + self.world.radius));
        let (near, depth) = if is_perspective(self.own) { (self.distance * NEAR, NEAR) } else { (-reach, 1.0) };
        (viewpoint.camera, viewpoint.placement) =
            (camera, Affine3A::from_rotation_translation(self.rotation(), position));
        (viewpoint.near, viewpoint.far, viewpoint.height) = (near, reach, self.height() * depth);
        viewpoint
    }

    /// Goes around the pivot, by angles to the right and down as a drag has them.
    pub(super) fn orbit(&mut self, angles: Vec2) {
        (self.yaw, self.pitch) = (self.yaw - angles.x, (self.pitch - angles.y).clamp(-FRAC_PI_2, FRAC_PI_2));
    }

    /// Turns to the right and down where it stands.
    pub(super) fn look(&mut self, angles: Vec2) {
        let position = self.position();
        self.orbit(angles);
        self.pivot += position - self.position();
    }

    /// Has what lies as deep as the pivot move to the right and down, by shares of the picture's height.
    pub(super) fn pan(&mut self, shares: Vec2) {
        self.pivot += self.rotation() * Vec3::new(-shares.x, shares.y, 0.0) * self.height();
    }

    /// Moves to the right, up and back, by multiples of the distance. Up is that of the world.
    pub(super) fn fly(&mut self, way: Vec3) {
        // Moving along its axis would change nothing in an orthographic picture.
        if !is_perspective(self.own) {
            self.zoom(way.z.exp());
        }
        let back = if is_perspective(self.own) { way.z } else { 0.0 };
        self.pivot += (self.rotation() * Vec3::new(way.x, 0.0, back) + Vec3::Y * way.y) * self.distance;
    }

    /// Multiplies the distance.
    pub(super) fn zoom(&mut self, factor: f32) {
        let radius = self.world.radius;
        self.distance = (self.distance * factor).min(radius * ZOOM_RANGE).max(radius / ZOOM_RANGE);
    }

    /// Fits a sphere into the middle of the picture, where it takes at most this share of the height.
    pub(super) fn frame(&mut self, sphere: Sphere, size: f32) {
        let slope = self.slope * size / MARGIN;
        let lengthening = if is_perspective(self.own) { slope.hypot(1.0) } else { 1.0 };
        (self.pivot, self.distance, self.own.center) = (sphere.center, sphere.radius / slope * lengthening, Vec2::ZERO);
    }

    pub(super) fn set_world(&mut self, world: Sphere) {
        self.world = world;
    }

    /// Of what is seen at the pivot.
    pub(super) fn height(&self) -> f32 {
        2.0 * self.slope * self.distance
    }

    fn rotation(&self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, 0.0)
    }

    fn position(&self) -> Vec3 {
        self.pivot + self.rotation() * Vec3::Z * self.distance
    }
}

fn is_perspective(viewpoint: Viewpoint) -> bool {
    viewpoint.projection == Projection::Perspective
}
