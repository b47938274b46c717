use super::*;

/// A fragment program with these statements, in each family.
fn programs(head: &str, body: &str) -> [(ShaderLanguage, String); 2] {
    [
        (Cg, format!("{head}\nfloat4 main(uniform float u) : COLOR {{ float x = u; {body} return x; }}")),
        (Glsl, format!("{head}\nuniform float u; void main() {{ float x = u; {body} gl_FragColor = vec4(x); }}")),
    ]
}

#[track_caller]
fn assert_refused(head: &str, body: &str, part: &str) {
    for (language, text) in programs(head, body) {
        let fault = fault(compile(language, Fragment, text));
        assert!(fault.contains(" limit: ") && fault.contains(part), "{fault}");
    }
}

/// Each way in which glslang recurses, `depth` times.
fn nestings(depth: usize) -> Vec<String> {
    let nested =
        |open: &str, middle: &str, close: &str| format!("{}{middle}{}", open.repeat(depth), close.repeat(depth));
    vec![
        format!("x = {};", nested("(", "x", ")")),
        format!("x = {};", nested("abs(", "x", ")")),
        nested("{", "x = u;", "}"),
        format!("x = {};", nested("- ", "x", "")),
        format!("x = {};", nested("x + ", "x", "")),
        format!("{};", nested("x = ", "u", "")),
        format!("{};", nested("x, ", "x", "")),
        format!("x = {};", nested("x > u ? u : ", "x", "")),
        nested("if (x > u) ", "x = u;", ""),
        nested("if (x > u) x = u; else ", "x = u;", ""),
        nested("if (x > u) { x = u; } else ", "x = u;", ""),
        nested("for (; x > u; x -= u) ", "x = u;", ""),
        nested("do ", "x = u;", " while (x > u);"),
        format!("x = {};", nested("", "x", ".x")),
    ]
}

#[test]
fn deep_nesting_of_any_kind_is_refused() {
    for body in nestings(20_000) {
        assert_refused("", &body, "nested more than 128");
    }
}

#[test]
fn the_deepest_source_that_is_allowed_compiles() {
    let mut setting = Setting::default();
    setting.limits.shader_nesting = 8;
    for (kind, family) in (0..nestings(1).len()).flat_map(|kind| [(kind, 0), (kind, 1)]) {
        let outcome = |depth: usize| {
            let (language, text) = &programs("", &nestings(depth)[kind])[family];
            compile_in(&setting, *language, Fragment, text).map(drop).map_err(described)
        };
        let deepest = (1..200)
            .rev()
            .map(|depth| (depth, outcome(depth)))
            .find(|(_, outcome)| !outcome.as_ref().is_err_and(|fault| fault.contains("nested more than 8")));
        assert!(matches!(deepest, Some((4..199, Ok(())))), "{kind}: {deepest:?}");
    }
}

#[test]
fn the_stack_holds_the_longest_chains_of_the_default_limit() {
    for body in [4, 5].map(|kind| nestings(2000).swap_remove(kind)) {
        for (language, text) in programs("", &body) {
            assert_eq!(shader(language, Fragment, &text).uniforms.len(), 1);
        }
    }
}

#[test]
fn long_honest_code_is_not_deep() {
    let body = format!("x = x{};{}", " + u * x".repeat(200), "if (x > u) { x = abs(x - u); }".repeat(300));
    for (language, text) in programs("", &body) {
        assert_eq!(shader(language, Fragment, &text).uniforms.len(), 1);
    }
}

#[test]
fn an_oversized_source_is_refused_however_it_grows() {
    assert_refused(&format!("/*{}*/", " ".repeat(1 << 20)), "", "more than 1048576 bytes");

    let doubling: String = (1..60).map(|it| format!("#define M{it} M{0} M{0}\n", it - 1)).collect();
    assert_refused(&format!("#define M0 x = u;\n{doubling}"), "M59", "macros here expand");
    assert_refused(&format!("#define M0\n{doubling}"), "M59", "macros here expand");
    assert_refused("#define F(a) a", &format!("{}x{};", "F(".repeat(100), ")".repeat(100)), "macros are nested");

    let includes = |it: u32| format!("#include \"{}.h\"\n", it + 1).repeat(2);
    let setting =
        (0..30).fold(Setting::default().with("30.h", ""), |all, it| all.with(&format!("{it}.h"), includes(it)));
    assert!(fault(compile_in(&setting, Cg, Fragment, "#include \"0.h\"")).contains(" limit: "));
}

#[test]
fn huge_variables_are_refused() {
    assert_refused("", "float many[100000000]; many[int(u)] = u; x = many[0];", "cannot hold more than");
    let doubling: String = (1..40).map(|it| format!("struct S{it} {{ S{} a, b; }};", it - 1)).collect();
    assert_refused(&format!("struct S0 {{ float a; }}; {doubling}"), "S39 s;", "cannot hold more than");
}
