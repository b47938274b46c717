//! One picture, as tables and an ordered list of passes.

use std::ops::Range;

use glam::{Affine3A, Mat4, UVec2, Vec4};

use super::{
    Hdr, Identity, Instance, Lamp, Light, Lighting, Mapping, MeshId, Parameters, PipelineState, ProgramId, Region,
    ShadowView, TextureId,
};
use crate::Color;

/// The number of textures that one draw can bind.
pub const TEXTURE_UNITS: usize = 8;
/// The number of colour textures that one pass can draw into.
pub const TARGET_COLORS: usize = 4;

/// Rows that a renderer keeps from frame to frame.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Table<'a, T> {
    /// All rows. One that no draw of this frame uses may hold anything.
    pub rows: &'a [T],
    /// The rows that differ from the last frame that was drawn, appended rows included; ascending and disjoint.
    pub changed: &'a [Range<u32>],
}

impl<'a, T> Table<'a, T> {
    /// A table of which `changed` needs uploading.
    pub const fn new(rows: &'a [T], changed: &'a [Range<u32>]) -> Self {
        Self { rows, changed }
    }
}

/// Everything that a [`Renderer`](super::Renderer) needs for one picture.
///
/// The target starts as `background`, at depth 1, and the passes follow in order.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Frame<'a> {
    /// Whose tables these are. If the last drawn frame had another owner, every row counts as changed.
    pub owner: Identity,
    /// What the target holds before the first pass.
    pub background: Color,
    /// The objects.
    pub instances: Table<'a, Instance>,
    /// Their colours. An empty table reads as the default.
    pub parameters: Table<'a, Parameters>,
    /// Their parts of textures. An empty table reads as the default.
    pub regions: Table<'a, Region>,
    /// The lights of instances and of lamps. An empty table reads as [`Light::OFF`].
    pub lights: Table<'a, Light>,
    /// The poses of [deformed](Draw::is_deformed) instances.
    ///
    /// A pose has the three rows of a matrix for each bone that the mesh [counts](crate::Mesh::bone_count), and then
    /// the weights of its morph targets, four to a row.
    pub palettes: Table<'a, Vec4>,
    /// The rows of uniforms of the draws that have a [shader](super::Program::Shader). All are uploaded in each frame.
    pub uniforms: &'a [u32],
    /// The lights of all passes.
    pub lamps: &'a [Lamp],
    /// The shadows of all lamps.
    pub shadows: &'a [ShadowView],
    /// Those that draws [name](Draw::mapping).
    pub mappings: &'a [Mapping],
    /// Rows of `instances`, in the order in which they are drawn.
    pub order: &'a [u32],
    /// The draws of all passes.
    pub draws: &'a [Draw],
    /// The passes.
    pub passes: &'a [Pass],
}

impl Frame<'_> {
    /// A frame that shows opaque black.
    pub const fn new(owner: Identity) -> Self {
        Self {
            owner,
            background: Color::BLACK,
            instances: Table::new(&[], &[]),
            parameters: Table::new(&[], &[]),
            regions: Table::new(&[], &[]),
            lights: Table::new(&[], &[]),
            palettes: Table::new(&[], &[]),
            uniforms: &[],
            lamps: &[],
            shadows: &[],
            mappings: &[],
            order: &[],
            draws: &[],
            passes: &[],
        }
    }
}

/// Pixels of the target, counted from its top left corner. What lies outside the target is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(clippy::exhaustive_structs, reason = "users write it out")]
pub struct Rect {
    /// The top left pixel.
    pub origin: UVec2,
    /// Width and height, which may be 0.
    pub size: UVec2,
}

/// A point of view.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// From the camera, which looks along -Z, to the world.
    pub world: Affine3A,
    /// From the camera to clip space: X to the right, Y up, and depth from 0 (near) to 1 (far).
    pub projection: Mat4,
}

impl Camera {
    /// A camera at `world`.
    pub const fn new(world: Affine3A, projection: Mat4) -> Self {
        Self { world, projection }
    }

    /// From the world to clip space.
    pub fn view_projection(&self) -> Mat4 {
        self.projection * Mat4::from(self.world.inverse())
    }
}

/// Textures from [`Renderer::create_target`](super::Renderer::create_target), one or more and all of one size.
///
/// They keep their contents from pass to pass and from frame to frame. While one is drawn into, it reads as an empty unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Target {
    /// By a program's outputs. One that it has no output for stays as it is. A pass's colour clears them all.
    ///
    /// Without any, the built-in programs compute only what their alpha test needs, so a caster of shadows can be
    /// drawn with its usual draw.
    pub colors: [Option<TextureId>; TARGET_COLORS],
    /// Without one, every fragment passes the depth test.
    pub depth: Option<TextureId>,
}

/// Draws that share a camera, after an optional clear.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pass {
    /// What statistics and debuggers call it.
    pub label: &'static str,
    /// The point of view.
    pub camera: Camera,
    /// What it draws into, in place of the renderer's own target.
    pub target: Option<Target>,
    /// What clip space covers, in place of the whole target, within which it lies. It confines as a scissor does.
    pub viewport: Option<Rect>,
    /// Confines the clears and the draws.
    pub scissor: Option<Rect>,
    /// Fills the colour first.
    pub clear_color: Option<Color>,
    /// Fills the depth first, with a value from 0 to 1.
    pub clear_depth: Option<f32>,
    /// Its lights, shadows and sky.
    pub lighting: Lighting,
    /// Has it drawn in linear light and tone-mapped. Of a target's colours it then draws only into the first.
    pub hdr: Option<Hdr>,
    /// A range of [`Frame::draws`].
    pub draws: Range<u32>,
}

impl Pass {
    /// A pass over the whole target that clears nothing.
    pub const fn new(camera: Camera, draws: Range<u32>) -> Self {
        Self {
            label: "pass",
            camera,
            target: None,
            viewport: None,
            scissor: None,
            clear_color: None,
            clear_depth: None,
            lighting: Lighting { lamps: 0..0, shadow_map: None, environment: None },
            hdr: None,
            draws,
        }
    }
}

/// One mesh, drawn once for each of some instances.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Draw {
    /// What colours it.
    pub program: ProgramId,
    /// Faces, depth and blending.
    pub state: PipelineState,
    /// The texture in each unit. An empty unit reads as opaque white, as does one of a kind that a shader does not expect.
    pub textures: [Option<TextureId>; TEXTURE_UNITS],
    /// For the metallic-roughness and the unlit program: one of [`Frame::mappings`], in place of the default.
    pub mapping: Option<u32>,
    /// The triangles.
    pub mesh: MeshId,
    /// Whether each instance has a pose in [`Frame::palettes`], and no region. See [`Mesh::posed`](crate::Mesh::posed).
    pub is_deformed: bool,
    /// For a [shader](super::Program::Shader): the row of its first instance in [`Frame::uniforms`], counted in rows of
    /// that program's length. Those of the others follow.
    pub first_row: u32,
    /// Confines the draw further than its pass does.
    pub scissor: Option<Rect>,
    /// A range of [`Frame::order`].
    pub instances: Range<u32>,
}

impl Draw {
    /// An opaque draw without textures.
    pub fn new(program: ProgramId, mesh: MeshId, instances: Range<u32>) -> Self {
        Self {
            program,
            state: PipelineState::default(),
            textures: [None; TEXTURE_UNITS],
            mapping: None,
            mesh,
            is_deformed: false,
            first_row: 0,
            scissor: None,
            instances,
        }
    }
}
