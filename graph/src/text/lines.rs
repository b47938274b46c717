//! Breaks text into lines and aligns them, whatever the kind of font.

use glam::Vec2;

use super::Quad;
use crate::node::{Align, Label};

/// A font at a size.
pub(super) trait Face {
    /// From the top of a line down to its base line, and the whole line's height, and the gap to the next.
    fn line_metrics(&self) -> [f32; 3];

    /// Appends the glyphs of one line, with the pen starting at the origin, and returns its width.
    ///
    /// `advance` hears how far each piece moves the pen, and at which byte that piece begins.
    fn shape(&mut self, line: &str, quads: &mut Vec<Quad>, advance: &mut dyn FnMut(usize, f32)) -> f32;
}

/// Fills `quads`, and returns the lowest and the highest corner of the container.
pub(super) fn set(label: &Label, face: &mut dyn Face, quads: &mut Vec<Quad>) -> [Vec2; 2] {
    let [base_line, line_height, gap] = face.line_metrics();
    let (pitch, across) = (line_height + gap + label.leading, label.alignment[0].share());
    let (text, mut lines) = (label.text.replace("\r\n", "\n").replace('\t', "    "), Vec::new());
    for paragraph in text.split(['\n', '\r', '\u{2028}', '\u{2029}']) {
        match label.wraps && label.container.x > 0.0 {
            true => wrap(paragraph, label.container.x + label.spacing, face, &mut lines),
            false => lines.push(paragraph),
        }
    }

    // Each line is first aligned about X = 0, below Y = 0.
    let mut width = 0.0_f32;
    for (number, line) in lines.iter().enumerate() {
        let first = quads.len();
        let own_width = face.shape(line, quads, &mut |_, _| {});
        let start = Vec2::new(-own_width * across, -base_line - pitch * number as f32);
        quads[first..].iter_mut().for_each(|quad| quad.center += start);
        width = width.max(own_width);
    }

    let block = Vec2::new(width, line_height + pitch * (lines.len() - 1) as f32);
    let container = Vec2::select(label.container.cmpgt(Vec2::ZERO), label.container, block);
    let pivot = Vec2::from([0, 1].map(|axis| {
        let usual = if label.container[axis] > 0.0 { Align::Center } else { label.alignment[axis] };
        label.pivot[axis].unwrap_or(usual).share()
    }));
    let mut low = -pivot * container;
    let mut top = low.y + block.y + (container.y - block.y) * label.alignment[1].share();
    if label.stands_on_base_line {
        (top, low.y) = (base_line, base_line - container.y);
    }
    quads.iter_mut().for_each(|quad| quad.center += Vec2::new(low.x + container.x * across, top));
    [low, low + container]
}

/// Fills each line as far as it goes. A word that is too wide by itself is broken between its characters.
fn wrap<'a>(paragraph: &'a str, width: f32, face: &mut dyn Face, lines: &mut Vec<&'a str>) {
    // For each byte, the advances of all pieces that begin before it.
    let mut pen = vec![0.0_f64; paragraph.len() + 1];
    face.shape(paragraph, &mut Vec::new(), &mut |byte, advance| pen[byte + 1] += f64::from(advance));
    (1..pen.len()).for_each(|byte| pen[byte] += pen[byte - 1]);
    let fits = |start: usize, end: usize| pen[end] - pen[start] <= f64::from(width) * (1.0 + 1e-6);
    let trimmed = |start: usize, end: usize| paragraph[start..end].trim_end_matches(' ');

    let (mut start, mut last_break) = (0, 0);
    for (next_break, _) in unicode_linebreak::linebreaks(paragraph) {
        let word_end = last_break + trimmed(last_break, next_break).len();
        if !fits(start, word_end) && last_break > start {
            lines.push(trimmed(start, last_break));
            start = last_break;
        }
        if !fits(start, word_end) {
            for (offset, character) in paragraph[last_break..word_end].char_indices() {
                let (here, next) = (last_break + offset, last_break + offset + character.len_utf8());
                // Marks and the later parts of a ligature have no advance, and stay with what they belong to.
                if here > start && pen[next] > pen[here] && !fits(start, next) {
                    lines.push(&paragraph[start..here]);
                    start = here;
                }
            }
        }
        last_break = next_break;
    }
    lines.push(trimmed(start, paragraph.len()));
}
