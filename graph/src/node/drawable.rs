//! Things that a node draws.

use glam::Vec3;
use kulisse_resource::render::{Region, TEXTURE_UNITS};
use kulisse_resource::{AnyHandle, Color, Handle, Mesh, Model};

use super::{Declaration, Field};
use crate::field;

/// The triangles of a [`Drawable`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// A square of side 1 around the origin in XY, facing +Z. Images stand upright on it.
    Plane,
    /// A cube of side 1 around the origin, with the whole texture on each face.
    Cube,
    /// A sphere of diameter 1 around the origin. The texture goes around it once, upright, with its middle at +Z.
    Sphere,
    /// A mesh from the scene's library.
    Mesh(Handle<Mesh>),
    /// The mesh with this index of a model, as it is stored.
    ModelMesh(Handle<Model>, u32),
}

impl Shape {
    #[inline]
    pub(crate) fn resource(self) -> Option<AnyHandle> {
        match self {
            Self::Plane | Self::Cube | Self::Sphere => None,
            Self::Mesh(mesh) => Some(mesh.into()),
            Self::ModelMesh(model, _) => Some(model.into()),
        }
    }
}

/// The slots from which a drawable takes its state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Slots {
    /// The material slot.
    pub material: u8,
    /// The parameters slot.
    pub parameters: u8,
    /// The slot of each texture unit.
    pub textures: [u8; TEXTURE_UNITS],
}

impl Slots {
    /// The attributes that all geometry has, for [`Declaration::include`].
    pub fn declare(slots: &mut Declaration<Self>) {
        slots.attribute("materialSlot", field!(material), "The slot that holds its material.");
        slots.attribute("parametersSlot", field!(parameters), "The slot that holds its parameters.");
        slots.attribute("textureSlot", field!(textures[0]), "The slot that holds its texture for unit 0.");
        let textures = Field::new(
            |slots: &Self| slots.textures.to_vec(),
            |slots, list| slots.textures = std::array::from_fn(|unit| list.get(unit).copied().unwrap_or(0)),
        );
        slots.attribute("textureSlots", textures, "The slot that holds its texture, for each unit in turn.");
        slots.ignore(&[
            "enableCulling",
            "allowDynamicBatching",
            "bufferAccessMode",
            "primitiveType",
            "maxNumberOfLightStages",
            "verticesSlot",
        ]);
    }
}

/// A shape at a node. It holds no material, texture or camera, but takes whatever is current.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Drawable {
    /// The triangles.
    pub shape: Shape,
    /// Sizes the shape. The node's children do not inherit it.
    pub scale: Vec3,
    /// Where the shape's origin lies in the node's space.
    pub offset: Vec3,
    /// The part of the textures that it shows.
    pub region: Region,
    /// Where it looks for its state.
    pub slots: Slots,
    /// Multiplies its diffuse colour, in eight bits and whatever the program. It splits no batch.
    pub tint: Color,
    /// Whether it blocks the lights that cast shadows, where its material allows that.
    pub casts_shadows: bool,
    /// A glyph of an outline font brings its own texture.
    pub(crate) glyph_page: Option<u16>,
}

impl Drawable {
    /// The shape as it is, reading slot 0 of everything.
    #[inline]
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            scale: Vec3::ONE,
            offset: Vec3::ZERO,
            region: Region::default(),
            slots: Slots::default(),
            tint: Color::WHITE,
            casts_shadows: true,
            glyph_page: None,
        }
    }
}
