//! The meaning of a graph, as one recursive walk that keeps nothing from one time to the next.

use std::collections::HashMap;

use kulisse_graph::glam::Affine3A;

use super::model::*;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pass {
    Logic,
    Output,
}

/// The walk's arrival at a node.
pub(super) struct Visit {
    pub(super) node: Index,
    /// Whether the node's own flag lets the walk in.
    pub(super) enters: bool,
    pub(super) world: Affine3A,
    pub(super) depth_order: i32,
    /// As the walk arrives.
    pub(super) state: HashMap<Register, usize>,
}

struct Walker<'a> {
    model: &'a Model,
    pass: Pass,
    state: HashMap<Register, usize>,
    visits: Vec<Visit>,
}

pub(super) fn walk(model: &Model, pass: Pass) -> Vec<Visit> {
    let mut walker = Walker { model, pass, state: HashMap::new(), visits: Vec::new() };
    walker.visit(0, Affine3A::IDENTITY, 0);
    walker.visits
}

impl Walker<'_> {
    fn visit(&mut self, index: Index, world: Affine3A, depth_order: i32) {
        let (model, node) = (self.model, &self.model.nodes[index]);
        let (world, depth_order) = (world * node.local(), depth_order + node.depth_order);
        let enters = if self.pass == Pass::Logic { node.active } else { node.visible };
        let before = self.state.clone();
        self.visits.push(Visit { node: index, enters, world, depth_order, state: before.clone() });
        if !enters {
            return;
        }

        self.state.extend(match node.kind {
            Kind::State(register, definition) => Some((register, definition)),
            Kind::Layer(layer) => Some((Register::Layer, layer.into())),
            kind => kind.register().map(|register| (register, index)),
        });
        for (position, child) in (0..).zip(model.successors(index)) {
            let is_chosen = match node.kind {
                Kind::SwitchByIndex(chosen) => position == chosen,
                Kind::SwitchByChild(chosen) => child == chosen,
                _ => true,
            };
            if is_chosen {
                self.visit(child, world, depth_order);
            }
        }
        if let Some(register) = node.kind.register() {
            self.state.remove(&register);
            self.state.extend(before.get_key_value(&register));
        } else if let Kind::SubState = node.kind {
            self.state = before;
        }
    }
}

/// Every node each time that a path leads to it, whatever the flags say. `None` if there is a cycle.
///
/// It stops soon after `most`.
pub(super) fn occurrences(model: &Model, most: usize) -> Option<Vec<Index>> {
    fn visit(model: &Model, node: Index, path: &mut Vec<Index>, found: &mut Vec<Index>, most: usize) -> Option<()> {
        if path.contains(&node) {
            return None;
        }
        found.push(node);
        if found.len() <= most {
            path.push(node);
            model.successors(node).try_for_each(|next| visit(model, next, path, found, most))?;
            path.pop();
        }
        Some(())
    }
    let mut found = Vec::new();
    visit(model, 0, &mut Vec::new(), &mut found, most).map(|()| found)
}
