//! Which lamps reach each part of a pass's view.
//!
//! The view is cut into tiles of the picture and slices of depth. A lamp is listed in the box of those clusters that
//! encloses its sphere, so a fragment visits only the lamps near it.

use std::ops::Range;

use glam::{Mat4, UVec3, Vec2, Vec3, Vec4, Vec4Swizzles};
use kulisse_resource::render::Rect;

use super::{Block, Sheet};

/// Along the longer side of the picture, and there are a quarter as many slices.
const TILES: Range<u32> = 16..64;
/// Beyond this many entries in all lists, the clusters are made coarser.
const MOST_ENTRIES: u64 = 1 << 20;
/// A perspective's slices span at most this ratio of depths. The first also takes all that is nearer.
const DEEPEST_RATIO: f32 = 256.0;

/// What a lamp lights.
pub(super) struct Sphere {
    pub center: Vec3,
    pub radius: f32,
}

/// How a pass sees places.
pub(super) struct View {
    pub to_clip: Mat4,
    pub depth_plane: Vec4,
    pub is_perspective: bool,
    pub area: Rect,
}

/// The part of the view that a lamp may light: from 0 to 1 across and down the picture, and in depth.
struct Span {
    lamp: u32,
    low: Vec3,
    high: Vec3,
}

/// Its memory is reused.
#[derive(Default)]
pub(super) struct Clusters {
    spans: Vec<Span>,
}

impl Clusters {
    pub(super) fn clear(&mut self) {
        self.spans.clear();
    }

    /// Takes a lamp, unless it lights nothing in view.
    pub(super) fn add(&mut self, lamp: u32, Sphere { center, radius }: Sphere, view: &View) -> bool {
        let (center, w) = (center.extend(1.0), view.to_clip.row(3));
        let [across, up] = [0, 1].map(|axis| extent(view.to_clip.row(axis), w, center, radius));
        let (depth, thickness) = (view.depth_plane.dot(center), radius * view.depth_plane.xyz().length());
        let low = Vec3::new(0.5 + across.x / 2.0, 0.5 - up.y / 2.0, depth - thickness);
        let high = Vec3::new(0.5 + across.y / 2.0, 0.5 - up.x / 2.0, depth + thickness);
        let is_seen =
            low.x < 1.0 && low.y < 1.0 && high.x > 0.0 && high.y > 0.0 && (high.z > 0.0 || !view.is_perspective);
        self.spans.extend(is_seen.then_some(Span { lamp, low, high }));
        is_seen
    }

    pub(super) fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    /// Appends the lists, and tells the block how to find them.
    pub(super) fn write(&mut self, view: &View, sheet: &mut Sheet, block: &mut Block) {
        let depths = self.measure_depths(view.is_perspective);
        let mut tiles = (4 * self.spans.len().isqrt() as u32).clamp(TILES.start, TILES.end);
        let grid = loop {
            let grid = Grid::new(tiles, view.area, depths);
            let entries = self.spans.iter().map(|span| grid.cells(span).count()).sum::<u64>();
            tiles /= 2;
            if entries <= MOST_ENTRIES || tiles == 0 {
                break grid;
            }
        };

        // A counting sort: each cluster first counts its lamps, and then fills its list from the end to the start.
        let clusters = grid.counts.element_product() as usize;
        let first = sheet.push_zeros(clusters + 1);
        for span in &self.spans {
            grid.for_each_run(span, |run| sheet.0[first..][run].iter_mut().for_each(|count| *count += 1));
        }
        let start = sheet.0.len() as u32;
        let end = sheet.0[first..].iter_mut().fold(start, |end, count| {
            *count += end;
            *count
        });
        sheet.push_zeros((end - start) as usize);
        let (heads, lists) = sheet.0[first..].split_at_mut(clusters + 1);
        for span in self.spans.iter().rev() {
            grid.for_each_run(span, |run| {
                for head in &mut heads[run] {
                    *head -= 1;
                    lists[(*head - start) as usize] = span.lamp;
                }
            });
        }

        let per_pixel = grid.scale.truncate() / view.area.size.as_vec2();
        block.cluster_scale = per_pixel.extend(grid.scale.z);
        block.cluster_offset = (-per_pixel * view.area.origin.as_vec2()).extend(grid.offset.z);
        (block.cluster_lists, block.cluster_counts) = (first as u32, grid.counts);
        block.is_perspective = view.is_perspective.into();
    }

    /// Turns the depths into what is sliced evenly, and returns the least and the most of that.
    fn measure_depths(&mut self, is_perspective: bool) -> Vec2 {
        let nearest = self.spans.iter().map(|span| span.low.z).fold(f32::INFINITY, f32::min);
        let farthest = self.spans.iter().map(|span| span.high.z).fold(f32::NEG_INFINITY, f32::max);
        if !is_perspective {
            return Vec2::new(nearest, farthest);
        }
        for span in &mut self.spans {
            (span.low.z, span.high.z) = (span.low.z.max(f32::MIN_POSITIVE).log2(), span.high.z.log2());
        }
        Vec2::new(nearest.max(farthest / DEEPEST_RATIO).log2(), farthest.log2())
    }
}

/// The least and the most of `along / w` over a sphere: the two values at which the plane `along - value * w` touches it.
fn extent(along: Vec4, w: Vec4, center: Vec4, radius: f32) -> Vec2 {
    let ((a, b), (x, depth), squared) = ((along.xyz(), w.xyz()), (along.dot(center), w.dot(center)), radius * radius);
    let clearance = depth * depth - squared * b.length_squared();
    let half = radius * ((b * x - a * depth).length_squared() - squared * a.cross(b).length_squared()).sqrt();
    let ends = (x * depth - squared * a.dot(b) + Vec2::new(-half, half)) / clearance;
    // A sphere beside the eye has no such planes.
    if clearance > 0.0 && ends.is_finite() { ends } else { Vec2::new(-1.0, 1.0) }
}

struct Grid {
    counts: UVec3,
    /// From a span's coordinates to the cell's.
    scale: Vec3,
    offset: Vec3,
}

/// A box of cells, with both its ends.
struct Cells(UVec3, UVec3);

impl Cells {
    fn count(&self) -> u64 {
        (self.1 + 1).saturating_sub(self.0).element_product().into()
    }
}

impl Grid {
    fn new(tiles: u32, area: Rect, depths: Vec2) -> Self {
        let across = (area.size.as_vec2() * tiles as f32 / area.size.max_element() as f32).ceil().max(Vec2::ONE);
        let slices = tiles.div_ceil(4);
        let per_depth = Some(slices as f32 / (depths.y - depths.x)).filter(|scale| scale.is_finite()).unwrap_or(0.0);
        // One more slice on either side keeps the fragments that are nearer or farther than all lamps out of the lists.
        let offset = Vec3::Z * (1.0 - depths.x * per_depth);
        Self { counts: across.as_uvec2().extend(slices + 2), scale: across.extend(per_depth), offset }
    }

    fn cells(&self, span: &Span) -> Cells {
        let cell = |point: Vec3| (point * self.scale + self.offset).as_uvec3().min(self.counts - 1);
        Cells(cell(span.low), cell(span.high))
    }

    /// Visits the clusters of a span, a row of tiles at a time.
    fn for_each_run(&self, span: &Span, mut visit: impl FnMut(Range<usize>)) {
        let Cells(low, high) = self.cells(span);
        for z in low.z..=high.z {
            for y in low.y..=high.y {
                let row = (z * self.counts.y + y) * self.counts.x;
                visit((row + low.x) as usize..(row + high.x + 1) as usize);
            }
        }
    }
}
