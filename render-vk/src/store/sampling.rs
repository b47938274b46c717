//! The samplers and descriptor sets through which shaders reach textures. Both are reused.

use std::sync::Arc;

use ash::vk;
use foldhash::HashMap;
use kulisse_resource::render::{Border, Filter, Sampler, Wrap};
use parking_lot::Mutex;

use crate::VulkanError;
use crate::error::{Attempt, Result};
use crate::gpu::{Device, Image, Owned};
use crate::pipeline::{Descriptor, SAMPLED_UNITS, SetLayout};

const SETS_IN_A_POOL: usize = 64;
const BIAS_STEP: f32 = 0.25;
const MOST_BIAS: f32 = 8.0;

/// What a sampler makes of texels.
#[derive(Clone, Copy)]
pub(crate) enum Reading {
    Colors,
    /// Not every device can filter them.
    Depths,
    /// The share of the depths that the reference compares so with.
    Comparisons(vk::CompareOp),
}

/// A texture's descriptors. Dropping them lets another texture have the set.
pub(crate) struct TextureSet {
    pub raw: vk::DescriptorSet,
    unused: Arc<Mutex<Vec<vk::DescriptorSet>>>,
}

impl Drop for TextureSet {
    fn drop(&mut self) {
        self.unused.lock().push(self.raw);
    }
}

/// Anisotropy and bias are whole numbers here, which keeps samplers few.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct SamplerKey {
    linear: [bool; 3],
    wrap: [vk::SamplerAddressMode; 3],
    border: vk::BorderColor,
    anisotropy: u8,
    bias_steps: i8,
    comparison: Option<vk::CompareOp>,
}

impl SamplerKey {
    fn new(device: &Device, sampler: &Sampler, reading: Reading) -> Result<Self> {
        let wrap = [address_mode(sampler.wrap_x)?, address_mode(sampler.wrap_y)?, address_mode(sampler.wrap_z)?];
        let has_border = wrap.contains(&vk::SamplerAddressMode::CLAMP_TO_BORDER);
        let filters = !matches!(reading, Reading::Depths);
        let has_levels = matches!(reading, Reading::Colors);
        let most_anisotropy = if has_levels { device.adapter.info.capabilities.max_anisotropy } else { 1.0 };
        let can_bias = has_levels && device.adapter.subset.is_none_or(|it| it.sampler_mip_lod_bias == vk::TRUE);
        let most_steps = (device.limits().max_sampler_lod_bias.min(MOST_BIAS) / BIAS_STEP) as i8 * i8::from(can_bias);
        let is_linear = |filter| filters && filter != Filter::Nearest;
        Ok(Self {
            linear: [is_linear(sampler.magnify), is_linear(sampler.minify), has_levels && is_linear(sampler.mip)],
            wrap,
            border: border_color(if has_border { sampler.border } else { Border::Transparent })?,
            anisotropy: sampler.max_anisotropy.max(1.0).ceil().min(most_anisotropy) as u8,
            bias_steps: ((sampler.level_bias / BIAS_STEP).round() as i8).clamp(-most_steps, most_steps),
            comparison: if let Reading::Comparisons(comparison) = reading { Some(comparison) } else { None },
        })
    }
}

#[derive(Default)]
pub(crate) struct Sampling {
    samplers: HashMap<SamplerKey, Owned<vk::Sampler>>,
    pools: Vec<Owned<vk::DescriptorPool>>,
    unused: Arc<Mutex<Vec<vk::DescriptorSet>>>,
}

impl Sampling {
    /// A set with only the first unit, which serves most draws.
    pub(super) fn describe(&mut self, layout: &SetLayout, image: &Image, sampler: vk::Sampler) -> Result<TextureSet> {
        // A set became unused only when no submission needed it.
        let units = [Some(Descriptor::Texture((image.view(), sampler))); 2 * SAMPLED_UNITS];
        self.set(layout).inspect(|set| layout.write(set.raw, units))
    }

    fn set(&mut self, layout: &SetLayout) -> Result<TextureSet> {
        let mut unused = self.unused.lock();
        loop {
            if let Some(raw) = unused.pop() {
                return Ok(TextureSet { raw, unused: self.unused.clone() });
            }
            let (pool, sets) = layout.allocate(SETS_IN_A_POOL)?;
            self.pools.push(pool);
            unused.extend(sets);
        }
    }

    /// It lasts as long as the renderer.
    pub(crate) fn sampler(&mut self, device: &Arc<Device>, sampler: &Sampler, reading: Reading) -> Result<vk::Sampler> {
        let (key, most) = (SamplerKey::new(device, sampler, reading)?, device.limits().max_sampler_allocation_count);
        if let Some(sampler) = self.samplers.get(&key) {
            return Ok(sampler.raw());
        } else if self.samplers.len() >= most as usize {
            return Err(VulkanError::Unsupported(format!("the device allows {most} different ways to sample")));
        }
        let [magnify, minify, _] =
            key.linear.map(|linear| if linear { vk::Filter::LINEAR } else { vk::Filter::NEAREST });
        let info = vk::SamplerCreateInfo::default()
            .mag_filter(magnify)
            .min_filter(minify)
            .mipmap_mode(if key.linear[2] { vk::SamplerMipmapMode::LINEAR } else { vk::SamplerMipmapMode::NEAREST })
            .address_mode_u(key.wrap[0])
            .address_mode_v(key.wrap[1])
            .address_mode_w(key.wrap[2])
            .border_color(key.border)
            .mip_lod_bias(f32::from(key.bias_steps) * BIAS_STEP)
            .compare_enable(key.comparison.is_some())
            .compare_op(key.comparison.unwrap_or_default())
            .anisotropy_enable(key.anisotropy > 1)
            .max_anisotropy(key.anisotropy.into())
            .max_lod(vk::LOD_CLAMP_NONE);
        // SAFETY: anisotropy exceeds 1 only where its feature is enabled, and neither it nor the bias exceeds a limit.
        let raw = unsafe { device.raw.create_sampler(&info, None) }.to("create a sampler")?;
        self.samplers.insert(key, Owned::new(device, raw, c"sampler"));
        Ok(raw)
    }
}

fn address_mode(wrap: Wrap) -> Result<vk::SamplerAddressMode> {
    Ok(match wrap {
        Wrap::ClampToEdge => vk::SamplerAddressMode::CLAMP_TO_EDGE,
        Wrap::Repeat => vk::SamplerAddressMode::REPEAT,
        Wrap::MirroredRepeat => vk::SamplerAddressMode::MIRRORED_REPEAT,
        Wrap::ClampToBorder => vk::SamplerAddressMode::CLAMP_TO_BORDER,
        other => return Err(VulkanError::unknown("wrap mode", other)),
    })
}

fn border_color(border: Border) -> Result<vk::BorderColor> {
    Ok(match border {
        Border::Transparent => vk::BorderColor::FLOAT_TRANSPARENT_BLACK,
        Border::Black => vk::BorderColor::FLOAT_OPAQUE_BLACK,
        Border::White => vk::BorderColor::FLOAT_OPAQUE_WHITE,
        other => return Err(VulkanError::unknown("border", other)),
    })
}
