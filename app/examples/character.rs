//! A character with a sword: cross-fades, a masked layer, root motion and events.

use kulisse::WindowOptions;
use kulisse::animation::{Blending, JointMask};
use kulisse::game::Key;
use kulisse::glam::Quat;
use kulisse::graph::Event;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let package = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/examples/character.murlres");
    let mut scene = kulisse::load([package])?.scene;
    let (node, counter) = (scene.find("/puppet")?, scene.find("/steps")?);
    let mut puppet = scene.model_mut(node)?;
    let (hat, chest, upper) = (puppet.find("Hat")?, puppet.find("Chest")?, puppet.add_layer(Blending::Override));
    puppet.layer_mut(upper).mask = Some(JointMask::subtree(puppet.skeleton(), chest));

    let mut steps = 0;
    kulisse::run(&mut scene, &WindowOptions::titled("Character"), |game| {
        let (keys, mut puppet) = (&game.input.keys, game.scene.model_mut(node)?);
        if keys.pressed(Key::W) || keys.released(Key::W) {
            puppet.cross_fade(if keys.held(Key::W) { "Walk" } else { "Idle" }, 0.25)?;
        }
        if keys.pressed(Key::Space) {
            puppet.layer_mut(upper).cross_fade("Salute", 0.2)?;
        }
        if keys.released(Key::Space) {
            puppet.layer_mut(upper).fade_out(0.3);
        }
        if keys.pressed(Key::H) {
            puppet.set_visible(hat, !puppet.as_ref().is_visible(hat));
        }
        let turn = Quat::from_rotation_y(keys.axis(Key::D, Key::A) * 2.5 * game.seconds as f32);
        game.scene.set_rotation(node, (turn * game.scene.transform(node)?.rotation).normalize())?;

        steps += game.events.iter().filter(|event| matches!(event, Event::Clip(_, name) if &**name == "step")).count();
        game.scene.set_attribute(counter, "text", format!("{steps} steps"))?;
        if keys.pressed(Key::Escape) {
            game.window.quit();
        }
        Ok(())
    })?;
    Ok(())
}
