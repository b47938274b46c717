//! `kulisse gpu`.

use clap::Args;

use crate::cli::failure::Result;
use crate::cli::options::{DeviceOptions, Without};
use crate::cli::terminal;
use crate::glam::UVec2;
use crate::render_vk::{self, DeviceChoice, DeviceInfo, VulkanRenderer};
use crate::resource::value::Keyword;
use crate::resource::{Encoding, PixelFormat};

/// List the Vulkan devices, the path that each texture format takes on them, and which one is chosen
#[derive(Args)]
#[command(after_help = "Examples:
  kulisse gpu
  kulisse gpu --device llvmpipe --without bc")]
pub(super) struct Gpu {
    #[command(flatten)]
    without: Without,
    #[command(flatten)]
    device: DeviceOptions,
}

impl Gpu {
    pub(super) fn run(self) -> Result {
        self.device.run(&self.without, |options| {
            let devices = render_vk::devices(options)?;
            // Starting a renderer also proves that the choice works.
            let renderer = VulkanRenderer::offscreen(UVec2::ZERO, options);
            let chosen = renderer.as_ref().ok().and_then(|renderer| match options.device {
                DeviceChoice::Index(index) => Some(index),
                _ => devices.iter().position(|device| device == renderer.device()),
            });
            for (index, device) in devices.iter().enumerate() {
                let mark = if chosen == Some(index) { " (chosen)" } else { "" };
                terminal::print(format_args!("{index}: {}{mark}", device.name))?;
                rows(device)
                    .iter()
                    .try_for_each(|(name, value)| terminal::print(format_args!("   {name:<18}{value}")))?;
            }
            Ok(renderer.map(drop)?)
        })
    }
}

fn rows(device: &DeviceInfo) -> Vec<(String, String)> {
    let row = |name: &str, value| (name.to_owned(), value);
    let mut rows = vec![
        row("kind", device.kind.to_string()),
        row("driver", device.driver.clone()),
        row("Vulkan", device.api_version.to_string()),
    ];
    if let Some(reason) = &device.unusable {
        rows.push(row("unusable", format!("it {reason}")));
        return rows;
    }
    let capabilities = &device.capabilities;
    rows.extend([
        row("family", capabilities.family.keyword().to_owned()),
        row("texture side", format!("up to {}", capabilities.max_texture_side)),
        row("anisotropy", format!("up to {}", capabilities.max_anisotropy)),
        row("samples", device.sample_counts.iter().map(u32::to_string).collect::<Vec<_>>().join(", ")),
    ]);
    let basis = [false, true].into_iter().flat_map(|alpha| [Encoding::Etc1s { alpha }, Encoding::Uastc { alpha }]);
    let encodings = PixelFormat::VALUES.iter().copied().map(Encoding::Format).chain(basis);
    // The size only matters where Basis would become PVRTC, which needs a square with a side that is a power of two.
    rows.extend(encodings.map(|encoding| (encoding.to_string(), capabilities.path(encoding, 256, 256).to_string())));
    rows
}
