use kulisse::game::{HookResult, Window};
use kulisse::resource::config::{Config, ConfigNode, Hint};
use kulisse::ui::{self, Controls, Settings, egui};

struct Editor(Settings);

impl ui::Tool for Editor {
    fn show(&mut self, ui: &mut egui::Ui, _: &mut kulisse::Scene, _: &mut Window) -> HookResult {
        egui::Panel::top("toolbar").show(ui, |ui| Controls::new(self.0.config_mut()).toolbar(ui, &[])).inner?;
        Ok(self.0.save()?)
    }
}

pub(crate) fn run() -> crate::Result {
    let space = ConfigNode::text("Space", "World").with_hint(Hint::labels(&["World", "Local"]));
    let brush = ConfigNode::group("Brush", "0.01 ").with_child(ConfigNode::new("Size", 12));
    let config = Config::new(ConfigNode::group("Editor", "0.01 ").with_child(space).with_child(brush));

    let mut scene = kulisse::load(["terrain.murlres"])?.scene;
    let mut editor = Editor(Settings::of_user(config, "my-editor/settings.xml"));
    ui::run(&mut scene, &kulisse::WindowOptions::titled("Editor"), &mut editor)?;
    Ok(())
}
