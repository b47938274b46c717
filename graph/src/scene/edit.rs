//! Removing and moving nodes.

use super::Scene;
use crate::tables::{Is, OccurrenceId};
use crate::{NodeId, SceneError};

impl Scene {
    /// Removes a node and its subtree. References to any of them lead nowhere from now on.
    pub fn remove(&mut self, node: NodeId) -> Result<(), SceneError> {
        let top = self.below_root(node)?;
        self.unlink(top);
        // What references inside the subtree lead to goes without a walk, since all around it goes as well.
        let mut cursor = Some(top);
        while let Some(at) = cursor {
            if let Some(mirror) = self.tree[at].first_child.filter(|&child| !self.tree.is_home(child)) {
                self.tree.unlink(mirror);
                self.destroy(mirror);
            }
            cursor = self.tree.following(at, top);
        }
        let mut cursor = Some(top);
        while let Some(at) = cursor {
            while let Some(mirror) = self.tree.next_mirror(at) {
                self.cut(mirror);
            }
            cursor = self.tree.following(at, top);
        }
        self.destroy(top);
        self.finish_edit();
        Ok(())
    }

    /// Makes a node the last child of `parent`. It keeps its local transform, and its id moves to the new namespace.
    ///
    /// It is refused if the node would come to contain itself, or if an id is taken there.
    pub fn reparent(&mut self, node: NodeId, parent: NodeId) -> Result<(), SceneError> {
        let (top, parent) = (self.below_root(node)?, self.home(parent)?);
        self.check_expansion(top, parent, None)?;
        self.move_names(top, parent)?;

        // The mirrors that references lead to stay; those that follow the old parent go.
        let mut cursor = self.tree.next_mirror(top);
        while let Some(mirror) = cursor {
            cursor = self.tree.next_mirror(mirror);
            if !self.tree[mirror].is.contains(Is::REFERENCED) {
                self.cut(mirror);
            }
        }
        self.unlink(top);
        self.tree.link(top, parent, None);
        self.walk_inserted(top);
        self.mirror_below_parent(top);

        if self.tree.subtree(top).any(|at| self.tree.findings(at).first_drawable.get().is_some()) {
            (self.drawables.needs_firsts, self.drawables.needs_plan) = (true, true);
        }
        self.controllers.untidy();
        self.finish_edit();
        Ok(())
    }

    /// Frees a subtree that is not linked, and none of whose nodes has a mirror.
    pub(super) fn destroy(&mut self, top: OccurrenceId) {
        let mut cursor = Some(top);
        while let Some(at) = cursor {
            let (occurrence, home) = (self.tree[at], self.tree.home(at));
            self.drawables.free_list(self.tree.findings(at).first_drawable.get(), &mut self.transforms);
            if occurrence.is.contains(Is::DEPENDENT) {
                self.set_host(at, None);
            }
            if occurrence.is.contains(Is::TRANSFORMING) {
                self.transforms.free(occurrence.anchor);
            }
            if occurrence.is.contains(Is::CHOOSING) {
                self.choices.remove(&at);
            }
            if occurrence.is.contains(Is::SHIFTED) {
                self.unshift(at);
            }
            if home == at {
                self.forget_node(at);
                self.tree.free(at);
            } else {
                self.tree.free(at);
                self.update_shortcut(home);
                self.reorder_controller(home);
                self.unsettle(home);
            }
            cursor = self.tree.following(at, top);
        }
    }

    fn cut(&mut self, top: OccurrenceId) {
        self.unlink(top);
        self.destroy(top);
    }

    fn forget_node(&mut self, home: OccurrenceId) {
        let node = self.tree.node(home);
        self.undefine(home);
        self.remove_controller(home);
        self.columns[usize::from(node.type_index)].remove(node.row);
        self.names.remove(home);
        self.templates.remove(&home);
        self.references.remove(&home);
        self.instances.remove(&home);
        self.orientations.remove(&home);
        self.leftovers.remove(&home);
        self.layout.anchors.remove(&home);
        self.release_origin(node.origin);
    }

    fn below_root(&self, node: NodeId) -> Result<OccurrenceId, SceneError> {
        Some(self.home(node)?).filter(|&home| home != OccurrenceId::ROOT).ok_or(SceneError::Root)
    }
}
