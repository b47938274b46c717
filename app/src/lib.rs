//! A data-driven scene-graph engine: scenes as text, played through Vulkan.
