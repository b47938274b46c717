//! A node type of one's own, used in graph XML beside the built-in ones.

use kulisse::glam::{Vec2, Vec3};
use kulisse::graph::field;
use kulisse::graph::node::{Declaration, Drawable, Effects, Node, Shape};
use kulisse::resource::Color;
use kulisse::resource::vfs::{EmbeddedFiles, VirtualPath};

/// Squares in the pattern of a sunflower's seeds.
#[derive(Default)]
struct Sunflower {
    seeds: u32,
    turn: f32,
    color: Option<Color>,
}

impl Node for Sunflower {
    fn declare(node: &mut Declaration<Self>) {
        node.transform();
        node.attribute("seeds", field!(seeds), "How many squares.").range(0..=10_000);
        node.attribute("turn", field!(turn), "The angle from one to the next.").angle();
        node.attribute("color", field!(color), "The colour at the rim.");
    }

    fn resolve(&self, effects: &mut Effects) {
        for seed in (0..self.seeds).map(|seed| seed as f32) {
            let (mut square, share) = (Drawable::new(Shape::Plane), seed / self.seeds as f32);
            square.offset = (Vec2::from_angle(seed * self.turn) * seed.sqrt() * 11.0).extend(0.0);
            square.scale = Vec3::splat(6.0 + 7.0 * share);
            square.tint = self.color.unwrap_or(Color::WHITE);
            square.tint.a *= 0.3 + 0.7 * share;
            effects.draw(square);
        }
    }
}

const GRAPH: &str = r#"<Graph>
  <Overlay>
    <MyApp::Sunflower seeds="700" turn="137.508deg" color="F4B030h"/>
    <TextGeometry text="MyApp::Sunflower" fontSize="20" anchor="TOP_LEFT" margin="16"/>
  </Overlay>
</Graph>"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut files = kulisse::Files::new();
    files.nodes.register::<Sunflower>("MyApp::Sunflower");
    files.vfs.mount("example", EmbeddedFiles::from_iter([("main.xml", GRAPH)]));
    let graph = files.read_mounted(&VirtualPath::new("example", "main.xml")?);
    let mut scene = kulisse::assemble([&graph], files.scene_options())?.scene;
    Ok(kulisse::play(&mut scene, &kulisse::WindowOptions::titled("Custom node"))?)
}
