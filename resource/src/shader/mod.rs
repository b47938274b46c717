//! Programs that content brings along: SPIR-V in one interface, whatever the language was.
//!
//! A compiler gives a [`Shader`] for each stage, and [`ShaderProgram::link`] joins two.
//!
//! | What | Where |
//! |---|---|
//! | The entry point | `main` |
//! | Vertex inputs | The locations of [`VertexAttribute`] |
//! | Uniforms | Set 0, binding 0: a storage buffer with one row for each instance. Both stages read the same row. |
//! | The number of that row | The first push constant, a `u32`, plus the instance index, modulo 2³². The vertex stage hands it on at [`ROW_LOCATION`]. |
//! | Textures | Set 1: a combined image and sampler, whose binding is its unit |
//! | The alpha test | If the specialisation constant 0, a `bool`, is true. Push constants 1 to 3 are `low: f32`, `high: f32` and `outside: u32`, and a fragment stays if `(low <= alpha && alpha <= high) != (outside != 0)`. |

mod automatic;
mod cache;
mod link;
#[doc(hidden)]
pub mod spirv;
mod uniform;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub use self::automatic::{Automatic, Chain, LightProperty, Space, TimeCurve, Vector};
pub use self::cache::ShaderCache;
pub use self::link::LinkError;
pub use self::uniform::{Scalar, Uniform, UniformValue};
use crate::ResourceType;
use crate::render::TextureKind;

/// The varying that carries the number of an instance's row of uniforms.
pub const ROW_LOCATION: u32 = 15;

crate::keywords! {
    /// What a shader runs for.
    #[non_exhaustive]
    pub enum Stage {
        /// Each vertex.
        Vertex = "vertex",
        /// Each pixel that is covered.
        Fragment = "fragment",
    }
}

/// What a vertex shader reads at each location. Components that a mesh lacks are 0, 0, 0 and 1.
///
/// Positions, normals, tangents and binormals are already morphed and skinned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VertexAttribute {
    /// At 0.
    Position,
    /// At 1; +Z if the mesh has none.
    Normal,
    /// At 2; white if the mesh has none.
    Color,
    /// At 3, with the sign of the binormal in `w`; +X if the mesh has none.
    Tangent,
    /// At 4; +Y if the mesh has no tangents.
    Binormal,
    /// At 5; always 0, so that a program that skins uses only the first matrix of its palette.
    Bones,
    /// At 6; always 1, 0, 0 and 0.
    Weights,
    /// At 7; always black.
    SecondColor,
    /// At 8 to 15. A mesh has up to two sets.
    Coordinates(u8),
}

impl VertexAttribute {
    const NAMED: [Self; 8] = [
        Self::Position,
        Self::Normal,
        Self::Color,
        Self::Tangent,
        Self::Binormal,
        Self::Bones,
        Self::Weights,
        Self::SecondColor,
    ];

    /// The attribute at a location.
    pub fn at(location: u32) -> Option<Self> {
        let set = || (location < 16).then(|| Self::Coordinates(location as u8 - 8));
        Self::NAMED.get(location as usize).copied().or_else(set)
    }

    /// Where a shader finds it.
    pub fn location(self) -> u32 {
        match self {
            Self::Coordinates(set) => 8 + u32::from(set),
            named => Self::NAMED.iter().position(|&other| other == named).unwrap_or(0) as u32,
        }
    }
}

/// An input or an output of a stage. Varyings that have a meaning have a fixed location.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Port {
    /// Its first location.
    pub location: u32,
    /// What it consists of.
    pub scalar: Scalar,
    /// A varying that has one finds its partner by that, and not by its location.
    pub name: Option<String>,
}

impl Port {
    /// The location of the first colour. The second follows it.
    pub const COLORS: u32 = 0;
    /// That of the coordinates of unit 0. Those of the other units follow it.
    pub const COORDINATES: u32 = 2;
    /// That of the depth for fog.
    pub const FOG: u32 = 10;

    /// Floats at a location.
    pub fn new(location: u32) -> Self {
        Self { location, scalar: Scalar::Float, name: None }
    }
}

/// A texture that a shader reads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextureSlot {
    /// What the source calls it.
    pub name: String,
    /// Below [`TEXTURE_UNITS`](crate::render::TEXTURE_UNITS).
    pub unit: u8,
    /// Its shape.
    pub kind: TextureKind,
    /// Whether it compares depths.
    pub compares: bool,
}

impl TextureSlot {
    /// A slot for colours.
    pub fn new(name: impl Into<String>, unit: u8, kind: TextureKind) -> Self {
        Self { name: name.into(), unit, kind, compares: false }
    }
}

/// One compiled stage.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shader {
    /// What it runs for.
    pub stage: Stage,
    /// Its code. Drivers trust that, so it must be valid and agree with the other fields.
    pub spirv: Vec<u32>,
    /// Its uniforms, within a row of its own.
    pub uniforms: Vec<Uniform>,
    /// The words in that row; a multiple of 4.
    pub row_words: u32,
    /// Its textures.
    pub textures: Vec<TextureSlot>,
    /// What it reads from the mesh or from the stage before, without built-ins and [`ROW_LOCATION`].
    pub inputs: Vec<Port>,
    /// What it gives to the next stage or to the target, likewise.
    pub outputs: Vec<Port>,
}

impl Shader {
    /// Code that reads and gives nothing.
    pub fn new(stage: Stage, spirv: Vec<u32>) -> Self {
        let (uniforms, textures, inputs, outputs) = Default::default();
        Self { stage, spirv, uniforms, row_words: 0, textures, inputs, outputs }
    }
}

/// The stages that one file holds.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Shaders {
    /// The vertex stage.
    pub vertex: Option<Arc<Shader>>,
    /// The fragment stage.
    pub fragment: Option<Arc<Shader>>,
}

impl ResourceType for Shaders {
    const KIND: &'static str = "shader";
}

/// Two stages that fit each other, and share their row of uniforms and their texture units.
#[derive(Clone, Debug, PartialEq)]
pub struct ShaderProgram {
    vertex: Vec<u32>,
    fragment: Vec<u32>,
    uniforms: Vec<(Stage, Uniform)>,
    row_words: u32,
    textures: Vec<TextureSlot>,
    attributes: Vec<Port>,
    colors: Vec<Port>,
}

impl ShaderProgram {
    /// The code of a stage.
    pub fn spirv(&self, stage: Stage) -> &[u32] {
        if stage == Stage::Vertex { &self.vertex } else { &self.fragment }
    }

    /// The uniforms of both stages. Each stage has its own, even where names are the same.
    pub fn uniforms(&self) -> &[(Stage, Uniform)] {
        &self.uniforms
    }

    /// The words in a row of uniforms; a multiple of 4.
    pub fn row_words(&self) -> u32 {
        self.row_words
    }

    /// The textures of both stages. Those in one unit have the same shape.
    pub fn textures(&self) -> &[TextureSlot] {
        &self.textures
    }

    /// What it reads of a mesh. Each is one location with a [`VertexAttribute`].
    pub fn attributes(&self) -> &[Port] {
        &self.attributes
    }

    /// The colours that it gives, all floats.
    pub fn colors(&self) -> &[Port] {
        &self.colors
    }

    /// Whether the fragment stage is given its pixel's place, and so may notice where the viewport lies.
    pub fn takes_pixel_position(&self) -> bool {
        use self::spirv::{BuiltIn, Decoration, Module};
        Module::parse(&self.fragment).is_some_and(|module| {
            let is_position = |input| module.decoration(input, Decoration::BuiltIn) == Some(BuiltIn::FragCoord as u32);
            module.decorated(Decoration::BuiltIn).into_iter().any(is_position)
        })
    }
}

impl Eq for ShaderProgram {}

/// It leaves out the code, which is long, and mostly differs where the rest does.
impl Hash for ShaderProgram {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.vertex.len(), self.fragment.len(), self.row_words).hash(state);
    }
}
