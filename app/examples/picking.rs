//! Picks a crate with the mouse, turns the camera to it, and pins a label on it.

use kulisse::game::{Game, HookResult, Key, MouseButton};
use kulisse::glam::{Quat, Vec3};
use kulisse::graph::NodeId;
use kulisse::graph::nodes::TextGeometry;
use kulisse::{Scene, WindowOptions};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let package = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/examples/picking.murlres");
    let mut scene = kulisse::load([package])?.scene;
    let (sky, focus) = (scene.find("/sky")?, scene.find("/focus")?);
    let tag = scene.find_typed::<TextGeometry>("/tag")?;

    let mut chosen = None;
    kulisse::run(&mut scene, &WindowOptions::titled("Picking"), |game| {
        let click = game.input.cursor.filter(|_| game.input.mouse.pressed(MouseButton::Left));
        if let Some(hit) = click.and_then(|pixel| game.scene.pick_among(pixel, |node| node != sky && node != *tag)) {
            paint(game.scene, chosen.replace(hit.node), "5E6E9Ch")?;
            paint(game.scene, chosen, "F4A030h")?;
            game.scene.set_translation(focus, game.scene.world_transform(hit.node)?.translation.into())?;
            let report = format!("triangle {}, {:.1} away", hit.triangle, hit.distance);
            game.scene.modify(tag, |tag| tag.set_text(report))?;
        }
        pin(game.scene, *tag, focus)?;
        steer(game)
    })?;
    Ok(())
}

/// Each crate lies inside its own parameters.
fn paint(scene: &mut Scene, chosen: Option<NodeId>, color: &str) -> HookResult {
    if let Some(parameters) = chosen.map(|node| scene.parent(node)).transpose()?.flatten() {
        scene.set_attribute(parameters, "diffuseColor", color)?;
        scene.set_attribute(parameters, "ambientColor", color)?;
    }
    Ok(())
}

/// Moves a node of the overlay to where a node of the world is seen.
fn pin(scene: &mut Scene, label: NodeId, target: NodeId) -> HookResult {
    let above = scene.world_transform(target)?.transform_point3(Vec3::Y * 1.2);
    if let Some(pixel) = scene.world_to_screen(scene.find("/camera")?, above)?
        && let Some(ray) = scene.screen_to_ray(scene.find("/overlay")?, pixel)?
    {
        scene.set_translation(label, ray.origin().with_z(0.0))?;
    }
    Ok(())
}

fn steer(game: &mut Game<'_>) -> HookResult {
    let (orbit, eye) = (game.scene.find("/orbit")?, game.scene.find("/eye")?);
    game.window.captures_cursor = game.input.mouse.held(MouseButton::Right);
    let turn = if game.window.captures_cursor { -0.005 * game.input.motion.x } else { 0.0 };
    game.scene
        .set_rotation(orbit, (game.scene.transform(orbit)?.rotation * Quat::from_rotation_y(turn)).normalize())?;
    let position = game.scene.transform(eye)?.translation * 0.9_f32.powf(game.input.wheel.y);
    game.scene.set_translation(eye, position.clamp_length(6.0, 40.0))?;
    if game.input.keys.pressed(Key::Escape) {
        game.window.quit();
    }
    Ok(())
}
