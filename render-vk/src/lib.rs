//! The Vulkan renderer of the Kulisse scene engine.
