use super::*;

#[track_caller]
fn assert_fault(outcome: Outcome, place: &str, part: &str) {
    let fault = fault(outcome);
    assert!(fault.starts_with(place) && fault.contains(part) && !fault.contains("kulisse_"), "{fault}");
}

#[test]
fn an_error_of_the_compiler_points_at_the_users_own_token() {
    let text = "/* two\nlines */\n#define TWICE(x) \\\n  (2 * x)\nfloat4 main(uniform float a) : COLOR {\n  \
        return TWICE(a) + missing;\n}";
    assert_fault(compile(Cg, Fragment, text), "main:6:21 bad-shader", "`missing`");
    let text = "varying vec2 uv;\nvoid main() {\n  gl_FragColor = nothing(uv,\n    1.0);\n}";
    assert_fault(compile(GlslEs, Fragment, text), "main:3:18 bad-shader", "`nothing`");
    let text = "#version 450\nout vec4 color;\nvoid main() {\n  color = vec3(1);\n}";
    assert_fault(compile(Glsl, Fragment, text), "main:4:", "cannot convert");
    let text = "float4 main() : COLOR {\n  float sample = 1;\n  float sample = 2;\n  return sample;\n}";
    assert_fault(compile(Hlsl, Fragment, text), "main:3:9 ", "`sample`");
}

#[test]
fn an_error_in_an_include_points_into_that_file() {
    let setting = Setting::default()
        .with("parts/light.cg", "#pragma once\n#include \"maths.cg\"\n")
        .with("parts/maths.cg", "\n\nfloat twice(float x) { return 2 * y; }");
    let text = "#include \"parts/light.cg\"\n#include <parts/light.cg>\nfloat4 main() : COLOR { return twice(1); }";
    assert_fault(compile_in(&setting, Cg, Fragment, text), "parts/maths.cg:3:35 ", "`y`");
}

#[test]
fn an_include_that_is_missing_or_includes_itself_is_located() {
    assert_fault(compile(Glsl, Fragment, "\n#include \"absent.h\""), "main:2:10 ", "absent.h");
    let setting = Setting::default().with("a.h", "#include \"b.h\"").with("b.h", "\n#include \"a.h\"");
    assert_fault(compile_in(&setting, Glsl, Fragment, "#include \"a.h\""), "b.h:2:10 ", "`a.h` includes itself");
}

#[test]
fn an_include_never_reads_the_disk() {
    let text = format!("#include \"{}/Cargo.toml\"", env!("CARGO_MANIFEST_DIR"));
    assert_fault(compile(Cg, Fragment, text), "main:1:10 ", "Cargo.toml");
}

#[test]
fn broken_text_is_located() {
    for (text, place, part) in [
        ("void main() {\n  if (true) {\n}", "main:1:13 ", "`{` is never closed"),
        ("void main() { }\n}", "main:2:1 ", "closes nothing"),
        ("void main() { sin(1.0; }", "main:1:18 ", "`(` is never closed"),
        ("\n/* void main() {}", "main:2:1 ", "comment is never closed"),
        ("\n#if 1\nvoid main() {}", "main:2:2 ", "no `#endif`"),
        ("#else", "main:1:2 ", "follows no `#if`"),
        ("\n#error too old", "main:2:2 ", "too old"),
        ("#define F(a) a\nF(1, 2)", "main:2:1 ", "not 2"),
        ("void main() {}\0", "main:1:15 ", "NUL"),
        ("void main() { float \u{e4}; }", "main:1:21 ", "no meaning"),
        ("float a\nvoid main() {}", "main:", "a"),
    ] {
        for language in [Cg, Glsl] {
            assert_fault(compile(language, Fragment, text), place, part);
        }
    }
}

#[test]
fn a_missing_entry_is_an_error_with_a_suggestion() {
    for language in [Cg, Glsl] {
        let fault = compile(language, Fragment, "void mian() {}").unwrap_err();
        assert!(fault.message().contains("no function `main`") && fault.help().unwrap().contains("mian"), "{fault:?}");
    }
    assert_fault(compile(Hlsl, Fragment, ""), "main ", "no function `main`");
}

#[test]
fn ports_that_lead_nowhere_are_located() {
    let vertex = |text| compile(Cg, Vertex, text);
    assert_fault(vertex("void main(out float4 c : COLOR) { c = 1; }"), "main:1:6 ", "`POSITION`");
    assert_fault(vertex("float4 main(float4 a : SPEED) : POSITION { return a; }"), "main:1:20 ", "`SPEED0`");
    assert_fault(vertex("float4 main(float4 gain) : POSITION { return gain; }"), "main:1:20 ", "needs a semantic");
    let text = "attribute vec4 speed;\nvoid main() { gl_Position = speed; }";
    assert_fault(compile(Glsl, Vertex, text), "main:1:16 ", "no attribute `speed`");
}

#[test]
fn what_has_no_counterpart_is_unsupported_where_it_is_written() {
    for (language, text, place) in [
        (Cg, "float4 main(uniform samplerRECT s) : COLOR {\nreturn texRECT(s, float2(0, 0)); }", "main:2:8 "),
        (
            Cg,
            "struct Layer {\nsampler2D map; };\nfloat4 main(uniform Layer l) : COLOR { return tex2D(l.map, 0); }",
            "main:2:11 ",
        ),
        (Glsl, "\nuniform sampler2DRect s; void main() { gl_FragColor = texture2DRect(s, vec2(0)); }", "main:2:23 "),
        (Glsl, "#version 430\nbuffer Count { uint n; };\nvoid main() { n = 1u; }", "main:2:8 "),
    ] {
        assert_fault(compile(language, Fragment, text), &format!("{place}unsupported"), "");
    }
}

#[test]
fn what_would_abort_glslang_or_give_invalid_code_is_an_error() {
    for (stage, body, place, part) in [
        (Fragment, "return saturate(mispelt);", "main:3:17 ", "`mispelt`"),
        (Fragment, "clip(map); return u;", "main:3:", ""),
        (Fragment, "sincos(u, 1, 2); return u;", "main:3:", ""),
        (Fragment, "return noise(u);", "main:3:8 unsupported", "`noise`"),
        (Fragment, "return abs(m)[0];", "main:2:8 unsupported", "each part of a matrix"),
        (Fragment, "return lerp(m, m, u)[0];", "main:3:8 unsupported", "`lerp` of a matrix"),
        (Fragment, "return m[u.xx];", "main:2:8 ", "not one number"),
        (Fragment, "return texCUBE(map, u.xxx);", "main:2:8 ", "does not fit"),
        (Fragment, "if (u > 0) return; return u;", "main:2:8 ", "without a value"),
        (Fragment, "return float3(map, u, u).x;", "main:3:", "convert"),
        (Vertex, "clip(u); return u;", "main:3:1 ", "only for fragment programs"),
    ] {
        let text = format!("float u; float4x4 m; sampler2D map;\nfloat4 main() {{\n{body} }}");
        assert_fault(compile(Cg, stage, text), place, part);
    }
}

#[test]
fn an_error_of_the_linker_points_at_the_function() {
    let text = "\nfloat again(float x) { return again(x); } float4 main() : COLOR { return again(1); }";
    assert_fault(compile(Cg, Fragment, text), "main:2:7 ", "`again` calls itself");
    let text = "\nvec4 shade(); void main() { gl_FragColor = shade(); }";
    assert_fault(compile(Glsl, Fragment, text), "main:2:6 ", "`shade` is declared, but never defined");
}

#[test]
fn a_uniform_array_needs_a_length() {
    for length in ["", "BONES", "out"] {
        let text =
            format!("float4 main(float at : TEXCOORD0,\nuniform float4 a[{length}]) : COLOR {{ return a[at]; }}");
        assert_fault(compile(Cg, Fragment, text), "main:2:16 ", "needs a constant length");
    }
}
