//! What can go wrong while a scene plays. Faults in content are diagnostics instead.

use kulisse_render_vk::VulkanError;
use kulisse_resource::audio::AudioError;
use kulisse_resource::render::RenderError;

/// Why a scene cannot be shown or heard.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Vulkan is missing or has failed.
    #[error(transparent)]
    Vulkan(#[from] VulkanError),
    /// A frame cannot be drawn.
    #[error(transparent)]
    Render(#[from] RenderError),
    /// A sound cannot be played.
    #[error(transparent)]
    Audio(#[from] AudioError),
    /// The hook of a game has failed.
    #[error(transparent)]
    Game(Box<dyn std::error::Error + Send + Sync>),
    /// There is no window system to connect to; the text says why.
    #[error("there is no display: {0}")]
    NoDisplay(String),
    /// The window system refused or failed; the text says how.
    #[error("cannot show a window: {0}")]
    Window(String),
}
