//! The end of a mixer that takes commands.

mod clock;
mod handles;
mod ledger;
mod outbox;
mod scene;
mod settings;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use rtrb::RingBuffer;

pub use self::handles::{BusMut, VoiceMut};
use self::ledger::Ledger;
use self::outbox::{AT_ONCE, Outbox};
use self::scene::Schedule;
pub use self::settings::Settings;
use crate::glam::Affine3A;
use crate::mix::link::{Command, SENT_COMMANDS, Status, WAITING_COMMANDS};
use crate::mix::{Bus, Listener, MAX_BUSES, MAX_EFFECTS};
use crate::{AudioError, Fade, Feed, Sound, Voice, VoiceId, frame_at};

/// Plays sounds. No call waits for the audio thread, and none has to be made regularly, but see [`Mixer::flush`].
pub struct Mixer {
    /// Dropped first, so that the callback has ended before what it plays is let go.
    #[cfg(feature = "device")]
    pub(crate) keeper: Option<crate::device::Keeper>,
    outbox: Outbox,
    ledger: Ledger,
    status: Arc<Status>,
    schedule: Schedule,
}

impl Mixer {
    /// A mixer whose feed you call from an audio callback of your own. Long sounds are decoded by a worker thread.
    pub fn real_time(settings: &Settings) -> (Self, Feed) {
        Self::new(settings, true)
    }

    /// A mixer whose feed decodes long sounds itself, so that the same commands always give the same frames.
    pub fn offline(settings: &Settings) -> (Self, Feed) {
        Self::new(settings, false)
    }

    fn new(settings: &Settings, is_real_time: bool) -> (Self, Feed) {
        let rate = settings.rate.unwrap_or(48_000).clamp(8000, Sound::MAX_RATE);
        let (max_voices, status) = (settings.max_voices.min(1 << 16), Arc::<Status>::default());
        // One more of each may be in the hands of either end.
        let loans = SENT_COMMANDS + WAITING_COMMANDS + max_voices + MAX_BUSES * MAX_EFFECTS + 2;
        let ((sender, commands), (bin, litter)) = (RingBuffer::new(SENT_COMMANDS), RingBuffer::new(loans));
        let mixer = Self {
            #[cfg(feature = "device")]
            keeper: None,
            outbox: Outbox::new(sender, litter),
            ledger: Ledger::new(rate, is_real_time),
            status: status.clone(),
            schedule: Schedule::new(rate, is_real_time),
        };
        (mixer, Feed::new(rate, max_voices, commands, bin, status))
    }

    /// Starts a sound or a [`Voice`] with the next frame that is mixed. It needs no care, and ends by itself.
    pub fn play<'a>(&mut self, voice: impl Into<Voice<'a>>) -> Result<VoiceId, AudioError> {
        self.play_at(f64::NEG_INFINITY, voice)
    }

    /// Starts it on the frame that is nearest to `time` on the mixer's [clock](Self::now), or at once if that is past.
    pub fn play_at<'a>(&mut self, time: f64, voice: impl Into<Voice<'a>>) -> Result<VoiceId, AudioError> {
        let (id, command) = self.prepare(&voice.into())?;
        self.send(frame_at(time, self.rate()), command);
        Ok(id)
    }

    /// For changing a voice. Nothing happens to one that has ended.
    pub fn voice(&mut self, voice: VoiceId) -> VoiceMut<'_> {
        VoiceMut::new(self, voice)
    }

    /// For changing a bus. It exists from when it is first named, and feeds the [master](Self::master).
    pub fn bus(&mut self, name: &str) -> Result<BusMut<'_>, AudioError> {
        self.bus_number(name).map(|number| BusMut::new(self, number))
    }

    /// The bus that all sound passes last.
    pub fn master(&mut self) -> BusMut<'_> {
        BusMut::new(self, 0)
    }

    /// Moves the ear that hears the voices with a position. Its +X is its right, and its scale does not count.
    pub fn set_listener(&mut self, transform: impl Into<Affine3A>, fade: impl Into<Fade>) {
        self.send(AT_ONCE, Command::MoveListener(Listener::new(transform.into()), fade.into()));
    }

    /// Whether a voice is yet to start, sounds or is paused.
    pub fn is_playing(&self, voice: VoiceId) -> bool {
        self.offset(voice).is_some()
    }

    /// How many seconds into its sequence a voice has been mixed; `None` once it has ended.
    pub fn offset(&self, voice: VoiceId) -> Option<f64> {
        self.ledger.offset(voice)
    }

    /// The seconds of sound that have been mixed.
    pub fn now(&self) -> f64 {
        self.status.now.load(Relaxed) as f64 / f64::from(self.rate())
    }

    /// Frames a second.
    pub fn rate(&self) -> u32 {
        self.ledger.rate
    }

    /// How many voices sound or are paused.
    pub fn voices(&self) -> usize {
        self.status.voices.load(Relaxed)
    }

    /// For how many frames in all a streamed voice was silent, because its file was not decoded in time.
    pub fn starved_frames(&self) -> u64 {
        self.status.starved_frames.load(Relaxed)
    }

    fn prepare(&mut self, voice: &Voice<'_>) -> Result<(VoiceId, Command), AudioError> {
        let bus = self.bus_number(voice.bus)?;
        self.ledger.start(voice, bus)
    }

    fn bus_number(&mut self, name: &str) -> Result<usize, AudioError> {
        self.flush();
        let buses = &mut self.ledger.buses;
        if let Some(number) = buses.iter().position(|(known, _)| **known == *name || name.is_empty()) {
            return Ok(number);
        }
        if buses.len() == MAX_BUSES {
            return Err(AudioError::TooManyBuses { name: name.to_owned(), limit: MAX_BUSES });
        }
        buses.push((name.into(), 0));
        self.send(AT_ONCE, Command::AddBus(Box::new(Bus::new(self.rate()))));
        Ok(self.ledger.buses.len() - 1)
    }

    pub(crate) fn send(&mut self, frame: i64, command: Command) {
        self.outbox.send(Some((frame, command)), |litter| self.ledger.recycle(litter));
    }

    /// Frees what has ended, and sends what has had to wait, as every command does.
    ///
    /// Only 2,048 commands fit on the way to the feed. After more at once, call this between its fills.
    pub fn flush(&mut self) {
        self.outbox.send(None, |litter| self.ledger.recycle(litter));
    }
}
