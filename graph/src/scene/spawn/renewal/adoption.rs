//! Which of the old nodes a new one is.
//!
//! One with an id is the node of that path. One without is the first sibling that was written in the same words, or
//! else the first of its type whose words have gone from the file.

use std::collections::VecDeque;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use foldhash::HashMap;
use foldhash::quality::FixedState;
use kulisse_resource::{Element, GraphDescription};

use super::values::{Source, Values};
use crate::node::registry::TypeIndex;
use crate::scene::Scene;
use crate::scene::convert::Given;
use crate::scene::spawn::{Made, Request, Spawn};
use crate::tables::OccurrenceId;

/// A node that has been taken out of the tree.
pub(super) struct Former {
    pub(super) home: OccurrenceId,
    /// Its parent, and the sibling after it.
    pub(super) place: (OccurrenceId, Option<OccurrenceId>),
    pub(super) name: Option<(OccurrenceId, Arc<str>)>,
    fingerprint: u32,
    /// The first of the children that others have given it. They stay with it, behind its own.
    first_guest: Option<OccurrenceId>,
    pub(super) adoption: Option<Adoption>,
}

/// What a node was before it was adopted.
pub(super) struct Adoption {
    pub(super) source: Source,
    pub(super) values: Values,
    /// Whether it is written as before, once parameters are worked out.
    pub(super) is_unchanged: bool,
}

#[derive(PartialEq, Eq, Hash)]
enum Likeness {
    /// In this namespace.
    Id(OccurrenceId, Arc<str>),
    /// Below this parent.
    Wording(OccurrenceId, u64),
    Type(OccurrenceId, TypeIndex),
}

#[derive(Default)]
pub(super) struct Formers {
    /// In the order in which they were taken out.
    pub(super) all: Vec<Former>,
    by_home: HashMap<OccurrenceId, usize>,
    by_likeness: HashMap<Likeness, VecDeque<usize>>,
}

impl Formers {
    /// Takes nodes out of the tree, each by itself and without its id. `made` is in document order.
    pub(super) fn set_aside(scene: &mut Scene, made: &[Made], versions: &[[Arc<GraphDescription>; 2]]) -> Self {
        let mut surplus = HashMap::<u64, i64>::default();
        for (description, count) in versions.iter().flat_map(|[old, new]| [(old, 1), (new, -1)]) {
            let elements = (1..).map_while(|index| description.element(index));
            elements.for_each(|element| *surplus.entry(wording(element)).or_default() += count);
        }

        let mut formers = Self::default();
        for (index, &Made { node, fingerprint }) in made.iter().enumerate() {
            let (home, occurrence) = (node.home, scene.tree[node.home]);
            let parent = occurrence.parent.unwrap_or(OccurrenceId::ROOT);
            let name = scene.names.of(home).map(|(scope, id)| (scope, id.clone()));
            let words = scene.element(home).map(wording).filter(|_| name.is_none());
            let has_gone = words.and_then(|words| surplus.get(&words)).is_some_and(|&count| count > 0);
            let likenesses = [
                name.clone().map(|(scope, id)| Likeness::Id(scope, id)),
                words.map(|words| Likeness::Wording(parent, words)),
                has_gone.then(|| Likeness::Type(parent, scene.tree.node(home).type_index)),
            ];
            likenesses.into_iter().flatten().for_each(|it| formers.by_likeness.entry(it).or_default().push_back(index));
            formers.by_home.insert(home, index);
            let place = (parent, occurrence.next);
            formers.all.push(Former { home, place, name, fingerprint, first_guest: None, adoption: None });
            scene.names.remove(home);
            scene.tree.unlink(home);
        }
        formers.all.iter_mut().for_each(|former| former.first_guest = scene.tree[former.home].first_child);
        formers
    }

    pub(super) fn get(&self, home: OccurrenceId) -> Option<&Former> {
        self.by_home.get(&home).map(|&index| &self.all[index])
    }

    pub(super) fn contains(&self, home: OccurrenceId) -> bool {
        self.by_home.contains_key(&home)
    }

    /// Those that have not been adopted.
    pub(super) fn lost(&self) -> impl Iterator<Item = OccurrenceId> {
        self.all.iter().filter(|former| former.adoption.is_none()).map(|former| former.home)
    }

    fn claim(&mut self, likeness: Likeness) -> Option<usize> {
        let candidates = self.by_likeness.get_mut(&likeness)?;
        std::iter::from_fn(|| candidates.pop_front()).find(|&index| self.all[index].adoption.is_none())
    }
}

impl Spawn<'_> {
    /// The old node that is to be what `request` asks for, with the defaults of its type and not yet linked.
    pub(in crate::scene::spawn) fn adopt(
        &mut self,
        parent: OccurrenceId,
        type_index: TypeIndex,
        request: &Request<'_>,
    ) -> Option<OccurrenceId> {
        let (formers, scene) = (&mut self.renewal.as_mut()?.formers, &mut *self.scene);
        let id = request.inputs.iter().find_map(|input| match input.given {
            Given::Text(id) if input.name == "id" => Some(id.trim()),
            _ => None,
        });
        let likenesses = [
            id.map(|id| Likeness::Id(scene.scope_inside(parent), id.into())),
            request.origin.map(|(_, element)| Likeness::Wording(parent, wording(element))),
            Some(Likeness::Type(parent, type_index)),
        ];
        let index = likenesses.into_iter().flatten().find_map(|likeness| formers.claim(likeness))?;

        let former = &mut formers.all[index];
        let node = scene.tree.id(former.home);
        // Its new type may have hooks, and it does no harm there if not.
        if scene.tree.node(former.home).type_index != type_index && !scene.hooked.contains(&node) {
            scene.hooked.push(node);
        }
        let is_unchanged = former.fingerprint == request.fingerprint();
        let (source, defaults) =
            (scene.exchange_source(former.home, Source::default()), Values::new(scene, type_index));
        former.adoption = Some(Adoption { source, values: scene.exchange_values(former.home, defaults), is_unchanged });
        Some(former.home)
    }

    /// The child of an adopted node before which its own go.
    pub(in crate::scene::spawn) fn first_guest_of(&self, parent: OccurrenceId) -> Option<OccurrenceId> {
        self.renewal.as_ref()?.formers.get(parent)?.first_guest
    }
}

/// Stands for the tag and the attributes of an element, as they are written.
pub(super) fn wording(element: Element<'_>) -> u64 {
    let mut hasher = FixedState::default().build_hasher();
    element.tag().hash(&mut hasher);
    element.attributes().for_each(|attribute| (attribute.name(), attribute.value()).hash(&mut hasher));
    hasher.finish()
}
