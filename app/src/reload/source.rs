//! What a reloader follows.

use kulisse_graph::Revision;

use crate::Content;
use crate::load::Item;

pub(super) struct Source {
    pub(super) content: Content,
    pub(super) role: Role,
}

/// How a content has got into the scene.
#[derive(Clone, PartialEq)]
pub(super) enum Role {
    Assembled,
    Package,
    /// Under this id.
    Resource(String),
}

pub(super) fn assembled<'a>(sources: impl IntoIterator<Item = &'a Source>) -> impl Iterator<Item = &'a Content> {
    sources.into_iter().filter(|source| source.role == Role::Assembled).map(|source| &source.content)
}

/// What leads from one reading of the sources to the next; `None` if they hold the same.
///
/// One that could not be read, or is of another type now, counts as it was.
pub(super) fn revision(old: &[Source], new: &[Source]) -> Option<Revision> {
    let kind = |source: &Source| source.content.resource().map(|resource| resource.kind());
    let new: Vec<_> = old.iter().zip(new).map(|(old, new)| if kind(old) == kind(new) { new } else { old }).collect();
    let is_same = old.iter().zip(&new).all(|(old, new)| old.content.is_same(&new.content));
    (!is_same).then(|| Item::revision(&items(&Vec::from_iter(old)), &items(&new)))
}

fn items(sources: &[&Source]) -> Vec<Item> {
    let added = sources.iter().filter_map(|source| match &source.role {
        Role::Assembled => None,
        Role::Package => Some(Item::plain(None, &source.content)),
        Role::Resource(id) => Some(Item::plain(Some(id), &source.content)),
    });
    Item::list(assembled(sources.iter().copied())).into_iter().chain(added).collect()
}
