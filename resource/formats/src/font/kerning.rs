//! The kerning of every pair of characters, found by shaping them, so that it is the same whichever table has it.

use std::collections::BTreeMap;

use swash::FontRef;
use swash::shape::ShapeContext;
use swash::text::{Codepoint, Script};

/// Pairs grow with the square of this. Larger sets are ideographs, which are not kerned.
const MOST_CHARACTERS: usize = 1500;
const NO_SUBSTITUTIONS: [(&str, u16); 4] = [("liga", 0), ("clig", 0), ("calt", 0), ("ccmp", 0)];

/// The pairs among `characters`, which ascend, at an em of `size`.
pub(super) fn pairs(font: &FontRef<'_>, size: f32, characters: &[char]) -> BTreeMap<(char, char), f32> {
    let (characters, advances) = (&characters[..characters.len().min(MOST_CHARACTERS)], font.glyph_metrics(&[]));
    let scale = size / f32::from(advances.units_per_em());
    let (mut context, mut pairs) = (ShapeContext::new(), BTreeMap::new());
    for &left in characters {
        // One run holds all pairs of this character: it, the first, it, the second, and so on.
        let text: String = characters.iter().flat_map(|&right| [left, right]).collect();
        let script = Some(left.script()).filter(|script| !matches!(script, Script::Common | Script::Inherited));
        let mut shaper =
            context.builder(*font).script(script.unwrap_or(Script::Latin)).features(NO_SUBSTITUTIONS).build();
        shaper.add_str(&text);

        let mut before = None;
        shaper.shape_with(|cluster| {
            let mut source = text[cluster.source.to_range()].chars();
            let single = match (source.next(), source.next(), cluster.glyphs) {
                (Some(character), None, &[glyph]) => Some((character, glyph)),
                _ => None,
            };
            if let (Some((character, first)), Some((right, second))) = (std::mem::replace(&mut before, single), single)
            {
                // A shaper may share the offset between the two glyphs, so their distance is what counts.
                let offset = first.advance - first.x + second.x - advances.advance_width(first.id);
                if character == left && offset.abs() >= 0.5 {
                    pairs.insert((left, right), offset * scale);
                }
            }
        });
    }
    pairs
}
