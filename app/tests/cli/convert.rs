//! `kulisse convert` and `kulisse font`.

use std::fs;

use crate::support::*;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("in.png", quadrants_png());
    desk
}

#[test]
fn a_picture_draws_the_same_from_every_lossless_file_and_from_blocks() {
    let desk = desk();
    let expected = desk.render("in.png --size 8x8");
    assert_eq!([expected.at(0, 0), expected.at(7, 0), expected.at(0, 7)], [RED, GREEN, BLUE]);
    for (file, options) in [
        ("a.webp", ""),
        ("a.bmp", ""),
        ("a.tga", ""),
        ("a.pvr", ""),
        ("a.dds", "--format bc1"),
        ("a.ktx2", "--format BC3 --mipmaps"),
    ] {
        desk.run(&format!("convert in.png -o {file} {options}")).succeeds_quietly();
        assert!(desk.render(&format!("{file} --size 8x8")) == expected, "{file}");
    }
}

#[test]
fn containers_keep_blocks_and_levels_and_flat_files_take_one_picture() {
    let desk = desk();
    let facts = |line: &str| {
        desk.run(&format!("convert {line}")).succeeds_quietly();
        let info = desk.run(&format!("info --json {}", line.rsplit(' ').next().unwrap())).json();
        format!("{} {} {}", info["width"], info["levels"], info["format"].as_str().unwrap())
    };
    assert_eq!(facts("in.png --format bc7 --mipmaps -o a.dds"), "8 4 BC7");
    assert_eq!(facts("a.dds -o b.ktx2"), "8 4 BC7");
    assert_eq!(facts("a.dds --format rgba8 -o c.ktx2"), "8 4 RGBA8");
    assert_eq!(facts("b.ktx2 -o d.png"), "8 1 RGBA8");
    assert_eq!(facts("b.ktx2 --level 2 -o e.JPEG"), "2 1 RGBA8");
    desk.run("convert a.dds --face 1 -o f.png").exits(1).says(&["4 levels, 1 layer, 1 face"]);
}

#[test]
fn a_failure_leaves_the_old_file_whole() {
    let desk = desk();
    desk.write("out.png", "old").write("cut.png", &quadrants_png()[..50]).write("g.xml", "<Graph/>");
    desk.run("convert cut.png -o out.png").exits(1).says(&["cut.png", "ends too early"]);
    desk.run("convert g.xml -o out.png").exits(1).says(&["of type graph"]);
    for line in
        ["in.png -o out.gif", "in.png -o in.png", "in.png -o out.png --format bc1", "in.png -o out.png --quality 5"]
    {
        desk.run(&format!("convert {line}")).exits(2);
    }
    desk.run("font in.png --size 12 -o fonts").exits(1).says(&["no TrueType"]);
    assert_eq!(fs::read(desk.path("out.png")).unwrap(), b"old");
    assert_eq!(desk.names(), ["cut.png", "g.xml", "in.png", "out.png"]);
}

#[path = "../../../resource/formats/tests/formats/true_type.rs"]
mod true_type;

#[test]
fn font_writes_a_font_and_its_image() {
    let desk = Desk::new();
    desk.write("Boxes.ttf", true_type::boxes()).run("font Boxes.ttf --size 20 -o ui/fonts").succeeds_quietly();
    let font = desk.run("info ui/fonts/Boxes.xml --json").succeeds_quietly().json();
    assert_eq!(
        [&font["glyphs"], &font["kerningPairs"], &font["lineHeight"]].map(|number| number.as_f64().unwrap()),
        [3.0, 1.0, 20.0]
    );

    // `A` is 8 by 14 pixels, and `B` 6 by 10.
    let side = desk.run("info ui/fonts/Boxes.png --json").json();
    let picture = desk.render(&format!("ui/fonts/Boxes.png --size {}x{}", side["width"], side["height"]));
    assert_eq!(picture.pixels.iter().filter(|pixel| pixel[0] > 250).count(), 8 * 14 + 6 * 10);
    desk.run("font Boxes.ttf --size 20 -o . --name few --characters AZ").exits(0).says(&["lacks `Z`"]);
}
