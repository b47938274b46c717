//! What an id stands for at one place of a module.

use std::ops::Range;

use foldhash::HashMap;
use kulisse_resource::shader::Stage;
use kulisse_resource::shader::spirv::{Id, Instruction, Op, StorageClass};

use super::{Flaw, Verdict, ensure};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Number {
    Float,
    /// Signed or not, which makes no difference to an instruction.
    Whole,
    Truth,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Picture {
    /// The coordinates of a texel within its layer.
    pub(super) sides: u32,
    pub(super) is_cube: bool,
    pub(super) has_layers: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form<'a> {
    Void,
    Scalar(Number),
    /// Each of these three has the type of its parts and their count.
    Vector(Id, u32),
    Matrix(Id, u32),
    Array(Id, u32),
    Struct(&'a [Id]),
    Image(Picture),
    SampledImage(Picture),
    Sampler,
    Pointer(StorageClass, Id),
    /// Its result and its parameters.
    Function(Id, &'a [Id]),
}

#[derive(Clone, Copy)]
pub(super) struct Type<'a> {
    pub(super) form: Form<'a>,
    /// The numbers in it, unless it holds anything else.
    pub(super) size: Option<u64>,
    pub(super) depth: u32,
}

pub(super) struct Scope<'a> {
    pub(super) code: &'a [Instruction],
    pub(super) stage: Stage,
    /// The instruction that is being checked, and the function that it is in.
    pub(super) at: usize,
    pub(super) function: Range<usize>,
    /// Those that have been checked.
    pub(super) types: HashMap<Id, Type<'a>>,
    /// The numbers in the variables so far.
    pub(super) stored: u64,
    /// Where each id is first defined.
    positions: HashMap<Id, usize>,
    first_function: usize,
    bound: Id,
}

/// It need only be right for the instructions that are admitted.
fn result_id(it: &Instruction) -> Option<Id> {
    match it.op {
        Op::Label | Op::ExtInstImport => Some(it.operand(0)),
        op if op.is_type() => Some(it.operand(0)),
        Op::Store | Op::FunctionEnd | Op::SelectionMerge | Op::LoopMerge => None,
        op if (Op::Branch..=Op::Unreachable).contains(&op) || super::annotations::is_annotation(op) => None,
        _ => Some(it.operand(1)),
    }
}

impl<'a> Scope<'a> {
    pub(super) fn new(code: &'a [Instruction], bound: Id, stage: Stage) -> Self {
        let positions = code.iter().enumerate().rev().filter_map(|(at, it)| Some((result_id(it)?, at))).collect();
        let first_function = code.iter().take_while(|it| it.op != Op::Function).count();
        let (at, function, types, stored) = Default::default();
        Self { code, stage, at, function, types, stored, positions, first_function, bound }
    }

    pub(super) fn check_result_id(&self) -> Verdict {
        let is_new = |id| self.is_id(id) && self.positions.get(&id) == Some(&self.at);
        ensure(result_id(&self.code[self.at]).is_none_or(is_new), Flaw::BadId)
    }

    /// Later steps number what they add from the bound on.
    pub(super) fn is_id(&self, id: Id) -> bool {
        (1..self.bound).contains(&id)
    }

    /// Wherever it stands.
    pub(super) fn definition(&self, id: Id) -> Verdict<&'a Instruction> {
        self.position(id).map(|at| &self.code[at])
    }

    fn position(&self, id: Id) -> Verdict<usize> {
        self.positions.get(&id).copied().ok_or(Flaw::BadId)
    }

    pub(super) fn label(&self, id: Id) -> Verdict {
        let at = self.position(id)?;
        ensure(self.code[at].op == Op::Label && self.function.contains(&at), Flaw::BadId)
    }

    /// The type of a value that is defined further up, globally or in this function.
    pub(super) fn value(&self, id: Id) -> Verdict<Id> {
        self.value_before(id, self.at)
    }

    pub(super) fn value_before(&self, id: Id, end: usize) -> Verdict<Id> {
        let at = self.position(id)?;
        let it = &self.code[at];
        let is_value = !it.op.is_type() && !matches!(it.op, Op::Label | Op::ExtInstImport | Op::Function);
        ensure(is_value && at < end && (at < self.first_function || self.function.contains(&at)), Flaw::BadId)?;
        Ok(it.operand(0))
    }

    /// A whole number that is known before the shader runs.
    pub(super) fn constant(&self, id: Id) -> Verdict<u32> {
        let it = self.definition(id)?;
        let is_whole = self.form(self.value(id)?)? == Form::Scalar(Number::Whole);
        (is_whole && it.op == Op::Constant).then(|| it.operand(2)).ok_or(Flaw::Misfit)
    }

    pub(super) fn ty(&self, id: Id) -> Verdict<Type<'a>> {
        self.types.get(&id).copied().ok_or(Flaw::BadId)
    }

    pub(super) fn form(&self, ty: Id) -> Verdict<Form<'a>> {
        self.ty(ty).map(|ty| ty.form)
    }

    /// The size of a type that consists of numbers. Only those can be chosen between, returned or left undefined.
    pub(super) fn data(&self, ty: Id) -> Verdict<u64> {
        self.ty(ty)?.size.ok_or(Flaw::Misfit)
    }

    /// What a number or a vector consists of, and its width.
    pub(super) fn vector(&self, ty: Id) -> Verdict<(Number, u32)> {
        match self.form(ty)? {
            Form::Scalar(number) => Ok((number, 1)),
            Form::Vector(part, width) => Ok((self.vector(part)?.0, width)),
            _ => Err(Flaw::Misfit),
        }
    }

    pub(super) fn part(&self, ty: Id, index: u32) -> Verdict<Id> {
        match self.form(ty)? {
            Form::Vector(part, count) | Form::Matrix(part, count) | Form::Array(part, count) => {
                (index < count).then_some(part).ok_or(Flaw::OutOfRange)
            }
            Form::Struct(members) => members.get(index as usize).copied().ok_or(Flaw::OutOfRange),
            _ => Err(Flaw::Misfit),
        }
    }

    /// What a pointer that may be written through leads to. Uniforms end up in a storage buffer that all instances share.
    pub(super) fn writable(&self, pointer: Id) -> Verdict<Id> {
        match self.form(pointer)? {
            Form::Pointer(StorageClass::Function | StorageClass::Private | StorageClass::Output, held) => Ok(held),
            _ => Err(Flaw::Misfit),
        }
    }

    /// Whether the values have these types, but for signs, which naga mixes in constants.
    pub(super) fn are(&self, values: &[Id], types: &[Id]) -> Verdict {
        ensure(values.len() == types.len(), Flaw::Misfit)?;
        let is_alike = |a, b| a == b || matches!((self.vector(a), self.vector(b)), (Ok(a), Ok(b)) if a == b);
        values.iter().zip(types).try_for_each(|(&value, &ty)| ensure(is_alike(self.value(value)?, ty), Flaw::Misfit))
    }

    pub(super) fn in_fragment_stage(&self) -> Verdict {
        ensure(self.stage == Stage::Fragment, Flaw::Misplaced)
    }
}
