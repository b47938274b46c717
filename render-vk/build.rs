//! Compiles every variant of the built-in WGSL shaders to SPIR-V, so that no compiler runs at start-up.
//!
//! The modules go one after another into `shaders.spv`, and `shaders.rs` says which words belong to which.

#[path = "src/environment/split_sum.rs"]
mod split_sum;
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
use spirv::{Capability, Decoration, Dim, Op};
use variant::{Screen, Switches, Variant};

/// The files that are joined for the programs that draw meshes.
const FIXED: &[&str] = &["object", "deform", "light", "lighting", "shadow", "fixed"];
const METALLIC_ROUGHNESS: &[&str] = &[
    "color",
    "object",
    "deform",
    "light",
    "lighting",
    "shadow",
    "brdf",
    "lamps",
    "prefiltered",
    "environment",
    "maps",
    "metallic_roughness",
];

/// Stands for the switches until it is made a specialisation constant, which naga cannot write.
const SWITCHES_MARK: u32 = 0x5317_C4E5;

const HEADER_WORDS: usize = 5;

type Instruction = (Op, Vec<u32>);

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=shaders");
    let mut words = Vec::new();
    let mut index = String::new();
    for name in ["scatter", "pose"] {
        let module = compile(&joined(&[name])?, ShaderStage::Compute, &mut words);
        writeln!(index, "const {}: Range<usize> = {module:?};", name.to_uppercase())?;
    }

    let stages = [ShaderStage::Vertex, ShaderStage::Fragment];
    writeln!(index, "const SCREENS: &[[Range<usize>; 2]] = &[")?;
    for screen in Screen::ALL {
        let source = joined(screen.files())?;
        writeln!(index, "    {:?},", stages.map(|stage| compile(&source, stage, &mut words)))?;
    }
    index += "];\n";

    let programs = [joined(FIXED)?, joined(METALLIC_ROUGHNESS)?];
    for (number, stage) in stages.into_iter().enumerate() {
        writeln!(index, "const {}: &[(u16, Range<usize>)] = &[", format!("{stage:?}").to_uppercase())?;
        let variants = (0..=Variant::all().bits()).map(Variant::from_bits_retain);
        for variant in variants.filter(|&variant| variant == variant.essential().stages()[number]) {
            let source = specialise(&programs[usize::from(variant.contains(Variant::METALLIC_ROUGHNESS))], variant);
            writeln!(index, "    ({}, {:?}),", variant.bits(), compile(&source, stage, &mut words))?;
        }
        index += "];\n";
    }

    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("split_sum.bin"), split_sum::table())?;
    fs::write(out.join("shaders.spv"), words.into_iter().flat_map(u32::to_le_bytes).collect::<Vec<_>>())?;
    Ok(fs::write(out.join("shaders.rs"), index)?)
}

/// Some files of `shaders`, after `is_on` and the names that it takes.
fn joined(files: &[&str]) -> Result<String, Box<dyn Error>> {
    let mut source = format!("fn is_on(which: u32) -> bool {{ return ({SWITCHES_MARK}u & which) != 0u; }}\n");
    for (name, switch) in Switches::all().iter_names() {
        writeln!(source, "const {name} = {}u;", switch.bits())?;
    }
    for file in files {
        source += &fs::read_to_string(format!("shaders/{file}.wgsl"))?;
    }
    Ok(source)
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
    // Every loop has a count, so none needs a guard against running for ever.
    let flags = spv::WriterFlags::FORCE_POINT_SIZE;
    let options = spv::Options { lang_version: (1, 3), flags, force_loop_bounding: false, ..Default::default() };
    let spirv = spv::write_vec(&module, &validate(&module), &options, None).expect("a valid module translates");

    let (header, mut rest) = spirv.split_at(HEADER_WORDS);
    let mut instructions = Vec::from_iter(std::iter::from_fn(|| {
        let (&head, operands) = rest.split_off(..(rest.first()? >> 16) as usize)?.split_first()?;
        Some((Op::from_u32(head & 0xFFFF)?, operands.to_vec()))
    }));
    open_switches(&mut instructions);
    make_texel_buffers(&mut instructions);

    let start = words.len();
    words.extend(header);
    for (op, operands) in instructions {
        words.push((operands.len() as u32 + 1) << 16 | op as u32);
        words.extend(operands);
    }
    start..words.len()
}

/// Turns the mark, if the module has it, into the specialisation constant 0.
fn open_switches(instructions: &mut Vec<Instruction>) {
    let is_mark = |(op, operands): &&mut Instruction| *op == Op::Constant && operands[2] == SWITCHES_MARK;
    let Some((op, operands)) = instructions.iter_mut().find(is_mark) else { return };
    *op = Op::SpecConstant;
    let decoration = vec![operands[1], Decoration::SpecId as u32, 0];
    let among = instructions.iter().position(|(op, _)| *op == Op::Decorate).expect("a stage has ports");
    instructions.insert(among, (Op::Decorate, decoration));
}

/// Turns each `texture_1d` into a texel buffer, which WGSL lacks. Those have no levels to name.
fn make_texel_buffers(instructions: &mut [Instruction]) {
    let mut buffers = Vec::new();
    for (op, operands) in instructions {
        match (op, &mut operands[..]) {
            (Op::Capability, [kind]) if *kind == Capability::Sampled1D as u32 => {
                *kind = Capability::SampledBuffer as u32
            }
            (Op::TypeImage, [id, _, shape, ..]) if *shape == Dim::Dim1D as u32 => {
                *shape = Dim::DimBuffer as u32;
                buffers.push(*id);
            }
            (Op::Load, [kind, id, ..]) if buffers.contains(kind) => buffers.push(*id),
            (Op::ImageFetch, [_, _, image, ..]) if buffers.contains(image) => operands.truncate(4),
            _ => {}
        }
    }
}
