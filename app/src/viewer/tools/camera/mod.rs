//! The orbit and fly cameras. They are a viewpoint of the scene's main camera, and no part of its content.

mod eye;

use egui::{Key, PointerButton, Response};
use kulisse_graph::{NodeId, Scene};
use kulisse_resource::Bounds;
use kulisse_resource::glam::{Vec2, Vec3};

use self::eye::{Eye, Sphere};
use super::{CameraMode, ToolSettings, pixel_at, takes_keys};
use crate::game::LevelCameras;

/// In radians a point.
const ORBIT_TURN: f32 = 0.008;
const FLY_TURN: f32 = 0.004;
/// Scrolling by one point changes the distance by this share.
const ZOOM: f32 = 0.003;
/// In distances to the pivot a second.
const FLY_SPEED: f32 = 0.5;
const HASTE: f32 = 4.0;

/// It takes over with the first input. Until then the scene's own camera shows, in any mode.
#[derive(Default)]
pub(super) struct FreeCamera {
    eye: Option<Eye>,
    /// Whether the drag began on a button of the scene, and so is that one's.
    is_drag_caught: bool,
}

/// What the user asks of the camera in one frame.
#[derive(Default, PartialEq)]
struct Steering {
    /// In points, as are the next two.
    turn: Vec2,
    pan: Vec2,
    scroll: f32,
    /// To the right, up and back, in seconds at the usual speed.
    way: Vec3,
}

impl FreeCamera {
    pub(super) fn steer(&mut self, response: &Response, scene: &mut Scene, settings: &mut ToolSettings) {
        self.step_through_level(response, scene, settings);
        let steering = self.read(response, scene);
        if settings.camera == CameraMode::Scene {
            self.eye = None;
        }
        if steering != Steering::default()
            && let Some(eye) = self.take_over(scene)
        {
            let Steering { turn, pan, scroll, way } = steering;
            if settings.camera == CameraMode::Scene {
                settings.camera = if way == Vec3::ZERO { CameraMode::Orbit } else { CameraMode::Fly };
            }
            if settings.camera == CameraMode::Fly {
                eye.look(turn * FLY_TURN * settings.turn_speed);
                eye.fly(Vec3::NEG_Z * scroll * ZOOM * settings.move_speed);
            } else {
                eye.orbit(turn * ORBIT_TURN * settings.turn_speed);
                eye.zoom((-scroll * ZOOM).exp());
            }
            eye.pan(pan / response.rect.height().max(1.0));
            eye.fly(way * FLY_SPEED * settings.move_speed);
        }
        let viewpoint = self.eye.and_then(|eye| Some(eye.viewpoint(scene.main_camera()?)));
        scene.set_viewpoint(viewpoint);
    }

    /// Shows a node as large as fits, or with `None` everything.
    pub(super) fn frame(&mut self, scene: &mut Scene, node: Option<NodeId>, settings: &mut ToolSettings) {
        if settings.camera == CameraMode::Scene {
            (self.eye, settings.camera) = (None, CameraMode::Orbit);
        }
        let Some(eye) = self.take_over(scene) else { return };
        let (viewport, world) = (scene.viewport().as_vec2(), world_of(scene));
        let sphere = node.and_then(|node| sphere_of(scene, node, eye.height() / 4.0));
        eye.set_world(world);
        eye.frame(sphere.unwrap_or(world), viewport.min_element() / viewport.y);
    }

    /// Takes in that the scene may have grown.
    pub(super) fn recover(&mut self, scene: &mut Scene) {
        self.eye.iter_mut().for_each(|eye| eye.set_world(world_of(scene)));
    }

    fn take_over(&mut self, scene: &mut Scene) -> Option<&mut Eye> {
        if self.eye.is_none() {
            scene.set_viewpoint(None);
            let world = world_of(scene);
            self.eye = Some(Eye::like(scene.viewpoint(scene.main_camera()?)?, world));
        }
        self.eye.as_mut()
    }

    fn read(&mut self, response: &Response, scene: &Scene) -> Steering {
        let (takes_keys, is_hovered) = (takes_keys(&response.ctx), response.hovered());
        let is_turning = response.dragged_by(PointerButton::Primary);
        let (drag, has_begun) = (response.drag_delta(), response.drag_started_by(PointerButton::Primary));
        response.ctx.input(|input| {
            if let Some(origin) = input.pointer.press_origin().filter(|_| has_begun) {
                self.is_drag_caught = scene.button_at(pixel_at(origin, response.rect, scene)).is_some();
            }
            let mut steering = Steering::default();
            match is_turning {
                true if self.is_drag_caught => {}
                true if !input.modifiers.shift => steering.turn = Vec2::new(drag.x, drag.y),
                _ => steering.pan = Vec2::new(drag.x, drag.y),
            }
            if is_hovered {
                steering.scroll = input.smooth_scroll_delta().y + input.zoom_delta().ln() / ZOOM;
            }
            if takes_keys {
                let axis = |less, more| f32::from(input.key_down(more)) - f32::from(input.key_down(less));
                let way = Vec3::new(axis(Key::A, Key::D), axis(Key::Q, Key::E), axis(Key::W, Key::S));
                steering.way = way.normalize_or_zero() * input.stable_dt.min(0.1);
                if input.modifiers.shift && way != Vec3::ZERO {
                    // Shift hurries now, so it does not also turn the drag into a pan.
                    steering.way *= HASTE;
                    steering.turn += if is_turning { std::mem::take(&mut steering.pan) } else { Vec2::ZERO };
                }
            }
            steering
        })
    }

    /// `+` and `-` go through the cameras of a level.
    fn step_through_level(&mut self, response: &Response, scene: &mut Scene, settings: &mut ToolSettings) {
        let presses = |key| response.ctx.input(|input| input.num_presses(key) as i32);
        let steps = presses(Key::Plus) - presses(Key::Minus);
        if steps != 0
            && takes_keys(&response.ctx)
            && LevelCameras::of(scene).is_some_and(|cameras| cameras.step(scene, steps).is_ok())
        {
            settings.camera = CameraMode::Scene;
        }
    }
}

fn world_of(scene: &mut Scene) -> Sphere {
    scene.bounds().and_then(Sphere::around).unwrap_or(Sphere { center: Vec3::ZERO, radius: 1.0 })
}

/// Around what the main camera draws of a subtree. A node that only has a place gets `radius`.
fn sphere_of(scene: &Scene, node: NodeId, radius: f32) -> Option<Sphere> {
    let camera = scene.main_camera()?;
    let drawn = scene.drawn_boxes(node).ok()?.filter(|drawn| drawn.camera == camera);
    let bounds = drawn.map(|drawn| drawn.bounds.transformed(&drawn.world)).reduce(Bounds::union);
    bounds.and_then(Sphere::around).or_else(|| {
        let center = Vec3::from(scene.world_transform(node).ok()?.translation);
        let is_in_world = scene.camera_at(node).is_none_or(|own| own == camera);
        (scene.transform(node).is_ok() && is_in_world && center.is_finite()).then_some(Sphere { center, radius })
    })
}
