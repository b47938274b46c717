use kulisse::graph::Revision;
use kulisse::resource::{Image, Resource};

use crate::Result;

pub(crate) fn watch() -> Result {
    let (loaded, mut reloader) = kulisse::load_live(["game.murlres"])?;
    let mut scene = loaded.scene;
    reloader.watch(|| {})?;
    kulisse::run(&mut scene, &kulisse::WindowOptions::titled("Game"), |game| {
        if reloader.poll(game.scene) == Some(kulisse::Reload::Refused) {
            eprintln!("{}", reloader.faults());
        }
        Ok(())
    })?;
    Ok(())
}

pub(crate) fn run() -> Result {
    let mut scene = kulisse::Scene::new();
    let red = Resource::new(Image::rgba8(1, 1, vec![255, 0, 0, 255])?);
    let changes = scene.revise(Revision::new().insert("game:skin", red))?;
    assert_eq!(changes.resources, ["game:skin"]);
    Ok(())
}
