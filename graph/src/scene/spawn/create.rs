//! Makes one node, and notes what it has yet to make itself.

use std::rc::Rc;
use std::sync::Arc;

use kulisse_animation::Transform;
use kulisse_resource::{Code, Diagnostic, value};

use super::instances::{Blueprint, Expansion, Lineage};
use super::{Abort, IS_EXPANDED, PACKAGE_ID, Request, Spawn, stand_ins};
use crate::Registry;
use crate::node::registry::TypeIndex;
use crate::tables::{Is, NodeRecord, OccurrenceId};

impl Spawn<'_> {
    /// Makes a child of `parent`, before `next`. `lineage` holds the instances that it is being made by.
    pub(super) fn create(
        &mut self,
        parent: OccurrenceId,
        next: Option<OccurrenceId>,
        request: &Request<'_>,
        lineage: Option<&Rc<Lineage>>,
    ) -> Result<OccurrenceId, Abort> {
        let location = || request.origin.and_then(|(_, element)| element.location());
        let limits = self.scene.check_limits(self.scene.tree.len() as u64 + 1, self.scene.tree[parent].depth + 1);
        limits.map_err(|error| Abort(error.at(location())))?;

        let registry = self.registry;
        let known = registry.position_of(request.tag);
        let type_index = known.unwrap_or_else(|| self.stand_in_for(request));
        let node_type = registry.at(type_index);

        let (adopted, scene) = (self.adopt(parent, type_index, request), &mut *self.scene);
        let origin = request.origin.and_then(|(description, element)| scene.hold_origin(description, element));
        let has_unknown_tag = known.is_none();
        let home = if let Some(home) = adopted {
            scene.tree.change_node(home, |node| (node.origin, node.has_unknown_tag) = (origin, has_unknown_tag));
            home
        } else {
            let row = scene.columns[usize::from(type_index)].insert();
            scene.tree.add_node(NodeRecord { type_index, row, origin, has_unknown_tag, ..NodeRecord::default() })
        };
        scene.tree.link(home, parent, next);
        if !scene.tree[home].is.contains(Is::TRANSFORMING) {
            scene.tree[home].anchor = scene.tree[parent].anchor;
            if !node_type.traits.transform.is_empty() {
                scene.tree[home].anchor = scene.transforms.allocate(scene.tree[home].anchor, Transform::IDENTITY, None);
                scene.tree[home].is |= Is::TRANSFORMING;
            }
        }
        if adopted.is_none() && (node_type.control.is_some() || node_type.animate.is_some()) {
            scene.hooked.push(scene.tree.id(home));
        }
        self.created.push(home);

        if has_unknown_tag {
            self.scene.leftovers.entry(home).or_default().tag = Some(request.tag.into());
        }
        let mut parameters = self.give_attributes(home, node_type, request);
        if node_type.traits.keeps_pattern {
            let blueprint = request.origin.map(|(description, element)| Blueprint {
                description: description.clone(),
                element: element.index(),
                package: parameters.take(PACKAGE_ID).map_or_else(|| request.package.clone(), Into::into),
                defaults: Arc::new(parameters),
            });
            self.scene.templates.extend(blueprint.map(|blueprint| (home, blueprint)));
        } else if node_type.traits.takes_parameters
            && parameters.take(IS_EXPANDED).is_none_or(|text| value::boolean(&text) != Ok(true))
        {
            self.expansions.push(Expansion::new(home, Arc::new(parameters), lineage.cloned()));
        }
        Ok(home)
    }

    /// Reports a tag that is not registered, and gives the type to use instead.
    fn stand_in_for(&mut self, request: &Request<'_>) -> TypeIndex {
        let location = request.origin.and_then(|(_, element)| element.location());
        if let Some((tag, warning)) = stand_ins::find(request.tag) {
            self.diagnostics.extend(self.scene.stood_in_for.insert(tag).then(|| warning.at(location)));
            return Registry::STAND_IN;
        }
        let message = format!("<{}> is not a known type of node, and counts as a plain group", request.tag);
        // In code an unknown tag can only be a mistake; in a file it may be one that another program knows.
        let report = if request.origin.is_some() { Diagnostic::warning } else { Diagnostic::error };
        let (fault, registry) = (report(Code::UNKNOWN_TAG, message).at(location), self.registry);
        self.report_slip(fault.clone(), registry.tags().count(), |_| fault.suggesting(request.tag, registry.tags()));
        Registry::GROUP
    }
}
