//! The switches by which shaders are specialised. The build script shares this file.

bitflags::bitflags! {
    /// One compiled form of a built-in program. The shaders test these names with `#if`.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub(crate) struct Variant: u16 {
        const COLORING = 1;
        const VERTEX_COLORING = 1 << 1;
        const LIGHTING = 1 << 2;
        const TWO_SIDED = 1 << 3;
        /// Some light of the frame is not directional.
        const POSITIONAL = 1 << 4;
        const TEXTURE_0 = 1 << 5;
        const TEXTURE_1 = 1 << 6;
        const METALLIC_ROUGHNESS = 1 << 7;
        /// The texture in that unit is a cube map. It excludes the unit's `TEXTURE` flag.
        const CUBE_0 = 1 << 8;
        const CUBE_1 = 1 << 9;
    }
}

impl Variant {
    /// The variant that is compiled for this one: the same, without the switches that make no difference.
    pub(crate) fn essential(self) -> Self {
        if self.contains(Self::METALLIC_ROUGHNESS) {
            Self::METALLIC_ROUGHNESS | Self::LIGHTING | (self & Self::POSITIONAL)
        } else if self.contains(Self::CUBE_0 | Self::TEXTURE_0) {
            (self - Self::TEXTURE_0).essential()
        } else if self.contains(Self::CUBE_1 | Self::TEXTURE_1) {
            (self - Self::TEXTURE_1).essential()
        } else if self.contains(Self::LIGHTING) {
            self
        } else if self.contains(Self::VERTEX_COLORING) {
            self - Self::TWO_SIDED - Self::POSITIONAL - Self::COLORING
        } else {
            self - Self::TWO_SIDED - Self::POSITIONAL
        }
    }
}
