//! The baked clips of a scene, and the loop that samples them.

use std::collections::BTreeMap;
use std::sync::Arc;

use fearless_simd::{Simd, dispatch};

use super::curves::Curves;
use super::grid::{self, Cell, Grid, IDLE_CELL, IDLE_GRID};
use super::locate::Cursors;
use super::segment::Segment;
use super::{InstructionSet, PlayerBlock, TransformBlock, bake, evaluate, lanes_in, locate};
use crate::{Channels, Clip};

/// How many blocks go through one stage before the next. Each stage is a chain of dependent loads, and the processor
/// overlaps those of neighbouring blocks only in a short loop.
const BATCH: usize = 8;

/// A clip, restricted to some channels, in the [`ClipTable`] that returned this index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClipIndex(pub(super) u32);

impl ClipIndex {
    /// Drives nothing, in every table.
    pub(super) const IDLE: Self = Self(0);
}

/// Clips baked for sampling the transforms of many players at once. It keeps its clips alive.
///
/// ```
/// use std::sync::Arc;
/// use kulisse_animation::{glam::Vec3, *};
///
/// let rise = Arc::new(Clip::builder().position(Track::linear([(0.0, Vec3::ZERO), (1.0, Vec3::Y)])?).build());
/// let mut table = ClipTable::default();
/// let mut player = Player::new(table.insert(&rise, Channels::ALL), 0);
/// player.looping = true;
///
/// let mut players = [PlayerBlock::EMPTY];
/// players[0].set(5, Some(player));
/// let mut transforms = [TransformBlock::IDENTITY];
/// table.sample(InstructionSet::best(), &players, &[3.25], &mut transforms);
/// assert_eq!(transforms[0].get(5).translation.y, 0.25);
/// # Ok::<(), TrackError>(())
/// ```
#[derive(Clone, Debug)]
pub struct ClipTable {
    /// By the clip's address, which `sources` keeps from being reused, and the bits of the channels.
    indices: BTreeMap<(usize, u32), ClipIndex>,
    /// These two by [`ClipIndex`].
    sources: Vec<Option<(Arc<Clip>, Channels)>>,
    grids: Vec<Grid>,
    cells: Vec<Cell>,
    segments: Vec<Segment>,
    curves: Curves,
}

impl Default for ClipTable {
    fn default() -> Self {
        Self {
            indices: BTreeMap::new(),
            sources: vec![None],
            grids: vec![IDLE_GRID],
            cells: vec![IDLE_CELL],
            segments: vec![Segment::default()],
            curves: Curves::new(),
        }
    }
}

impl ClipTable {
    /// Bakes the clip's transform tracks among `channels`, unless the table has those tracks of this `Arc` already.
    pub fn insert(&mut self, clip: &Arc<Clip>, channels: Channels) -> ClipIndex {
        let channels = channels & clip.channels() & Channels::TRANSFORM;
        if channels.is_empty() {
            return ClipIndex::IDLE;
        }
        *self.indices.entry((Arc::as_ptr(clip).addr(), channels.bits())).or_insert_with(|| {
            let index = ClipIndex(self.grids.len() as u32);
            let segments = bake::bake(clip, channels, &mut self.curves);
            self.grids.push(grid::build(&segments, self.segments.len(), &mut self.cells));
            self.segments.extend(segments);
            self.sources.push(Some((Arc::clone(clip), channels)));
            index
        })
    }

    /// Does what [`Clip::apply`] does, up to rounding, for each player and the same lane of the same block of `out`.
    ///
    /// Lanes without a player and channels without a track keep their bits, and no lane affects another. A clock that
    /// is missing reads 0, a clip that is missing drives nothing, and blocks without a partner are skipped. Nothing is
    /// allocated.
    pub fn sample(&self, set: InstructionSet, players: &[PlayerBlock], clocks: &[f32], out: &mut [TransformBlock]) {
        dispatch!(set.level(), simd => self.sample_with(simd, players, clocks, out));
    }

    #[inline(always)]
    fn sample_with<S: Simd>(&self, simd: S, players: &[PlayerBlock], clocks: &[f32], out: &mut [TransformBlock]) {
        let mut cursors = [Cursors::IDLE; BATCH];
        for (players, out) in players.chunks(BATCH).zip(out.chunks_mut(BATCH)) {
            for (players, cursors) in players.iter().zip(&mut cursors) {
                if players.playing() != 0 {
                    *cursors = locate::cells(simd, &self.grids, players, clocks);
                }
            }
            for (players, cursors) in players.iter().zip(&mut cursors) {
                if players.playing() != 0 {
                    locate::segments(simd, &self.cells, &self.segments, cursors);
                }
            }
            for ((players, cursors), out) in players.iter().zip(&cursors).zip(out) {
                if players.playing() != 0 {
                    let unbaked = evaluate::block(simd, &self.segments, &self.curves, cursors, out);
                    if unbaked != 0 {
                        self.apply_clips(unbaked, players, cursors, out);
                    }
                }
            }
        }
    }

    #[cold]
    fn apply_clips(&self, lanes: u8, players: &PlayerBlock, cursors: &Cursors, out: &mut TransformBlock) {
        for lane in lanes_in(lanes) {
            if let Some(Some((clip, channels))) = self.sources.get(players.clips[lane] as usize) {
                let mut transform = out.get(lane);
                clip.apply(cursors.times[lane], *channels, &mut transform);
                out.set(lane, transform);
            }
        }
    }
}
