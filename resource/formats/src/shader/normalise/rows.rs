//! Moves the uniform blocks into one row of a storage buffer, so that instances with other values share a draw call.

use kulisse_resource::Diagnostic;
use kulisse_resource::shader::spirv::{Decoration, Id, Instruction, Module, Op, StorageClass, Variable};
use kulisse_resource::shader::{Scalar, Shader};

use super::uniforms::Reflection;
use crate::shader::Compiled;

/// Returns the variable that must be set to the number of the row, unless there are no uniforms.
pub(super) fn gather(module: &mut Module, compiled: &Compiled, shader: &mut Shader) -> Result<Option<Id>, Diagnostic> {
    let used = module.used_pointers();
    let (blocks, unused): (Vec<_>, Vec<_>) =
        module.variables(StorageClass::Uniform).into_iter().partition(|block| used.contains(&block.id));
    unused.iter().for_each(|block| module.remove_variable(block.id));
    if blocks.is_empty() {
        return Ok(None);
    }

    let mut reflection = Reflection::new(module, compiled);
    let starts = blocks.iter().map(|&block| reflection.add_block(block)).collect::<Result<Vec<_>, _>>()?;
    (shader.row_words, shader.uniforms) = (reflection.words(), reflection.uniforms);

    let row = module.declare(Op::TypeStruct, &blocks.iter().map(|block| block.ty).collect::<Vec<_>>());
    for ((member, block), start) in (0..).zip(&blocks).zip(starts) {
        module.decorate((row, Some(member)), Decoration::Offset, &[start * 4]);
        module.undecorate((block.ty, None), Decoration::Block);
        module.remove_variable(block.id);
    }
    let buffer = declare_buffer(module, row, shader.row_words);
    let unsigned = module.vector(Scalar::Unsigned, 1);
    let number = module.add_variable(StorageClass::Private, unsigned);
    redirect(module, &blocks, buffer, number);
    Ok(Some(number))
}

/// `BufferBlock` lets every pointer into a block keep its storage class.
fn declare_buffer(module: &mut Module, row: Id, row_words: u32) -> Id {
    let rows = module.declare(Op::TypeRuntimeArray, &[row]);
    module.decorate((rows, None), Decoration::ArrayStride, &[row_words * 4]);
    let block = module.declare(Op::TypeStruct, &[rows]);
    module.decorate((block, None), Decoration::BufferBlock, &[]);
    module.decorate((block, Some(0)), Decoration::Offset, &[0]);
    module.decorate((block, Some(0)), Decoration::NonWritable, &[]);
    let buffer = module.add_variable(StorageClass::Uniform, block);
    module.decorate((buffer, None), Decoration::DescriptorSet, &[0]);
    module.decorate((buffer, None), Decoration::Binding, &[0]);
    buffer
}

/// Replaces each use of a block by `buffer.rows[number].block`.
fn redirect(module: &mut Module, blocks: &[Variable], buffer: Id, number: Id) {
    let (unsigned, zero) = (module.vector(Scalar::Unsigned, 1), module.number(Scalar::Unsigned, 0));
    for mut instruction in std::mem::take(&mut module.code) {
        for pointer in instruction.pointers() {
            let Some(position) = blocks.iter().position(|block| block.id == *pointer) else { continue };
            let ty = module.pointer(StorageClass::Uniform, blocks[position].ty);
            let (member, row) = (module.number(Scalar::Unsigned, position as u32), module.new_id());
            *pointer = module.new_id();
            module.code.push(Instruction::new(Op::Load, &[unsigned, row, number]));
            module.code.push(Instruction::new(Op::AccessChain, &[ty, *pointer, buffer, zero, row, member]));
        }
        module.code.push(instruction);
    }
}
