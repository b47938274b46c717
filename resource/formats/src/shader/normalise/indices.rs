//! Keeps each index within its array. Vulkan's robust access guards only buffers, and only as a whole, so a stray
//! index would read the row of another instance, or write past a local variable.

use foldhash::HashMap;
use kulisse_resource::shader::Scalar;
use kulisse_resource::shader::spirv::{Id, Instruction, Module, Op, Type};

/// An index that is too large, or negative, becomes the last one.
pub(super) fn clamp(module: &mut Module) {
    // The type of each pointer that the functions make.
    let mut pointers = HashMap::default();
    for mut instruction in std::mem::take(&mut module.code) {
        if matches!(instruction.op, Op::AccessChain | Op::InBoundsAccessChain) {
            let base = instruction.operand(2);
            let pointer = pointers.get(&base).copied().or_else(|| Some(module.global(base)?.operand(0)));
            let held = pointer.and_then(|pointer| Some(module.global(pointer)?.operand(2)));
            let mut indices = instruction.operands.iter_mut().skip(3);
            _ = held.and_then(|held| indices.try_fold(held, |whole, index| step_into(module, whole, index)));
        }
        let may_point = [Op::Variable, Op::FunctionParameter, Op::AccessChain, Op::InBoundsAccessChain, Op::CopyObject];
        if may_point.contains(&instruction.op) {
            pointers.insert(instruction.operand(1), instruction.operand(0));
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
