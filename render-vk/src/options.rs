//! The choices that are made when a renderer is created.

use std::path::PathBuf;

use kulisse_resource::Color;
use kulisse_resource::render::Compression;

use crate::ValidationLog;

/// How a renderer is set up.
///
/// ```
/// use kulisse_render_vk::{DeviceChoice, Options, ValidationLog};
///
/// let log = ValidationLog::new();
/// let mut options = Options::default();
/// options.validation = Some(log.clone());
/// options.device = DeviceChoice::Name("llvmpipe".into());
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Turns on validation, that of synchronisation included, and collects its messages here. Off by default.
    pub validation: Option<ValidationLog>,
    /// Families of texture formats that count as unsupported, whatever the device says.
    pub without: Vec<Compression>,
    /// The device to draw with.
    pub device: DeviceChoice,
    /// Whether a window waits for the display. On by default.
    pub vsync: bool,
    /// Samples a pixel, for smooth edges. The default is 1.
    ///
    /// A count that the device lacks gives way to the nearest that it has, which
    /// [`VulkanRenderer::samples`](crate::VulkanRenderer::samples) reports.
    pub samples: u32,
    /// Replaces each frame's background, and the colour of each clear of the renderer's own target. None by default.
    ///
    /// Its alpha counts only offscreen. Below 1, [`read_pixels`](crate::VulkanRenderer::read_pixels) then gives the
    /// share of each pixel that is covered as straight alpha.
    pub background: Option<Color>,
    /// Whether [`VulkanRenderer::pass_statistics`](crate::VulkanRenderer::pass_statistics) are taken. Off by default.
    pub profiling: bool,
    /// Where compiled pipelines and prefiltered environments are kept between runs.
    pub cache: CacheLocation,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            validation: None,
            without: Vec::new(),
            device: DeviceChoice::Best,
            vsync: true,
            samples: 1,
            background: None,
            profiling: false,
            cache: CacheLocation::User,
        }
    }
}

/// One of the [`devices`](crate::devices).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeviceChoice {
    /// The first usable one of the best [`DeviceKind`](crate::DeviceKind).
    #[default]
    Best,
    /// The one at this place in the list, from 0.
    Index(usize),
    /// The best of those whose name contains this text, in any case.
    Name(String),
}

/// The folder of the cache, which holds a file of pipelines for each device, and one for each environment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum CacheLocation {
    /// `kulisse` in the user's cache folder.
    #[default]
    User,
    /// This folder, which is created if need be.
    Folder(PathBuf),
    /// Nothing is read or written.
    Off,
}

impl CacheLocation {
    pub(crate) fn folder(&self) -> Option<PathBuf> {
        match self {
            Self::User => dirs::cache_dir().map(|folder| folder.join("kulisse")),
            Self::Folder(folder) => Some(folder.clone()),
            Self::Off => None,
        }
    }
}
