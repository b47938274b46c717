//! How large things get when each holds a copy of those that it names.

use std::collections::hash_map::Entry;
use std::hash::Hash;

use foldhash::HashMap;

#[derive(Default)]
pub(super) struct Node<K> {
    pub(super) own: u64,
    /// Those that are no node count as nothing, and so does one that closes a cycle.
    pub(super) parts: Vec<K>,
    /// Otherwise it is as large as the largest of itself and its parts.
    pub(super) adds_up: bool,
}

pub(super) fn expanded_sizes<K: Copy + Eq + Hash>(nodes: &HashMap<K, Node<K>>) -> HashMap<K, u64> {
    let mut sizes = HashMap::<K, u64>::default();
    // Each with whether its parts are done.
    let mut pending: Vec<_> = nodes.keys().map(|&key| (key, false)).collect();
    while let Some((key, is_ready)) = pending.pop() {
        let Some(node) = nodes.get(&key) else { continue };
        if is_ready {
            let parts = node.parts.iter().filter_map(|part| sizes.get(part).copied());
            let size = parts.fold(node.own, if node.adds_up { u64::saturating_add } else { u64::max });
            sizes.insert(key, size);
        } else if let Entry::Vacant(entry) = sizes.entry(key) {
            entry.insert(0);
            pending.push((key, true));
            pending.extend(node.parts.iter().map(|&part| (part, false)));
        }
    }
    sizes
}
