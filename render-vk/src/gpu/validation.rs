//! Collects what the validation layer says.

use std::ffi::c_void;
use std::sync::Arc;

use ash::vk;
use parking_lot::Mutex;

/// A fault that recurs in every frame must not fill the memory.
const MOST_MESSAGES: usize = 1000;

type Messages = Mutex<Vec<String>>;

/// The warnings and errors of the validation layer. Clones share one list.
///
/// Read it after dropping the renderer, so that the messages about its teardown count too.
#[derive(Clone, Debug, Default)]
pub struct ValidationLog(Arc<Messages>);

impl ValidationLog {
    /// An empty log.
    pub fn new() -> Self {
        Self::default()
    }

    /// Removes and returns the messages, oldest first. The log holds up to 1,000 between calls.
    pub fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock())
    }

    /// Describes a messenger that writes here. A clone of the log must outlive it.
    pub(super) fn messenger_info(&self) -> vk::DebugUtilsMessengerCreateInfoEXT<'static> {
        use vk::{DebugUtilsMessageSeverityFlagsEXT as Severity, DebugUtilsMessageTypeFlagsEXT as Type};
        vk::DebugUtilsMessengerCreateInfoEXT::default()
            .message_severity(Severity::WARNING | Severity::ERROR)
            .message_type(Type::GENERAL | Type::VALIDATION | Type::PERFORMANCE)
            .pfn_user_callback(Some(collect))
            .user_data(Arc::as_ptr(&self.0).cast_mut().cast())
    }
}

unsafe extern "system" fn collect(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    kind: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT<'_>,
    messages: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: Vulkan passes a valid structure whose strings are null or terminated, for the length of the call.
    let (id, text) = unsafe { ((*data).message_id_name_as_c_str(), (*data).message_as_c_str()) };
    // The loader remarks on every installed driver and layer that it skips, which says nothing about our calls.
    let is_chatter = kind == vk::DebugUtilsMessageTypeFlagsEXT::GENERAL && id == Some(c"Loader Message");
    // SAFETY: `messenger_info` made this pointer, and the instance holds the log for as long as it can call.
    let mut messages = unsafe { &*messages.cast::<Messages>() }.lock();
    if !is_chatter && messages.len() < MOST_MESSAGES {
        messages.push(text.unwrap_or_default().to_string_lossy().into_owned());
    }
    vk::FALSE
}
