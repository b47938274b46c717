//! The pointer, and the buttons under it.

use foldhash::HashMap;
use glam::{Affine3A, Vec2, Vec3};

use super::Scene;
use crate::draw::shape_mesh;
use crate::draw::shots::{Order, Shot};
use crate::node::{Outline, PointerState, Register, Shape, TouchArea};
use crate::query::{Ray, is_nearer};
use crate::tables::Is;
use crate::{Event, NodeId};

#[derive(Default)]
pub(super) struct Pointer {
    areas: HashMap<NodeId, TouchArea>,
    position: Option<Vec2>,
    is_down: bool,
    /// Whether the last press began over a button, enabled or not.
    is_caught: bool,
    /// Both are enabled.
    hovered: Option<NodeId>,
    pressed: Option<NodeId>,
}

impl Pointer {
    #[inline]
    pub(super) fn set_area(&mut self, node: NodeId, area: Option<TouchArea>) {
        match area {
            Some(area) => _ = self.areas.insert(node, area),
            None if self.areas.is_empty() => {}
            None => _ = self.areas.remove(&node),
        }
    }

    #[inline]
    pub(super) fn state_of(&self, node: NodeId) -> PointerState {
        match self.hovered == Some(node) {
            true if self.pressed == Some(node) => PointerState::Down,
            true if !self.is_down => PointerState::Hover,
            _ => PointerState::Up,
        }
    }
}

/// What decides which of two buttons is in front.
struct Rank {
    drawn: (Order, u64),
    distance: f32,
    tie: (i32, u64),
}

impl Scene {
    /// Moves the pointer to a place of the target, in physical pixels from the top left; with `None` it is away.
    pub fn move_pointer(&mut self, position: Option<Vec2>) {
        self.pointer.position = position;
    }

    /// Presses the pointer where it is. Says whether a button has caught that, so that it should do nothing else.
    pub fn press_pointer(&mut self) -> bool {
        if !self.pointer.is_down {
            self.catch_up();
            self.pointer.is_caught = self.follow_pointer();
            (self.pointer.is_down, self.pointer.pressed) = (true, self.pointer.hovered);
            self.events.extend(self.pointer.pressed.map(Event::Pressed));
            self.refresh_button(self.pointer.hovered);
        }
        self.pointer.is_caught
    }

    /// Releases the pointer, which over the button that was pressed is a click. Says whether the press was caught.
    pub fn release_pointer(&mut self) -> bool {
        self.catch_up();
        self.follow_pointer();
        let (pressed, hovered) = (self.pointer.pressed.take(), self.pointer.hovered);
        self.pointer.is_down = false;
        self.events.extend(pressed.map(Event::Released));
        self.events.extend(pressed.filter(|_| pressed == hovered).map(Event::Clicked));
        self.refresh_button(hovered);
        std::mem::take(&mut self.pointer.is_caught)
    }

    /// What the pointer is doing to a button.
    pub fn pointer_state(&self, button: NodeId) -> Result<PointerState, crate::SceneError> {
        self.home(button).map(|_| self.pointer.state_of(button))
    }

    /// The button in front at a place of the target, as of the last update. It may be disabled, but not hidden,
    /// inactive or paused. Geometry hides no button.
    pub fn button_at(&self, pixel: Vec2) -> Option<NodeId> {
        let (mut best, mut view) = (None::<(Rank, NodeId)>, None::<(Shot, Ray)>);
        for (&node, area) in &self.pointer.areas {
            for occurrence in self.tree.running(node.home).filter(|found| found.is.contains(Is::VISIBLE)) {
                let Some(camera) = self.states.node(occurrence.findings.state_inside, Register::camera(0)) else {
                    continue;
                };
                let aim = |shot: Shot| {
                    let ray = shot.ray(pixel);
                    (shot, ray)
                };
                view = view.filter(|(shot, _)| shot.node == camera).or_else(|| Shot::new(camera, self).map(aim));
                let Some((shot, ray)) = view.as_ref().filter(|(shot, _)| shot.covers(pixel)) else { continue };
                let Some(distance) = self.touches(area, self.transforms.world(occurrence.anchor), ray) else {
                    continue;
                };
                let drawn = (shot.order, self.states.get(occurrence.findings.state_inside, Register::LAYER));
                let rank = Rank { drawn, distance, tie: (occurrence.findings.depth_order, occurrence.label) };
                if best.as_ref().is_none_or(|(best, _)| rank.is_in_front_of(best)) {
                    best = Some((rank, node));
                }
            }
        }
        best.map(|(_, node)| node)
    }

    /// Finds what is under the pointer, and says whether there is a button.
    pub(super) fn follow_pointer(&mut self) -> bool {
        let found = self.pointer.position.and_then(|pixel| self.button_at(pixel));
        let enabled = found.filter(|node| self.pointer.areas[node].is_enabled);
        let left = std::mem::replace(&mut self.pointer.hovered, enabled);
        if left != enabled {
            self.events.extend(left.map(Event::Left).into_iter().chain(enabled.map(Event::Entered)));
            self.refresh_button(left);
            self.refresh_button(enabled);
        }
        found.is_some()
    }

    fn refresh_button(&mut self, button: Option<NodeId>) {
        if let Some(home) = button.and_then(|button| self.tree.home_of(button)) {
            self.refresh(home);
        }
    }

    /// How far along the ray it meets the area.
    fn touches(&self, area: &TouchArea, node: Affine3A, ray: &Ray) -> Option<f32> {
        let shape = if let Outline::Mesh(mesh) = area.outline { Shape::Mesh(mesh) } else { Shape::Plane };
        let world = node * Affine3A::from_scale(area.scale);
        let distance = ray.cross_mesh(shape_mesh(shape, &self.library)?, &world, |_| true)?.distance;
        let is_in_disc = || {
            let (x, y) = (world.matrix3.x_axis, world.matrix3.y_axis);
            let flat = Affine3A::from_cols(x, y, x.cross(y).normalize(), world.translation);
            flat.inverse().transform_point3(ray.at(distance)).distance(Vec3::ZERO) <= 0.5
        };
        (area.outline != Outline::Ellipse || is_in_disc()).then_some(distance)
    }
}

impl Rank {
    fn is_in_front_of(&self, other: &Self) -> bool {
        let by_distance = is_nearer(self.distance, other.distance).cmp(&is_nearer(other.distance, self.distance));
        self.drawn.cmp(&other.drawn).then(by_distance).then(self.tie.cmp(&other.tie)).is_gt()
    }
}
