//! A mixer as the output of a scene, whose commands carry its own time.

use std::collections::VecDeque;
use std::sync::atomic::Ordering::Relaxed;

use super::Mixer;
use super::clock::Clock;
use crate::mix::link::Command;
use crate::{AudioError, AudioOutput, BusChange, Change, Fade, Voice, VoiceId, frame_at};

/// The commands that wait for the scene to advance past them.
pub(super) struct Schedule {
    /// In the order of their times.
    commands: VecDeque<(f64, Command)>,
    /// The time of the last command that was given, which stands in for one that is NaN.
    last_time: f64,
    /// Offline, the scene's time is the mixer's.
    clock: Option<Clock>,
    /// That of the last command that was sent. Setting the clock must not let a later one overtake it.
    last_frame: i64,
}

impl Schedule {
    pub(super) fn new(rate: u32, is_real_time: bool) -> Self {
        Self { commands: VecDeque::new(), last_time: 0.0, clock: is_real_time.then(|| Clock::new(rate)), last_frame: 0 }
    }

    fn add(&mut self, time: f64, command: Command) {
        if !time.is_nan() {
            self.last_time = time;
        }
        let position = self.commands.partition_point(|(due, _)| *due <= self.last_time);
        self.commands.insert(position, (self.last_time, command));
    }
}

impl Mixer {
    /// Takes the scene's earliest command and its time, if that is no later than `time`.
    pub(crate) fn take_due(&mut self, time: f64) -> Option<(f64, Command)> {
        self.schedule.commands.pop_front_if(|(due, _)| *due <= time)
    }
}

/// In real time, a command is mixed a short and constant while after its time. It leaves with the next `advance`.
impl AudioOutput for Mixer {
    fn start(&mut self, time: f64, voice: &Voice<'_>) -> Result<VoiceId, AudioError> {
        let (id, command) = self.prepare(voice)?;
        self.schedule.add(time, command);
        Ok(id)
    }

    fn change(&mut self, time: f64, voice: VoiceId, change: Change, fade: Fade) -> Result<(), AudioError> {
        let command = self.ledger.change(voice, change, fade)?;
        command.into_iter().for_each(|command| self.schedule.add(time, command));
        Ok(())
    }

    fn change_bus(&mut self, time: f64, bus: &str, change: BusChange, fade: Fade) -> Result<(), AudioError> {
        let bus = self.bus_number(bus)?;
        self.ledger.change_bus(bus, change, fade).map(|command| self.schedule.add(time, command))
    }

    fn is_playing(&self, voice: VoiceId) -> bool {
        Mixer::is_playing(self, voice)
    }

    fn advance(&mut self, time: f64) -> Result<(), AudioError> {
        if let Some(clock) = &mut self.schedule.clock {
            clock.synchronise(time, self.status.now.load(Relaxed), self.status.period.load(Relaxed));
        }
        self.flush();
        while let Some((due, command)) = self.take_due(time) {
            let Schedule { clock, last_frame, .. } = &mut self.schedule;
            let frame = clock.as_ref().map_or(frame_at(due, self.ledger.rate), |clock| clock.device_frame(due));
            *last_frame = frame.max(*last_frame);
            self.send(self.schedule.last_frame, command);
        }
        Ok(())
    }
}
