//! The loader and the instance, with validation and a window's surface where they are asked for.

use std::ffi::CStr;
use std::sync::Arc;

use ash::{ext, khr, vk};
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use crate::error::{Attempt, Result};
use crate::{ValidationLog, VulkanError};

const VALIDATION_LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";

/// Something that keeps a window and its display open.
pub(crate) trait Window: HasWindowHandle + HasDisplayHandle + Send + Sync {}

impl<T: HasWindowHandle + HasDisplayHandle + Send + Sync> Window for T {}

pub(crate) struct Instance {
    pub raw: ash::Instance,
    pub has_debug_utils: bool,
    pub surface: Option<Surface>,
    /// A caller's instance has none of this, and is not ours to destroy.
    own: Option<Own>,
}

struct Own {
    messenger: Option<vk::DebugUtilsMessengerEXT>,
    // Drivers use the display, and the layer the log, until the instance is gone.
    window: Option<Box<dyn Window>>,
    log: Option<ValidationLog>,
    entry: ash::Entry,
}

pub(crate) struct Surface {
    pub raw: vk::SurfaceKHR,
    pub api: khr::surface::Instance,
}

impl Instance {
    pub(crate) fn new(log: Option<ValidationLog>, window: Option<Box<dyn Window>>) -> Result<Arc<Self>> {
        // SAFETY: the system's Vulkan library is trusted, and `entry` is dropped after all that came from it.
        let entry = unsafe { ash::Entry::load() }.map_err(|error| VulkanError::NoLoader(error.to_string()))?;
        // SAFETY: the call has no preconditions.
        let available =
            unsafe { entry.enumerate_instance_extension_properties(None) }.to("list Vulkan's extensions")?;
        let has = |name| available.iter().any(|extension| extension.extension_name_as_c_str() == Ok(name));

        let (mut layers, mut extensions, mut flags) = (Vec::new(), Vec::new(), vk::InstanceCreateFlags::empty());
        if has(khr::portability_enumeration::NAME) {
            extensions.push(khr::portability_enumeration::NAME.as_ptr());
            flags |= vk::InstanceCreateFlags::ENUMERATE_PORTABILITY_KHR;
        }
        let has_debug_utils = log.is_some() || has(ext::debug_utils::NAME);
        if has_debug_utils {
            extensions.push(ext::debug_utils::NAME.as_ptr());
        }
        if log.is_some() {
            layers.push(VALIDATION_LAYER.as_ptr());
            extensions.push(ext::validation_features::NAME.as_ptr());
        }
        if let Some(window) = &window {
            let display = window.display_handle().map_err(no_handle)?.as_raw();
            extensions.extend(ash_window::enumerate_required_extensions(display).to("draw on this kind of display")?);
        }

        let application = vk::ApplicationInfo::default().engine_name(c"Kulisse").api_version(vk::API_VERSION_1_3);
        let mut info = vk::InstanceCreateInfo::default()
            .application_info(&application)
            .flags(flags)
            .enabled_layer_names(&layers)
            .enabled_extension_names(&extensions);
        let mut messenger = log.as_ref().map(ValidationLog::messenger_info);
        let mut checks = vk::ValidationFeaturesEXT::default()
            .enabled_validation_features(&[vk::ValidationFeatureEnableEXT::SYNCHRONIZATION_VALIDATION]);
        if let Some(messenger) = &mut messenger {
            info = info.push_next(messenger).push_next(&mut checks);
        }

        // SAFETY: `info` borrows what it points to, and the log moves into the instance.
        let raw = match unsafe { entry.create_instance(&info, None) } {
            Err(vk::Result::ERROR_LAYER_NOT_PRESENT) if log.is_some() => Err(VulkanError::NoValidationLayer),
            Err(vk::Result::ERROR_INCOMPATIBLE_DRIVER) => Err(VulkanError::NoDriver),
            // Surfaces come from the drivers.
            Err(vk::Result::ERROR_EXTENSION_NOT_PRESENT) if !has(khr::surface::NAME) => Err(VulkanError::NoDriver),
            other => other.to("start Vulkan"),
        }?;
        let own = Some(Own { messenger: None, window, log, entry });
        let mut instance = Self { raw, has_debug_utils, surface: None, own };
        if let Self { raw, surface, own: Some(own), .. } = &mut instance {
            own.messenger = own.log.as_ref().map(|log| own.create_messenger(raw, log)).transpose()?;
            *surface = own.window.as_deref().map(|window| own.create_surface(raw, window)).transpose()?;
        }
        Ok(Arc::new(instance))
    }

    /// `raw` must outlive what is returned.
    pub(crate) fn adopted(raw: &ash::Instance, has_debug_utils: bool) -> Arc<Self> {
        Arc::new(Self { raw: raw.clone(), has_debug_utils, surface: None, own: None })
    }

    pub(super) fn is_own(&self) -> bool {
        self.own.is_some()
    }
}

impl Own {
    fn create_messenger(&self, instance: &ash::Instance, log: &ValidationLog) -> Result<vk::DebugUtilsMessengerEXT> {
        let api = ext::debug_utils::Instance::new(&self.entry, instance);
        // SAFETY: the extension is enabled whenever there is a log, and the log outlives the messenger.
        unsafe { api.create_debug_utils_messenger(&log.messenger_info(), None) }.to("listen to validation")
    }

    fn create_surface(&self, instance: &ash::Instance, window: &dyn Window) -> Result<Surface> {
        let display = window.display_handle().map_err(no_handle)?.as_raw();
        let handle = window.window_handle().map_err(no_handle)?.as_raw();
        // SAFETY: the display's extensions are enabled, and we own the window until after the surface is gone.
        let raw = unsafe { ash_window::create_surface(&self.entry, instance, display, handle, None) };
        Ok(Surface { raw: raw.to("draw into the window")?, api: khr::surface::Instance::new(&self.entry, instance) })
    }
}

fn no_handle(error: raw_window_handle::HandleError) -> VulkanError {
    VulkanError::Failed { action: "reach the window", reason: error.to_string() }
}

impl Drop for Instance {
    fn drop(&mut self) {
        let Some(own) = &self.own else { return };
        if let Some(surface) = &self.surface {
            // SAFETY: a swapchain would keep its device alive, and the device this instance.
            unsafe { surface.api.destroy_surface(surface.raw, None) };
        }
        if let Some(messenger) = own.messenger {
            let api = ext::debug_utils::Instance::new(&own.entry, &self.raw);
            // SAFETY: it came from this instance, and no other call is under way.
            unsafe { api.destroy_debug_utils_messenger(messenger, None) };
        }
        // SAFETY: all children are gone: devices hold an `Arc` of the instance.
        unsafe { self.raw.destroy_instance(None) };
    }
}
