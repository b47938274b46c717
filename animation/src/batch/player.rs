//! What ties one transform to a clip and a clock.

use super::{ClipIndex, LANES};

/// Plays a clip at the time `clocks[clock] * speed + offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Player {
    /// The clip, in the table that samples this player.
    pub clip: ClipIndex,
    /// An index into the clocks given to [`ClipTable::sample`](super::ClipTable::sample).
    pub clock: u32,
    /// The factor on the clock.
    pub speed: f32,
    /// Seconds added after the factor.
    pub offset: f32,
    /// Whether the time wraps into the clip's range instead of being clamped to it.
    pub looping: bool,
}

impl Player {
    /// Plays `clip` once, at the time of `clock`.
    pub const fn new(clip: ClipIndex, clock: u32) -> Self {
        Self { clip, clock, speed: 1.0, offset: 0.0, looping: false }
    }
}

/// The players, if any, of the lanes of a [`TransformBlock`](super::TransformBlock).
///
/// Methods panic if `lane` is not less than [`LANES`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlayerBlock {
    pub(super) clips: [u32; LANES],
    pub(super) clocks: [u32; LANES],
    pub(super) speeds: [f32; LANES],
    pub(super) offsets: [f32; LANES],
    pub(super) looping: u8,
    playing: u8,
}

impl PlayerBlock {
    /// No player in any lane.
    pub const EMPTY: Self = Self {
        clips: [ClipIndex::IDLE.0; LANES],
        clocks: [0; LANES],
        speeds: [1.0; LANES],
        offsets: [0.0; LANES],
        looping: 0,
        playing: 0,
    };

    /// Puts a player into `lane`, or empties it.
    #[inline]
    pub fn set(&mut self, lane: usize, player: Option<Player>) {
        let Player { clip, clock, speed, offset, looping } = player.unwrap_or(Player::new(ClipIndex::IDLE, 0));
        self.clips[lane] = clip.0;
        self.clocks[lane] = clock;
        self.speeds[lane] = speed;
        self.offsets[lane] = offset;
        let with_bit = |mask: u8, set: bool| (mask & !(1 << lane)) | (u8::from(set) << lane);
        self.looping = with_bit(self.looping, looping);
        self.playing = with_bit(self.playing, player.is_some());
    }

    /// The player in `lane`.
    #[inline]
    pub fn get(&self, lane: usize) -> Option<Player> {
        let player = Player {
            clip: ClipIndex(self.clips[lane]),
            clock: self.clocks[lane],
            speed: self.speeds[lane],
            offset: self.offsets[lane],
            looping: self.looping & (1 << lane) != 0,
        };
        (self.playing & (1 << lane) != 0).then_some(player)
    }

    /// Bit n is set if lane n has a player.
    #[inline]
    pub fn playing(&self) -> u8 {
        self.playing
    }

    /// Each lane's clock; 0 in empty lanes.
    #[inline]
    pub fn clocks(&self) -> &[u32; LANES] {
        &self.clocks
    }
}

impl Default for PlayerBlock {
    fn default() -> Self {
        Self::EMPTY
    }
}
