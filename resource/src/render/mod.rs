//! What a scene asks of whatever draws it. Nothing here names a graphics API.
//!
//! A [`Renderer`] retains: meshes, textures and programs are made once and named by id, and the rows of a
//! [`Frame`]'s tables are uploaded only when they change.

mod capabilities;
mod frame;
mod free_queue;
mod hdr;
mod ids;
mod levels;
mod light;
mod maps;
mod program;
mod rows;
mod state;
mod texture;

pub use capabilities::{Capabilities, Compression, TexturePath};
pub use frame::{Camera, Draw, Frame, Pass, Rect, TARGET_COLORS, TEXTURE_UNITS, Table, Target};
pub use free_queue::FreeQueue;
use glam::UVec2;
pub use hdr::{Hdr, ToneMapping};
pub use ids::{Identity, MeshId, ProgramId, TextureId};
pub use levels::texture_levels;
pub use light::{Environment, Lamp, Light, LightKind, Lighting, ShadowView};
pub use maps::{Map, Mapping, Placement};
pub use program::{FixedProgram, Program};
pub use rows::{Instance, Parameters, Region};
pub use state::{Blend, BlendEquation, BlendFactor, BlendTerm, Comparison, Faces, PipelineState, PolygonMode, Winding};
pub use texture::{Border, Filter, Mipmaps, Sampler, Swizzle, TargetFormat, Texture, TextureKind, Wrap};

use crate::{Image, Mesh};

/// Why a renderer cannot do what it is asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// The device cannot do this, such as sample a format or hold a size.
    #[error("{0}")]
    Unsupported(String),
    /// An id is stale or a range lies outside its table.
    #[error("invalid request to the renderer: {0}")]
    Invalid(&'static str),
    /// The device or the host has no memory left. The renderer stays usable: free something, and try again.
    #[error("there is not enough memory to {0}")]
    OutOfMemory(&'static str),
    /// The device was reset or removed. Only another renderer can go on.
    #[error("the graphics device was lost")]
    DeviceLost,
    /// The device failed in another way.
    #[error(transparent)]
    Backend(Box<dyn std::error::Error + Send + Sync>),
}

/// What became of a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It was submitted, and its changed rows were taken.
    Drawn,
    /// The target has no area. The next frame must list this one's changed rows too.
    Skipped,
}

/// Draws frames into one target.
///
/// Anything may be freed or updated between frames, even while earlier frames are still being drawn.
pub trait Renderer {
    /// Tells this renderer from others, whose ids mean nothing to it.
    fn identity(&self) -> Identity;

    /// What the device can do.
    fn capabilities(&self) -> &Capabilities;

    /// The size of the target, in pixels.
    fn size(&self) -> UVec2;

    /// Uploads a mesh.
    fn create_mesh(&mut self, mesh: &Mesh) -> Result<MeshId, RenderError>;

    /// Replaces a mesh and keeps its id.
    fn update_mesh(&mut self, id: MeshId, mesh: &Mesh) -> Result<(), RenderError>;

    /// Frees a mesh. A stale id is ignored.
    fn free_mesh(&mut self, id: MeshId);

    /// Uploads as much of an image as the [`TextureKind`] uses.
    fn create_texture(&mut self, image: &Image, texture: &Texture) -> Result<TextureId, RenderError>;

    /// Replaces a texture and keeps its id.
    fn update_texture(&mut self, id: TextureId, image: &Image, texture: &Texture) -> Result<(), RenderError>;

    /// Makes a flat texture of one level that passes can [draw into](Target). It starts transparent black, or at depth 1.
    fn create_target(&mut self, size: UVec2, format: TargetFormat, sampler: &Sampler)
    -> Result<TextureId, RenderError>;

    /// Frees a texture. A stale id is ignored.
    fn free_texture(&mut self, id: TextureId);

    /// Prepares a program.
    fn create_program(&mut self, program: &Program) -> Result<ProgramId, RenderError>;

    /// Frees a program. A stale id is ignored.
    fn free_program(&mut self, id: ProgramId);

    /// Where ids go whose holder is dropped. The renderer [drains](FreeQueue::drain) it before each frame.
    fn free_queue(&self) -> &FreeQueue;

    /// Draws a frame, completely: whatever it needs is made ready first.
    ///
    /// After an error, as after [`Outcome::Skipped`], the next frame must list this one's changed rows too.
    fn render(&mut self, frame: &Frame<'_>) -> Result<Outcome, RenderError>;
}
