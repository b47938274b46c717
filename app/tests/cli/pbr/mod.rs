//! Pictures of metallic-roughness materials, in a graph and from glTF, whose pixels follow by arithmetic.

mod gltf;
mod nodes;

use crate::support::*;

/// The sRGB that stands for an amount of light, from 0 to 1.
fn encoded(light: f32) -> f32 {
    if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * light.min(1.0).powf(1.0 / 2.4) - 0.055 }
}

/// The opposite, for a component of a pixel.
fn light_of(stored: u8) -> f32 {
    let value = f32::from(stored) / 255.0;
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

/// A PNG of one row.
fn row(texels: &[[u8; 4]]) -> Vec<u8> {
    png_of([texels.len() as u32, 1], png::ColorType::Rgba, texels.as_flattened())
}

/// A normal that leans by 45° to the right and, as much, to the top of its image.
const LEANING: [u8; 4] = [191, 191, 218, 255];
