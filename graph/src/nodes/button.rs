//! The button node.

use glam::Vec2;
use kulisse_resource::{Bounds, Code, Diagnostic, Handle, Library, Mesh};

use crate::field;
use crate::node::{Child, Declaration, Effects, Node, Outline, PointerState, Scaling, Tick, TouchArea};

kulisse_resource::keywords! {
    enum Shape {
        Rectangle = "RECTANGLE",
        Ellipse = "ELLIPSE",
        Mesh = "MESH",
    }
}

const UP: usize = 0;
const HOVER: usize = 1;
const DOWN: usize = 2;
const DISABLED: usize = 3;

/// An area that catches the pointer, and shows a child for each of its states.
pub struct Button {
    scaling: Scaling,
    /// The width and height of the area.
    pub size: Vec2,
    /// A disabled button has no events, but still keeps clicks from what lies behind it.
    pub is_enabled: bool,
    shape: Shape,
    mesh: Option<Handle<Mesh>>,
    /// By state; below 0 there is none.
    children: [i32; 4],
    timeline: i32,
    times: [Option<f32>; 4],
}

impl Default for Button {
    fn default() -> Self {
        Self {
            scaling: Scaling::default(),
            size: Vec2::ONE,
            is_enabled: true,
            shape: Shape::Rectangle,
            mesh: None,
            children: [-1; 4],
            timeline: -1,
            times: [None; 4],
        }
    }
}

impl Node for Button {
    fn declare(node: &mut Declaration<Self>) {
        node.transform();
        node.include(field!(scaling), Scaling::declare);
        node.attribute("sizeX", field!(size.x), "The width of the area. It does not scale the children.");
        node.attribute("sizeY", field!(size.y), "The height of the area.");
        node.attribute("shape", field!(shape), "The outline of the area.");
        node.attribute("meshResourceId", field!(mesh), "The triangles of the shape `MESH`.");
        node.attribute("enabled", field!(is_enabled), "Whether it has events. It catches clicks either way.");
        node.attribute("upStateChildIndex", field!(children[UP]), "The child that shows while it is left alone.");
        node.attribute("hoverStateChildIndex", field!(children[HOVER]), "That under the pointer; else the up child.");
        node.attribute("downStateChildIndex", field!(children[DOWN]), "That while it is held; else the hover child.");
        node.attribute(
            "disabledStateChildIndex",
            field!(children[DISABLED]),
            "That while disabled; else the up child.",
        );
        node.attribute("timelineChildIndex", field!(timeline), "A child timeline that runs to the time of each state.");
        node.attribute("upStateTime", field!(times[UP]), "That time while it is left alone; by default the start.");
        node.attribute("hoverStateTime", field!(times[HOVER]), "That under the pointer; else the up time.");
        node.attribute("downStateTime", field!(times[DOWN]), "That while it is held; else the hover time.");
        node.attribute("disabledStateTime", field!(times[DISABLED]), "That while disabled; else the up time.");
        node.on_control(|button, tick| _ = button.run_timeline(tick));
    }

    fn resolve(&self, effects: &mut Effects) {
        let scale = self.scaling.0 * self.size.extend(1.0);
        let square = Bounds { min: Vec2::splat(-0.5).extend(0.0), max: Vec2::splat(0.5).extend(0.0) };
        let (outline, bounds) = match (self.shape, self.mesh) {
            (Shape::Mesh, Some(mesh)) => (Outline::Mesh(mesh), effects.resource(mesh).map_or(square, Mesh::bounds)),
            (Shape::Ellipse, _) => (Outline::Ellipse, square),
            _ => (Outline::Rectangle, square),
        };
        let mut area = TouchArea::new(outline, scale);
        area.is_enabled = self.is_enabled;
        effects.catch_pointer(area);
        effects.occupy(bounds.transformed(&glam::Affine3A::from_scale(scale)));

        let shown = self.states(effects.pointer()).iter().map(|&state| self.children[state]).find(|&child| child >= 0);
        let others = self.children.into_iter().filter(|&child| child >= 0 && Some(child) != shown);
        others.for_each(|child| effects.leave_out(Child::Index(child)));
    }

    fn check(&self, _: &Library) -> Option<Diagnostic> {
        let error = || Diagnostic::error(Code::MISSING_ATTRIBUTE, "the shape `MESH` needs `meshResourceId`");
        (self.shape == Shape::Mesh && self.mesh.is_none()).then(error)
    }
}

impl Button {
    /// The current state, and those that stand in for it.
    fn states(&self, pointer: PointerState) -> &'static [usize] {
        match pointer {
            _ if !self.is_enabled => &[DISABLED, UP],
            PointerState::Down => &[DOWN, HOVER, UP],
            PointerState::Hover => &[HOVER, UP],
            _ => &[UP],
        }
    }

    fn run_timeline(&self, tick: &mut Tick<'_>) -> Option<()> {
        let (index, scene) = (self.timeline.try_into().ok()?, tick.scene());
        let node = scene.children(tick.node()).ok()?.nth(index)?;
        let (timeline, pointer) = (scene.timeline(node).ok()?, scene.pointer_state(tick.node()).ok()?);
        let goal = self.states(pointer).iter().find_map(|&state| self.times[state]);
        let way = goal.map_or(timeline.settings().start_time, f64::from) - timeline.time();
        let step = way.abs().min(tick.seconds() * timeline.settings().time_scale.abs());
        (step > 0.0).then(|| tick.seek(node, timeline.time() + step.copysign(way)))
    }
}
