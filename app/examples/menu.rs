//! A menu of buttons and text, whose clicks change the scene and the window.

use kulisse::WindowOptions;
use kulisse::game::Key;
use kulisse::graph::nodes::{Button, TextGeometry};
use kulisse::resource::Color;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let package = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/examples/menu.murlres");
    let mut scene = kulisse::load([package])?.scene;
    let (applaud, screen) = (scene.find("/applaud/button")?, scene.find("/screen/button")?);
    let (encore, quit) = (scene.find_typed::<Button>("/encore/button")?, scene.find("/quit/button")?);
    let encore_label = scene.find_typed::<TextGeometry>("/encore/label")?;
    let status = scene.find_typed::<TextGeometry>("/status")?;

    let mut rounds = 0;
    kulisse::run(&mut scene, &WindowOptions::titled("Menu"), |game| {
        if game.clicked(applaud) || game.clicked(*encore) {
            rounds = if game.clicked(applaud) { rounds + 1 } else { 0 };
            let color = if rounds >= 3 { Color::WHITE } else { Color::rgb(0.55, 0.53, 0.6) };
            game.scene.modify(encore, |button| button.is_enabled = rounds >= 3)?;
            game.scene.modify(encore_label, |label| label.set_color(color))?;
            game.scene.modify(status, |status| status.set_text(format!("Rounds of applause: {rounds}")))?;
            game.window.title = format!("Menu: {rounds}");
        }
        game.window.is_full_screen ^= game.clicked(screen);
        game.window.vsync ^= game.input.keys.pressed(Key::V);
        if game.clicked(quit) || game.input.keys.pressed(Key::Escape) {
            game.window.quit();
        }
        Ok(())
    })?;
    Ok(())
}
