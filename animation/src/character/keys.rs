//! The keys of a joint's translation, rotation, scale or morph weight: plain arrays with one curve for all.

use std::ops::{Add, Mul};

use glam::{Quat, Vec3};

use crate::track::share_of_time;
use crate::{Interpolate, Interpolation, TrackError};

/// Reduction looks at no more keys at a time, which bounds its quadratic worst case.
const LONGEST_SPAN: usize = 1024;

/// How a value gets from each key to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KeyCurve {
    /// It holds.
    Step,
    /// At an even pace; a rotation along the shorter arc.
    Linear,
    /// Along a Hermite spline. Each key has three values: the rate of change before it, itself, and the rate after.
    Cubic,
}

impl KeyCurve {
    /// How many values each key has.
    pub const fn values_per_key(self) -> usize {
        if matches!(self, Self::Cubic) { 3 } else { 1 }
    }
}

/// What [`Keys`] can hold: `f32`, `Vec3` or `Quat`.
pub trait KeyValue: Interpolate + PartialEq + Add<Output = Self> + Mul<f32, Output = Self> {
    /// How far apart two values are; for rotations, in radians.
    fn apart(self, other: Self) -> f32;
}

impl KeyValue for f32 {
    fn apart(self, other: Self) -> f32 {
        (self - other).abs()
    }
}

impl KeyValue for Vec3 {
    fn apart(self, other: Self) -> f32 {
        self.distance(other)
    }
}

impl KeyValue for Quat {
    fn apart(self, other: Self) -> f32 {
        // An arc cosine would lose small angles.
        4.0 * ((self - other).length().min((self + other).length()) / 2.0).min(1.0).asin()
    }
}

/// One or more keys in order of time, all finite.
#[derive(Clone, Debug, PartialEq)]
pub struct Keys<T> {
    curve: KeyCurve,
    times: Box<[f32]>,
    values: Box<[T]>,
}

impl<T: KeyValue> Keys<T> {
    /// Sorts the keys by time, keeping the order of those at one time. Rotations need not have unit length.
    pub fn new(curve: KeyCurve, times: &[f32], values: &[T]) -> Result<Self, TrackError> {
        let width = curve.values_per_key();
        if times.is_empty() {
            return Err(TrackError::Empty);
        }
        if values.len() != times.len() * width {
            return Err(TrackError::ValueCount { expected: times.len() * width, found: values.len() });
        }
        if let Some(key) = times.iter().position(|time| !time.is_finite()) {
            return Err(TrackError::NonFiniteTime { key });
        }
        let checked = values.iter().enumerate().map(|(index, &value)| {
            let unit = value.normalized().ok_or(TrackError::NonFiniteValue { key: index / width })?;
            Ok(if curve == KeyCurve::Cubic { value } else { unit })
        });
        let values: Box<[T]> = checked.collect::<Result<_, _>>()?;
        if times.is_sorted() {
            return Ok(Self { curve, times: times.into(), values });
        }
        let mut order: Vec<_> = (0..times.len()).collect();
        order.sort_by(|&a, &b| (times[a] + 0.0).total_cmp(&(times[b] + 0.0)));
        Ok(Self { curve, times: times.into(), values }.only(&order))
    }

    /// Keys between which the value moves at an even pace.
    pub fn linear(times: &[f32], values: &[T]) -> Result<Self, TrackError> {
        Self::new(KeyCurve::Linear, times, values)
    }

    /// How the value gets from key to key.
    pub fn curve(&self) -> KeyCurve {
        self.curve
    }

    /// The time of each key, in seconds.
    pub fn times(&self) -> &[f32] {
        &self.times
    }

    /// The [values](KeyCurve::values_per_key) of each key.
    pub fn values(&self) -> &[T] {
        &self.values
    }

    /// The value at `time`. The first key holds before the others and the last after them; of keys at one time, the
    /// last applies from then on.
    pub fn sample(&self, time: f32) -> T {
        self.towards(self.times.partition_point(|&key| key <= time), time)
    }

    /// The value that is approached as `time` comes, which differs from that at `time` where there is a jump.
    pub(super) fn sample_before(&self, time: f32) -> T {
        self.towards(self.times.partition_point(|&key| key < time), time)
    }

    /// The same curve from `start` to `end`, moved to begin at 0.
    pub(super) fn cut(&self, start: f32, end: f32) -> Self {
        let width = self.curve.values_per_key();
        let inner = self.times.partition_point(|&key| key <= start)..self.times.partition_point(|&key| key < end);
        let (mut times, mut values) = (Vec::new(), Vec::new());
        let add_edge = |next: usize, time: f32, times: &mut Vec<f32>, values: &mut Vec<T>| {
            times.push(time - start);
            match self.curve {
                KeyCurve::Cubic => {
                    let (value, rate) = self.spline(next, time);
                    values.extend([rate, value, rate]);
                }
                KeyCurve::Step => values.push(self.sample(time)),
                KeyCurve::Linear => values.push(self.towards(next, time)),
            }
        };
        add_edge(inner.start, start, &mut times, &mut values);
        for key in inner.clone() {
            times.push(self.times[key] - start);
            values.extend_from_slice(&self.values[key * width..][..width]);
        }
        if end > start {
            add_edge(inner.end, end, &mut times, &mut values);
        }
        Self { curve: self.curve, times: times.into(), values: values.into() }
    }

    /// Leaves out keys, such that at the time of each the value is off by no more than `tolerance`.
    pub(super) fn reduced(&self, tolerance: f32) -> Self {
        let (times, values, last) = (&self.times, &self.values, self.times.len() - 1);
        if self.curve == KeyCurve::Cubic {
            return self.clone();
        }
        if values.iter().all(|value| value.apart(values[0]) <= tolerance) {
            return self.only(&[0]);
        }
        let mut kept: Vec<_> = (0..last).step_by(LONGEST_SPAN).chain([last]).collect();
        let mut spans: Vec<_> = kept.array_windows().copied().collect();
        while let Some([from, to]) = spans.pop() {
            let error = |key: usize| match times[key] {
                time if time == times[from] || time == times[to] => f32::INFINITY,
                time => self.between(from, to, time).apart(values[key]),
            };
            let worst = (from + 1..to).map(|key| (error(key), key)).max_by(|a, b| a.0.total_cmp(&b.0));
            if let Some((_, key)) = worst.filter(|&(error, _)| error > tolerance) {
                kept.push(key);
                spans.extend([[from, key], [key, to]]);
            }
        }
        kept.sort_unstable();
        self.only(&kept)
    }

    fn only(&self, keys: &[usize]) -> Self {
        let width = self.curve.values_per_key();
        let values = keys.iter().flat_map(|key| &self.values[key * width..][..width]).copied().collect();
        Self { curve: self.curve, times: keys.iter().map(|&key| self.times[key]).collect(), values }
    }

    /// The value at a time on the way to the key `next`, which may be the one after the last.
    fn towards(&self, next: usize, time: f32) -> T {
        match (self.curve, next) {
            (KeyCurve::Cubic, _) => self.spline(next, time).0.normalized().unwrap_or(self.values[1]),
            (_, 0) => self.values[0],
            _ if next == self.times.len() => self.values[next - 1],
            _ => self.between(next - 1, next, time),
        }
    }

    fn between(&self, from: usize, to: usize, time: f32) -> T {
        match share_of_time(self.times[from], self.times[to], time) {
            share if share <= 0.0 || self.curve == KeyCurve::Step => self.values[from],
            share if share >= 1.0 => self.values[to],
            share => self.values[from].interpolate(self.values[to], Interpolation::Linear, share),
        }
    }

    /// The value and its rate of change.
    fn spline(&self, next: usize, time: f32) -> (T, T) {
        if next == 0 || next == self.times.len() {
            let held = self.values[3 * next.saturating_sub(1) + 1];
            return (held, held * 0.0);
        }
        let [from, leaving, arriving, to] = [0, 1, 2, 3].map(|offset| self.values[3 * next - 2 + offset]);
        let (span, x) =
            (self.times[next] - self.times[next - 1], share_of_time(self.times[next - 1], self.times[next], time));
        let (x, y) = (x as f32, 1.0 - x as f32);
        let eased = x * x * (3.0 - 2.0 * x);
        let value = from * (1.0 - eased) + to * eased + leaving * (span * x * y * y) + arriving * (-span * x * x * y);
        let slope = 6.0 * x * y / span;
        (value, from * -slope + to * slope + leaving * (y * (y - 2.0 * x)) + arriving * (x * (x - 2.0 * y)))
    }
}
