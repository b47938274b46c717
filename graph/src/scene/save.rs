//! A scene as a description, from which the same scene can be made again.

use std::any::Any;
use std::iter::successors;

use foldhash::{HashMap, HashSet};
use kulisse_animation::Channel;
use kulisse_resource::{Element, GraphDescription, GraphDescriptionBuilder, value};

use super::Scene;
use super::convert::NOTHING;
use super::spawn::{IS_EXPANDED, PACKAGE_ID, protect_braces};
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
    /// Made up for the nodes that paths need and that have none.
    ids: HashMap<OccurrenceId, String>,
    out: GraphDescriptionBuilder,
}

impl Scene {
    /// The scene as it stands, for `kulisse_formats::write_graph` or for an `Instance` in another scene.
    ///
    /// It has each node with the attributes that differ from their defaults. Instances become groups around the nodes
    /// that they made, so that edits to those are kept. Resources are only named. The progress of timelines and
    /// whatever else is no attribute are left out.
    pub fn describe(&self) -> GraphDescription {
        let mut saving = Saving { scene: self, ids: HashMap::default(), out: GraphDescription::builder() };
        saving.name_targets();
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

    /// A value in the syntax of graph XML, with paths from the root.
    pub fn spell(&self, value: &Value) -> String {
        Saving { scene: self, ids: HashMap::default(), out: GraphDescription::builder() }.spell(value, None)
    }

    fn own_children(&self, home: OccurrenceId) -> impl Iterator<Item = OccurrenceId> {
        self.tree.children(home).filter(|&child| self.tree.is_home(child))
    }

    /// The namespaces around a node, from the innermost to the root.
    fn scopes(&self, home: OccurrenceId) -> impl Iterator<Item = OccurrenceId> {
        successors(Some(self.scope_around(home)), |&scope| (scope != ROOT).then(|| self.scope_around(scope)))
    }
}

impl Saving<'_> {
    fn name_targets(&mut self) {
        let (scene, mut needed) = (self.scene, HashSet::default());
        let homes = || scene.tree.homes(ROOT);
        for home in homes().filter(|&home| !scene.type_of(home).traits.saves_as_group) {
            let links =
                scene.type_of(home).attributes().iter().filter(|it| matches!(it.kind().item(), ValueKind::Node(_)));
            for value in links.map(|link| scene.read(home, link)) {
                for item in if let Value::List(items) = value { items } else { vec![value] } {
                    let target = if let Value::Node(node) = item { scene.tree.home_of(node) } else { None };
                    needed.extend(target.into_iter().flat_map(|target| scene.scopes(target).chain([target])));
                }
            }
        }
        let mut candidates = (1..).map(|number| format!("node{number}"));
        for home in homes().skip(1).filter(|&home| needed.contains(&home) && scene.names.of(home).is_none()) {
            let free = candidates.find(|id| scene.names.find(scene.scope_around(home), id).is_none());
            self.ids.extend(free.map(|id| (home, id)));
        }
    }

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
        let id = self.id(home).map(|id| ("id", id.to_owned()));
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
                _ => self.spell(&value, Some(home)),
            };
            (attribute.set)(part, value);
            Some((attribute.name(), text))
        });
        saved.collect()
    }

    fn spell(&self, value: &Value, from: Option<OccurrenceId>) -> String {
        let text = match value {
            Value::Unset if from.is_some() => None,
            &Value::Node(node) => self.scene.tree.home_of(node).and_then(|target| self.path(from, target)),
            &Value::Resource(handle) => {
                self.scene.library.id(handle).map(|id| if id.contains(':') { id.to_owned() } else { format!("/{id}") })
            }
            Value::List(items) => {
                let items = items.iter().map(|item| self.spell(item, from)).filter(|item| item != NOTHING);
                items.reduce(|list, item| list + ", " + &item)
            }
            plain => Some(plain.to_string()),
        };
        text.unwrap_or_else(|| NOTHING.to_owned())
    }

    /// A relative path, which still holds if the graph is loaded into a namespace.
    fn path(&self, from: Option<OccurrenceId>, target: OccurrenceId) -> Option<String> {
        if target == ROOT {
            return Some("/".to_owned());
        }
        let around: Vec<_> = from.map_or(vec![ROOT], |from| self.scene.scopes(from).collect());
        let mut ids = vec![self.id(target)?];
        for scope in self.scene.scopes(target) {
            if let Some(levels) = around.iter().position(|&shared| shared == scope) {
                ids.reverse();
                return Some(if from.is_some() { "../".repeat(levels) } else { "/".to_owned() } + &ids.join("/"));
            }
            ids.push(self.id(scope)?);
        }
        None
    }

    fn id(&self, home: OccurrenceId) -> Option<&str> {
        self.scene.names.of(home).map(|(_, id)| &**id).or_else(|| self.ids.get(&home).map(String::as_str))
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
