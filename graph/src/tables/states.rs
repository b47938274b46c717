//! Snapshots of all state registers, each named by one number.
//!
//! A snapshot is a trie whose branches are shared and interned. So writing a register makes at most four small
//! branches, and two snapshots are equal exactly when their numbers are. That is what lets an edit stop as soon
//! as the state that reaches a node is the one that reached it before.

use foldhash::HashMap;

use crate::NodeId;
use crate::node::Register;

/// Four levels of eight entries hold 4,096 registers.
const LEVELS: usize = 4;

/// Values in the last level, and the numbers of further branches in the others.
type Branch = [u64; 8];

/// The contents of every register.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct State(u32);

impl State {
    /// Branch 0 is all zeros, so it is the empty trie of any height.
    pub(crate) const EMPTY: Self = Self(0);
}

pub(crate) struct States {
    branches: Vec<Branch>,
    by_content: HashMap<Branch, u32>,
    free: Vec<u32>,
    /// The number of branches that the last collection left.
    survivors: usize,
    /// For each branch, a bit for each level at which a collection has reached it.
    reached: Vec<u8>,
}

impl States {
    pub(crate) fn new() -> Self {
        let by_content = HashMap::from_iter([([0; 8], 0)]);
        Self { branches: vec![[0; 8]], by_content, free: Vec::new(), survivors: 1, reached: Vec::new() }
    }

    pub(crate) fn get(&self, state: State, register: Register) -> u64 {
        (0..LEVELS).fold(state.0.into(), |branch, level| self.branches[branch as usize][digit(register, level)])
    }

    pub(crate) fn node(&self, state: State, register: Register) -> Option<NodeId> {
        NodeId::from_bits(self.get(state, register))
    }

    /// `state` with one register changed.
    pub(crate) fn with(&mut self, state: State, register: Register, value: u64) -> State {
        let (mut path, mut entry) = ([0; LEVELS], u64::from(state.0));
        for (level, branch) in path.iter_mut().enumerate() {
            *branch = entry as usize;
            entry = self.branches[*branch][digit(register, level)];
        }
        if entry == value {
            return state;
        }
        let top = (0..LEVELS).rev().fold(value, |entry, level| {
            let mut branch = self.branches[path[level]];
            branch[digit(register, level)] = entry;
            self.intern(branch).into()
        });
        State(top as u32)
    }

    /// Frees what none of `in_use` needs, once enough has piled up to pay for visiting its `count` states.
    pub(crate) fn collect_garbage(&mut self, count: usize, in_use: impl Iterator<Item = State>) {
        if self.by_content.len() < 2 * self.survivors + count / 16 + 1024 {
            return;
        }
        self.reached.clear();
        self.reached.resize(self.branches.len(), 0);
        in_use.chain([State::EMPTY]).for_each(|state| self.reach(state.0 as usize, 0));
        self.by_content.retain(|_, &mut branch| {
            let is_needed = self.reached[branch as usize] != 0;
            self.free.extend((!is_needed).then_some(branch));
            is_needed
        });
        self.survivors = self.by_content.len();
    }

    fn reach(&mut self, branch: usize, level: usize) {
        let is_first_visit = self.reached[branch] & 1 << level == 0;
        self.reached[branch] |= 1 << level;
        if is_first_visit && level + 1 < LEVELS {
            self.branches[branch].into_iter().for_each(|below| self.reach(below as usize, level + 1));
        }
    }

    fn intern(&mut self, content: Branch) -> u32 {
        *self.by_content.entry(content).or_insert_with(|| {
            let branch = self.free.pop().unwrap_or_else(|| {
                self.branches.push(content);
                self.branches.len() as u32 - 1
            });
            self.branches[branch as usize] = content;
            branch
        })
    }
}

fn digit(register: Register, level: usize) -> usize {
    register.number() >> (3 * (LEVELS - 1 - level)) & 7
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_contents_are_one_state() {
        let (mut states, a, b) = (States::new(), Register::material(3), Register::timeline(31));
        let (only_a, only_b) = (states.with(State::EMPTY, a, 1), states.with(State::EMPTY, b, 2));
        let both = states.with(only_a, b, 2);
        assert_eq!(both, states.with(only_b, a, 1));
        assert_eq!([a, b, Register::material(4)].map(|register| states.get(both, register)), [1, 2, 0]);
        assert_eq!(states.with(only_a, a, 0), State::EMPTY);
    }

    #[test]
    fn garbage_stays_bounded_and_states_in_use_survive() {
        let mut states = States::new();
        let kept = states.with(State::EMPTY, Register::light(1), 2);
        for value in 1..20_000 {
            let passing = states.with(kept, Register::texture(7, value as u8), value);
            states.collect_garbage(2, [kept, passing].into_iter());
            assert_eq!(states.get(passing, Register::texture(7, value as u8)), value);
            assert_eq!(states.get(passing, Register::light(1)), 2);
        }
        assert!(states.branches.len() < 2000);
    }
}
