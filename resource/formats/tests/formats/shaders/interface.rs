//! Reflection and linking. Offsets follow the layout rules of WGSL and of std140.

use kulisse_resource::render::TextureKind;
use kulisse_resource::shader::{LinkError, Scalar};

use super::*;
use crate::support::*;

const PLAIN_VERTEX: &str = "@vertex fn it() -> @builtin(position) vec4f { return vec4f(); }";

/// Where the numbers 1, 2, 3 and so on land, from the uniform's start.
fn written(uniform: &Uniform, words: usize) -> Vec<u8> {
    let mut row = vec![0; uniform.offset as usize + words];
    uniform.write_numbers(&mut row, &Vec::from_iter((1..=32_u8).map(f32::from)));
    row[uniform.offset as usize..].iter().map(|&word| f32::from_bits(word) as u8).collect()
}

#[test]
fn members_are_uniforms_with_the_offsets_of_their_language() {
    let wgsl = "struct Lamp { color: vec3f, count: i32 }
        struct All { gain: f32, turn: mat3x3f, lamps: array<Lamp, 2>, steps: array<vec4f, 3> }
        @group(0) @binding(0) var<uniform> all: All;";
    let glsl = "#version 450
        struct Lamp { vec3 color; int count; };
        layout(binding = 0) uniform All { float gain; mat3 turn; Lamp lamps[2]; vec4 steps[3]; } all;
        layout(location = 0) out vec4 color;
        void main() { color = vec4(all.turn * all.lamps[1].color, all.gain); }";
    for text in [&wgsl_fragment(wgsl, "vec4f(all.turn * all.lamps[1].color, all.gain)"), glsl] {
        let shaders = faultless::<Shaders>(text);
        let shader = shaders.fragment.as_ref().unwrap();
        let names = ["gain", "turn", "lamps[0].color", "lamps[1].count", "steps"];
        assert_eq!(names.map(|name| uniform(shader, name).offset), [0, 4, 16, 23, 24]);
        assert_eq!((shader.row_words, uniform(shader, "lamps[0].count").scalar), (36, Scalar::Signed));
        assert_eq!(written(uniform(shader, "turn"), 11), [1, 4, 7, 0, 2, 5, 8, 0, 3, 6, 9]);
        assert_eq!(uniform(shader, "steps").counts, [3, 1, 4]);
        linked(&faultless(PLAIN_VERTEX), &shaders);
    }
}

#[test]
fn wgsl_matrices_of_two_rows_are_one_uniform() {
    let declarations = "struct All { gain: f32, inner: mat3x2f, last: f32 }
        @group(0) @binding(0) var<uniform> all: All;
        @group(0) @binding(1) var<uniform> alone: mat2x2f;";
    let shaders = faultless::<Shaders>(wgsl_fragment(declarations, "vec4f(all.inner * vec3f(1.0), alone[1])"));
    let shader = shaders.fragment.as_ref().unwrap();
    assert_eq!(Vec::from_iter(shader.uniforms.iter().map(|it| it.name.as_str())), ["gain", "inner", "last", "alone"]);
    assert_eq!(written(uniform(shader, "inner"), 6), [1, 4, 2, 5, 3, 6]);
    assert_eq!(written(uniform(shader, "alone"), 4), [1, 3, 2, 4]);
    linked(&faultless(PLAIN_VERTEX), &shaders);
}

#[test]
fn a_name_makes_a_uniform_automatic_unless_it_has_a_default() {
    let text = "uniform mat4 world_matrix, uCameraViewMatrix; uniform vec4 light_position_2, uLightColorDiffuse1, tint;
        uniform float time = 3.0;
        void main() { gl_FragColor = world_matrix * uCameraViewMatrix * light_position_2 + uLightColorDiffuse1 * tint * time; }";
    let shader = faultless::<Shaders>(text).fragment.clone().unwrap();
    let expected = [
        ("world_matrix", automatic("world_matrix", 0)),
        ("uCameraViewMatrix", automatic("view_matrix", 0)),
        ("light_position_2", automatic("light_position", 2)),
        ("uLightColorDiffuse1", automatic("light_diffuse_colour", 1)),
        ("tint", None),
        ("time", Some(UniformValue::Numbers(vec![3.0]))),
    ];
    expected.into_iter().for_each(|(name, value)| assert_eq!(uniform(&shader, name).default, value, "{name}"));
}

#[test]
fn textures_keep_their_units_when_others_are_unused_and_share_a_sampler() {
    let declarations = "@group(1) @binding(7) var sky: texture_cube<f32>;
        @group(1) @binding(0) var skin: texture_2d<f32>;
        @group(1) @binding(1) var unused: texture_2d<f32>;
        @group(2) @binding(0) var any: sampler;
        fn read(it: texture_2d<f32>, with_it: sampler) -> vec4f { return textureSample(it, with_it, vec2f()); }";
    let shaders =
        faultless::<Shaders>(wgsl_fragment(declarations, "read(skin, any) * textureSample(sky, any, vec3f())"));
    assert_eq!(units(shaders.fragment.as_ref().unwrap()), [("skin", 0), ("sky", 2)]);
    let program = linked(&faultless(PLAIN_VERTEX), &shaders);
    assert_eq!(Vec::from_iter(program.textures().iter().map(|it| it.kind)), [TextureKind::Flat, TextureKind::Cube]);

    let (vertex, fragment) =
        (faultless::<Shaders>(PLAIN_VERTEX).vertex.clone().unwrap(), shaders.fragment.as_ref().unwrap());
    let shared = LinkError::SharedUnit("skin".to_owned(), "sky".to_owned());
    assert_eq!(ShaderProgram::link(&vertex, fragment, |_| 1), Err(shared));

    let named = "uniform sampler2D uSampler3; void main() { gl_FragColor = texture2D(uSampler3, vec2(0.0)); }";
    assert_eq!(units(faultless::<Shaders>(named).fragment.as_ref().unwrap()), [("uSampler3", 3)]);
}

#[test]
fn stages_of_two_languages_share_a_row_whatever_their_varyings_are() {
    let vertex = faultless::<Shaders>(
        "@group(0) @binding(0) var<uniform> world_matrix: mat4x4f;
        struct Corner { @builtin(position) place: vec4f, @location(2) uv: vec2f, @location(3) unread: f32 }
        @vertex fn it(@location(0) position: vec3f, @location(8) uv: vec2f, @builtin(instance_index) index: u32) -> Corner {
            return Corner(world_matrix * vec4f(position, 1.0), uv, f32(index));
        }",
    );
    let fragment = faultless::<Shaders>(
        "#version 450
        layout(location = 2) in vec4 wider; layout(location = 5) in vec3 unwritten[2];
        layout(location = 0) out vec3 color; layout(location = 2) out float depth;
        uniform vec3 tint;
        void main() { if (wider.w < 0.0) discard; color = wider.xyz * tint + unwritten[1]; depth = gl_FragCoord.z; }",
    );
    let program = linked(&vertex, &fragment);
    let places = program.uniforms().iter().map(|(stage, uniform)| (*stage, uniform.offset));
    assert_eq!((Vec::from_iter(places), program.row_words()), (vec![(Stage::Vertex, 0), (Stage::Fragment, 16)], 20));
    let locations =
        [program.attributes(), program.colors()].map(|ports| Vec::from_iter(ports.iter().map(|it| it.location)));
    assert_eq!(locations, [[0, 8], [0, 2]]);
}

#[test]
fn stages_of_one_file_that_disagree_are_an_error() {
    let error = only_fault(
        "struct Corner { @builtin(position) place: vec4f, @location(4) @interpolate(flat) id: u32 }
        @vertex fn corner() -> Corner { return Corner(); }
        @fragment fn pixel(@location(4) id: f32) -> @location(0) vec4f { return vec4f(id); }",
    );
    assert!(error.message().contains("varying at location 4"), "{error}");
}
