//! How the textures of draws are read; see `mapped` in `maps.wgsl`.

use glam::{Mat3, Vec4};
use kulisse_resource::render::{Map, Mapping};

use super::sheet::{BLOCK_ALIGNMENT, Sheet};
use crate::pipeline::SAMPLED_UNITS;

pub(super) type Rows = [[Vec4; 2]; SAMPLED_UNITS];

/// The sheet begins with a block for the default mapping, and one for each of the frame's.
pub(super) fn push_all(sheet: &mut Sheet, mappings: &[Mapping]) {
    const { assert!(size_of::<Rows>() <= BLOCK_ALIGNMENT) };
    [Mapping::default()].iter().chain(mappings).for_each(|mapping| _ = sheet.push_block(&rows(mapping)));
}

/// Where the block of a checked draw's mapping begins.
pub(crate) fn mapping_offset(index: Option<u32>) -> u32 {
    index.map_or(0, |index| (index + 1).saturating_mul(BLOCK_ALIGNMENT as u32))
}

fn rows(mapping: &Mapping) -> Rows {
    std::array::from_fn(|unit| {
        let map = Map::ALL[unit];
        let (transform, is_second) = (Mat3::from(mapping[map].transform), mapping[map].uses_second_coordinates);
        let factor = if map == Map::Normal { mapping.normal_scale } else { mapping.occlusion_strength.clamp(0.0, 1.0) };
        [transform.row(0).extend(u8::from(is_second).into()), transform.row(1).extend(factor)]
    })
}
