//! Plays a scene in a window, in real time.

mod clock;
mod director;
mod display;
mod events;
#[cfg(feature = "gamepad")]
mod gamepads;
mod player;
mod screen;
#[cfg(feature = "audio-device")]
mod speaker;

use std::num::NonZeroU64;

use kulisse_graph::Scene;
use kulisse_resource::glam::UVec2;

pub(crate) use self::director::{Director, Shown, Stage};
#[cfg(feature = "ui")]
pub(crate) use self::{director::Sleep, director::Waker, events::translate, screen::Screen};
use crate::Error;
use crate::game::{self, Game, HookResult, Key, LevelCameras};

/// How [`play`] and [`run`] show a scene.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WindowOptions {
    /// The window's title.
    pub title: String,
    /// Its first size, in physical pixels. Default: 1280 by 720 logical ones.
    pub size: Option<UVec2>,
    /// Whether it covers its screen at first.
    pub is_full_screen: bool,
    /// Makes every tick this many seconds long, however many fall into a frame. Default: one tick a frame.
    pub fixed_step: Option<f64>,
    /// Closes it after this many frames have been drawn.
    pub frames: Option<NonZeroU64>,
    /// The id or the name of the sound card, which then has to be there. Default: the system's choice, if any.
    pub speaker: Option<String>,
    /// How its renderer is set up.
    pub renderer: kulisse_render_vk::Options,
}

impl Default for WindowOptions {
    fn default() -> Self {
        let (title, renderer) = (game::Window::default().title, kulisse_render_vk::Options::default());
        Self { title, size: None, is_full_screen: false, fixed_step: None, frames: None, speaker: None, renderer }
    }
}

impl WindowOptions {
    /// The defaults, with this title.
    pub fn titled(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    fn first_wishes(&self) -> game::Window {
        let mut window = game::Window::default();
        (window.title, window.is_full_screen, window.vsync) =
            (self.title.clone(), self.is_full_screen, self.renderer.vsync);
        window
    }
}

/// [`run`], with a hook that quits on Escape and [controls the cameras](LevelCameras::control) of a level.
///
/// ```no_run
/// let mut scene = kulisse::load(["menu.murlres"])?.scene;
/// kulisse::play(&mut scene, &kulisse::WindowOptions::default())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn play(scene: &mut Scene, options: &WindowOptions) -> Result<(), Error> {
    let cameras = LevelCameras::of(scene);
    run(scene, options, |game| {
        if game.input.keys.pressed(Key::Escape) {
            game.window.quit();
        }
        Ok(cameras.map_or(Ok(()), |cameras| cameras.control(game))?)
    })
}

/// Shows a scene and calls `hook` before each tick, until that quits or fails, or the window is closed.
///
/// The sound card is opened when the first sound plays; without one the scene is silent. Window systems allow one call
/// in a process, on its main thread. The renderer is gone when it returns.
///
/// ```no_run
/// let mut scene = kulisse::load(["menu.murlres"])?.scene;
/// let quit = scene.find("/quit")?;
/// kulisse::run(&mut scene, &kulisse::WindowOptions::titled("Menu"), |game| {
///     if game.clicked(quit) {
///         game.window.quit();
///     }
///     Ok(())
/// })?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn run(
    scene: &mut Scene,
    options: &WindowOptions,
    hook: impl FnMut(&mut Game<'_>) -> HookResult,
) -> Result<(), Error> {
    direct(scene, options, &mut director::Hook(hook))
}

pub(crate) fn direct(scene: &mut Scene, options: &WindowOptions, director: &mut dyn Director) -> Result<(), Error> {
    let (stage, events) = (Stage::new(scene, options)?, display::connect()?);
    director.arrive(events.create_proxy());
    let mut player = player::Player::new(stage, director);
    let ended = events.run_app(&mut player);
    player.into_outcome()?;
    ended.map_err(|error| Error::Window(display::cause(&error)))
}
