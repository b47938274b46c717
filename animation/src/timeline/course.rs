//! The arithmetic of intro, loops and outro, in constant time however many loops a step spans.
//!
//! A course always runs upward: its positions are times multiplied by a sign, which loses no precision.

use super::settings::Packed;

/// Ticks that add up to the range, such as ten of 0.1 s, may fall short of it by a rounding error.
const END_ALLOWANCE: f64 = 1e-9;

/// Keeps the count of jumps in a very short loop finite.
const MAX_JUMPS: f64 = 1e200;

/// A time and the loop it belongs to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub(super) time: f64,
    pub(super) loop_number: u32,
}

/// The outcome of a step along a course.
pub(super) struct Travel {
    pub(super) to: Place,
    /// How often the time jumped from the end of the loop section to its start.
    pub(super) jumps: f64,
    /// Whether the time could go no further: at the end, or in an endless loop of no length.
    pub(super) blocked: bool,
    pub(super) finished: bool,
}

/// Positions with `start <= loop_start <= loop_end <= end`.
#[derive(Clone, Copy)]
pub(super) struct Course {
    sign: f64,
    start: f64,
    loop_start: f64,
    loop_end: f64,
    end: f64,
    loops: i32,
}

impl Course {
    #[inline]
    pub(super) fn new(settings: &Packed) -> Self {
        let sign = if settings.end_time < settings.start_time { -1.0 } else { 1.0 };
        let (start, end) = (sign * settings.start_time, sign * settings.end_time);
        // `max` and `min` skip NaN, which gives the loop times their defaults.
        let loop_start = (sign * settings.loop_start).max(start).min(end);
        let loop_end = (sign * settings.loop_end).min(end).max(loop_start);
        Self { sign, start, loop_start, loop_end, end, loops: settings.loops }
    }

    /// The times at which the loop section starts and ends.
    pub(super) fn section(&self) -> [f64; 2] {
        [self.time(self.loop_start), self.time(self.loop_end)]
    }

    /// Where the given loop begins.
    pub(super) fn beginning_of(&self, loop_number: u32) -> Place {
        let position = match loop_number {
            _ if self.loops == 0 => self.start,
            0 => self.start,
            _ if loop_number <= self.last_loop() => self.loop_start,
            _ => self.loop_end,
        };
        self.settle(Place { time: self.time(position), loop_number })
    }

    /// Brings a time into the range, and the loop number into the phase that holds that time.
    pub(super) fn settle(&self, place: Place) -> Place {
        let position = (self.sign * place.time).clamp(self.start, self.end);
        let last = self.last_loop();
        let (position, loop_number) = if self.loops == 0 || position < self.loop_start {
            (position, 0)
        } else if position < self.loop_end {
            (position, place.loop_number.clamp(1, last))
        } else if position == self.loop_end {
            (position, place.loop_number.clamp(1, last.saturating_add(1)))
        } else if self.loops > 0 {
            (position, last + 1)
        } else {
            (self.wrap(position - self.loop_end), place.loop_number.max(1))
        };
        Place { time: self.time(position), loop_number }
    }

    /// The time a signed `step` further on, if that is well inside the same phase, so that nothing else happens.
    #[inline]
    pub(super) fn glide(&self, from: Place, step: f64) -> Option<f64> {
        let (low, high) = match from.loop_number {
            _ if self.loops == 0 => (self.start, self.end),
            0 => (self.start, self.loop_start),
            number if number <= self.last_loop() => (self.loop_start, self.loop_end),
            _ => (self.loop_end, self.end),
        };
        let position = self.sign * from.time + step;
        (low + END_ALLOWANCE < position && position < high - END_ALLOWANCE).then(|| self.time(position))
    }

    /// Goes `step` towards the end.
    pub(super) fn travel(&self, from: Place, step: f64) -> Travel {
        let mut position = self.sign * from.time + step;
        let mut loop_number = from.loop_number;
        let mut jumps = 0.0;
        let stay = |position, loop_number, jumps| Travel {
            to: Place { time: self.time(position), loop_number },
            jumps,
            blocked: false,
            finished: false,
        };

        if self.loops != 0 && loop_number <= self.last_loop() {
            if position >= self.loop_start {
                loop_number = loop_number.max(1);
            }
            let (excess, length) = (position - self.loop_end, self.loop_end - self.loop_start);
            let repeats = if self.loops < 0 { f64::INFINITY } else { f64::from(self.last_loop() - loop_number.max(1)) };
            if excess < 0.0 && (repeats > 0.0 || position < self.end - END_ALLOWANCE) {
                return stay(position, loop_number, 0.0);
            }
            if length > 0.0 && excess >= 0.0 {
                jumps = ((excess - excess % length) / length).round().min(MAX_JUMPS) + 1.0;
                if jumps <= repeats {
                    return stay(self.wrap(excess), loop_number.saturating_add(jumps as u32), jumps);
                }
                jumps = repeats;
                position = self.loop_end + (excess - repeats * length).max(0.0);
            } else if self.loops < 0 {
                return Travel { blocked: true, ..stay(self.loop_end, loop_number, 0.0) };
            }
            loop_number = self.last_loop() + 1;
        }

        if position < self.end - END_ALLOWANCE {
            return stay(position, loop_number, jumps);
        }
        Travel { blocked: true, finished: true, ..stay(self.end, loop_number, jumps) }
    }

    /// Goes `step` towards the start. Counted loops count down; endless ones go on counting up.
    pub(super) fn retrace(&self, from: Place, step: f64) -> Travel {
        let mirror = Self {
            sign: -self.sign,
            start: -self.end,
            loop_start: -self.loop_end,
            loop_end: -self.loop_start,
            end: -self.start,
            loops: if self.loops < 0 && from.loop_number == 0 { 0 } else { self.loops },
        };
        let renumber = |place: Place| match self.loops {
            1.. => Place { loop_number: self.last_loop() + 1 - place.loop_number, ..place },
            _ => place,
        };
        let travel = mirror.travel(renumber(from), step);
        let to = renumber(travel.to);
        Travel { to: if travel.finished { self.settle(to) } else { to }, ..travel }
    }

    /// The position `excess` into the repeated loop section.
    fn wrap(&self, excess: f64) -> f64 {
        // An empty section has a NaN remainder, which `min` skips.
        (self.loop_start + excess % (self.loop_end - self.loop_start)).min(self.loop_end)
    }

    #[inline]
    fn last_loop(&self) -> u32 {
        u32::try_from(self.loops).unwrap_or(u32::MAX)
    }

    /// Adding zero turns −0 into +0.
    #[inline]
    fn time(&self, position: f64) -> f64 {
        self.sign * position + 0.0
    }
}
