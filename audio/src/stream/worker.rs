//! The thread that decodes for all streamed voices of a mixer.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use super::Supplier;

/// The callback cannot wake a thread without a system call, so the worker looks for orders this often.
const PAUSE: Duration = Duration::from_millis(4);

/// The thread ends once this and all of its voices have been dropped.
pub(crate) struct Worker(Sender<Supplier>);

impl Worker {
    pub(crate) fn spawn() -> io::Result<Self> {
        let (sender, newcomers) = mpsc::channel();
        std::thread::Builder::new().name("audio-streams".to_owned()).spawn(move || work(&newcomers))?;
        Ok(Self(sender))
    }

    pub(super) fn employ(&self, supplier: Supplier) {
        // Should the thread have died, the voice stays silent and counts as starved.
        _ = self.0.send(supplier);
    }
}

fn work(newcomers: &Receiver<Supplier>) {
    let mut suppliers = Vec::new();
    while let Ok(first) = newcomers.recv() {
        suppliers.push(first);
        while !suppliers.is_empty() {
            // One block for each in turn, so that a voice that has just begun does not hold up the others.
            let was_busy = suppliers.iter_mut().fold(false, |any, supplier| supplier.fill_one() | any);
            let pause = if was_busy { Duration::ZERO } else { PAUSE };
            match newcomers.recv_timeout(pause) {
                Ok(supplier) => suppliers.push(supplier),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => std::thread::sleep(pause),
            }
            suppliers.retain(|supplier| !supplier.orders.is_abandoned());
        }
    }
}
