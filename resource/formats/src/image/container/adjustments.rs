//! What a container says about reading its texels: orientation, swizzle and premultiplied alpha.

#[derive(Default, PartialEq)]
pub(super) struct Adjustments {
    /// Whether X, Y and Z run against right, down and in.
    pub(super) reversed: [bool; 3],
    /// For each channel, its source among red, green, blue, alpha, 0 and 1.
    pub(super) swizzle: Option<[usize; 4]>,
    pub(super) premultiplied: bool,
}

impl Adjustments {
    pub(super) fn change_nothing(&self) -> bool {
        *self == Self::default()
    }

    /// Brings the decoded pixels of a level into the form of an `Image`.
    pub(super) fn apply(&self, pixels: &mut [[u8; 4]], sides: [u32; 3]) {
        if self.premultiplied {
            for [color @ .., alpha] in pixels.iter_mut().filter(|pixel| pixel[3] > 0) {
                *color = color.map(|value| (f32::from(value) * 255.0 / f32::from(*alpha)).round() as u8);
            }
        }
        if let Some(sources) = self.swizzle {
            for pixel in pixels.iter_mut() {
                let [red, green, blue, alpha] = *pixel;
                *pixel = sources.map(|source| [red, green, blue, alpha, 0, u8::MAX][source]);
            }
        }
        let mut stride = 1;
        for (side, reversed) in sides.into_iter().zip(self.reversed) {
            let run = stride * side as usize;
            if reversed {
                // Reversing a run also reverses the inside of each of its parts, which is then undone.
                pixels.chunks_exact_mut(run).for_each(<[_]>::reverse);
                pixels.chunks_exact_mut(stride).for_each(<[_]>::reverse);
            }
            stride = run;
        }
    }
}
