//! From the wall clock to the lengths of ticks.

use std::time::{Duration, Instant};

/// After a longer stall, such as a suspended machine, the scene goes on from where it was.
const LONGEST_TICK: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(super) struct Clock {
    last: Option<Instant>,
}

impl Clock {
    /// The seconds since the last call; 0 for the first.
    pub(super) fn tick(&mut self, now: Instant) -> f64 {
        self.last.replace(now).map_or(0.0, |last| (now - last).min(LONGEST_TICK).as_secs_f64())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_starts_with_the_first_tick_and_skips_stalls() {
        let (mut clock, start) = (Clock::default(), Instant::now());
        let ticks = [0, 125, 60_000, 60_125].map(|millis| clock.tick(start + Duration::from_millis(millis)));
        assert_eq!(ticks, [0.0, 0.125, 0.25, 0.125]);
    }
}
