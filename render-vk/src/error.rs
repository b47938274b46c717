//! What can go wrong between the renderer and the machine.

use std::error::Error;

use ash::vk;
use gpu_allocator::AllocationError;
use kulisse_resource::render::RenderError;

pub(crate) type Result<T, E = VulkanError> = std::result::Result<T, E>;

const INSTALL_VULKAN: &str = if cfg!(target_os = "macos") {
    "install MoltenVK and the loader: `brew install molten-vk vulkan-loader`"
} else if cfg!(windows) {
    "install the current driver from the maker of the GPU"
} else {
    "install the loader and a driver; on Debian and Ubuntu `sudo apt install libvulkan1 mesa-vulkan-drivers`, \
     which also works without a GPU"
};

/// Why Vulkan cannot do what it is asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum VulkanError {
    /// The Vulkan library is absent; the text is the system's reason.
    #[error("cannot load Vulkan ({0}): {INSTALL_VULKAN}")]
    NoLoader(String),
    /// The library found no driver, or no driver found a device.
    #[error("there is no Vulkan driver: {INSTALL_VULKAN}")]
    NoDriver,
    /// No device meets the baseline; the text names each one and what it lacks.
    #[error("no Vulkan device is usable ({0}): {INSTALL_VULKAN}")]
    NoUsableDevice(String),
    /// The device that the options ask for is absent or unusable.
    #[error("{0}")]
    DeviceChoice(String),
    /// Validation was asked for, and its layer is absent.
    #[error(
        "the Vulkan validation layer is missing: install the Vulkan SDK, \
         or on Debian and Ubuntu `sudo apt install vulkan-validationlayers`"
    )]
    NoValidationLayer,
    /// The device cannot do this, such as hold a size or draw into a window.
    #[error("{0}")]
    Unsupported(String),
    /// Pixels were asked of a window, or before the first frame was drawn.
    #[error("there are no pixels to read: no frame has been drawn offscreen")]
    NothingToRead,
    /// The device or the host has no memory left for this action. The renderer stays usable.
    #[error("there is not enough memory to {0}")]
    OutOfMemory(&'static str),
    /// The device was reset or removed. Only another renderer can go on.
    #[error("the Vulkan device was lost")]
    DeviceLost,
    /// A call failed for another reason.
    #[error("cannot {action}: {reason}")]
    #[non_exhaustive]
    Failed {
        /// What was attempted.
        action: &'static str,
        /// What Vulkan answered.
        reason: String,
    },
}

impl VulkanError {
    /// For a case of a non-exhaustive enum that has no translation here.
    pub(crate) fn unknown(what: &str, value: impl std::fmt::Debug) -> Self {
        Self::Unsupported(format!("the Vulkan renderer does not support the {what} {value:?}"))
    }
}

impl From<VulkanError> for RenderError {
    fn from(error: VulkanError) -> Self {
        match error {
            VulkanError::Unsupported(message) => Self::Unsupported(message),
            VulkanError::OutOfMemory(action) => Self::OutOfMemory(action),
            VulkanError::DeviceLost => Self::DeviceLost,
            other => Self::Backend(Box::new(other)),
        }
    }
}

/// What a renderer must know about either kind of error in order to go on.
pub(crate) trait Fault: From<VulkanError> {
    fn is_exhaustion(&self) -> bool;
    fn is_loss(&self) -> bool;
}

macro_rules! faults {
    ($($error:ty),*) => {$(
        impl Fault for $error {
            fn is_exhaustion(&self) -> bool {
                matches!(self, Self::OutOfMemory(_))
            }

            fn is_loss(&self) -> bool {
                matches!(self, Self::DeviceLost)
            }
        }
    )*};
}

faults!(VulkanError, RenderError);

/// Names the action that a failure interrupted.
pub(crate) trait Attempt<T> {
    fn to(self, action: &'static str) -> Result<T>;
}

impl<T, E: Error + 'static> Attempt<T> for Result<T, E> {
    fn to(self, action: &'static str) -> Result<T> {
        self.map_err(|error| match (&error as &dyn Error).downcast_ref() {
            Some(&vk::Result::ERROR_DEVICE_LOST) => VulkanError::DeviceLost,
            _ if is_exhaustion(&error) => VulkanError::OutOfMemory(action),
            _ => VulkanError::Failed { action, reason: error.to_string() },
        })
    }
}

fn is_exhaustion(error: &(dyn Error + 'static)) -> bool {
    const SHORTAGES: [vk::Result; 4] = [
        vk::Result::ERROR_OUT_OF_DEVICE_MEMORY,
        vk::Result::ERROR_OUT_OF_HOST_MEMORY,
        vk::Result::ERROR_OUT_OF_POOL_MEMORY,
        vk::Result::ERROR_TOO_MANY_OBJECTS,
    ];
    match error.downcast_ref() {
        Some(AllocationError::OutOfMemory | AllocationError::FailedToMap(_)) => true,
        // The allocator has only words for a driver that is out of host memory or of allocations.
        Some(AllocationError::Internal(words)) => words.contains("vkAllocateMemory"),
        _ => error.downcast_ref().is_some_and(|result| SHORTAGES.contains(result)),
    }
}
