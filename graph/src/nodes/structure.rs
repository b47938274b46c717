//! Nodes that shape the tree: groups, transforms, instances, references and switches.

use kulisse_animation::Channel;
use kulisse_resource::{Code, Diagnostic, GraphDescription, Handle, Library};

use crate::node::{Child, Declaration, DefinitionKind, Effects, Field, Node, Pattern};
use crate::{NodeId, field};

/// A plain group: `Node` or `Container`.
#[derive(Default)]
#[non_exhaustive]
pub struct Group;

impl Node for Group {
    fn declare(_: &mut Declaration<Self>) {}
}

#[derive(Default)]
pub(super) struct Namespace;

impl Node for Namespace {
    fn declare(node: &mut Declaration<Self>) {
        node.opens_namespace();
    }
}

/// Moves and turns its subtree.
#[derive(Default)]
#[non_exhaustive]
pub struct Transform;

impl Node for Transform {
    fn declare(node: &mut Declaration<Self>) {
        node.transform();
    }
}

#[derive(Default)]
pub(super) struct Scale;

impl Node for Scale {
    fn declare(node: &mut Declaration<Self>) {
        node.scale();
    }
}

/// Moves, turns and scales its subtree.
#[derive(Default)]
#[non_exhaustive]
pub struct ScaleTransform;

impl Node for ScaleTransform {
    fn declare(node: &mut Declaration<Self>) {
        node.transform();
        node.scale();
    }
}

/// Keeps its children as a pattern for instances.
#[derive(Default)]
#[non_exhaustive]
pub struct Template;

impl Node for Template {
    fn declare(node: &mut Declaration<Self>) {
        node.keeps_pattern();
    }
}

pub(super) struct Instance {
    graph: Option<Handle<GraphDescription>>,
    template: Option<NodeId>,
    replications: u32,
}

impl Default for Instance {
    fn default() -> Self {
        Self { graph: None, template: None, replications: 1 }
    }
}

impl Node for Instance {
    fn declare(node: &mut Declaration<Self>) {
        node.takes_parameters();
        node.saves_as_group();
        node.attribute("graphResourceId", field!(graph), "The graph to make nodes from.").fixed();
        node.attribute("templateId", field!(template), "The template to make nodes from.")
            .links_to(DefinitionKind::Template)
            .fixed();
        node.attribute("replications", field!(replications), "How many copies; `{replication}` counts them.").fixed();
        node.unsupported("scriptResourceId", "");
    }

    fn resolve(&self, effects: &mut Effects) {
        if let Some(pattern) = self.graph.map(Pattern::Graph).or(self.template.map(Pattern::Template)) {
            effects.instantiate(pattern, self.replications);
        }
    }

    fn check(&self, _: &Library) -> Option<Diagnostic> {
        let message = "<Instance> needs exactly one of `graphResourceId` and `templateId`";
        (self.graph.is_some() == self.template.is_some()).then(|| Diagnostic::error(Code::MISSING_ATTRIBUTE, message))
    }
}

#[derive(Default)]
pub(super) struct Reference {
    target: Option<NodeId>,
}

impl Node for Reference {
    fn declare(node: &mut Declaration<Self>) {
        node.attribute("targetId", field!(target), "The node to walk once more, with its subtree.").required().fixed();
    }

    fn resolve(&self, effects: &mut Effects) {
        if let Some(target) = self.target {
            effects.reference(target);
        }
    }
}

/// Shows at most one of its children.
pub struct Switch {
    index: i32,
    child: Option<NodeId>,
}

impl Default for Switch {
    fn default() -> Self {
        Self { index: -1, child: None }
    }
}

impl Switch {
    /// The position of the child that it shows, unless that is chosen by its id.
    pub fn index(&self) -> Option<i32> {
        self.child.is_none().then_some(self.index)
    }

    /// Shows the child at this position, from 0. Out of range it shows none.
    pub fn set_index(&mut self, index: i32) {
        *self = Self { index, child: None };
    }

    /// Shows this child.
    pub fn select(&mut self, child: NodeId) {
        self.child = Some(child);
    }
}

impl Node for Switch {
    fn declare(node: &mut Declaration<Self>) {
        // While a child is chosen by its id there is no index, so that any index replaces that choice.
        let index = Field::new(Self::index, |switch, index| switch.set_index(index.unwrap_or(-1)));
        node.attribute("index", index, "The one child that is active and visible; out of range, none is.")
            .driven_by(Channel::Index);
        node.attribute("selectedChildId", field!(child), "That child, by its id.");
    }

    fn resolve(&self, effects: &mut Effects) {
        effects.choose(self.child.map_or(Child::Index(self.index), Child::Node));
    }
}
