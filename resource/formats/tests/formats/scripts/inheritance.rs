use kulisse_resource::{Code, Color, Materials};

use super::{faults, load, names, passes, with_pass};
use crate::support::{Setting, faultless, summary};

/// The red of the diffuse and of the emissive colour of each pass.
fn reds(materials: &Materials, name: &str) -> Vec<[f32; 2]> {
    passes(materials, name).iter().map(|pass| [pass.colors.diffuse.r, pass.colors.emissive.r]).collect()
}

#[test]
fn objects_pair_by_name_and_then_with_the_next_that_has_none() {
    let materials = faultless(
        "abstract material Base { technique {
            pass { diffuse 1 0 0 }
            pass glow { diffuse 2 0 0 }
            pass { diffuse 3 0 0 }
            pass last { diffuse 4 0 0 } } }
        material M : Base { technique {
            pass { emissive 5 0 0 }
            pass other { emissive 6 0 0 }
            pass { emissive 7 0 0 }
            pass glow { diffuse 8 0 0 } } }",
    );
    assert_eq!(names(&materials), ["M"]);
    assert_eq!(reds(&materials, "M"), [[1.0, 5.0], [8.0, 0.0], [3.0, 6.0], [4.0, 0.0], [1.0, 7.0]]);
}

#[test]
fn a_pattern_goes_over_every_match() {
    let materials = faultless(
        "material Base { technique { pass sun_a { } pass moon { } pass { } pass sun_b { } } }
        material M : Base { technique {
            pass * { emissive 2 0 0 }
            pass sun* { diffuse 3 0 0 }
            pass none* { diffuse 4 0 0 } } }",
    );
    assert_eq!(reds(&materials, "M"), [[3.0, 2.0], [1.0, 2.0], [1.0, 2.0], [3.0, 2.0]]);
    assert_eq!(reds(&materials, "Base"), [[1.0, 0.0]; 4]);
}

#[test]
fn a_later_parent_wins_and_may_come_later_in_the_file() {
    let materials = faultless(
        "material M { technique { pass : A B { } pass : B A { } } }
        abstract pass A { diffuse 2 0 0\n emissive 3 0 0 }
        abstract pass B { diffuse 4 0 0 }",
    );
    assert_eq!(reds(&materials, "M"), [[4.0, 3.0], [2.0, 3.0]]);
}

#[test]
fn variables_expand_after_inheritance_from_the_inside_out() {
    let materials = faultless(
        r#"set $c "2 0 0"
        set $e "$red 0 0"
        abstract pass Tint { diffuse $c
            emissive $e }
        material Base { set $red 3
            technique { pass : Tint { } pass : Tint { set $c "4 0 0" } } }
        material M : Base { set $c "5 0 0"
            set $red 6 }"#,
    );
    assert_eq!(reds(&materials, "Base"), [[2.0, 3.0], [4.0, 3.0]]);
    assert_eq!(reds(&materials, "M"), [[5.0, 6.0], [4.0, 6.0]]);
}

#[test]
fn a_variable_without_a_value_costs_its_line() {
    let script = with_pass("set $a $a\ndiffuse $colour\nambient $a");
    assert_eq!(faults(&Setting::default(), script), ["3:9 warning bad-value", "2:8 warning cycle"]);
}

#[test]
fn an_import_gives_parents_and_creates_nothing() {
    let setting = Setting::default()
        .with("lib/looks.inc", "import * from passes.inc\nmaterial M { technique { pass : Tint { } } }")
        .with("lib/passes.inc", "set $c \"0 1 0\"\nabstract pass Tint { diffuse $c }");
    let materials = setting.faultless("import M from \"lib/looks.inc\"\nmaterial M : M { }");
    assert_eq!((names(&materials), passes(&materials, "M")[0].colors.diffuse), (vec!["M"], Color::rgb(0.0, 1.0, 0.0)));
}

#[test]
fn a_parent_is_also_found_in_a_script_nearby_whose_other_faults_do_not_count() {
    let setting = Setting::default().with("other.material", with_pass("diffuse 2 0 0") + "material Broken {");
    assert_eq!(reds(&setting.faultless("material N : M { }"), "N"), [[2.0, 0.0]]);
}

#[test]
fn an_unknown_parent_is_an_error_that_the_others_survive() {
    let script = "material Stone { technique { } }\nmaterial A : Stoen { technique { } }\nmaterial B : Stone { }";
    let (materials, faults) = load(&Setting::default(), script);
    assert_eq!(
        (names(&materials), summary(&faults)),
        (vec!["Stone", "A", "B"], vec!["2:14 error missing-resource".into()])
    );
    assert_eq!(faults[0].help(), Some("did you mean `Stone`?"));
}

#[test]
fn cycles_of_parents_and_parents_of_another_class_are_errors() {
    let circle = "material A : B { technique { } }\nmaterial B : A { }\nmaterial C : C { technique { } }";
    assert_eq!(faults(&Setting::default(), circle), ["2:14 error cycle", "1:14 error cycle", "3:14 error cycle"]);
    let misfit = "abstract pass P { }\nmaterial A : P { technique { } }";
    assert_eq!(faults(&Setting::default(), misfit), ["2:14 error wrong-kind"]);
}

#[test]
fn an_import_cycle_is_located_and_loses_nothing() {
    let setting =
        Setting::default().with("b.material", format!("\nimport * from main\n{}", with_pass("diffuse 2 0 0")));
    let (materials, faults) = load(&setting, "import * from b.material\nmaterial N : M { }");
    assert_eq!(summary(&faults), ["test:/b.material:2:15 error cycle"]);
    assert!(faults[0].message().ends_with("main -> b.material -> main"), "{faults}");
    assert_eq!(reds(&materials, "N"), [[2.0, 0.0]]);
}

#[test]
fn an_import_of_what_is_not_there_is_located() {
    let setting = Setting::default().with("b.material", with_pass(""));
    let script = "import * from c.material\nimport N from b.material";
    assert_eq!(faults(&setting, script), ["1:15 error unreadable-file", "2:8 warning missing-resource"]);
}

#[test]
fn what_doubles_with_each_line_is_refused() {
    let parents: String = (0..50).map(|it| format!("abstract pass P{} : P{it} P{it} {{ }}\n", it + 1)).collect();
    let variables: String =
        (0..15).map(|it| format!("set $v{} \"{}\"\n", it + 1, format!("$v{it} ").repeat(9))).collect();
    let chain: String = (0..5000).map(|it| format!("abstract pass P{} : P{it} {{ }}\n", it + 1)).collect();
    for (head, pass) in [(parents, ": P50 {"), (variables, "{ diffuse $v15"), (chain, ": P5000 {")] {
        let tail = format!("material M {{ technique {{ pass {pass} }} }} }}\nmaterial N {{ technique {{ }} }}");
        let (materials, faults) = load(&Setting::default(), format!("set $v0 1\nabstract pass P0 {{ }}\n{head}{tail}"));
        assert_eq!(
            (names(&materials), Vec::from_iter(faults.iter().map(|it| it.code()))),
            (vec!["N"], vec![Code::LIMIT])
        );
    }
}

#[test]
fn all_that_a_script_expands_to_counts_against_the_limit() {
    let mut setting = Setting::default();
    setting.limits.decoded_bytes = 1 << 20;
    let heirs = |count| (0..count).map(|it| format!("material M{it} : Base {{ }}\n")).collect::<String>();
    let script =
        |count| format!("abstract material Base {{ technique {{ {} }} }}\n{}", "pass { } ".repeat(16), heirs(count));
    assert_eq!(names(&setting.faultless(script(2))), ["M0", "M1"]);

    let (materials, faults) = load(&setting, script(1000));
    assert!((2..100).contains(&materials.materials.len()), "{}", materials.materials.len());
    assert!(faults.has_errors() && faults[0].message().ends_with("(`Limits::decoded_bytes`)"), "{faults}");
}

#[test]
fn a_word_of_more_than_4096_bytes_is_refused() {
    let script = |bytes| format!("material {} {{ technique {{ }} }}", "a".repeat(bytes));
    assert_eq!(names(&faultless(script(4096))), ["a".repeat(4096)]);
    assert_eq!(faults(&Setting::default(), script(4097)), ["1:10 error limit"]);
}
