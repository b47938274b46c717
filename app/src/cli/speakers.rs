//! `kulisse speakers`.

use clap::Args;

use crate::cli::failure::Result;
use crate::cli::terminal;

/// List the sound cards, for `--speaker`
#[derive(Args)]
#[command(after_help = "Examples:
  kulisse speakers
  kulisse view menu.murlres --speaker alsa:pipewire")]
pub(super) struct Speakers {}

impl Speakers {
    pub(super) fn run(self) -> Result {
        let devices = crate::audio::devices().map_err(crate::Error::from)?;
        if devices.is_empty() {
            return terminal::print(format_args!("there is no sound card"));
        }
        devices.iter().try_for_each(|device| {
            let mark = if device.is_default { " (default)" } else { "" };
            terminal::print(format_args!("{}{mark}\n   {}", device.id, device.name))
        })
    }
}
