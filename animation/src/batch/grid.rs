//! Finds the segment for a time without searching, also among unevenly spaced keys.
//!
//! A clip's range is cut into as many equal cells as it has segments. A cell names the first segment that reaches into
//! it and when the next three start, so two comparisons settle all but crowded cells.

use super::segment::Segment;

/// A clip's start, end, cells per second, and the bits of its first cell's index.
pub(super) type Grid = [f32; 4];

/// The bits of a segment's index, and the starts of the three segments after it (infinite if there are none).
pub(super) type Cell = [f32; 4];

/// Leads every time to the first cell of a table.
pub(super) const IDLE_GRID: Grid = [0.0; 4];

/// Leads every time to the first segment of a table.
pub(super) const IDLE_CELL: Cell = [0.0, f32::INFINITY, f32::INFINITY, f32::INFINITY];

/// Appends the cells for a clip's `segments`, the first of which has the index `first_segment` in its table.
pub(super) fn build(segments: &[Segment], first_segment: usize, cells: &mut Vec<Cell>) -> Grid {
    let last = segments.len() - 1;
    let (start, end) = (segments[0].start(), segments[last].start());
    let density = (last as f32 / (end - start)).min(f32::MAX);
    // The kernel does the very same arithmetic, so both agree on which side of a border a time lies.
    let cell_of = |time: f32| ((time - start) * density) as usize;
    let grid = [start, end, density, f32::from_bits(cells.len() as u32)];

    let mut segment = 0;
    // One more cell closes the last one's list of candidates.
    for cell in 0..=cell_of(end) + 1 {
        while segment < last && cell_of(segments[segment + 1].start()) < cell {
            segment += 1;
        }
        let start_of = |ahead: usize| segments.get(segment + ahead).map_or(f32::INFINITY, Segment::start);
        cells.push([f32::from_bits((first_segment + segment) as u32), start_of(1), start_of(2), start_of(3)]);
    }
    grid
}

/// The index of the segment for a time in a crowded cell.
#[cold]
pub(super) fn search(cells: &[Cell], segments: &[Segment], cell: usize, time: f32) -> u32 {
    let [first, last] = [cell, cell + 1].map(|cell| cells[cell][0].to_bits() as usize);
    (first + segments[first + 1..=last].partition_point(|segment| segment.start() <= time)) as u32
}
