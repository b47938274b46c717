//! Ids, each within the namespace that encloses its node.

use std::sync::Arc;

use foldhash::HashMap;

use super::OccurrenceId;

/// Nodes by scope and id. A scope is the home of a namespace node, or the root.
#[derive(Default)]
pub(crate) struct Names {
    by_scope: HashMap<OccurrenceId, HashMap<Arc<str>, OccurrenceId>>,
    by_node: HashMap<OccurrenceId, (OccurrenceId, Arc<str>)>,
}

impl Names {
    /// Names a node. If the name is taken, gives the node that has it.
    pub(crate) fn insert(
        &mut self,
        node: OccurrenceId,
        scope: OccurrenceId,
        name: Arc<str>,
    ) -> Result<(), OccurrenceId> {
        self.find(scope, &name).map_or(Ok(()), Err)?;
        self.by_scope.entry(scope).or_default().insert(name.clone(), node);
        self.by_node.insert(node, (scope, name));
        Ok(())
    }

    pub(crate) fn remove(&mut self, node: OccurrenceId) -> Option<Arc<str>> {
        let (scope, name) = self.by_node.remove(&node)?;
        let names = self.by_scope.get_mut(&scope)?;
        names.remove(&name);
        if names.is_empty() {
            self.by_scope.remove(&scope);
        }
        Some(name)
    }

    pub(crate) fn find(&self, scope: OccurrenceId, name: &str) -> Option<OccurrenceId> {
        self.by_scope.get(&scope)?.get(name).copied()
    }

    /// A node's scope and name.
    pub(crate) fn of(&self, node: OccurrenceId) -> Option<(OccurrenceId, &Arc<str>)> {
        self.by_node.get(&node).map(|(scope, name)| (*scope, name))
    }

    pub(crate) fn count(&self, scope: OccurrenceId) -> usize {
        self.by_scope.get(&scope).map_or(0, HashMap::len)
    }

    pub(crate) fn in_scope(&self, scope: OccurrenceId) -> impl Iterator<Item = &str> {
        self.by_scope.get(&scope).into_iter().flat_map(|names| names.keys().map(Arc::as_ref))
    }
}
