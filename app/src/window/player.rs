//! The event loop: one frame for each redraw, and slow ticks while there is nothing to draw on.

use std::sync::Arc;
use std::time::{Duration, Instant};

use kulisse_graph::Scene;
use kulisse_render_vk::VulkanRenderer;
use kulisse_resource::audio::AudioOutput;
use kulisse_resource::glam::UVec2;
use kulisse_resource::render::Outcome;
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::{ElementState, KeyEvent, StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::keyboard::{Key, NamedKey};
use winit::window::{Window, WindowId};

use super::clock::Clock;
use super::{WindowOptions, display};
use crate::Error;

/// The pause between ticks that draw nothing. It is shorter than the mixer's latency, so sound stays in step.
const IDLE_TICK: Duration = Duration::from_millis(20);
/// X11 counts pixels in 16 signed bits.
const LONGEST_SIDE: u32 = i16::MAX as u32;

pub(super) struct Player<'a> {
    scene: &'a mut Scene,
    audio: &'a mut dyn AudioOutput,
    options: &'a WindowOptions,
    screen: Option<Screen>,
    clock: Clock,
    is_occluded: bool,
    frames_drawn: u64,
    failure: Option<Error>,
}

struct Screen {
    renderer: VulkanRenderer,
    window: Arc<Window>,
}

impl<'a> Player<'a> {
    pub(super) fn new(scene: &'a mut Scene, audio: &'a mut dyn AudioOutput, options: &'a WindowOptions) -> Self {
        let clock = Clock::default();
        Self { scene, audio, options, screen: None, clock, is_occluded: false, frames_drawn: 0, failure: None }
    }

    pub(super) fn into_outcome(self) -> Result<(), Error> {
        self.failure.map_or(Ok(()), Err)
    }

    fn open(&mut self, events: &ActiveEventLoop) -> Result<(), Error> {
        let size: Size = match self.options.size {
            None => LogicalSize::new(1280, 720).into(),
            Some(size) if size.max_element() <= LONGEST_SIDE => PhysicalSize::new(size.x.max(1), size.y.max(1)).into(),
            Some(_) => return Err(Error::Window(format!("a side cannot be longer than {LONGEST_SIDE} pixels"))),
        };
        let attributes = Window::default_attributes().with_title(&self.options.title).with_inner_size(size);
        let window = Arc::new(events.create_window(attributes).map_err(|error| Error::Window(display::cause(&error)))?);
        let renderer = VulkanRenderer::for_window(window.clone(), pixels(window.inner_size()), &self.options.renderer)?;
        self.screen = Some(Screen { renderer, window });
        self.frame(events)
    }

    /// Ticks and draws, and arranges for the next call.
    fn frame(&mut self, events: &ActiveEventLoop) -> Result<(), Error> {
        let Some(Screen { renderer, window }) = &mut self.screen else { return Ok(()) };
        self.scene.update(self.clock.tick(Instant::now()));
        self.scene.play_audio(self.audio)?;
        // X11 sends no event for minimising. Asking costs a round trip, which a window in use can do without.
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
            WindowEvent::CloseRequested
            | WindowEvent::Destroyed
            | WindowEvent::KeyboardInput {
                event: KeyEvent { logical_key: Key::Named(NamedKey::Escape), state: ElementState::Pressed, .. },
                is_synthetic: false,
                ..
            } => events.exit(),
            _ => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // A surface must go before the connection to its display does.
        self.screen = None;
    }
}

fn pixels(size: PhysicalSize<u32>) -> UVec2 {
    UVec2::new(size.width, size.height)
}
