//! Nodes described in code.

use std::borrow::Cow;

use crate::{NodeId, Value};

/// A tag, attributes and children, for [`Scene::spawn`](crate::Scene::spawn). One builder can spawn any number of nodes.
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
    pub(crate) children: Vec<NodeBuilder>,
}

impl NodeBuilder {
    /// A node of the type that is registered as `tag`.
    pub fn new(tag: impl Into<Cow<'static, str>>) -> Self {
        Self { tag: tag.into(), attributes: Vec::new(), children: Vec::new() }
    }

    /// An `Instance` of a `Template`. The attributes that you add are its parameters.
    pub fn instance_of(template: NodeId) -> Self {
        Self::new("Instance").with("templateId", template)
    }

    /// Adds a child, after any others.
    #[must_use]
    pub fn child(mut self, child: Self) -> Self {
        self.children.push(child);
        self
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
