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
        const DEFORMED = 1 << 10;
        const ALPHA_TEST = 1 << 11;
    }
}

impl Variant {
    /// Of the vertex and of the fragment stage, each without the switches that only the other tests.
    pub(crate) fn stages(self) -> [Self; 2] {
        [self - Self::TWO_SIDED - Self::ALPHA_TEST, self - Self::DEFORMED]
    }

    /// The variant that is compiled for this one: the same, without the switches that make no difference.
    pub(crate) fn essential(self) -> Self {
        if self.contains(Self::METALLIC_ROUGHNESS) {
            let flat = if self.contains(Self::CUBE_0) { self - Self::TEXTURE_0 } else { self };
            let flat = if self.contains(Self::CUBE_1) { flat - Self::TEXTURE_1 } else { flat };
            let own = flat - Self::COLORING - Self::TWO_SIDED - Self::CUBE_0 - Self::CUBE_1;
            if own.contains(Self::LIGHTING) { own } else { own - Self::POSITIONAL - Self::TEXTURE_1 }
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
