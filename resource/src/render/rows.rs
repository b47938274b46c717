//! The rows of a frame's tables.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec2};

use crate::Color;

/// One drawn object: its matrix, and the rows that it uses in the other tables.
///
/// Renderers may copy it as it is: 64 bytes, with the three rows of the matrix first, then the three indices
/// and the tint.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C, align(16))]
#[allow(clippy::exhaustive_structs, reason = "renderers copy it as it is")]
pub struct Instance {
    /// The rows of the matrix from the mesh to the world.
    pub rows: [[f32; 4]; 3],
    /// A row of [`Frame::parameters`](super::Frame::parameters).
    pub parameters: u32,
    /// A row of [`Frame::regions`](super::Frame::regions), or in a deformed draw the first of its pose.
    pub region_or_palette: u32,
    /// A row of [`Frame::lights`](super::Frame::lights), for the fixed program.
    pub light: u32,
    /// Red, green, blue and alpha, of which 255 is 1. They multiply the diffuse colour, whatever the program.
    pub tint: [u8; 4],
}

impl Instance {
    /// An untinted instance that uses the first row of each other table.
    pub fn new(world: Affine3A) -> Self {
        let [x, y, z, w] = world.to_cols_array_2d();
        Self { rows: [0, 1, 2].map(|row| [x[row], y[row], z[row], w[row]]), tint: [u8::MAX; 4], ..Self::zeroed() }
    }

    /// The matrix from the mesh to the world.
    pub fn world(&self) -> Affine3A {
        Affine3A::from_cols_array_2d(&[0, 1, 2, 3].map(|column| self.rows.map(|row| row[column])))
    }
}

/// The colours of a surface. The default is matt white.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Parameters {
    /// The diffuse or base colour; its alpha is the object's.
    pub diffuse: Color,
    /// The answer to a light's ambient colour, in the fixed program.
    pub ambient: Color,
    /// The colour of highlights, in the fixed program.
    pub specular: Color,
    /// What the surface shows without light.
    pub emissive: Color,
    /// The exponent of highlights, in the fixed program.
    pub shininess: f32,
    /// 0 for a dielectric, 1 for a metal.
    pub metallic: f32,
    /// Perceptual roughness, from 0 to 1.
    pub roughness: f32,
}

impl Default for Parameters {
    fn default() -> Self {
        Self {
            diffuse: Color::WHITE,
            ambient: Color::BLACK,
            specular: Color::BLACK,
            emissive: Color::BLACK,
            shininess: 0.0,
            metallic: 0.0,
            roughness: 1.0,
        }
    }
}

/// A part of a texture: a mesh's coordinates `uv` become `offset + uv * size`. The default is the whole.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
#[allow(clippy::exhaustive_structs, reason = "renderers copy it as it is")]
pub struct Region {
    /// The top left corner.
    pub offset: Vec2,
    /// The way from there to the bottom right corner.
    pub size: Vec2,
}

impl Default for Region {
    fn default() -> Self {
        Self { offset: Vec2::ZERO, size: Vec2::ONE }
    }
}
