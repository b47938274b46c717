//! The rows of each table as the shaders read them; see the structures in `object.wgsl` and `light.wgsl`.

use std::ffi::CStr;

use bytemuck::Pod;
use glam::{Affine3A, Vec4};
use kulisse_resource::Color;
use kulisse_resource::render::{Instance, Light, Parameters, Region};

use crate::lighting::Formula;

pub(super) trait Row: Sized {
    /// Its size is a multiple of 16.
    type Packed: Pod;
    const NAME: &'static CStr;
    const BYTES: usize = size_of::<Self::Packed>();

    /// What an empty table reads as.
    fn fallback() -> Self;

    fn pack(&self) -> Self::Packed;

    /// Fills `bytes` with as many rows as they have room for.
    fn write(rows: &[Self], bytes: &mut [u8]) {
        for (row, place) in rows.iter().zip(bytes.chunks_exact_mut(Self::BYTES)) {
            place.copy_from_slice(bytemuck::bytes_of(&row.pack()));
        }
    }
}

impl Row for Instance {
    type Packed = Self;
    const NAME: &'static CStr = c"instances";

    fn fallback() -> Self {
        Self::new(Affine3A::IDENTITY)
    }

    fn pack(&self) -> Self {
        *self
    }

    /// One long copy need not read the lines that it overwrites.
    fn write(rows: &[Self], bytes: &mut [u8]) {
        let length = bytes.len().min(size_of_val(rows));
        bytes[..length].copy_from_slice(&bytemuck::cast_slice(rows)[..length]);
    }
}

impl Row for Region {
    type Packed = Self;
    const NAME: &'static CStr = c"regions";

    fn fallback() -> Self {
        Self::default()
    }

    fn pack(&self) -> Self {
        *self
    }
}

impl Row for Vec4 {
    type Packed = Self;
    const NAME: &'static CStr = c"palettes";

    fn fallback() -> Self {
        Self::ZERO
    }

    fn pack(&self) -> Self {
        *self
    }
}

impl Row for Parameters {
    type Packed = [Vec4; 4];
    const NAME: &'static CStr = c"parameters";

    fn fallback() -> Self {
        Self::default()
    }

    fn pack(&self) -> Self::Packed {
        let beside = |color: Color, value| Vec4::from(color).with_w(value);
        [
            self.diffuse.into(),
            beside(self.emissive, self.roughness.clamp(0.0, 1.0)),
            beside(self.ambient, self.metallic.clamp(0.0, 1.0)),
            beside(self.specular, self.shininess.max(0.0)),
        ]
    }
}

impl Row for Light {
    type Packed = [Vec4; 6];
    const NAME: &'static CStr = c"lights";

    fn fallback() -> Self {
        Self::OFF
    }

    fn pack(&self) -> Self::Packed {
        let Formula { place, attenuation, shortness, cone, exponent, steepness } = Formula::new(self, self.range);
        let (ambient, diffuse) =
            (Vec4::from(self.ambient).with_w(shortness), Vec4::from(self.diffuse).with_w(steepness));
        [place, cone, attenuation.extend(exponent), ambient, diffuse, self.specular.into()]
    }
}
