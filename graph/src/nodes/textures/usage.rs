//! The attributes that all textures have.

use std::sync::Arc;

use kulisse_resource::render::{self, Mipmaps, Swizzle, TextureKind};
use kulisse_resource::{Code, Diagnostic};

use super::super::below;
use crate::field;
use crate::node::definition::{self, Images};
use crate::node::{Declaration, Definition, Effects, Register};

kulisse_resource::keywords! {
    enum Filter {
        None = "NONE",
        Nearest = "NEAREST",
        Linear = "LINEAR",
    }

    enum Generation {
        Default = "DEFAULT",
        None = "NONE",
        Fast = "FAST",
        GammaCorrect = "GAMMA_CORRECT",
        ReplaceFast = "REPLACE_FAST",
        ReplaceGammaCorrect = "REPLACE_GAMMA_CORRECT",
        PreserveFast = "PRESERVE_FAST",
        PreserveGammaCorrect = "PRESERVE_GAMMA_CORRECT",
    }
}

/// How a texture is sampled, and where it is current.
#[derive(Clone)]
pub(super) struct Usage {
    texture: definition::Texture,
    pixel_format: Option<Arc<str>>,
    uses_alpha: bool,
    uses_mipmaps: bool,
    generation: Generation,
    /// For magnifying, for minifying, and between levels.
    filters: [Filter; 3],
    unit: u8,
    slot: u8,
}

impl Default for Usage {
    fn default() -> Self {
        Self {
            texture: definition::Texture::default(),
            pixel_format: None,
            uses_alpha: true,
            uses_mipmaps: true,
            generation: Generation::Default,
            filters: [Filter::Linear; 3],
            unit: 0,
            slot: 0,
        }
    }
}

impl Usage {
    pub(super) fn declare(node: &mut Declaration<Self>) {
        node.attribute("pixelFormat", field!(pixel_format), "The channels that are kept, as in `R8_G8_B8` or `L8_A8`.");
        node.attribute("useAlpha", field!(uses_alpha), "Whether the image's alpha counts.");
        node.attribute("useMipMaps", field!(uses_mipmaps), "Whether smaller levels are sampled.");
        node.attribute("mipMapGenerationMode", field!(generation), "Where those levels come from.");
        node.attribute("magFilter", field!(filters[0]), "The filter where a texel covers several pixels.");
        node.attribute("minFilter", field!(filters[1]), "The filter where a pixel covers several texels.");
        node.attribute("mipFilter", field!(filters[2]), "The filter between levels; `NONE` uses only the first.");
        node.attribute("wrapModeX", field!(texture.sampling.sampler.wrap_x), "What lies left and right of the image.");
        node.attribute("wrapModeY", field!(texture.sampling.sampler.wrap_y), "What lies above and below the image.");
        node.attribute("maxAnisotropy", field!(texture.sampling.sampler.max_anisotropy), "1 or less is off.");
        node.attribute("sizeX", field!(texture.target_size.x), "Its width in a frame buffer; 0 follows the window.");
        node.attribute("sizeY", field!(texture.target_size.y), "Its height there.");
        node.attribute("autoScaleFactorX", field!(texture.target_scale.x), "The share of the window; 0 counts as 1.");
        node.attribute("autoScaleFactorY", field!(texture.target_scale.y), "The same for its height.");
        node.attribute("unit", field!(unit), "The unit in which its children find it.")
            .range(below(Register::TEXTURE_UNITS));
        node.attribute("slot", field!(slot), "The slot of that unit.");
        node.unsupported("depthTestMode", "NONE");
        node.ignore(&["wrapModeZ", "usePrescale"]);
    }

    pub(super) fn resolve(&self, images: Option<Images>, kind: TextureKind, effects: &mut Effects) {
        let mut texture = self.texture;
        (texture.images, texture.sampling.kind) = (images, kind);
        texture.has_floats = self.pixel_format.as_deref().is_some_and(|it| it.contains(['F', 'f']) && it.contains('_'));
        let sampling = &mut texture.sampling;
        let sampler = &mut sampling.sampler;
        [sampler.magnify, sampler.minify, sampler.mip] = self
            .filters
            .map(|filter| if filter == Filter::Linear { render::Filter::Linear } else { render::Filter::Nearest });
        sampling.mipmaps = self.mipmaps();
        sampling.swizzle = match self.channels().unwrap_or(Swizzle::Rgba) {
            Swizzle::Rgba if !self.uses_alpha => Swizzle::Rgb,
            Swizzle::LuminanceAlpha if !self.uses_alpha => Swizzle::Luminance,
            swizzle => swizzle,
        };
        effects.define(Definition::Texture(texture));
        effects.set_for_children(Register::texture(self.unit, self.slot), effects.node());
    }

    pub(super) fn check(&self) -> Option<Diagnostic> {
        let format = self.pixel_format.as_ref().filter(|_| self.channels().is_none())?;
        let message = format!("the pixel format `{format}` is not known, so the image keeps its own");
        Some(Diagnostic::warning(Code::UNSUPPORTED, message).suggesting(format, ["R8_G8_B8_A8", "R8_G8_B8", "L8_A8"]))
    }

    fn mipmaps(&self) -> Mipmaps {
        use Generation as G;
        match self.generation {
            _ if !self.uses_mipmaps || self.filters[2] == Filter::None => Mipmaps::None,
            G::None => Mipmaps::Stored,
            mode => Mipmaps::Generated {
                gamma_correct: matches!(mode, G::GammaCorrect | G::ReplaceGammaCorrect | G::PreserveGammaCorrect),
                keep_stored: !matches!(mode, G::ReplaceFast | G::ReplaceGammaCorrect),
            },
        }
    }

    /// The channels that the pixel format names. Their depths do not matter: the image keeps its own.
    fn channels(&self) -> Option<Swizzle> {
        let format = self.pixel_format.as_deref().map_or("", str::trim);
        if ["", "UNDEFINED", "DEFAULT", "D16", "D24", "D32", "DF32"]
            .iter()
            .any(|word| word.eq_ignore_ascii_case(format))
        {
            return Some(Swizzle::Rgba);
        }
        // A part is a channel and its bits, as in `R8`, with `S` before it for sRGB or `F` after it for floats.
        let letter = |part: &str| {
            let name = part.trim_end_matches(|c: char| c.is_ascii_digit());
            let letter = name.trim_start_matches(['S', 's']).trim_end_matches(['F', 'f']).as_bytes();
            if letter.len() == 1 && name.len() < part.len() { letter[0].to_ascii_uppercase() } else { 0 }
        };
        let is = |channels: &str| format.split('_').map(letter).eq(channels.bytes());
        [
            ("RGBA", Swizzle::Rgba),
            ("RGB", Swizzle::Rgb),
            ("RG", Swizzle::RedGreen),
            ("R", Swizzle::Red),
            ("L", Swizzle::Luminance),
            ("LA", Swizzle::LuminanceAlpha),
            ("A", Swizzle::Alpha),
        ]
        .into_iter()
        .find_map(|(channels, swizzle)| is(channels).then_some(swizzle))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pixel_format_decides_the_channels() {
        let channels = |format: &str| Usage { pixel_format: Some(format.into()), ..Default::default() }.channels();
        for format in ["R8_G8_B8_A8", "r5_g5_b5_a1", "SR8_SG8_SB8_A8", "RF16_GF16_BF16_AF16", "UNDEFINED"] {
            assert_eq!(channels(format), Some(Swizzle::Rgba), "{format}");
        }
        assert_eq!(channels("R5_G6_B5"), Some(Swizzle::Rgb));
        assert_eq!(channels("L8_A8"), Some(Swizzle::LuminanceAlpha));
        assert_eq!(channels("RGBA8"), None);
        assert_eq!(channels("D24_S8"), None);
    }
}
