//! Panels, toolbars and settings for tools, through [`egui`].
//!
//! [`run`] shows a [`Tool`] in a window, and an [`Interface`] draws panels with any renderer. [`Controls`] are
//! generated from a config, which [`Settings`] keep in a file.
//!
//! ```no_run
//! use kulisse::game::{HookResult, Window};
//! use kulisse::resource::config::{Config, ConfigNode, Hint};
//! use kulisse::ui::{self, Controls, Settings, egui};
//!
//! struct Editor(Settings);
//!
//! impl ui::Tool for Editor {
//!     fn show(&mut self, ui: &mut egui::Ui, _: &mut kulisse::Scene, _: &mut Window) -> HookResult {
//!         egui::Panel::top("toolbar").show(ui, |ui| Controls::new(self.0.config_mut()).toolbar(ui, &[])).inner?;
//!         Ok(self.0.save()?)
//!     }
//! }
//!
//! let space = ConfigNode::text("Space", "World").with_hint(Hint::labels(&["World", "Local"]));
//! let brush = ConfigNode::group("Brush", "0.01 ").with_child(ConfigNode::new("Size", 12));
//! let config = Config::new(ConfigNode::group("Editor", "0.01 ").with_child(space).with_child(brush));
//!
//! let mut scene = kulisse::load(["terrain.murlres"])?.scene;
//! let mut editor = Editor(Settings::of_user(config, "my-editor/settings.xml"));
//! ui::run(&mut scene, &kulisse::WindowOptions::titled("Editor"), &mut editor)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod controls;
mod diagnostic;
mod interface;
mod paint;
mod settings;
pub(crate) mod theme;
mod window;

pub use controls::Controls;
pub use diagnostic::show_diagnostic;
pub use egui;
pub use interface::Interface;
pub use settings::Settings;
pub use window::{Tool, run};
#[cfg(feature = "cli")]
pub(crate) use {
    paint::{PASS_LABEL, pixels},
    window::{Host, Monitor, host},
};
