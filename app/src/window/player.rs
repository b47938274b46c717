//! The event loop: one frame for each redraw, and slow ticks while there is nothing to draw on.

use std::time::{Duration, Instant};

use kulisse_graph::Scene;
use kulisse_resource::audio::AudioOutput;
use kulisse_resource::glam::{UVec2, Vec2};
use kulisse_resource::render::{Outcome, Renderer};
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use super::clock::Clock;
use super::screen::{Screen, pixels};
use super::{WindowOptions, events};
use crate::Error;
use crate::game::{Game, GameLoop, HookResult, InputEvent};

/// The pause between ticks that draw nothing. It is shorter than the mixer's latency, so sound stays in step.
const IDLE_TICK: Duration = Duration::from_millis(20);

type Hook<'a> = &'a mut dyn FnMut(&mut Game<'_>) -> HookResult;

pub(super) struct Player<'a> {
    scene: &'a mut Scene,
    audio: &'a mut dyn AudioOutput,
    options: &'a WindowOptions,
    hook: Hook<'a>,
    game: GameLoop,
    #[cfg(feature = "gamepad")]
    gamepads: super::gamepads::Gamepads,
    screen: Option<Screen>,
    clock: Clock,
    is_occluded: bool,
    frames_drawn: u64,
    failure: Option<Error>,
}

impl<'a> Player<'a> {
    pub(super) fn new(
        scene: &'a mut Scene,
        audio: &'a mut dyn AudioOutput,
        options: &'a WindowOptions,
        hook: Hook<'a>,
    ) -> Self {
        let mut game = GameLoop::new(options.fixed_step);
        game.window = options.first_wishes();
        Self {
            scene,
            audio,
            options,
            hook,
            game,
            #[cfg(feature = "gamepad")]
            gamepads: super::gamepads::Gamepads::open(),
            screen: None,
            clock: Clock::default(),
            is_occluded: false,
            frames_drawn: 0,
            failure: None,
        }
    }

    pub(super) fn into_outcome(self) -> Result<(), Error> {
        self.failure.map_or(Ok(()), Err)
    }

    fn open(&mut self, events: &ActiveEventLoop) -> Result<(), Error> {
        self.screen = Some(Screen::open(events, self.options)?);
        self.frame(events)
    }

    /// Ticks and draws, and arranges for the next call.
    fn frame(&mut self, events: &ActiveEventLoop) -> Result<(), Error> {
        let Some(screen) = &mut self.screen else { return Ok(()) };
        self.scene.set_viewport(screen.renderer.size(), screen.window.scale_factor() as f32);
        #[cfg(feature = "gamepad")]
        self.gamepads.poll(|event| self.game.feed(self.scene, event));
        self.game.advance(self.scene, self.clock.tick(Instant::now()), self.audio, &mut *self.hook)?;
        if !self.game.window.is_open() {
            events.exit();
            return Ok(());
        }
        screen.follow(&self.game.window);

        // X11 sends no event for minimising. Asking costs a round trip, which a window in use can do without.
        let Screen { renderer, window, .. } = screen;
        let is_hidden = self.is_occluded || !window.has_focus() && window.is_minimized() == Some(true);
        if is_hidden || self.scene.draw(renderer)?.outcome != Outcome::Drawn {
            events.set_control_flow(ControlFlow::wait_duration(IDLE_TICK));
            return Ok(());
        }
        self.frames_drawn += 1;
        if self.options.frames.is_some_and(|frames| self.frames_drawn >= frames.get()) {
            events.exit();
        }
        events.set_control_flow(ControlFlow::Wait);
        window.request_redraw();
        Ok(())
    }

    fn resize(&mut self, size: UVec2) -> Result<(), Error> {
        self.screen.as_mut().map_or(Ok(()), |screen| Ok(screen.renderer.resize(size)?))
    }

    /// Takes a step unless the loop is ending, and ends the loop if it fails.
    fn attempt(&mut self, events: &ActiveEventLoop, step: impl FnOnce(&mut Self) -> Result<(), Error>) {
        if !events.exiting()
            && let Err(error) = step(self)
        {
            self.failure = Some(error);
            events.exit();
        }
    }
}

impl ApplicationHandler for Player<'_> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if self.screen.is_none() {
            self.attempt(events, |player| player.open(events));
        }
    }

    fn new_events(&mut self, events: &ActiveEventLoop, cause: StartCause) {
        if matches!(cause, StartCause::ResumeTimeReached { .. }) {
            self.attempt(events, |player| player.frame(events));
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::RedrawRequested => self.attempt(events, |player| player.frame(events)),
            WindowEvent::Resized(size) => self.attempt(events, |player| player.resize(pixels(size))),
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            _ => events::translate(&event, self.scene.scale_factor(), |input| self.game.feed(self.scene, input)),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (x, y) } = event {
            self.game.feed(self.scene, InputEvent::Motion(Vec2::new(x as f32, y as f32)));
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // A surface must go before the connection to its display does.
        self.screen = None;
    }
}
