//! Cubic Bézier curves in the plane of time and value.

/// The two inner control points of a curve between two `f32` keys. The default is a straight line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(clippy::exhaustive_structs, reason = "a cubic has two handles")]
pub struct Bezier {
    /// How long after the first key its control point lies, as a share of the keys' distance: 0 to 1.
    pub start_weight: f32,
    /// How far above the first key's value its control point lies.
    pub start_delta: f32,
    /// How long after the second key its control point lies: −1 to 0.
    pub end_weight: f32,
    /// How far above the second key's value its control point lies.
    pub end_delta: f32,
}

impl Bezier {
    /// Takes the fields in their order.
    pub const fn new(start_weight: f32, start_delta: f32, end_weight: f32, end_delta: f32) -> Self {
        Self { start_weight, start_delta, end_weight, end_delta }
    }

    pub(crate) fn is_finite(self) -> bool {
        [self.start_weight, self.start_delta, self.end_weight, self.end_delta].iter().all(|number| number.is_finite())
    }

    /// The value after the share `x` of the time between the keys.
    pub(crate) fn value(self, from: f32, to: f32, x: f64) -> f32 {
        // With the weights in range, time never runs backward along the curve, so bisection finds the one solution.
        let times =
            [0.0, f64::from(self.start_weight).clamp(0.0, 1.0), 1.0 + f64::from(self.end_weight).clamp(-1.0, 0.0), 1.0];
        let (mut parameter, mut step) = (0.5, 0.25);
        for _ in 0..32 {
            parameter += if cubic(times, parameter) < x { step } else { -step };
            step *= 0.5;
        }
        let (from, to) = (f64::from(from), f64::from(to));
        cubic([from, from + f64::from(self.start_delta), to + f64::from(self.end_delta), to], parameter) as f32
    }
}

fn cubic(points: [f64; 4], t: f64) -> f64 {
    let s = 1.0 - t;
    s * s * (s * points[0] + 3.0 * t * points[1]) + t * t * (3.0 * s * points[2] + t * points[3])
}
