//! Choosing among the cameras of a level, and flying its free one.

use std::f32::consts::FRAC_PI_2;

use kulisse_graph::nodes::{CameraTransform, Switch};
use kulisse_graph::{NodeId, Scene, SceneError, Typed};
use kulisse_resource::glam::{EulerRot, Quat, Vec3};

use super::{Game, Key, MouseButton};

const CAMERAS: &str = "/level/cameras";
/// In units a second.
const SPEED: f32 = 4.0;
const HASTE: f32 = 8.0;
/// In radians a pixel.
const TURN: f32 = 0.004;
const STEEPEST: f32 = FRAC_PI_2 - 0.01;

/// The cameras of the level XML in a scene.
#[derive(Clone, Copy)]
pub struct LevelCameras {
    node: NodeId,
    switch: Typed<Switch>,
}

impl LevelCameras {
    /// `None` if the scene holds no level.
    pub fn of(scene: &Scene) -> Option<Self> {
        let node = scene.children(scene.find(CAMERAS).ok()?).ok()?.next()?;
        Some(Self { node, switch: scene.typed(node).ok()? })
    }

    /// Looks through the camera of this name.
    pub fn choose(self, scene: &mut Scene, name: &str) -> Result<(), SceneError> {
        let wanted = scene.find(&format!("{CAMERAS}/{}", kulisse_formats::level_id(name)))?;
        let index = scene.children(self.node)?.take_while(|&camera| camera != wanted).count();
        self.step(scene, index as i32 - scene.get(self.switch)?.index().unwrap_or(0))
    }

    /// Goes on by so many cameras in the order of their names, and from the last to the first.
    pub fn step(self, scene: &mut Scene, steps: i32) -> Result<(), SceneError> {
        let count = scene.children(self.node)?.count().max(1) as i32;
        scene.modify(self.switch, |it| it.set_index(it.index().unwrap_or(0).wrapping_add(steps).rem_euclid(count)))
    }

    /// One tick of the usual controls.
    ///
    /// Keypad `+` and `-` step. The free camera moves with W, A, S, D, Q and E, faster with Shift, and turns while the
    /// left mouse button is held.
    pub fn control(self, game: &mut Game<'_>) -> Result<(), SceneError> {
        let (scene, input, keys) = (&mut *game.scene, game.input, &game.input.keys);
        let steps = i32::from(keys.pressed(Key::NumpadAdd)) - i32::from(keys.pressed(Key::NumpadSubtract));
        if steps != 0 {
            self.step(scene, steps)?;
        }
        let way = Vec3::new(keys.axis(Key::A, Key::D), keys.axis(Key::Q, Key::E), keys.axis(Key::W, Key::S));
        let is_turning = input.mouse.held(MouseButton::Left);
        let Some(eye) = (is_turning || way != Vec3::ZERO).then(|| self.free_eye(scene)).flatten() else {
            return Ok(());
        };
        let mut pose = scene.transform(eye)?;
        if is_turning {
            let (yaw, pitch, _) = pose.rotation.to_euler(EulerRot::YXZ);
            let pitch = (pitch - input.motion.y * TURN).clamp(-STEEPEST, STEEPEST);
            pose.rotation = Quat::from_euler(EulerRot::YXZ, yaw - input.motion.x * TURN, pitch, 0.0);
        }
        let speed = if keys.held(Key::ShiftLeft) || keys.held(Key::ShiftRight) { SPEED * HASTE } else { SPEED };
        pose.translation += pose.rotation * way.normalize_or_zero() * speed * game.seconds as f32;
        scene.set_transform(eye, pose)
    }

    /// What places the current camera, unless an entity does.
    fn free_eye(self, scene: &Scene) -> Option<NodeId> {
        let index = usize::try_from(scene.get(self.switch).ok()?.index()?).ok()?;
        let current = scene.children(self.node).ok()?.nth(index)?;
        scene.children(current).ok()?.find(|&node| scene.typed::<CameraTransform>(node).is_ok())
    }
}
