//! What a container says about reading its texels: orientation, swizzle and premultiplied alpha.

/// One channel of a decoded pixel.
pub(super) trait Channel: Copy + Default + PartialOrd {
    const ONE: Self;

    fn without_alpha(self, alpha: Self) -> Self;
}

impl Channel for u8 {
    const ONE: Self = Self::MAX;

    fn without_alpha(self, alpha: Self) -> Self {
        (f32::from(self) * 255.0 / f32::from(alpha)).round() as Self
    }
}

impl Channel for f32 {
    const ONE: Self = 1.0;

    fn without_alpha(self, alpha: Self) -> Self {
        self / alpha
    }
}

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
    pub(super) fn apply<T: Channel>(&self, pixels: &mut [[T; 4]], sides: [u32; 3]) {
        if self.premultiplied {
            for [color @ .., alpha] in pixels.iter_mut().filter(|pixel| pixel[3] > T::default()) {
                *color = color.map(|value| value.without_alpha(*alpha));
            }
        }
        if let Some(sources) = self.swizzle {
            for pixel in pixels.iter_mut() {
                let [red, green, blue, alpha] = *pixel;
                *pixel = sources.map(|source| [red, green, blue, alpha, T::default(), T::ONE][source]);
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
