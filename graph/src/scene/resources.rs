//! Takes in resources that were replaced or removed, at the cost of the nodes that use them.

use foldhash::{HashMap, HashSet};
use kulisse_resource::AnyHandle;

use super::Scene;
use crate::NodeId;
use crate::tables::{OccurrenceId, Tree};

/// Who has read what. A node that no longer does may linger, which only costs it a needless resolve.
#[derive(Default)]
pub(super) struct Readers {
    by_resource: HashMap<AnyHandle, HashSet<NodeId>>,
    /// Those that a controller or a timeline has named.
    pub(super) animations: HashSet<AnyHandle>,
    /// The library's, when it was last looked at.
    revision: u64,
}

impl Readers {
    pub(super) fn add(&mut self, resource: AnyHandle, node: NodeId, tree: &Tree) {
        let readers = self.by_resource.entry(resource).or_default();
        if readers.len() == readers.capacity() && !readers.contains(&node) {
            readers.retain(|&reader| tree.home_of(reader).is_some());
            readers.reserve(readers.len() / 2);
        }
        readers.insert(node);
    }
}

impl Scene {
    pub(super) fn follow_library(&mut self) {
        let seen = std::mem::replace(&mut self.readers.revision, self.library.revision());
        if seen == self.library.revision() {
            return;
        }
        let changed: Vec<_> = self.library.changed_since(seen).collect();
        if changed.iter().any(|resource| self.readers.animations.contains(resource)) {
            self.follow_animations();
        }
        let mut readers: Vec<_> =
            changed.iter().filter_map(|one| self.readers.by_resource.get(one)).flatten().copied().collect();
        // The order of a set would differ from run to run, and so would the rows that drawables get.
        readers.sort_unstable_by_key(|reader| reader.to_bits());
        readers.dedup();
        for reader in readers {
            if let Some(home) = self.tree.home_of(reader) {
                self.refresh(home);
            }
        }
        self.drawing.uploads_may_be_unused();
        self.drawables.needs_plan = true;
    }

    fn follow_animations(&mut self) {
        for home in self.tree.homes(OccurrenceId::ROOT).collect::<Vec<_>>() {
            let node = self.tree.id(home);
            if let Some(timeline) = self.definitions.timeline(node).filter(|timeline| timeline.animation.is_some()) {
                self.define_clock(node, &timeline.clone());
            }
        }
        // The table holds on to every clip that it has baked, so it is filled anew with those that are still played.
        self.controllers.clips = Default::default();
        // A player that came out the same would not be sampled again while its clock stands still.
        for home in self.controllers.homes().collect::<Vec<_>>() {
            self.for_each_slot(home, |transforms, slot| transforms.set_player(slot, None));
        }
        self.unsettle_controllers(|_, _| true);
        self.finish_edit();
    }
}
