//! What Cg, HLSL and old GLSL draw. Each program stands for one way in which a plain translation goes wrong.

use crate::support::*;

/// A fragment program `main`, the lines of its `default_params`, and the colour in the middle of a plane.
type Case<'a> = (&'a str, &'a str, [f32; 3]);

/// Draws a plane for each case. Its units hold a picture that is red and green above, and blue and white below.
#[track_caller]
fn check(language: &str, vertex: Option<&str>, cases: &[Case<'_>]) {
    let (desk, mut script, mut nodes, mut first_stage) = (Desk::new(), String::new(), String::new(), "");
    if let Some(text) = vertex {
        desk.write("cases.murlres/vertex.txt", text);
        script += &format!(
            "vertex_program Vertex {language}\n{{\n source vertex.txt
                default_params\n{{\n param_named_auto whole worldviewproj_matrix\n}}\n}}\n"
        );
        first_stage = "vertex_program_ref Vertex\n{\n}";
    }
    for (index, (text, parameters, _)) in cases.iter().enumerate() {
        desk.write(format!("cases.murlres/{index}.txt"), text);
        script += &format!(
            "fragment_program F{index} {language}\n{{\n source {index}.txt\n default_params\n{{\n{parameters}\n}}\n}}
             material M{index}\n{{\n technique\n{{\n pass\n{{\n lighting off
                {first_stage}\n fragment_program_ref F{index}\n{{\n}}
                texture_unit\n{{\n texture quadrants.png\n filtering none\n}}\n}}\n}}\n}}\n"
        );
        let (x, y) = ((index % 8) as f32 - 3.5, 0.5 - (index / 8) as f32);
        nodes += &format!(
            r#"<ScriptMaterial materialResourceId="cases:looks" name="M{index}">
                 <PlaneGeometry posX="{x}" posY="{y}"/>
               </ScriptMaterial>"#
        );
    }
    desk.write("cases.murlres/quadrants.png", quadrants_png());
    desk.package("cases", &[("looks.material", script.as_bytes()), ("main.xml", flat_graph(&nodes).as_bytes())]);
    let picture = desk.render("cases.murlres --size 72x72");
    for (index, &(_, _, color)) in cases.iter().enumerate() {
        picture.assert_near(index % 8 * 9 + 4, (3 + index / 8) * 9 + 4, color);
    }
}

/// The same for the bodies of functions that have the uniforms `u`, which is 1, `m` and `map`.
#[track_caller]
fn check_bodies(cases: &[(&str, [f32; 3])]) {
    let head = "float u = 1; sampler2D map;
        float4x4 m = {0.1, 0.2, 0.3, 0.4,  0.5, 0.6, 0.7, 0.8,  0.9, 1, 0, 0,  0, 0, 0, 1};";
    let texts: Vec<_> = cases.iter().map(|case| format!("{head} float3 main() : COLOR {{ {} }}", case.0)).collect();
    check("cg", None, &texts.iter().zip(cases).map(|(text, case)| (text.as_str(), "", case.1)).collect::<Vec<_>>());
}

#[test]
fn what_is_not_written_is_zero() {
    let result = "struct Pixel { float4 Color : COLOR; };
        Pixel main() { Pixel Out; Out.Color.r = 1; Out.Color.g = 0.7; return Out; }";
    let parameter = "void blue(out float4 c) { c.b = 0.5; } void main(out float4 c : COLOR) { blue(c); }";
    check("cg", None, &[(result, "", [1.0, 0.7, 0.0]), (parameter, "", [0.0, 0.0, 0.5])]);
}

#[test]
fn the_arithmetic_is_that_of_cg() {
    check_bodies(&[
        ("return lit(0.25 * u, 0.5 * u, 3 * u).xyz;", [1.0, 0.25, 0.125]),
        ("return lit(-u, u, u).xyz;", [1.0, 0.0, 0.0]),
        ("return -float3(fmod(-1.25 * u, 1), -1.5 * u % 1, (int(-7 * u) % 4) / 4.0);", [0.25, 0.5, 0.75]),
        ("return -float3(fmod(-1.25, 1), -1.5 % 1, (-7 % 4) / 4.0);", [0.25, 0.5, 0.75]),
        ("return mix(fixed3(0, 0, 1), half3(1, 0, 0), 0.25h * u);", [0.25, 0.0, 0.75]),
        ("float2 a[2] = {0.1, 0.2, 0.3, 0.4}; return float3(a[int(u)], a[0].y);", [0.3, 0.4, 0.2]),
        ("for (int i = 0; i < 3 * u; i++) {} return i / 4.0;", [0.75; 3]),
        ("float sample = 0.25, point = 0.5, line = u; return float3(sample, point, line);", [0.25, 0.5, 1.0]),
        (
            "float whole, part = modf(1.25 * u, whole); return float3(part, whole, ldexp(0.125, 2 * u));",
            [0.25, 1.0, 0.5],
        ),
        ("float e, part = frexp(0.375 * u, e); return float3(part, -e, any(u));", [0.75, 1.0, 1.0]),
        ("u *= 0.5; m[0].x = u; return m[0].xyz;", [0.5, 0.2, 0.3]),
    ]);
}

#[test]
fn a_matrix_is_written_and_indexed_by_rows() {
    check_bodies(&[
        ("return m[1].xyz;", [0.5, 0.6, 0.7]),
        ("return mul(m, float4(0, 1, 0, 0)).xyz;", [0.2, 0.6, 1.0]),
        ("return mul(float4(0, 1, 0, 0), m).xyz;", [0.5, 0.6, 0.7]),
        ("return mul((float3x3)m, float3(0, 0, 1));", [0.3, 0.7, 0.0]),
        ("return mul(m, m)[0].yzw;", [0.44, 0.17, 0.6]),
        ("return (m * m)[0].yzw;", [0.04, 0.09, 0.16]),
        ("return float3(m._m01, m._21, m[0][3]);", [0.2, 0.5, 0.4]),
        ("return m._m00_m11_m20;", [0.1, 0.6, 0.9]),
        ("float2x2 a = u / 2, b; b = u / 4; return float3(a[0][1], b[1][0], ((float3x3)u)[2][0]);", [0.5, 0.25, 1.0]),
    ]);
}

#[test]
fn every_form_of_lookup_reads_its_texel() {
    let [red, green, blue] = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
    check_bodies(&[
        ("return tex2D(map, float2(0.25, 0.25));", red),
        ("return f3tex2D(map, float4(0.75, 0.25, 9, 9));", green),
        ("return tex2Dproj(map, float3(1, 3, 4));", blue),
        ("return tex2Dproj(map, float4(3, 1, 9, 4));", green),
        ("return tex2Dlod(map, float4(0.25, 0.75, 0, 0));", blue),
    ]);
    let handed_on = "float4 at(sampler2D s, float y) { return tex2D(s, float2(0.25, y)); }
        float4 main(uniform sampler2D map : register(s0)) : COLOR { return at(map, 0.25) + at(map, 0.75); }";
    check("hlsl", None, &[(handed_on, "", [1.0, 0.0, 1.0])]);
}

#[test]
fn a_default_holds_until_a_script_sets_the_uniform() {
    let text = "float green = 0.5; float4 main(uniform float red = 0.25, uniform float blue) : COLOR {
        return float4(red, green, blue, 1); }";
    let set = "param_named green float 1\n param_named blue float 0.75";
    let indexed = "param_indexed 1 float4 1 0 0 0";
    check(
        "cg",
        None,
        &[(text, "", [0.25, 0.5, 0.0]), (text, set, [0.25, 1.0, 0.75]), (text, indexed, [1.0, 0.5, 0.0])],
    );
}

#[test]
fn stages_meet_by_semantic_whatever_their_order_and_width() {
    let vertex = "void main(float4 at : POSITION, uniform float4x4 whole, out float2 b : TEXCOORD5,
        out float4 clip : POSITION, out float3 a : TEXCOORD1, out float c : COLOR1) {
        clip = mul(whole, at); a = float3(0.1, 0.2, 0.3); b = float2(0.4, 0.5); c = 0.6; }";
    let picked = "float4 main(float c : COLOR1, float a : TEXCOORD1, float2 b : TEXCOORD5) : COLOR {
        return float4(a, b.y, c, 1); }";
    let padded = "float4 main(float4 b : TEXCOORD5) : COLOR { return b.yzwx; }";
    check("cg", Some(vertex), &[(picked, "", [0.1, 0.5, 0.6]), (padded, "", [0.5, 0.0, 1.0])]);
}

#[test]
fn glsl_es_stages_meet_by_name() {
    let vertex = "attribute vec4 vertex; uniform mat4 whole; varying float b; varying vec2 a;
        void main() { gl_Position = whole * vertex; a = vec2(0.25, 0.75); b = 0.5; }";
    let named = "precision mediump float; varying vec2 a; varying float b;
        void main() { gl_FragColor = vec4(a, b, 1.0); }";
    let sampled = "uniform sampler2D texture; uniform bool flip; varying vec2 a;
        void main() { gl_FragColor = texture2D(texture, flip ? a.yx : a); }";
    let cases = [
        (named, "", [0.25, 0.75, 0.5]),
        (sampled, "param_named texture int 0", [0.0, 0.0, 1.0]),
        (sampled, "param_named flip int 1", [0.0, 1.0, 0.0]),
    ];
    check("glsles", Some(vertex), &cases);
}

#[test]
fn old_glsl_reads_the_fixed_vertex_stage() {
    let coordinates = "void main() { gl_FragColor = gl_Color * vec4(gl_TexCoord[0].st, 0.25, 1); }";
    let partial = "void main() { gl_FragData[0].g = 0.7; }";
    let columns = "uniform mat4 m; void main() { gl_FragColor = m[1]; }";
    let rows = "param_named m matrix4x4 0 0.2 0 0  0 0.4 0 0  0 0.6 0 0  0 1 0 0";
    let cases = [(coordinates, "", [0.5, 0.5, 0.25]), (partial, "", [0.0, 0.7, 0.0]), (columns, rows, [0.2, 0.4, 0.6])];
    check("glsl", None, &cases);
}

#[test]
fn old_glsl_transforms_with_the_state_of_opengl() {
    let vertex = "uniform mat4 whole; void main() {
        gl_Position = ftransform(); gl_FrontColor = vec4(2.0 * gl_NormalMatrix * gl_Normal, 1);
        gl_TexCoord[1] = gl_MultiTexCoord0 + whole * gl_Vertex - gl_Position; }";
    let text = "void main() { gl_FragColor = vec4(gl_TexCoord[1].st, 0.25 * gl_Color.b, 1); }";
    check("glsl", Some(vertex), &[(text, "", [0.5, 0.5, 0.25])]);
}
