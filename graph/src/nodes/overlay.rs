//! The overlay: a view, a camera, a program and a material in one node.

use kulisse_resource::render::{Blend, Comparison, Faces, FixedProgram, Program};

use crate::field;
use crate::node::definition::{Camera, Material, Projection, View};
use crate::node::{Declaration, Definition, Effects, Node, Register};

/// How far in front of and behind its plane an overlay draws, in logical pixels.
const DEPTH: f32 = 2048.0;

/// Draws its subtree over everything else, in logical pixels from the middle of the screen.
#[derive(Default)]
pub struct Overlay {
    depth_order: i32,
}

impl Node for Overlay {
    fn declare(node: &mut Declaration<Self>) {
        node.hosts_anchors();
        node.attribute("depthOrder", field!(depth_order), "Higher is drawn later among the overlays.");
    }

    fn resolve(&self, effects: &mut Effects) {
        let node = effects.node();
        let (mut view, mut camera) = (View::default(), Camera::default());
        view.depth_order = self.depth_order;
        (camera.view, camera.projection, camera.is_overlay) = (Some(node), Projection::Orthographic, true);
        (camera.near, camera.far) = (-DEPTH, DEPTH);

        let (mut program, mut material) = (FixedProgram::default(), Material::default());
        (program.coloring, program.textures[0]) = (true, true);
        (material.program, material.sorts_by_depth) = (Some(node), true);
        let state = &mut material.state;
        (state.blend, state.faces) = (Some(Blend::default()), Faces::Both);
        (state.depth_test, state.depth_write) = (Comparison::Always, false);

        effects.define(Definition::View(view));
        effects.define(Definition::Camera(camera));
        effects.define(Definition::Program(Program::Fixed(program)));
        effects.define(Definition::Material(material));

        effects.fence();
        effects.set(Register::camera(0), Some(node));
        effects.set(Register::material(0), Some(node));
        effects.set(Register::parameters(0), None);
        effects.set(Register::texture(0, 0), None);
        effects.set_layer(0);
    }
}
