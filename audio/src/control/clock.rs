//! Maps scene time to the frames of a device.
//!
//! The two clocks are a constant apart, so the distances between commands are exact. Only when a stall or drift has
//! moved them too far is that constant chosen again.

use crate::frame_at;

/// A frame's commands are given at its end, so the scene must stay ahead of the device by a frame's length.
const LEAST_LEAD_SECONDS: f64 = 0.02;
/// How unevenly frames may come.
const JITTER_SECONDS: f64 = 0.02;

pub(super) struct Clock {
    rate: u32,
    /// What to add to a frame of the scene.
    offset: Option<i64>,
}

impl Clock {
    pub(super) fn new(rate: u32) -> Self {
        Self { rate, offset: None }
    }

    /// Notes that the scene is at `time` while the device, which takes `period` frames at once, has mixed `mixed`.
    pub(super) fn synchronise(&mut self, time: f64, mixed: i64, period: i64) {
        let tolerance = frame_at(JITTER_SECONDS, self.rate) + period;
        let wanted = mixed + frame_at(LEAST_LEAD_SECONDS, self.rate) + tolerance;
        if self.offset.is_none() || self.device_frame(time).abs_diff(wanted) > tolerance.unsigned_abs() {
            self.offset = Some(wanted.saturating_sub(frame_at(time, self.rate)));
        }
    }

    pub(super) fn device_frame(&self, time: f64) -> i64 {
        frame_at(time, self.rate).saturating_add(self.offset.unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// At 1000 frames a second and a period of 10, the latency is 20 + 20 + 10 frames and the tolerance 30.
    fn synchronised() -> Clock {
        let mut clock = Clock::new(1000);
        clock.synchronise(5.0, 100, 10);
        assert_eq!(clock.device_frame(5.0), 150);
        clock
    }

    #[test]
    fn jitter_leaves_the_mapping_alone() {
        let mut clock = synchronised();
        for (time, mixed) in [(6.0, 1130), (7.0, 2070)] {
            clock.synchronise(time, mixed, 10);
            assert_eq!(clock.device_frame(5.0), 150);
        }
    }

    #[test]
    fn a_stall_of_either_side_restores_the_latency() {
        for mixed in [1131, 9000, 1069, 100] {
            let mut clock = synchronised();
            clock.synchronise(6.0, mixed, 10);
            assert_eq!(clock.device_frame(6.0), mixed + 50);
        }
    }
}
