//! `game.kpkg`, which was packed with `--textures bc` and one other mount.

use kulisse::resource::conditions::Language;
use kulisse::resource::{Binary, Model, Package, PixelFormat, Sound, Text};

use super::*;

fn entry<'a, T: ResourceType>(package: &'a Package, id: &str) -> &'a T {
    let (_, entry) = package.all_entries().into_iter().find(|(known, _)| known == id).unwrap();
    entry.resource.as_ref().unwrap().get().unwrap()
}

#[test]
fn it_keeps_every_resource_and_compiles_nothing() {
    let files = files();
    files.verify(stored("game.kpkg")).unwrap();
    let package = open::<Package>(&files, "game.kpkg");
    let ids = Vec::from_iter(package.all_entries().into_iter().map(|(id, _)| id));
    assert_eq!(package.id(), "game");
    assert_eq!(ids, ["main", "slide", "tint", "checks", "sail", "ramp", "note", "greeting", "inner", "inner:bytes"]);
    assert_eq!((files.shaders.compiled(), files.shaders.reused()), (0, 2));

    assert_eq!(entry::<Text>(&package, "note").as_str(), "from another mount");
    assert_eq!(entry::<Text>(&package, "greeting").as_str(), "Fish & Chips");
    assert_eq!(entry::<Binary>(&package, "inner:bytes").bytes()[..], [0, 1, 254, 255]);
    let ramp = entry::<Sound>(&package, "ramp");
    assert_eq!((ramp.rate(), ramp.channels(), ramp.samples()), (8000, 1, &[0.0, 0.25, 0.5, -0.5][..]));
    assert_eq!(entry::<Model>(&package, "sail"), &*open::<Model>(&files, "sail.kmodel"));

    // Each quadrant is one block, whose texels all take its first colour, in 5, 6 and 5 bits.
    let checks = entry::<Image>(&package, "checks");
    let blocks = [0xf800_u64, 0x07e0, 0x001f, 0xffff].map(u64::to_le_bytes);
    assert_eq!((checks.layout().format, checks.layout().levels), (PixelFormat::Bc1Rgb, 4));
    assert_eq!(checks.level(0), Some(blocks.as_flattened()));
}

#[test]
fn it_keeps_its_other_variants() {
    let mut files = files();
    (files.capabilities, files.profile.language) = (files.capabilities.clone().with_all(false), Language::German);
    let package = open::<Package>(&files, "game.kpkg");
    assert_eq!(entry::<Text>(&package, "greeting").as_str(), "Ahoi");
    assert_eq!(entry::<Image>(&package, "checks").data(), quadrants(8));
}

#[test]
fn it_moves_and_its_stored_shader_draws() {
    let mut scene = files().load([stored("game.kpkg")]).unwrap().scene;
    kulisse::advance(&mut scene, 1.5, 2, &mut kulisse::audio::Silence::new()).unwrap();
    assert_at(&scene, "/slider", [6.0, 0.0, 0.0]);

    let desk = Desk::new();
    desk.run_on("render -o card.png --size 16x16", stored("game.kpkg")).succeeds_quietly();
    assert_eq!(Picture::read(&desk.path("card.png")).extent_of([255, 51, 0]), (4..12, 4..12));
}
