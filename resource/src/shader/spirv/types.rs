//! Types and constants.

use super::{Id, Module, Op, StorageClass};
use crate::shader::Scalar;

/// What a uniform or a port can be.
#[derive(Clone, Copy, Debug)]
pub enum Type<'a> {
    /// A number is a vector of one.
    Vector(Scalar, u32),
    Matrix {
        column: Id,
        columns: u32,
    },
    Array {
        element: Id,
        length: u32,
    },
    Struct(&'a [Id]),
}

impl Module {
    /// `None` for any other type, or for numbers that do not have 32 bits.
    pub fn ty(&self, id: Id) -> Option<Type<'_>> {
        let declaration = self.global(id)?;
        let (part, count) = (declaration.operand(1), declaration.operand(2));
        Some(match declaration.op {
            Op::TypeVector if (2..=4).contains(&count) => Type::Vector(self.scalar(part)?, count),
            Op::TypeMatrix if (2..=4).contains(&count) => Type::Matrix { column: part, columns: count },
            Op::TypeArray => {
                let length = self.global(count).filter(|it| matches!(it.op, Op::Constant | Op::SpecConstant))?;
                Type::Array { element: part, length: length.operand(2) }
            }
            Op::TypeStruct => Type::Struct(declaration.operands_from(1)),
            _ => Type::Vector(self.scalar(id)?, 1),
        })
    }

    pub fn scalar(&self, id: Id) -> Option<Scalar> {
        let declaration = self.global(id)?;
        match (declaration.op, declaration.operands_from(1)) {
            (Op::TypeFloat, [32]) => Some(Scalar::Float),
            (Op::TypeInt, [32, 0]) => Some(Scalar::Unsigned),
            (Op::TypeInt, [32, 1]) => Some(Scalar::Signed),
            _ => None,
        }
    }

    /// The type of `width` numbers.
    pub fn vector(&mut self, scalar: Scalar, width: u32) -> Id {
        let number = match scalar {
            Scalar::Float => self.intern(Op::TypeFloat, &[32]),
            integer => self.intern(Op::TypeInt, &[32, u32::from(integer == Scalar::Signed)]),
        };
        if width == 1 { number } else { self.intern(Op::TypeVector, &[number, width]) }
    }

    pub fn pointer(&mut self, class: StorageClass, ty: Id) -> Id {
        self.intern(Op::TypePointer, &[class as u32, ty])
    }

    /// A whole number as a constant of any type.
    pub fn number(&mut self, scalar: Scalar, value: u32) -> Id {
        let ty = self.vector(scalar, 1);
        self.intern(Op::Constant, &[ty, if scalar == Scalar::Float { (value as f32).to_bits() } else { value }])
    }
}
