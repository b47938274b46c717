//! The ways in which the built-in shaders are specialised. The build script shares this file.

bitflags::bitflags! {
    /// What changes the inputs or the descriptors of a program, and so takes a module of its own. The shaders test these
    /// names with `#if`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub(crate) struct Variant: u16 {
        const COLORING = 1;
        const VERTEX_COLORING = 1 << 1;
        const LIGHTING = 1 << 2;
        const SHADOWS = 1 << 3;
        /// Some light of the frame is not directional.
        const POSITIONAL = 1 << 4;
        const TEXTURE_0 = 1 << 5;
        const TEXTURE_1 = 1 << 6;
        const METALLIC_ROUGHNESS = 1 << 7;
        /// The texture in that unit is a cube map. It excludes the unit's `TEXTURE` flag.
        const CUBE_0 = 1 << 8;
        const CUBE_1 = 1 << 9;
        const DEFORMED = 1 << 10;
        /// A metallic-roughness surface has a texture.
        const MAPS = 1 << 11;
        /// The pass has a lamp besides its sun.
        const LAMPS = 1 << 12;
        const ENVIRONMENT = 1 << 13;
    }

    /// The rest, which is one specialisation constant. The shaders test these names with `is_on`, and the driver drops
    /// the code that is off.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub(crate) struct Switches: u32 {
        const TWO_SIDED = 1;
        const ALPHA_TEST = 1 << 1;
        /// The draw does not blend.
        const OPAQUE = 1 << 2;
        /// The target holds light, not sRGB.
        const LINEAR = 1 << 3;

        const BASE_MAP = 1 << 4;
        const EMISSIVE_MAP = 1 << 5;
        const METALLIC_ROUGHNESS_MAP = 1 << 6;
        const NORMAL_MAP = 1 << 7;
        const OCCLUSION_MAP = 1 << 8;
        /// That map samples as sRGB, which the shader must decode.
        const ENCODED_BASE = 1 << 9;
        const ENCODED_EMISSIVE = 1 << 10;
        const NORMALS_LACK_Z = 1 << 11;
        const SIGNED_NORMALS = 1 << 12;
        const TANGENTS = 1 << 13;
        const MAPPING = 1 << 14;

        const SUN = 1 << 15;
        const SPOTS = 1 << 16;
        const CLUSTERS = 1 << 17;

        const NEUTRAL = 1 << 18;
        const BLOOM = 1 << 19;
        /// The first step of the bloom.
        const THRESHOLD = 1 << 20;
    }
}

impl Variant {
    const OF_FIXED: Self = Self::COLORING.union(Self::POSITIONAL).union(Self::UNITS);
    const OF_METALLIC_ROUGHNESS: Self = Self::MAPS.union(Self::LAMPS).union(Self::ENVIRONMENT);
    const OF_LIGHTING: Self = Self::SHADOWS.union(Self::POSITIONAL).union(Self::LAMPS).union(Self::ENVIRONMENT);
    const UNITS: Self = Self::TEXTURE_0.union(Self::TEXTURE_1).union(Self::CUBE_0).union(Self::CUBE_1);

    /// Of the vertex and of the fragment stage, each without the flags that only the other tests.
    pub(crate) fn stages(self) -> [Self; 2] {
        let vertex = if self.contains(Self::METALLIC_ROUGHNESS) { self - Self::OF_LIGHTING } else { self };
        [vertex, self - Self::DEFORMED]
    }

    /// The variant that is compiled for this one: the same, without the flags that make no difference.
    pub(crate) fn essential(mut self) -> Self {
        self -= if self.contains(Self::METALLIC_ROUGHNESS) { Self::OF_FIXED } else { Self::OF_METALLIC_ROUGHNESS };
        for (cube, flat) in [(Self::CUBE_0, Self::TEXTURE_0), (Self::CUBE_1, Self::TEXTURE_1)] {
            self -= if self.contains(cube) { flat } else { Self::empty() };
        }
        match (self.contains(Self::LIGHTING), self.contains(Self::VERTEX_COLORING)) {
            (true, _) => self,
            (false, true) => self - Self::OF_LIGHTING - Self::COLORING,
            (false, false) => self - Self::OF_LIGHTING,
        }
    }
}

/// A program that covers its viewport with one triangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Screen {
    Bloom,
    Develop,
    Sky,
    Spread,
}

#[allow(dead_code, reason = "only the build script asks")]
impl Screen {
    pub(crate) const ALL: [Self; 4] = [Self::Bloom, Self::Develop, Self::Sky, Self::Spread];

    /// Those in `shaders` that make it up.
    pub(crate) fn files(self) -> &'static [&'static str] {
        match self {
            Self::Bloom => &["color", "screen", "hdr", "bloom"],
            Self::Develop => &["color", "screen", "hdr", "develop"],
            Self::Sky => &["color", "screen", "prefiltered", "sky"],
            Self::Spread => &["screen", "spread"],
        }
    }
}
