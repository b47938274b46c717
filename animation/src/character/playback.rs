//! One clip as it plays: its time, its weight, and what its last step passed.

use std::sync::Arc;

use super::bound::BoundClip;
use super::{ClipEvent, SkeletalClip};

/// Of the loops in one step, no more than these give events.
const MOST_LOOPS: u32 = 1 << 16;

/// The way that the time went in one call of [`Animator::advance`](super::Animator::advance).
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Step {
    pub(super) from: f64,
    pub(super) to: f64,
    /// How often it jumped from one end of the clip to the other.
    pub(super) jumps: u32,
    pub(super) is_backward: bool,
    /// No earlier step has reached `from`.
    includes_from: bool,
}

/// A clip on a [`Layer`](super::Layer).
#[derive(Clone, Debug)]
pub struct Playback {
    /// Seconds of the clip for each second. Below 0 it runs backward. Default: 1.
    pub speed: f32,
    /// Whether it starts over at its end, or holds its last pose. Default: it starts over.
    pub looping: bool,
    pub(super) bound: Arc<BoundClip>,
    time: f64,
    weight: f32,
    /// The weight that it is bound for, and the seconds that are left until then.
    fade: Option<(f32, f64)>,
    has_moved: bool,
    pub(super) step: Step,
}

impl Playback {
    pub(super) fn new(bound: Arc<BoundClip>) -> Self {
        Self {
            speed: 1.0,
            looping: true,
            bound,
            time: 0.0,
            weight: 0.0,
            fade: None,
            has_moved: false,
            step: Step::default(),
        }
    }

    /// What is played.
    pub fn clip(&self) -> &Arc<SkeletalClip> {
        &self.bound.clip
    }

    /// How far into the clip it is, in seconds.
    #[inline]
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Jumps to a time, which passes no event and gives no root motion. A looping clip takes it modulo its duration.
    pub fn seek(&mut self, time: f64) -> &mut Self {
        self.time = self.place(if time.is_finite() { time } else { 0.0 }).0;
        self
    }

    /// Makes it play once and hold its last pose.
    pub fn once(&mut self) -> &mut Self {
        self.looping = false;
        self
    }

    /// Its share of its layer. Where the weights of a layer add up to more than 1, they are scaled down.
    #[inline]
    pub fn weight(&self) -> f32 {
        self.weight
    }

    /// Sets the weight at once, and ends any fade.
    pub fn set_weight(&mut self, weight: f32) -> &mut Self {
        (self.weight, self.fade) = (sound_weight(weight), None);
        self
    }

    /// Moves the weight evenly over some seconds. A clip that fades to 0 leaves its layer.
    pub fn fade_to(&mut self, weight: f32, seconds: f32) -> &mut Self {
        self.fade = Some((sound_weight(weight), seconds.max(0.0).into()));
        self.pass_time_in_fade(0.0);
        self
    }

    /// Whether it does not loop and has come to the end that it runs towards.
    pub fn has_ended(&self) -> bool {
        !self.looping && self.time == if self.speed < 0.0 { 0.0 } else { self.duration() }
    }

    /// Those of `events`, which are in order of time, that the last step passed: in order, once for each crossing.
    pub fn passed<'a, I>(&self, events: I) -> impl Iterator<Item = &'a ClipEvent> + use<'a, I>
    where
        I: DoubleEndedIterator<Item = &'a ClipEvent> + Clone,
    {
        let Step { from, to, jumps, is_backward, includes_from } = self.step;
        let ends = if is_backward { [self.duration(), 0.0] } else { [0.0, self.duration()] };
        let last = if events.clone().next().is_none() { 0 } else { jumps.min(MOST_LOOPS) };
        (0..=last).flat_map(move |piece| {
            let (start, end) = (if piece == 0 { from } else { ends[0] }, if piece == last { to } else { ends[1] });
            let within = move |event: &&ClipEvent| {
                let time = f64::from(event.time);
                (start.min(end)..=start.max(end)).contains(&time) && (piece > 0 || includes_from || time != start)
            };
            let mut events = events.clone();
            std::iter::from_fn(move || if is_backward { events.next_back() } else { events.next() }).filter(within)
        })
    }

    pub(super) fn advance(&mut self, seconds: f64) {
        let way = Some(seconds * f64::from(self.speed)).filter(|way| way.is_finite()).unwrap_or(0.0);
        let (to, jumps) = self.place(self.time + way);
        let includes_from = way != 0.0 && !std::mem::replace(&mut self.has_moved, true);
        self.step = Step { from: self.time, to, jumps, is_backward: way < 0.0, includes_from };
        self.time = to;
        self.pass_time_in_fade(seconds);
    }

    /// Whether the next step may change the pose.
    pub(super) fn is_moving(&self) -> bool {
        self.fade.is_some() || self.speed != 0.0 && !self.has_ended()
    }

    pub(super) fn has_faded_out(&self) -> bool {
        self.fade == Some((0.0, 0.0))
    }

    pub(super) fn duration(&self) -> f64 {
        self.bound.clip.duration().into()
    }

    /// A time within the clip, and the number of jumps on the way there.
    fn place(&self, time: f64) -> (f64, u32) {
        match self.duration() {
            duration if (0.0..duration).contains(&time) => (time, 0),
            duration if self.looping && duration > 0.0 => {
                let within = time.rem_euclid(duration).min(duration.next_down());
                (within, ((time - within) / duration).abs().round() as u32)
            }
            duration => (time.clamp(0.0, duration), 0),
        }
    }

    fn pass_time_in_fade(&mut self, seconds: f64) {
        let Some((goal, left)) = self.fade else { return };
        if seconds < left {
            self.weight += (goal - self.weight) * (seconds / left) as f32;
            self.fade = Some((goal, left - seconds));
        } else {
            (self.weight, self.fade) = (goal, (goal == 0.0).then_some((0.0, 0.0)));
        }
    }
}

pub(super) fn sound_weight(weight: f32) -> f32 {
    if weight.is_finite() { weight.max(0.0) } else { 0.0 }
}
