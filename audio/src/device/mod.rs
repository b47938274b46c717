//! The mix on a sound card.

mod callback;
mod card;
mod keeper;

pub(crate) use self::keeper::Keeper;
use crate::{AudioError, Mixer, Settings};

/// A sound card, or whatever else the system plays on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeviceInfo {
    /// What to choose it by, such as `alsa:hw:CARD=0,DEV=0`. It stays the same from run to run.
    pub id: String,
    /// What to show to people. It chooses the card too, but need not be unique.
    pub name: String,
    /// Whether it is the system's choice.
    pub is_default: bool,
}

/// The outputs that the system lists. One of them may still be busy, or fail to open.
pub fn devices() -> Result<Vec<DeviceInfo>, AudioError> {
    let listing = card::spawn_hushed(card::list)?.join();
    listing.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

impl Mixer {
    /// Plays on the default sound card, at its own rate and sample format, until the mixer is dropped.
    ///
    /// If the card disappears, time goes on in silence, and the sound resumes when it is back.
    pub fn open() -> Result<Self, AudioError> {
        Self::open_with(&Settings::default())
    }

    /// [`Mixer::open`] with other settings. It prints nothing if it fails.
    pub fn open_with(settings: &Settings) -> Result<Self, AudioError> {
        let (mut mixer, keeper) = Keeper::spawn(settings)?;
        mixer.keeper = Some(keeper);
        Ok(mixer)
    }

    /// Moves the sound to the card with this [id or name](DeviceInfo), or to the default one. All voices play on.
    ///
    /// It waits for the card to open. If that fails, or the mixer was not opened on a card, nothing changes.
    pub fn set_device(&mut self, device: Option<&str>) -> Result<(), AudioError> {
        self.keeper.as_ref().ok_or(AudioError::NoDevice)?.choose(device.map(str::to_owned))
    }

    /// Whether a sound card takes the sound just now.
    pub fn has_device(&self) -> bool {
        self.keeper.as_ref().is_some_and(Keeper::is_connected)
    }
}
