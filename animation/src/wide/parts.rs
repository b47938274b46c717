//! What a setter can write to a block.

use fearless_simd::{mask32x8, prelude::*};
use glam::{Quat, Vec3};

use super::{store_rows, to_columns};
use crate::batch::{ROTATION, SCALE, TRANSLATION, each_lane};
use crate::{LANES, Transform, TransformBlock};

/// A transform, or one of its three parts.
pub trait Part: Copy {
    /// Whether it replaces the rotation.
    const HAS_ROTATION: bool;

    /// Writes one lane.
    fn set(self, block: &mut TransformBlock, lane: usize);

    /// Writes the lanes that have a bit in `lanes`.
    fn set_lanes<S: Simd>(simd: S, block: &mut TransformBlock, values: [Self; LANES], lanes: u8);
}

/// A vector, as a translation.
#[derive(Clone, Copy)]
pub struct Translation(pub Vec3);

/// A vector, as a scale.
#[derive(Clone, Copy)]
pub struct Scale(pub Vec3);

macro_rules! parts {
    ($($type:ty: $setter:ident, $rows:expr, $value:pat => $own:expr, $padded:expr;)*) => {$(
        impl Part for $type {
            const HAS_ROTATION: bool = $rows.start == ROTATION;

            #[inline(always)]
            fn set(self, block: &mut TransformBlock, lane: usize) {
                let $value = self;
                block.$setter(lane, $own);
            }

            #[inline(always)]
            fn set_lanes<S: Simd>(simd: S, block: &mut TransformBlock, values: [Self; LANES], lanes: u8) {
                let rows = each_lane!(lane => {
                    let $value = values[lane];
                    $padded.to_array()
                });
                let columns = to_columns(simd, each_lane!(lane => &rows[lane]));
                store_rows(mask32x8::from_bitmask(simd, lanes.into()), &columns[..$rows.len()], &mut block.rows[$rows]);
            }
        }
    )*};
}

parts! {
    Translation: set_translation, TRANSLATION..ROTATION, Self(vector) => vector, vector.extend(0.0);
    Quat: set_rotation, ROTATION..SCALE, rotation => rotation, rotation;
    Scale: set_scale, SCALE..SCALE + 3, Self(vector) => vector, vector.extend(0.0);
}

impl Part for Transform {
    const HAS_ROTATION: bool = true;

    #[inline(always)]
    fn set(self, block: &mut TransformBlock, lane: usize) {
        block.set(lane, self);
    }

    #[inline(always)]
    fn set_lanes<S: Simd>(simd: S, block: &mut TransformBlock, values: [Self; LANES], lanes: u8) {
        Part::set_lanes(simd, block, each_lane!(lane => Translation(values[lane].translation)), lanes);
        Part::set_lanes(simd, block, each_lane!(lane => values[lane].rotation), lanes);
        Part::set_lanes(simd, block, each_lane!(lane => Scale(values[lane].scale)), lanes);
    }
}
