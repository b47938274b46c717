//! The material of glTF, in one node.

use glam::{Affine2, Vec2, Vec4};
use kulisse_animation::Channel;
use kulisse_resource::render::{Map, Parameters, Program};
use kulisse_resource::{AlphaMode, Color, Handle, Image};

use super::material::declare_order;
use crate::field;
use crate::node::definition::{self, Maps};
use crate::node::{Declaration, Definition, Effects, Field, Node, Register};

/// A metallic-roughness material with its own program, colours and images.
pub struct PbrMaterial {
    /// Linear, with the opacity.
    pub base_color: Color,
    /// From 0 to 1. `None` is 1 where an image gives the metalness, and otherwise 0.
    pub metallic: Option<f32>,
    /// From 0 to 1.
    pub roughness: f32,
    /// Linear. `None` is white where there is an emissive image, and otherwise black.
    pub emissive_color: Option<Color>,
    /// A factor on that.
    pub emissive_strength: f32,
    /// Moves the images' coordinates, after they are scaled and turned.
    pub texture_offset: Vec2,
    texture_angle: f32,
    texture_scale: Vec2,
    maps: Maps,
    alpha: AlphaMode,
    alpha_cutoff: f32,
    is_double_sided: bool,
    is_unlit: bool,
    order: definition::Material,
    slot: u8,
}

impl Default for PbrMaterial {
    fn default() -> Self {
        Self {
            base_color: Color::WHITE,
            metallic: None,
            roughness: 1.0,
            emissive_color: None,
            emissive_strength: 1.0,
            texture_offset: Vec2::ZERO,
            texture_angle: 0.0,
            texture_scale: Vec2::ONE,
            maps: Maps::default(),
            alpha: AlphaMode::Opaque,
            alpha_cutoff: 0.5,
            is_double_sided: false,
            is_unlit: false,
            order: definition::Material::default(),
            slot: 0,
        }
    }
}

impl PbrMaterial {
    /// Gives a map an image, or takes it away.
    pub fn set_image(&mut self, map: Map, image: impl Into<Option<Handle<Image>>>) {
        self.maps.images[map.unit()] = image.into();
    }

    fn parameters(&self) -> Parameters {
        let factor_for = |map: Map| if self.maps.images[map.unit()].is_some() { 1.0 } else { 0.0 };
        let emission = self.emissive_color.map_or(Vec4::splat(factor_for(Map::Emissive)), Vec4::from);
        let mut values = Parameters::default();
        (values.diffuse, values.roughness) = (self.base_color, self.roughness);
        values.metallic = self.metallic.unwrap_or(factor_for(Map::MetallicRoughness));
        values.emissive = (emission.truncate() * self.emissive_strength).extend(1.0).into();
        values
    }
}

impl Node for PbrMaterial {
    fn declare(node: &mut Declaration<Self>) {
        node.attribute("slot", field!(slot), "The slot in which its children find it.");
        node.attribute("baseColor", field!(base_color), "The linear base colour, and the opacity.")
            .driven_by(Channel::DiffuseColor);
        node.attribute("alpha", field!(base_color.a), "The opacity alone.").driven_by(Channel::Alpha);
        node.attribute(
            "metallic",
            field!(metallic),
            "From 0 to 1 for a metal; by default 0, or 1 with an image for it.",
        )
        .at_least(0.0)
        .driven_by(Channel::Metallic);
        node.attribute("roughness", field!(roughness), "Perceptual roughness, from 0 to 1.")
            .at_least(0.0)
            .driven_by(Channel::Roughness);
        node.attribute("emissiveColor", field!(emissive_color), "Linear; by default black, or white with an image.")
            .driven_by(Channel::EmissiveColor);
        node.attribute("emissiveStrength", field!(emissive_strength), "A factor on that.").at_least(0.0);
        node.attribute("alphaMode", field!(alpha), "Whether the opacity does nothing, cuts holes or blends.");
        node.attribute("alphaCutoff", field!(alpha_cutoff), "A mask has holes below this opacity.").at_least(0.0);
        node.attribute("doubleSided", field!(is_double_sided), "Draws back faces too, lit from their own side.");
        node.attribute("unlit", field!(is_unlit), "Shows the base colour alone.");
        node.include(field!(maps), declare_maps);
        node.attribute("textureScaleX", field!(texture_scale.x), "How often the images repeat across.");
        node.attribute("textureScaleY", field!(texture_scale.y), "How often they repeat downward.");
        node.attribute("textureAngle", field!(texture_angle), "Then turns their coordinates anticlockwise.").angle();
        node.attribute("textureOffsetX", field!(texture_offset.x), "Then is added to them.");
        node.attribute("textureOffsetY", field!(texture_offset.y), "The same, downward.");
        node.include(field!(order), declare_order);
    }

    fn resolve(&self, effects: &mut Effects) {
        let (mut material, mut maps) = (self.order.clone(), self.maps);
        material.program = Some(effects.node());
        material.set_surface(self.alpha, self.alpha_cutoff, self.is_double_sided);
        // Y runs downward, so anticlockwise is a negative angle.
        maps.transform =
            Affine2::from_scale_angle_translation(self.texture_scale, -self.texture_angle, self.texture_offset);
        effects.define(Definition::Program(if self.is_unlit { Program::Unlit } else { Program::MetallicRoughness }));
        effects.define(Definition::Material(material));
        effects.define(Definition::Parameters(self.parameters()));
        effects.define(Definition::Maps(maps));
        effects.set_for_children(Register::material(self.slot), effects.node());
    }
}

fn declare_maps(maps: &mut Declaration<Maps>) {
    macro_rules! image {
        ($map:ident) => {
            field!(images[Map::$map.unit()])
        };
    }
    macro_rules! chosen {
        ($flags:ident) => {
            Field::new(
                |maps: &Maps| Vec::from_iter(Map::ALL.iter().copied().filter(|map| maps.$flags[map.unit()])),
                |maps, list| maps.$flags = std::array::from_fn(|unit| list.contains(&Map::ALL[unit])),
            )
        };
    }
    maps.attribute("baseImageResourceId", image!(Base), "sRGB; multiplies the base colour and the opacity.");
    maps.attribute("emissiveImageResourceId", image!(Emissive), "sRGB; multiplies the emissive colour.");
    maps.attribute(
        "metallicRoughnessImageResourceId",
        image!(MetallicRoughness),
        "Green multiplies the roughness, and blue the metalness.",
    );
    maps.attribute("normalImageResourceId", image!(Normal), "Normals in tangent space, with green pointing up.");
    maps.attribute("occlusionImageResourceId", image!(Occlusion), "Red is the share of ambient light that arrives.");
    maps.attribute("normalScale", field!(normal_scale), "A factor on the X and Y of those normals.");
    maps.attribute("occlusionStrength", field!(occlusion_strength), "How much the occlusion counts, from 0 to 1.")
        .at_least(0.0);
    maps.attribute("useMipMaps", field!(has_mipmaps), "Whether smaller levels are sampled.");
    maps.attribute("magFilter", field!(sampler.magnify), "The filter where a texel covers several pixels.");
    maps.attribute("minFilter", field!(sampler.minify), "The filter where a pixel covers several texels.");
    maps.attribute("mipFilter", field!(sampler.mip), "The filter between levels.");
    maps.attribute("wrapModeX", field!(sampler.wrap_x), "What lies left and right of the images.");
    maps.attribute("wrapModeY", field!(sampler.wrap_y), "What lies above and below them.");
    maps.attribute("maxAnisotropy", field!(sampler.max_anisotropy), "1 is off, and 0 is that of the scene.")
        .at_least(0.0);
    maps.attribute("secondCoordinateMaps", chosen!(uses_second_coordinates), "Those on the mesh's second coordinates.");
    maps.attribute("transformedMaps", chosen!(is_transformed), "Those that the next five attributes apply to.");
}
