//! The blocks of long sounds that one voice is about to play.
//!
//! The voice knows where it is going, through loops and queues, and sends the blocks that it no longer needs to be
//! filled with those that it will. So the supplier knows nothing of playing, and a streamed sound is read just like a
//! preloaded one.

mod worker;

use std::sync::Arc;

use kulisse_resource::Sound;
use rtrb::{Consumer, Producer, RingBuffer};

pub(crate) use self::worker::Worker;
use crate::decode::Decoder;

/// A sixth of a second at 48 kHz.
pub(crate) const BLOCK_FRAMES: u64 = 1 << 13;
/// The block that plays, and those after it.
pub(crate) const BLOCKS: usize = 6;

/// Which block of which sound of a sequence.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Key {
    pub(crate) sound: usize,
    pub(crate) number: u64,
}

struct Block {
    /// Never the last share in the sound while a voice holds the block, since its sequence has one too.
    content: Option<(Key, Arc<Sound>)>,
    samples: Vec<f32>,
}

impl Block {
    fn key(&self) -> Option<Key> {
        self.content.as_ref().map(|&(key, _)| key)
    }
}

/// The voice's end.
pub(crate) struct Blocks {
    held: Vec<Block>,
    ordered: Vec<Key>,
    orders: Producer<Block>,
    deliveries: Consumer<Block>,
    /// Offline there is no hurry, and no worker.
    own_supplier: Option<Supplier>,
}

/// The decoder's end.
pub(crate) struct Supplier {
    orders: Consumer<Block>,
    deliveries: Producer<Block>,
    decoder: Option<(Arc<Sound>, Decoder)>,
}

impl Blocks {
    /// Without a worker, each block is decoded when it is ordered.
    pub(crate) fn new(worker: Option<&Worker>) -> Self {
        let ((orders, to_fill), (filled, deliveries)) = (RingBuffer::new(BLOCKS), RingBuffer::new(BLOCKS));
        let supplier = Supplier { orders: to_fill, deliveries: filled, decoder: None };
        let own_supplier = match worker {
            Some(worker) => {
                worker.employ(supplier);
                None
            }
            None => Some(supplier),
        };
        let held = (0..BLOCKS).map(|_| Block { content: None, samples: Vec::new() }).collect();
        Self { held, ordered: Vec::with_capacity(BLOCKS), orders, deliveries, own_supplier }
    }

    pub(crate) fn get(&self, key: Key) -> Option<&[f32]> {
        self.held.iter().find(|block| block.key() == Some(key)).map(|block| &*block.samples)
    }

    /// Takes in what has come, and orders what is missing of `wanted`, which has the most urgent first.
    pub(crate) fn order(&mut self, wanted: &[Key], sounds: &[Arc<Sound>]) {
        self.receive();
        for &key in wanted {
            if self.get(key).is_some() || self.ordered.contains(&key) {
                continue;
            }
            let is_spare = |block: &Block| block.key().is_none_or(|key| !wanted.contains(&key));
            let Some(spare) = self.held.iter().position(is_spare) else { break };
            let mut block = self.held.swap_remove(spare);
            block.content = Some((key, sounds[key.sound].clone()));
            self.ordered.push(key);
            let pushed = self.orders.push(block);
            debug_assert!(pushed.is_ok(), "the ring has room for all blocks");
        }
        if let Some(supplier) = &mut self.own_supplier {
            while supplier.fill_one() {}
            self.receive();
        }
    }

    fn receive(&mut self) {
        while let Ok(block) = self.deliveries.pop() {
            self.ordered.retain(|&key| Some(key) != block.key());
            self.held.push(block);
        }
    }
}

impl Supplier {
    /// Says whether there was a block to fill. If the file has become unreadable, that is silence.
    fn fill_one(&mut self) -> bool {
        let Ok(mut block) = self.orders.pop() else { return false };
        if let Some((key, sound)) = &block.content {
            let first = key.number * BLOCK_FRAMES;
            let frames = (sound.frames() - first).min(BLOCK_FRAMES) as usize;
            block.samples.clear();
            block.samples.resize(frames * crate::width(sound.channels()), 0.0);
            if !self.decoder.as_ref().is_some_and(|(open, _)| Arc::ptr_eq(open, sound)) {
                self.decoder = None;
                self.decoder = sound.file().and_then(|file| Some((sound.clone(), Decoder::open(file).ok()?)));
            }
            if let Some((_, decoder)) = self.decoder.as_mut().filter(|(_, it)| it.channels() == sound.channels()) {
                decoder.read(first, &mut block.samples);
            }
        }
        self.deliveries.push(block).is_ok()
    }
}
