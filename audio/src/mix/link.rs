//! What passes between a mixer and its feed.
//!
//! All that needs memory is built by the mixer, lent to the feed in a box, and sent back to be freed.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI64, AtomicU64, AtomicUsize};

use rtrb::Producer;

use super::{Bus, Listener, Player};
use crate::stream::Blocks;
use crate::{BusChange, Change, Effect, Fade, Sound, VoiceId};

/// So many commands can be sent between two periods.
pub(crate) const SENT_COMMANDS: usize = 2048;
/// So many can wait in the feed for their frames.
pub(crate) const WAITING_COMMANDS: usize = 4096;

/// A command and its frame. One that is late takes effect at once.
pub(crate) type Timed = (i64, Command);

pub(crate) enum Command {
    Start(Box<Player>),
    /// Never [`Change::Enqueue`], which is `Append`.
    Change(VoiceId, Change, Fade),
    Append(VoiceId, Box<Addition>),
    AddBus(Box<Bus>),
    ChangeBus(usize, BusChange, Fade),
    MoveListener(Listener, Fade),
}

pub(crate) struct Addition {
    /// The new ones, with room for the old.
    pub(crate) sounds: Vec<Arc<Sound>>,
    /// For the first streamed sound of a voice.
    pub(crate) blocks: Option<Box<Blocks>>,
}

/// What the feed is done with.
#[expect(dead_code, reason = "some of it only comes back to be dropped")]
pub(crate) enum Litter {
    Player(Box<Player>),
    Addition(Box<Addition>),
    Effect(usize, Box<dyn Effect>),
}

/// It has room for all that can be on loan at once.
pub(super) struct Bin(pub(super) Producer<Litter>);

impl Bin {
    pub(super) fn throw(&mut self, litter: Litter) {
        if let Litter::Player(player) = &litter {
            player.progress.set(None);
        }
        let pushed = self.0.push(litter);
        debug_assert!(pushed.is_ok(), "the mixer empties the bin before each loan");
    }
}

/// What the feed tells the mixer.
#[derive(Default)]
pub(crate) struct Status {
    /// The frame that is mixed next.
    pub(crate) now: AtomicI64,
    /// How many frames were last asked for at once.
    pub(crate) period: AtomicI64,
    pub(crate) voices: AtomicUsize,
    pub(crate) starved_frames: AtomicU64,
}

/// The seconds into its sequence at which a voice stands, as the bits of a float. NaN once it has ended.
#[derive(Default)]
pub(crate) struct Progress(AtomicU64);

impl Progress {
    pub(crate) fn get(&self) -> Option<f64> {
        Some(f64::from_bits(self.0.load(Relaxed))).filter(|seconds| !seconds.is_nan())
    }

    pub(super) fn set(&self, seconds: Option<f64>) {
        self.0.store(seconds.unwrap_or(f64::NAN).to_bits(), Relaxed);
    }
}
