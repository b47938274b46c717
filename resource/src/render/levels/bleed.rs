//! Gives invisible texels the colour of visible ones nearby, so that filtering mixes in no dark rim.

use glam::UVec4;

use super::Texel;

/// The ring of a texel that has no colour yet. Visible texels are in ring 0.
const UNREACHED: u8 = u8::MAX;

/// Spreads colour ring by ring, `reach` texels far and across the edges that repeat. Alpha stays as it is.
pub(super) fn bleed(texels: &mut [Texel], [width, height]: [usize; 2], repeats: [bool; 2], reach: u8) {
    let around = |index: usize| {
        let (columns, rows) = (beside(index % width, width, repeats[0]), beside(index / width, height, repeats[1]));
        rows.into_iter().flat_map(move |y| columns.map(|x| y * width + x))
    };
    let mut rings: Vec<u8> = texels.iter().map(|texel| if texel[3] == 0 { UNREACHED } else { 0 }).collect();
    let mut front = outline(&rings, width);

    for ring in 1..=reach {
        for neighbour in std::mem::take(&mut front).into_iter().flat_map(around) {
            if rings[neighbour] == UNREACHED {
                rings[neighbour] = ring;
                front.push(neighbour);
            }
        }
        for &index in &front {
            let weighted = |[r, g, b, a]: Texel| UVec4::from([r, g, b, 1].map(u32::from)) * u32::from(a.max(1));
            let sum: UVec4 = around(index).filter(|&i| rings[i] < ring).map(|i| weighted(texels[i])).sum();
            let [r, g, b, _] = ((sum + sum.w / 2) / sum.w).to_array();
            texels[index] = [r as u8, g as u8, b as u8, 0];
        }
    }
}

/// A place on an axis and its two neighbours. An edge that does not repeat is its own neighbour.
fn beside(at: usize, side: usize, repeats: bool) -> [usize; 3] {
    let (before_first, after_last) = if repeats { (side - 1, 0) } else { (0, side - 1) };
    [at.checked_sub(1).unwrap_or(before_first), at, if at + 1 < side { at + 1 } else { after_last }]
}

/// The visible texels that lie next to an invisible one or on the image's edge.
fn outline(rings: &[u8], width: usize) -> Vec<usize> {
    let mut outline = Vec::new();
    for start in (0..rings.len()).step_by(width) {
        let is_outer_row = start == 0 || start + width == rings.len();
        let is_on_edge = |i| is_outer_row || i == start || i + 1 == start + width;
        let is_beside_gap = |i: usize| rings[i - 1] | rings[i + 1] | rings[i - width] | rings[i + width] != 0;
        outline.extend((start..start + width).filter(|&i| rings[i] == 0 && (is_on_edge(i) || is_beside_gap(i))));
    }
    outline
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colour_spreads_as_far_as_asked_and_only_across_repeating_edges() {
        let reds = |repeats, reach| {
            let mut row = [[0; 4]; 6];
            row[0] = [90, 0, 0, 255];
            bleed(&mut row, [6, 1], [repeats; 2], reach);
            assert_eq!(row.map(|texel| texel[3]), [255, 0, 0, 0, 0, 0]);
            row.map(|texel| texel[0])
        };
        assert_eq!(reds(false, 2), [90, 90, 90, 0, 0, 0]);
        assert_eq!(reds(true, 1), [90, 90, 0, 0, 0, 90]);
    }
}
