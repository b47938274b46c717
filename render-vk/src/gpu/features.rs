//! What a device is created with.

use std::ffi::CStr;

use ash::vk;
use kulisse_resource::shader::{ShaderProgram, Stage};
use spirv::Capability;

use crate::VulkanError;
use crate::error::Result;

/// Features and extensions of a logical device: those to enable, or those that have been.
///
/// The renderer ignores the ones that it has no use for, and never follows a `p_next`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Features {
    /// Those of Vulkan 1.0, all of which are optional.
    pub core: vk::PhysicalDeviceFeatures,
    /// Of these, `dynamicRendering` and `synchronization2` are required.
    pub vulkan_1_3: vk::PhysicalDeviceVulkan13Features<'static>,
    /// Only a device that is not fully conformant, such as MoltenVK's, has these.
    pub portability: Option<vk::PhysicalDevicePortabilitySubsetFeaturesKHR<'static>>,
    /// Device extensions.
    pub extensions: Vec<&'static CStr>,
}

impl Features {
    /// The least with which the renderer works.
    pub fn required() -> Self {
        let vulkan_1_3 = vk::PhysicalDeviceVulkan13Features::default().dynamic_rendering(true).synchronization2(true);
        Self { vulkan_1_3, ..Self::default() }
    }

    /// Creates a device with exactly these features and extensions.
    ///
    /// # Safety
    ///
    /// That of `vkCreateDevice`: the physical device is the instance's, and has these features and queues.
    pub unsafe fn create_device(
        &self,
        instance: &ash::Instance,
        physical_device: vk::PhysicalDevice,
        queues: &[vk::DeviceQueueCreateInfo<'_>],
    ) -> Result<ash::Device, vk::Result> {
        let extensions: Vec<_> = self.extensions.iter().map(|name| name.as_ptr()).collect();
        let p_next = std::ptr::null_mut();
        let mut vulkan_1_3 = vk::PhysicalDeviceVulkan13Features { p_next, ..self.vulkan_1_3 };
        let mut portability =
            self.portability.map(|it| vk::PhysicalDevicePortabilitySubsetFeaturesKHR { p_next, ..it });
        let mut info = vk::DeviceCreateInfo::default()
            .queue_create_infos(queues)
            .enabled_extension_names(&extensions)
            .enabled_features(&self.core)
            .push_next(&mut vulkan_1_3);
        if let Some(portability) = &mut portability {
            info = info.push_next(portability);
        }
        // SAFETY: `info` borrows what it points to, and the caller vouches for the rest.
        unsafe { instance.create_device(physical_device, &info, None) }
    }

    pub(super) fn check_required(&self) -> Result<()> {
        let vk::PhysicalDeviceVulkan13Features { dynamic_rendering, synchronization2, .. } = self.vulkan_1_3;
        need("the renderer", [(dynamic_rendering, "dynamicRendering"), (synchronization2, "synchronization2")])
    }

    /// Refuses a content's shader that would use a feature which is off.
    pub(crate) fn check_shader(&self, program: &ShaderProgram) -> Result<()> {
        const HEADER_WORDS: usize = 5;
        let (core, vulkan_1_3) = (&self.core, &self.vulkan_1_3);
        // Content indexes its arrays freely.
        let mut needs = vec![(core.robust_buffer_access, "robustBufferAccess")];
        for stage in [Stage::Vertex, Stage::Fragment] {
            let mut words = program.spirv(stage).get(HEADER_WORDS..).unwrap_or_default();
            while let Some(&first) = words.first() {
                let capability = words.get(1).and_then(|&word| Capability::from_u32(word));
                needs.extend(match (spirv::Op::from_u32(first & 0xffff), capability) {
                    (Some(spirv::Op::TerminateInvocation), _) => {
                        Some((vulkan_1_3.shader_terminate_invocation, "shaderTerminateInvocation"))
                    }
                    // Nothing else keeps its coordinates within the texture.
                    (Some(spirv::Op::ImageFetch), _) => Some((vulkan_1_3.robust_image_access, "robustImageAccess")),
                    (Some(spirv::Op::Capability), Some(capability)) => self.behind(capability),
                    _ => None,
                });
                words = words.get((first as usize >> 16).max(1)..).unwrap_or_default();
            }
        }
        need("a shader", needs)
    }

    /// Whether the feature behind a capability is on, and its name.
    fn behind(&self, capability: Capability) -> Option<(vk::Bool32, &'static str)> {
        let core = &self.core;
        Some(match capability {
            Capability::ClipDistance => (core.shader_clip_distance, "shaderClipDistance"),
            Capability::CullDistance => (core.shader_cull_distance, "shaderCullDistance"),
            Capability::ImageGatherExtended => (core.shader_image_gather_extended, "shaderImageGatherExtended"),
            Capability::SampleRateShading | Capability::InterpolationFunction => {
                (core.sample_rate_shading, "sampleRateShading")
            }
            Capability::DemoteToHelperInvocation => {
                (self.vulkan_1_3.shader_demote_to_helper_invocation, "shaderDemoteToHelperInvocation")
            }
            _ => return None,
        })
    }
}

fn need(who: &str, features: impl IntoIterator<Item = (vk::Bool32, &'static str)>) -> Result<()> {
    match features.into_iter().find(|&(is_on, _)| is_on == vk::FALSE) {
        Some((_, name)) => {
            Err(VulkanError::Unsupported(format!("{who} needs the device feature `{name}`, which is off")))
        }
        None => Ok(()),
    }
}
