//! Takes the camera once around the content.

use std::f32::consts::TAU;

use crate::glam::{Affine3A, Quat, Vec2, Vec3};
use crate::graph::node::Definition;
use crate::graph::{NodeId, SceneError, Viewpoint};
use crate::load::corners;
use crate::resource::Bounds;
use crate::{Loaded, Scene};

/// The angles at which the content is fitted into the picture, and the room that is left around it.
const ANGLES: u8 = 72;
const MARGIN: f32 = 1.05;

pub(super) struct Turntable {
    start: Viewpoint,
    /// A point of the upright axis.
    pivot: Vec3,
    /// The light that was added with the camera, with its rotation, and the studio. They go along.
    light: Option<(NodeId, Quat)>,
    studio: Option<NodeId>,
}

impl Turntable {
    /// `None` if there is no camera to move.
    pub(super) fn new(Loaded { scene, framed, added_studio, .. }: &mut Loaded) -> Option<Self> {
        let start = scene.viewpoint(scene.main_camera()?)?;
        let Some(bounds) = *framed else {
            // What the camera looks at is taken to be where its line of sight passes the middle of the scene.
            let (eye, ahead) = (start.placement.translation.into(), start.placement.transform_vector3(Vec3::NEG_Z));
            let (middle, ahead) = (scene.bounds().map_or(eye, |bounds| bounds.center()), ahead.normalize_or_zero());
            let pivot = eye + ahead * ahead.dot(middle - eye).max(0.0);
            return Some(Self { start, pivot, light: None, studio: None });
        };
        let mut rig = scene.children(scene.parent(start.camera).ok()??).ok()?;
        let light = rig.find(|&node| scene.attribute(node, "lightId").is_ok() && scene.transform(node).is_ok());
        let light = light.and_then(|light| Some((light, scene.transform(light).ok()?.rotation)));
        let is_studio = |&node: &NodeId| matches!(scene.definitions(node), [Definition::Environment(_)]);
        let mut turntable = Self { start, pivot: bounds.center(), light, studio: added_studio.filter(is_studio) };
        turntable.fit(bounds, scene.viewport().as_vec2());
        Some(turntable)
    }

    /// The content seems to turn to the right, by this share of a whole turn.
    pub(super) fn turn(&self, scene: &mut Scene, share: f32) -> Result<(), SceneError> {
        let (angle, mut viewpoint) = (-TAU * share, self.start);
        viewpoint.placement = self.placement(angle);
        scene.set_viewpoint(Some(viewpoint));
        if let Some((light, rotation)) = self.light {
            scene.set_rotation(light, Quat::from_rotation_y(angle) * rotation)?;
        }
        self.studio.map_or(Ok(()), |studio| scene.set_attribute(studio, "angleY", angle))
    }

    fn placement(&self, angle: f32) -> Affine3A {
        let about_origin = Affine3A::from_rotation_y(angle) * Affine3A::from_translation(-self.pivot);
        Affine3A::from_translation(self.pivot) * about_origin * self.start.placement
    }

    fn fit(&mut self, bounds: Bounds, picture: Vec2) {
        let views = (0..ANGLES).map(|step| self.placement(TAU * f32::from(step) / f32::from(ANGLES)).inverse());
        let seen = views.flat_map(|view| corners(bounds).map(|corner| view.transform_point3(corner)));
        let slope = seen.map(|point| point.truncate().abs() / -point.z).fold(Vec2::splat(1e-3), Vec2::max);
        self.start.height = 2.0 * self.start.near * MARGIN * slope.y.max(slope.x * picture.y / picture.x);
    }
}
