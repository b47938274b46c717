//! A camera and a light for content that has no camera.

use std::f64::consts::GOLDEN_RATIO;

use kulisse_animation::TimelineSettings;
use kulisse_graph::{NodeBuilder, NodeId, Scene, SceneError};
use kulisse_resource::Bounds;
use kulisse_resource::glam::{BVec3, Quat, Vec2, Vec3};

use super::lighting::{self, Rig};

/// How far above the content the camera stands.
const ELEVATION: f32 = 20_f32.to_radians();
/// How far away it stands, in radii of the content.
const DISTANCE: f32 = 3.0;
/// The room around the content, which also covers what moves between samples.
const MARGIN: f32 = 1.1;

const SAMPLES_PER_LENGTH: u32 = 96;
const MOST_LENGTHS: usize = 8;

/// A box around the geometry throughout its animation. Time cannot run back, so a `copy` of the scene is played.
pub(super) fn animated_bounds(scene: &mut Scene, copy: impl FnOnce() -> Scene) -> Option<Bounds> {
    let (times, at_rest) = (sample_times(scene), scene.bounds());
    if times.is_empty() {
        return at_rest;
    }
    let mut copy = copy();
    let poses = times.into_iter().filter_map(|time| {
        copy.update(time - copy.time());
        copy.bounds()
    });
    poses.chain(at_rest).reduce(Bounds::union)
}

/// Ascending times that cover short timelines as densely as long ones.
fn sample_times(scene: &Scene) -> Vec<f64> {
    let mut lengths = Vec::new();
    for node in scene.subtree(scene.root()).into_iter().flatten() {
        lengths.extend(scene.timeline(node).into_iter().flat_map(|timeline| lengths_of(timeline.settings())));
        if let Ok(model) = scene.model(node) {
            lengths
                .extend(model.playbacks().map(|playback| f64::from(playback.clip().duration() / playback.speed.abs())));
        }
    }
    lengths.retain(|length| length.is_normal());
    lengths.sort_by(|a, b| b.total_cmp(a));
    lengths.dedup();

    // Even steps could meet a short loop at the same phase each time.
    let shares = (1..SAMPLES_PER_LENGTH).map(|sample| (f64::from(sample) * GOLDEN_RATIO).fract()).chain([1.0]);
    let chosen = lengths.iter().step_by(lengths.len().div_ceil(MOST_LENGTHS).max(1));
    let mut times: Vec<_> = chosen.flat_map(|length| shares.clone().map(move |share| share * length)).collect();
    times.sort_by(f64::total_cmp);
    times
}

/// The seconds that a timeline takes to cross its range once, and at most to play all its counted loops.
fn lengths_of(settings: TimelineSettings) -> [f64; 2] {
    let once = ((settings.end_time - settings.start_time) / settings.time_scale).abs();
    [once, once * f64::from(settings.loops.max(1))]
}

/// The bits of a corner's index say on which of the axes X, Y and Z it is at the maximum.
pub(crate) fn corners(Bounds { min, max }: Bounds) -> [Vec3; 8] {
    std::array::from_fn(|bits| Vec3::select(BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0), max, min))
}

/// Fills `rig`, which precedes the content, with a camera that sees all of `bounds` and a light from its side.
pub(super) fn add_camera_and_light(scene: &mut Scene, rig: NodeId, bounds: Option<Bounds>) -> Result<Rig, SceneError> {
    let usable = bounds.filter(|bounds| bounds.half_size().length_squared().is_normal());
    let bounds = usable.unwrap_or(Bounds { min: Vec3::NEG_ONE, max: Vec3::ONE });
    let (radius, rotation) = (bounds.half_size().length(), Quat::from_rotation_x(-ELEVATION));
    let eye = bounds.center() + rotation * Vec3::Z * radius * DISTANCE;

    let about_origin = Bounds { min: -bounds.half_size(), max: bounds.half_size() };
    let seen = corners(about_origin).into_iter().map(|corner| rotation.inverse() * corner);
    let slopes = seen.map(|corner| corner.truncate().abs() / (radius * DISTANCE - corner.z));
    let (near, far) = (radius * 0.5, radius * DISTANCE * 2.0);
    let field_of_view = slopes.fold(Vec2::splat(1e-3), Vec2::max) * 2.0 * near * MARGIN;

    let mut spawn = |node: NodeBuilder| scene.spawn(rig, &node);
    let view = spawn(NodeBuilder::new("View"))?;
    let camera = NodeBuilder::new("Camera").with("viewId", view).with("nearPlane", near).with("farPlane", far);
    let camera = spawn(camera.with("fieldOfViewX", field_of_view.x).with("fieldOfViewY", field_of_view.y))?;
    let placement = NodeBuilder::new("CameraTransform").with("cameraId", camera).with("angleX", -ELEVATION);
    spawn(placement.with("posX", eye.x).with("posY", eye.y).with("posZ", eye.z))?;
    spawn(NodeBuilder::new("CameraState").with("cameraId", camera))?;

    let light = lighting::add_light(scene, rig)?;
    Rig::new(scene, camera, light, rig, -ELEVATION)
}
