//! The kerning of every pair of characters, found by shaping them, so that it is the same whichever table has it.

use std::collections::BTreeMap;
use std::sync::Arc;

use harfrust::{Buffer, Direction, Feature, Font, ShapeOptions, ShaperFont, Tag};
use kulisse_resource::vfs::Bytes;

/// Pairs grow with the square of this. Larger sets are ideographs, which are not kerned.
const MOST_CHARACTERS: usize = 1500;
const SUBSTITUTIONS: [&[u8; 4]; 4] = [b"liga", b"clig", b"calt", b"ccmp"];

/// The pairs among `characters`, which ascend, in the font's units times `scale`.
pub(super) fn pairs(file: &Bytes, scale: f32, characters: &[char]) -> BTreeMap<(char, char), f32> {
    let (characters, mut pairs) = (&characters[..characters.len().min(MOST_CHARACTERS)], BTreeMap::new());
    let Some(font) = Font::new(Arc::new(file.clone()) as Arc<dyn AsRef<[u8]> + Send + Sync>, 0) else { return pairs };
    let (font, mut buffer) = (ShaperFont::new(&font), Buffer::new());
    let features = SUBSTITUTIONS.map(|tag| Feature::new(Tag::new(tag), 0, ..));
    for &left in characters {
        // One run holds all pairs of this character: it, the first, it, the second, and so on.
        buffer.clear();
        buffer.push_codepoints(&characters.iter().flat_map(|&right| [left, right].map(u32::from)).collect::<Vec<_>>());
        buffer.set_direction(Direction::LeftToRight);
        buffer.guess_segment_properties();
        if harfrust::shape(&font, &mut buffer, ShapeOptions::new().features(&features)).is_err() {
            continue;
        }
        for ([first, second], [here, next]) in
            buffer.glyph_infos().array_windows().zip(buffer.glyph_positions().array_windows())
        {
            // A shaper may share the offset between the two glyphs, so their distance is what counts.
            let distance = i64::from(here.x_advance) - i64::from(here.x_offset) + i64::from(next.x_offset);
            let offset = distance - i64::from(font.glyph_h_advance(first.glyph_id.into()));
            if offset != 0 && first.cluster % 2 == 0 && second.cluster == first.cluster + 1 {
                pairs.insert((left, characters[first.cluster as usize / 2]), offset as f32 * scale);
            }
        }
    }
    pairs
}
