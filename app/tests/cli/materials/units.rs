//! Fixed-function texture units.

use super::{Swatches, dressed, glowing, package, pass};
use crate::support::*;

fn unit(statements: &str) -> String {
    format!("texture_unit; {{; {statements}; }}")
}

#[test]
fn coordinates_are_moved_and_then_addressed() {
    let cases = [
        ("", [RED, GREEN, BLUE, WHITE]),
        ("scroll 0.5 0", [GREEN, RED, WHITE, BLUE]),
        ("scroll 0.5 0; tex_address_mode clamp", [GREEN, GREEN, WHITE, WHITE]),
        ("scroll 0 1; tex_address_mode mirror", [BLUE, WHITE, RED, GREEN]),
        ("scroll 0.5 0; tex_address_mode border", [GREEN, BLACK, WHITE, BLACK]),
        ("rotate 180", [WHITE, BLUE, GREEN, RED]),
        // 0.25 becomes (0.25 - 0.5) / 0.3333 + 0.5 = -0.25.
        ("scale 0.3333 1", [GREEN, RED, WHITE, BLUE]),
        // After two seconds.
        ("scroll_anim 0.25 0; tex_address_mode clamp", [RED, RED, BLUE, BLUE]),
        ("rotate_anim 0.25", [WHITE, BLUE, GREEN, RED]),
    ];
    let textured = |it| pass(&format!("lighting off; {}", unit(&format!("texture four.png; filtering none; {it}"))));
    let swatches = Swatches { beside: &[("four.png", &quadrants_png())], arguments: "--time 2", ..Swatches::default() };
    let picture = swatches.draw(cases.map(|(statements, _)| textured(statements)));
    for (index, (statements, colors)) in cases.into_iter().enumerate() {
        let (left, top) = (index % 8 * 10, index / 8 * 10);
        let found = [(2, 2), (7, 2), (2, 7), (7, 7)].map(|(x, y)| picture.at(left + x, top + y));
        assert_eq!(found, colors, "{statements}");
    }
}

#[test]
fn a_unit_combines_its_texture_with_what_came_before() {
    // The texture is (0.2, 0.4, 0.6, 0.8), and the surface (0.5, 0.25, 1, 0.5).
    let cases = [
        ("", [0.1, 0.1, 0.6]),
        ("colour_op replace", [0.2, 0.4, 0.6]),
        ("colour_op add", [0.7, 0.65, 1.0]),
        ("colour_op alpha_blend", [0.26, 0.37, 0.68]),
        ("colour_op_ex modulate_x2 src_texture src_current", [0.2, 0.2, 1.0]),
        ("colour_op_ex subtract src_current src_texture", [0.3, 0.0, 0.4]),
        ("colour_op_ex add_signed src_texture src_diffuse", [0.2, 0.15, 1.0]),
        ("colour_op_ex add_smooth src_texture src_current", [0.6, 0.55, 1.0]),
        ("colour_op_ex blend_diffuse_alpha src_texture src_current", [0.35, 0.325, 0.8]),
        ("colour_op_ex blend_manual src_texture src_manual 0.25 1 0 0", [0.8, 0.1, 0.15]),
        ("colour_op_ex dotproduct src_texture src_current", [0.3; 3]),
    ];
    let surface = glowing([0.5, 0.25, 1.0, 0.5]);
    let textured = |it| pass(&format!("{surface}; {}", unit(&format!("texture one.png; {it}"))));
    Swatches { beside: &[("one.png", &texel_png([51, 102, 153, 204]))], ..Swatches::default() }
        .expect(&cases.map(|(statements, color)| (textured(statements), color)));
}

#[test]
fn frames_follow_each_other() {
    let [red, green, blue] = [RED, GREEN, BLUE].map(|[r, g, b]| texel_png([r, g, b, 255]));
    let beside = [("f_0.png", &red[..]), ("f_1.png", &green), ("f_2.png", &blue)];
    let cases = [
        ("f.png 3 3", [0.0, 1.0, 0.0]),
        ("f.png 3 2", [0.0, 0.0, 1.0]),
        ("f.png 3 0", [1.0, 0.0, 0.0]),
        ("f_2.png f_0.png 2", [1.0, 0.0, 0.0]),
    ];
    let animated = |it| pass(&format!("lighting off; {}", unit(&format!("anim_texture {it}"))));
    Swatches { beside: &beside, arguments: "--time 1.5", ..Swatches::default() }
        .expect(&cases.map(|(frames, color)| (animated(frames), color)));
}

/// The middle of a square straight ahead, in each of some attitudes. The sun is 60 degrees to the right.
fn turned<const N: usize>(statements: &str, beside: &[(&str, &[u8])], angles: [&str; N]) -> [Rgb; N] {
    let sun = r#"<Light id="sun" type="DIRECTIONAL"/> <LightTransform lightId="sun" angleY="60deg"/>
                 <LightState lightId="sun"/>"#;
    // They are so far away that all are seen from the same direction.
    let square = |(x, angles)| format!(r#"<PlaneGeometry posX="{}" posZ="-9000" {angles}/>"#, x as f32 - 3.5);
    let squares = String::from_iter(angles.into_iter().enumerate().map(square));
    let graph = flat_graph(&(sun.to_owned() + &dressed("It", &squares)));
    let script = format!("material It\n{{\ntechnique\n{{\n{}}}\n}}", pass(statements));
    let desk = package(&graph.replace(r#"farPlane="100""#, r#"farPlane="10000""#), &script, beside);
    let picture = desk.render("p --size 160x160");
    std::array::from_fn(|x| picture.at(x * 20 + 10, 80))
}

#[test]
fn a_cube_map_shows_the_face_that_a_surface_mirrors_or_looks_at() {
    let colors @ [front, back, left, right, up, down] = [RED, GREEN, BLUE, WHITE, [255, 255, 0], [0, 255, 255]];
    let faces = colors.map(|[r, g, b]| texel_png([r, g, b, 255]));
    let names = ["c_fr.png", "c_bk.png", "c_lf.png", "c_rt.png", "c_up.png", "c_dn.png"];
    let beside = Vec::from_iter(names.into_iter().zip(faces.iter().map(Vec::as_slice)));
    let angles = ["", "angleY='-35deg'", "angleY='35deg'", "angleX='-35deg'", "angleX='35deg'", "angleY='75deg'"];
    let seen = |map| {
        let unit = unit(&format!("cubic_texture c.png combinedUVW; filtering none; env_map {map}"));
        turned(&format!("lighting off; {unit}"), &beside, angles)
    };
    assert_eq!(seen("cubic_reflection"), [back, left, right, up, down, front]);
    // This one is the normal as the camera sees it, and the front is a cube map's +Z.
    assert_eq!(seen("cubic_normal"), [front, front, front, front, front, right]);
}

#[test]
fn a_sphere_map_is_read_where_the_normal_points() {
    let angles = [(-30, -30), (-30, 30), (30, -30), (30, 30)].map(|(x, y)| format!("angleX='{x}deg' angleY='{y}deg'"));
    let statements = format!("lighting off; {}", unit("texture four.png; filtering none; env_map spherical"));
    let seen = turned(&statements, &[("four.png", &quadrants_png())], angles.each_ref().map(String::as_str));
    assert_eq!(seen, [RED, GREEN, BLUE, WHITE]);
}

#[test]
fn highlights_are_added_after_the_textures() {
    let statements = format!("specular 0 0.8 0 2; {}", unit("texture red.png"));
    let seen = turned(&statements, &[("red.png", &texel_png([204, 0, 0, 255]))], ["", "angleY='60deg'"]);
    // The light is 60 and 0 degrees from the normals, and the halfway vector 30 from both: 204 cos² 30° = 153.
    let expected = [[102, 153, 0], [204, 153, 0]];
    assert!(seen.as_flattened().iter().zip(expected.as_flattened()).all(|(a, b)| a.abs_diff(*b) <= 2), "{seen:?}");
}

fn texel_png(texel: [u8; 4]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 1, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&texel).unwrap();
    file
}
