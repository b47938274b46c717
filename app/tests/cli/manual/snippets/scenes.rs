use kulisse::Scene;
use kulisse::audio::Silence;
use kulisse::game::Key;
use kulisse::glam::{UVec2, Vec3};
use kulisse::graph::NodeBuilder;
use kulisse::graph::nodes::TextGeometry;
use kulisse::render_vk::{Options, VulkanRenderer};
use kulisse::resource::Mesh;

use crate::Result;

pub(crate) fn menu() -> Result {
    let mut scene = kulisse::load(["menu.murlres"])?.scene;
    let (start, score) = (scene.find("/start")?, scene.find_typed::<TextGeometry>("/score")?);
    kulisse::run(&mut scene, &kulisse::WindowOptions::titled("Menu"), |game| {
        if game.clicked(start) || game.input.keys.pressed(Key::Space) {
            game.scene.modify(score, |score| score.set_text("Go!"))?;
        }
        Ok(())
    })?;
    Ok(())
}

pub(crate) fn run() -> Result {
    let mut scene = Scene::new();
    let (world, boat) = (scene.root(), NodeBuilder::new("Transform").with("id", "{name}"));
    let boat_template = scene.spawn(world, &NodeBuilder::new("Template").child(boat))?;
    let (positions, indices) = (vec![Vec3::ZERO, Vec3::X, Vec3::Y], vec![0, 1, 2]);
    let next_wave = Mesh::new(vec![Vec3::ZERO, Vec3::X, Vec3::Z], indices.clone())?;
    let mesh = scene.library_mut().insert("wave", Mesh::new(positions, indices)?);
    let sea = NodeBuilder::new("ResourceMeshGeometry").with("meshResourceId", mesh);
    scene.spawn(world, &sea.child(NodeBuilder::instance_of(boat_template).with("name", "first")))?;
    scene.library_mut().replace(mesh, next_wave);
    scene.find("/first")?;

    let mut scene = kulisse::load(["menu.murlres"])?.scene;
    let (seconds, mut output) = (0.5, Silence::new());
    let mut renderer = VulkanRenderer::offscreen(UVec2::splat(64), &Options::default())?;
    scene.update(seconds);
    scene.play_audio(&mut output)?;
    scene.draw(&mut renderer)?;
    assert!(scene.time() == 0.5 && renderer.statistics().draws > 0);
    Ok(())
}
