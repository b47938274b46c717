//! Gives each texture its unit, and with it the sampler of that unit.

use foldhash::HashMap;
use kulisse_resource::Diagnostic;
use kulisse_resource::render::{TEXTURE_UNITS, TextureKind};
use kulisse_resource::shader::spirv::{Decoration, Dim, Id, Instruction, Module, Op, StorageClass, Variable};
use kulisse_resource::shader::{Scalar, TextureSlot};

use crate::fault::unsupported;
use crate::shader::Compiled;

const COMPARISONS: [Op; 5] = [
    Op::ImageSampleDrefImplicitLod,
    Op::ImageSampleDrefExplicitLod,
    Op::ImageSampleProjDrefImplicitLod,
    Op::ImageSampleProjDrefExplicitLod,
    Op::ImageDrefGather,
];

pub(super) fn bind(module: &mut Module, compiled: &Compiled) -> Result<Vec<TextureSlot>, Diagnostic> {
    let used = module.used_pointers();
    let is_sampler = |it: &Variable| module.global(it.ty).is_some_and(|ty| ty.op == Op::TypeSampler);
    let (mut samplers, mut textures): (Vec<_>, Vec<_>) =
        module.variables(StorageClass::UniformConstant).into_iter().partition(is_sampler);
    textures.sort_by_key(|it| {
        [Decoration::DescriptorSet, Decoration::Binding].map(|decoration| module.decoration((it.id, None), decoration))
    });
    for unused in samplers.iter().chain(&textures).filter(|it| !used.contains(&it.id)) {
        module.remove_variable(unused.id);
    }
    samplers.retain(|sampler| used.contains(&sampler.id));

    let (mut slots, mut units) = (Vec::new(), Vec::new());
    for (position, texture) in (0..).zip(textures).filter(|(_, texture)| used.contains(&texture.id)) {
        let name = module.name((texture.id, None)).unwrap_or_default();
        let note = compiled.note(name);
        let (name, unit) = (note.map_or(name, |it| &it.name), note.and_then(|it| it.register).unwrap_or(position));
        if unit as usize >= TEXTURE_UNITS {
            let help = format!("there are {TEXTURE_UNITS} units, from 0");
            return Err(unsupported(format_args!("the texture `{name}` in unit {unit}")).with_help(help));
        }
        let help = || "a texture is one 2D image, cube, volume or 2D array of floats".to_owned();
        let slot = reflect(module, texture.ty, name, unit as u8);
        slots
            .push(slot.ok_or_else(|| unsupported(format_args!("the type of the texture `{name}`")).with_help(help()))?);
        place(module, texture.id, unit);
        units.push((texture.id, unit));
    }
    if !samplers.is_empty() {
        use_own_samplers(module, &units, &samplers)?;
    }
    Ok(slots)
}

fn place(module: &mut Module, variable: Id, unit: u32) {
    module.decorate((variable, None), Decoration::DescriptorSet, &[1]);
    module.decorate((variable, None), Decoration::Binding, &[unit]);
}

fn reflect(module: &Module, ty: Id, name: &str, unit: u8) -> Option<TextureSlot> {
    let declared = module.global(ty)?;
    let image = if declared.op == Op::TypeSampledImage { module.global(declared.operand(1))? } else { declared };
    // Neither multisampled nor for storage.
    let (Op::TypeImage, &[_, texel, dim, depth, arrayed, 0, 1, ..]) = (image.op, &image.operands[..]) else {
        return None;
    };
    let kind = match (Dim::from_u32(dim)?, arrayed, module.scalar(texel)?) {
        (Dim::Dim2D, 0, Scalar::Float) => TextureKind::Flat,
        (Dim::Dim2D, 1, Scalar::Float) => TextureKind::Array,
        (Dim::DimCube, 0, Scalar::Float) => TextureKind::Cube,
        (Dim::Dim3D, 0, Scalar::Float) => TextureKind::Volume,
        _ => return None,
    };
    let mut slot = TextureSlot::new(name, unit, kind);
    slot.compares = depth == 1 && module.code.iter().any(|it| COMPARISONS.contains(&it.op));
    Some(slot)
}

/// Wherever a texture meets a separate sampler, that of its own unit steps in. So one `sampler` serves many textures.
fn use_own_samplers(module: &mut Module, units: &[(Id, u32)], samplers: &[Variable]) -> Result<(), Diagnostic> {
    let unpaired = || {
        let help = "hand each function that is given a texture one sampler right after it".to_owned();
        unsupported("a sampler whose texture is not known").with_help(help)
    };
    let (ty, &(_, first_unit)) = (samplers[0].ty, units.first().ok_or_else(unpaired)?);
    // They may still be loaded, so they need a binding that exists.
    samplers.iter().for_each(|sampler| place(module, sampler.id, first_unit));
    let is_sampler = |id: Id| samplers.iter().any(|sampler| sampler.id == id);
    let mut own = HashMap::default();
    for &(texture, unit) in units {
        let sampler = module.add_variable(StorageClass::UniformConstant, ty);
        place(module, sampler, unit);
        own.insert(texture, sampler);
    }

    let mut loaded_from = HashMap::default();
    for mut instruction in std::mem::take(&mut module.code) {
        match (instruction.op, &mut instruction.operands[..]) {
            (Op::Load, &mut [_, value, pointer, ..]) => drop(loaded_from.insert(value, pointer)),
            (Op::SampledImage, [_, _, image, sampler]) => match loaded_from.get(&*image).and_then(|it| own.get(it)) {
                Some(&variable) => {
                    *sampler = module.new_id();
                    module.code.push(Instruction::new(Op::Load, &[ty, *sampler, variable]));
                }
                None if units.len() > 1 && loaded_from.get(&*sampler).is_some_and(|&it| is_sampler(it)) => {
                    return Err(unpaired());
                }
                None => {}
            },
            (Op::FunctionCall, [_, _, _, arguments @ ..]) => {
                // A sampler belongs to the texture before it, or else to the first.
                let mut fitting = arguments.iter().find_map(|argument| own.get(argument));
                for argument in arguments {
                    fitting = own.get(&*argument).or(fitting);
                    *argument = *fitting.filter(|_| is_sampler(*argument)).unwrap_or(&*argument);
                }
            }
            _ => {}
        }
        module.code.push(instruction);
    }
    Ok(())
}
