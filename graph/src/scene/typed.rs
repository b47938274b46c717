//! Reaching the struct of a node by its Rust type.

use std::marker::PhantomData;

use kulisse_resource::{Code, Diagnostic};

use super::Scene;
use crate::node::Node;
use crate::{NodeId, SceneError, Typed};

impl Scene {
    /// The node as an `N`, which is one of the [`nodes`](crate::nodes) or a type of your own.
    pub fn typed<N: Node>(&self, node: NodeId) -> Result<Typed<N>, SceneError> {
        let typed = Typed(node, PhantomData);
        self.get(typed).map(|_| typed)
    }

    /// [`Scene::find`] and [`Scene::typed`] in one. If the type is wrong, the error says what and where the node is.
    pub fn find_typed<N: Node>(&self, path: &str) -> Result<Typed<N>, SceneError> {
        let node = self.find(path)?;
        self.typed(node).map_err(|_| {
            let wanted = std::any::type_name::<N>().rsplit("::").next().unwrap_or_default();
            let message = format!("`{path}` is a <{}>, not a `{wanted}`", self.type_of(node.home).tag());
            Diagnostic::error(Code::WRONG_KIND, message).at(self.location(node.home)).into()
        })
    }

    /// The struct of a node.
    pub fn get<N: Node>(&self, Typed(node, _): Typed<N>) -> Result<&N, SceneError> {
        let record = self.tree.node(self.home(node)?);
        self.columns[usize::from(record.type_index)].get(record.row).downcast_ref().ok_or(SceneError::WrongType(node))
    }

    /// Changes the struct of a node, and resolves the node again.
    pub fn modify<N: Node, R>(&mut self, node: Typed<N>, change: impl FnOnce(&mut N) -> R) -> Result<R, SceneError> {
        let result = change(self.data_mut(*node)?);
        self.reapply_controller(node.home);
        self.refresh(node.home);
        Ok(result)
    }

    pub(crate) fn data_mut<N: Node>(&mut self, node: NodeId) -> Result<&mut N, SceneError> {
        let record = self.tree.node(self.home(node)?);
        let data = self.columns[usize::from(record.type_index)].get_mut(record.row);
        data.downcast_mut().ok_or(SceneError::WrongType(node))
    }
}
