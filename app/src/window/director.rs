//! What the event loop plays, and who decides what happens in it.

use std::time::Instant;

use kulisse_graph::Scene;
use kulisse_resource::audio::AudioOutput;
use kulisse_resource::render::{Outcome, Renderer};
use winit::event::WindowEvent;
use winit::event_loop::EventLoopProxy;

use super::screen::Screen;
use super::{WindowOptions, events};
use crate::Error;
use crate::game::{Game, GameLoop, HookResult, InputEvent};

/// A scene with its sound and its input.
pub(crate) struct Stage<'a> {
    pub(crate) scene: &'a mut Scene,
    pub(crate) audio: Box<dyn AudioOutput>,
    pub(crate) game: GameLoop,
    pub(crate) options: &'a WindowOptions,
}

impl<'a> Stage<'a> {
    pub(super) fn new(scene: &'a mut Scene, options: &'a WindowOptions) -> Result<Self, Error> {
        let mut game = GameLoop::new(options.fixed_step);
        game.window = options.first_wishes();
        let mut stage = Self { scene, audio: Box::new(kulisse_audio::Silence::new()), game, options };
        stage.restart_audio().map(|()| stage)
    }

    /// Ends all voices, and lets the time of the sound begin anew.
    pub(crate) fn restart_audio(&mut self) -> Result<(), Error> {
        // A sound card may admit only one at a time.
        self.audio = Box::new(kulisse_audio::Silence::new());
        #[cfg(feature = "audio-device")]
        {
            self.audio = Box::new(super::speaker::Speaker::new(self.options.speaker.as_deref())?);
        }
        Ok(())
    }

    pub(crate) fn feed(&mut self, event: InputEvent) {
        self.game.feed(self.scene, event);
    }
}

/// What came of a frame.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shown {
    Nothing,
    /// The next one is likely to be the same.
    #[cfg(feature = "ui")]
    Rest,
    Motion,
}

/// Ends a [`Sleep`], from any thread.
pub(crate) type Waker = EventLoopProxy<()>;

/// No ticks until there is input, a [`Waker`] is used, or this time has come.
#[derive(Clone, Copy)]
pub(crate) struct Sleep(pub(crate) Option<Instant>);

pub(crate) trait Director {
    /// The event loop is about to begin.
    fn arrive(&mut self, _: Waker) {}

    fn take(&mut self, stage: &mut Stage<'_>, screen: &Screen, event: &WindowEvent);

    fn advance(&mut self, stage: &mut Stage<'_>, screen: &Screen, seconds: f64) -> Result<(), Error>;

    /// Unless the frame `is_needed`, one that equals the last may be left out.
    fn draw(&mut self, stage: &mut Stage<'_>, screen: &mut Screen, is_needed: bool) -> Result<Shown, Error>;

    /// Asked after a frame without motion. One that `is_hidden` was not drawn at all.
    fn sleep(&self, _: &Stage<'_>, _is_hidden: bool) -> Option<Sleep> {
        None
    }

    /// The connection to the display is about to end.
    fn leave(&mut self) {}
}

/// A game that has the window to itself.
pub(super) struct Hook<F>(pub(super) F);

impl<F: FnMut(&mut Game<'_>) -> HookResult> Director for Hook<F> {
    fn take(&mut self, stage: &mut Stage<'_>, _: &Screen, event: &WindowEvent) {
        events::translate(event, stage.scene.scale_factor(), |input| stage.feed(input));
    }

    fn advance(&mut self, stage: &mut Stage<'_>, screen: &Screen, seconds: f64) -> Result<(), Error> {
        stage.scene.set_viewport(screen.renderer.size(), screen.window.scale_factor() as f32);
        stage.game.advance(stage.scene, seconds, &mut *stage.audio, &mut self.0)
    }

    fn draw(&mut self, stage: &mut Stage<'_>, screen: &mut Screen, _: bool) -> Result<Shown, Error> {
        let is_drawn = stage.scene.draw(&mut screen.renderer)?.outcome == Outcome::Drawn;
        Ok(if is_drawn { Shown::Motion } else { Shown::Nothing })
    }
}
