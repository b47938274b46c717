//! What a timeline plays, and how fast.

/// Bounds every time and factor, so that no sum or product of them overflows.
pub(super) const HUGE: f64 = 1e30;

/// The range, loops and speed of a [`Timeline`](super::Timeline). Times are in seconds.
///
/// A timeline takes NaN for the field's default, and limits other numbers to ±10³⁰.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TimelineSettings {
    /// Where it starts and rewinds to.
    pub start_time: f64,
    /// Where it stops. If that is before the start, it runs backward.
    pub end_time: f64,
    /// How often the loop section plays: negative is for ever, and 0 ignores the section.
    pub loops: i32,
    /// Where the loop section begins, within the range; by default at the start.
    pub loop_start: Option<f64>,
    /// Where the loop section ends, within the range; by default at the end.
    pub loop_end: Option<f64>,
    /// The loop number to rewind to; 1 skips the intro.
    pub start_loop: u32,
    /// The speed, by default 1. A negative one retraces the way towards the start.
    pub time_scale: f64,
    /// Whether it rewinds whenever it stops.
    pub auto_rewind: bool,
}

impl TimelineSettings {
    /// Plays from one time to the other and stops.
    pub const fn once(start_time: f64, end_time: f64) -> Self {
        Self {
            start_time,
            end_time,
            loops: 0,
            loop_start: None,
            loop_end: None,
            start_loop: 0,
            time_scale: 1.0,
            auto_rewind: false,
        }
    }

    /// Plays from one time to the other for ever.
    pub const fn looping(start_time: f64, end_time: f64) -> Self {
        Self { loops: -1, ..Self::once(start_time, end_time) }
    }
}

impl Default for TimelineSettings {
    fn default() -> Self {
        Self::once(0.0, 0.0)
    }
}

/// Settings with safe numbers, packed tightly: NaN stands for a loop time that is not given.
#[derive(Clone, Copy, Debug)]
pub(super) struct Packed {
    pub(super) start_time: f64,
    pub(super) end_time: f64,
    pub(super) loop_start: f64,
    pub(super) loop_end: f64,
    pub(super) time_scale: f64,
    pub(super) loops: i32,
    pub(super) start_loop: u32,
}

impl Packed {
    pub(super) fn new(settings: &TimelineSettings) -> Self {
        let safe = |number: f64, default| if number.is_nan() { default } else { number.clamp(-HUGE, HUGE) };
        Self {
            start_time: safe(settings.start_time, 0.0),
            end_time: safe(settings.end_time, 0.0),
            loop_start: settings.loop_start.map_or(f64::NAN, |time| safe(time, f64::NAN)),
            loop_end: settings.loop_end.map_or(f64::NAN, |time| safe(time, f64::NAN)),
            time_scale: safe(settings.time_scale, 1.0),
            loops: settings.loops,
            start_loop: settings.start_loop,
        }
    }

    pub(super) fn unpack(&self, auto_rewind: bool) -> TimelineSettings {
        let given = |time: f64| (!time.is_nan()).then_some(time);
        TimelineSettings {
            start_time: self.start_time,
            end_time: self.end_time,
            loops: self.loops,
            loop_start: given(self.loop_start),
            loop_end: given(self.loop_end),
            start_loop: self.start_loop,
            time_scale: self.time_scale,
            auto_rewind,
        }
    }
}
