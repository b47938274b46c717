//! Labels that ascend in document order, kept so under insertion.
//!
//! New occurrences share the gap that they land in. If it is too narrow, the window grows forward until it is sparse
//! enough and is spread out evenly (Dietz and Sleator's rule), which costs O(log n) an insertion on average.

use std::iter::successors;

use super::{Is, OccurrenceId, Tree, Visit};

/// The widest gap that is ever left, so that appending does not use up the range by halves.
const STRIDE: u64 = 1 << 32;

/// A window of n labels is sparse enough when it spans more than this many times n².
const SPARSENESS: u128 = 1024;

impl Tree {
    /// Gives the freshly linked subtree of `top` its labels and depths, and marks it for the next walk.
    ///
    /// `relabelled` hears of each occurrence whose label is set, which may be others too.
    pub(crate) fn settle_in(&mut self, top: OccurrenceId, mut relabelled: impl FnMut(Visit)) {
        const ROOT: OccurrenceId = OccurrenceId::ROOT;
        let (mut count, mut cursor) = (0_u64, Some(top));
        while let Some(at) = cursor {
            self[at].depth = self[at].parent.map_or(0, |parent| self[parent].depth + 1);
            self[at].is |= Is::STALE;
            (count, cursor) = (count + 1, self.following(at, top));
        }

        let Some(mut start) = self.preceding(top) else { return };
        let mut end = self.beyond(top, ROOT);
        let span = |tree: &Self, start: OccurrenceId, end: Option<OccurrenceId>| {
            end.map_or(u64::MAX, |end| tree[end].label) - tree[start].label
        };
        if span(self, start, end) <= count {
            while u128::from(span(self, start, end)) <= SPARSENESS * u128::from(count).pow(2) {
                let Some(last) = end else {
                    (start, count) = (ROOT, self.subtree(ROOT).count() as u64 - 1);
                    break;
                };
                (count, end) = (count + 1, self.following(last, ROOT));
            }
        }

        let step = (span(self, start, end) / (count + 1)).min(STRIDE);
        let mut at = start;
        while let Some(next) = self.following(at, ROOT).filter(|&next| Some(next) != end) {
            self[next].label = self[at].label + step;
            relabelled(self.visit(next));
            at = next;
        }
    }

    /// [`Self::settle_in`] for subtrees that have changed below their tops, which are apart and in document order.
    pub(crate) fn settle_all_in(&mut self, tops: &[OccurrenceId], mut relabelled: impl FnMut(Visit)) {
        // The window of one may grow into the next, so labels must nowhere descend.
        for &top in tops {
            let mut cursor = Some(top);
            while let Some(at) = cursor {
                (self[at].label, cursor) = (self[top].label, self.following(at, top));
            }
        }
        for &top in tops {
            self.settle_in(top, &mut relabelled);
            // Nothing precedes the root, and its first child finds no gap, so that one starts all labels over.
            if let Some(first) = self[top].first_child.filter(|_| top == OccurrenceId::ROOT) {
                self.settle_in(first, &mut relabelled);
            }
        }
    }

    fn preceding(&self, at: OccurrenceId) -> Option<OccurrenceId> {
        successors(self.previous(at), |&earlier| self.last_child(earlier)).last().or(self[at].parent)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tables::NodeRecord;

    fn insert(tree: &mut Tree, parent: OccurrenceId, next: Option<OccurrenceId>) -> OccurrenceId {
        let at = tree.add_node(NodeRecord::default());
        tree.link(at, parent, next);
        tree.settle_in(at, |_| {});
        at
    }

    fn ascends(tree: &Tree) -> bool {
        tree.subtree(OccurrenceId::ROOT).map(|at| tree[at].label).is_sorted_by(|a, b| a < b)
    }

    #[test]
    fn labels_ascend_however_often_one_gap_is_hit() {
        let mut tree = Tree::new(NodeRecord::default());
        let parents = [(); 3].map(|()| insert(&mut tree, OccurrenceId::ROOT, None));
        for _ in 0..1000 {
            insert(&mut tree, parents[0], None);
            let first = tree[parents[1]].first_child;
            insert(&mut tree, parents[1], first);
            assert!(ascends(&tree));
        }
    }

    #[test]
    fn labels_start_over_when_they_reach_the_end_of_the_range() {
        let mut tree = Tree::new(NodeRecord::default());
        let last = insert(&mut tree, OccurrenceId::ROOT, None);
        tree[last].label = u64::MAX - 1;
        insert(&mut tree, OccurrenceId::ROOT, None);
        assert!(ascends(&tree));
        assert_eq!(tree.visit(last).label, STRIDE);
    }
}
