//! Ids, namespaces and the paths through them.

use std::iter::successors;
use std::sync::Arc;

use kulisse_resource::{Code, Diagnostic};

use super::Scene;
use crate::tables::OccurrenceId;
use crate::{NodeId, SceneError};

const ROOT: OccurrenceId = OccurrenceId::ROOT;

impl Scene {
    /// The node at a path such as `/menu/start`. Only namespaces add a segment, and the first slash is optional.
    pub fn find(&self, path: &str) -> Result<NodeId, SceneError> {
        Ok(self.tree.id(self.find_from_root(path)?))
    }

    pub(super) fn find_from_root(&self, path: &str) -> Result<OccurrenceId, Diagnostic> {
        self.follow(ROOT, path)
    }

    /// The node that `path` means to the node `from`, and a warning if it was only found further out.
    pub(super) fn find_from(
        &self,
        from: OccurrenceId,
        path: &str,
    ) -> Result<(OccurrenceId, Option<Diagnostic>), Diagnostic> {
        let scope = self.scope_around(from);
        let error = match self.follow(scope, path) {
            Ok(found) => return Ok((found, None)),
            Err(error) => error,
        };
        let outer_scopes = successors(Some(scope), |&scope| (scope != ROOT).then(|| self.scope_around(scope)));
        let (levels, found) = outer_scopes
            .enumerate()
            .skip(1)
            .find_map(|(n, scope)| Some((n, self.follow(scope, path).ok()?)))
            .ok_or(error)?;
        let warning = Diagnostic::warning(Code::OUTER_NAMESPACE, format!("`{path}` is in an enclosing namespace"))
            .with_help(format!("write `{}{path}`", "../".repeat(levels)));
        Ok((found, Some(warning)))
    }

    /// Gives a node its id.
    pub(super) fn name(&mut self, home: OccurrenceId, name: Arc<str>) -> Result<(), Diagnostic> {
        self.names.insert(home, self.scope_around(home), name.clone()).map_err(|other| self.taken(&name, other))
    }

    /// Moves the ids of the subtree of `top` into the namespace that holds the children of `parent`.
    pub(super) fn move_names(&mut self, top: OccurrenceId, parent: OccurrenceId) -> Result<(), Diagnostic> {
        let (old, new) =
            (self.scope_around(top), if self.is_scope(parent) { parent } else { self.scope_around(parent) });
        if old == new {
            return Ok(());
        }
        let mut moving = Vec::new();
        for home in self.tree.subtree(top) {
            if let Some((_, name)) = self.names.of(home).filter(|&(scope, _)| scope == old) {
                self.names
                    .find(new, name)
                    .map_or(Ok(()), |other| Err(self.taken(name, other).at(self.location(home))))?;
                moving.push(home);
            }
        }
        for home in moving {
            if let Some(name) = self.names.remove(home) {
                _ = self.names.insert(home, new, name);
            }
        }
        Ok(())
    }

    fn taken(&self, name: &str, other: OccurrenceId) -> Diagnostic {
        Diagnostic::error(Code::DUPLICATE_ID, format!("the id `{name}` is already taken in this namespace"))
            .with_note(self.location(other), "it belongs to this node")
    }

    fn follow(&self, scope: OccurrenceId, path: &str) -> Result<OccurrenceId, Diagnostic> {
        let path = path.trim();
        let missing =
            |cause: String| Diagnostic::error(Code::MISSING_NODE, format!("there is no node `{path}`{cause}"));
        let mut at = if path.starts_with('/') { ROOT } else { scope };
        for segment in path.split('/').filter(|segment| !matches!(*segment, "" | ".")) {
            if !self.is_scope(at) {
                let name = self.names.of(at).map_or("", |(_, name)| name);
                let help = "only a <Namespace> adds a segment to a path".to_owned();
                return Err(missing(format!(": `{name}` is not a namespace")).with_help(help));
            }
            at = match segment {
                ".." if at == ROOT => return Err(missing(": it leads above the root".to_owned())),
                ".." => self.scope_around(at),
                name => self
                    .names
                    .find(at, name)
                    .ok_or_else(|| missing(String::new()).suggesting(name, self.names.in_scope(at)))?,
            };
        }
        Ok(at)
    }

    fn is_scope(&self, home: OccurrenceId) -> bool {
        home == ROOT || self.type_of(home).traits.opens_namespace
    }

    /// The namespace that a node's id is in.
    fn scope_around(&self, home: OccurrenceId) -> OccurrenceId {
        self.tree.ancestors(home).find(|&ancestor| self.is_scope(ancestor)).unwrap_or(ROOT)
    }
}
