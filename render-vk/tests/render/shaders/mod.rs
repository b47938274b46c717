//! Programs that content brings along, and the textures that passes draw into.

mod inputs;
mod state;
mod targets;
mod units;

use std::sync::Arc;

use glam::{Affine3A, Mat4, Vec4};
use kulisse_formats::{ShaderLanguage, ShaderSource, compile_shader};
use kulisse_resource::render::{Draw, Program, ProgramId, Renderer};
use kulisse_resource::shader::{self, ShaderProgram};
use kulisse_resource::vfs::Vfs;
use kulisse_resource::{Color, File, LoadContext, Loaders};

use crate::stage::*;

/// What every test's WGSL may use.
const COMMON: &str = "
    @group(0) @binding(0) var<uniform> place: mat4x4f;
    @group(0) @binding(1) var<uniform> color: vec4f;
    @group(2) @binding(0) var sampling: sampler;
    struct Corner { @builtin(position) clip: vec4f, @location(0) value: vec4f }";

/// Hands on the mesh's coordinates.
const VERTEX: &str = "
    @vertex fn vertex(@location(0) position: vec4f, @location(8) uv: vec4f) -> Corner {
        return Corner(place * position, uv);
    }";

pub(crate) struct Shader {
    id: ProgramId,
    pub program: Arc<ShaderProgram>,
}

/// A fragment stage that gives one expression, in which `value` is what the vertex stage has handed on.
fn giving(expression: &str) -> String {
    format!("@fragment fn fragment(@location(0) value: vec4f) -> @location(0) vec4f {{ return {expression}; }}")
}

impl Stage {
    fn compile(&mut self, wgsl: &[&str]) -> Shader {
        let (loaders, vfs, file) = (Loaders::new(), Vfs::new(), File::new("test.wgsl", wgsl.concat() + COMMON));
        let [vertex, fragment] = [shader::Stage::Vertex, shader::Stage::Fragment].map(|stage| {
            let source = ShaderSource::new(ShaderLanguage::Wgsl, stage, file.clone());
            compile_shader(&source, &mut LoadContext::new(&loaders, &vfs)).unwrap_or_else(|error| panic!("{error}"))
        });
        let program = Arc::new(ShaderProgram::link(&vertex, &fragment, |slot| slot.unit).unwrap());
        Shader { id: self.renderer.create_program(&Program::Shader(program.clone())).unwrap(), program }
    }

    /// One that gives its `color`.
    pub(crate) fn plain_shader(&mut self) -> Shader {
        self.compile(&[VERTEX, &giving("color")])
    }

    pub(crate) fn fetching_shader(&mut self) -> Shader {
        let texture = "@group(1) @binding(0) var picture: texture_2d<f32>;";
        self.compile(&[VERTEX, texture, &giving("textureLoad(picture, vec2i(value.xy), 0)")])
    }

    /// Adds a square to the last pass, with a draw and a row of uniforms of its own.
    fn shade(&mut self, shader: &Shader, world: Affine3A, color: Color) -> &mut Draw {
        let words = shader.program.row_words() as usize;
        let row = self.uniforms.len().div_ceil(words);
        self.uniforms.resize((row + 1) * words, 0);
        let (words, place) = (&mut self.uniforms[row * words..], flat_camera().view_projection() * Mat4::from(world));
        for (_, uniform) in shader.program.uniforms() {
            match uniform.name.as_str() {
                "place" => uniform.write_matrix(words, &place),
                _ => uniform.write_vector(words, 0, Vec4::from(color)),
            }
        }
        let draw = self.add(Affine3A::ZERO, Color::BLACK);
        (draw.program, draw.first_row) = (shader.id, row as u32);
        draw
    }
}
