//! The clock that plays a range of time: once, in loops, forward or backward.
//!
//! Whatever the input, the time stays finite and within the range, and a tick takes constant time.

mod course;
mod settings;
mod tick;

use course::{Course, Place};
pub use settings::TimelineSettings;
use settings::{HUGE, Packed};
pub use tick::Stretch;
use tick::Tick;

/// Whether a [`Timeline`] is moving, and which way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TimelineState {
    /// Not started, stopped, or at its end.
    Stopped,
    /// Held by [`Timeline::pause`].
    Paused,
    /// Running towards later times.
    RunningForward,
    /// Running towards earlier times.
    RunningBackward,
}

/// A clock that runs through an intro (loop 0), n loops (1 to n) and an outro (n + 1).
///
/// ```
/// use kulisse_animation::{Timeline, TimelineSettings};
///
/// let mut settings = TimelineSettings::once(0.0, 2.0);
/// settings.loops = 3;
/// let mut timeline = Timeline::new(settings);
/// timeline.start();
/// timeline.advance(4.5);
/// assert_eq!((timeline.time(), timeline.current_loop()), (0.5, 3));
/// timeline.advance(60.0);
/// assert_eq!((timeline.time(), timeline.was_running()), (2.0, true));
/// ```
#[derive(Clone, Debug)]
pub struct Timeline {
    settings: Packed,
    time: f64,
    loop_number: u32,
    auto_rewind: bool,
    mode: Mode,
    arrival: Arrival,
    stalled: bool,
    was_running: bool,
    /// Whether the last tick was the first to play its starting time.
    tick_began_afresh: bool,
    tick: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    Stopped,
    Paused,
    Running,
}

/// How the timeline came to its current time.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Arrival {
    Rewound,
    Sought,
    Played,
}

impl Timeline {
    /// A stopped timeline at its start.
    pub fn new(settings: TimelineSettings) -> Self {
        let mut timeline = Self {
            settings: Packed::new(&settings),
            time: 0.0,
            loop_number: 0,
            auto_rewind: settings.auto_rewind,
            mode: Mode::Stopped,
            arrival: Arrival::Rewound,
            stalled: false,
            was_running: false,
            tick_began_afresh: false,
            tick: Tick::default(),
        };
        timeline.rewind();
        timeline
    }

    /// The settings in force.
    pub fn settings(&self) -> TimelineSettings {
        self.settings.unpack(self.auto_rewind)
    }

    /// Applies at once, even while running. A timeline that is still rewound moves to the new start; any other keeps
    /// its time as far as the new range allows.
    pub fn set_settings(&mut self, settings: TimelineSettings) {
        self.settings = Packed::new(&settings);
        self.auto_rewind = settings.auto_rewind;
        match self.arrival {
            Arrival::Rewound => self.rewind(),
            _ => self.move_to(self.course().settle(self.place())),
        }
    }

    /// Runs on from the current time and loop, without rewinding.
    pub fn start(&mut self) {
        self.mode = Mode::Running;
    }

    /// Takes the settings, rewinds and starts.
    pub fn start_with(&mut self, settings: TimelineSettings) {
        self.set_settings(settings);
        self.rewind();
        self.start();
    }

    /// Holds a running timeline until [`start`](Self::start).
    pub fn pause(&mut self) {
        if self.is_running() {
            self.mode = Mode::Paused;
        }
    }

    /// Stops, and rewinds if [`auto_rewind`](TimelineSettings::auto_rewind) is set.
    pub fn stop(&mut self) {
        self.was_running |= self.mode != Mode::Stopped;
        self.mode = Mode::Stopped;
        if self.auto_rewind {
            self.rewind();
        }
    }

    /// Goes back to the beginning of the start loop, and keeps running if it was.
    pub fn rewind(&mut self) {
        self.move_to(self.course().beginning_of(self.settings.start_loop));
        self.arrival = Arrival::Rewound;
    }

    /// Stops, rewinds and clears [`was_running`](Self::was_running).
    pub fn reset(&mut self) {
        self.mode = Mode::Stopped;
        self.was_running = false;
        self.stalled = false;
        self.rewind();
    }

    /// Holds the time during the next [`advance`](Self::advance).
    pub fn stall(&mut self) {
        self.stalled = true;
    }

    /// Jumps to `time`, clamped to the range. Within the loop section the loop number stays. NaN is ignored.
    pub fn seek(&mut self, time: f64) {
        if !time.is_nan() {
            self.move_to(self.course().settle(Place { time, ..self.place() }));
            self.arrival = Arrival::Sought;
        }
    }

    /// Lets a tick of `dt` seconds pass. A negative or NaN one counts as 0.
    #[inline]
    pub fn advance(&mut self, dt: f64) {
        self.was_running = false;
        if std::mem::take(&mut self.stalled) || !self.is_running() {
            self.tick = Tick::default();
            self.tick_began_afresh = false;
            return;
        }
        let seconds = if dt > 0.0 { dt.min(HUGE) } else { 0.0 };
        match self.course().glide(self.place(), seconds * self.settings.time_scale) {
            Some(to) if self.arrival == Arrival::Played => {
                self.tick = Tick { from: self.time, to, seconds, ..Tick::default() };
                self.tick_began_afresh = false;
                self.time = to;
            }
            _ => self.play(seconds),
        }
    }

    /// A tick in which something may happen: the first one, a change of phase, a jump or the end.
    fn play(&mut self, dt: f64) {
        let (course, from, speed) = (self.course(), self.place(), self.settings.time_scale.abs());
        let step = dt * speed;
        let mut section = course.section();
        let travel = if self.settings.time_scale < 0.0 {
            section.reverse();
            course.retrace(from, step)
        } else {
            course.travel(from, step)
        };
        // Measured by the way covered, since subtracting what is left of a huge step would lose it.
        let seconds = if travel.blocked {
            let way = (travel.to.time - from.time) + travel.jumps * (section[1] - section[0]);
            if step > 0.0 { (way.abs() / speed).min(dt) } else { 0.0 }
        } else {
            dt
        };
        self.tick = Tick {
            from: from.time,
            to: travel.to.time,
            seconds,
            first_loop: from.loop_number,
            last_loop: travel.to.loop_number,
            jumps: travel.jumps,
            section,
        };
        self.move_to(travel.to);
        let played = step > 0.0 || travel.finished;
        self.tick_began_afresh = played && self.arrival != Arrival::Played;
        if played {
            self.arrival = Arrival::Played;
        }
        if travel.finished {
            self.stop();
        }
    }

    /// The current time in seconds.
    #[inline]
    pub fn time(&self) -> f64 {
        self.time
    }

    /// 0 in the intro, 1 to n in the loops and n + 1 after them. Without loops it is always 0.
    pub fn current_loop(&self) -> u32 {
        self.loop_number
    }

    /// Whether it is moving, and which way.
    pub fn state(&self) -> TimelineState {
        let backward = (self.settings.end_time < self.settings.start_time) != (self.settings.time_scale < 0.0);
        match self.mode {
            Mode::Stopped => TimelineState::Stopped,
            Mode::Paused => TimelineState::Paused,
            Mode::Running if backward => TimelineState::RunningBackward,
            Mode::Running => TimelineState::RunningForward,
        }
    }

    /// Whether it is neither stopped nor paused.
    #[inline]
    pub fn is_running(&self) -> bool {
        self.mode == Mode::Running
    }

    /// True from the moment it stops until the next [`advance`](Self::advance).
    #[inline]
    pub fn was_running(&self) -> bool {
        self.was_running
    }

    /// Whether the last tick reached `time`. Each crossing is reported by exactly one tick.
    pub fn has_passed_time(&self, time: f64) -> bool {
        self.times_passed(time) > 0
    }

    /// How often the last tick reached `time`, which is more than once if it spanned a whole loop.
    pub fn times_passed(&self, time: f64) -> u32 {
        self.tick.times_passed(time, self.tick_began_afresh)
    }

    /// Whether the loop with this number ended in the last tick.
    pub fn has_passed_loop(&self, number: u32) -> bool {
        self.tick.has_passed_loop(number)
    }

    /// Whether the last tick jumped from the end of the loop section to its start.
    #[inline]
    pub fn has_looped(&self) -> bool {
        self.tick.jumps > 0.0
    }

    /// The continuous pieces that the last tick played, in order; none if it did not run.
    ///
    /// Unless the time jumped in between, the first begins exactly where the last of the tick before ended. A tick of
    /// more than eight pieces lists the first seven and the last.
    pub fn stretches(&self) -> impl Iterator<Item = Stretch> + use<> {
        self.tick.stretches()
    }

    #[inline]
    fn course(&self) -> Course {
        Course::new(&self.settings)
    }

    #[inline]
    fn place(&self) -> Place {
        Place { time: self.time, loop_number: self.loop_number }
    }

    fn move_to(&mut self, place: Place) {
        (self.time, self.loop_number) = (place.time, place.loop_number);
    }
}

impl Default for Timeline {
    fn default() -> Self {
        Self::new(TimelineSettings::default())
    }
}
