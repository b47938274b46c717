//! A new entry point around the old one.

use super::{Id, Instruction, Module, Op, Slot, StorageClass};
use crate::shader::Scalar;

/// A function in the making.
pub struct Wrapper<'a> {
    pub module: &'a mut Module,
    body: Vec<Instruction>,
}

impl<'a> Wrapper<'a> {
    pub fn new(module: &'a mut Module) -> Self {
        Self { module, body: Vec::new() }
    }

    /// Appends an instruction that has a result.
    pub fn value(&mut self, op: Op, ty: Id, operands: &[u32]) -> Id {
        let id = self.module.new_id();
        self.effect(op, &[&[ty, id], operands].concat());
        id
    }

    /// Appends one that has none.
    pub fn effect(&mut self, op: Op, operands: &[u32]) {
        self.body.push(Instruction::new(op, operands));
    }

    /// A pointer to a part of a variable, which is of the type `ty`.
    pub fn part(&mut self, class: StorageClass, ty: Id, variable: Id, path: &[u32]) -> Id {
        if path.is_empty() {
            return variable;
        }
        let mut operands = vec![variable];
        operands.extend(path.iter().map(|&index| self.module.number(Scalar::Unsigned, index)));
        let pointer = self.module.pointer(class, ty);
        self.value(Op::AccessChain, pointer, &operands)
    }

    /// Reads a slot that was [made private](Module::make_private), cut or padded with 0, 0, 0 and 1 to `width`.
    pub fn read(&mut self, slot: &Slot, width: u32) -> Id {
        let [number, held, wanted] = [1, slot.width, width].map(|width| self.module.vector(slot.scalar, width));
        let pointer = self.part(StorageClass::Private, held, slot.variable, &slot.path);
        let value = self.value(Op::Load, held, &[pointer]);
        if width == slot.width {
            return value;
        }
        let components: Vec<_> = (0..width)
            .map(|index| match index {
                _ if index >= slot.width => self.module.number(slot.scalar, u32::from(index == 3)),
                _ if slot.width == 1 => value,
                _ => self.value(Op::CompositeExtract, number, &[value, index]),
            })
            .collect();
        if let [only] = components[..] { only } else { self.value(Op::CompositeConstruct, wanted, &components) }
    }

    /// Calls what has been the entry point.
    pub fn call_entry(&mut self) {
        let void = self.module.intern(Op::TypeVoid, &[]);
        self.value(Op::FunctionCall, void, &[self.module.entry]);
    }

    /// Makes it the entry point.
    pub fn finish(self) {
        let Self { module, body } = self;
        let void = module.intern(Op::TypeVoid, &[]);
        let (signature, function, label) = (module.intern(Op::TypeFunction, &[void]), module.new_id(), module.new_id());
        module.code.push(Instruction::new(Op::Function, &[void, function, 0, signature]));
        module.code.push(Instruction::new(Op::Label, &[label]));
        module.code.extend(body);
        module.code.extend([Op::Return, Op::FunctionEnd].map(|op| Instruction::new(op, &[])));
        module.entry = function;
    }
}
