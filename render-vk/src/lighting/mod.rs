//! What the fragments of a pass read of its lights: lamps, their clusters and their shadows; see `lighting.wgsl`.
//!
//! A pass is [prepared](Lighting::prepare) when a draw first asks for it, so a frame without metallic-roughness surfaces
//! or shadows does none of this. All passes write into one sheet, which is then staged.

mod clusters;
mod formula;
mod lamps;
mod mappings;
mod shadows;
mod sheet;
mod surroundings;

use std::sync::Arc;

use ash::vk;
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, UVec3, Vec3, Vec3A, Vec4, Vec4Swizzles};
use kulisse_resource::render::{Camera, Frame, Pass, Rect};

use self::clusters::View;
pub(crate) use self::formula::Formula;
use self::lamps::{Lamps, Setting};
pub(crate) use self::mappings::mapping_offset;
pub(crate) use self::shadows::suits as shadows_suit;
use self::sheet::Sheet;
use self::surroundings::SurroundingsBlock;
pub(crate) use self::surroundings::{Backdrops, SkyConstants, Surroundings};
use crate::error::Result;
use crate::gpu::{Commands, Device};
use crate::pipeline::{Descriptor, FrameSets, SetLayout, Switches, Unit, Variant};
use crate::store::GpuTexture;
use crate::tables::Transient;

/// `Lighting` in `lighting.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Block {
    ambient: Vec3,
    first_lamp: u32,
    to_sun: Vec3,
    sun_shadow: u32,
    sun_color: Vec3,
    lamps_everywhere: u32,
    depth_plane: Vec4,
    cluster_scale: Vec3,
    cluster_lists: u32,
    cluster_offset: Vec3,
    light_shadows: u32,
    cluster_counts: UVec3,
    is_perspective: u32,
    surroundings: SurroundingsBlock,
}

/// What the draws of a pass bind, and what their pipelines must be compiled for.
#[derive(Clone, Copy)]
pub(crate) struct Lit {
    pub set: vk::DescriptorSet,
    pub variant: Variant,
    pub switches: Switches,
}

/// A set that waits for the sheet to have its buffer.
struct Pending {
    set: vk::DescriptorSet,
    block_offset: u64,
    shadow_map: Unit,
    surroundings: [Unit; 2],
}

#[derive(Default)]
pub(crate) struct Lighting {
    sheet: Sheet,
    lamps: Lamps,
    sets: FrameSets,
    pending: Vec<Pending>,
    buffer: Transient,
}

impl Lighting {
    /// Begins a frame in a free slot.
    pub(crate) fn begin(&mut self, slot: usize) {
        self.sheet.0.clear();
        self.pending.clear();
        self.sets.begin(slot);
        self.buffer.begin(slot);
    }

    /// For a checked pass, whose clip space covers `area`.
    pub(crate) fn prepare(
        &mut self,
        (frame, pass): (&Frame<'_>, &Pass),
        area: Rect,
        shadow_map: Option<&GpuTexture>,
        surroundings: Option<Surroundings<'_>>,
        stand_in: Unit,
        layout: &SetLayout,
    ) -> Result<Lit> {
        if self.pending.is_empty() {
            mappings::push_all(&mut self.sheet, frame.mappings);
        }
        let eye = eye(&pass.camera);
        let (origin, mut from_origin) = (eye.xyz() * eye.w, pass.camera.world);
        from_origin.translation -= Vec3A::from(origin);
        let to_camera = Mat4::from(from_origin.inverse());
        let (to_clip, depth_plane) = (pass.camera.projection * to_camera, -to_camera.row(2));
        let view = View { to_clip, depth_plane, is_perspective: eye.w != 0.0, area };

        let mut block = Block { depth_plane, ..Block::zeroed() };
        let setting = Setting { frame, view, origin, shadow_map_size: shadow_map.map(|map| map.image.size()) };
        let lamps = &frame.lamps[pass.lighting.lamps.start as usize..pass.lighting.lamps.end as usize];
        let (mut variant, switches) = self.lamps.write(lamps, &setting, &mut self.sheet, &mut block);
        variant.set(Variant::ENVIRONMENT, surroundings.is_some());
        surroundings.iter().for_each(|it| block.surroundings = it.block());
        let surroundings = surroundings.map_or([stand_in; 2], |it| it.units());

        let set = self.sets.take(layout)?;
        let shadow_map =
            shadow_map.and_then(|map| Some((map.image.view(), map.comparing_sampler?))).unwrap_or(stand_in);
        self.pending.push(Pending { set, block_offset: self.sheet.push_block(&block), shadow_map, surroundings });
        Ok(Lit { set, variant, switches })
    }

    /// Writes the sets of the passes that have been prepared, and returns the bytes that go to the device.
    pub(crate) fn stage(&mut self, device: &Arc<Device>, layout: &SetLayout) -> Result<u64> {
        if self.pending.is_empty() {
            return Ok(0);
        }
        let (sheet, texels) = self.buffer.stage_texels(device, c"lighting", bytemuck::cast_slice(&self.sheet.0))?;
        for &Pending { set, block_offset, shadow_map, surroundings: [cube, table] } in &self.pending {
            let block = sheet.offset(block_offset).range(size_of::<Block>() as u64);
            let mapping = sheet.range(size_of::<mappings::Rows>() as u64);
            let [block, mapping] = [block, mapping].map(|range| Some(Descriptor::Buffer(range)));
            let [shadow_map, cube, table] = [shadow_map, cube, table].map(|unit| Some(Descriptor::Texture(unit)));
            layout.write(set, [block, Some(Descriptor::Texels(texels)), shadow_map, mapping, cube, table, cube]);
        }
        Ok(sheet.range)
    }

    /// Comes before any rendering.
    pub(crate) fn record(&self, commands: Commands<'_>) {
        self.buffer.record(commands);
    }
}

/// Where the rays of a camera meet: at a point, or for parallel rays in a direction.
pub(crate) fn eye(camera: &Camera) -> Vec4 {
    if camera.projection.row(3).xyz() == Vec3::ZERO {
        camera.world.matrix3.z_axis.extend(0.0)
    } else {
        camera.world.translation.extend(1.0)
    }
}
