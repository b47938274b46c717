//! The mixer's end of the way to its feed.

use std::collections::VecDeque;

use rtrb::{Consumer, Producer, PushError};

use crate::mix::link::{Command, Litter, Timed};

/// The frame of a command that takes effect as soon as it can.
pub(super) const AT_ONCE: i64 = i64::MIN;

pub(super) struct Outbox {
    ring: Producer<Timed>,
    /// Those that have found the ring full. They go first, with the next call.
    backlog: VecDeque<Timed>,
    litter: Consumer<Litter>,
}

impl Outbox {
    pub(super) fn new(ring: Producer<Timed>, litter: Consumer<Litter>) -> Self {
        Self { ring, backlog: VecDeque::new(), litter }
    }

    /// The bin is emptied before each command leaves, so it never holds more than the feed and the ring can.
    pub(super) fn send(&mut self, command: Option<(i64, Command)>, mut recycle: impl FnMut(Litter)) {
        self.backlog.extend(command);
        loop {
            while let Ok(litter) = self.litter.pop() {
                recycle(litter);
            }
            let Some(timed) = self.backlog.pop_front() else { return };
            if let Err(PushError::Full(timed)) = self.ring.push(timed)
                && !self.ring.is_abandoned()
            {
                return self.backlog.push_front(timed);
            }
        }
    }
}
