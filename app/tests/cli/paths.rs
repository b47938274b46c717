//! All that a PATH can be.

use crate::support::*;

const TEXTURED: &str = r#"<FixedProgram id="textured" textureUnit0Enabled="yes"/>
    <Material programId="textured"><FlatTexture imageResourceId="image"><PlaneGeometry scaleFactor="8"/></FlatTexture></Material>"#;

#[test]
fn a_package_goes_by_its_folder_its_manifest_or_its_bare_name() {
    let desk = Desk::new();
    desk.package("ui", &[("main.xml", flat_graph("<PlaneGeometry/>").as_bytes())]);
    for path in ["ui.murlres", "ui.murlres/", "ui.murlres/package.xml", "ui", "./ui.murlres/../ui"] {
        assert_eq!(desk.run(&format!("info {path} --json")).succeeds_quietly().json()["id"], "ui", "{path}");
    }
    desk.command("check . package.xml")
        .current_dir(desk.path("ui.murlres"))
        .output()
        .map(Run::from)
        .unwrap()
        .succeeds_quietly();
}

#[test]
fn a_loose_graph_finds_resources_around_it_or_in_an_earlier_package() {
    let (desk, graph) = (Desk::new(), flat_graph(TEXTURED));
    // The instance of this package would clash with the graph over its ids.
    desk.package("art", &[("image.png", &quadrants_png()), ("main.xml", flat_graph("").as_bytes())]);
    desk.package("only", &[("image.png", &quadrants_png())]).package("other", &[]);
    desk.write("art.murlres/beside.xml", &graph).write("art.murlres/sub/below.xml", &graph).write("far.xml", &graph);
    for paths in ["art.murlres/beside.xml", "art.murlres/sub/below.xml", "only other far.xml"] {
        assert_eq!(desk.render(&format!("{paths} --size 80x80")).at(10, 10), RED, "{paths}");
    }
    desk.run("render far.xml -o out.png").exits(1).says(&["missing-resource", "far.xml:"]);
}

#[test]
fn packages_load_in_order_and_share_state() {
    let desk = Desk::new();
    desk.package("base", &[("main.xml", flat_graph("").as_bytes())]);
    desk.package("level", &[("main.xml", br#"<Graph><PlaneGeometry posZ="-1" posY="2"/></Graph>"#)]);
    assert_eq!(desk.render("base level --size 80x80").extent_of(WHITE), (35..45, 15..25));
}

#[test]
fn an_image_is_shown_upright_and_fitted() {
    let desk = Desk::new();
    desk.write("image.png", quadrants_png());
    let exact = desk.render("image.png --size 8x8");
    assert_eq!([(3, 3), (4, 3), (3, 4), (4, 4)].map(|(x, y)| exact.at(x, y)), [RED, GREEN, BLUE, WHITE]);

    let wide = desk.render("image.png --size 160x80");
    let places = [(39, 0), (40, 0), (119, 0), (120, 0), (40, 79), (119, 79)];
    assert_eq!(places.map(|(x, y)| wide.at(x, y)), [BLACK, RED, GREEN, BLACK, BLUE, WHITE]);
}

#[test]
fn compressed_blocks_look_the_same_when_the_device_lacks_them() {
    // One BC1 block whose first colour, pure red, fills it.
    let mut ktx2 = b"\xabKTX 20\xbb\r\n\x1a\n".to_vec();
    let header: [u32; 17] = [131, 1, 4, 4, 0, 0, 1, 1, 0, 104, 44, 0, 0, 0, 0, 0, 0];
    let level = [152, 0, 8, 0, 8, 0];
    let description = [44, 0, 2 | 40 << 16, 128 | 1 << 8 | 1 << 16, 0x0303, 8, 0, 63 << 16, 0, 0, u32::MAX, 0];
    let words = header.into_iter().chain(level).chain(description).chain([0xf800, 0]);
    ktx2.extend(words.flat_map(u32::to_le_bytes));

    let desk = Desk::new();
    desk.write("red.ktx2", ktx2);
    for (option, format) in [("", "BC1_RGB"), ("--without bc,astc", "RGBA8")] {
        assert_eq!(desk.run(&format!("info red.ktx2 --json {option}")).succeeds_quietly().json()["loadedAs"], format);
        assert_eq!(desk.render(&format!("red.ktx2 --size 4x4 {option}")).pixels, [RED; 16]);
    }
}

#[test]
fn content_without_a_camera_is_framed_throughout_its_animation() {
    let graph = br#"<Graph><FixedProgram id="p"/><Material programId="p">
        <Timeline endTime="1000000" startOnActivate="yes">
          <CubeGeometry controller.animationResourceId="keys" controller.looping="yes"/>
        </Timeline></Material></Graph>"#;
    let keys = br#"<Animation><PositionKey time="0" posX="100"/><PositionKey time="1" posX="110"/>
        <PositionKey time="2" posX="100"/></Animation>"#;
    let desk = Desk::new();
    desk.package("lone", &[("main.xml", graph), ("keys.xml", keys)]).render("lone --size 200x100 --duration 2 --fps 1");
    let frames = Picture::frames(&desk.path("out.png"));
    let (left, right) = (frames[0].extent_of(WHITE).0, frames[1].extent_of(WHITE).0);
    assert!((1..20).contains(&left.start) && (180..200).contains(&right.end), "{left:?} {right:?}");
}

#[test]
fn the_added_light_comes_from_the_front_and_twenty_degrees_above() {
    let graph = r#"<Graph><FixedProgram id="p" coloringEnabled="yes" lightingEnabled="yes"/>
        <Material programId="p"><CubeGeometry/></Material></Graph>"#;
    let picture = Desk::new().write("g.xml", graph).render("g.xml --size 100x100");
    let (top, front) = 20_f32.to_radians().sin_cos();
    picture.assert_near(50, 60, [front; 3]);
    picture.assert_near(50, (0..100).find(|&y| picture.at(50, y) != BLACK).unwrap(), [top; 3]);
}

#[test]
fn geometry_without_a_material_is_skipped_with_a_warning() {
    let desk = Desk::new();
    let run =
        desk.write("g.xml", "<Graph><CubeGeometry/></Graph>").run("render g.xml -o out.png --size 8x8 --validate");
    run.exits(0).says(&["not-drawn", "no material", "g.xml:1:"]);
    assert_eq!(Picture::read(&desk.path("out.png")).pixels, [BLACK; 64]);
}

#[test]
fn a_mount_lets_a_package_reach_another_folder() {
    let desk = Desk::new();
    desk.write("far/a.png", quadrants_png());
    desk.write("ui/package.xml", r#"<Package id="ui"><Resource id="a" fileName="media:/a.png"/></Package>"#);
    desk.run("check ui --mount media=far").succeeds_quietly();
    desk.run("check ui").exits(1).says(&["package.xml:1:", "may not read `media:/a.png`", "--mount media="]);
    desk.run("check ui --mount media=nowhere").exits(1).says(&["no folder `nowhere`"]);
}

#[test]
fn one_run_explains_every_path_that_cannot_be_played() {
    let desk = Desk::new();
    desk.write("notes.txt", "milk")
        .write("folder/a", "")
        .write("keys.xml", r#"<Animation><AlphaKey value="1"/></Animation>"#);
    let run = desk.run("render notes.txt folder keys.xml key.xml absent/.. -o out.png");
    run.exits(1).says(&[
        "no known format",
        "has no `package.xml`",
        "cannot be played",
        "did you mean `keys.xml`",
        "absent/..",
    ]);
    assert_eq!(desk.names(), ["folder", "keys.xml", "notes.txt"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_path_may_have_any_name_and_be_a_link() {
    use std::os::unix::ffi::OsStrExt;

    let (desk, odd) = (Desk::new(), std::ffi::OsStr::from_bytes(b"caf\xe9\\:.png"));
    desk.write(odd, quadrants_png()).write("sub/a", "");
    std::os::unix::fs::symlink(desk.path(odd), desk.path("sub/link.png")).unwrap();
    assert_eq!(desk.run_on("check --json", odd).succeeds_quietly().json()[0]["status"], "ok");
    desk.run_on("render sub/link.png --size 8x8 --validate -o", std::ffi::OsStr::from_bytes(b"\xff.png"))
        .succeeds_quietly();
}
