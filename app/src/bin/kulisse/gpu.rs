//! `kulisse gpu`.

use clap::Args;
use kulisse::glam::UVec2;
use kulisse::render_vk::{self, DeviceChoice, DeviceInfo, VulkanRenderer};
use kulisse::resource::render::Compression;
use kulisse::resource::value::Keyword;

use crate::failure::Result;
use crate::options::{DeviceOptions, Without};
use crate::terminal;

/// List the Vulkan devices, what they can do, and which one is chosen
#[derive(Args)]
#[command(after_help = "Examples:
  kulisse gpu
  kulisse gpu --device llvmpipe --without bc")]
pub(crate) struct Gpu {
    #[command(flatten)]
    without: Without,
    #[command(flatten)]
    device: DeviceOptions,
}

impl Gpu {
    pub(crate) fn run(self) -> Result {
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
                    .try_for_each(|(name, value)| terminal::print(format_args!("   {name:<14}{value}")))?;
            }
            Ok(renderer.map(drop)?)
        })
    }
}

fn rows(device: &DeviceInfo) -> Vec<(&'static str, String)> {
    let capabilities = &device.capabilities;
    let mut rows = vec![
        ("kind", device.kind.to_string()),
        ("driver", device.driver.clone()),
        ("Vulkan", device.api_version.to_string()),
    ];
    if let Some(reason) = &device.unusable {
        rows.push(("unusable", format!("it {reason}")));
        return rows;
    }
    rows.push(("texture side", format!("up to {}", capabilities.max_texture_side)));
    rows.push(("anisotropy", format!("up to {}", capabilities.max_anisotropy)));
    rows.extend(Compression::VALUES.iter().map(|&family| {
        let path = match family {
            _ if capabilities.has(family) => "sampled as it is",
            Compression::Bc => "decoded on the CPU",
            _ => "not supported",
        };
        (family.keyword(), path.to_owned())
    }));
    rows
}
