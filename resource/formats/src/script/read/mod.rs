//! What the properties of a material mean. Nothing is compiled or loaded yet, and a fault costs only its own line.

mod pass;
mod pictures;
mod state;
mod unit;
mod values;

use foldhash::HashMap;
use kulisse_resource::conditions::GpuFamily;
use kulisse_resource::value::Keyword;
use kulisse_resource::{Code, LoadContext, LodStrategy, Material, Technique};

pub(super) use self::pass::{Fog, FogCurve, Interpolation, Pass};
pub(super) use self::pictures::Pictures;
pub(super) use self::unit::{Combine, Environment, Operand, Operation, Unit};
pub(super) use self::values::{Values, each_property, pass_over};
use super::syntax::{Files, Object, Word, fits};

/// Each takes its own copy of a technique when it is drawn.
const MOST_LEVELS: usize = 64;
/// In all techniques of a material together.
const MOST_PASSES: usize = 256;

const MATERIAL: &str =
    "lod_strategy lod_values lod_distances set_texture_alias receive_shadows transparency_casts_shadows";
const TECHNIQUE: &str =
    "scheme lod_index gpu_vendor_rule gpu_device_rule shadow_caster_material shadow_receiver_material";
const STRATEGIES: [(&str, LodStrategy); 5] = [
    ("Distance", LodStrategy::Distance),
    ("distance_sphere", LodStrategy::Distance),
    ("distance_box", LodStrategy::Distance),
    ("PixelCount", LodStrategy::PixelCount),
    ("pixel_count", LodStrategy::PixelCount),
];

/// A material as its script describes it.
pub(super) struct Plan {
    /// It has no techniques yet.
    pub(super) material: Material,
    pub(super) label: Word,
    /// They have no passes yet. Those that their rules exclude are already unsupported.
    pub(super) techniques: Vec<(Technique, Vec<Pass>)>,
}

pub(super) fn material(object: &Object, files: &mut Files, context: &mut LoadContext<'_>) -> Plan {
    let (mut material, mut aliases) = (Material::new(&object.name, Vec::new()), HashMap::default());
    each_property(object, MATERIAL, context, |name, values| {
        match name {
            "lod_strategy" => material.lod_strategy = values.choice(&STRATEGIES)?,
            "lod_values" | "lod_distances" => material.lod_values = values.numbers(1..=MOST_LEVELS)?,
            "set_texture_alias" => drop(aliases.insert(values.word()?.to_string(), values.word()?.clone())),
            _ => drop(values.flag()?),
        }
        Ok(())
    });
    let mut techniques = Vec::new();
    let is_too_large = object.children.iter().map(|technique| technique.children.len()).sum::<usize>() > MOST_PASSES;
    if is_too_large {
        context.report(object.label().error(Code::LIMIT, format!("the material has more than {MOST_PASSES} passes")));
    }
    for child in object.children.iter().filter(|_| !is_too_large) {
        if &*child.class == "technique" {
            techniques.push(technique(child, files, context));
        } else {
            pass_over(child, &["technique"], context);
        }
    }
    for unit in techniques.iter_mut().flat_map(|(_, passes)| passes).flat_map(|pass| &mut pass.units) {
        if let Some(file) = aliases.get(&unit.alias) {
            unit.pictures.show(file.clone());
        }
    }
    Plan { material, label: object.label().clone(), techniques }
}

fn technique(object: &Object, files: &mut Files, context: &mut LoadContext<'_>) -> (Technique, Vec<Pass>) {
    let (mut technique, family) = (Technique::default(), context.capabilities().family);
    technique.name.clone_from(&object.name);
    // For vendors and for devices: whether each includes, and whether it fits.
    let mut rules = [Vec::new(), Vec::new()];
    each_property(object, TECHNIQUE, context, |name, values| {
        match name {
            "scheme" => technique.role = Some(values.text()?).filter(|role| role != "Default"),
            "lod_index" => technique.level = values.whole(u16::MAX)?,
            "gpu_vendor_rule" | "gpu_device_rule" => {
                let (includes, pattern) = (values.choice(&[("include", true), ("exclude", false)])?, values.word()?);
                values.skip();
                let is_device = name == "gpu_device_rule";
                let does_fit = match is_device {
                    true => fits(&pattern.to_ascii_uppercase(), family.keyword()),
                    false => vendors(family).iter().any(|vendor| vendor.eq_ignore_ascii_case(pattern)),
                };
                rules[usize::from(is_device)].push((includes, does_fit));
            }
            _ => drop(values.text()?),
        }
        Ok(())
    });
    for (rules, name) in rules.iter().zip(["gpu_vendor_rule", "gpu_device_rule"]) {
        if rules.contains(&(false, true)) || rules.contains(&(true, false)) && !rules.contains(&(true, true)) {
            technique.unsupported = Some(format!("its `{name}` leaves out this GPU"));
        }
    }
    let mut passes = Vec::new();
    for child in &object.children {
        if &*child.class == "pass" {
            passes.push(Pass::read(child, files, context));
        } else {
            pass_over(child, &["pass"], context);
        }
    }
    (technique, passes)
}

/// What Ogre calls the maker of a GPU.
fn vendors(family: GpuFamily) -> &'static [&'static str] {
    match family.keyword().split('_').next() {
        Some("GEFORCE" | "TEGRA") => &["nvidia"],
        Some("RADEON") => &["amd", "ati"],
        Some("APPLE") => &["apple"],
        Some("ADRENO") => &["qualcomm"],
        Some("POWERVR") => &["imagination", "imagination technologies"],
        _ => &["unknown"],
    }
}

/// For what is valid in Ogre and has no effect here.
fn no_effect(word: &Word, what: impl std::fmt::Display) -> kulisse_resource::Diagnostic {
    word.warning(Code::UNSUPPORTED, format!("{what} is not supported, and has no effect"))
}
