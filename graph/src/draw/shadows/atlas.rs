//! Gives each shadow map its texels, and its place in the one texture that holds them all.

use std::cmp::Reverse;
use std::ops::Range;

use glam::{UVec2, Vec2};
use kulisse_resource::render::{Rect, ShadowView};

use super::lens::Span;
use super::views::{LEAST_SIZE, View, power_below};

/// The texels around what a map must cover, which the filter reads.
pub(super) const MARGIN: f32 = 3.0;

const LEAST_SIDE: u32 = 256;
const MOST_SIDE: u32 = 8192;

/// A view with its casters.
pub(super) struct Map {
    pub(super) view: View,
    /// What it must cover, from the nearest caster to the farthest receiver. `None` if no shadow falls in it.
    pub(super) span: Option<Span>,
    pub(super) casters: Range<usize>,
    area: Rect,
}

impl Map {
    pub(super) fn new(view: View, span: Option<Span>, casters: Range<usize>) -> Self {
        Self { view, span, casters, area: Rect { origin: UVec2::ZERO, size: UVec2::ZERO } }
    }

    /// Once it is packed.
    pub(super) fn shadow_view(&self) -> ShadowView {
        let span = self.span.map_or(Span::new([Vec2::NEG_ONE, Vec2::ONE], [1.0, 2.0]), |span| {
            Span::new(self.corners(span).map(|corner| corner * self.view.texel), span.depths())
        });
        let mut view = ShadowView::new(self.view.lens.camera(span), self.area);
        view.end = self.view.end;
        view
    }

    /// In texels.
    fn corners(&self, span: Span) -> [Vec2; 2] {
        let [min, max] = span.sides().map(|corner| corner / self.view.texel);
        [min.floor() - MARGIN, max.ceil() + MARGIN]
    }

    /// Doubles its texels until no side has more than `most`.
    fn shrink_to(&mut self, most: u32) {
        let Some(span) = self.span else { return };
        // Far from the origin, floats no longer tell fine texels apart.
        let [min, max] = span.sides();
        self.view.texel = self.view.texel.max((min.abs().max(max.abs()) * 1e-6).map(power_below));
        loop {
            let [min, max] = self.corners(span);
            self.area.size = (max - min).as_uvec2();
            let is_long = self.area.size.cmpgt(UVec2::splat(most.min(self.view.size)));
            if !is_long.any() {
                return;
            }
            self.view.texel = Vec2::select(is_long, self.view.texel * 2.0, self.view.texel);
        }
    }
}

#[derive(Default)]
pub(super) struct Packer {
    /// Kept only for its storage.
    order: Vec<usize>,
}

impl Packer {
    pub(super) fn reserve(&mut self, maps: usize) {
        self.order.clear();
        self.order.reserve(maps);
    }

    /// Places the maps, and returns the size that the atlas needs, which is no less than `size`.
    ///
    /// If the largest atlas is too small, the largest maps get coarser. `None` if even that does not do.
    pub(super) fn pack(&mut self, maps: &mut [Map], size: UVec2, most_side: u32) -> Option<UVec2> {
        let most_side = most_side.min(MOST_SIDE);
        let mut most = most_side;
        self.order.clear();
        self.order.extend((0..maps.len()).filter(|&map| maps[map].span.is_some()));
        while most >= LEAST_SIZE {
            maps.iter_mut().for_each(|map| map.shrink_to(most));
            self.order.sort_unstable_by_key(|&map| (Reverse(maps[map].area.size.y), map));
            let largest = maps.iter().fold(UVec2::ZERO, |largest, map| largest.max(map.area.size));
            let mut width = size.x.max(side_for(largest.x)).min(most_side);
            loop {
                let height = self.shelve(maps, width);
                if height <= most_side && (height <= size.y.max(2 * width) || width == most_side) {
                    return Some(UVec2::new(width, size.y.max(side_for(height)).min(most_side)));
                } else if width == most_side {
                    break;
                }
                width = most_side.min(2 * width);
            }
            most = largest.max_element() * 3 / 4;
        }
        None
    }

    /// Puts the maps into rows, the highest first. Returns the height of them all.
    fn shelve(&self, maps: &mut [Map], width: u32) -> u32 {
        let (mut place, mut bottom) = (UVec2::ZERO, 0);
        for &map in &self.order {
            let area = &mut maps[map].area;
            if place.x + area.size.x > width {
                place = UVec2::new(0, bottom);
            }
            (area.origin, bottom) = (place, bottom.max(place.y + area.size.y));
            place.x += area.size.x;
        }
        bottom
    }
}

/// A side of the atlas grows in steps, so that it is seldom made anew.
fn side_for(texels: u32) -> u32 {
    texels.next_power_of_two().min(texels.next_multiple_of(1024)).max(LEAST_SIDE)
}
