//! What colours a draw.

use std::sync::Arc;

use crate::shader::ShaderProgram;

/// How a draw computes its colour. The target stores what the program gives, without gamma conversion.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Program {
    /// Colour times textures, with optional classic lighting, computed on stored values.
    Fixed(FixedProgram),
    /// The material of glTF, under the [`Lighting`](super::Lighting) of its pass.
    ///
    /// The diffuse colour of the [`Parameters`](super::Parameters) is the linear base colour, which the mesh's colours
    /// multiply. Its textures are the [`Map`](super::Map)s. Unless the draw blends, its alpha ends as 1. Outside an
    /// [`Hdr`](super::Hdr) pass the program encodes its result as sRGB.
    MetallicRoughness,
    /// The base colour of [`Program::MetallicRoughness`] alone.
    Unlit,
    /// One that content brings along. Of a frame's tables it reads only [`Frame::uniforms`](super::Frame::uniforms).
    Shader(Arc<ShaderProgram>),
}

/// The switches of [`Program::Fixed`]. With all of them off it draws opaque white.
///
/// Lit, it computes `emissive + attenuation * (ambient * light.ambient + max(N·L, 0) * diffuse * light.diffuse +
/// max(N·H, 0)^shininess * specular * light.specular)` for each pixel, clamped to 0..1, with no specular term on
/// faces that are turned from the light. Alpha is the diffuse alpha. Textures multiply the result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct FixedProgram {
    /// Uses the instance's parameters; otherwise the default ones, whose diffuse colour is white.
    pub coloring: bool,
    /// Vertex colours replace the ambient and diffuse colours.
    pub vertex_coloring: bool,
    /// Uses the instance's light; otherwise the diffuse colour stands alone.
    pub lighting: bool,
    /// Lights back faces with the opposite normal.
    pub two_sided: bool,
    /// Multiplies by the texture in unit 0 and in unit 1.
    pub textures: [bool; 2],
}
