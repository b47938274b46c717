//! The samplers and descriptor sets through which shaders reach textures. Both are reused.

use std::sync::Arc;

use ash::vk;
use foldhash::HashMap;
use kulisse_resource::render::{Filter, Sampler, Wrap};
use parking_lot::Mutex;

use crate::VulkanError;
use crate::error::{Attempt, Result};
use crate::gpu::{Device, Image, Owned, Use};
use crate::pipeline::SetLayout;

const SETS_IN_A_POOL: usize = 64;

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

/// Anisotropy is a whole number here, which keeps all possible samplers below any device's limit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct SamplerKey {
    linear: [bool; 3],
    wrap: [vk::SamplerAddressMode; 2],
    anisotropy: u8,
}

#[derive(Default)]
pub(crate) struct Sampling {
    samplers: HashMap<SamplerKey, Owned<vk::Sampler>>,
    pools: Vec<Owned<vk::DescriptorPool>>,
    unused: Arc<Mutex<Vec<vk::DescriptorSet>>>,
}

impl Sampling {
    pub(super) fn describe(
        &mut self,
        device: &Arc<Device>,
        layout: &SetLayout,
        image: &Image,
        sampler: &Sampler,
    ) -> Result<TextureSet> {
        let info = [vk::DescriptorImageInfo {
            sampler: self.sampler(device, sampler)?,
            image_view: image.view(),
            image_layout: Use::TEXTURE.layout(),
        }];
        let set = self.set(layout)?;
        let writes =
            [(0, vk::DescriptorType::SAMPLED_IMAGE), (1, vk::DescriptorType::SAMPLER)].map(|(binding, kind)| {
                vk::WriteDescriptorSet::default()
                    .dst_set(set.raw)
                    .dst_binding(binding)
                    .descriptor_type(kind)
                    .image_info(&info)
            });
        // SAFETY: the set has these bindings, and became unused only when no submission needed it.
        unsafe { device.raw.update_descriptor_sets(&writes, &[]) };
        Ok(set)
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

    fn sampler(&mut self, device: &Arc<Device>, sampler: &Sampler) -> Result<vk::Sampler> {
        let key = SamplerKey {
            linear: [sampler.magnify, sampler.minify, sampler.mip].map(|filter| filter != Filter::Nearest),
            wrap: [address_mode(sampler.wrap_x)?, address_mode(sampler.wrap_y)?],
            anisotropy: sampler.max_anisotropy.max(1.0).ceil().min(device.adapter.info.capabilities.max_anisotropy)
                as u8,
        };
        if let Some(sampler) = self.samplers.get(&key) {
            return Ok(sampler.raw());
        }
        let [magnify, minify, _] =
            key.linear.map(|linear| if linear { vk::Filter::LINEAR } else { vk::Filter::NEAREST });
        let info = vk::SamplerCreateInfo::default()
            .mag_filter(magnify)
            .min_filter(minify)
            .mipmap_mode(if key.linear[2] { vk::SamplerMipmapMode::LINEAR } else { vk::SamplerMipmapMode::NEAREST })
            .address_mode_u(key.wrap[0])
            .address_mode_v(key.wrap[1])
            .anisotropy_enable(key.anisotropy > 1)
            .max_anisotropy(key.anisotropy.into())
            .max_lod(vk::LOD_CLAMP_NONE);
        // SAFETY: anisotropy exceeds 1 only where its feature is enabled, and never the device's limit.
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
        other => return Err(VulkanError::unknown("wrap mode", other)),
    })
}
