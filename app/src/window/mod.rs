//! Plays a scene in a window, in real time.

mod clock;
mod display;
mod player;
#[cfg(feature = "audio-device")]
mod speaker;

use std::num::NonZeroU64;

use kulisse_graph::Scene;
use kulisse_resource::glam::UVec2;

use crate::Error;

/// How [`play`] shows a scene.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WindowOptions {
    /// The window's title.
    pub title: String,
    /// Its first size, in physical pixels. Default: 1280 by 720 logical ones.
    pub size: Option<UVec2>,
    /// Closes it after this many frames have been drawn.
    pub frames: Option<NonZeroU64>,
    /// How its renderer is set up.
    pub renderer: kulisse_render_vk::Options,
}

impl Default for WindowOptions {
    fn default() -> Self {
        Self { title: "Kulisse".to_owned(), size: None, frames: None, renderer: kulisse_render_vk::Options::default() }
    }
}

/// Shows a scene until its window is closed or Escape is pressed. The renderer is gone when it returns.
///
/// The sound card is opened when the first sound plays; without one the scene is silent.
/// Window systems allow one call in a process, on its main thread.
///
/// ```no_run
/// let mut scene = kulisse::load(["menu.murlres"])?.scene;
/// kulisse::play(&mut scene, &kulisse::WindowOptions::default())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn play(scene: &mut Scene, options: &WindowOptions) -> Result<(), Error> {
    let events = display::connect()?;
    #[cfg(feature = "audio-device")]
    let mut audio = speaker::Speaker::default();
    #[cfg(not(feature = "audio-device"))]
    let mut audio = kulisse_audio::Silence::new();

    let mut player = player::Player::new(scene, &mut audio, options);
    let ended = events.run_app(&mut player);
    player.into_outcome()?;
    ended.map_err(|error| Error::Window(display::cause(&error)))
}
