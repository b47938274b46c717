//! `Material` objects.

use kulisse_resource::render::Parameters;
use kulisse_resource::{AlphaMode, Color, ModelMaterial, ModelTexture};

use super::Result;
use super::parser::{Name, Object, Parser};
use super::tokens::Tokens;

pub(super) struct Material {
    pub(super) plain: ModelMaterial,
    pub(super) texture: Option<Name>,
}

impl Material {
    pub(super) fn with_texture(&self, texture: ModelTexture, is_opaque: bool) -> ModelMaterial {
        let mut material = self.plain.clone();
        // The format leaves this to the game, and games cut out what a texture hides.
        if material.alpha == AlphaMode::Opaque && !is_opaque {
            material.alpha = AlphaMode::Mask;
        }
        material.base_texture = Some(texture);
        material
    }
}

impl<'a, T: Tokens<'a>> Parser<'_, '_, T> {
    pub(super) fn material(&mut self, object: &Object) -> Result<Material> {
        let [r, g, b, a, power, sr, sg, sb, er, eg, eb] = self.reals()?;
        // Direct3D blends only when a game asks it to, so exporters get away with an alpha of 0.
        let a = if a > 0.0 { a } else { 1.0 };
        let (mut plain, mut colors) = (ModelMaterial::default(), Parameters::default());
        (colors.diffuse, colors.ambient, colors.emissive) =
            (Color::rgba(r, g, b, a), Color::rgb(r, g, b), Color::rgb(er, eg, eb));
        if power > 0.0 {
            (colors.specular, colors.shininess) = (Color::rgb(sr, sg, sb), power);
        }
        (plain.name, plain.parameters) = (object.name.text(), colors);
        plain.alpha = if a < 1.0 { AlphaMode::Blend } else { AlphaMode::Opaque };

        let (mut texture, mut of_effect) = (None, None);
        self.children(object, |parser, child| {
            match &*child.kind {
                b"texturefilename" if texture.is_none() => texture = parser.file_name()?,
                b"effectinstance" if of_effect.is_none() => {
                    parser.string()?;
                    return parser
                        .children(child, |parser, it| parser.effect_texture(it, &mut of_effect))
                        .map(|()| true);
                }
                _ => {}
            }
            Ok(false)
        })?;
        Ok(Material { plain, texture: texture.or(of_effect) })
    }

    /// No effect is run, but its colour map is better than none.
    fn effect_texture(&mut self, parameter: &Object, found: &mut Option<Name>) -> Result<bool> {
        if parameter.kind == b"effectparamstring" && found.is_none() {
            let name = self.string()?.text().to_lowercase();
            if ["diffuse", "texture0", "meshtexture"].iter().any(|part| name.contains(part)) {
                *found = self.file_name()?;
            }
        }
        Ok(false)
    }

    fn file_name(&mut self) -> Result<Option<Name>> {
        let mut name = self.string()?;
        name.bytes.dedup_by(|a, b| [*a, *b] == *b"\\\\");
        Ok((!name.bytes.trim_ascii().is_empty()).then_some(name))
    }
}
