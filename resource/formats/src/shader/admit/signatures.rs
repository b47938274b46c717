//! The types that arithmetic takes and gives.
//!
//! A signature lists the result and then the operands. Each is of floats `f`, whole numbers `i`, either `n` or truth
//! values `b`, with a width, or for a matrix with rows and columns. A letter stands for the same size throughout: `N` for
//! any, and the others for 2 or more. `+` joins the two members of a structure, and `*` marks a pointer to write through.

use kulisse_resource::shader::spirv::{GlslStd450Op, Id, Op};

use super::scope::{Form, Number, Scope};
use super::{Flaw, Verdict, ensure};

pub(super) fn of(op: Op) -> Option<&'static str> {
    use Op::*;
    Some(match op {
        FNegate | QuantizeToF16 | DPdx | DPdy | Fwidth => "fN fN",
        DPdxFine | DPdyFine | FwidthFine | DPdxCoarse | DPdyCoarse | FwidthCoarse => "fN fN",
        FAdd | FSub | FMul | FDiv | FRem | FMod => "fN fN fN",
        SNegate | Not | BitReverse | BitCount => "iN iN",
        IAdd | ISub | IMul | UDiv | SDiv | UMod | SRem | SMod | BitwiseOr | BitwiseXor | BitwiseAnd => "iN iN iN",
        ShiftRightLogical | ShiftRightArithmetic | ShiftLeftLogical => "iN iN iN",
        IAddCarry | ISubBorrow | UMulExtended | SMulExtended => "iN+iN iN iN",
        BitFieldInsert => "iN iN iN i1 i1",
        BitFieldSExtract | BitFieldUExtract => "iN iN i1 i1",
        ConvertFToU | ConvertFToS => "iN fN",
        ConvertSToF | ConvertUToF => "fN iN",
        Bitcast => "nN nN",
        Dot => "f1 fR fR",
        VectorTimesScalar => "fR fR f1",
        MatrixTimesScalar => "fRC fRC f1",
        VectorTimesMatrix => "fC fR fRC",
        MatrixTimesVector => "fR fRC fC",
        MatrixTimesMatrix => "fRC fRK fKC",
        OuterProduct => "fRC fR fC",
        Transpose => "fRC fCR",
        Any | All => "b1 bR",
        IsNan | IsInf => "bN fN",
        LogicalNot => "bN bN",
        LogicalEqual | LogicalNotEqual | LogicalOr | LogicalAnd => "bN bN bN",
        _ if (IEqual..=SLessThanEqual).contains(&op) => "bN iN iN",
        _ if (FOrdEqual..=FUnordGreaterThanEqual).contains(&op) => "bN fN fN",
        _ => return None,
    })
}

/// For an instruction of GLSL.std.450.
pub(super) fn of_extended(number: u32) -> Option<&'static str> {
    use GlslStd450Op::*;
    Some(match GlslStd450Op::from_u32(number)? {
        Round | RoundEven | Trunc | FAbs | FSign | Floor | Ceil | Fract | Radians | Degrees | Normalize => "fN fN",
        Sin | Cos | Tan | Asin | Acos | Atan | Sinh | Cosh | Tanh | Asinh | Acosh | Atanh => "fN fN",
        Exp | Log | Exp2 | Log2 | Sqrt | InverseSqrt => "fN fN",
        Atan2 | Pow | FMin | FMax | NMin | NMax | Step | Reflect => "fN fN fN",
        FClamp | NClamp | FMix | SmoothStep | Fma | FaceForward => "fN fN fN fN",
        SAbs | SSign | FindILsb | FindSMsb | FindUMsb => "iN iN",
        UMin | SMin | UMax | SMax => "iN iN iN",
        UClamp | SClamp => "iN iN iN iN",
        Modf => "fN fN *fN",
        ModfStruct => "fN+fN fN",
        Frexp => "fN fN *iN",
        FrexpStruct => "fN+iN fN",
        Ldexp => "fN fN iN",
        PackSnorm4x8 | PackUnorm4x8 => "i1 f4",
        PackSnorm2x16 | PackUnorm2x16 | PackHalf2x16 => "i1 f2",
        UnpackSnorm4x8 | UnpackUnorm4x8 => "f4 i1",
        UnpackSnorm2x16 | UnpackUnorm2x16 | UnpackHalf2x16 => "f2 i1",
        Length => "f1 fN",
        Distance => "f1 fN fN",
        Cross => "f3 f3 f3",
        Refract => "fN fN fN f1",
        Determinant => "f1 fRR",
        MatrixInverse => "fRR fRR",
        _ => return None,
    })
}

/// What each capital letter has stood for so far.
type Sizes = [Option<u32>; 26];

impl Scope<'_> {
    pub(super) fn fits(&self, signature: &str, result: Id, operands: &[Id]) -> Verdict {
        ensure(signature.split(' ').count() == 1 + operands.len(), Flaw::Misfit)?;
        let mut sizes = Sizes::default();
        let types = [Ok(result)].into_iter().chain(operands.iter().map(|&operand| self.value(operand)));
        signature.split(' ').zip(types).try_for_each(|(pattern, ty)| self.has_pattern(ty?, pattern, &mut sizes))
    }

    fn has_pattern(&self, ty: Id, pattern: &str, sizes: &mut Sizes) -> Verdict {
        if let Some(held) = pattern.strip_prefix('*') {
            return self.has_pattern(self.writable(ty)?, held, sizes);
        }
        if let (Some((first, second)), Form::Struct(&[a, b])) = (pattern.split_once('+'), self.form(ty)?) {
            return self.has_pattern(a, first, sizes).and(self.has_pattern(b, second, sizes));
        }
        let mut is = |sign: u8, size: u32| match sign {
            b'A'..=b'Z' => *sizes[usize::from(sign - b'A')].get_or_insert(size) == size && (size > 1 || sign == b'N'),
            digit => u32::from(digit - b'0') == size,
        };
        let fits = match (pattern.as_bytes(), self.form(ty)?) {
            (&[_, rows, columns], Form::Matrix(column, count)) => {
                is(rows, self.vector(column)?.1) && is(columns, count)
            }
            (&[kind, width], _) => {
                let (number, count) = self.vector(ty)?;
                let kinds: &[u8] = match number {
                    Number::Float => b"fn",
                    Number::Whole => b"in",
                    Number::Truth => b"b",
                };
                kinds.contains(&kind) && is(width, count)
            }
            _ => false,
        };
        ensure(fits, Flaw::Misfit)
    }
}
