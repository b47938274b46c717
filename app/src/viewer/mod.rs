//! The viewer: a scene that follows its files, and the panels that look into it.

mod notices;
mod preferences;
mod screenshot;
mod statistics;
mod tools;

use std::path::PathBuf;

use egui::{Align, Button, Frame, Key, Layout, Margin, Modifiers, Panel, RichText, Sense, Ui};
use kulisse_graph::Scene;
use kulisse_resource::config::ConfigError;
use kulisse_resource::{Diagnostic, Diagnostics};

use self::notices::Notices;
use self::preferences::Preferences;
use self::statistics::Statistics;
use self::tools::Tools;
use crate::ui::{self, Controls, Host, Monitor, Settings, theme};
use crate::window::{Stage, Waker};
use crate::{Error, Files, Reload, Reloader, WindowOptions, game};

/// Within the user's config folder.
const SETTINGS_FILE: &str = "kulisse/viewer.xml";

pub(crate) struct Viewer {
    /// What dropped files are read with.
    files: Files,
    reloader: Reloader,
    waker: Option<Waker>,
    settings: Settings,
    /// Whether an edit has been seen since the interface was laid out.
    has_news: bool,
    tools: Tools,
    statistics: Statistics,
    notices: Notices,
    is_bare: bool,
}

impl Viewer {
    /// `print` is given each fault that comes up, besides the window. A bare viewer begins without toolbar and panels.
    pub(crate) fn new(files: Files, reloader: Reloader, print: fn(&[Diagnostic]), is_bare: bool) -> Self {
        Self {
            files,
            reloader,
            waker: None,
            settings: Settings::of_user(preferences::declare(), SETTINGS_FILE),
            tools: Tools::default(),
            statistics: Statistics::default(),
            notices: Notices::new(print),
            has_news: false,
            is_bare,
        }
    }

    pub(crate) fn run(mut self, scene: &mut Scene, options: &WindowOptions) -> Result<(), Error> {
        self.notices.follow_settings(&self.settings);
        let outcome = ui::host(scene, options, &mut self);
        self.save_settings();
        outcome
    }

    fn watch(&mut self) {
        let waker = self.waker.clone();
        // Waking only fails once the loop has ended.
        let wake = move || waker.iter().for_each(|waker| _ = waker.send_event(()));
        if let Some(warning) = self.reloader.watch_or_warn(wake) {
            self.notices.complain(warning.into());
        }
    }

    fn follow(&mut self, reload: Reload, scene: &mut Scene) {
        match reload {
            Reload::Refused => self.notices.print(self.reloader.faults()),
            Reload::Applied(_) => {
                self.tools.reloaded(scene);
                self.notices.print(self.reloader.warnings());
                self.notices.remark("Reloaded");
            }
            _ => {}
        }
        self.has_news = true;
    }

    /// Shows other files. If they have an error, the scene stays.
    fn open(&mut self, paths: &[PathBuf], stage: &mut Stage<'_>) -> Result<(), Error> {
        match self.files.load_live(paths) {
            Ok((loaded, reloader)) => {
                (*stage.scene, self.reloader, self.tools) = (loaded.scene, reloader, Tools::default());
                stage.game.window.title = title(paths);
                self.notices.complain(Diagnostics::new());
                self.notices.print(&loaded.warnings);
                self.watch();
                stage.restart_audio()?;
            }
            Err(faults) => self.notices.complain(faults),
        }
        Ok(())
    }

    fn save_settings(&mut self) {
        let outcome = self.settings.save();
        self.notices.follow_settings(&self.settings);
        self.notices.unless_written(outcome);
    }

    /// Says whether a screenshot is asked for.
    fn toolbar(&mut self, ui: &mut Ui) -> Result<bool, ConfigError> {
        let frame = Frame::new().fill(theme::WELL).inner_margin(Margin::symmetric(10, 5));
        let bar = Panel::top("toolbar").frame(frame).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                ui.label(RichText::new("Kulisse").font(theme::bold(15.0)).color(theme::ACCENT));
                ui.add_space(8.0);
                ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                    let camera = ui.add(Button::new("Screenshot").frame_when_inactive(false)).on_hover_text("F12");
                    self.notices.warnings_button(ui, self.reloader.warnings());
                    let mut controls = Controls::new(self.settings.config_mut()).with_files(&self.files);
                    let left = ui.with_layout(Layout::top_down(Align::Min), |ui| controls.toolbar(ui, &[]));
                    left.inner.map(|()| camera.clicked())
                })
            })
        });
        bar.inner.inner.inner
    }

    fn panels(&mut self, ui: &mut Ui, scene: &mut Scene, preferences: &Preferences) {
        // However narrow the window is, the picture keeps a fifth of it.
        let widest = ui.available_width() * 0.4;
        let frame = Frame::side_top_panel(ui.style()).inner_margin(8);
        let side =
            |panel: Panel, width: f32| panel.frame(frame).default_size(width).size_range(widest.min(140.0)..=widest);
        if preferences.has_playback {
            Panel::bottom("playback").frame(frame).show(ui, |ui| self.tools.transport(ui, scene));
        }
        if preferences.has_nodes {
            side(Panel::left("nodes"), 240.0).show(ui, |ui| self.tools.tree(ui, scene));
        }
        if preferences.has_inspector {
            side(Panel::right("inspector"), 290.0).show(ui, |ui| self.tools.inspector(ui, scene));
        }
    }

    fn show(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, monitor: Monitor<'_>) -> Result<(), ConfigError> {
        let is_pressed = |ui: &Ui, key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        self.is_bare ^= is_pressed(ui, Key::F1);
        if is_pressed(ui, Key::F5) {
            let reload = self.reloader.refresh(stage.scene);
            self.follow(reload, stage.scene);
        }
        stage.game.window.is_full_screen ^= is_pressed(ui, Key::F11);
        let wants_screenshot = is_pressed(ui, Key::F12) | (!self.is_bare && self.toolbar(ui)?);

        let preferences = Preferences::of(self.settings.config())?;
        stage.game.window.vsync = preferences.vsync;
        if !self.is_bare {
            self.panels(ui, stage.scene, &preferences);
        }
        let area = ui.available_rect_before_wrap();
        stage.scene.set_viewport(ui::pixels(area, ui.pixels_per_point()).size, stage.scene.scale_factor());
        let (picture, mut wishes) =
            (ui.interact(area, ui.scope_id().with("picture"), Sense::CLICK | Sense::DRAG), preferences.tools);
        self.tools.picture(ui, &picture, stage.scene, &mut wishes);
        if wishes.camera != preferences.tools.camera {
            preferences::set_camera(self.settings.config_mut(), wishes.camera)?;
        }

        let has_statistics = preferences.has_statistics && !self.is_bare;
        monitor.renderer.set_profiling(has_statistics);
        if has_statistics {
            self.statistics.show(ui, area, &monitor);
        }
        if wants_screenshot {
            match screenshot::take(stage, &self.files, &preferences) {
                Ok(file) => self.notices.remark(format!("Saved {}", file.display())),
                Err(error) => self.notices.unless_written(Err(error)),
            }
        }
        Ok(())
    }
}

impl Host for Viewer {
    fn arrive(&mut self, waker: Waker) {
        self.waker = Some(waker);
        self.watch();
    }

    fn is_idle(&self, scene: &Scene) -> bool {
        self.tools.is_idle(scene)
    }

    fn advance(&mut self, stage: &mut Stage<'_>, seconds: f64) -> Result<(), Error> {
        if stage.game.skip_tick(game::Key::Escape) {
            stage.game.window.quit();
        }
        if let Some(reload) = self.reloader.poll(stage.scene) {
            self.follow(reload, stage.scene);
        }
        self.tools.advance(stage.scene, seconds, &mut *stage.audio)
    }

    fn take_news(&mut self) -> bool {
        std::mem::take(&mut self.has_news)
    }

    fn lay_out(&mut self, ui: &mut Ui, stage: &mut Stage<'_>, monitor: Monitor<'_>) -> Result<(), Error> {
        let dropped: Vec<_> = ui.input(|it| it.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
        if !dropped.is_empty() {
            self.open(&dropped, stage)?;
        }
        self.show(ui, stage, monitor).map_err(|error| Error::Game(error.into()))?;
        self.notices.show(ui, self.reloader.faults(), self.reloader.warnings(), &mut self.settings);
        // Not for each step of a slider.
        if !ui.input(|input| input.pointer.any_down()) {
            self.save_settings();
        }
        Ok(())
    }
}

/// That of the window which shows these paths.
pub(crate) fn title(paths: &[PathBuf]) -> String {
    let names: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
    format!("{} - Kulisse", names.join(", "))
}
