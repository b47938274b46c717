//! Makes the nodes that were described in code.

use std::sync::Arc;

use kulisse_resource::{GraphDescription, GraphDescriptionBuilder};
use smallvec::SmallVec;

use super::{Abort, Input, Request, Spawn};
use crate::NodeBuilder;
use crate::tables::OccurrenceId;

impl Spawn<'_> {
    pub(super) fn build(&mut self, parent: OccurrenceId, top: &NodeBuilder) -> Result<OccurrenceId, Abort> {
        let home = self.build_one(parent, top)?;
        let mut open = SmallVec::<[_; 4]>::from_iter([(home, top.children.iter())]);
        while let Some((parent, children)) = open.last_mut() {
            match children.next().filter(|_| !self.scene.type_of(*parent).traits.keeps_pattern) {
                Some(child) => {
                    let made = self.build_one(*parent, child)?;
                    open.push((made, child.children.iter()));
                }
                None => _ = open.pop(),
            }
        }
        Ok(home)
    }

    fn build_one(&mut self, parent: OccurrenceId, node: &NodeBuilder) -> Result<OccurrenceId, Abort> {
        let inputs: SmallVec<[_; 8]> =
            node.attributes.iter().map(|(name, value)| Input { name, given: value.into(), written: None }).collect();
        // A pattern is text, whatever it came from.
        let is_template = |node_type: &crate::node::NodeType| node_type.traits.keeps_pattern;
        let pattern =
            (!node.children.is_empty() && self.registry.find(&node.tag).is_some_and(is_template)).then(|| {
                let mut description = GraphDescription::builder();
                self.describe(node, &mut description);
                Arc::new(description.finish())
            });
        let origin = pattern.as_ref().and_then(|pattern| Some((pattern, pattern.element(1)?)));
        self.create(parent, None, &Request { tag: &node.tag, inputs: &inputs, origin, package: &Arc::default() }, None)
    }

    fn describe(&self, node: &NodeBuilder, description: &mut GraphDescriptionBuilder) {
        description.open(&node.tag);
        node.attributes.iter().for_each(|(name, value)| _ = description.attribute(name, &self.scene.spell(value)));
        node.children.iter().for_each(|child| self.describe(child, description));
        description.close();
    }
}
