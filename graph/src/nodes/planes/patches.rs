//! Planes whose rims keep their size while the middle stretches.

use glam::Vec2;
use kulisse_resource::render::Region;
use kulisse_resource::{Diagnostic, Library};

use super::{PlaneGeometry, PlaneSequenceGeometry, Tile};
use crate::field;
use crate::node::{Declaration, Effects, Node};

/// Each pair is the left and top cap, and the right and bottom one.
#[derive(Clone, Default)]
struct Caps {
    sizes: [Vec2; 2],
    texels: [Vec2; 2],
}

impl Caps {
    fn declare(caps: &mut Declaration<Self>) {
        const TEXELS: &str = "What that cap shows, in the units of the texture coordinates.";
        caps.attribute("capCoordSizeX1", field!(sizes[0].x), "The width of the left cap.").at_least(0.0);
        caps.attribute("capCoordSizeX2", field!(sizes[1].x), "The width of the right cap.").at_least(0.0);
        caps.attribute("capCoordSizeY1", field!(sizes[0].y), "The height of the top cap.").at_least(0.0);
        caps.attribute("capCoordSizeY2", field!(sizes[1].y), "The height of the bottom cap.").at_least(0.0);
        caps.attribute("capTexCoordSizeX1", field!(texels[0].x), TEXELS).at_least(0.0);
        caps.attribute("capTexCoordSizeX2", field!(texels[1].x), TEXELS).at_least(0.0);
        caps.attribute("capTexCoordSizeY1", field!(texels[0].y), TEXELS).at_least(0.0);
        caps.attribute("capTexCoordSizeY2", field!(texels[1].y), TEXELS).at_least(0.0);
    }

    /// Row by row from the top left. Caps that do not fit shrink, and patches without area are left out.
    fn draw(&self, whole: &Tile, effects: &mut Effects) {
        let lines = |start: Vec2, way: Vec2, [first, last]: [Vec2; 2]| {
            [start, start + first * way.signum(), start + way - last * way.signum(), start + way]
        };
        let (way, caps) = (whole.size * Vec2::new(1.0, -1.0), self.sizes[0] + self.sizes[1]);
        let shrink = Vec2::select(caps.cmpgt(way.abs()), way.abs() / caps, Vec2::ONE);
        let places = lines(whole.center - way / 2.0, way, self.sizes.map(|cap| cap * shrink));
        let texels = lines(whole.region.offset, whole.region.size, self.texels.map(|cap| cap * whole.texel.abs()));
        for (row, column) in (0..3).flat_map(|row| (0..3).map(move |column| (row, column))) {
            let corners = |lines: [Vec2; 4]| [0, 1].map(|far| Vec2::new(lines[column + far].x, lines[row + far].y));
            let ([from, to], [first, last]) = (corners(places), corners(texels));
            if (to - from).abs().cmpgt(way.abs() * 1e-6).all() {
                let (center, size) = (from.midpoint(to), (to - from) * Vec2::new(1.0, -1.0));
                Tile { center, size, region: Region { offset: first, size: last - first }, ..*whole }.draw(effects);
            }
        }
    }
}

/// A plane in nine patches.
#[derive(Default)]
pub struct NinePatchPlaneGeometry {
    /// The whole of it.
    pub plane: PlaneGeometry,
    caps: Caps,
}

impl Node for NinePatchPlaneGeometry {
    fn declare(node: &mut Declaration<Self>) {
        node.include(field!(plane), PlaneGeometry::declare);
        node.include(field!(caps), Caps::declare);
    }

    fn resolve(&self, effects: &mut Effects) {
        self.caps.draw(&self.plane.tile(), effects);
    }
}

/// A sprite in nine patches.
#[derive(Default)]
pub struct NinePatchPlaneSequenceGeometry {
    /// The whole of it.
    pub sprite: PlaneSequenceGeometry,
    /// The width and the height before scaling, in place of the rectangle's.
    pub frame_size: [Option<f32>; 2],
    caps: Caps,
}

impl Node for NinePatchPlaneSequenceGeometry {
    fn declare(node: &mut Declaration<Self>) {
        node.include(field!(sprite), PlaneSequenceGeometry::declare);
        node.attribute("frameSizeX", field!(frame_size[0]), "The width before scaling; by default the rectangle's.");
        node.attribute("frameSizeY", field!(frame_size[1]), "The height before scaling; by default the rectangle's.");
        node.include(field!(caps), Caps::declare);
    }

    fn resolve(&self, effects: &mut Effects) {
        if let Some(tile) = self.sprite.tile(self.frame_size, effects) {
            self.caps.draw(&tile, effects);
        }
    }

    fn check(&self, library: &Library) -> Option<Diagnostic> {
        self.sprite.check(library)
    }
}
