//! The meaning of a graph, as one recursive walk that keeps nothing from one time to the next.

use std::collections::HashMap;

use kulisse_graph::glam::Affine3A;

use super::layout::Spot;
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
    /// Whether it or a node above it is paused.
    pub(super) is_frozen: bool,
    pub(super) is_tracked: bool,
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
    walker.visit(Spot::root(model), 0, false);
    walker.visits
}

impl Walker<'_> {
    fn visit(&mut self, spot @ Spot { node: index, world, is_tracked, .. }: Spot, depth_order: i32, is_frozen: bool) {
        let (model, node) = (self.model, &self.model.nodes[index]);
        let (depth_order, is_frozen) = (depth_order + node.depth_order, is_frozen || node.paused);
        let enters = if self.pass == Pass::Logic { node.active } else { node.visible };
        let before = self.state.clone();
        self.visits.push(Visit {
            node: index,
            enters,
            is_frozen,
            is_tracked,
            world,
            depth_order,
            state: before.clone(),
        });
        if !enters {
            return;
        }

        self.state.extend(match node.kind {
            Kind::State(register, definition) => Some((register, definition)),
            Kind::Layer(layer) => Some((Register::Layer, layer.into())),
            kind => kind.register().map(|register| (register, index)),
        });
        if let Kind::Overlay(_) = node.kind {
            self.state.extend([(Register::Camera(0), index), (Register::Material(0), index), (Register::Layer, 0)]);
            self.state.remove(&Register::Parameters(0));
            self.state.remove(&Register::Texture { unit: 0, slot: 0 });
        }
        for (child, _) in spot.below(model).into_iter().filter(|&(_, is_chosen)| is_chosen) {
            self.visit(child, depth_order, is_frozen);
        }
        if let Some(register) = node.kind.register() {
            self.state.remove(&register);
            self.state.extend(before.get_key_value(&register));
        } else if let Kind::SubState | Kind::Overlay(_) = node.kind {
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
