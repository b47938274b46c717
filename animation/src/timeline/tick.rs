//! The record of what one tick played, from which its events and stretches follow.

/// Of the jumps in one tick, at most this many are listed with the loop that follows them.
const LISTED_JUMPS: u32 = 7;

/// A piece of a timeline that one tick played without a jump.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stretch {
    /// The seconds of the tick that had passed when the piece began.
    pub delay: f64,
    /// The seconds of the tick that the piece took; always positive.
    pub duration: f64,
    /// The timeline's time when the piece began.
    pub from: f64,
    /// The timeline's time when it ended.
    pub to: f64,
}

/// The default is a tick in which the timeline did not run.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tick {
    pub(super) from: f64,
    pub(super) to: f64,
    /// How long the time was running, which is less than the tick if it came to its end.
    pub(super) seconds: f64,
    pub(super) first_loop: u32,
    pub(super) last_loop: u32,
    /// How often the time jumped from `section[1]` to `section[0]`.
    pub(super) jumps: f64,
    pub(super) section: [f64; 2],
}

impl Tick {
    /// How often `time` was reached. The tick's own beginning was reached by the tick before, unless `from_counts`.
    pub(super) fn times_passed(&self, time: f64, from_counts: bool) -> u32 {
        let within = |a: f64, b: f64| u32::from(a.min(b) <= time && time <= a.max(b));
        let first_piece = |to| within(self.from, to) * u32::from(time != self.from || from_counts);
        let [loop_start, loop_end] = self.section;
        if self.jumps == 0.0 {
            return first_piece(self.to);
        }
        let whole_loops = within(loop_start, loop_end) * (self.jumps - 1.0) as u32;
        whole_loops.saturating_add(first_piece(loop_end) + within(loop_start, self.to))
    }

    pub(super) fn has_passed_loop(&self, number: u32) -> bool {
        let (first, last) = (self.first_loop, self.last_loop);
        number != last && (first.min(last)..=first.max(last)).contains(&number)
    }

    pub(super) fn stretches(self) -> impl Iterator<Item = Stretch> {
        let listed = (self.jumps as u32).min(LISTED_JUMPS);
        (0..=listed).map(move |index| self.stretch(index, listed)).filter(|stretch| stretch.duration > 0.0)
    }

    /// The piece after `index` jumps; the one numbered `last` is the piece after all of them.
    fn stretch(&self, index: u32, last: u32) -> Stretch {
        if last == 0 {
            return Stretch { delay: 0.0, duration: self.seconds, from: self.from, to: self.to };
        }
        let [loop_start, loop_end] = self.section;
        let (head, length) = ((loop_end - self.from).abs(), (loop_end - loop_start).abs());
        let distance = head + (self.jumps - 1.0) * length + (self.to - loop_start).abs();
        let seconds_until = |jump: f64| self.seconds * ((head + (jump - 1.0) * length) / distance);
        let (from, to, begins, ends) = match index {
            0 => (self.from, loop_end, 0.0, seconds_until(1.0)),
            _ if index == last => (loop_start, self.to, seconds_until(self.jumps), self.seconds),
            _ => (loop_start, loop_end, seconds_until(index.into()), seconds_until((index + 1).into())),
        };
        Stretch { delay: begins, duration: ends - begins, from, to }
    }
}
