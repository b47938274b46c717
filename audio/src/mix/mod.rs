//! The end of a mixer that makes the sound.
//!
//! ```text
//! voices ─► bus: effects, filter, volume ─► master bus: the same ─► limiter ─► frames
//! ```

mod bus;
mod cursor;
mod glide;
pub(crate) mod kernel;
mod limiter;
pub(crate) mod link;
mod low_pass;
mod playlist;
mod space;
mod voice;

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use rtrb::{Consumer, Producer};

pub(crate) use self::bus::{Bus, MAX_EFFECTS};
use self::limiter::Limiter;
use self::link::{Bin, Command, Litter, Status, Timed, WAITING_COMMANDS};
pub(crate) use self::space::Listener;
pub(crate) use self::voice::Player;
use self::voice::Stage;
use crate::{Frame, VoiceId};

/// The master bus, which is number 0, among them.
pub(crate) const MAX_BUSES: usize = 256;
/// The most that are mixed in one go.
const CHUNK_FRAMES: usize = 512;

/// Makes the frames that its [`Mixer`](crate::Mixer) asks for. They do not depend on the sizes of the buffers.
///
/// That of [`Mixer::real_time`](crate::Mixer::real_time) never locks, allocates, frees or decodes, until it is dropped.
#[expect(clippy::vec_box, reason = "taking them out of their boxes would free those")]
pub struct Feed {
    commands: Consumer<Timed>,
    /// In the order of their frames.
    waiting: VecDeque<Timed>,
    bin: Bin,
    status: Arc<Status>,
    stage: Stage,
    /// In the order of their ids.
    players: Vec<(VoiceId, Box<Player>)>,
    max_voices: usize,
    /// Whether a voice has started on this frame.
    has_started: bool,
    buses: Vec<Box<Bus>>,
    limiter: Limiter,
}

impl Feed {
    pub(crate) fn new(
        rate: u32,
        max_voices: usize,
        commands: Consumer<Timed>,
        litter: Producer<Litter>,
        status: Arc<Status>,
    ) -> Self {
        let mut buses = Vec::with_capacity(MAX_BUSES);
        buses.push(Box::new(Bus::new(rate)));
        Self {
            commands,
            waiting: VecDeque::with_capacity(WAITING_COMMANDS),
            bin: Bin(litter),
            status,
            stage: Stage { level: fearless_simd::Level::new(), rate, now: 0, listener: Listener::default() },
            players: Vec::with_capacity(max_voices),
            max_voices,
            has_started: false,
            buses,
            limiter: Limiter::new(rate),
        }
    }

    /// Frames a second.
    pub fn rate(&self) -> u32 {
        self.stage.rate
    }

    /// Overwrites `output` with the next frames, which lie within full scale.
    pub fn fill(&mut self, output: &mut [Frame]) {
        self.note_period(output.len());
        self.fill_part(output);
    }

    pub(crate) fn note_period(&self, frames: usize) {
        self.status.period.store(frames as i64, Relaxed);
    }

    /// [`Feed::fill`] for less than a period.
    pub(crate) fn fill_part(&mut self, mut output: &mut [Frame]) {
        self.receive();
        while !output.is_empty() {
            let wait = self.waiting.front().map_or(i64::MAX, |(due, _)| due - self.stage.now);
            let (now, later) = output.split_at_mut(wait.min(output.len().min(CHUNK_FRAMES) as i64) as usize);
            self.mix(now);
            output = later;
            while let Some((_, command)) = self.waiting.pop_front_if(|(due, _)| *due <= self.stage.now) {
                self.apply(command);
            }
        }
        self.players.iter().for_each(|(_, player)| player.progress.set(player.cursor.seconds()));
        self.status.voices.store(self.players.len(), Relaxed);
        self.status.now.store(self.stage.now, Relaxed);
    }

    /// Applies the commands that have come, or files them for later.
    pub(crate) fn receive(&mut self) {
        for _ in 0..self.commands.slots() {
            let has_room = self.waiting.len() < WAITING_COMMANDS;
            if !has_room && self.commands.peek().is_ok_and(|(due, _)| *due > self.stage.now) {
                break;
            }
            match self.commands.pop() {
                Ok((due, command)) if due <= self.stage.now => self.apply(command),
                Ok(timed) => self.waiting.insert(self.waiting.partition_point(|(due, _)| *due <= timed.0), timed),
                Err(_) => break,
            }
        }
    }

    fn apply(&mut self, command: Command) {
        let (stage, Self { players, waiting, buses, bin, .. }) = (self.stage, &mut *self);
        match command {
            Command::Start(player) => self.start(player),
            Command::Change(id, change, fade) => {
                if let Some(player) = find(players, waiting, id) {
                    player.change(&change, fade, &stage, &mut buses[player.bus].input);
                }
            }
            Command::Append(id, mut addition) => {
                find(players, waiting, id).into_iter().for_each(|player| player.append(&mut addition));
                bin.throw(Litter::Addition(addition));
            }
            Command::AddBus(bus) => buses.push(bus),
            Command::ChangeBus(bus, change, fade) => buses[bus].change(change, fade, stage.now, stage.rate),
            Command::MoveListener(listener, fade) => {
                self.stage.listener = listener;
                self.players.iter_mut().for_each(|(_, player)| player.follow_listener(fade, &self.stage));
            }
        }
    }

    fn start(&mut self, mut player: Box<Player>) {
        player.begin(&self.stage);
        if self.players.len() == self.max_voices && !self.make_room_for(&player) {
            return self.bin.throw(Litter::Player(player));
        }
        self.players.insert(self.players.partition_point(|(id, _)| *id < player.id), (player.id, player));
        self.has_started = true;
    }

    /// Ends the least audible voice, unless that is the new one. Of equals the oldest goes, but not for one that joins
    /// in the middle, which may well be one that has just given way.
    fn make_room_for(&mut self, new: &Player) -> bool {
        let audibility = |player: &Player| {
            let bus = &self.buses[player.bus].volume;
            let bus_volume = if player.bus == 0 { 1.0 } else { bus.at(self.stage.now).max(bus.target) };
            player.audibility(self.stage.now) * bus_volume
        };
        let all = self.players.iter().map(|(_, player)| audibility(player)).enumerate();
        let gives_way = |least: f32| least < audibility(new) || least == audibility(new) && new.cursor.is_at_top();
        let Some((index, _)) = all.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|&(_, least)| gives_way(least)) else {
            return false;
        };
        let (_, mut old) = self.players.remove(index);
        old.fade_out_at_once(&self.stage, &mut self.buses[old.bus].input);
        self.bin.throw(Litter::Player(old));
        true
    }

    /// Where a sequence stops and starts again on one frame, a fade-out would sound on top of the new attack. So the
    /// old voice is cut, and only the step between the two is faded: none at all, if the sound was made to loop.
    fn splice_restarts(&mut self) {
        let stage = self.stage;
        for index in (0..self.players.len()).rev() {
            let old = &self.players[index].1;
            let restarts = |new: &Player| {
                let [ours, theirs] = [old, new].map(|player| player.cursor.sounds().iter().map(Arc::as_ptr));
                new.is_attacking(stage.now) && new.bus == old.bus && ours.eq(theirs)
            };
            if old.is_stopping(&stage)
                && let Some(new) = self.players.iter().rposition(|(_, new)| restarts(new))
            {
                let (before, after) = (old.peek(stage.now), self.players[new].1.peek(stage.now));
                self.buses[old.bus].input.add_dying_step(0, [0, 1].map(|side| before[side] - after[side]));
                self.players[new].1.take_over(stage.now);
                self.bin.throw(Litter::Player(self.players.remove(index).1));
            }
        }
    }

    fn mix(&mut self, output: &mut [Frame]) {
        if std::mem::take(&mut self.has_started) {
            self.splice_restarts();
        }
        let Self { players, buses, bin, stage, limiter, status, .. } = self;
        let has_ended = |(_, player): &mut (_, Box<Player>)| {
            let lacked = player.add_to(&mut buses[player.bus].input, output.len(), stage);
            if let Some(frames @ 1..) = lacked {
                status.starved_frames.fetch_add(frames as u64, Relaxed);
            }
            lacked.is_none()
        };
        players.extract_if(.., has_ended).for_each(|(_, player)| bin.throw(Litter::Player(player)));

        for number in 1..buses.len() {
            if !buses[number].is_at_rest() {
                buses[number].play(output, stage.now, number, bin);
                let [left, right] = buses[0].input.planes(0..output.len());
                for ((left, right), frame) in left.iter_mut().zip(right).zip(&*output) {
                    (*left, *right) = (*left + frame[0], *right + frame[1]);
                }
            }
        }
        if buses[0].is_at_rest() && limiter.is_at_rest() {
            output.fill([0.0; 2]);
        } else {
            buses[0].play(output, stage.now, 0, bin);
            limiter.process(output);
        }
        stage.now += output.len() as i64;
    }
}

/// A voice that plays, or that waits for its start.
fn find<'a>(
    players: &'a mut [(VoiceId, Box<Player>)],
    waiting: &'a mut VecDeque<Timed>,
    id: VoiceId,
) -> Option<&'a mut Player> {
    if let Ok(index) = players.binary_search_by_key(&id, |&(id, _)| id) {
        return Some(&mut players[index].1);
    }
    waiting.iter_mut().find_map(|(_, command)| match command {
        Command::Start(player) if player.id == id => Some(&mut **player),
        _ => None,
    })
}
