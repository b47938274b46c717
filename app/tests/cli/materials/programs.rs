//! Passes with programs of their own.

use super::{Swatches, dressed, package, pass};
use crate::support::*;

#[test]
fn a_cg_program_that_sets_only_red_and_green_draws_orange() {
    let source = b"
        struct Output { float4 Color : COLOR; };
        Output orange()
        {
            Output Out;
            Out.Color.r = 1;
            Out.Color.g = 0.7;
            return Out;
        }";
    let program = b"fragment_program Orange cg\n{\nsource orange.cg\nentry_point orange\nprofiles ps_1_1 arbfp1\n}";
    let script = format!("material Fruit\n{{\ntechnique\n{{\n{}}}\n}}", pass("fragment_program_ref Orange; {; }"));
    let graph = flat_graph(&dressed("Fruit", "<PlaneGeometry/>"));
    let desk = package(&graph, &script, &[("orange.cg", source), ("any.program", program)]);
    for arguments in ["p", "p.murlres/look.material --material Fruit"] {
        let found = desk.render(&format!("{arguments} --size 80x80")).at(40, 40);
        assert!(found.iter().zip([255, 178, 0]).all(|(found, it)| found.abs_diff(it) <= 2), "{arguments}: {found:?}");
    }
}

#[test]
fn either_stage_alone_is_joined_by_the_fixed_one_in_every_language() {
    // Each vertex program gives (0.2, 0.4, 0.6), and each fragment program halves the colour that it gets.
    let cg = "void vertex(float4 p : POSITION, uniform float4x4 m, out float4 clip : POSITION, out float4 c : COLOR)
              { clip = mul(m, p); c = float4(0.2, 0.4, 0.6, 1); }
              float4 fragment(float4 c : COLOR, uniform float share) : COLOR { return c * share; }";
    let wgsl = "@group(0) @binding(0) var<uniform> m: mat4x4f; @group(0) @binding(1) var<uniform> share: f32;
        struct Corner { @builtin(position) clip: vec4f, @location(0) c: vec4f }
        @vertex fn vertex(@location(0) p: vec4f) -> Corner { return Corner(m * p, vec4f(0.2, 0.4, 0.6, 1)); }
        @fragment fn fragment(@location(0) c: vec4f) -> @location(0) vec4f { return c * share; }";
    let old = [
        "uniform mat4 m; void main() { gl_Position = m * gl_Vertex; gl_FrontColor = vec4(0.2, 0.4, 0.6, 1.0); }",
        "uniform float share; void main() { gl_FragColor = gl_Color * share; }",
    ];
    let new = [
        "#version 450\nlayout(location = 0) in vec4 p; layout(location = 0) out vec4 c;
         layout(binding = 0) uniform Block { mat4 m; }; void main() { gl_Position = m * p; c = vec4(0.2, 0.4, 0.6, 1); }",
        "#version 450\nlayout(location = 0) in vec4 c; layout(location = 0) out vec4 result;
         layout(binding = 0) uniform Block { float share; }; void main() { result = c * share; }",
    ];
    let languages = [("cg", [cg; 2]), ("hlsl", [cg; 2]), ("wgsl", [wgsl; 2]), ("glsl", old), ("glsl", new)];
    for (language, [vertex, fragment]) in languages {
        let declare = |stage| {
            let entry = if language == "glsl" { String::new() } else { format!("entry_point {stage}") };
            format!("{stage}_program {stage} {language}\n{{\nsource {stage}.{language}\n{entry}\n}}\n")
        };
        let names = ["vertex", "fragment"].map(|stage| format!("{stage}.{language}"));
        let beside = [(names[0].as_str(), vertex.as_bytes()), (&names[1], fragment.as_bytes())];
        let first = "vertex_program_ref vertex; {; param_named_auto m worldviewproj_matrix; }";
        let second = "fragment_program_ref fragment; {; param_named share float 0.5; }";
        Swatches { declarations: &(declare("vertex") + &declare("fragment")), beside: &beside, ..Swatches::default() }
            .expect(&[
                (pass(first), [0.2, 0.4, 0.6]),
                (pass(&format!("emissive 1 0.8 0; {second}")), [0.5, 0.4, 0.0]),
                (pass(&format!("{first}; {second}")), [0.1, 0.2, 0.3]),
            ]);
    }
}
