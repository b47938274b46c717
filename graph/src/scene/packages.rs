//! Packages as wholes: what they add to a scene, and taking that away again.

use super::Scene;
use crate::{NodeId, SceneError};

impl Scene {
    /// Removes the nodes that a package's instances made, with all below them, and lets go of its resources. Says
    /// whether there was such a package.
    ///
    /// Their memory is freed unless you still hold the [`Package`](kulisse_resource::Package). The renderer's copies
    /// go with the next [`Scene::draw`]. Other nodes that use one of its resources do without until it is added again.
    pub fn remove_package(&mut self, id: &str) -> Result<bool, SceneError> {
        let tops: Vec<NodeId> = self.package_nodes.remove(id).unwrap_or_default();
        for top in tops.into_iter().rev() {
            if self.contains(top) {
                self.remove(top)?;
            }
        }
        let was_there = self.library.remove_package(id);
        self.follow_library();
        Ok(was_there)
    }
}
