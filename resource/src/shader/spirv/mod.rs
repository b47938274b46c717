//! Just enough of SPIR-V to change the interface of a shader. It validates nothing, but no words make it panic.
//!
//! The compilers of `kulisse-formats` share it; it is no stable API.

#![allow(clippy::exhaustive_enums, clippy::exhaustive_structs, reason = "it is hidden")]

mod ports;
mod types;
mod words;
mod wrapper;

use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};
pub use spirv::{BuiltIn, Capability, Decoration, Dim, ExecutionMode, ExecutionModel, GlslStd450Op, Op, StorageClass};

pub use self::ports::Slot;
pub use self::types::Type;
pub use self::words::{instructions, string};
pub use self::wrapper::Wrapper;

/// No instruction has the id 0, so it stands for what is missing.
pub type Id = u32;

/// Something with an id, or a member of it.
pub type Target = (Id, Option<u32>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Instruction {
    pub op: Op,
    pub operands: Vec<u32>,
}

impl Instruction {
    pub fn new(op: Op, operands: &[u32]) -> Self {
        Self { op, operands: operands.to_vec() }
    }

    /// 0 if there is none.
    pub fn operand(&self, index: usize) -> u32 {
        self.operands.get(index).copied().unwrap_or(0)
    }

    pub fn operands_from(&self, index: usize) -> &[u32] {
        self.operands.get(index..).unwrap_or_default()
    }

    /// Whether it means nothing to a driver, so that a [`Module`] leaves it out.
    pub fn is_remark(&self) -> bool {
        matches!(self.op, Op::Source | Op::SourceContinued | Op::SourceExtension | Op::String | Op::ModuleProcessed)
            || matches!(self.op, Op::Nop | Op::Line | Op::NoLine | Op::DecorateString | Op::MemberDecorateString)
    }

    /// The operands that may name a global variable.
    pub fn pointers(&mut self) -> &mut [u32] {
        let range = match self.op {
            Op::Store => 0..1,
            Op::CopyMemory => 0..2,
            Op::Load | Op::AccessChain | Op::InBoundsAccessChain | Op::CopyObject | Op::ArrayLength => 2..3,
            Op::FunctionCall => 3..self.operands.len(),
            // Modf and Frexp of GLSL.std.450 write through their last operand.
            Op::ExtInst if matches!(self.operand(3), 35 | 51) => 5..6,
            _ => 0..0,
        };
        self.operands.get_mut(range).unwrap_or_default()
    }

    /// Where a declaration has its id.
    fn result_index(&self) -> usize {
        usize::from(!(Op::TypeVoid..=Op::TypeForwardPointer).contains(&self.op))
    }
}

/// A global variable.
#[derive(Clone, Copy, Debug)]
pub struct Variable {
    pub id: Id,
    /// The type of what it holds.
    pub ty: Id,
}

/// A module with one entry point, without its line numbers.
#[derive(Default)]
pub struct Module {
    version: u32,
    bound: Id,
    /// Capabilities, extensions, imports and the memory model.
    pub preamble: Vec<Instruction>,
    model: u32,
    entry: Id,
    interface: Vec<Id>,
    modes: Vec<Instruction>,
    names: BTreeMap<Target, String>,
    decorations: BTreeMap<(Target, Decoration), Vec<u32>>,
    /// Types, constants and variables, in order. One that was removed is `OpNop`.
    globals: Vec<Instruction>,
    positions: HashMap<Id, usize>,
    /// The globals by their contents, without the id.
    interned: HashMap<Instruction, Id>,
    /// The functions.
    pub code: Vec<Instruction>,
}

impl Module {
    pub fn new_id(&mut self) -> Id {
        self.bound += 1;
        self.bound - 1
    }

    pub fn name(&self, target: Target) -> Option<&str> {
        self.names.get(&target).map(String::as_str).filter(|name| !name.is_empty())
    }

    /// The first operand of a decoration, or 0 if it takes none.
    pub fn decoration(&self, target: Target, decoration: Decoration) -> Option<u32> {
        self.decorations.get(&(target, decoration)).map(|operands| operands.first().copied().unwrap_or(0))
    }

    pub fn decorate(&mut self, target: Target, decoration: Decoration, operands: &[u32]) {
        self.decorations.insert((target, decoration), operands.to_vec());
    }

    pub fn undecorate(&mut self, target: Target, decoration: Decoration) {
        self.decorations.remove(&(target, decoration));
    }

    /// All that have a decoration.
    pub fn decorated(&self, decoration: Decoration) -> Vec<Target> {
        self.decorations.keys().filter(|key| key.1 == decoration).map(|key| key.0).collect()
    }

    pub fn global(&self, id: Id) -> Option<&Instruction> {
        self.positions.get(&id).map(|&position| &self.globals[position])
    }

    /// Adds a global. `operands` leaves out its id.
    pub fn declare(&mut self, op: Op, operands: &[u32]) -> Id {
        let (id, mut instruction) = (self.new_id(), Instruction::new(op, operands));
        instruction.operands.insert(instruction.result_index().min(operands.len()), id);
        self.push_global(instruction);
        id
    }

    /// [`Module::declare`], unless the same type or constant is there.
    pub fn intern(&mut self, op: Op, operands: &[u32]) -> Id {
        self.interned.get(&Instruction::new(op, operands)).copied().unwrap_or_else(|| self.declare(op, operands))
    }

    fn push_global(&mut self, instruction: Instruction) {
        let (index, mut contents) = (instruction.result_index(), instruction.clone());
        if index < contents.operands.len() {
            let id = contents.operands.remove(index);
            self.positions.insert(id, self.globals.len());
            self.interned.entry(contents).or_insert(id);
        }
        self.globals.push(instruction);
    }

    pub fn variables(&self, class: StorageClass) -> Vec<Variable> {
        let variables = self.globals.iter().filter(|it| it.op == Op::Variable && it.operand(2) == class as u32);
        let held = |pointer| self.global(pointer).map_or(0, |pointer| pointer.operand(2));
        variables.map(|it| Variable { id: it.operand(1), ty: held(it.operand(0)) }).collect()
    }

    pub fn add_variable(&mut self, class: StorageClass, ty: Id) -> Id {
        let pointer = self.pointer(class, ty);
        let id = self.declare(Op::Variable, &[pointer, class as u32]);
        if matches!(class, StorageClass::Input | StorageClass::Output) {
            self.interface.push(id);
        }
        id
    }

    /// Takes away a variable with its name and decorations, but not its uses.
    pub fn remove_variable(&mut self, id: Id) {
        if let Some(position) = self.positions.remove(&id) {
            self.globals[position] = Instruction::new(Op::Nop, &[]);
        }
        self.interface.retain(|&other| other != id);
        self.names.remove(&(id, None));
        self.decorations.retain(|key, _| key.0.0 != id);
    }

    /// The pointers that the code names.
    pub fn used_pointers(&mut self) -> HashSet<Id> {
        self.code.iter_mut().flat_map(Instruction::pointers).map(|pointer| *pointer).collect()
    }
}
