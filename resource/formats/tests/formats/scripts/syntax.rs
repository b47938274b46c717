use kulisse_resource::{Code, Color, Materials};

use super::{faults, load, names, passes, with_pass};
use crate::support::{Setting, faultless, summary, survives_damage};

const THREE: &str = "material First
{
    technique
    {
        pass
        {
            texture_unit
            {
            }
        }
        pass
        {
        }
    }
}
material Second
{
    technique
    {
        pass
        {
            diffuse 0 1 0
        }
    }
}
material Third { technique { pass { } } }
";

#[test]
fn names_may_hold_what_exporters_put_in_them() {
    let script = "/* { */ material Vase/TEXFACE/vase.jpg // }\n\n{ technique { } }material \"Material #8\":Vase/TEXFACE/vase.jpg{}
        material 2 - Default\n : \"Material #8\" {}\nmaterial a//b:\"Material #8\" {}";
    assert_eq!(names(&faultless(script)), ["Vase/TEXFACE/vase.jpg", "Material #8", "2 - Default", "a//b"]);
}

#[test]
fn every_way_of_saving_reads_the_same() {
    let clean = "// Größe\nmaterial Tür\n{ technique { pass {\ndiffuse 1 0 0// red\nlighting off\n} } }";
    let utf16 = [0xFEFF].into_iter().chain(clean.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let texts = [format!("\u{feff}{clean}"), clean.replace('\n', "\r\n"), clean.replace('\n', "\r") + "\u{1a}"];
    let expected = faultless::<Materials>(clean);
    assert_eq!(passes(&expected, "Tür")[0].colors.diffuse, Color::rgb(1.0, 0.0, 0.0));
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(faultless::<Materials>(bytes), expected);
    }
    let latin = Vec::from_iter(clean.chars().map(|sign| sign as u8));
    assert_eq!(faults(&Setting::default(), latin), ["2:10 warning bad-script"]);
}

#[test]
fn each_missing_closing_brace_is_a_located_error_that_loses_no_material() {
    for (at, _) in THREE.match_indices('}') {
        let (materials, faults) = load(&Setting::default(), [&THREE[..at], &THREE[at + 1..]].concat());
        let [fault] = &faults[..] else { panic!("{at}: {faults}") };
        let (line, _) = fault.location().unwrap().line_and_column().unwrap();
        let begins = THREE[..THREE[..at].rfind("material").unwrap()].lines().count() + 1;
        assert!(fault.code() == Code::BAD_SCRIPT && faults.has_errors(), "{fault}");
        assert!((begins..=THREE[..at].lines().count()).contains(&line), "{at}: {fault}");
        assert_eq!(names(&materials), ["First", "Second", "Third"]);
        assert_eq!(passes(&materials, "First").len(), 2);
    }
}

#[test]
fn indentation_tells_which_block_lacks_its_brace() {
    let fault = Setting::default().only_fault(THREE.replace("0 1 0\n        }", "0 1 0"));
    assert_eq!(fault.location().unwrap().line_and_column(), Some((16, 1)));
    assert_eq!(fault.notes().next().unwrap().0.line_and_column(), Some((20, 9)));
}

#[test]
fn each_missing_opening_brace_is_an_error() {
    for (at, _) in THREE.match_indices('{') {
        assert!(load(&Setting::default(), [&THREE[..at], &THREE[at + 1..]].concat()).1.has_errors(), "{at}");
    }
}

#[test]
fn open_quotes_and_comments_and_stray_braces_are_located() {
    let fine = with_pass("");
    for (rest, expected) in [("}", "4:1"), ("/* material", "4:1"), ("{ }", "4:1"), ("abstract pass \"P\n{}", "4:15")] {
        assert_eq!(faults(&Setting::default(), format!("{fine}{rest}")), [format!("{expected} error bad-script")]);
    }
}

#[test]
fn a_bad_property_costs_only_its_line() {
    let body = "difuse 1 0 0\nillumination_stage\nambient 1 x 1\nlighting off now\nfoo { bar }\nrtshader_system { a b }\nemissive 0 0 1";
    let (materials, faults) = load(&Setting::default(), with_pass(body));
    let expected = ["2:1 warning unknown-attribute", "3:1 warning bad-value", "4:11 warning bad-value"];
    assert_eq!(summary(&faults), [&expected[..], &["5:14 warning bad-value", "6:1 warning unknown-tag"]].concat());
    assert_eq!(faults[0].help(), Some("did you mean `diffuse`?"));
    let colors = passes(&materials, "M")[0].colors;
    assert_eq!([colors.ambient, colors.emissive], [Color::WHITE, Color::rgb(0.0, 0.0, 1.0)]);
}

#[test]
fn the_first_of_two_with_one_name_stays() {
    let (materials, faults) = load(&Setting::default(), with_pass("diffuse 1 0 0") + &with_pass(""));
    assert_eq!((names(&materials), summary(&faults)), (vec!["M"], vec!["4:10 warning duplicate-id".to_owned()]));
    assert_eq!(passes(&materials, "M")[0].colors.diffuse.g, 0.0);
}

#[test]
fn an_empty_script_is_known_by_its_name_and_a_shader_is_no_script() {
    let loaded = Setting::default()
        .with("a.material", "// none yet")
        .run("", |mut context, _| context.load_path(&"test:a.material".parse().unwrap()).unwrap().share::<Materials>());
    assert_eq!(loaded.unwrap().materials, []);
    assert_eq!(Setting::default().only_fault("sampler map : register(s0);").code(), Code::UNKNOWN_FORMAT);
}

#[test]
fn deep_nesting_is_refused() {
    let script = format!("material M {{{}{}}}\n", "a {".repeat(100_000), "}".repeat(100_000));
    let (materials, faults) = load(&Setting::default(), script + "material N { technique { } }");
    assert_eq!((faults[0].code(), names(&materials)), (Code::LIMIT, vec!["M", "N"]));
}

#[test]
fn damage_causes_no_panic() {
    // The geometry program keeps the compiler out of it.
    survives_damage(
        b"set $a \"1 0 0\"\nabstract pass P { diffuse $a\n iteration 2 per_n_lights 2 spot\n geometry_program_ref G {} }
material A { lod_values 1 2\n technique { pass : P { fog_override true exp 1 1 1 1 1 1\n texture_unit u {
anim_texture a.png 2 1\n colour_op_ex blend_manual src_manual src_manual 1 1 1 1 1 1 1\n cubic_texture a separateUV } } } }
material \"B b\" : A { set_texture_alias u b\n technique { pass * { scene_blend add } } } /* c */",
    );
}
