//! What the renderer holds by id: meshes, textures and programs.

mod mesh;
mod program;
mod sampling;
mod slots;
mod texture;
mod upload_plan;
mod uploads;

use kulisse_resource::render::{MeshId, ProgramId, TextureId};

pub(crate) use self::mesh::{Array, GpuMesh};
pub(crate) use self::program::GpuProgram;
pub(crate) use self::sampling::{Reading, Sampling};
use self::slots::Slots;
pub(crate) use self::texture::{GpuTexture, TextureMaker};
pub(crate) use self::upload_plan::UploadPlan;
pub(crate) use self::uploads::Uploads;

#[derive(Default)]
pub(crate) struct Store {
    pub meshes: Slots<MeshId, GpuMesh>,
    pub textures: Slots<TextureId, GpuTexture>,
    pub programs: Slots<ProgramId, GpuProgram>,
}
