//! Cuts a clip's transform tracks into segments.
//!
//! Every key time inside the clip's range starts a segment, so none spans a key. A last segment starts at the clip's
//! end and stands still, which makes the final pose exact.

use std::f64::consts::PI;

use glam::{Quat, Vec3, Vec4};

use super::curves::Curves;
use super::segment::{Segment, flags};
use crate::clip::AnyTrack;
use crate::track::GreatArc;
use crate::{AxisAngle, Channel, Channels, Clip, EulerAngles, Interpolation, RotationOrder, RotationTrack, Track};

/// Keeps the difference of any two times finite.
const MAX_TIME: f32 = f32::MAX / 4.0;

/// The kernel's sine loses precision on longer arcs.
const MAX_ARC: f32 = 1e4;

/// Beyond this, half an angle is too coarse as an `f32` to be cut into segments.
const MAX_ANGLE: f32 = 64.0;

const WHOLE_PARTS: [Channel; 3] = [Channel::Position, Channel::Rotation, Channel::Scale];

/// The segments of `channels`, all of which have a track, in order of time. There is at least one.
pub(super) fn bake(clip: &Clip, channels: Channels, curves: &mut Curves) -> Vec<Segment> {
    let tracks = WHOLE_PARTS.map(|channel| clip.track(channel).filter(|_| channels.contains(channel)));
    let has_components = !(channels - Channels::of(&WHOLE_PARTS)).is_empty();

    let [start, end] = [clip.start(), clip.end()].map(|time| time.clamp(-MAX_TIME, MAX_TIME));
    let mut times = vec![start, end];
    if !has_components {
        times.extend(tracks.into_iter().flatten().flat_map(key_times).filter(|&time| start < time && time < end));
    }
    times.sort_by(f32::total_cmp);
    times.dedup();

    let ends = times.iter().skip(1).chain([&end]);
    let spans = times.iter().zip(ends).map(|(&start, &end)| Span { start, end });
    spans
        .map(|span| if has_components { None } else { span.segment(tracks, curves) }.unwrap_or_else(|| span.unbaked()))
        .collect()
}

fn key_times(track: &AnyTrack) -> Vec<f32> {
    fn times<T>(track: &Track<T>) -> Vec<f32> {
        track.keys().iter().map(|key| key.time).collect()
    }
    match track {
        AnyTrack::Vector(track) => times(track),
        AnyTrack::Rotation(RotationTrack::Quaternion(track)) => times(track),
        AnyTrack::Rotation(RotationTrack::AxisAngle(track)) => times(track),
        AnyTrack::Rotation(RotationTrack::Euler(track)) => times(track),
        _ => Vec::new(),
    }
}

/// The time that one segment covers.
#[derive(Clone, Copy)]
struct Span {
    start: f32,
    end: f32,
}

/// The part of the way between two keys that a segment's y runs over, from 0 to 1.
#[derive(Clone, Copy, Default)]
struct Portion {
    skipped: f32,
    length: f32,
    /// Set if y is not the segment's own share of time, but a curve between the keys.
    easing: Option<Easing>,
}

#[derive(Clone, Copy)]
struct Easing {
    curve: Interpolation,
    key_start: f32,
    key_end: f32,
}

/// What the rotation's rows of a segment hold.
#[derive(Default)]
struct Turn {
    arc: GreatArc,
    /// The [`flags`] that make it something other than an arc.
    form: u32,
}

impl Turn {
    /// Numbers that each move along a line. The kernel makes the rotation of them.
    fn of_numbers(from: Vec4, to: Vec4, portion: Portion, form: u32) -> Option<(Self, Option<Easing>)> {
        let change = to - from;
        let arc = GreatArc { from: from + change * portion.skipped, tangent: change * portion.length, angle: 0.0 };
        (from.abs().max(to.abs()).max_element() <= MAX_ANGLE).then_some((Self { arc, form }, portion.easing))
    }
}

impl Span {
    fn unbaked(self) -> Segment {
        Segment {
            translation_base: [0.0, 0.0, 0.0, self.start],
            scale_base: [0.0, 0.0, 0.0, f32::from_bits(flags::UNBAKED)],
            ..Segment::default()
        }
    }

    /// `None` if a track's motion has no baked form here.
    fn segment(self, [translation, rotation, scale]: [Option<&AnyTrack>; 3], curves: &mut Curves) -> Option<Segment> {
        let mut bits = 0;
        for (track, flag) in [(translation, flags::TRANSLATION), (rotation, flags::ROTATION), (scale, flags::SCALE)] {
            bits |= track.map_or(0, |_| flag);
        }
        let (translation_base, translation_delta, translation_easing) = self.line(translation)?;
        let (Turn { arc, form }, rotation_easing) = self.turn(rotation)?;
        let (scale_base, scale_delta, scale_easing) = self.line(scale)?;
        let easings = [translation_easing, rotation_easing, scale_easing];
        if easings.iter().any(Option::is_some) {
            bits |= flags::EASED;
        }
        let rows = easings.map(|easing| easing.map_or(Curves::STRAIGHT, |easing| curves.row_of(easing.curve)));
        let [starts, ends] = [|it: Easing| it.key_start, |it: Easing| it.key_end]
            .map(|time: fn(_) -> _| Vec3::from(easings.map(|easing| easing.map_or(0.0, time))));
        let rate = if self.end > self.start { (self.end - self.start).recip() } else { 0.0 };
        (rate.is_finite() && (ends - starts).is_finite()).then(|| Segment {
            translation_base: translation_base.extend(self.start).into(),
            translation_delta: translation_delta.extend(rate).into(),
            scale_base: scale_base.extend(f32::from_bits(bits | form)).into(),
            scale_delta: scale_delta.extend(arc.angle).into(),
            rotation_from: arc.from.into(),
            rotation_tangent: arc.tangent.into(),
            key_starts: starts.extend(f32::from_le_bytes([rows[0], rows[1], rows[2], 0])).into(),
            key_ends: ends.extend(0.0).into(),
        })
    }

    /// The base and delta of a translation or scale.
    fn line(self, track: Option<&AnyTrack>) -> Option<(Vec3, Vec3, Option<Easing>)> {
        let Some(AnyTrack::Vector(track)) = track else { return Some(Default::default()) };
        let (from, to, portion) = self.keys(track);
        let base = if portion.easing.is_some() { from } else { track.sample(self.start) };
        let delta = (to - from) * portion.length;
        delta.is_finite().then_some((base, delta, portion.easing))
    }

    fn turn(self, track: Option<&AnyTrack>) -> Option<(Turn, Option<Easing>)> {
        let Some(AnyTrack::Rotation(track)) = track else { return Some(Default::default()) };
        let (whole, portion) = match track {
            RotationTrack::Quaternion(track) => {
                let (from, to, portion) = self.keys(track);
                (GreatArc::shortest(from, to), portion)
            }
            RotationTrack::AxisAngle(track) => {
                let (from, to, portion) = self.keys(track);
                let Some(arc) = axis_arc(from, to) else {
                    let [from, to] = [from, to].map(|key| key.axis.extend(0.5 * key.angle));
                    // Nearly opposite axes pass close to zero, where rounding decides the direction.
                    let is_stable = from.truncate().dot(to.truncate()) > -0.9;
                    return Turn::of_numbers(from, to, portion, flags::AXIS_ANGLE).filter(|_| is_stable);
                };
                (arc, portion)
            }
            RotationTrack::Euler(track) => {
                let (from, to, portion) = self.keys(track);
                let Some(arc) = euler_arc(from, to) else {
                    let form = flags::EULER | signs(from.order) << flags::FIRST_SIGN;
                    let [from, to] = [from, to].map(|key| (0.5 * key.angles).extend(0.0));
                    return Turn::of_numbers(from, to, portion, form);
                };
                (arc, portion)
            }
        };
        let mut arc = whole.portion(portion.skipped, portion.length);
        if portion.easing.is_none() {
            arc.from = track.sample(self.start).into();
        }
        (whole.angle.abs() <= MAX_ARC).then_some((Turn { arc, form: 0 }, portion.easing))
    }

    /// The values of the keys on either side. Where the track stands still, both are the key in force.
    fn keys<T: Copy>(self, track: &Track<T>) -> (T, T, Portion) {
        match track.around(self.start) {
            (from, Some(to)) if self.end > self.start && from.interpolation != Interpolation::Constant => {
                let duration = f64::from(to.time) - f64::from(from.time);
                let share = |start: f32, end: f32| ((f64::from(end) - f64::from(start)) / duration) as f32;
                let portion = match from.interpolation {
                    curve @ Interpolation::Eased(..) => {
                        let easing = Easing { curve, key_start: from.time, key_end: to.time };
                        Portion { skipped: 0.0, length: 1.0, easing: Some(easing) }
                    }
                    _ => Portion {
                        skipped: share(from.time, self.start),
                        length: share(self.start, self.end),
                        easing: None,
                    },
                };
                (from.value, to.value, portion)
            }
            (key, _) => (key.value, key.value, Portion::default()),
        }
    }
}

/// Axis-and-angle keys follow a great circle as long as the axis stays.
fn axis_arc(from: AxisAngle, to: AxisAngle) -> Option<GreatArc> {
    let start = from.to_quat();
    let half_turn = Quat::from_vec4(from.axis.extend(0.0));
    from.axis.abs_diff_eq(to.axis, f32::EPSILON).then(|| GreatArc {
        from: start.into(),
        tangent: (half_turn * start).into(),
        angle: 0.5 * (to.angle - from.angle),
    })
}

/// Euler keys follow a great circle as long as only one angle changes.
fn euler_arc(from: EulerAngles, to: EulerAngles) -> Option<GreatArc> {
    let change = to.angles - from.angles;
    let axis = change.abs().max_position();
    let mut half_turn_on = from;
    half_turn_on.angles[axis] = ((f64::from(from.angles[axis]) + PI) % (4.0 * PI)) as f32;
    (change.cmpne(Vec3::ZERO).bitmask().count_ones() <= 1).then(|| GreatArc {
        from: from.to_quat().into(),
        tangent: Vec4::from(half_turn_on.to_quat()),
        angle: 0.5 * change[axis],
    })
}

/// A bit for each component of a product of Euler angles in which the second term is subtracted.
fn signs(order: RotationOrder) -> u32 {
    // With three right angles both terms are equal, so they cancel exactly there.
    Vec4::from(order.to_quat(Vec3::splat(std::f32::consts::FRAC_PI_2))).cmplt(Vec4::splat(0.1)).bitmask()
}
