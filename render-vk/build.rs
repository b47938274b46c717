//! Compiles every variant of the built-in WGSL shaders to SPIR-V, so that no compiler runs at start-up.
//!
//! The modules go one after another into `shaders.spv`, and `shaders.rs` says which words belong to which.

#[path = "src/pipeline/variant.rs"]
mod variant;

use std::error::Error;
use std::fmt::Write;
use std::ops::Range;
use std::path::PathBuf;
use std::{env, fs};

use naga::ShaderStage;
use naga::back::spv;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use variant::Variant;

const OBJECT: &str = include_str!("shaders/object.wgsl");
const DEFORM: &str = include_str!("shaders/deform.wgsl");
const LIGHT: &str = include_str!("shaders/light.wgsl");
const FIXED: &str = include_str!("shaders/fixed.wgsl");
const METALLIC_ROUGHNESS: &str = include_str!("shaders/metallic_roughness.wgsl");
const SCATTER: &str = include_str!("shaders/scatter.wgsl");
const POSE: &str = include_str!("shaders/pose.wgsl");

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=shaders");
    let mut words = Vec::new();
    let mut index = String::new();
    for (name, source) in [("SCATTER", SCATTER), ("POSE", POSE)] {
        writeln!(index, "const {name}: Range<usize> = {:?};", compile(source, ShaderStage::Compute, &mut words))?;
    }

    for (number, stage) in [ShaderStage::Vertex, ShaderStage::Fragment].into_iter().enumerate() {
        writeln!(index, "const {}: &[(u16, Range<usize>)] = &[", format!("{stage:?}").to_uppercase())?;
        let variants = (0..=Variant::all().bits()).map(Variant::from_bits_retain);
        for variant in variants.filter(|&variant| variant == variant.essential().stages()[number]) {
            let program = if variant.contains(Variant::METALLIC_ROUGHNESS) { METALLIC_ROUGHNESS } else { FIXED };
            let source = specialise(&[OBJECT, DEFORM, LIGHT, program].concat(), variant);
            writeln!(index, "    ({}, {:?}),", variant.bits(), compile(&source, stage, &mut words))?;
        }
        index += "];\n";
    }

    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("shaders.spv"), words.into_iter().flat_map(u32::to_le_bytes).collect::<Vec<_>>())?;
    Ok(fs::write(out.join("shaders.rs"), index)?)
}

/// Applies `#if FLAG`, `#if FLAG || FLAG`, `#else` and `#endif`, which WGSL lacks.
fn specialise(source: &str, variant: Variant) -> String {
    let is_set = |name: &str| variant.contains(Variant::from_name(name.trim()).expect("`#if` names a variant flag"));
    let (mut conditions, mut kept) = (Vec::new(), String::new());
    for line in source.lines() {
        if let Some(flags) = line.strip_prefix("#if ") {
            conditions.push(flags.split("||").any(is_set));
        } else if line == "#else" {
            *conditions.last_mut().expect("`#else` follows an `#if`") ^= true;
        } else if line == "#endif" {
            conditions.pop().expect("`#endif` follows an `#if`");
        } else if !conditions.contains(&false) {
            kept.extend([line, "\n"]);
        }
    }
    kept
}

/// Appends the module of one stage to `words` and says where it lies.
fn compile(source: &str, stage: ShaderStage, words: &mut Vec<u32>) -> Range<usize> {
    let validate = |module: &naga::Module| {
        let result = Validator::new(ValidationFlags::all(), Capabilities::IMMEDIATES).validate(module);
        result.unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)))
    };
    let mut module =
        naga::front::wgsl::parse_str(source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    module.entry_points.retain(|entry| entry.stage == stage);
    validate(&module);
    naga::compact::compact(&mut module, naga::compact::KeepUnused::No);

    // The viewport flips Y, and the shaders clamp what the CPU has not checked. WGSL cannot give points their size.
    let options =
        spv::Options { lang_version: (1, 3), flags: spv::WriterFlags::FORCE_POINT_SIZE, ..Default::default() };
    let start = words.len();
    words.extend(spv::write_vec(&module, &validate(&module), &options, None).expect("a valid module translates"));
    start..words.len()
}
