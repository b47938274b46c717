//! Widgets that are generated from the hints of a config.

mod drop_down;
mod fields;
mod paths;

use egui::{Grid, Response, Ui};
use kulisse_resource::config::{Config, ConfigError, ConfigNode, Hint};

use crate::Files;

type Custom<'a> = Box<dyn FnMut(&mut Ui, &mut String) + 'a>;

/// Menus and property sheets that are bound to the nodes of a config. Make one anew each time that they are shown.
///
/// An edit goes through [`Config::set_text`], so it is validated and listeners hear of it. Controls keep no values, so
/// they show a change that code makes. The only error is a path without a node, or a menu for what is no choice.
pub struct Controls<'a> {
    config: &'a mut Config,
    files: Option<&'a Files>,
    custom: Vec<(&'a str, Custom<'a>)>,
}

impl<'a> Controls<'a> {
    /// Controls for the nodes of `config`.
    pub fn new(config: &'a mut Config) -> Self {
        Self { config, files: None, custom: Vec::new() }
    }

    /// Gives the fields for paths a browser of these mounts, and those for images a preview.
    #[must_use]
    pub fn with_files(self, files: &'a Files) -> Self {
        Self { files: Some(files), ..self }
    }

    /// Supplies the control of [`Hint::Custom`] with this name, which edits the node's text. Otherwise it is a text field.
    #[must_use]
    pub fn with_custom(mut self, name: &'a str, control: impl FnMut(&mut Ui, &mut String) + 'a) -> Self {
        self.custom.push((name, Box::new(control)));
        self
    }

    /// A row with a button for each child of a node: a menu for a choice, a toggle for a check box, and else a sheet.
    pub fn toolbar(&mut self, ui: &mut Ui, path: &[&str]) -> Result<(), ConfigError> {
        let names: Vec<_> = self.config.node(path)?.children().iter().map(|child| child.name().to_owned()).collect();
        let buttons = |ui: &mut Ui| {
            names.iter().try_for_each(|name| {
                let path = &[path, &[name.as_str()]].concat();
                let child = self.config.node(path)?;
                match child.hint() {
                    _ if !child.children().is_empty() => self.sheet(ui, path).map(drop),
                    Hint::None => Ok(()),
                    Hint::Labels(_) | Hint::Index(_) => self.menu(ui, path).map(drop),
                    Hint::CheckBox => self.toggle(ui, path),
                    _ => self.sheet(ui, path).map(drop),
                }
            })
        };
        ui.horizontal_wrapped(buttons).inner
    }

    /// A button that drops down the labels of a choice, with the current one ticked.
    pub fn menu(&mut self, ui: &mut Ui, path: &[&str]) -> Result<Response, ConfigError> {
        let (node, current) = (self.config.node(path)?, self.config.choice(path)?);
        let (button, chosen) = drop_down::menu(ui, node.name(), labels(node.hint()), current);
        chosen.map(str::to_owned).map_or(Ok(()), |label| self.choose(path, &label)).map(|()| button)
    }

    /// A button that drops down the [rows](Self::rows) of a node.
    pub fn sheet(&mut self, ui: &mut Ui, path: &[&str]) -> Result<Response, ConfigError> {
        let name = self.config.node(path)?.name().to_owned();
        let (button, outcome) = drop_down::sheet(ui, &name, |ui| {
            self.rows(ui, path)?;
            ui.add_space(4.0);
            let node = self.config.node(path)?;
            if !ui.add_enabled(!has_defaults(node), egui::Button::new("Reset")).clicked() {
                return Ok(());
            }
            let node = node.clone();
            self.reset(path, &node)
        });
        outcome.unwrap_or(Ok(())).map(|()| button)
    }

    /// A property sheet in place: a row for the node's own value and for each child, with groups nested.
    pub fn rows(&mut self, ui: &mut Ui, path: &[&str]) -> Result<(), ConfigError> {
        let node = self.config.node(path)?.clone();
        Grid::new(("rows", path)).num_columns(2).spacing([16.0, 6.0]).show(ui, |ui| self.nest(ui, path, &node, 0)).inner
    }

    fn nest(&mut self, ui: &mut Ui, path: &[&str], node: &ConfigNode, depth: usize) -> Result<(), ConfigError> {
        if depth > 0 || *node.hint() != Hint::None {
            ui.horizontal(|ui| {
                ui.add_space(depth.saturating_sub(1) as f32 * ui.spacing().indent);
                if node.children().is_empty() { ui.label(node.name()) } else { ui.strong(node.name()) }
            });
            ui.push_id(path, |ui| ui.horizontal(|ui| self.field(ui, path, node)).inner).inner?;
            ui.end_row();
        }
        node.children().iter().try_for_each(|child| self.nest(ui, &[path, &[child.name()]].concat(), child, depth + 1))
    }

    fn toggle(&mut self, ui: &mut Ui, path: &[&str]) -> Result<(), ConfigError> {
        let mut is_on: bool = self.config.get(path)?;
        let has_changed = ui.toggle_value(&mut is_on, self.config.node(path)?.name()).changed();
        if has_changed { self.config.set(path, is_on) } else { Ok(()) }
    }

    /// Labels may be numbers, so the form that is stored must be given.
    fn choose(&mut self, path: &[&str], label: &str) -> Result<(), ConfigError> {
        match self.config.node(path)?.hint() {
            Hint::Index(labels) => self.config.set(path, labels.iter().take_while(|it| *it != label).count() as u32),
            _ => self.config.set_text(path, label),
        }
    }

    fn reset(&mut self, path: &[&str], node: &ConfigNode) -> Result<(), ConfigError> {
        self.config.reset(path)?;
        node.children().iter().try_for_each(|child| self.reset(&[path, &[child.name()]].concat(), child))
    }
}

fn labels(hint: &Hint) -> &[String] {
    if let Hint::Labels(labels) | Hint::Index(labels) = hint { labels } else { &[] }
}

fn has_defaults(node: &ConfigNode) -> bool {
    node.value() == node.default_value() && node.children().iter().all(has_defaults)
}
