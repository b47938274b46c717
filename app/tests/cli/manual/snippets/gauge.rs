use std::process::ExitCode;

use kulisse::animation::Channel;
use kulisse::graph::field;
use kulisse::graph::node::{Declaration, Drawable, Effects, Node, Shape};
use kulisse::resource::Color;

#[derive(Default)]
struct Gauge {
    level: f32,
    color: Option<Color>,
}

impl Node for Gauge {
    fn declare(node: &mut Declaration<Self>) {
        node.transform();
        node.attribute("level", field!(level), "The height of the bar.").at_least(0.0).driven_by(Channel::Volume);
        node.attribute("color", field!(color), "Its colour.");
    }

    fn resolve(&self, effects: &mut Effects) {
        let mut bar = Drawable::new(Shape::Plane);
        (bar.scale.y, bar.offset.y, bar.tint) = (self.level, self.level / 2.0, self.color.unwrap_or(Color::WHITE));
        effects.draw(bar);
    }
}

fn main() -> ExitCode {
    let mut files = kulisse::Files::new();
    files.nodes.register::<Gauge>("MyApp::Gauge").document("A bar that shows a level.");
    kulisse::run_command_line(&files)
}

pub(crate) const MAIN: fn() -> ExitCode = main;
