//! Mends what glslang's SPIR-V does differently from the old languages, or against the rules of Vulkan.

use foldhash::{HashMap, HashSet};
use kulisse_resource::shader::spirv::{Decoration, Instruction, Op, StorageClass, instructions};
use kulisse_resource::{Code, Diagnostic};

use super::hlsl::AFTER_MUL;
use super::syntax::MOST_NUMBERS;
use super::values::Values;
use super::{Family, Program, verify};

const HEADER: usize = 5;
const BOUND: usize = 3;

const LOCATION: u32 = Decoration::Location as u32;
const UNIFORM_CONSTANT: u32 = StorageClass::UniformConstant as u32;
const OUTPUT: u32 = StorageClass::Output as u32;
const PRIVATE: u32 = StorageClass::Private as u32;
const FUNCTION: u32 = StorageClass::Function as u32;

pub(super) fn run(spirv: &[u32], program: &Program, family: Family) -> Result<Vec<u32>, Diagnostic> {
    let (header, rest) = spirv.split_at_checked(HEADER).ok_or_else(|| unsupported("glslang gave no code"))?;
    let mut code = instructions(rest).ok_or_else(|| unsupported("glslang gave unknown code"))?;
    let mut words = header.to_vec();
    check_sizes(&code)?;
    if family == Family::Hlsl {
        code = mend_arithmetic(&code, &mut words[BOUND]);
        pass_samplers_themselves(&mut code)?;
        verify::run(&code, program)?;
    }
    for Instruction { op, operands } in start_at_zero(code, &mut words[BOUND]) {
        words.push((operands.len() as u32 + 1) << 16 | op as u32);
        words.extend(operands);
    }
    Ok(words)
}

fn unsupported(message: &str) -> Diagnostic {
    Diagnostic::error(Code::UNSUPPORTED, message)
}

/// A driver would find room for any array, for each pixel.
fn check_sizes(code: &[Instruction]) -> Result<(), Diagnostic> {
    // The numbers in each type, and the value of each constant.
    let mut counts = HashMap::<u32, usize>::default();
    for Instruction { op, operands } in code {
        let of = |id: &u32| counts.get(id).copied().unwrap_or(1);
        let (id, count) = match (*op, &operands[..]) {
            (Op::Constant, &[_, id, value]) => (id, value as usize),
            (Op::TypeVector | Op::TypeMatrix, [id, part, count]) => (*id, of(part) * *count as usize),
            (Op::TypeArray, [id, element, length]) => (*id, of(element).saturating_mul(of(length))),
            (Op::TypeStruct, [id, members @ ..]) => (*id, members.iter().map(of).sum()),
            _ => continue,
        };
        if *op != Op::Constant && count > MOST_NUMBERS {
            let message = format!("a variable cannot hold more than {MOST_NUMBERS} numbers");
            return Err(Diagnostic::error(Code::LIMIT, message));
        }
        counts.insert(id, count);
    }
    Ok(())
}

/// glslang gives `fmod` and `%` the sign of the divisor, takes `*` of two matrices for `mul`, and wants vectors for `any`.
fn mend_arithmetic(code: &[Instruction], bound: &mut u32) -> Vec<Instruction> {
    let (values, mut mended) = (Values::of(code), Vec::with_capacity(code.len()));
    for (index, it) in code.iter().enumerate() {
        let is_marked =
            || code.get(index + 1).is_some_and(|next| next.op == Op::Load && values.name(next.operand(2)) == AFTER_MUL);
        let op = match (it.op, &it.operands[..]) {
            (Op::FMod, _) => Op::FRem,
            (Op::SMod, _) => Op::SRem,
            (Op::Any | Op::All, &[ty, _, value]) if values.type_of(value) == ty => Op::CopyObject,
            (Op::MatrixTimesMatrix, &[ty, id, left, right])
                if [left, right].map(|it| values.type_of(it)) == [ty; 2] && !is_marked() =>
            {
                let (line, count) = values.types.get(&ty).map_or((0, 0), |it| (it.operand(1), it.operand(2)));
                let mut whole = vec![ty, id];
                for number in 0..count {
                    let [a, b, product] = [0, 1, 2].map(|step| *bound + step);
                    *bound += 3;
                    mended.push(Instruction::new(Op::CompositeExtract, &[line, a, left, number]));
                    mended.push(Instruction::new(Op::CompositeExtract, &[line, b, right, number]));
                    mended.push(Instruction::new(Op::FMul, &[line, product, a, b]));
                    whole.push(product);
                }
                mended.push(Instruction::new(Op::CompositeConstruct, &whole));
                continue;
            }
            (op, _) => op,
        };
        mended.push(Instruction::new(op, &it.operands));
    }
    mended
}

/// glslang copies a sampler into a local variable for each call, which Vulkan forbids.
fn pass_samplers_themselves(code: &mut Vec<Instruction>) -> Result<(), Diagnostic> {
    let not_fixed = || unsupported("a sampler must be a uniform or a parameter, and cannot be chosen at run time");
    let (mut opaque, mut first_pointers) = (HashSet::default(), HashMap::default());
    // What takes the place of a pointer type or of a copy, and where each value was loaded from.
    let (mut pointers, mut copies, mut origins) = (HashMap::default(), HashMap::default(), HashMap::default());
    for Instruction { op, operands } in code.iter_mut() {
        match (*op, &mut operands[..]) {
            (Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage, [id, ..]) => drop(opaque.insert(*id)),
            (Op::TypeArray, [id, element, _]) if opaque.contains(element) => drop(opaque.insert(*id)),
            (Op::TypeStruct, [_, members @ ..]) if members.iter().any(|member| opaque.contains(member)) => {
                return Err(unsupported("a structure cannot hold a sampler or a texture"));
            }
            (Op::TypePointer, [id, class, pointee]) if opaque.contains(pointee) => {
                *class = UNIFORM_CONSTANT;
                pointers.insert(*id, *first_pointers.entry(*pointee).or_insert(*id));
            }
            (Op::Variable, [pointer, id, class, ..])
                if pointers.contains_key(pointer) && *class != UNIFORM_CONSTANT =>
            {
                copies.insert(*id, None);
            }
            (Op::Load, [_, id, from, ..]) => {
                origins.insert(*id, copies.get(from).copied().unwrap_or(Some(*from)));
            }
            (Op::Store, [to, value, ..]) if copies.contains_key(to) => {
                let origin = origins.get(value).copied().flatten().ok_or_else(not_fixed)?;
                if copies.insert(*to, Some(origin)).flatten().is_some_and(|earlier| earlier != origin) {
                    return Err(not_fixed());
                }
            }
            _ => {}
        }
    }
    code.retain(|Instruction { op, operands }| match (*op, &operands[..]) {
        (Op::Variable, [_, id, ..]) | (Op::Store, [id, ..]) => !copies.contains_key(id),
        (Op::Name | Op::Decorate, [id, ..]) => !copies.contains_key(id),
        (Op::TypePointer, [id, ..]) => pointers.get(id).is_none_or(|first| first == id),
        _ => true,
    });
    for Instruction { op, operands } in code {
        let (types, variables) = match *op {
            Op::TypeFunction => (1..operands.len(), 0..0),
            Op::Variable | Op::FunctionParameter => (0..1, 0..0),
            Op::Load | Op::AccessChain => (0..1, 2..3),
            Op::FunctionCall => (0..0, 3..operands.len()),
            _ => continue,
        };
        operands[types].iter_mut().for_each(|id| *id = pointers.get(id).copied().unwrap_or(*id));
        for id in &mut operands[variables] {
            *id = copies.get(id).copied().unwrap_or(Some(*id)).ok_or_else(not_fixed)?;
        }
    }
    Ok(())
}

/// Old drivers cleared variables and outputs, and many programs write only some of their components.
fn start_at_zero(code: Vec<Instruction>, bound: &mut u32) -> Vec<Instruction> {
    let decorations = code.iter().filter(|Instruction { op, operands }| *op == Op::Decorate && operands[1] == LOCATION);
    let ports: HashSet<_> = decorations.map(|it| it.operand(0)).collect();
    let is_cleared = |Instruction { op, operands }: &Instruction| match (*op, &operands[..]) {
        (Op::Variable, [_, _, PRIVATE | FUNCTION]) => true,
        (Op::Variable, [_, id, OUTPUT]) => ports.contains(id),
        _ => false,
    };
    let pointers: HashSet<_> = code.iter().filter(|it| is_cleared(it)).map(|it| it.operand(0)).collect();
    let (mut zeros, mut cleared) = (HashMap::default(), Vec::new());
    for mut instruction in code {
        if is_cleared(&instruction) {
            instruction.operands.extend(zeros.get(&instruction.operands[0]));
        }
        if let (Op::TypePointer, &[pointer, _, pointee]) = (instruction.op, &instruction.operands[..])
            && pointers.contains(&pointer)
        {
            zeros.insert(pointer, *bound);
            cleared.push(Instruction::new(Op::ConstantNull, &[pointee, *bound]));
            *bound += 1;
        }
        cleared.push(instruction);
    }
    cleared
}
