//! From paths to a scene, in two steps: [`Files::read`] reads each path once, and [`assemble`] makes a scene of them.

mod assembly;
mod background;
mod content;
mod files;
mod framing;
mod input;
mod inventory;
mod lighting;
mod mounts;
mod players;
mod preview;
mod reading;
mod search;
mod staging;

use std::path::Path;

use kulisse_resource::Diagnostics;

pub use assembly::{Loaded, assemble};
pub(crate) use assembly::{assemble_staged, faults_of};
pub use background::Loading;
pub use content::Content;
pub use files::Files;
pub(crate) use inventory::Item;
pub(crate) use staging::Staging;
#[cfg(feature = "cli")]
pub(crate) use {content::resource_ids, framing::corners, input::manifest_around, input::manifest_in};

/// Loads packages, graphs, levels, models, materials, images and sounds into one scene, in order, with the default [`Files`] and options.
///
/// The error holds every fault that was found, warnings included.
///
/// ```
/// let faults = kulisse::load(["no-such-package"]).err().unwrap();
/// assert_eq!(faults[0].code(), kulisse::resource::Code::UNREADABLE_FILE);
/// ```
pub fn load(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Loaded, Diagnostics> {
    Files::new().load(paths)
}
