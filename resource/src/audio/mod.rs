//! What a scene asks of whatever makes its sound.
//!
//! Every command carries the scene time, in seconds, at which it takes effect. A file writer places it on that
//! exact sample; a device plays it a short, constant while later.

mod change;
mod effect;
mod voice;

pub use change::{BusChange, Change, Fade, FadeCurve};
pub use effect::Effect;
pub use voice::{LoopRegion, Rolloff, Voice, VoiceId};

/// One sample for the left and one for the right. Full scale is 1.
pub type Frame = [f32; 2];

/// The bus that all others feed.
pub const MASTER: &str = "master";

/// A sample that keeps every sum in a mixer finite and fast: no NaN, at most 120 dB above full scale, and not subnormal.
#[inline]
pub fn playable(sample: f32) -> f32 {
    if (1e-20..f32::INFINITY).contains(&sample.abs()) { sample.clamp(-1e6, 1e6) } else { 0.0 }
}

/// Why a sound cannot be played.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AudioError {
    /// A name would make one bus too many.
    #[error("there is no room for the bus `{name}`: a mixer has at most {limit}")]
    TooManyBuses {
        /// The bus that was asked for.
        name: String,
        /// How many there can be.
        limit: usize,
    },
    /// A bus has no room for another effect.
    #[error("a bus takes at most {0} effects")]
    TooManyEffects(usize),
    /// The machine has no sound card.
    #[error("there is no sound card")]
    NoDevice,
    /// No sound card has this id or name.
    #[error("there is no sound card called `{0}`")]
    UnknownDevice(String),
    /// The time lies beyond what a WAV file can hold.
    #[error("a WAV file cannot hold more than {} hours and {} minutes", .minutes / 60, .minutes % 60)]
    FileTooLong {
        /// How many whole minutes fit, at the mixer's rate.
        minutes: u64,
    },
    /// The device, the file or a thread failed.
    #[error(transparent)]
    Backend(Box<dyn std::error::Error + Send + Sync>),
}

/// A mixer with somewhere to send its sound. Commands to one voice come in the order of their times.
pub trait AudioOutput {
    /// Starts a voice at `time`.
    fn start(&mut self, time: f64, voice: &Voice<'_>) -> Result<VoiceId, AudioError>;

    /// Begins to change a voice at `time`. Nothing happens to one that has ended.
    fn change(&mut self, time: f64, voice: VoiceId, change: Change, fade: Fade) -> Result<(), AudioError>;

    /// Begins to change a bus at `time`. A bus exists from when it is first named.
    fn change_bus(&mut self, time: f64, bus: &str, change: BusChange, fade: Fade) -> Result<(), AudioError>;

    /// Whether a voice is yet to start, sounds or is paused.
    fn is_playing(&self, voice: VoiceId) -> bool;

    /// Says that every command before `time` has been given, so the sound up to there can be mixed.
    fn advance(&mut self, time: f64) -> Result<(), AudioError>;
}
