//! Builds what the feed needs, and keeps count of what is on loan to it.

use std::sync::Arc;

use foldhash::HashMap;

use crate::mix::link::{Addition, Command, Litter, Progress};
use crate::mix::{MAX_EFFECTS, Player};
use crate::stream::{Blocks, Worker};
use crate::{AudioError, BusChange, Change, Fade, MASTER, Sound, Voice, VoiceId};

/// The storage of so many ended voices is kept, so that playing a preloaded sound allocates nothing.
const KEPT_PLAYERS: usize = 1024;

struct Loan {
    progress: Arc<Progress>,
    sounds: usize,
    has_blocks: bool,
}

pub(super) struct Ledger {
    pub(super) rate: u32,
    is_real_time: bool,
    /// Started for the first streamed voice.
    worker: Option<Worker>,
    last_id: u64,
    voices: HashMap<VoiceId, Loan>,
    spare: Vec<(Box<Player>, Vec<Arc<Sound>>)>,
    /// The name of each, and how many effects it has.
    pub(super) buses: Vec<(Box<str>, usize)>,
}

impl Ledger {
    pub(super) fn new(rate: u32, is_real_time: bool) -> Self {
        let (worker, last_id, voices, spare) = Default::default();
        Self { rate, is_real_time, worker, last_id, voices, spare, buses: vec![(MASTER.into(), 0)] }
    }

    pub(super) fn offset(&self, voice: VoiceId) -> Option<f64> {
        self.voices.get(&voice)?.progress.get()
    }

    pub(super) fn start(&mut self, voice: &Voice<'_>, bus: usize) -> Result<(VoiceId, Command), AudioError> {
        let blocks = self.blocks_if(voice.sounds.iter().any(|sound| sound.file().is_some()))?;
        let (room, mut sounds) = self.spare.pop().map_or((None, Vec::new()), |(room, sounds)| (Some(room), sounds));
        sounds.extend(voice.sounds.iter().filter(|sound| sound.frames() > 0).cloned());
        self.last_id += 1;
        let id = VoiceId::new(self.last_id);
        let progress = room.as_ref().map(|old| old.progress.clone()).unwrap_or_default();
        self.voices.insert(id, Loan { progress: progress.clone(), sounds: sounds.len(), has_blocks: blocks.is_some() });

        let player = Player::new(id, progress, voice, sounds, blocks, bus, self.rate);
        let boxed = match room {
            Some(mut room) => {
                *room = player;
                room
            }
            None => Box::new(player),
        };
        Ok((id, Command::Start(boxed)))
    }

    /// `None` if there is nothing to do.
    pub(super) fn change(&mut self, voice: VoiceId, change: Change, fade: Fade) -> Result<Option<Command>, AudioError> {
        let Some(has_blocks) = self.voices.get(&voice).map(|loan| loan.has_blocks) else { return Ok(None) };
        let Change::Enqueue(sound) = change else { return Ok(Some(Command::Change(voice, change, fade))) };
        let blocks = self.blocks_if(!has_blocks && sound.file().is_some())?;
        Ok(self.voices.get_mut(&voice).filter(|_| sound.frames() > 0).map(|loan| {
            (loan.sounds, loan.has_blocks) = (loan.sounds + 1, has_blocks || blocks.is_some());
            let mut sounds = Vec::with_capacity(loan.sounds);
            sounds.push(sound);
            Command::Append(voice, Box::new(Addition { sounds, blocks }))
        }))
    }

    pub(super) fn change_bus(&mut self, bus: usize, mut change: BusChange, fade: Fade) -> Result<Command, AudioError> {
        if let (BusChange::AddEffect(effect), (_, effects)) = (&mut change, &mut self.buses[bus]) {
            if *effects == MAX_EFFECTS {
                return Err(AudioError::TooManyEffects(MAX_EFFECTS));
            }
            effect.prepare(self.rate);
            *effects += 1;
        }
        Ok(Command::ChangeBus(bus, change, fade))
    }

    pub(super) fn recycle(&mut self, litter: Litter) {
        match litter {
            Litter::Player(mut player) => {
                self.voices.remove(&player.id);
                let sounds = player.clear();
                self.spare.extend((self.spare.len() < KEPT_PLAYERS).then_some((player, sounds)));
            }
            Litter::Effect(bus, _) => self.buses[bus].1 -= 1,
            Litter::Addition(_) => {}
        }
    }

    fn blocks_if(&mut self, is_needed: bool) -> Result<Option<Box<Blocks>>, AudioError> {
        if is_needed && self.is_real_time && self.worker.is_none() {
            self.worker = Some(Worker::spawn().map_err(|error| AudioError::Backend(error.into()))?);
        }
        Ok(is_needed.then(|| Box::new(Blocks::new(self.worker.as_ref()))))
    }
}
