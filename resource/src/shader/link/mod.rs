//! Joins two stages.

mod varyings;

use super::spirv::{Decoration, Module, Op, StorageClass, Type};
use super::{ROW_LOCATION, Shader, ShaderProgram, Stage, TextureSlot, Uniform};
use crate::render::TEXTURE_UNITS;

/// Why two shaders make no program.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LinkError {
    /// They are not one vertex and one fragment shader.
    #[error("a program needs a vertex and a fragment shader")]
    Stages,
    /// The code of one is not what a compiler gives.
    #[error("the SPIR-V of a shader is malformed")]
    Malformed,
    /// A varying, given by its name or location, is written as one kind of number and read as another.
    #[error("the varying {0} is written as one kind of number and read as another")]
    Varying(String),
    /// More is handed on than every device can.
    #[error("the varyings take more than {ROW_LOCATION} locations")]
    TooManyVaryings,
    /// A texture was moved to a unit that does not exist.
    #[error("the texture `{0}` is in unit {1}, but there are only {TEXTURE_UNITS} units")]
    NoSuchUnit(String, u8),
    /// Two textures in one unit differ in shape, or only one compares depths.
    #[error("the textures `{0}` and `{1}` are in one unit, but of different kinds")]
    SharedUnit(String, String),
}

impl ShaderProgram {
    /// Joins two stages. `unit_of` may move each texture to another unit.
    ///
    /// A varying that the vertex stage does not write reads as 0, and one that is too short is padded with 0, 0, 0 and 1.
    pub fn link(vertex: &Shader, fragment: &Shader, unit_of: impl Fn(&TextureSlot) -> u8) -> Result<Self, LinkError> {
        if (vertex.stage, fragment.stage) != (Stage::Vertex, Stage::Fragment) {
            return Err(LinkError::Stages);
        }
        let row_words = vertex.row_words.checked_add(fragment.row_words).ok_or(LinkError::Malformed)?;
        let (mut uniforms, mut textures) = (Vec::new(), Vec::new());
        let mut place = |shader: &Shader, start: u32| {
            let mut module = Module::parse(&shader.spirv).ok_or(LinkError::Malformed)?;
            move_row(&mut module, start, row_words).ok_or(LinkError::Malformed)?;
            let moved = |it: &Uniform| Uniform { offset: it.offset.saturating_add(start), ..it.clone() };
            uniforms.extend(shader.uniforms.iter().map(|uniform| (shader.stage, moved(uniform))));
            move_textures(&mut module, &shader.textures, &unit_of, &mut textures).map(|()| module)
        };
        let (mut first, mut second) = (place(vertex, 0)?, place(fragment, vertex.row_words)?);
        varyings::connect((&mut first, &vertex.outputs), (&mut second, &fragment.inputs))?;

        let (attributes, colors) = (vertex.inputs.clone(), fragment.outputs.clone());
        let (vertex, fragment) = (first.to_words(), second.to_words());
        Ok(Self { vertex, fragment, uniforms, row_words, textures, attributes, colors })
    }
}

/// Makes the row of a stage a part of a longer one.
fn move_row(module: &mut Module, start: u32, row_words: u32) -> Option<()> {
    let buffers = [StorageClass::Uniform, StorageClass::StorageBuffer].map(|class| module.variables(class));
    let Some(buffer) = buffers.iter().flatten().next() else { return Some(()) };
    let Type::Struct(&[rows]) = module.ty(buffer.ty)? else { return None };
    let row = module.global(rows).filter(|rows| rows.op == Op::TypeRuntimeArray)?.operand(1);
    let Type::Struct(members) = module.ty(row)? else { return None };
    for member in (0..members.len() as u32).map(|index| (row, Some(index))) {
        let offset = module.decoration(member, Decoration::Offset)?.checked_add(start.checked_mul(4)?)?;
        module.decorate(member, Decoration::Offset, &[offset]);
    }
    module.decorate((rows, None), Decoration::ArrayStride, &[row_words.checked_mul(4)?]);
    Some(())
}

fn move_textures(
    module: &mut Module,
    slots: &[TextureSlot],
    unit_of: impl Fn(&TextureSlot) -> u8,
    all: &mut Vec<TextureSlot>,
) -> Result<(), LinkError> {
    let moved: Vec<_> = slots.iter().map(|slot| TextureSlot { unit: unit_of(slot), ..slot.clone() }).collect();
    for variable in module.variables(StorageClass::UniformConstant) {
        let binding = module.decoration((variable.id, None), Decoration::Binding);
        if let Some(index) = slots.iter().position(|slot| Some(slot.unit.into()) == binding) {
            module.decorate((variable.id, None), Decoration::Binding, &[moved[index].unit.into()]);
        }
    }
    for slot in moved {
        if usize::from(slot.unit) >= TEXTURE_UNITS {
            return Err(LinkError::NoSuchUnit(slot.name, slot.unit));
        }
        let clashes = |it: &&TextureSlot| it.unit == slot.unit && (it.kind, it.compares) != (slot.kind, slot.compares);
        if let Some(other) = all.iter().find(clashes) {
            return Err(LinkError::SharedUnit(other.name.clone(), slot.name));
        }
        if !all.contains(&slot) {
            all.push(slot);
        }
    }
    Ok(())
}
