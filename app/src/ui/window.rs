//! An interface in a window: it gets the input first, and frames are only drawn while something changes.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use egui::Ui;
use kulisse_graph::{DrawReport, Scene};
use kulisse_render_vk::VulkanRenderer;
use kulisse_resource::glam::Vec2;
use kulisse_resource::render::{Outcome, Renderer};
use winit::event::WindowEvent;

use super::Interface;
use crate::game::{Game, HookResult, InputEvent, MouseButton, Window};
use crate::window::{self, Director, Screen, Shown, Sleep, Stage, Waker};
use crate::{Error, WindowOptions};

/// The glyph atlas is as wide as this, and is uploaded whole.
const LARGEST_TEXTURE: u32 = 4096;

/// A program with panels around its scene.
pub trait Tool {
    /// Lays out the interface: after input, while the scene moves, and when egui is asked to repaint.
    fn show(&mut self, ui: &mut Ui, scene: &mut Scene, window: &mut Window) -> HookResult;

    /// The hook of [`crate::run`]. Its input lacks what the interface has taken, and its cursor counts from the
    /// corner of the picture.
    fn tick(&mut self, _game: &mut Game<'_>) -> HookResult {
        Ok(())
    }
}

/// [`crate::run`] with an interface. The scene gets the room that the panels leave.
///
/// While neither changes nothing is drawn, and there are about 50 ticks a second.
pub fn run(scene: &mut Scene, options: &WindowOptions, tool: &mut impl Tool) -> Result<(), Error> {
    host(scene, options, tool)
}

/// The renderer, and what it has been doing.
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the viewer looks"))]
pub(crate) struct Monitor<'a> {
    pub(crate) renderer: &'a mut VulkanRenderer,
    /// That of the last frame, if the scene moved in it.
    pub(crate) motion: Option<DrawReport>,
}

/// A [`Tool`] that has the whole stage.
pub(crate) trait Host {
    fn arrive(&mut self, _: Waker) {}

    /// Whether it can do without ticks until there is input, or it uses its waker.
    fn is_idle(&self, _: &Scene) -> bool {
        false
    }

    fn advance(&mut self, stage: &mut Stage<'_>, seconds: f64) -> Result<(), Error>;

    /// Whether it has something new to show, of which egui knows nothing.
    fn take_news(&mut self) -> bool {
        false
    }

    fn lay_out(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, monitor: Monitor<'_>) -> Result<(), Error>;
}

impl<T: Tool> Host for T {
    fn advance(&mut self, stage: &mut Stage<'_>, seconds: f64) -> Result<(), Error> {
        stage.game.advance(stage.scene, seconds, &mut *stage.audio, |game| self.tick(game))
    }

    fn lay_out(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, _: Monitor<'_>) -> Result<(), Error> {
        self.show(ui, stage.scene, &mut stage.game.window).map_err(Error::Game)
    }
}

pub(crate) fn host(scene: &mut Scene, options: &WindowOptions, host: &mut dyn Host) -> Result<(), Error> {
    let (interface, alarm) = (Interface::new(), Alarm::default());
    let ringing = alarm.clone();
    interface.context().set_request_repaint_callback(move |request| {
        ringing.change(|time| *time = time.iter().copied().chain(Instant::now().checked_add(request.delay)).min());
    });
    let (input, cursor, drag, motion) = Default::default();
    window::direct(scene, options, &mut Hosted { host, interface, alarm, input, cursor, drag, motion })
}

/// When egui wants to be run again. Any thread may ask for that.
#[derive(Clone, Default)]
struct Alarm(Arc<Mutex<Option<Instant>>>);

impl Alarm {
    fn change<T>(&self, change: impl FnOnce(&mut Option<Instant>) -> T) -> T {
        change(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn is_ringing(&self) -> bool {
        self.change(|time| time.is_some_and(|time| time <= Instant::now()))
    }
}

/// Who has the mouse until the button that began it is released.
#[derive(Clone, Copy, PartialEq)]
enum Drag {
    Scene(MouseButton),
    Interface(MouseButton),
}

struct Hosted<'a> {
    host: &'a mut dyn Host,
    interface: Interface,
    alarm: Alarm,
    input: Option<egui_winit::State>,
    /// In the window.
    cursor: Option<Vec2>,
    drag: Option<Drag>,
    motion: Option<DrawReport>,
}

impl Hosted<'_> {
    fn input(&mut self, screen: &Screen) -> &mut egui_winit::State {
        self.input.get_or_insert_with(|| {
            let side = screen.renderer.capabilities().max_texture_side.min(LARGEST_TEXTURE) as usize;
            let (context, scale) = (self.interface.context().clone(), screen.window.scale_factor() as f32);
            egui_winit::State::new(context, egui::ViewportId::ROOT, &screen.window, Some(scale), None, Some(side))
        })
    }

    fn cursor_in_scene(&self) -> Option<Vec2> {
        match (self.drag, self.interface.picture()) {
            (Some(Drag::Interface(_)), _) => None,
            (Some(Drag::Scene(_)), Some(picture)) => Some(self.cursor? - picture.origin.as_vec2()),
            _ => self.interface.to_scene(self.cursor?),
        }
    }

    /// Hands an event on, unless it is meant for the interface. Releases always go on, so that nothing sticks.
    fn route(&mut self, stage: &mut Stage<'_>, event: InputEvent) {
        let is_over_scene = stage.game.window.captures_cursor || self.cursor_in_scene().is_some();
        let is_for_scene = match event {
            InputEvent::Cursor(place) => {
                self.cursor = place;
                return stage.feed(InputEvent::Cursor(self.cursor_in_scene()));
            }
            InputEvent::Mouse(button, true) => {
                stage.feed(InputEvent::Cursor(self.cursor_in_scene()));
                self.drag.get_or_insert(if is_over_scene { Drag::Scene(button) } else { Drag::Interface(button) });
                is_over_scene
            }
            InputEvent::Mouse(button, false) => {
                self.drag.take_if(|(Drag::Scene(first) | Drag::Interface(first))| *first == button);
                true
            }
            InputEvent::FocusLost => {
                self.drag = None;
                true
            }
            InputEvent::Wheel(_) => is_over_scene,
            InputEvent::Key(_, true) | InputEvent::Text(_) => !self.interface.takes_keys(),
            _ => true,
        };
        if is_for_scene {
            stage.feed(event);
        }
    }
}

impl Director for Hosted<'_> {
    fn arrive(&mut self, waker: Waker) {
        self.host.arrive(waker);
    }

    fn take(&mut self, stage: &mut Stage<'_>, screen: &Screen, event: &WindowEvent) {
        let is_click = matches!(event, WindowEvent::MouseInput { state, .. } if state.is_pressed());
        if !(is_click && stage.game.window.captures_cursor)
            && self.input(screen).on_window_event(&screen.window, event).repaint
        {
            screen.window.request_redraw();
        }
        window::translate(event, stage.scene.scale_factor(), |input| self.route(stage, input));
    }

    fn advance(&mut self, stage: &mut Stage<'_>, screen: &Screen, seconds: f64) -> Result<(), Error> {
        let area = self.interface.painter.area(screen.renderer.size());
        stage.scene.set_viewport(area.size, screen.window.scale_factor() as f32);
        self.host.advance(stage, seconds)
    }

    fn draw(&mut self, stage: &mut Stage<'_>, screen: &mut Screen, is_needed: bool) -> Result<Shown, Error> {
        if self.host.take_news() || is_needed || self.alarm.is_ringing() {
            self.alarm.change(Option::take);
            let (input, mut outcome) = (self.input(screen).take_egui_input(&screen.window), Ok(()));
            let output = self.interface.run(input, |ui| {
                if outcome.is_ok() {
                    let monitor = Monitor { renderer: &mut screen.renderer, motion: self.motion.take() };
                    outcome = self.host.lay_out(ui, stage, monitor);
                }
            });
            outcome?;
            self.input(screen).handle_platform_output(&screen.window, output);
        }
        let report = self.interface.painter.draw(stage.scene, &mut screen.renderer, is_needed)?;
        self.motion = self.interface.painter.has_scene_moved().then_some(report);
        Ok(match report.outcome {
            Outcome::Drawn if self.motion.is_some() || self.alarm.is_ringing() => Shown::Motion,
            Outcome::Drawn => Shown::Rest,
            _ => Shown::Nothing,
        })
    }

    fn sleep(&self, stage: &Stage<'_>, is_hidden: bool) -> Option<Sleep> {
        // A key that is held may be steering, and sends no events.
        let is_steered = self.interface.context().input(|input| !input.keys_down.is_empty());
        let is_idle = self.host.is_idle(stage.scene) && !is_steered && (is_hidden || !self.interface.painter.is_due());
        is_idle.then(|| Sleep(self.alarm.change(|time| time.filter(|_| !is_hidden))))
    }

    fn leave(&mut self) {
        self.input = None;
    }
}
