use kulisse_resource::shader::{Stage, UniformValue};
use kulisse_resource::{MaterialPass, Materials};

use super::{faults, load, pass, passes, with_pass};
use crate::support::{Setting, summary};

const CG: &str = "float4 move(float4 at : POSITION, out float2 uv : TEXCOORD0, uniform float4x4 wvp) : POSITION {
    uv = at.xy; return mul(wvp, at); }
float4 shade(float2 uv : TEXCOORD0, uniform float4 tint : register(c0), uniform float2 steps[3] : register(c1),
    uniform float3x3 turn : register(c4)) : COLOR { return tint + float4(mul(turn, steps[1].xyy), uv.x); }";
const GLSL: &str = "uniform sampler2D first, second; varying vec2 uv;
void main() { gl_FragColor = texture2D(first, uv) + texture2D(second, uv); }";
const PROGRAMS: &str = "vertex_program Move cg { source both.cg\n entry_point move\n profiles vs_1_1 arbvp1
    default_params { param_named_auto wvp worldviewproj_matrix } }
fragment_program Shade cg { source both.cg\n entry_point shade\n default_params { param_named tint float4 1 2 3 4 } }
vertex_program MoveGl glsl { source move.glsl }
fragment_program ShadeGl glsl { source shade.glsl }
fragment_program Broken cg { source broken.cg }
fragment_program Old asm { source absent.asm\n syntax ps_1_4 }
geometry_program Split glsl { source absent.glsl }";

fn beside() -> Setting {
    let setting = Setting::default().with("all.program", PROGRAMS).with("both.cg", CG).with("shade.glsl", GLSL);
    let setting =
        setting.with("move.glsl", "varying vec2 uv; void main() { uv = gl_Vertex.xy; gl_Position = ftransform(); }");
    setting.with("broken.cg", "float4 main() : COLOR\n{\n    return absent;\n}")
}

fn numbers(pass: &MaterialPass, name: &str) -> Vec<f32> {
    match pass.settings.iter().rfind(|setting| setting.name == name).map(|setting| &setting.value) {
        Some(UniformValue::Numbers(numbers)) => numbers.clone(),
        other => panic!("{name}: {other:?}"),
    }
}

fn uniforms(pass: &MaterialPass, stage: Stage) -> Vec<&str> {
    pass.program.uniforms().iter().filter(|it| it.0 == stage).map(|it| &*it.1.name).collect()
}

#[test]
fn each_technique_that_is_passed_over_says_why() {
    let references = ["fragment_program_ref Broken", "fragment_program_ref Old", "geometry_program_ref Split"];
    let references = references.into_iter().chain(["vertex_program_ref Mvoe", "vertex_program_ref Shade"]);
    let techniques: String = references.map(|it| format!("technique {{ pass {{ {it} {{ }} }} }}\n")).collect();
    let (materials, faults) = load(&beside(), format!("material M {{\n{techniques}technique {{ pass {{ }} }} }}"));
    let material = &materials.materials[0];
    let causes =
        ["test:/broken.cg:3:", "`asm`", "geometry program", "vertex program `Mvoe`", "is a `fragment_program`"];
    for (technique, cause) in material.techniques.iter().zip(causes) {
        assert!(technique.unsupported.as_ref().unwrap().contains(cause), "{:?}", technique.unsupported);
    }
    assert_eq!(material.choose(None, 0), Some(5));
    let faults = summary(&faults);
    assert!(faults[0].starts_with("test:/broken.cg:3:") && faults[0].ends_with("warning bad-shader"), "{faults:?}");
    assert_eq!(faults[1..], ["5:39 warning missing-resource", "6:39 warning wrong-kind"]);
}

#[test]
fn a_material_without_a_supported_technique_warns() {
    let (materials, faults) = load(&beside(), with_pass("fragment_program_ref Old { }"));
    assert!(!materials.materials[0].is_supported());
    assert_eq!(summary(&faults), ["1:10 warning unsupported"]);
}

#[test]
fn a_script_compiles_its_programs_even_if_nothing_uses_them() {
    let script = "fragment_program A cg {\nsource absent.cg }\nfragment_program B cobol { }\nvertex_program C wgsl { }";
    let expected = ["2:8 warning unreadable-file", "3:20 warning bad-value", "4:16 warning missing-attribute"];
    assert_eq!(faults(&Setting::default(), script), expected);
}

#[test]
fn a_stage_that_is_left_out_is_the_fixed_one() {
    let fragment_only = pass(&beside(), "fragment_program_ref Shade { }");
    assert_eq!(uniforms(&fragment_only, Stage::Vertex), ["texture_region", "worldviewproj_matrix"]);
    let vertex_only = pass(&beside(), "vertex_program_ref Move { }\ntexture_unit { }");
    assert_eq!((uniforms(&vertex_only, Stage::Vertex), vertex_only.program.textures().len()), (vec!["wvp"], 1));
    assert_eq!(Some(&vertex_only.settings[0].value), UniformValue::automatic("worldviewproj_matrix", None).as_ref());
}

#[test]
fn a_reference_overrides_the_defaults_by_name_or_by_register() {
    let with = |lines: &str| pass(&beside(), &format!("fragment_program_ref Shade {{ {lines} }}"));
    assert_eq!(numbers(&with(""), "tint"), [1.0, 2.0, 3.0, 4.0]);
    assert_eq!(numbers(&with("param_named tint float2 5 6"), "tint"), [5.0, 6.0, 0.0, 0.0]);
    assert_eq!(
        numbers(&with("param_named steps float3 1 2 3\nparam_named steps[2] float2 5 6"), "steps"),
        [1.0, 2.0, 3.0, 0.0, 5.0, 6.0]
    );
    assert_eq!(numbers(&with("param_indexed 2 float8 1 2 3 4 5 6 7 8"), "steps"), [0.0, 0.0, 1.0, 2.0, 5.0, 6.0]);
    let matrix = with("param_named turn matrix4x4 1 2 3 0 4 5 6 0 7 8 9 0 0 0 0 1");
    assert_eq!(numbers(&matrix, "turn"), [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0]);
    let automatic = with("param_indexed_auto 0 light_diffuse_colour 1").settings.remove(0);
    assert_eq!(
        (&*automatic.name, Some(automatic.value)),
        ("tint", UniformValue::automatic("light_diffuse_colour", Some(1.0)))
    );
}

#[test]
fn the_elements_of_an_array_take_consecutive_lights() {
    let body = |second| {
        format!(
            "fragment_program_ref Shade {{ param_named_auto steps[0] light_position 2
param_named_auto steps[1] light_position {second} }}"
        )
    };
    let setting = pass(&beside(), &body(3)).settings.into_iter().find(|it| it.name == "steps");
    assert_eq!(setting.map(|it| it.value), UniformValue::automatic("light_position", Some(2.0)));
    assert_eq!(faults(&beside(), with_pass(&body(5))), ["3:18 warning unsupported"]);
}

#[test]
fn shared_parameters_and_the_fog_of_the_pass_reach_a_program() {
    let setting = beside().with(
        "s.program",
        "shared_params S { shared_param_named tint float4 [1] 9 8 7 6\nshared_param_named other int 1 }",
    );
    assert_eq!(
        numbers(&pass(&setting, "fragment_program_ref Shade { shared_params_ref S }"), "tint"),
        [9.0, 8.0, 7.0, 6.0]
    );
    let body =
        "fog_override true linear 1 1 1 0.5 2 6\nfragment_program_ref Shade { param_named_auto tint fog_params }";
    assert_eq!(numbers(&pass(&setting, body), "tint"), [0.5, 2.0, 6.0, 0.25]);
}

#[test]
fn unknown_parameters_are_only_warnings() {
    let body = "fragment_program_ref Shade {\nparam_named tnit float 1\nparam_named_auto tint mood\nparam_indexed 40 float 1 }";
    let (materials, faults) = load(&beside(), with_pass(body));
    assert_eq!(
        summary(&faults),
        ["3:13 warning unknown-attribute", "4:23 warning bad-value", "5:1 warning unknown-attribute"]
    );
    assert_eq!((faults[0].help(), materials.materials[0].is_supported()), (Some("did you mean `tint`?"), true));
}

#[test]
fn a_parameter_moves_a_sampler_of_glsl() {
    let body = "vertex_program_ref MoveGl { }\nfragment_program_ref ShadeGl { param_named first int 2\nparam_named second int 0 }";
    let pass = pass(&beside(), body);
    assert_eq!(
        Vec::from_iter(pass.program.textures().iter().map(|it| (&*it.name, it.unit))),
        [("first", 2), ("second", 0)]
    );
}

#[test]
fn a_unified_program_is_its_first_delegate_that_works_and_fits_the_other_stage() {
    let unified = "fragment_program Any unified { delegate Old\n delegate Absent\n delegate ShadeGl\n delegate Shade
        default_params { param_named tint float 7 } }\n";
    let chosen = |vertex: &str| {
        let script = with_pass(&format!("{vertex}\nfragment_program_ref Any {{ }}"));
        passes(&load(&beside().with("u.program", unified), script).0, "M")[0].clone()
    };
    assert_eq!(chosen("vertex_program_ref MoveGl { }").program.textures().len(), 2);
    assert_eq!(numbers(&chosen("vertex_program_ref Move { }"), "tint"), [7.0, 0.0, 0.0, 0.0]);
    assert_eq!(numbers(&chosen(""), "tint"), [7.0, 0.0, 0.0, 0.0]);
    let misfit = with_pass("vertex_program_ref Move { }\nfragment_program_ref ShadeGl { }");
    assert_eq!(faults(&beside(), misfit), ["3:22 warning bad-shader"]);
}

#[test]
fn a_program_that_delegates_to_itself_is_unsupported() {
    let script = "vertex_program A unified { delegate B }\nvertex_program B unified { delegate A }\n".to_owned();
    let faults = faults(&Setting::default(), script + &with_pass("vertex_program_ref A { }"));
    assert_eq!(faults, ["2:37 warning cycle", "3:10 warning unsupported"]);
}

#[test]
fn macros_and_attached_files_reach_the_compiler() {
    let source =
        "#if A != 2 || B != 1 || C != 3 || !defined(OGRE_FRAGMENT_SHADER) || !defined(OGRE_GLSL)\n#error\n#endif
        vec4 red(); void main() { gl_FragColor = red(); }";
    let setting = Setting::default().with("a.glsl", source).with("red.glsl", "vec4 red() { return vec4(1, 0, 0, 1); }");
    let programs = "fragment_program Red glsl { source red.glsl }
        fragment_program P metal glsl { source a.glsl\n preprocessor_defines A=2;B\n compile_arguments -O -DC=3\n attach Red }\n";
    let materials = setting.faultless::<Materials>(programs.to_owned() + &with_pass("fragment_program_ref P { }"));
    assert!(materials.materials[0].is_supported());
}

#[test]
fn a_program_in_two_scripts_warns_with_both_paths() {
    let setting = beside().with("more.program", "\nfragment_program Shade cg { }");
    let fault = setting.only_fault(with_pass("fragment_program_ref Shade { }"));
    assert!(fault.message().contains("`test:/all.program:5:18` is used, and not `test:/more.program:2:18`"), "{fault}");
}
