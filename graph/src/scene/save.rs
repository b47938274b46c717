//! A scene as a description, from which the same scene can be made again.

use std::any::Any;

use kulisse_animation::Channel;
use kulisse_resource::{Element, GraphDescription, GraphDescriptionBuilder, value};

use super::Scene;
use super::spawn::{IS_EXPANDED, PACKAGE_ID, protect_braces};
use super::spelling::Speller;
use crate::Registry;
use crate::node::attribute::Owner;
use crate::node::common::{ControllerSettings, Flags, Placement};
use crate::node::layout::Anchoring;
use crate::node::{Attribute, Value, ValueKind};
use crate::tables::{Is, OccurrenceId};

const ROOT: OccurrenceId = OccurrenceId::ROOT;

/// What was written for a node and has no effect.
#[derive(Default)]
pub(super) struct Leftovers {
    pub(super) tag: Option<Box<str>>,
    pub(super) attributes: Vec<(Box<str>, Box<str>)>,
}

struct Saving<'a> {
    scene: &'a Scene,
    speller: Speller<'a>,
    out: GraphDescriptionBuilder,
}

impl Scene {
    /// The scene as it stands, for `kulisse_formats::write_graph` or for an `Instance` in another scene.
    ///
    /// It has each node with the attributes that differ from their defaults. Instances become groups around the nodes
    /// that they made, so that edits to those are kept. Resources are only named. The progress of timelines and
    /// whatever else is no attribute are left out.
    pub fn describe(&self) -> GraphDescription {
        let mut saving =
            Saving { scene: self, speller: Speller::naming_all_targets(self), out: GraphDescription::builder() };
        // Each with the number of elements that its node has opened.
        let mut open = vec![(self.own_children(ROOT), 0)];
        while let Some((children, elements)) = open.last_mut() {
            if let Some(child) = children.next() {
                open.push((self.own_children(child), saving.open(child)));
            } else {
                (0..*elements).for_each(|_| _ = saving.out.close());
                open.pop();
            }
        }
        saving.out.finish()
    }
}

impl Saving<'_> {
    /// Opens what stands for a node, and says how many elements that is.
    fn open(&mut self, home: OccurrenceId) -> usize {
        let scene = self.scene;
        let (node_type, leftovers) = (scene.type_of(home), scene.leftovers.get(&home));
        let (traits, mut attributes) = (node_type.traits, self.attributes(home));
        let is_top = scene.tree[home].parent == Some(ROOT);
        // Loading puts a graph inside an instance, and saving must not pile those up.
        if traits.saves_as_group && is_top && attributes.is_empty() {
            return 0;
        }
        if traits.takes_parameters && !traits.keeps_pattern && !traits.saves_as_group {
            attributes.push((IS_EXPANDED, "yes".to_owned()));
        }
        let blueprint = scene.templates.get(&home);
        let package = blueprint.filter(|blueprint| !blueprint.package.is_empty());
        attributes.extend(package.map(|blueprint| (PACKAGE_ID, blueprint.package.to_string())));

        let wrappers = self.wrap_if_moved(home);
        let index = if traits.saves_as_group { Registry::GROUP } else { scene.tree.node(home).type_index };
        self.out.open(leftovers.and_then(|kept| kept.tag.as_deref()).unwrap_or(scene.registry.saved_tag(index)));
        let kept = leftovers.filter(|_| !traits.saves_as_group).into_iter().flat_map(|kept| &kept.attributes);
        let defaults = blueprint.into_iter().flat_map(|blueprint| blueprint.defaults.iter());
        let others = kept.map(|(name, value)| (&**name, &**value)).chain(defaults);
        let others = others.filter(|(name, _)| attributes.iter().all(|(own, _)| own != name));
        for (name, value) in attributes.iter().map(|(name, value)| (*name, &**value)).chain(others) {
            self.out.attribute(name, &protect_braces(value));
        }
        let pattern = blueprint.and_then(|blueprint| blueprint.description.element(blueprint.element));
        pattern.into_iter().for_each(|pattern| self.copy_children(pattern));
        wrappers + 1
    }

    /// Code can move a node that only has attributes for its scale. A transform around it does the same.
    fn wrap_if_moved(&mut self, home: OccurrenceId) -> usize {
        let scene = self.scene;
        if !scene.tree[home].is.contains(Is::TRANSFORMING)
            || scene.type_of(home).traits.transform.contains(Channel::Position)
        {
            return 0;
        }
        let is_placing = |it: &&Attribute| it.owner == Owner::Placement && !it.name().contains("Scale");
        let moved = self.changed(home, scene.registry.at(Registry::STAND_IN).attributes().iter().filter(is_placing));
        if !moved.is_empty() {
            self.out.open(scene.registry.saved_tag(Registry::STAND_IN));
            moved.iter().for_each(|(name, value)| _ = self.out.attribute(name, value));
        }
        usize::from(!moved.is_empty())
    }

    fn attributes(&self, home: OccurrenceId) -> Vec<(&'static str, String)> {
        let node_type = self.scene.type_of(home);
        let is_saved = |it: &&Attribute| it.owner != Owner::Node || !node_type.traits.saves_as_group;
        let id = self.speller.id(home).map(|id| ("id", id.to_owned()));
        id.into_iter().chain(self.changed(home, node_type.attributes().iter().filter(is_saved))).collect()
    }

    /// Sets a fresh node as loading would, and lists the attributes that it takes to match the real one.
    fn changed<'t>(
        &self,
        home: OccurrenceId,
        table: impl Iterator<Item = &'t Attribute>,
    ) -> Vec<(&'static str, String)> {
        let mut column = (self.scene.type_of(home).new_column)();
        let row = column.insert();
        let mut fresh: (Flags, Placement, ControllerSettings, Anchoring) = Default::default();
        let saved = table.filter(|attribute| !attribute.is_shorthand).filter_map(|attribute| {
            let part: &mut dyn Any = match attribute.owner {
                Owner::Name => return None,
                Owner::Flags => &mut fresh.0,
                Owner::Placement => &mut fresh.1,
                Owner::Controller => &mut fresh.2,
                Owner::Anchoring => &mut fresh.3,
                Owner::Node => column.get_mut(row),
            };
            let value = match self.scene.read(home, attribute) {
                Value::Node(node) if !self.scene.contains(node) => Value::Unset,
                value => value,
            };
            let can_be_unset = matches!(attribute.kind(), ValueKind::Node(_) | ValueKind::Resource(_));
            if !attribute.is_required && value == (attribute.get)(part) || value == Value::Unset && !can_be_unset {
                return None;
            }
            let text = match (attribute.kind(), &value) {
                (ValueKind::Angle, &Value::Real(radians)) => angle(radians),
                _ => self.speller.spell(&value, Some(home)),
            };
            (attribute.set)(part, value);
            Some((attribute.name(), text))
        });
        saved.collect()
    }

    fn copy_children(&mut self, pattern: Element<'_>) {
        let mut open = vec![pattern.children()];
        while let Some(children) = open.last_mut() {
            if let Some(child) = children.next() {
                self.out.open(child.tag());
                child.attributes().for_each(|written| _ = self.out.attribute(written.name(), written.value()));
                open.push(child.children());
            } else if open.pop().is_some() && !open.is_empty() {
                self.out.close();
            }
        }
    }
}

/// In degrees, if those say it exactly and briefly.
fn angle(radians: f32) -> String {
    let degrees = format!("{}deg", (f64::from(radians).to_degrees() * 1000.0).round() / 1000.0);
    if value::angle(&degrees) == Ok(radians) { degrees } else { radians.to_string() }
}
