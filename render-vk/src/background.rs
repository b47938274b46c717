//! A background of the caller's choice, which may be transparent.
//!
//! Over a transparent one, the target holds premultiplied colours, and in its alpha how much of the pixel still shows
//! *through*. That way round a blend alone keeps count, whatever alpha a shader gives for an opaque surface, and a mean
//! of samples is right too.

use kulisse_resource::Color;
use kulisse_resource::render::{BlendEquation, BlendFactor, BlendTerm, Frame, Pass};

pub(crate) struct Background {
    color: Color,
    /// Kept for its storage.
    passes: Vec<Pass>,
}

impl Background {
    pub(crate) fn new(color: Color) -> Self {
        Self { color, passes: Vec::new() }
    }

    pub(crate) fn is_transparent(&self) -> bool {
        self.color.a < 1.0
    }

    /// The same frame on this background.
    pub(crate) fn put_behind<'a>(&'a mut self, frame: &Frame<'a>) -> Frame<'a> {
        let [r, g, b, a] = [self.color.r, self.color.g, self.color.b, self.color.a].map(|part| part.clamp(0.0, 1.0));
        let stored = if self.is_transparent() { Color::rgba(r * a, g * a, b * a, 1.0 - a) } else { self.color };
        frame.passes.clone_into(&mut self.passes);
        for pass in self.passes.iter_mut().filter(|pass| pass.target.is_none()) {
            pass.clear_color = pass.clear_color.and(Some(stored));
        }
        let mut frame = frame.clone();
        (frame.background, frame.passes) = (stored, &self.passes);
        frame
    }
}

/// The blends of the colour and of the alpha, for a draw whose colour blends so.
pub(crate) fn blend(color: Option<BlendTerm>) -> [BlendTerm; 2] {
    use BlendFactor::*;
    let added = |source, destination| BlendTerm { source, destination, equation: BlendEquation::Add };
    let color = color.unwrap_or(added(One, Zero));
    let through = match color.destination {
        // What tints the target, or takes the least or the most of the two, hides none of it.
        _ if matches!(color.source, DstColor | OneMinusDstColor) || color.equation != BlendEquation::Add => One,
        kept @ (Zero | SrcAlpha | OneMinusSrcAlpha | ConstantAlpha | OneMinusConstantAlpha) => kept,
        _ => One,
    };
    let [source, destination] = [color.source, color.destination].map(|factor| match factor {
        DstAlpha => OneMinusDstAlpha,
        OneMinusDstAlpha => DstAlpha,
        other => other,
    });
    [BlendTerm { source, destination, ..color }, added(Zero, through)]
}

/// Turns what a transparent target holds into RGBA8 with straight alpha.
pub(crate) fn straighten(pixels: &mut [u8]) {
    for [color @ .., alpha] in pixels.as_chunks_mut::<4>().0 {
        // Added light covers nothing, and needs some alpha to be seen at all.
        *alpha = color.iter().copied().fold(!*alpha, u8::max);
        if let covered @ 1..255 = u32::from(*alpha) {
            *color = color.map(|part| ((u32::from(part) * 255 + covered / 2) / covered) as u8);
        }
    }
}
