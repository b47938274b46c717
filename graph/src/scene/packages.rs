//! Packages as wholes: what they add to a scene, and taking that away again.

use kulisse_resource::Package;

use super::Scene;
use super::spawn::Made;
use crate::SceneError;

/// A package that is in the scene.
pub(super) struct Added {
    pub(super) id: String,
    /// A node for each instance that it lists.
    pub(super) tops: Vec<Made>,
}

impl Scene {
    /// Removes the nodes that a package's instances made, with all below them, and lets go of its resources. Says
    /// whether there was such a package.
    ///
    /// Their memory is freed unless you still hold the [`Package`]. The renderer's copies go with the next
    /// [`Scene::draw`]. Other nodes that use one of its resources do without until it is added again.
    pub fn remove_package(&mut self, id: &str) -> Result<bool, SceneError> {
        let tops = self.package_named(id).map(|index| self.packages.remove(index).tops).unwrap_or_default();
        for top in tops.into_iter().rev() {
            if self.contains(top.node) {
                self.remove(top.node)?;
            }
        }
        let was_there = self.library.remove_package(id);
        self.follow_library();
        Ok(was_there)
    }

    /// Its place among the packages.
    pub(super) fn package_named(&self, id: &str) -> Option<usize> {
        self.packages.iter().position(|package| package.id == id)
    }

    /// Notes that `new` has taken the place of a package. Without new `tops`, the old ones learn where they stand now.
    pub(super) fn relist(&mut self, id: &str, new: &Package, tops: Option<Vec<Made>>) {
        let Some(index) = self.package_named(id) else { return };
        let tops = tops.unwrap_or_else(|| std::mem::take(&mut self.packages[index].tops));
        let mut nodes = tops.iter().map(|top| top.node);
        new.for_each_instance(|_, description, element| {
            if let Some(home) = nodes.next().and_then(|node| self.tree.home_of(node)) {
                let origin = self.hold_origin(description, element);
                let old = self.tree.change_node(home, |node| std::mem::replace(&mut node.origin, origin));
                self.release_origin(old);
            }
        });
        self.packages[index] = Added { id: new.id().to_owned(), tops };
    }
}
