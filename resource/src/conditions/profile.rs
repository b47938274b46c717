//! What is running, apart from the GPU.

use super::{Language, TargetClass};

/// The circumstances that content is chosen for. The GPU's part is in [`Capabilities`](crate::render::Capabilities).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profile {
    /// Default: English.
    pub language: Language,
    /// Default: a desktop computer.
    pub target_class: TargetClass,
    /// A model, such as `IPAD_AIR_2`; the set grows with the market. Default: none, which `DEFAULT` matches.
    pub target_device: Option<String>,
    /// A system, with or without its version: `LINUX`, `ANDROID_API_30`. Default: the one that was built for.
    pub operating_system: String,
    /// By how much the application shrinks its textures. Default: 1.
    pub prescale_factor: u32,
    /// Features beyond those of Kulisse and the GPU.
    pub features: Vec<String>,
    /// The application's own switches, such as `demo`. They are case-sensitive.
    pub user_configurations: Vec<String>,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            language: Language::English,
            target_class: TargetClass::ComputerDesktop,
            target_device: None,
            operating_system: std::env::consts::OS.replace("macos", "osx").to_uppercase(),
            prescale_factor: 1,
            features: Vec::new(),
            user_configurations: Vec::new(),
        }
    }
}
