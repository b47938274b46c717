//! The event loop: one frame for each redraw, and otherwise slow ticks or sleep.

use std::time::{Duration, Instant};

use kulisse_resource::glam::{UVec2, Vec2};
use winit::application::ApplicationHandler;
use winit::event::{DeviceEvent, DeviceId, StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use super::clock::Clock;
use super::director::Sleep;
use super::screen::{Screen, pixels};
use super::{Director, Shown, Stage};
use crate::Error;
use crate::game::InputEvent;

/// The pause between ticks that draw nothing. It is shorter than the mixer's latency, so sound stays in step.
const IDLE_TICK: Duration = Duration::from_millis(20);

pub(super) struct Player<'a> {
    stage: Stage<'a>,
    director: &'a mut dyn Director,
    #[cfg(feature = "gamepad")]
    gamepads: super::gamepads::Gamepads,
    screen: Option<Screen>,
    clock: Clock,
    is_occluded: bool,
    frames_drawn: u64,
    failure: Option<Error>,
}

impl<'a> Player<'a> {
    pub(super) fn new(stage: Stage<'a>, director: &'a mut dyn Director) -> Self {
        Self {
            stage,
            director,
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
        self.screen = Some(Screen::open(events, self.stage.options)?);
        self.frame(events, true)
    }

    /// Ticks and draws, and arranges for the next call.
    fn frame(&mut self, events: &ActiveEventLoop, is_needed: bool) -> Result<(), Error> {
        let (Some(screen), stage) = (&mut self.screen, &mut self.stage) else { return Ok(()) };
        #[cfg(feature = "gamepad")]
        self.gamepads.poll(|event| stage.feed(event));
        self.director.advance(stage, screen, self.clock.tick(Instant::now()))?;
        if !stage.game.window.is_open() {
            events.exit();
            return Ok(());
        }
        screen.follow(&stage.game.window);

        // X11 sends no event for minimising. Asking costs a round trip, which a window in use can do without.
        let is_hidden = self.is_occluded || !screen.window.has_focus() && screen.window.is_minimized() == Some(true);
        let last_frame = stage.options.frames;
        let is_needed = is_needed || last_frame.is_some();
        let shown = if is_hidden { Shown::Nothing } else { self.director.draw(stage, screen, is_needed)? };
        self.frames_drawn += u64::from(shown != Shown::Nothing);
        if last_frame.is_some_and(|frames| self.frames_drawn >= frames.get()) {
            events.exit();
        }
        if shown == Shown::Motion {
            events.set_control_flow(ControlFlow::Wait);
            screen.window.request_redraw();
        } else {
            let sleep = self.director.sleep(stage, is_hidden);
            let soon = Instant::now() + IDLE_TICK;
            let next_tick = sleep.map_or(Some(soon), |Sleep(until)| until.map(|until| until.max(soon)));
            events.set_control_flow(next_tick.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
            // What input or a reload sets going must not begin with a long tick.
            if sleep.is_some() {
                self.clock = Clock::default();
            }
        }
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
            self.attempt(events, |player| player.frame(events, false));
        }
    }

    fn user_event(&mut self, events: &ActiveEventLoop, (): ()) {
        self.attempt(events, |player| player.frame(events, false));
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::RedrawRequested => self.attempt(events, |player| player.frame(events, true)),
            WindowEvent::Resized(size) => self.attempt(events, |player| player.resize(pixels(size))),
            WindowEvent::Occluded(is_occluded) => {
                self.is_occluded = is_occluded;
                self.screen.iter().for_each(|screen| screen.window.request_redraw());
            }
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            _ => self.screen.iter().for_each(|screen| self.director.take(&mut self.stage, screen, &event)),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (x, y) } = event {
            self.stage.feed(InputEvent::Motion(Vec2::new(x as f32, y as f32)));
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.director.leave();
        // A surface must go before the connection to its display does.
        self.screen = None;
    }
}
