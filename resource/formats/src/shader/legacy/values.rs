//! The types and names in a module of SPIR-V.

use foldhash::HashMap;
use kulisse_resource::shader::spirv::{Instruction, Op};

#[derive(Default)]
pub(super) struct Values<'a> {
    pub types: HashMap<u32, &'a Instruction>,
    /// The type of each value; of a function, its signature.
    values: HashMap<u32, u32>,
    names: HashMap<u32, &'a [u32]>,
}

impl<'a> Values<'a> {
    pub(super) fn of(code: &'a [Instruction]) -> Self {
        let mut known = Self::default();
        for it in code {
            if it.op == Op::Name {
                known.names.insert(it.operand(0), it.operands_from(1));
            } else if (Op::TypeVoid..=Op::TypeFunction).contains(&it.op) {
                known.types.insert(it.operand(0), it);
            } else if known.types.contains_key(&it.operand(0)) {
                known.values.insert(it.operand(1), it.operand(if it.op == Op::Function { 3 } else { 0 }));
            }
        }
        known
    }

    pub(super) fn is(&self, ty: u32, op: Op) -> bool {
        self.types.get(&ty).is_some_and(|it| it.op == op)
    }

    pub(super) fn type_of(&self, value: u32) -> u32 {
        self.values.get(&value).copied().unwrap_or(0)
    }

    pub(super) fn is_of_floats(&self, mut ty: u32) -> bool {
        while let Some(outer) = self.types.get(&ty).filter(|it| matches!(it.op, Op::TypeMatrix | Op::TypeVector)) {
            ty = outer.operand(1);
        }
        self.is(ty, Op::TypeFloat)
    }

    /// Without the types of the parameters, with which the name of a function goes on.
    pub(super) fn name(&self, id: u32) -> String {
        let bytes = self.names.get(&id).copied().unwrap_or_default().iter().flat_map(|word| word.to_le_bytes());
        bytes.take_while(|byte| !b"(\0".contains(byte)).map(char::from).collect()
    }
}
