//! What functions hold: branches, calls, pointers, and the parts of values.

use kulisse_resource::shader::spirv::{Id, Instruction, Op};

use super::scope::{Form, Number, Scope};
use super::{Flaw, Verdict, ensure, signatures};

/// A component of a shuffle that has no source.
const UNDEFINED: u32 = u32::MAX;

impl<'a> Scope<'a> {
    /// An instruction from the first function on.
    pub(super) fn statement(&mut self, it: &Instruction) -> Verdict {
        let labels = |labels: &[Id]| labels.iter().try_for_each(|&label| self.label(label));
        let is_followed_by = |ops: [Op; 2]| self.code.get(self.at + 1).is_some_and(|next| ops.contains(&next.op));
        match (it.op, &it.operands[..]) {
            (Op::Function, &[result, id, 0..16, _]) => self.begin_function(result, id),
            (Op::FunctionParameter, [_, _]) | (Op::Label, [_]) | (Op::FunctionEnd | Op::Unreachable, []) => Ok(()),
            (Op::Variable, _) => self.variable(it),
            (Op::Store, &[pointer, value]) => self.are(&[value], &[self.writable(self.value(pointer)?)?]),
            (Op::SelectionMerge, &[merge, 0..4]) if is_followed_by([Op::BranchConditional, Op::Switch]) => {
                self.label(merge)
            }
            (Op::LoopMerge, &[merge, next, 0..4]) if is_followed_by([Op::BranchConditional, Op::Branch]) => {
                labels(&[merge, next])
            }
            (Op::Branch, &[label]) => self.label(label),
            (Op::BranchConditional, &[condition, yes, no]) => {
                self.is_vector(condition, Number::Truth, 1).and(labels(&[yes, no]))
            }
            (Op::Switch, &[selector, default, ref cases @ ..]) if cases.len().is_multiple_of(2) => {
                cases.iter().skip(1).step_by(2).try_for_each(|&label| self.label(label))?;
                self.is_vector(selector, Number::Whole, 1).and(self.label(default))
            }
            (Op::Kill, []) => self.in_fragment_stage(),
            (Op::Return, []) => ensure(self.form(self.result())? == Form::Void, Flaw::Misfit),
            (Op::ReturnValue, value) => self.data(self.result()).and(self.are(value, &[self.result()])),
            (Op::Phi, &[ty, _, ref pairs @ ..]) if !pairs.is_empty() && pairs.len().is_multiple_of(2) => {
                self.data(ty)?;
                pairs.as_chunks().0.iter().try_for_each(|&[value, label]| {
                    ensure(self.value_before(value, self.function.end)? == ty, Flaw::Misfit).and(self.label(label))
                })
            }
            (Op::FunctionCall, &[ty, _, function, ref arguments @ ..]) => {
                let (result, parameters) = self.signature(function)?;
                ensure(result == ty, Flaw::Misfit).and(self.are(arguments, parameters))
            }
            (Op::Load, &[ty, _, pointer]) => {
                ensure(matches!(self.form(self.value(pointer)?)?, Form::Pointer(_, held) if held == ty), Flaw::Misfit)
            }
            (Op::AccessChain | Op::InBoundsAccessChain, &[ty, _, base, ref indices @ ..]) => {
                self.chain(ty, base, indices)
            }
            (Op::CopyObject, &[ty, _, value]) => self.are(&[value], &[ty]),
            (Op::ExtInst, &[ty, _, set, number, ref operands @ ..]) => {
                ensure(self.definition(set)?.op == Op::ExtInstImport, Flaw::BadId)?;
                self.fits(signatures::of_extended(number).ok_or(Flaw::Unknown)?, ty, operands)
            }
            (op, &[ty, _, ref operands @ ..]) => self.expression(op, ty, operands),
            _ => Err(Flaw::Unknown),
        }
    }

    /// One that neither reads nor writes a variable.
    pub(super) fn expression(&self, op: Op, ty: Id, operands: &[u32]) -> Verdict {
        let part_of = |whole, path: &[u32]| path.iter().try_fold(whole, |ty, &index| self.part(ty, index));
        match (op, operands) {
            (Op::Undef, []) => self.data(ty).map(drop),
            (Op::Select, &[condition, yes, no]) => {
                self.is_vector(condition, Number::Truth, self.vector(ty)?.1).and(self.are(&[yes, no], &[ty, ty]))
            }
            (Op::CompositeConstruct, parts) => self.construct(ty, parts),
            (Op::CompositeExtract, &[whole, ref path @ ..]) if !path.is_empty() => {
                ensure(part_of(self.value(whole)?, path)? == ty, Flaw::Misfit)
            }
            (Op::CompositeInsert, &[part, whole, ref path @ ..]) => self.are(&[part, whole], &[part_of(ty, path)?, ty]),
            (Op::VectorExtractDynamic, &[vector, index]) => self.component(self.value(vector)?, ty, index),
            (Op::VectorInsertDynamic, &[vector, part, index]) => {
                self.component(ty, self.value(part)?, index).and(self.are(&[vector], &[ty]))
            }
            (Op::VectorShuffle, &[first, second, ref picked @ ..]) => self.shuffle(ty, [first, second], picked),
            _ if (Op::SampledImage..=Op::ImageQuerySamples).contains(&op) => self.lookup(op, ty, operands),
            _ => {
                if (Op::DPdx..=Op::FwidthCoarse).contains(&op) {
                    self.in_fragment_stage()?;
                }
                self.fits(signatures::of(op).ok_or(Flaw::Unknown)?, ty, operands)
            }
        }
    }

    pub(super) fn is_vector(&self, value: Id, number: Number, width: u32) -> Verdict {
        ensure(self.vector(self.value(value)?)? == (number, width), Flaw::Misfit)
    }

    /// The types of the result and of the parameters of a function.
    pub(super) fn signature(&self, function: Id) -> Verdict<(Id, &'a [Id])> {
        let function = self.definition(function)?;
        match (function.op, self.form(function.operand(3))) {
            (Op::Function, Ok(Form::Function(result, parameters))) => Ok((result, parameters)),
            _ => Err(Flaw::BadId),
        }
    }

    fn begin_function(&mut self, result: Id, id: Id) -> Verdict {
        let (rest, signature) = (&self.code[self.at + 1..], self.signature(id)?);
        self.function = self.at..self.at + 1 + rest.iter().take_while(|it| it.op != Op::FunctionEnd).count();
        let parameters = rest.iter().take_while(|it| it.op == Op::FunctionParameter).map(|it| it.operand(0));
        ensure(signature.0 == result && parameters.eq(signature.1.iter().copied()), Flaw::Misfit)
    }

    /// The type that this function returns.
    fn result(&self) -> Id {
        self.code[self.function.start].operand(0)
    }

    /// Any index but that of a member is clamped later.
    fn chain(&self, ty: Id, base: Id, indices: &[Id]) -> Verdict {
        let Form::Pointer(class, held) = self.form(self.value(base)?)? else { return Err(Flaw::Misfit) };
        let reached = indices.iter().try_fold(held, |whole, &index| match self.form(whole)? {
            Form::Struct(_) => self.part(whole, self.constant(index)?),
            _ => self.is_vector(index, Number::Whole, 1).and(self.part(whole, 0)),
        })?;
        ensure(self.form(ty)? == Form::Pointer(class, reached), Flaw::Misfit)
    }

    /// That index is clamped later too.
    fn component(&self, vector: Id, part: Id, index: Id) -> Verdict {
        ensure(matches!(self.form(vector)?, Form::Vector(number, _) if number == part), Flaw::Misfit)?;
        self.is_vector(index, Number::Whole, 1)
    }

    /// A vector may be put together from shorter ones.
    fn construct(&self, ty: Id, parts: &[Id]) -> Verdict {
        let Ok((number, width @ 2..)) = self.vector(ty) else { return self.composite(ty, parts) };
        ensure(self.components(parts, number)? == width, Flaw::Misfit)
    }

    fn shuffle(&self, ty: Id, sources: [Id; 2], picked: &[u32]) -> Verdict {
        let (number, width) = self.vector(ty)?;
        ensure(width > 1 && picked.len() == width as usize, Flaw::Misfit)?;
        let offered = self.components(&sources, number)?;
        ensure(picked.iter().all(|&index| index < offered || index == UNDEFINED), Flaw::OutOfRange)
    }

    /// Those of some numbers and vectors together.
    fn components(&self, values: &[Id], wanted: Number) -> Verdict<u32> {
        values.iter().try_fold(0, |sum, &value| {
            let (number, width) = self.vector(self.value(value)?)?;
            ensure(number == wanted, Flaw::Misfit).map(|()| sum + width)
        })
    }
}
