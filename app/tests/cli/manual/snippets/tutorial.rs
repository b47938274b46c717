use kulisse::WindowOptions;
use kulisse::game::MouseButton;
use kulisse::glam::{Quat, Vec3};
use kulisse::graph::nodes::TextGeometry;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut scene = kulisse::load(["stage"])?.scene;
    let (cube, cheer, quit) = (scene.find("/cube")?, scene.find("/cheer")?, scene.find("/quit")?);
    let label = scene.find_typed::<TextGeometry>("/score")?;

    let mut score = 0;
    kulisse::run(&mut scene, &WindowOptions::titled("Catch the cube"), |game| {
        let click = game.input.cursor.filter(|_| game.input.mouse.pressed(MouseButton::Left));
        if click.and_then(|pixel| game.scene.pick(pixel)).is_some_and(|hit| hit.node == cube) {
            score += 1;
            game.window.title = format!("Caught: {score}");
            game.scene.modify(label, |label| label.set_text(score.to_string()))?;
            game.scene.set_translation(cube, Quat::from_rotation_y(2.4 * score as f32) * Vec3::new(1.8, 1.4, 0.0))?;
            let timeline = game.scene.timeline_mut(cheer)?;
            timeline.rewind();
            timeline.start();
        }
        if game.clicked(quit) {
            game.window.quit();
        }
        Ok(())
    })?;
    Ok(())
}

pub(crate) const MAIN: fn() -> crate::Result = main;
