//! Reading and writing the attributes of nodes that exist.

use kulisse_animation::{Timeline, Transform};
use kulisse_resource::{Code, Diagnostic};

use super::Scene;
use super::convert::{Conversion, Refusal};
use crate::node::attribute::Owner;
use crate::node::common::{Flags, Name, Orientation, Placement};
use crate::node::{Attribute, NodeType, Scaling, Value};
use crate::tables::OccurrenceId;
use crate::{NodeId, SceneError};

impl Scene {
    /// The value of an attribute.
    pub fn attribute(&self, node: NodeId, name: &str) -> Result<Value, SceneError> {
        let home = self.home(node)?;
        Ok(self.read(home, find(self.type_of(home), name)?))
    }

    /// Sets an attribute, from a typed value or from text in the syntax of graph XML.
    ///
    /// Paths are relative to the node. Resource ids name their package, as in `ui:logo`.
    ///
    /// ```
    /// # use kulisse_graph::{NodeBuilder, Scene, Value};
    /// # let mut scene = Scene::new();
    /// let switch = scene.spawn(scene.root(), &NodeBuilder::new("Switch"))?;
    /// scene.set_attribute(switch, "index", 2)?;
    /// assert_eq!(scene.attribute(switch, "index")?, Value::Int(2));
    /// assert!(scene.set_attribute(switch, "index", "two").is_err());
    /// # Ok::<(), kulisse_graph::SceneError>(())
    /// ```
    pub fn set_attribute(&mut self, node: NodeId, name: &str, value: impl Into<Value>) -> Result<(), SceneError> {
        let (home, registry) = (self.home(node)?, self.registry.clone());
        let attribute = find(registry.at(self.tree.node(home).type_index), name)?;
        if attribute.is_fixed {
            return Err(Diagnostic::error(Code::UNSUPPORTED, format!("`{name}` can only be given on spawning")).into());
        }
        let mut conversion = Conversion { scene: self, node: home, attribute, package: "", warnings: Vec::new() };
        let value = conversion.convert((&value.into()).into());
        let warnings = conversion.warnings;
        let value = value.map_err(|refusal| match refusal {
            Refusal::Fault(error) | Refusal::Consequence(error) => error,
            Refusal::Lost(lost) => lost.with_suggestion(self),
        })?;
        self.diagnostics.extend(warnings);
        self.write(home, attribute, value);
        self.reapply_controller(home);
        self.refresh(home);
        Ok(())
    }

    /// Shows or hides a node and its subtree. A hidden node draws nothing and sets no state, but its timelines run.
    pub fn set_visible(&mut self, node: NodeId, visible: bool) -> Result<(), SceneError> {
        self.change_flags(node, |flags| flags.visible = visible)
    }

    /// Switches the timelines, controllers, hooks, buttons and sounds of a subtree on or off. It is drawn either way.
    pub fn set_active(&mut self, node: NodeId, active: bool) -> Result<(), SceneError> {
        self.change_flags(node, |flags| flags.active = active)
    }

    /// Freezes the timelines, controllers, hooks, buttons and sounds of a subtree, or lets them go on.
    ///
    /// Unlike [`Scene::set_active`] it starts and stops no timeline. What follows a timeline outside the subtree holds
    /// still too, and then joins that timeline where it has got to.
    pub fn set_paused(&mut self, node: NodeId, paused: bool) -> Result<(), SceneError> {
        self.change_flags(node, |flags| flags.paused = paused)
    }

    /// The clock of a node that defines a timeline.
    pub fn timeline(&self, node: NodeId) -> Result<&Timeline, SceneError> {
        self.home(node)?;
        self.clocks.timeline(node).ok_or(SceneError::WrongType(node))
    }

    /// The clock of a node that defines a timeline, for starting, pausing and seeking.
    pub fn timeline_mut(&mut self, node: NodeId) -> Result<&mut Timeline, SceneError> {
        self.home(node)?;
        self.clocks.timeline_mut(node).ok_or(SceneError::WrongType(node))
    }

    pub(super) fn read(&self, home: OccurrenceId, attribute: &Attribute) -> Value {
        let node = self.tree.node(home);
        match attribute.owner {
            Owner::Name => (attribute.get)(&Name(self.names.of(home).map(|(_, name)| name.clone()))),
            Owner::Flags => (attribute.get)(&node.flags),
            Owner::Placement => (attribute.get)(&self.placement_attributes(home)),
            Owner::Controller => (attribute.get)(&self.controllers.settings(node.controller)),
            Owner::Anchoring => (attribute.get)(&self.layout.anchors.get(&home).copied().unwrap_or_default()),
            Owner::Node => (attribute.get)(self.columns[usize::from(node.type_index)].get(node.row)),
        }
    }

    /// Stores a value of the attribute's kind. The node is not resolved again.
    pub(super) fn write(&mut self, home: OccurrenceId, attribute: &Attribute, value: Value) {
        match attribute.owner {
            // An id is given on spawning, where it is checked.
            Owner::Name => {}
            Owner::Flags => self.tree.change_node(home, |node| (attribute.set)(&mut node.flags, value)),
            Owner::Placement => {
                self.note_placing(home, attribute, &value);
                let old = self.placement_attributes(home);
                let mut new = old;
                (attribute.set)(&mut new, value);
                self.set_placement(home, &new, new.orientation != old.orientation);
                // Rotation keys replace a raw matrix, too.
                self.unsettle(home);
            }
            Owner::Controller => {
                let settings = self.tree.change_node(home, |node| self.controllers.settings_mut(&mut node.controller));
                (attribute.set)(settings, value);
                self.unsettle(home);
            }
            Owner::Anchoring => {
                let anchoring = self.layout.anchors.entry(home).or_default();
                (attribute.set)(anchoring, value);
                self.tree.change_node(home, |node| node.has_anchor = anchoring.anchor.is_some());
            }
            Owner::Node => {
                let node = self.tree.node(home);
                (attribute.set)(self.columns[usize::from(node.type_index)].get_mut(node.row), value);
            }
        }
    }

    pub(super) fn set_placement(&mut self, home: OccurrenceId, placement: &Placement, with_orientation: bool) {
        let Placement { translation, orientation, scale: Scaling(scale) } = *placement;
        if with_orientation {
            self.orientations.insert(home, orientation);
        }
        self.for_each_slot(home, |transforms, slot| {
            let rotation = if with_orientation { orientation.rotation() } else { transforms.local(slot).rotation };
            transforms.set_local(slot, Transform { translation, rotation, scale });
            if with_orientation {
                transforms.set_basis(slot, orientation.basis());
            }
        });
    }

    pub(super) fn placement_attributes(&self, home: OccurrenceId) -> Placement {
        let slot = self.tree[home].anchor;
        let Transform { translation, rotation, scale } = self.transforms.local(slot);
        let mut orientation = self.orientations.get(&home).copied().unwrap_or_default();
        if (orientation.rotation(), orientation.basis()) != (rotation, self.transforms.basis(slot)) {
            orientation = Orientation::of(rotation, orientation.order());
        }
        Placement { translation, orientation, scale: Scaling(scale) }
    }

    fn change_flags(&mut self, node: NodeId, change: impl FnOnce(&mut Flags)) -> Result<(), SceneError> {
        let home = self.home(node)?;
        let old = self.tree.node(home).flags;
        self.tree.change_node(home, |node| change(&mut node.flags));
        if self.tree.node(home).flags != old {
            self.reapply_controller(home);
            self.refresh(home);
        }
        Ok(())
    }
}

fn find<'a>(node_type: &'a NodeType, name: &str) -> Result<&'a Attribute, Diagnostic> {
    node_type.position_of(name).map(|index| &node_type.attributes()[index]).ok_or_else(|| {
        Diagnostic::error(Code::UNKNOWN_ATTRIBUTE, format!("<{}> has no attribute `{name}`", node_type.tag()))
            .suggesting(name, node_type.attributes().iter().map(Attribute::name))
    })
}
