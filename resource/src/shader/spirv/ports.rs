//! Inputs and outputs, location by location.

use foldhash::HashSet;

use super::{BuiltIn, Decoration, Id, Instruction, Module, Op, StorageClass, Type, Variable};
use crate::shader::Scalar;

const INTERPOLATIONS: [Decoration; 3] = [Decoration::Flat, Decoration::NoPerspective, Decoration::Centroid];
/// Far more than a device has locations. It ends the walk through a type that contains itself.
const MAX_PARTS: usize = 256;

/// The part of an input or an output that lies at one location.
#[derive(Clone, Debug)]
pub struct Slot {
    pub variable: Id,
    /// The indices that lead to it.
    pub path: Vec<u32>,
    pub location: u32,
    pub scalar: Scalar,
    pub width: u32,
    pub interpolation: Vec<Decoration>,
}

impl Module {
    /// The inputs or outputs that are no built-ins.
    pub fn ports(&self, class: StorageClass) -> Vec<Variable> {
        let is_built_in = |target| self.decoration(target, Decoration::BuiltIn).is_some();
        let mut variables = self.variables(class);
        let is_per_vertex = |ty| class == StorageClass::Output && is_built_in((ty, Some(0)));
        variables.retain(|it| !is_built_in((it.id, None)) && !is_per_vertex(it.ty));
        variables
    }

    /// The variable that is a built-in by itself.
    pub fn built_in(&self, class: StorageClass, wanted: BuiltIn) -> Option<Variable> {
        let is_wanted = |it: &Variable| self.decoration((it.id, None), Decoration::BuiltIn) == Some(wanted as u32);
        self.variables(class).into_iter().find(is_wanted)
    }

    /// At least one. `None` if it lacks a location, shares one by components, or is of a type that cannot be a port.
    pub fn slots(&self, variable: Variable) -> Option<Vec<Slot>> {
        let (mut slots, mut location, mut parts) = (Vec::new(), None, 0);
        let mut open = vec![(variable.ty, Some((variable.id, None)), Vec::new(), Vec::new())];
        while let Some((ty, target, path, mut interpolation)) = open.pop() {
            let decoration = |decoration| self.decoration(target?, decoration);
            if decoration(Decoration::Component).max(decoration(Decoration::Index)) > Some(0) {
                return None;
            }
            location = decoration(Decoration::Location).or(location);
            interpolation.extend(INTERPOLATIONS.into_iter().filter(|&it| decoration(it).is_some()));
            let children: Vec<_> = match self.ty(ty)? {
                Type::Vector(scalar, width) => {
                    slots.push(Slot { variable: variable.id, path, location: location?, scalar, width, interpolation });
                    location = location?.checked_add(1);
                    continue;
                }
                Type::Matrix { column: part, columns: count } | Type::Array { element: part, length: count } => {
                    vec![(part, None); (count as usize).min(MAX_PARTS + 1)]
                }
                Type::Struct(members) => (0..).zip(members).map(|(index, &it)| (it, Some((ty, Some(index))))).collect(),
            };
            parts += children.len();
            if parts > MAX_PARTS {
                return None;
            }
            for (index, (ty, target)) in children.into_iter().enumerate().rev() {
                open.push((ty, target, [&path[..], &[index as u32]].concat(), interpolation.clone()));
            }
        }
        (!slots.is_empty()).then_some(slots)
    }

    /// Adds an input or an output.
    pub fn add_port(&mut self, class: StorageClass, ty: Id, location: u32, interpolation: &[Decoration]) -> Id {
        let id = self.add_variable(class, ty);
        self.decorate((id, None), Decoration::Location, &[location]);
        interpolation.iter().for_each(|&decoration| self.decorate((id, None), decoration, &[]));
        id
    }

    /// Turns inputs or outputs into ordinary variables that begin as 0.
    pub fn make_private(&mut self, variables: &[Variable]) {
        let of_ports = [Decoration::Block, Decoration::Location, Decoration::Invariant];
        for &Variable { id, ty } in variables {
            self.remove_variable(id);
            let block = match self.ty(ty) {
                Some(Type::Array { element, .. }) => element,
                _ => ty,
            };
            let is_of_port = |decoration| of_ports.contains(decoration) || INTERPOLATIONS.contains(decoration);
            let stale = self.decorations.keys().filter(|key| key.0.0 == block && is_of_port(&key.1));
            stale.copied().collect::<Vec<_>>().into_iter().for_each(|key| self.undecorate(key.0, key.1));
            let (pointer, zero) = (self.pointer(StorageClass::Private, ty), self.intern(Op::ConstantNull, &[ty]));
            self.push_global(Instruction::new(Op::Variable, &[pointer, id, StorageClass::Private as u32, zero]));
        }

        let mut private: HashSet<_> = variables.iter().map(|variable| variable.id).collect();
        let mut code = std::mem::take(&mut self.code);
        for instruction in &mut code {
            if let Op::AccessChain | Op::InBoundsAccessChain | Op::CopyObject = instruction.op
                && let [ty, result, base, ..] = &mut instruction.operands[..]
                && private.contains(&*base)
            {
                let held = self.global(*ty).map_or(0, |pointer| pointer.operand(2));
                *ty = self.pointer(StorageClass::Private, held);
                private.insert(*result);
            }
        }
        self.code = code;
    }
}
