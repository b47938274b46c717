//! What is compiled again, and what is not.

use std::fs;
use std::path::Path;

use kulisse_resource::shader::ShaderCache;
use kulisse_resource::{Diagnostics, Package};

use super::*;
use crate::support::*;

/// Loads as a new run of a program would, and counts the stages that are compiled.
fn run(setting: &Setting, text: &str, folder: &Path) -> (Vec<Shaders>, Diagnostics, u32) {
    let cache = ShaderCache::in_folder(folder);
    setting.run(text, |context, main| {
        let mut context = context.with_shader_cache(cache.clone());
        let loaded = context.load_path(main).unwrap();
        let resources = loaded.get::<Package>().unwrap().entries().iter().flat_map(|entry| &entry.resource);
        (
            resources.map(|it| it.get::<Shaders>().unwrap().clone()).collect(),
            context.take_diagnostics(),
            cache.compiled(),
        )
    })
}

fn listing(names: &[&str]) -> String {
    let entries = names.iter().enumerate().map(|(id, name)| format!("<Resource id='{id}' fileName='{name}'/>"));
    package_xml(&[&entries.collect::<String>()])
}

#[test]
fn a_second_run_of_fifty_programs_compiles_none() {
    let program = |number: usize| {
        match number % 2 {
        0 => wgsl_fragment(
            &format!("@vertex fn it() -> @builtin(position) vec4f {{ return vec4f({number}); }}"),
            "vec4f()",
        ),
        _ => format!(
            "uniform float gain = {number}.0; uniform mat4 uModelMatrix;\nvoid main() {{\n#ifdef VERTEX
            gl_Position = gl_ModelViewProjectionMatrix * uModelMatrix * gl_Vertex;\n#else\ngl_FragColor = vec4(gain);\n#endif\n}}"
        ),
    }
    };
    let names = Vec::from_iter((0..50).map(|number| format!("program-{number}")));
    let setting = (0..50).fold(Setting::default(), |setting, number| setting.with(&names[number], program(number)));
    let (folder, package) = (tempfile::tempdir().unwrap(), listing(&Vec::from_iter(names.iter().map(String::as_str))));

    let (first, faults, compiled) = run(&setting, &package, folder.path());
    assert_eq!((first.len(), faults.len(), compiled), (50, 0, 100), "{faults}");
    let (second, _, compiled) = run(&setting, &package, folder.path());
    assert!(first == second);
    assert_eq!(compiled, 0);
}

#[test]
fn an_entry_holds_for_the_same_text_with_the_same_includes_wherever_they_lie() {
    let text = wgsl_fragment("#include \"tint.wgsl\"", "tint");
    let tint = |name: &str| format!("@group(0) @binding(0) var<uniform> {name}: f32; const tint = vec4f();");
    let in_folders = |tints: &[(&str, &str)]| {
        let add = |setting: Setting, &(folder, name): &(&str, &str)| {
            setting.with(&format!("{folder}/it"), &text).with(&format!("{folder}/tint.wgsl"), tint(name))
        };
        let names = Vec::from_iter(tints.iter().map(|(folder, _)| format!("{folder}/it")));
        (tints.iter().fold(Setting::default(), add), listing(&Vec::from_iter(names.iter().map(String::as_str))))
    };
    let folder = tempfile::tempdir().unwrap();
    let compiled = |tints: &[_]| {
        let (setting, package) = in_folders(tints);
        run(&setting, &package, folder.path()).2
    };
    assert_eq!(compiled(&[("a", "red"), ("b", "red"), ("c", "green")]), 2);
    assert_eq!(compiled(&[("moved", "green"), ("a", "red")]), 0);
    assert_eq!(compiled(&[("a", "blue")]), 1);
}

#[test]
fn an_error_is_kept_until_its_include_is_mended() {
    let (folder, package) = (tempfile::tempdir().unwrap(), listing(&["it"]));
    let with = |include: &str| {
        let setting = Setting::default().with("it", wgsl_fragment("#include \"tint.wgsl\"", "tint"));
        let (_, faults, compiled) = run(&setting.with("tint.wgsl", include), &package, folder.path());
        (faults.to_vec(), compiled)
    };
    let (faults, compiled) = with("\nconst tint = absent;");
    assert_eq!((summary(&faults), compiled), (vec!["test:/tint.wgsl:2:14 error bad-shader".to_owned()], 1));
    assert_eq!(with("\nconst tint = absent;"), (faults, 0));
    assert_eq!(with("const tint = vec4f();"), (Vec::new(), 1));
}

#[test]
fn a_damaged_or_unwritable_cache_only_costs_time() {
    let (folder, package) = (tempfile::tempdir().unwrap(), listing(&["it"]));
    let setting = Setting::default().with("it", wgsl_fragment("", "vec4f(0.5)"));
    let (expected, ..) = run(&setting, &package, folder.path());
    let entry = fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap().path();
    let whole = fs::read(&entry).unwrap();
    for at in (0..whole.len()).step_by(29) {
        let flipped = [&whole[..at], &[!whole[at]], &whole[at + 1..]].concat();
        for damaged in [&whole[..at], &flipped] {
            fs::write(&entry, damaged).unwrap();
            let (shaders, _, compiled) = run(&setting, &package, folder.path());
            assert!(shaders == expected && compiled == 1 && fs::read(&entry).unwrap() == whole, "at {at}");
        }
    }
    let (shaders, faults, _) = run(&setting, &package, &entry.join("below a file"));
    assert!(shaders == expected && faults.is_empty());
}
