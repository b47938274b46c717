//! Frame buffers, and the technique that a camera picks.

use super::{dressed, glowing, package, pass};
use crate::support::*;

/// A camera like that of [`flat_graph`], for `nodes` alone.
fn through(camera: &str, nodes: &str) -> String {
    format!(
        r#"<Camera {camera} projectionType="ORTHOGRAPHIC" fieldOfViewX="8" nearPlane="0" farPlane="100">{nodes}</Camera>"#
    )
}

fn technique(statements: &str, passes: &str) -> String {
    format!("technique\n{{\n{statements}\n{passes}}}\n")
}

#[test]
fn a_camera_draws_the_technique_of_its_role_or_else_the_default() {
    let colored = |statements, color| technique(statements, &pass(&glowing(color)));
    let script = format!(
        "material Both\n{{\n{}{}}}\nmaterial Plain\n{{\n{}}}",
        colored("scheme heat", [1.0, 0.0, 0.0, 1.0]),
        colored("", [0.0, 1.0, 0.0, 1.0]),
        colored("", [0.0, 0.0, 1.0, 1.0]),
    );
    let pair = dressed("Both", "<PlaneGeometry/>") + &dressed("Plain", r#"<PlaneGeometry posY="2"/>"#);
    let again = |role, x| {
        let nodes = format!(r#"<Transform posX="{x}"><Reference targetId="pair"/></Transform>"#);
        through(&format!(r#"viewId="view" role="{role}""#), &nodes)
    };
    let graph = flat_graph(&format!(r#"<Node id="pair">{pair}</Node>{}{}"#, again("heat", -2), again("cold", 2)));
    let picture = package(&graph, &script, &[]).render("p --size 80x80");
    assert_eq!([20, 40, 60].map(|x| [40, 20].map(|y| picture.at(x, y))), [[RED, BLUE], [GREEN, BLUE], [GREEN, BLUE]]);
}

#[test]
fn the_distance_picks_the_level_of_detail() {
    let colored = |statements, color| technique(statements, &pass(&glowing(color)));
    let (far, near) = (colored("lod_index 1", [0.0, 1.0, 0.0, 1.0]), colored("", [1.0, 0.0, 0.0, 1.0]));
    let script = format!("material It\n{{\nlod_values 20 40\n{far}{near}}}");
    let squares =
        r#"<PlaneGeometry posX="-2" posZ="-8"/> <PlaneGeometry posZ="-12"/> <PlaneGeometry posX="2" posZ="-50"/>"#;
    let picture = package(&flat_graph(&dressed("It", squares)), &script, &[]).render("p --size 80x80");
    assert_eq!([20, 40, 60].map(|x| picture.at(x, 40)), [RED, GREEN, GREEN]);
}

#[test]
fn a_frame_buffer_is_drawn_before_the_window_and_shows_upright_at_its_own_size() {
    let red = r#"<FixedParameters diffuseColor="1, 0, 0"><PlaneGeometry posX="-3" posY="3" scaleFactor="2"/></FixedParameters>"#;
    let behind = r#"<PlaneGeometry posX="-2" posY="3" posZ="-1" scaleFactorX="4" scaleFactorY="2"/>"#;
    let inner = r#"viewId="inner" clearColorBuffer="yes" colorClearValue="0, 0, 1" clearDepthBuffer="yes""#;
    let graph = flat_graph(&format!(
        r#"<FlatTexture id="screen" sizeX="4" sizeY="4" magFilter="NEAREST"/>
           <FixedProgram id="textured" textureUnit0Enabled="yes"/>
           <Material programId="textured">
             <SubState><TextureState textureId="screen"/><PlaneGeometry scaleFactor="4"/></SubState>
           </Material>
           <FrameBuffer id="buffer" colorTextureId="screen"/> <View id="inner" frameBufferId="buffer"/> {}"#,
        through(inner, &[red, behind].concat())
    ));
    let picture = Desk::new().write("g.xml", graph).render("g.xml --size 80x80");
    let extents = [RED, WHITE, BLUE].map(|color| picture.extent_of(color));
    assert_eq!(extents, [(20..30, 20..30), (30..40, 20..30), (20..60, 20..60)]);
}

#[test]
fn content_alone_shades_from_two_colour_textures_and_the_depth() {
    let source = b"
        @group(0) @binding(0) var<uniform> world_matrix: mat4x4f;
        @group(0) @binding(1) var<uniform> worldviewproj_matrix: mat4x4f;
        @group(0) @binding(2) var<uniform> surface_diffuse_colour: vec4f;
        @group(0) @binding(3) var<uniform> light_direction: vec3f;
        @group(1) @binding(0) var colors: texture_2d<f32>;
        @group(1) @binding(1) var normals: texture_2d<f32>;
        @group(1) @binding(2) var depths: texture_2d<f32>;
        struct Corner { @builtin(position) clip: vec4f, @location(0) normal: vec3f }
        struct Surface { @location(0) color: vec4f, @location(1) normal: vec4f }
        @vertex fn vertex(@location(0) position: vec4f, @location(1) normal: vec3f) -> Corner {
            return Corner(worldviewproj_matrix * position, (world_matrix * vec4f(normal, 0)).xyz);
        }
        @fragment fn store(corner: Corner) -> Surface {
            return Surface(surface_diffuse_colour, vec4f(normalize(corner.normal), 0));
        }
        @fragment fn shade(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
            let at = vec2i(pixel.xy);
            let light = max(dot(textureLoad(normals, at, 0).xyz, -light_direction), 0);
            return vec4f(textureLoad(colors, at, 0).rg * light, textureLoad(depths, at, 0).r, 1);
        }";
    let declare = |stage, name| format!("{stage}_program {name} wgsl\n{{\nsource it.wgsl\nentry_point {name}\n}}\n");
    let running = |name| {
        pass(&format!("diffuse 0.8 0.4 0; vertex_program_ref vertex; {{; }}; fragment_program_ref {name}; {{; }}"))
    };
    let script = format!(
        "{}{}{}material Clay\n{{\n{}{}}}\nmaterial Sun\n{{\n{}}}",
        declare("vertex", "vertex"),
        declare("fragment", "store"),
        declare("fragment", "shade"),
        technique("", &pass("")),
        technique("scheme surfaces", &running("store")),
        technique("", &running("shade")),
    );
    // The sun is 60 degrees to the left: one square faces it, and one the camera. The third is hidden.
    let clay = dressed(
        "Clay",
        r#"<PlaneGeometry posX="-2" posZ="-10" angleY="-60deg"/> <PlaneGeometry posX="2" posZ="-30"/>
           <PlaneGeometry posX="2" posZ="-50" angleY="-60deg"/>"#,
    );
    let graph = flat_graph(&format!(
        r#"<FlatTexture id="colors"/> <FlatTexture id="normals" pixelFormat="RF16_GF16_BF16_AF16"/> <FlatTexture id="depths"/>
           <FrameBuffer id="buffer" colorTextureIds="colors, normals" depthTextureId="depths"/>
           <View id="inner" frameBufferId="buffer"/> {}
           <Light id="sun" type="DIRECTIONAL"/> <LightTransform lightId="sun" angleY="-60deg"/> <LightState lightId="sun"/>
           <TextureState textureId="colors"/> <TextureState textureId="normals" unit="1"/>
           <TextureState textureId="depths" unit="2"/> {}"#,
        through(r#"viewId="inner" role="surfaces" clearColorBuffer="yes" clearDepthBuffer="yes""#, &clay),
        dressed("Sun", r#"<PlaneGeometry scaleFactor="8"/>"#),
    ));
    let picture = package(&graph, &script, &[("it.wgsl", source)]).render("p --size 80x80");
    picture.assert_near(20, 40, [0.8, 0.4, 0.2]);
    picture.assert_near(60, 40, [0.4, 0.2, 0.4]);
    picture.assert_near(40, 40, [0.0, 0.0, 1.0]);
}
