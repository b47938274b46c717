//! Nodes described in code.

use std::borrow::Cow;

use crate::Value;

/// A tag and attributes, for [`Scene::spawn`](crate::Scene::spawn). One builder can spawn any number of nodes.
///
/// Values are typed, or text in the syntax of graph XML.
///
/// ```
/// # use kulisse_graph::{NodeBuilder, Scene};
/// # let mut scene = Scene::new();
/// let program = scene.spawn(scene.root(), &NodeBuilder::new("FixedProgram").with("coloringEnabled", true))?;
/// let material = NodeBuilder::new("Material").with("programId", program).with("blendMode", "ALPHA");
/// scene.spawn(scene.root(), &material)?;
/// # Ok::<(), kulisse_graph::SceneError>(())
/// ```
#[derive(Clone, Debug)]
pub struct NodeBuilder {
    pub(crate) tag: Cow<'static, str>,
    pub(crate) attributes: Vec<(Cow<'static, str>, Value)>,
}

impl NodeBuilder {
    /// A node of the type that is registered as `tag`.
    pub fn new(tag: impl Into<Cow<'static, str>>) -> Self {
        Self { tag: tag.into(), attributes: Vec::new() }
    }

    /// Gives an attribute, in place of an earlier value for it.
    #[must_use]
    pub fn with(mut self, name: impl Into<Cow<'static, str>>, value: impl Into<Value>) -> Self {
        let name = name.into();
        self.attributes.retain(|(earlier, _)| *earlier != name);
        self.attributes.push((name, value.into()));
        self
    }
}
