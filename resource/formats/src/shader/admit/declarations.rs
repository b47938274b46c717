//! Types, constants and variables.

use kulisse_resource::shader::spirv::{Dim, Id, Instruction, Op, StorageClass};

use super::scope::{Form, Number, Picture, Scope, Type};
use super::{Flaw, Verdict, ensure, signatures};

/// The numbers in one type, which is 1 MiB, and in all variables together.
const MAX_SIZE: u64 = 1 << 18;
const MAX_STORED: u64 = 1 << 22;
/// The universal limit of the specification for structures. Drivers recurse into types.
const MAX_DEPTH: u32 = 255;
const CLASSES: [StorageClass; 6] = [
    StorageClass::Function,
    StorageClass::Private,
    StorageClass::Input,
    StorageClass::Output,
    StorageClass::Uniform,
    StorageClass::UniformConstant,
];

/// A driver works out no constant from floats.
fn is_foldable(op: Op) -> bool {
    matches!(op, Op::Select | Op::VectorShuffle | Op::CompositeExtract | Op::CompositeInsert)
        || signatures::of(op).is_some_and(|signature| !signature.contains(['f', 'n', '+']))
}

impl<'a> Scope<'a> {
    /// An instruction before the first function.
    pub(super) fn declaration(&mut self, it: &'a Instruction) -> Verdict {
        if it.op.is_type() {
            let ty = self.measured(self.declared_form(it)?)?;
            self.types.insert(it.operand(0), ty);
            return Ok(());
        }
        match (it.op, &it.operands[..]) {
            (Op::ConstantTrue | Op::ConstantFalse | Op::SpecConstantTrue | Op::SpecConstantFalse, &[ty, _]) => {
                ensure(self.form(ty)? == Form::Scalar(Number::Truth), Flaw::Misfit)
            }
            (Op::Constant | Op::SpecConstant, &[ty, _, _]) => {
                ensure(matches!(self.form(ty)?, Form::Scalar(Number::Float | Number::Whole)), Flaw::Misfit)
            }
            (Op::ConstantComposite | Op::SpecConstantComposite, &[ty, _, ref parts @ ..]) => self.composite(ty, parts),
            (Op::ConstantNull | Op::Undef, &[ty, _]) => self.data(ty).map(drop),
            (Op::SpecConstantOp, &[ty, _, op, ref operands @ ..]) => {
                self.expression(Op::from_u32(op).filter(|&op| is_foldable(op)).ok_or(Flaw::Unknown)?, ty, operands)
            }
            (Op::Variable, _) => self.variable(it),
            _ => Err(Flaw::Unknown),
        }
    }

    fn declared_form(&self, it: &'a Instruction) -> Verdict<Form<'a>> {
        let (form, fits) = match (it.op, it.operands_from(1)) {
            (Op::TypeVoid, []) => (Form::Void, true),
            (Op::TypeBool, []) => (Form::Scalar(Number::Truth), true),
            (Op::TypeInt, [32, 0 | 1]) => (Form::Scalar(Number::Whole), true),
            (Op::TypeFloat, [32]) => (Form::Scalar(Number::Float), true),
            (Op::TypeVector, &[part, count @ 2..=4]) => (Form::Vector(part, count), self.vector(part)?.1 == 1),
            (Op::TypeMatrix, &[column, count @ 2..=4]) => {
                (Form::Matrix(column, count), matches!(self.vector(column)?, (Number::Float, 2..)))
            }
            (Op::TypeArray, &[element, length]) => {
                // Nothing is specialised, so a default holds. A length that has to be worked out could not be clamped to.
                let constant = self.definition(length)?;
                ensure(matches!(constant.op, Op::Constant | Op::SpecConstant), Flaw::Unknown)?;
                let (count, is_whole) = (constant.operand(2), self.vector(self.value(length)?)?.0 == Number::Whole);
                (Form::Array(element, count), is_whole && count > 0)
            }
            (Op::TypeStruct, members) => (Form::Struct(members), true),
            (Op::TypeImage, &[texel, dim, 0..=2, layers @ 0..=1, 0..=1, 1..=2, 0..=41]) => {
                let (sides, is_cube) = match Dim::from_u32(dim) {
                    Some(Dim::Dim2D) => (2, false),
                    Some(Dim::Dim3D) => (3, false),
                    Some(Dim::DimCube) => (3, true),
                    _ => return Err(Flaw::Unknown),
                };
                (Form::Image(Picture { sides, is_cube, has_layers: layers == 1 }), self.vector(texel)?.1 == 1)
            }
            (Op::TypeSampledImage, &[image]) => match self.form(image)? {
                Form::Image(picture) => (Form::SampledImage(picture), true),
                _ => return Err(Flaw::Misfit),
            },
            (Op::TypeSampler, []) => (Form::Sampler, true),
            (Op::TypePointer, &[class, held]) => {
                let class = CLASSES.into_iter().find(|&known| known as u32 == class).ok_or(Flaw::Unknown)?;
                self.storable(held)?;
                (Form::Pointer(class, held), true)
            }
            (Op::TypeFunction, &[result, ref parameters @ ..]) => {
                parameters.iter().try_for_each(|&parameter| self.parameter(parameter))?;
                (Form::Function(result, parameters), self.form(result)? == Form::Void || self.data(result).is_ok())
            }
            _ => return Err(Flaw::Unknown),
        };
        ensure(fits, Flaw::Misfit).map(|()| form)
    }

    fn measured(&self, form: Form<'a>) -> Verdict<Type<'a>> {
        let (parts, copies) = match &form {
            Form::Scalar(_) => (&[][..], 1),
            Form::Vector(part, count) | Form::Matrix(part, count) | Form::Array(part, count) => {
                (std::slice::from_ref(part), u64::from(*count))
            }
            Form::Struct(members) => (*members, 1),
            _ => return Ok(Type { form, size: None, depth: 0 }),
        };
        let parts = parts.iter().map(|&part| self.storable(part)).collect::<Verdict<Vec<_>>>()?;
        let size = parts.iter().map(|part| part.size).sum::<Option<u64>>().map(|sum| sum.max(1).saturating_mul(copies));
        let depth = 1 + parts.iter().map(|part| part.depth).max().unwrap_or(0);
        ensure(size.unwrap_or(copies) <= MAX_SIZE && depth <= MAX_DEPTH, Flaw::TooLarge)?;
        Ok(Type { form, size, depth })
    }

    /// Nothing holds a pointer, so each one leads straight back to a variable or a parameter.
    fn storable(&self, ty: Id) -> Verdict<Type<'a>> {
        let ty = self.ty(ty)?;
        ensure(!matches!(ty.form, Form::Void | Form::Pointer(..) | Form::Function(..)), Flaw::Misfit).map(|()| ty)
    }

    fn parameter(&self, ty: Id) -> Verdict {
        use StorageClass::{Function, Private, UniformConstant};
        match self.form(ty)? {
            Form::Pointer(Function | Private | UniformConstant, _) => Ok(()),
            _ => self.storable(ty).map(drop),
        }
    }

    /// A global or a local one.
    pub(super) fn variable(&mut self, it: &Instruction) -> Verdict {
        let (&[ty, _, written, ref initial @ ..], Form::Pointer(class, held)) =
            (&it.operands[..], self.form(it.operand(0))?)
        else {
            return Err(Flaw::Misfit);
        };
        ensure(written == class as u32, Flaw::Misfit)?;
        ensure((class == StorageClass::Function) == self.function.contains(&self.at), Flaw::Misplaced)?;
        if !initial.is_empty() {
            self.are(initial, &[self.writable(ty)?])?;
        }
        self.stored += if class == StorageClass::UniformConstant { 0 } else { self.data(held)? };
        ensure(self.stored <= MAX_STORED, Flaw::TooLarge)
    }

    /// One value for each part.
    pub(super) fn composite(&self, ty: Id, parts: &[Id]) -> Verdict {
        self.data(ty)?;
        let types = (0..parts.len() as u32).map(|index| self.part(ty, index)).collect::<Verdict<Vec<_>>>()?;
        ensure(matches!(self.part(ty, parts.len() as u32), Err(Flaw::OutOfRange)), Flaw::Misfit)?;
        self.are(parts, &types)
    }
}
