//! Admits only SPIR-V of the kind that the front ends give, since that in an archive may come from anybody.
//!
//! Afterwards each instruction is a known one, each id is defined once, and each operand has the type that it needs. So
//! the type of all that is indexed is known, and no index escapes being clamped. Dominance and the nesting of branches
//! are not checked.

mod annotations;
mod code;
mod declarations;
mod images;
mod scope;
mod signatures;

use kulisse_resource::shader::Stage;
use kulisse_resource::shader::spirv::{Instruction, Op, instructions};
use kulisse_resource::{Code, Diagnostic};

pub(super) use self::annotations::CAPABILITIES;
use self::scope::Scope;

/// The inputs, outputs, blocks and textures of a stage. Later steps search them, and list them in one instruction.
pub(super) const MAX_OUTWARD: usize = 1024;
/// SPIR-V 1.0 to 1.3.
const VERSIONS: [u32; 4] = [0x1_0000, 0x1_0100, 0x1_0200, 0x1_0300];

/// What is wrong with an instruction.
#[derive(Clone, Copy)]
enum Flaw {
    Unknown,
    Misplaced,
    BadId,
    Misfit,
    OutOfRange,
    TooLarge,
}

type Verdict<T = ()> = Result<T, Flaw>;

fn ensure(holds: bool, otherwise: Flaw) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise) }
}

/// What has been read last.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Declarations,
    Parameters,
    Block,
    EndOfBlock,
    EndOfFunction,
}

impl Place {
    fn after(self, op: Op) -> Verdict<Self> {
        let ends_block = matches!(
            op,
            Op::Branch | Op::BranchConditional | Op::Switch | Op::Kill | Op::Return | Op::ReturnValue | Op::Unreachable
        );
        Ok(match (self, op) {
            (Self::Declarations | Self::EndOfFunction, Op::Function) => Self::Parameters,
            (Self::Parameters, Op::FunctionParameter) => self,
            (Self::Parameters | Self::EndOfBlock, Op::Label) => Self::Block,
            (Self::EndOfBlock, Op::FunctionEnd) => Self::EndOfFunction,
            (_, Op::Function | Op::FunctionParameter | Op::Label | Op::FunctionEnd) => return Err(Flaw::Misplaced),
            (Self::Block, _) if ends_block => Self::EndOfBlock,
            (Self::Declarations | Self::Block, _) => self,
            _ => return Err(Flaw::Misplaced),
        })
    }
}

pub(super) fn malformed() -> Diagnostic {
    Diagnostic::error(Code::BAD_SHADER, "the compiled shader is malformed")
}

pub(super) fn check(words: &[u32], stage: Stage) -> Result<(), Diagnostic> {
    let (&[_, version, _, bound, _], rest) = words.split_first_chunk().ok_or_else(malformed)?;
    let mut code = instructions(rest).filter(|_| VERSIONS.contains(&version)).ok_or_else(malformed)?;
    code.retain(|it| !it.is_remark());
    let (mut scope, mut place) = (Scope::new(&code, bound, stage), Place::Declarations);
    // Annotations come first, but speak of what follows them.
    let first = code.iter().take_while(|it| annotations::is_annotation(it.op)).count();
    for at in (first..code.len()).chain(0..first) {
        scope.at = at;
        let verdict = if at < first { scope.annotation(&code[at]) } else { step(&mut scope, &mut place) };
        verdict.and_then(|()| scope.check_result_id()).map_err(|flaw| refusal(&code[at], flaw))?;
    }
    if place == Place::EndOfFunction { Ok(()) } else { Err(malformed()) }
}

fn step(scope: &mut Scope<'_>, place: &mut Place) -> Verdict {
    let it = &scope.code[scope.at];
    *place = place.after(it.op)?;
    ensure(!annotations::is_annotation(it.op), Flaw::Misplaced)?;
    if *place == Place::Declarations { scope.declaration(it) } else { scope.statement(it) }
}

fn refusal(it: &Instruction, flaw: Flaw) -> Diagnostic {
    let (code, cause) = match flaw {
        Flaw::Unknown => (Code::UNSUPPORTED, "is of a kind that is not supported"),
        Flaw::Misplaced => (Code::BAD_SHADER, "stands where it cannot"),
        Flaw::BadId => (Code::BAD_SHADER, "has an id that is undefined there, defined twice or past the bound"),
        Flaw::Misfit => (Code::BAD_SHADER, "has operands that do not fit it"),
        Flaw::OutOfRange => (Code::BAD_SHADER, "has an index that is out of range"),
        Flaw::TooLarge => (Code::LIMIT, "declares more than a shader may hold"),
    };
    let operands: String = it.operands.iter().take(8).map(|operand| format!(" {operand}")).collect();
    Diagnostic::error(code, format!("the compiled shader is refused: the instruction Op{:?}{operands} {cause}", it.op))
}
