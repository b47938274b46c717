//! Sprites from an atlas, steered at a fixed step, spawned from a template, and paused.

use kulisse::WindowOptions;
use kulisse::game::Key;
use kulisse::graph::NodeBuilder;

/// Units a second.
const SPEED: f32 = 400.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let package = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/examples/sprites.murlres");
    let mut scene = kulisse::load([package])?.scene;
    let (world, flock, bird) = (scene.find("/world")?, scene.find("/flock")?, scene.find("/bird")?);
    let mut options = WindowOptions::titled("Sprites");
    options.fixed_step = Some(1.0 / 120.0);

    let (mut birds, mut is_paused) = (5, false);
    kulisse::run(&mut scene, &options, |game| {
        let keys = &game.input.keys;
        is_paused ^= keys.pressed(Key::P);
        game.scene.set_paused(world, is_paused)?;
        if keys.pressed(Key::B) {
            game.scene.spawn(flock, &NodeBuilder::instance_of(bird).with("rank", birds))?;
            birds += 1;
        }
        if !is_paused {
            let way = game.input.direction().extend(0.0);
            let position = game.scene.transform(flock)?.translation + way * SPEED * game.seconds as f32;
            game.scene.set_translation(flock, position)?;
        }
        if keys.pressed(Key::Escape) {
            game.window.quit();
        }
        Ok(())
    })?;
    Ok(())
}
