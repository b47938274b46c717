use std::io::Write;

use kulisse::resource::config::{Config, ConfigNode, Hint};
use kulisse::resource::vfs::{Folder, Vfs};
use kulisse::resource::{LoadContext, Loaders, Model, Text};
use kulisse::{Files, Scene};

use crate::Result;

pub(crate) fn run() -> Result {
    let files = Files::new();
    alone()?;
    in_the_background(&files)?;

    let size = ConfigNode::new("Size", 12).with_hint(Hint::whole_number(1.0..=64.0));
    let brush = ConfigNode::group("Brush", "0.01 ").with_child(size);
    let mut config = Config::new(ConfigNode::group("Editor", "0.01 ").with_child(brush));

    if let Some(stored) = files.read("editor.xml").get() {
        print!("{}", config.fill_from(stored)?);
    }
    config.listen(&["Brush"], |path, node| println!("{path:?} is {}", node.value()));
    config.set(&["Brush", "Size"], config.get::<u32>(&["Brush", "Size"])? + 1)?;
    kulisse::save_config(&config, "editor.xml")?;
    assert_eq!(files.read("editor.xml").get::<Config>().unwrap().node(&["Brush", "Size"])?.value(), "13");

    let vfs = &files.vfs;
    vfs.memory().create_folder("saves")?;
    vfs.memory().create("saves/slot1")?.write_all(b"act two")?;
    let stream = vfs.open(&"memory:/saves/slot1".parse()?, u64::MAX)?;
    assert_eq!(*stream.read_all(7)?, *b"act two");
    Ok(())
}

fn alone() -> Result {
    let (mut loaders, mut vfs) = (Loaders::new(), Vfs::new());
    kulisse_formats::register(&mut loaders);
    vfs.mount("art", Folder::new("art"));

    let mut context = LoadContext::new(&loaders, &vfs);
    let resource = context.load_path(&"art:/knight.x".parse()?)?;
    let warnings = context.take_diagnostics();
    let model = resource.get::<Model>().ok_or("that is no model")?;
    assert!(warnings.is_empty() && model.skeleton().find("HandR").is_some());
    Ok(())
}

fn in_the_background(files: &Files) -> Result {
    let (mut scene, draw_loading_screen) = (Scene::new(), |share| assert!((0.0..=1.0).contains(&share)));
    let loading = files.read_in_background("level2.kpkg")?;
    while !loading.is_finished() {
        draw_loading_screen(loading.progress().fraction());
    }
    let content = loading.wait();
    scene.add_package(content.get().ok_or_else(|| content.diagnostics().clone())?)?;
    let title = scene.library().find::<Text>("level2:title")?;
    assert_eq!(scene.library().get(title).map(Text::as_str), Some("Act two"));

    // Later:
    scene.remove_package("level2")?;
    assert!(scene.library().get(title).is_none());
    Ok(())
}
