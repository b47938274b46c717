//! The thread that keeps a feed playing: on a card while there is one, and against the clock while there is none.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::callback::{Callback, PERIOD_FRAMES};
use super::card::{Card, Connection, spawn_hushed};
use crate::{AudioError, Feed, Mixer, Settings};

/// How often a card is asked whether it is still there.
const WATCH: Duration = Duration::from_millis(50);
/// How often silence is mixed without one.
const PACE: Duration = Duration::from_millis(10);
/// How often a missing one is looked for.
const RETRY: Duration = Duration::from_millis(500);
/// How long cpal may take to let go of a callback.
const RETURN: Duration = Duration::from_secs(1);

type Choice = (Option<String>, Sender<Result<(), AudioError>>);

pub(crate) struct Keeper {
    /// Dropping it ends the thread.
    choices: Option<Sender<Choice>>,
    thread: Option<JoinHandle<()>>,
    is_connected: Arc<AtomicBool>,
}

impl Keeper {
    pub(super) fn spawn(settings: &Settings) -> Result<(Mixer, Self), AudioError> {
        let ((choices, orders), (report, opened)) = (mpsc::channel(), mpsc::channel());
        let (settings, is_connected) = (settings.clone(), Arc::<AtomicBool>::default());
        let flag = is_connected.clone();
        let thread = spawn_hushed(move || {
            let card = Card::find(settings.device.as_deref());
            let rate = settings.rate.or(card.as_ref().ok().map(Card::rate));
            let (mixer, feed) = Mixer::real_time(&Settings { rate, ..settings.clone() });
            let mut post = Post::new(feed, settings.device, flag);
            match card.and_then(|card| post.connect(&card)) {
                Err(error) if !settings.waits_for_device => _ = report.send(Err(error)),
                _ => {
                    _ = report.send(Ok(mixer));
                    post.keep(&orders);
                }
            }
        })?;
        let keeper = Self { choices: Some(choices), thread: Some(thread), is_connected };
        Ok((opened.recv().map_err(|error| AudioError::Backend(error.into()))??, keeper))
    }

    pub(super) fn choose(&self, device: Option<String>) -> Result<(), AudioError> {
        let (answer, answered) = mpsc::channel();
        _ = self.choices.as_ref().map(|choices| choices.send((device, answer)));
        answered.recv().map_err(|error| AudioError::Backend(error.into()))?
    }

    pub(super) fn is_connected(&self) -> bool {
        self.is_connected.load(Relaxed)
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        self.choices = None;
        _ = self.thread.take().map(JoinHandle::join);
    }
}

struct Post {
    wanted: Option<String>,
    connection: Option<Connection>,
    is_connected: Arc<AtomicBool>,
    /// A callback that is dropped sends the feed here.
    home: (Sender<Feed>, Receiver<Feed>),
    rate: u32,
    has_played: bool,
    /// Without a card, the sound has been mixed up to this moment.
    paced_until: Instant,
}

impl Post {
    fn new(feed: Feed, wanted: Option<String>, is_connected: Arc<AtomicBool>) -> Self {
        let (rate, home) = (feed.rate(), mpsc::channel());
        _ = home.0.send(feed);
        Self { wanted, connection: None, is_connected, home, rate, has_played: false, paced_until: Instant::now() }
    }

    fn keep(&mut self, choices: &Receiver<Choice>) {
        let mut tried = Instant::now();
        loop {
            match choices.recv_timeout(if self.connection.is_some() { WATCH } else { PACE }) {
                Ok((device, answer)) => _ = answer.send(self.switch(device)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            if self.connection.as_ref().is_some_and(Connection::is_lost) {
                self.disconnect();
            }
            if self.connection.is_none() {
                self.pace();
                if tried.elapsed() > RETRY {
                    _ = self.reconnect();
                    tried = Instant::now();
                }
            }
        }
    }

    fn switch(&mut self, device: Option<String>) -> Result<(), AudioError> {
        // The new card may be the old one under another name, and busy for as long as that is open.
        if let Err(unknown @ AudioError::UnknownDevice(_)) = Card::find(device.as_deref()) {
            return Err(unknown);
        }
        self.disconnect();
        let old = std::mem::replace(&mut self.wanted, device);
        self.reconnect().inspect_err(|_| {
            self.wanted = old;
            _ = self.reconnect();
        })
    }

    fn reconnect(&mut self) -> Result<(), AudioError> {
        self.connect(&Card::find(self.wanted.as_deref())?)
    }

    fn connect(&mut self, card: &Card) -> Result<(), AudioError> {
        let (back, feeds) = &self.home;
        let callback =
            |rate| Some(Callback::new(feeds.recv_timeout(RETURN).ok()?, back.clone(), rate, self.has_played));
        (self.connection, self.has_played) = (Some(card.connect(self.rate, callback)?), true);
        self.is_connected.store(true, Relaxed);
        Ok(())
    }

    fn disconnect(&mut self) {
        self.is_connected.store(false, Relaxed);
        if self.connection.take().is_some() {
            self.paced_until = Instant::now();
        }
    }

    /// Mixes what would have been heard, so that voices keep their time and end.
    fn pace(&mut self) {
        let Ok(mut feed) = self.home.1.try_recv() else { return };
        let period = Duration::from_secs_f64(PERIOD_FRAMES as f64 / f64::from(self.rate));
        // After a long stall, such as the machine's sleep, there is no catching up.
        self.paced_until += self.paced_until.elapsed().saturating_sub(RETURN);
        for _ in 0..self.paced_until.elapsed().div_duration_f64(period) as usize {
            feed.fill(&mut [[0.0; 2]; PERIOD_FRAMES]);
            self.paced_until += period;
        }
        self.has_played = true;
        _ = self.home.0.send(feed);
    }
}
