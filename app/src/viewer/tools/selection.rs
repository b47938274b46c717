//! The node that the panels are about.

use kulisse_graph::{NodeId, Scene};

#[derive(Default)]
pub(super) struct Selection {
    node: Option<NodeId>,
    /// Finds it again if a reload makes it anew, or one takes it away and a later one brings it back.
    path: Option<String>,
    /// Whether the tree has yet to scroll to it.
    is_new: bool,
    wishes_to_frame: bool,
}

impl Selection {
    pub(super) fn get(&self, scene: &Scene) -> Option<NodeId> {
        self.node.filter(|&node| scene.contains(node))
    }

    pub(super) fn set(&mut self, scene: &Scene, node: Option<NodeId>) {
        (self.node, self.path, self.is_new) = (node, node.and_then(|node| scene.path_of(node)), true);
    }

    pub(super) fn recover(&mut self, scene: &Scene) {
        match self.get(scene) {
            Some(node) => self.path = scene.path_of(node),
            None => (self.node, self.is_new) = (self.path.as_ref().and_then(|path| scene.find(path).ok()), true),
        }
    }

    /// The node, once after it has been selected.
    pub(super) fn take_new(&mut self, scene: &Scene) -> Option<NodeId> {
        std::mem::take(&mut self.is_new).then(|| self.get(scene)).flatten()
    }

    /// Asks the camera to show it.
    pub(super) fn wish_to_frame(&mut self) {
        self.wishes_to_frame = true;
    }

    pub(super) fn take_wish_to_frame(&mut self) -> bool {
        std::mem::take(&mut self.wishes_to_frame)
    }
}
