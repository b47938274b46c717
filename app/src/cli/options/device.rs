//! The options of commands that use Vulkan.

use clap::Args;

use super::{Without, values};
use crate::cli::failure::{Failure, Result};
use crate::cli::terminal;
use crate::render_vk::{DeviceChoice, DeviceInfo, Options, ValidationLog};

#[derive(Args)]
pub(in crate::cli) struct DeviceOptions {
    /// The device to draw with: its number in `kulisse gpu`, or a part of its name [default: the best]
    #[arg(long, value_name = "DEVICE", value_parser = values::device)]
    device: Option<DeviceChoice>,
    /// Turn on Vulkan validation; any message, or a missing layer, fails the run
    #[arg(long)]
    validate: bool,
}

impl DeviceOptions {
    /// Runs `work`, and fails if validation had anything to say. Its renderers must be dropped when it returns.
    pub(in crate::cli) fn run<T>(&self, without: &Without, work: impl FnOnce(&Options) -> Result<T>) -> Result<T> {
        let mut options = Options::default();
        options.device = self.device.clone().unwrap_or_default();
        options.without.clone_from(&without.families);
        options.validation = self.validate.then(ValidationLog::new);

        let outcome = work(&options);
        let messages = options.validation.as_ref().map(ValidationLog::take).unwrap_or_default();
        messages.iter().for_each(terminal::note);
        match outcome {
            Ok(_) if !messages.is_empty() => {
                Err(Failure::Fault(format!("Vulkan validation gave {}", terminal::counted(messages.len(), "message"))))
            }
            outcome => outcome,
        }
    }
}

/// Warns if the device will draw with another number of samples than `--samples` asks for.
pub(in crate::cli) fn check_samples(device: &DeviceInfo, wanted: u32) {
    let taken = device.nearest_samples(wanted);
    if taken != wanted {
        terminal::note(format_args!("warning: {} cannot draw {wanted} samples a pixel; using {taken}", device.name));
    }
}
