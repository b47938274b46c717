//! Environments and float images, from files to pixels.

use crate::support::*;

/// A Radiance file of 8 by 4 pixels, by their column.
fn radiance(pixel: impl Fn(usize) -> [u8; 4]) -> Vec<u8> {
    let pixels = (0..32).flat_map(|index| pixel(index % 8));
    b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 4 +X 8\n".iter().copied().chain(pixels).collect()
}

/// Light of the strength 4: red around -Z, green around +X, blue around +Z, and none around -X.
fn compass() -> Vec<u8> {
    radiance(|column| [[0, 0, 128, 131], [0; 4], [128, 0, 0, 131], [0, 128, 0, 131]][column.div_ceil(2) % 4])
}

/// A mirror in the middle of a picture, whose camera looks along -Z.
fn desk(camera: &str, nodes: &str) -> Desk {
    let graph = format!(
        r#"<Graph>
             {nodes}
             <View id="view"/>
             <Camera viewId="view" projectionType="ORTHOGRAPHIC" fieldOfViewX="9" toneMapping="CLAMP" {camera}>
               <PbrMaterial metallic="1" roughness="0">
                 <PlaneGeometry posZ="-5" frameSizeX="3" frameSizeY="3"/>
               </PbrMaterial>
             </Camera>
           </Graph>"#
    );
    let (desk, white) = (Desk::new(), radiance(|_| [128, 128, 128, 130]));
    desk.package("room", &[("compass.hdr", &compass()), ("white.hdr", &white), ("main.xml", graph.as_bytes())]);
    desk
}

/// The sky and the mirror.
fn seen(desk: &Desk, options: &str) -> [Rgb; 2] {
    let picture = desk.render(&format!("room --size 9x9 {options}"));
    [picture.at(4, 0), picture.at(4, 4)]
}

#[test]
fn an_environment_lights_a_mirror_turns_and_shows_its_sky() {
    let plain = desk("", r#"<Environment imageResourceId="compass"/>"#);
    assert_eq!(seen(&plain, ""), [BLACK, BLUE]);
    assert_eq!(seen(&plain, "--sky"), [RED, BLUE]);
    let turned = desk("", r#"<Environment imageResourceId="compass" sky="yes" angleY="90deg" intensity="0.0625"/>"#);
    assert_eq!(seen(&turned, ""), [[0, 137, 0], BLACK]);
}

#[test]
fn the_last_visible_one_wins_unless_a_camera_names_another() {
    let nodes = r#"<Environment id="first" imageResourceId="white" color="0f,1f,0f" sky="yes"/>
                   <Environment imageResourceId="compass" sky="yes"/>
                   <Environment imageResourceId="white" visible="no"/>"#;
    assert_eq!(seen(&desk("", nodes), ""), [RED, BLUE]);
    assert_eq!(seen(&desk("", nodes), "--environment room.murlres/white.hdr"), [BLACK, WHITE]);
    assert_eq!(seen(&desk(r#"environmentId="first""#, nodes), ""), [GREEN, GREEN]);
}

#[test]
fn a_later_camera_does_not_cover_the_picture_with_the_sky() {
    let nodes = r#"<Environment imageResourceId="compass" sky="yes"/>
                   <View id="hud" depthOrder="1"/><Camera viewId="hud" fieldOfViewX="1"/><Overlay/>"#;
    assert_eq!(seen(&desk("", nodes), ""), [RED, BLUE]);
}

#[test]
fn without_lights_the_studio_shines() {
    let desk = desk("", "");
    let [sky, mirror @ [red, ..]] = seen(&desk, "");
    assert!(sky == BLACK && mirror == [red; 3] && red > 100, "{mirror:?}");
    assert!(seen(&desk, "--sky")[0][0] > 100);
    desk.run("render room -o out.png --environment room").exits(1).says(&["--environment takes an image"]);
    desk.run("render room -o out.png --environment absent.hdr").exits(1).says(&["absent.hdr"]);
}

#[test]
fn six_faces_make_an_environment_and_five_an_error() {
    let faces =
        ["PosX", "NegX", "PosY", "NegY", "PosZ", "NegZ"].map(|face| format!(r#"imageResourceId{face}="face" "#));
    let with = |faces: &[String]| {
        let graph = format!(r#"<Graph><Environment sky="yes" {}/></Graph>"#, faces.concat());
        let desk = Desk::new();
        desk.package("room", &[("face.png", &quadrants_png()), ("main.xml", graph.as_bytes())]);
        desk
    };
    with(&faces[..5]).run("check room").exits(1).says(&["<Environment> needs `imageResourceIdNegZ`"]);
    let picture = with(&faces).render("room --size 32x32");
    // Seen from inside, the face of a cube map is mirrored.
    assert!(picture.at(0, 31).iter().all(|&it| it > 200) && picture.at(31, 31)[0] < 100, "{:?}", picture.at(0, 31));
}

#[test]
fn a_float_image_opens_converts_and_packs() {
    let desk = desk("", r#"<Environment imageResourceId="compass" sky="yes" intensity="0.0625"/>"#);
    desk.write("grey.hdr", radiance(|_| [128, 128, 128, 127]));
    // Khronos PBR Neutral takes 0.04 from a quarter.
    desk.render("grey.hdr --size 8x4").assert_near(3, 2, [0.4957; 3]);
    for (line, format) in [
        ("grey.hdr -o a.ktx2 --mipmaps", "RGBA16_FLOAT"),
        ("a.ktx2 -o b.dds", "RGBA16_FLOAT"),
        ("b.dds -o c.png", "RGBA8"),
        ("c.png -o d.hdr", "RGBA16_FLOAT"),
        ("d.hdr -o e.dds --format bc7", "BC7"),
    ] {
        desk.run(&format!("convert {line}")).succeeds_quietly();
        let made = line.split(' ').nth(2).unwrap();
        assert_eq!(desk.run(&format!("info --json {made}")).json()["format"], format, "{line}");
    }
    desk.render("e.dds --size 8x4").assert_near(3, 2, [137.0 / 255.0; 3]);

    desk.run("pack room -o packed.kpkg --textures bc").succeeds_quietly();
    assert_eq!(desk.render("packed.kpkg --size 9x9").at(4, 0), [137, 0, 0]);
}
