//! What a module says of itself and of its ids: capabilities, the entry point, names and decorations.

use kulisse_resource::shader::Stage;
use kulisse_resource::shader::spirv::{
    BuiltIn, Capability, Decoration, ExecutionMode, ExecutionModel, Id, Instruction, Op, StorageClass, string,
};

use super::scope::{Form, Number, Scope};
use super::{Flaw, MAX_OUTWARD, Verdict, ensure};

/// What Vulkan has without any feature, and Kulisse has a use for.
pub(in crate::shader) const CAPABILITIES: [Capability; 4] =
    [Capability::Matrix, Capability::Shader, Capability::ImageQuery, Capability::DerivativeControl];
const MODES: [ExecutionMode; 6] = [
    ExecutionMode::OriginUpperLeft,
    ExecutionMode::EarlyFragmentTests,
    ExecutionMode::DepthReplacing,
    ExecutionMode::DepthGreater,
    ExecutionMode::DepthLess,
    ExecutionMode::DepthUnchanged,
];

pub(super) fn is_annotation(op: Op) -> bool {
    matches!(op, Op::Capability | Op::Extension | Op::ExtInstImport | Op::MemoryModel | Op::EntryPoint)
        || matches!(op, Op::ExecutionMode | Op::Name | Op::MemberName | Op::Decorate | Op::MemberDecorate)
}

impl Scope<'_> {
    /// All else has been checked by now.
    pub(super) fn annotation(&self, it: &Instruction) -> Verdict {
        match (it.op, &it.operands[..]) {
            (Op::Capability, &[wanted]) => ensure(CAPABILITIES.map(|it| it as u32).contains(&wanted), Flaw::Unknown),
            (Op::ExtInstImport, [_, name @ ..]) => ensure(
                string(name).is_some_and(|(name, rest)| name == "GLSL.std.450" && rest.is_empty()),
                Flaw::Unknown,
            ),
            // Logical addresses, and the memory of GLSL.
            (Op::MemoryModel, [0, 1]) => Ok(()),
            (Op::EntryPoint, &[model, function, ref rest @ ..]) => {
                self.entry_point(model, function, string(rest).ok_or(Flaw::Misfit)?.1)
            }
            (Op::ExecutionMode, &[_, mode]) if MODES.map(|it| it as u32).contains(&mode) => self.in_fragment_stage(),
            (Op::Name, &[id, ..]) => ensure(self.is_id(id), Flaw::BadId),
            (Op::MemberName, &[structure, index, ..]) => self.member(structure, index).map(drop),
            (Op::Decorate, &[id, decoration, ref operands @ ..]) => {
                let target = self.definition(id)?;
                let variable = (target.op == Op::Variable).then(|| self.form(target.operand(0))).transpose()?;
                self.decoration(decoration, operands, variable)
            }
            // Members are only built-ins in `gl_PerVertex`.
            (Op::MemberDecorate, &[structure, index, decoration, ref operands @ ..]) => {
                let output = Form::Pointer(StorageClass::Output, self.member(structure, index)?);
                self.decoration(decoration, operands, (self.stage == Stage::Vertex).then_some(output))
            }
            _ => Err(Flaw::Unknown),
        }
    }

    fn member(&self, structure: Id, index: u32) -> Verdict<Id> {
        ensure(matches!(self.form(structure)?, Form::Struct(_)), Flaw::Misfit)?;
        self.part(structure, index)
    }

    fn entry_point(&self, model: u32, function: Id, interface: &[Id]) -> Verdict {
        let wanted = if self.stage == Stage::Vertex { ExecutionModel::Vertex } else { ExecutionModel::Fragment };
        let (result, parameters) = self.signature(function)?;
        ensure(model == wanted as u32 && self.form(result)? == Form::Void && parameters.is_empty(), Flaw::Misfit)?;
        ensure(interface.len() <= MAX_OUTWARD, Flaw::TooLarge)?;
        let ports = [StorageClass::Input as u32, StorageClass::Output as u32];
        let is_port = |it: &Instruction| it.op == Op::Variable && ports.contains(&it.operand(2));
        interface.iter().try_for_each(|&id| ensure(is_port(self.definition(id)?), Flaw::Misfit))
    }

    /// `variable` is the type of the target, if that can be a built-in.
    fn decoration(&self, decoration: u32, operands: &[u32], variable: Option<Form<'_>>) -> Verdict {
        use Decoration::*;
        match (Decoration::from_u32(decoration).ok_or(Flaw::Unknown)?, operands) {
            (RelaxedPrecision | NoContraction | Invariant | Flat | NoPerspective | Centroid, []) => Ok(()),
            (Block | RowMajor | ColMajor, []) => Ok(()),
            // Later steps check these, or replace them.
            (Location | Component | Index | DescriptorSet | Binding | SpecId, [_]) => Ok(()),
            (Offset | ArrayStride | MatrixStride, [bytes]) => ensure(bytes.is_multiple_of(4), Flaw::Misfit),
            (BuiltIn, &[which]) => match variable {
                Some(Form::Pointer(class, held)) => self.built_in(which, class, held),
                _ => Err(Flaw::Misfit),
            },
            _ => Err(Flaw::Unknown),
        }
    }

    fn built_in(&self, which: u32, class: StorageClass, held: Id) -> Verdict {
        use BuiltIn::*;
        use StorageClass::{Input, Output};
        let (number, width, is_array) = match (BuiltIn::from_u32(which).ok_or(Flaw::Unknown)?, self.stage, class) {
            (VertexIndex | InstanceIndex, Stage::Vertex, Input) => (Number::Whole, 1, false),
            (Position, Stage::Vertex, Output) | (FragCoord, Stage::Fragment, Input) => (Number::Float, 4, false),
            (PointSize, Stage::Vertex, Output) | (FragDepth, Stage::Fragment, Output) => (Number::Float, 1, false),
            // glslang declares them in each `gl_PerVertex`. Using them takes a capability.
            (ClipDistance | CullDistance, Stage::Vertex, Output) => (Number::Float, 1, true),
            (PointCoord, Stage::Fragment, Input) => (Number::Float, 2, false),
            (FrontFacing | HelperInvocation, Stage::Fragment, Input) => (Number::Truth, 1, false),
            (SampleMask, Stage::Fragment, Input | Output) => (Number::Whole, 1, true),
            _ => return Err(Flaw::Unknown),
        };
        let element = match self.form(held)? {
            Form::Array(element, 1) if is_array => element,
            _ if is_array => return Err(Flaw::Misfit),
            _ => held,
        };
        ensure(self.vector(element)? == (number, width), Flaw::Misfit)
    }
}
