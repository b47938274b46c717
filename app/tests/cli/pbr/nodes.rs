//! `PbrMaterial`, `PbrProgram` and `SphereGeometry`.

use super::*;

/// A light that is all ambient, under which a rough dielectric shows about its base colour.
const AMBIENT: &str = r#"<Light ambientColor="1f, 1f, 1f" diffuseColor="0f, 0f, 0f" specularColor="0f, 0f, 0f"/>"#;
/// A light that gives nothing, and so keeps the studio away.
const DARKNESS: &str = r#"<Light intensity="0"/>"#;

/// Ten pixels to a unit, with the origin in the middle.
fn draw(nodes: &str, images: &[(&str, Vec<u8>)]) -> Picture {
    let (desk, graph) = (Desk::new(), flat_graph(nodes));
    let images = images.iter().map(|(name, bytes)| (*name, &bytes[..]));
    desk.package("p", &Vec::from_iter(images.chain([("main.xml", graph.as_bytes())]))).render("p --size 80x80")
}

/// A square in each material, from left to right. The middle of the nth is at the pixel (10 n + 5, 40).
fn squares(materials: &[&str]) -> String {
    let square =
        |(place, it)| format!(r#"<PbrMaterial {it}><PlaneGeometry posX="{}"/></PbrMaterial>"#, place as f32 - 3.5);
    (0..).zip(materials).map(square).collect()
}

fn sun(angles: &str) -> String {
    format!(r#"<Light id="sun" type="DIRECTIONAL"/><LightTransform lightId="sun" {angles}/>"#)
}

#[test]
fn a_texel_of_128_is_light_in_a_colour_map_and_a_half_in_a_data_map() {
    let materials = squares(&[
        r#"baseColor="0f, 0f, 0f" metallic="1" occlusionImageResourceId="black" emissiveImageResourceId="grey""#,
        r#"unlit="yes" baseImageResourceId="grey" baseColor="2f, 2f, 2f""#,
        "",
        r#"occlusionImageResourceId="grey""#,
        r#"occlusionImageResourceId="grey" occlusionStrength="0.5""#,
    ]);
    let images = [("grey.png", row(&[[128, 128, 128, 0]])), ("black.png", row(&[[0, 0, 0, 255]]))];
    let picture = draw(&format!("{AMBIENT}{materials}"), &images);
    let [emitted, doubled, open, half, eased] = [5, 15, 25, 35, 45].map(|x| light_of(picture.at(x, 40)[1]));
    for (found, expected) in [(emitted, 0.216), (doubled, 0.432), (half / open, 0.502), (eased / open, 0.751)] {
        assert!((found - expected).abs() < 0.008, "{found} is not {expected}");
    }
}

#[test]
fn smaller_levels_average_light_in_a_colour_map_and_numbers_in_a_data_map() {
    let materials = squares(&[
        r#"unlit="yes" baseImageResourceId="stripes" textureScaleX="64""#,
        "",
        r#"occlusionImageResourceId="stripes" textureScaleX="64""#,
    ]);
    // The alpha, which neither shows, must not weigh.
    let picture = draw(&format!("{AMBIENT}{materials}"), &[("stripes.png", row(&[[0, 0, 0, 0], [255; 4]]))]);
    let [colour, open, data] = [5, 15, 25].map(|x| light_of(picture.at(x, 40)[1]));
    assert!((colour - 0.5).abs() < 0.008 && (data / open - 0.5).abs() < 0.008, "{colour} {data} {open}");
}

#[test]
fn emission_is_multiplied_by_its_strength_and_its_image() {
    let materials = squares(&[
        r#"emissiveColor="0.1f, 0.05f, 0f""#,
        r#"emissiveColor="0.1f, 0.05f, 0f" emissiveStrength="8""#,
        r#"emissiveImageResourceId="tint" emissiveStrength="0.5""#,
    ]);
    let picture = draw(&format!("{DARKNESS}{materials}"), &[("tint.png", row(&[[255, 0, 128, 255]]))]);
    for (x, expected) in [(5, [0.1, 0.05, 0.0]), (15, [0.8, 0.4, 0.0]), (25, [0.5, 0.0, 0.108])] {
        picture.assert_near(x, 40, expected.map(encoded));
    }
}

#[test]
fn alpha_is_ignored_or_cuts_or_blends_and_back_faces_need_asking_for() {
    let red = |rest: &str| format!(r#"unlit="yes" baseColor="1f, 0f, 0f" {rest}"#);
    let materials = [
        r#"alpha="0.25""#,
        r#"alpha="0.49" alphaMode="MASK""#,
        r#"alpha="0.5" alphaMode="MASK""#,
        r#"baseImageResourceId="faint" alphaMode="MASK" alphaCutoff="0.19""#,
        r#"baseImageResourceId="faint" alphaMode="MASK" alphaCutoff="0.21""#,
        r#"baseImageResourceId="faint" alphaMode="BLEND""#,
    ];
    let nodes = format!(
        r#"{}<PbrMaterial {}><PlaneGeometry posX="2.5" angleY="180deg"/></PbrMaterial>
        <PbrMaterial {}><PlaneGeometry posX="3.5" angleY="180deg"/></PbrMaterial>
        <FixedParameters diffuseColor="0f, 0f, 1f"><PlaneGeometry posZ="-1" scaleFactor="8"/></FixedParameters>"#,
        squares(&materials.map(red).each_ref().map(String::as_str)),
        red(""),
        red(r#"doubleSided="yes""#),
    );
    let picture = draw(&nodes, &[("faint.png", row(&[[255, 255, 255, 51]]))]);
    assert_eq!([5, 15, 25, 35, 45, 65, 75].map(|x| picture.at(x, 40)), [RED, BLUE, RED, RED, BLUE, BLUE, RED]);
    picture.assert_near(55, 40, [0.2, 0.0, 0.8]);
}

#[test]
fn a_normal_map_shades_as_a_turned_surface_does_also_in_a_mirror_and_from_behind() {
    let nodes = format!(
        r#"{}<PbrMaterial normalImageResourceId="lean" doubleSided="yes">
            <PlaneGeometry posX="-3.5"/><PlaneGeometry posX="-2.5" scaleFactorX="-1"/>
            <PlaneGeometry posX="-1.5" angleZ="180deg"/><PlaneGeometry posX="-0.5" angleY="180deg"/>
            <CubeGeometry posX="0.5" angleY="90deg"/>
        </PbrMaterial>
        <PbrMaterial normalImageResourceId="lean" normalScale="0"><PlaneGeometry posX="1.5"/></PbrMaterial>
        <PbrProgram id="pbr"/>
        <Material programId="pbr"><FlatTexture imageResourceId="lean" unit="3"><PlaneGeometry posX="2.5"/></FlatTexture></Material>"#,
        // It comes from (2, 1, 2) / 3.
        sun(r#"angleX="-19.47deg" angleY="45deg" rotationOrder="YXZ""#),
    );
    let picture = draw(&nodes, &[("lean.png", row(&[LEANING]))]);
    // The X and Y of each normal. A back face has the opposite of the normal that its front has.
    let leans = [(0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (0.0, 0.0), (0.5, 0.5)];
    for (place, (x, y)) in leans.into_iter().enumerate() {
        let (found, z) = (light_of(picture.at(10 * place + 5, 40)[1]), f32::sqrt(1.0 - x * x - y * y));
        let expected = ((2.0 * x + y + 2.0 * z) / 3.0).max(0.0);
        assert!((found - expected).abs() < 0.04, "square {place} has {found}, not {expected}");
    }
}

#[test]
fn a_sphere_is_round_and_shaded_smoothly_across_its_seam_and_its_poles() {
    for angles in ["", r#"angleY="180deg""#, r#"angleX="90deg""#] {
        let sphere = format!(r#"<SphereGeometry scaleFactor="7" {angles}/>"#);
        let nodes = format!(r#"{}<PbrMaterial normalImageResourceId="flat">{sphere}</PbrMaterial>"#, sun(""));
        let picture = draw(&nodes, &[("flat.png", row(&[[128, 128, 255, 255]]))]);
        for (x, y) in (0..80).flat_map(|x| (0..80).map(move |y| (x, y))) {
            let (found, radius) = (light_of(picture.at(x, y)[1]), (x as f32 - 39.5).hypot(y as f32 - 39.5) / 35.0);
            // Lambert's law; a rough dielectric reflects a few hundredths less.
            let expected = (1.0 - radius * radius).max(0.0).sqrt();
            assert!(
                (0.98..1.0).contains(&radius) || (found - expected).abs() < 0.04,
                "({x}, {y}) has {found} {angles}"
            );
        }
    }
}

#[test]
fn an_image_lies_upright_on_the_sphere_and_is_moved_by_the_transform() {
    let ball = |x: i32, rest: &str| {
        format!(
            r#"<PbrMaterial unlit="yes" baseImageResourceId="four" magFilter="NEAREST" useMipMaps="no" {rest}>
                <SphereGeometry posX="{x}" scaleFactor="4"/></PbrMaterial>"#
        )
    };
    let picture = draw(&(ball(-2, "") + &ball(2, r#"textureOffsetX="0.5""#)), &[("four.png", quadrants_png())]);
    let around = |x: usize| [(x - 8, 32), (x + 8, 32), (x - 8, 48), (x + 8, 48)].map(|(x, y)| picture.at(x, y));
    assert_eq!([around(20), around(60)], [[RED, GREEN, BLUE, WHITE], [GREEN, RED, WHITE, BLUE]]);
}

#[test]
fn anisotropy_keeps_apart_what_a_slant_would_blur() {
    let stripes = Vec::from_iter((0..64 * 64).flat_map(|index| [if index % 16 < 8 { 0 } else { 255 }; 3]));
    let graph = flat_graph(
        r#"<PbrMaterial unlit="yes" baseImageResourceId="stripes"><PlaneGeometry scaleFactor="8" angleX="87deg"/></PbrMaterial>"#,
    );
    let desk = Desk::new();
    desk.package(
        "p",
        &[("main.xml", graph.as_bytes()), ("stripes.png", &png_of([64, 64], png::ColorType::Rgb, &stripes))],
    );
    let contrast = |degree: u8| {
        let picture = desk.render(&format!("p --size 64x64 --anisotropy {degree}"));
        light_of(picture.at(28, 32)[1]) - light_of(picture.at(20, 32)[1])
    };
    let (off, on) = (contrast(1), contrast(16));
    assert!(off < 0.1 && on > 0.4, "{off} {on}");
    desk.run("render p -o out.png --anisotropy 0").exits(2);
    desk.run("render p -o out.png --size 8x8 --exposure 2").exits(0).says(&["--exposure does nothing", "hdr="]);
}

#[test]
fn the_sample_has_a_sky_red_spheres_and_bulbs_beyond_white() {
    let desk = Desk::new();
    desk.run_on("render --size 160x90 -o out.png", format!("{EXAMPLES}/spheres.murlres")).succeeds_quietly();
    let picture = Picture::read(&desk.path("out.png"));
    let count = |is: fn(Rgb) -> bool| picture.pixels.iter().filter(|&&pixel| is(pixel)).count();
    assert_eq!(count(|pixel| pixel == BLACK), 0);
    assert!(count(|[r, g, b]| r > 120 && g.max(b) < 60) > 200 && count(|[r, g, b]| r.min(g).min(b) > 230) > 2);
}
