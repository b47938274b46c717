//! What a file of source code loads as, and where its errors point.

use kulisse_formats::{ShaderLanguage, ShaderSource, compile_shader};
use kulisse_resource::{Code, Text};

use super::*;
use crate::support::*;

fn stages(text: impl AsRef<[u8]>) -> [bool; 2] {
    let shaders = faultless::<Shaders>(text);
    [shaders.vertex.is_some(), shaders.fragment.is_some()]
}

/// As `file:line code`.
#[track_caller]
fn fault(setting: &Setting, text: &str) -> String {
    let error = setting.only_fault(text);
    let place = error.location().unwrap();
    format!("{}:{} {}", place.file_name(), place.line_and_column().map_or(0, |it| it.0), error.code())
}

#[test]
fn the_examples_of_the_manual_compile() {
    let manual = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/shaders.md")).replace('\r', "");
    let blocks = manual.split("```").filter_map(|block| block.split_once('\n'));
    let examples: Vec<_> =
        blocks.filter(|(kind, text)| matches!(*kind, "wgsl" | "glsl") || text.starts_with("<Shader>")).collect();
    assert_eq!(examples.len(), 3);
    for (_, text) in examples {
        let shaders = faultless::<Shaders>(text);
        assert!(linked(&shaders, &shaders).uniforms().iter().any(|(_, uniform)| uniform.name == "tint"));
    }
}

#[test]
fn the_text_says_which_stages_a_file_has() {
    let vertex = "@vertex fn it() -> @builtin(position) vec4f { return vec4f(); }";
    assert_eq!(stages(format!("/* /* */ @fragment */ {vertex}")), [true, false]);
    assert_eq!(stages(wgsl_fragment("// @vertex", "vec4f()")), [false, true]);
    assert_eq!(stages(wgsl_fragment(vertex, "vec4f()")), [true, true]);

    assert_eq!(stages("/* /* */ void main() { gl_Position = vec4(0.0); }"), [true, false]);
    assert_eq!(stages("// gl_Position\nvoid main(void) { gl_FragColor = vec4(0.0); }"), [false, true]);
    assert_eq!(stages("#version 450\n#pragma shader_stage(vertex)\nvoid main() {}"), [true, false]);
    let both =
        "void main() {\n#if defined(VERTEX)\ngl_Position = vec4(0.0);\n#else\ngl_FragColor = vec4(0.0);\n#endif\n}";
    assert_eq!(stages(both), [true, true]);

    let cg = "void main(out float4 color : COLOR0) { color = 1; }";
    assert_eq!(faultless::<Text>(cg).as_str(), cg);
    assert_eq!(only_fault("Write to fragment @ home").code(), Code::UNKNOWN_FORMAT);
}

#[test]
fn the_entry_point_and_the_defines_choose_what_wgsl_gives() {
    let text = "@group(0) @binding(0) var<uniform> all: array<vec4f, COUNT>; override last = COUNT - 1;
        @fragment fn first() -> @location(0) vec4f { return vec4f(); }
        @fragment fn second() -> @location(0) vec4f { return all[last]; }";
    Setting::default().run(text, |mut context, main| {
        let file = context.read(main).unwrap();
        let mut row_words = |entry: Option<&str>, count: &str| {
            let mut source = ShaderSource::new(ShaderLanguage::Wgsl, Stage::Fragment, file.clone());
            (source.entry, source.defines) = (entry.map(Into::into), vec![("COUNT".into(), count.into())]);
            compile_shader(&source, &mut context).map(|shader| shader.row_words)
        };
        assert_eq!([row_words(None, "2"), row_words(Some("second"), "2")], [Ok(0), Ok(8)]);
        assert_eq!(row_words(Some("second"), "3"), Ok(12));
        assert_eq!(row_words(Some("secnd"), "3").unwrap_err().help(), Some("did you mean `second`?"));
    });
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    for clean in
        [wgsl_fragment("// Größe", "vec4f(1.0)"), "// Größe\nvoid main() { gl_FragColor = vec4(1.0); }\n".into()]
    {
        let latin_1: Vec<_> = clean.chars().map(|c| c as u8).collect();
        let utf_16: Vec<_> = format!("\u{FEFF}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for saved in [format!("\u{FEFF}{clean}").replace('\n', "\r\n").into_bytes(), latin_1, utf_16] {
            assert_eq!(faultless::<Shaders>(saved), faultless::<Shaders>(&clean));
        }
    }
}

#[test]
fn includes_come_from_beside_their_file_and_from_other_mounts() {
    let setting = Setting::default()
        .with("lib/a.wgsl", "#include \"b.wgsl\"\n#include \"media:/c.wgsl\"\nfn a() -> f32 { return b * c; }")
        .with("lib/b.wgsl", "#include \"a.wgsl\"\nconst b = 2.0;")
        .with("media:c.wgsl", "@group(0) @binding(0) var<uniform> c: f32;");
    let text = wgsl_fragment("#include \"lib/a.wgsl\"\n#include \"lib/b.wgsl\" // again", "vec4f(a())");
    assert_eq!(setting.faultless::<Shaders>(text).fragment.as_ref().unwrap().uniforms[0].name, "c");
}

#[test]
fn an_error_points_at_the_line_of_the_file_that_has_it() {
    let setting = Setting::default()
        .with("good.wgsl", "const one = 1.0;\n\n\n\n")
        .with("bad.wgsl", "\n\nfn it() -> f32 { return absent; }")
        .with("good.glsl", "float one = 1.0;\n\n\n\n")
        .with("bad.glsl", "\n\nfloat it() { return absent; }");
    let wgsl = |head, color| fault(&setting, &wgsl_fragment(head, color));
    assert_eq!(wgsl("#include \"good.wgsl\"", "\nvec4f(two)"), "test:/main:3 bad-shader");
    assert_eq!(wgsl("#include \"bad.wgsl\"", "vec4f()"), "test:/bad.wgsl:3 bad-shader");
    assert_eq!(wgsl("\n#include \"absent.wgsl\"", "vec4f()"), "test:/main:2 unreadable-file");
    assert_eq!(wgsl("\n#define A 1", "vec4f()"), "test:/main:2 bad-shader");
    assert_eq!(
        wgsl("fn it() -> f32 {\nlet a = vec2f();\nreturn\na.x + length(a + vec3f()); }", "vec4f()"),
        "test:/main:4 bad-shader"
    );
    let buffer = "\n@group(0) @binding(0) var<storage> all: array<vec4f>;\n";
    assert_eq!(wgsl(buffer, "all[0]"), "test:/main:2 unsupported");

    let glsl = |head, color| {
        fault(&setting, &format!("#version 450\n{head}\nout vec4 color;\nvoid main() {{ color = {color}; }}"))
    };
    assert_eq!(glsl("#include \"good.glsl\"", "vec4(two)"), "test:/main:4 bad-shader");
    assert_eq!(glsl("#include \"bad.glsl\"", "vec4(it())"), "test:/bad.glsl:3 bad-shader");
    assert_eq!(glsl("layout(binding = 9) uniform sampler2D far;", "texture(far, vec2(0))"), "test:/main:2 unsupported");
}

#[test]
fn a_misused_value_is_an_error_where_it_is_used() {
    let faults = ["x = v;", "if x { }", "let a = x[0];", "let a = v[7];", "return v;", "let a = x * i;", "let a = x"];
    for (statement, place) in
        faults.into_iter().flat_map(|it| [(it, ["", ""]), (it, ["switch i { case 1 {", "} default {} }"])])
    {
        let text = format!(
            "@fragment fn main(@location(0) v: vec3f) -> @location(0) vec4f {{
            var x = later(); var i = 1; for (var j = 0; j < 2; j++) {{ i += j; }} {}
            {statement} }} {}
            x = 2.0; return vec4f(x); }}
            fn later() -> f32 {{ return 1.0; }}",
            format_args!("{} {{", place[0]),
            place[1],
        );
        assert_eq!(fault(&Setting::default(), &text), "test:/main:3 bad-shader", "{text}");
    }
    let product = only_fault(wgsl_fragment("var<private> m: mat4x4f; var<private> v: vec3f;", "m * v"));
    assert!(product.message().contains("mat4x4<f32>") && !product.message().contains(['[', '{']), "{product}");
}

#[test]
fn a_sample_mask_in_wgsl_is_unsupported() {
    for text in [
        "@fragment fn main(@builtin(sample_mask) mask: u32) -> @location(0) vec4f { return vec4f(f32(mask)); }",
        "struct Out { @location(0) color: vec4f, @builtin(sample_mask) mask: u32 }
         @fragment fn main() -> Out { return Out(vec4f(), 1); }",
    ] {
        let fault = only_fault(text);
        assert!(fault.code() == Code::UNSUPPORTED && fault.message().contains("`sample_mask`"), "{fault}");
    }
}

#[test]
fn wgsl_that_is_too_large_or_too_deep_is_refused() {
    let nested = |levels| wgsl_fragment("", &format!("{}vec4f(){}", "(".repeat(levels), ")".repeat(levels)));
    faultless::<Shaders>(nested(50));
    let doubled = |first: &str, next: fn(u32, u32) -> String| {
        (0..40).fold(first.to_owned(), |text, index| text + &next(index + 1, index))
    };
    faultless::<Shaders>(wgsl_fragment(
        &doubled("const a0 = 1.0;", |a, b| format!("const a{a} = a{b} + a{b};")),
        "vec4f(a40)",
    ));
    let deep = [
        wgsl_fragment(&doubled("const a0 = 1.0;", |a, b| format!("const a{a} = array(a{b}, a{b});")), "vec4f()"),
        wgsl_fragment(
            &doubled("fn a0() -> f32 { return 1; }", |a, b| format!("fn a{a}() -> f32 {{ return a{b}() + a{b}(); }}")),
            "vec4f(a40())",
        ),
        wgsl_fragment("var<private> all: array<vec4f, 50000000>;", "all[0]"),
        wgsl_fragment(&format!("fn {}() {{}}", "a".repeat(300_000)), "vec4f()"),
        nested(20_000),
        wgsl_fragment("", &format!("vec4f(){}", " + 1.0".repeat(20_000))),
        wgsl_fragment(&format!("fn it() {{ {} {{}} }}", "if true {} else ".repeat(20_000)), "vec4f()"),
        wgsl_fragment(&" ".repeat(1 << 20), "vec4f()"),
        wgsl_fragment("@group(0) @binding(0) var<uniform> all: array<vec4f, 4097>;", "all[0]"),
    ];
    deep.iter().for_each(|text| assert_eq!(only_fault(text).code(), Code::LIMIT));

    // No bracket shows how long a chain of declarations is.
    let chain: String = (0..20_000).map(|index| format!("alias T{index} = T{};\n", index + 1)).collect();
    faultless::<Shaders>(wgsl_fragment(&(chain + "alias T20000 = vec4f;"), "T0()"));
}

#[test]
fn damaged_wgsl_gives_located_errors() {
    let declarations = "@group(0) @binding(0) var<uniform> a: mat2x2f; @group(1) @binding(0) var t: texture_2d<f32>;";
    survives_damage(wgsl_fragment(declarations, "textureLoad(t, vec2i(a[1]), 0)").as_bytes());
}
