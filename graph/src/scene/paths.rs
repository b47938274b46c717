//! Ids, namespaces and the paths through them.

use std::iter::successors;
use std::sync::Arc;

use kulisse_resource::{Code, Diagnostic};

use super::Scene;
use crate::tables::OccurrenceId;
use crate::{NodeId, SceneError};

const ROOT: OccurrenceId = OccurrenceId::ROOT;

/// Where a path stops short of a node.
#[derive(Clone, Copy)]
enum DeadEnd<'a> {
    NotAScope(OccurrenceId),
    AboveRoot,
    NoSuchName(OccurrenceId, &'a str),
}

/// A path that leads nowhere. Its "did you mean" is made apart, since that reads every id of a namespace.
pub(super) struct Lost {
    pub(super) error: Diagnostic,
    /// The namespace, and the id that is not in it.
    missing: Option<(OccurrenceId, Box<str>)>,
}

impl Lost {
    /// The number of ids that [`Self::with_suggestion`] reads.
    pub(super) fn candidates(&self, scene: &Scene) -> usize {
        self.missing.as_ref().map_or(0, |&(scope, _)| scene.names.count(scope))
    }

    pub(super) fn with_suggestion(self, scene: &Scene) -> Diagnostic {
        match self.missing {
            Some((scope, name)) => self.error.suggesting(&name, scene.names.in_scope(scope)),
            None => self.error,
        }
    }
}

impl Scene {
    /// The node at a path such as `/menu/start`. Only namespaces add a segment, and the first slash is optional.
    pub fn find(&self, path: &str) -> Result<NodeId, SceneError> {
        Ok(self.tree.id(self.find_from_root(path).map_err(|lost| lost.with_suggestion(self))?))
    }

    pub(super) fn find_from_root(&self, path: &str) -> Result<OccurrenceId, Lost> {
        self.follow(ROOT, path).map_err(|end| self.lost(path, end))
    }

    /// The node that `path` means to the node `from`, and a warning if it was only found further out.
    pub(super) fn find_from(&self, from: OccurrenceId, path: &str) -> Result<(OccurrenceId, Option<Diagnostic>), Lost> {
        let end = match self.follow(self.scope_around(from), path) {
            Ok(found) => return Ok((found, None)),
            Err(end) => end,
        };
        let (levels, found) = self
            .scopes(from)
            .enumerate()
            .skip(1)
            .find_map(|(n, scope)| Some((n, self.follow(scope, path).ok()?)))
            .ok_or_else(|| self.lost(path, end))?;
        let warning = Diagnostic::warning(Code::OUTER_NAMESPACE, format!("`{path}` is in an enclosing namespace"))
            .with_help(format!("write `{}{path}`", "../".repeat(levels)));
        Ok((found, Some(warning)))
    }

    /// Gives a node its id.
    pub(super) fn name(&mut self, home: OccurrenceId, name: Arc<str>) -> Result<(), Diagnostic> {
        self.names.insert(home, self.scope_around(home), name.clone()).map_err(|other| self.taken(&name, home, other))
    }

    /// Moves the ids of the subtree of `top` into the namespace that holds the children of `parent`.
    pub(super) fn move_names(&mut self, top: OccurrenceId, parent: OccurrenceId) -> Result<(), Diagnostic> {
        let (old, new) = (self.scope_around(top), self.scope_inside(parent));
        if old == new {
            return Ok(());
        }
        let mut moving = Vec::new();
        for home in self.tree.subtree(top) {
            if let Some((_, name)) = self.names.of(home).filter(|&(scope, _)| scope == old) {
                self.names
                    .find(new, name)
                    .map_or(Ok(()), |other| Err(self.taken(name, home, other).at(self.location(home))))?;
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

    fn taken(&self, name: &str, home: OccurrenceId, other: OccurrenceId) -> Diagnostic {
        let origin = self.tree.node(home).origin;
        let are_copies = origin.is_some() && origin == self.tree.node(other).origin;
        let help = "both are copies of one pattern: put it in a <Namespace> whose id holds a parameter";
        Diagnostic::error(Code::DUPLICATE_ID, format!("the id `{name}` is already taken in this namespace"))
            .with_note(self.location(other), "it belongs to this node")
            .with_help(are_copies.then(|| help.to_owned()))
    }

    fn follow<'a>(&self, scope: OccurrenceId, path: &'a str) -> Result<OccurrenceId, DeadEnd<'a>> {
        let path = path.trim();
        let mut segments = path.split('/').filter(|segment| !matches!(*segment, "" | "."));
        segments.try_fold(if path.starts_with('/') { ROOT } else { scope }, |at, segment| match segment {
            _ if !self.is_scope(at) => Err(DeadEnd::NotAScope(at)),
            ".." if at == ROOT => Err(DeadEnd::AboveRoot),
            ".." => Ok(self.scope_around(at)),
            name => self.names.find(at, name).ok_or(DeadEnd::NoSuchName(at, name)),
        })
    }

    fn lost(&self, path: &str, end: DeadEnd<'_>) -> Lost {
        let error = |cause| Diagnostic::error(Code::MISSING_NODE, format!("there is no node `{}`{cause}", path.trim()));
        match end {
            DeadEnd::NotAScope(node) => {
                let name = self.names.of(node).map_or("", |(_, name)| name);
                let help = "only a <Namespace> adds a segment to a path".to_owned();
                Lost { error: error(format!(": `{name}` is not a namespace")).with_help(help), missing: None }
            }
            DeadEnd::AboveRoot => Lost { error: error(": it leads above the root".to_owned()), missing: None },
            DeadEnd::NoSuchName(scope, name) => {
                Lost { error: error(String::new()), missing: Some((scope, name.into())) }
            }
        }
    }

    fn is_scope(&self, home: OccurrenceId) -> bool {
        home == ROOT || self.type_of(home).traits.opens_namespace
    }

    /// The namespace that a node's id is in.
    pub(super) fn scope_around(&self, home: OccurrenceId) -> OccurrenceId {
        self.tree.ancestors(home).find(|&ancestor| self.is_scope(ancestor)).unwrap_or(ROOT)
    }

    /// The namespace that the ids of a node's children are in.
    pub(super) fn scope_inside(&self, home: OccurrenceId) -> OccurrenceId {
        if self.is_scope(home) { home } else { self.scope_around(home) }
    }

    /// The namespaces around a node, from the innermost to the root.
    pub(super) fn scopes(&self, home: OccurrenceId) -> impl Iterator<Item = OccurrenceId> {
        successors(Some(self.scope_around(home)), |&scope| (scope != ROOT).then(|| self.scope_around(scope)))
    }
}
