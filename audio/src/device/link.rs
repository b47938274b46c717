//! The two ends of the way from the program's thread to the audio callback.
//!
//! The callback's end never locks, allocates, frees or decodes.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI64};

use rtrb::{Consumer, Producer, RingBuffer};

use super::clock::Clock;
use crate::Frame;
use crate::mix::{Command, Mixer, Sequence};
use crate::schedule::Schedule;

const QUEUE_LENGTH: usize = 4096;

/// What the device's side tells the program's.
#[derive(Default)]
pub(super) struct Status {
    mixed: AtomicI64,
    /// How many frames the device last asked for at once.
    period: AtomicI64,
    lost: AtomicBool,
}

impl Status {
    pub(super) fn note_period(&self, frames: usize) {
        self.period.store(frames as i64, Relaxed);
    }

    pub(super) fn note_loss(&self) {
        self.lost.store(true, Relaxed);
    }
}

pub(super) struct Sender {
    queue: Producer<(i64, Command)>,
    clock: Clock,
    /// A share in whatever the callback may hold, so that it is never the one to free it.
    lent: Vec<Sequence>,
    status: Arc<Status>,
}

pub(super) struct Receiver {
    queue: Consumer<(i64, Command)>,
    mixer: Mixer,
    mixed: i64,
    pub(super) status: Arc<Status>,
}

pub(super) fn link(rate: u32) -> (Sender, Receiver) {
    let ((producer, consumer), status) = (RingBuffer::new(QUEUE_LENGTH), Arc::<Status>::default());
    let sender = Sender { queue: producer, clock: Clock::new(rate), lent: Vec::new(), status: status.clone() };
    (sender, Receiver { queue: consumer, mixer: Mixer::new(rate), mixed: 0, status })
}

impl Sender {
    /// Sends the commands up to `time`. Those that find the queue full stay in `schedule` for the next call.
    pub(super) fn send_due(&mut self, schedule: &mut Schedule, time: f64) {
        if self.status.lost.load(Relaxed) {
            while schedule.take_due(time).is_some() {}
            return;
        }
        self.lent.retain(|sequence| Arc::strong_count(sequence) > 1);
        self.clock.synchronise(time, self.status.mixed.load(Relaxed), self.status.period.load(Relaxed));
        while !self.queue.is_full()
            && let Some((due, command)) = schedule.take_due(time)
        {
            if let Command::Play { sequence, .. } = &command {
                self.lent.push(sequence.clone());
            }
            let pushed = self.queue.push((self.clock.device_frame(due), command));
            debug_assert!(pushed.is_ok(), "only this end fills the queue");
        }
    }
}

impl Receiver {
    /// Mixes the next frames, with each command on its own frame, or at once if it is late.
    pub(super) fn fill(&mut self, mut output: &mut [Frame]) {
        while !output.is_empty() {
            let wait = self.queue.peek().map_or(i64::MAX, |(due, _)| due.saturating_sub(self.mixed));
            if wait <= 0
                && let Ok((_, command)) = self.queue.pop()
            {
                self.mixer.apply(command);
                continue;
            }
            let (now, later) = output.split_at_mut(wait.min(output.len() as i64) as usize);
            self.mixer.mix(now);
            self.mixed += now.len() as i64;
            output = later;
        }
        self.status.mixed.store(self.mixed, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use kulisse_resource::Sound;
    use kulisse_resource::audio::{Voice, VoiceId};
    use kulisse_resource::vfs::Bytes;

    use super::*;

    const RATE: u32 = 48_000;
    /// 40 ms, with a device that has told no period.
    const LATENCY: usize = 1920;

    fn play_tone(schedule: &mut Schedule, time: f64) -> VoiceId {
        let encoded = Bytes::new(include_bytes!("../../tests/audio/tone.ogg"));
        let sounds = [Arc::new(Sound::new("tone", encoded, 100, RATE, 1).unwrap())];
        let mut voice = Voice::new(&sounds);
        voice.looping = true;
        schedule.play(time, &voice).unwrap()
    }

    /// Where the sound begins in the next `frames`.
    fn onset(receiver: &mut Receiver, frames: usize) -> Option<usize> {
        let mut output = vec![[0.0; 2]; frames];
        output.chunks_mut(333).for_each(|period| receiver.fill(period));
        output.iter().position(|frame| *frame != [0.0; 2])
    }

    #[test]
    fn a_voice_starts_on_its_frame_one_latency_later() {
        let ((mut sender, mut receiver), mut schedule) = (link(RATE), Schedule::default());
        play_tone(&mut schedule, 7.0 - 100.0 / 48_000.0);
        sender.send_due(&mut schedule, 7.0);
        assert_eq!(onset(&mut receiver, 4000), Some(LATENCY - 100));
    }

    #[test]
    fn a_full_queue_loses_no_stop() {
        let ((mut sender, mut receiver), mut schedule) = (link(RATE), Schedule::default());
        let voice = play_tone(&mut schedule, 0.0);
        (0..QUEUE_LENGTH).for_each(|_| schedule.set_volume(0.0, voice, 0.5));
        schedule.stop(0.0, voice);
        sender.send_due(&mut schedule, 0.0);
        assert_eq!(onset(&mut receiver, 4800), Some(LATENCY));

        sender.send_due(&mut schedule, 0.1);
        assert_eq!(onset(&mut receiver, 240), Some(0));
        assert_eq!(onset(&mut receiver, 4800), None);
    }

    #[test]
    fn a_sequence_is_freed_by_the_sender_once_it_has_ended() {
        let ((mut sender, mut receiver), mut schedule) = (link(RATE), Schedule::default());
        let voice = play_tone(&mut schedule, 0.0);
        schedule.stop(0.01, voice);
        sender.send_due(&mut schedule, 0.01);
        let sequence = Arc::downgrade(&sender.lent[0]);
        onset(&mut receiver, 4800);
        assert_eq!(sequence.strong_count(), 1);
        sender.send_due(&mut schedule, 0.11);
        assert_eq!(sequence.strong_count(), 0);
    }
}
