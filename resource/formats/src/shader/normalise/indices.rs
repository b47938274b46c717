//! Keeps each index within its array. Vulkan's robust access guards only buffers, and only as a whole, so a stray
//! index would read the row of another instance, or write past a local variable.

use foldhash::HashMap;
use kulisse_resource::shader::Scalar;
use kulisse_resource::shader::spirv::{Id, Instruction, Module, Op, Type};

/// An index that is too large, or negative, becomes the last one. None is missed in code that is
/// [admitted](crate::shader::admit).
pub(super) fn clamp(module: &mut Module) {
    // The type of each value that the functions make.
    let mut types = HashMap::default();
    for mut instruction in std::mem::take(&mut module.code) {
        let base = instruction.operand(2);
        let base = types.get(&base).copied().or_else(|| Some(module.global(base)?.operand(0)));
        let (whole, first) = match instruction.op {
            Op::AccessChain | Op::InBoundsAccessChain => (base.and_then(|it| Some(module.global(it)?.operand(2))), 3),
            Op::VectorExtractDynamic => (base, 3),
            Op::VectorInsertDynamic => (base, 4),
            _ => (None, 0),
        };
        let mut indices = instruction.operands.iter_mut().skip(first);
        _ = whole.and_then(|whole| indices.try_fold(whole, |whole, index| step_into(module, whole, index)));
        if module.global(instruction.operand(0)).is_some_and(|it| it.op.is_type()) {
            types.insert(instruction.operand(1), instruction.operand(0));
        }
        module.code.push(instruction);
    }
}

/// Clamps one index into the type `whole`, and gives the type of the part.
fn step_into(module: &mut Module, whole: Id, index: &mut Id) -> Option<Id> {
    let constant = module.global(*index).filter(|it| it.op == Op::Constant).map(|it| it.operand(2));
    let declaration = module.global(whole)?;
    let (part, length) = match declaration.op {
        Op::TypeVector => (declaration.operand(1), declaration.operand(2)),
        _ => match module.ty(whole)? {
            Type::Struct(members) => return members.get(constant? as usize).copied(),
            Type::Array { element, length } => (element, length),
            Type::Matrix { column, columns } => (column, columns),
            Type::Vector(..) => return None,
        },
    };
    if constant.is_none_or(|constant| constant >= length) {
        let (number, truth) = (module.vector(Scalar::Unsigned, 1), module.intern(Op::TypeBool, &[]));
        let [zero, last] = [0, length.saturating_sub(1)].map(|value| module.number(Scalar::Unsigned, value));
        let [unsigned, is_inside, clamped] = [(); 3].map(|()| module.new_id());
        // Unlike a cast, a sum takes an index of either kind.
        module.code.extend([
            Instruction::new(Op::IAdd, &[number, unsigned, *index, zero]),
            Instruction::new(Op::ULessThan, &[truth, is_inside, unsigned, last]),
            Instruction::new(Op::Select, &[number, clamped, is_inside, unsigned, last]),
        ]);
        *index = clamped;
    }
    Some(part)
}
