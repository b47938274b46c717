//! Refuses the code that glslang's HLSL accepts and then translates against the rules of SPIR-V, which drivers trust.

use kulisse_resource::shader::spirv::{Instruction, Op};
use kulisse_resource::{Code, Diagnostic};

use super::values::Values;
use super::{Program, names};

const DETERMINANT: u32 = 33;
const MULTIPLY_ADD: u32 = 50;

/// The code has no lines, so an error points at the function that it is in.
pub(super) fn run(code: &[Instruction], program: &Program) -> Result<(), Diagnostic> {
    let (values, mut function, mut result) = (Values::of(code), 0, 0);
    for it in code {
        if it.op == Op::Function {
            (result, function) = (it.operand(0), it.operand(1));
        }
        if let Some((kind, what)) = flaw(it, result, &values) {
            let name = values.name(function);
            return Err(
                Diagnostic::error(kind, format!("`{}` {what}", names::restore(&name))).at(program.place_of(&name))
            );
        }
    }
    if values.types.iter().any(|(&id, it)| it.op == Op::TypeMatrix && !values.is_of_floats(id)) {
        return Err(Diagnostic::error(Code::UNSUPPORTED, "a matrix can only consist of floats"));
    }
    Ok(())
}

fn flaw(it: &Instruction, result: u32, values: &Values<'_>) -> Option<(Code, &'static str)> {
    let is = |value: u32, op| values.is(values.type_of(value), op);
    let has_matrix = |from| it.operands_from(from).iter().any(|&value| is(value, Op::TypeMatrix));
    let takes_line = || matches!(it.operands[..], [_, _, whole, _] if is(whole, Op::TypeMatrix));
    let by_parts = (Code::UNSUPPORTED, "takes a function of each part of a matrix, which is not supported");
    match it.op {
        Op::ExtInst if it.operand(3) != DETERMINANT && has_matrix(4) => Some(by_parts),
        Op::DPdx | Op::DPdy | Op::Fwidth | Op::IsNan | Op::IsInf if has_matrix(2) => Some(by_parts),
        Op::ExtInst if it.operand(3) == MULTIPLY_ADD && !values.is_of_floats(it.operand(0)) => {
            Some((Code::UNSUPPORTED, "calls `mad` with whole numbers, which is not supported"))
        }
        Op::Return if !values.is(result, Op::TypeVoid) => Some((Code::BAD_SHADER, "has a `return` without a value")),
        Op::AccessChain if it.operands_from(3).iter().any(|&index| !is(index, Op::TypeInt)) => {
            Some((Code::BAD_SHADER, "has an index that is not one number"))
        }
        Op::CompositeExtract if takes_line() && !values.is(it.operand(0), Op::TypeVector) => {
            Some((Code::BAD_SHADER, "has a matrix where numbers are needed"))
        }
        Op::FunctionCall => {
            let wanted = values.types.get(&values.type_of(it.operand(2)))?.operands_from(2);
            let fits = it.operands_from(3).iter().map(|&value| values.type_of(value)).eq(wanted.iter().copied());
            (!fits).then_some((Code::BAD_SHADER, "passes a sampler or a structure where it does not fit"))
        }
        _ => None,
    }
}
