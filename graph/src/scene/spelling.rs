//! Values in the syntax of graph XML: the opposite of converting them.

use foldhash::{HashMap, HashSet};

use super::Scene;
use super::convert::NOTHING;
use crate::node::{Value, ValueKind};
use crate::tables::OccurrenceId;

const ROOT: OccurrenceId = OccurrenceId::ROOT;

pub(super) struct Speller<'a> {
    scene: &'a Scene,
    /// Made up for the nodes that paths need and that have none.
    ids: HashMap<OccurrenceId, String>,
}

impl Scene {
    /// A value in the syntax of graph XML, with paths from the root.
    pub fn spell(&self, value: &Value) -> String {
        Speller { scene: self, ids: HashMap::default() }.spell(value, None)
    }
}

impl<'a> Speller<'a> {
    /// One that has a path for each node which a saved one names.
    pub(super) fn naming_all_targets(scene: &'a Scene) -> Self {
        let (mut needed, mut ids) = (HashSet::default(), HashMap::default());
        let homes = || scene.tree.homes(ROOT);
        for home in homes().filter(|&home| !scene.type_of(home).traits.saves_as_group) {
            let links =
                scene.type_of(home).attributes().iter().filter(|it| matches!(it.kind().item(), ValueKind::Node(_)));
            for value in links.map(|link| scene.read(home, link)) {
                for item in value.items() {
                    let target = if let &Value::Node(node) = item { scene.tree.home_of(node) } else { None };
                    needed.extend(target.into_iter().flat_map(|target| scene.scopes(target).chain([target])));
                }
            }
        }
        let mut candidates = (1..).map(|number| format!("node{number}"));
        for home in homes().skip(1).filter(|&home| needed.contains(&home) && scene.names.of(home).is_none()) {
            let free = candidates.find(|id| scene.names.find(scene.scope_around(home), id).is_none());
            ids.extend(free.map(|id| (home, id)));
        }
        Self { scene, ids }
    }

    /// Paths start at the node `from`, or else at the root.
    pub(super) fn spell(&self, value: &Value, from: Option<OccurrenceId>) -> String {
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

    pub(super) fn id(&self, home: OccurrenceId) -> Option<&str> {
        self.scene.names.of(home).map(|(_, id)| &**id).or_else(|| self.ids.get(&home).map(String::as_str))
    }
}
