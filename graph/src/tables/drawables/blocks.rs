//! What culling reads and writes of the drawables, eight to a block.

use std::ops::Range;

use glam::Vec3;
use kulisse_animation::LANES;
use kulisse_resource::Bounds;

use super::Drawables;

/// Boxes in the space of their nodes.
#[derive(Clone, Copy, PartialEq)]
#[repr(C, align(32))]
pub(crate) struct BoxBlock {
    pub(crate) center: [[f32; LANES]; 3],
    pub(crate) half_size: [[f32; LANES]; 3],
}

/// Spheres in the world.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct SphereBlock {
    pub(crate) center: [[f32; LANES]; 3],
    pub(crate) radius: [f32; LANES],
}

/// The blocks of a [`Cluster`].
pub(crate) const CLUSTER: usize = 32;

/// Consecutive blocks. While they are at rest, culling can reject them all at once.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cluster {
    /// The least and the greatest index of their anchors; `None` if a sphere is stale.
    pub(crate) anchors: Option<[u32; 2]>,
    /// Whether all have the boxes of the first, which saves reading the others.
    pub(crate) shares_boxes: bool,
    /// Around their spheres; `None` until they have rested for a frame.
    pub(crate) bounds: Option<Bounds>,
    /// None of them is drawn, and the renderer has seen all their rows.
    pub(crate) is_idle: bool,
}

/// A bit for each lane of a block.
#[derive(Clone, Copy, Default)]
pub(crate) struct Marks {
    pub(crate) bound: u8,
    /// It holds the shared rows of its look.
    pub(crate) holding: u8,
    pub(crate) stale_sphere: u8,
    /// Instance rows are only written once they are in view.
    pub(crate) stale_instance: u8,
    /// The renderer has not seen the instance row.
    pub(crate) unsent: u8,
    pub(crate) in_view: u8,
    /// It is in view, or casts a shadow that is.
    pub(crate) drawn: u8,
    pub(crate) casts_shadows: u8,
    /// Its own scale reverses its winding. That is kept apart, so that a plane with a scale of 0 along Z has a sign.
    pub(crate) mirrors_itself: u8,
    pub(crate) mirrored: u8,
}

impl Drawables {
    /// Says what a drawable fills of the space of its anchor, and whether it is mirrored there.
    #[inline]
    pub(crate) fn set_box(&mut self, drawable: u32, center: Vec3, half_size: Vec3, is_mirrored: bool) {
        let (block, lane) = (drawable as usize / LANES, drawable as usize % LANES);
        let (boxes, marks) = (&mut self.boxes[block], &mut self.marks[block]);
        for axis in 0..3 {
            (boxes.center[axis][lane], boxes.half_size[axis][lane]) = (center[axis], half_size[axis]);
        }
        marks.mirrors_itself = marks.mirrors_itself & !(1 << lane) | u8::from(is_mirrored) << lane;
        marks.stale_sphere |= 1 << lane;
        self.clusters[block / CLUSTER] = Cluster::default();
    }

    #[inline]
    pub(super) fn has_box(&self, drawable: u32, center: Vec3, half_size: Vec3) -> bool {
        let (boxes, lane) = (&self.boxes[drawable as usize / LANES], drawable as usize % LANES);
        (0..3).all(|axis| [boxes.center[axis][lane], boxes.half_size[axis][lane]] == [center[axis], half_size[axis]])
    }

    /// A drawable's box, in the space of its node.
    #[inline]
    pub(crate) fn bounds(&self, drawable: u32) -> Bounds {
        let BoxBlock { center, half_size } = &self.boxes[drawable as usize / LANES];
        let [center, half_size] =
            [center, half_size].map(|axes| Vec3::from(axes.each_ref().map(|axis| axis[drawable as usize % LANES])));
        Bounds { min: center - half_size, max: center + half_size }
    }

    /// Whether the last culling found it in view, or its shadow.
    pub(crate) fn is_drawn(&self, drawable: u32) -> bool {
        self.marks[drawable as usize / LANES].drawn >> (drawable as usize % LANES) & 1 != 0
    }

    /// The centre and the radius of a drawable's sphere, as of the last culling.
    #[inline]
    pub(crate) fn sphere(&self, drawable: u32) -> (Vec3, f32) {
        let (spheres, lane) = (&self.spheres[drawable as usize / LANES], drawable as usize % LANES);
        (Vec3::from(spheres.center.each_ref().map(|axis| axis[lane])), spheres.radius[lane])
    }

    /// The blocks of the clusters that are not idle.
    pub(crate) fn busy_blocks(&self) -> impl Iterator<Item = Range<usize>> {
        let busy = (0..).step_by(CLUSTER).zip(&self.clusters).filter(|(_, cluster)| !cluster.is_idle);
        busy.map(|(first, _)| first..self.marks.len().min(first + CLUSTER))
    }
}
