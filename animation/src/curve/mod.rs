//! The curves that lead from one key to the next, with the names and numbers that files give them.

mod bezier;
mod easing;

pub use bezier::Bezier;
pub use easing::{Ease, Family};

/// How a value travels from one key to the next.
///
/// ```
/// use kulisse_animation::{Ease, Family, Interpolation};
///
/// let curve = Interpolation::from_name("ease_quart_in").unwrap();
/// assert_eq!(curve, Interpolation::Eased(Family::Quartic, Ease::In));
/// assert_eq!(curve.apply(0.5), 0.0625);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Interpolation {
    /// Holds the value until the next key.
    Constant,
    /// Moves at an even pace.
    #[default]
    Linear,
    /// Follows one member of a family of easing curves.
    Eased(Family, Ease),
    /// Follows a Bézier curve on `f32` values, and is linear on all others.
    CubicBezier(Bezier),
}

const FIRST_EASED: u8 = 2;
const CUBIC_BEZIER: u8 = 38;

/// In the order of their numbers.
#[rustfmt::skip]
const NAMES: [&str; 39] = [
    "CONSTANT", "LINEAR",
    "EASE_IN", "EASE_OUT", "EASE_IN_OUT", "EASE_OUT_IN",
    "SMOOTHSTEP_IN", "SMOOTHSTEP_OUT", "SMOOTHSTEP_IN_OUT", "SMOOTHSTEP_OUT_IN",
    "SMOOTHERSTEP_IN", "SMOOTHERSTEP_OUT", "SMOOTHERSTEP_IN_OUT", "SMOOTHERSTEP_OUT_IN",
    "EASE_QUART_IN", "EASE_QUART_OUT", "EASE_QUART_IN_OUT", "EASE_QUART_OUT_IN",
    "EASE_EXPONENTIAL_IN", "EASE_EXPONENTIAL_OUT", "EASE_EXPONENTIAL_IN_OUT", "EASE_EXPONENTIAL_OUT_IN",
    "EASE_CIRCULAR_IN", "EASE_CIRCULAR_OUT", "EASE_CIRCULAR_IN_OUT", "EASE_CIRCULAR_OUT_IN",
    "EASE_BACK_IN", "EASE_BACK_OUT", "EASE_BACK_IN_OUT", "EASE_BACK_OUT_IN",
    "EASE_ELASTIC_IN", "EASE_ELASTIC_OUT", "EASE_ELASTIC_IN_OUT", "EASE_ELASTIC_OUT_IN",
    "EASE_BOUNCE_IN", "EASE_BOUNCE_OUT", "EASE_BOUNCE_IN_OUT", "EASE_BOUNCE_OUT_IN",
    "CUBIC_BEZIER",
];

/// What older files call the smoothstep family, in the order of [`Ease::ALL`].
const HERMITE_NAMES: [&str; 4] = ["HERMITE_EASE_IN", "HERMITE_EASE_OUT", "HERMITE_EASE_IN_OUT", "HERMITE_EASE_OUT_IN"];

impl Interpolation {
    /// The share of the way covered after the share `x` of the time, which is clamped to 0..1.
    ///
    /// The back and elastic curves overshoot. A Bézier curve needs the keys' values, so here it is linear.
    #[inline]
    pub fn apply(self, x: f32) -> f32 {
        let x = if x > 0.0 { x.min(1.0) } else { 0.0 };
        match self {
            Self::Constant => 0.0,
            Self::Eased(family, ease) if x > 0.0 && x < 1.0 => ease.apply(family, x),
            _ => x,
        }
    }

    /// Looks a name up in any case. `CUBIC_BEZIER` comes with the straight [`Bezier::default`].
    pub fn from_name(name: &str) -> Option<Self> {
        let find = |names: &[&str]| names.iter().position(|known| known.eq_ignore_ascii_case(name));
        match find(&NAMES) {
            Some(number) => Self::from_number(number as u8),
            None => find(&HERMITE_NAMES).map(|ease| Self::Eased(Family::Smoothstep, Ease::ALL[ease])),
        }
    }

    /// The name in animation files, such as `EASE_BACK_OUT`.
    pub fn name(self) -> &'static str {
        NAMES[usize::from(self.number())]
    }

    /// Every name in the order of the numbers, without the `HERMITE` aliases.
    pub fn names() -> &'static [&'static str] {
        &NAMES
    }

    /// Looks up the number that binary files use, 0 to 38.
    #[inline]
    pub fn from_number(number: u8) -> Option<Self> {
        match number {
            0 => Some(Self::Constant),
            1 => Some(Self::Linear),
            FIRST_EASED..CUBIC_BEZIER => {
                let index = usize::from(number - FIRST_EASED);
                Some(Self::Eased(Family::ALL[index / 4], Ease::ALL[index % 4]))
            }
            CUBIC_BEZIER => Some(Self::CubicBezier(Bezier::default())),
            _ => None,
        }
    }

    /// The number in binary files.
    pub const fn number(self) -> u8 {
        match self {
            Self::Constant => 0,
            Self::Linear => 1,
            Self::Eased(family, ease) => FIRST_EASED + 4 * family as u8 + ease as u8,
            Self::CubicBezier(_) => CUBIC_BEZIER,
        }
    }
}
