//! A pass's environment, as its surfaces and its sky read it.

use std::f32::consts::FRAC_PI_6;

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Quat, Vec3, Vec4, Vec4Swizzles};
use kulisse_resource::render::{Camera, Environment, Rect, RenderError, TextureKind};

use crate::bounded::bounded;
use crate::pipeline::Unit;
use crate::store::{GpuTexture, Store, TextureMaker};
use crate::{VulkanError, environment};

/// Parallel rays would all meet one colour, so they get the sky of a camera that sees this far above its axis.
const ORTHOGRAPHIC_HALF_ANGLE: f32 = FRAC_PI_6;

/// The renderer's own textures, each made when a frame first needs it.
#[derive(Default)]
pub(crate) struct Backdrops {
    studio: Option<GpuTexture>,
    split_sum: Option<GpuTexture>,
}

pub(crate) struct Surroundings<'a> {
    pub cube: &'a GpuTexture,
    split_sum: &'a GpuTexture,
    from_world: Mat3,
    color: Vec3,
}

/// The end of `Lighting` in `lighting.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct SurroundingsBlock {
    from_world: [Vec4; 3],
    color: Vec3,
    last_level: f32,
}

/// `Constants` in `sky.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct SkyConstants {
    rays: [Vec4; 3],
    color: Vec3,
    roughness: f32,
    last_level: f32,
    side: f32,
    padding: [u32; 2],
}

impl Backdrops {
    /// For the descriptors that a pass does not read.
    pub(crate) fn stand_in(&mut self, mut maker: TextureMaker<'_>) -> Result<Unit, VulkanError> {
        split_sum(&mut self.split_sum, &mut maker).map(GpuTexture::unit)
    }

    pub(crate) fn surroundings<'a>(
        &'a mut self,
        environment: &Environment,
        store: &'a Store,
        mut maker: TextureMaker<'_>,
    ) -> Result<Surroundings<'a>, RenderError> {
        let split_sum = split_sum(&mut self.split_sum, &mut maker)?;
        let cube = match (environment.texture, &mut self.studio) {
            (Some(id), _) => store.textures.get(id)?,
            (None, Some(studio)) => studio,
            (None, empty) => empty.insert(maker.environment(&environment::studio()?)?),
        };
        let rotation = Vec4::from(environment.rotation).try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4);
        let color = Vec4::from(environment.color).xyz().map(|it| bounded(it, f32::MAX));
        Ok(Surroundings { cube, split_sum, from_world: Mat3::from_quat(rotation.conjugate()), color })
    }
}

impl Surroundings<'_> {
    /// The cube and the table, which share their sampler.
    pub(super) fn units(&self) -> [Unit; 2] {
        [self.cube, self.split_sum].map(GpuTexture::unit)
    }

    pub(super) fn block(&self) -> SurroundingsBlock {
        SurroundingsBlock { from_world: columns(self.from_world), color: self.color, last_level: self.last_level() }
    }

    /// For a camera whose clip space covers `area`.
    pub(crate) fn sky(&self, roughness: f32, camera: &Camera, area: Rect) -> SkyConstants {
        let [x, y, w] = [0, 1, 3].map(|row| camera.projection.row(row).xyz());
        let to_camera = if w == Vec3::ZERO {
            let half_size = area.size.as_vec2() / area.size.y as f32 * ORTHOGRAPHIC_HALF_ANGLE.tan();
            Mat3::from_diagonal(half_size.extend(-1.0))
        } else {
            Mat3::from_cols(x, y, w).transpose().inverse()
        };
        let to_clip = Mat3::from_cols(Vec3::X * 2.0, Vec3::Y * -2.0, Vec3::new(-1.0, 1.0, 1.0));
        SkyConstants {
            rays: columns(self.from_world * Mat3::from(camera.world.matrix3) * to_camera * to_clip),
            color: self.color,
            roughness: bounded(roughness, 1.0),
            last_level: self.last_level(),
            side: self.cube.image.size().x as f32,
            padding: [0; 2],
        }
    }

    fn last_level(&self) -> f32 {
        self.cube.prefiltered_levels.map_or(0.0, |levels| (levels - 1) as f32)
    }
}

fn split_sum<'a>(
    known: &'a mut Option<GpuTexture>,
    maker: &mut TextureMaker<'_>,
) -> Result<&'a GpuTexture, VulkanError> {
    Ok(match known {
        Some(table) => table,
        None => known.insert(maker.upload(&environment::split_sum()?, &environment::texture(TextureKind::Flat))?),
    })
}

fn columns(matrix: Mat3) -> [Vec4; 3] {
    [0, 1, 2].map(|column| matrix.col(column).extend(0.0))
}
