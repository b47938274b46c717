//! What nodes define, and which nodes place them.

use foldhash::{HashMap, HashSet};
use kulisse_resource::render::{Light, Parameters, Program};
use kulisse_resource::{Handle, Sound};
use smallvec::SmallVec;

use super::{Is, Slot, Tree};
use crate::NodeId;
use crate::node::definition::{Camera, Definition, Material, Texture, Timeline, View};

#[derive(Default)]
pub(crate) struct Definitions {
    by_node: HashMap<NodeId, SmallVec<[Definition; 1]>>,
    cameras: HashSet<NodeId>,
    targets: HashMap<NodeId, NodeId>,
    placers: HashMap<NodeId, HashSet<NodeId>>,
}

macro_rules! getters {
    ($($name:ident: $variant:ident => $type:ty,)*) => {$(
        pub(crate) fn $name(&self, node: impl Into<Option<NodeId>>) -> Option<&$type> {
            self.all(node.into()?).iter().find_map(|one| if let Definition::$variant(it) = one { Some(it) } else { None })
        }
    )*};
}

impl Definitions {
    getters! {
        view: View => View,
        camera: Camera => Camera,
        program: Program => Program,
        material: Material => Material,
        parameters: Parameters => Parameters,
        texture: Texture => Texture,
        light: Light => Light,
        timeline: Timeline => Timeline,
        sound: Sound => Option<Handle<Sound>>,
    }

    pub(crate) fn all(&self, node: NodeId) -> &[Definition] {
        self.by_node.get(&node).map_or(&[], |definitions| definitions)
    }

    /// Replaces a node's definitions, and returns those before.
    pub(crate) fn set(&mut self, node: NodeId, definitions: &[Definition]) -> SmallVec<[Definition; 1]> {
        if definitions.iter().any(|one| matches!(one, Definition::Camera(_))) {
            self.cameras.insert(node);
        } else {
            self.cameras.remove(&node);
        }
        let old = match definitions {
            [] => self.by_node.remove(&node),
            _ => self.by_node.insert(node, definitions.into()),
        };
        old.unwrap_or_default()
    }

    /// In no particular order.
    pub(crate) fn cameras(&self) -> impl Iterator<Item = NodeId> {
        self.cameras.iter().copied()
    }

    pub(crate) fn textures(&self) -> impl Iterator<Item = &Texture> {
        self.by_node.keys().filter_map(|&node| self.texture(node))
    }

    /// Sets or removes what `placer` places.
    #[inline]
    pub(crate) fn set_target(&mut self, placer: NodeId, target: Option<NodeId>) {
        if self.targets.get(&placer).copied() == target {
            return;
        }
        if let Some(old) = self.targets.remove(&placer)
            && let Some(placers) = self.placers.get_mut(&old)
        {
            placers.remove(&placer);
            if placers.is_empty() {
                self.placers.remove(&old);
            }
        }
        if let Some(target) = target {
            self.targets.insert(placer, target);
            self.placers.entry(target).or_default().insert(placer);
        }
    }

    pub(crate) fn placers(&self, target: NodeId) -> impl Iterator<Item = NodeId> {
        self.placers.get(&target).into_iter().flatten().copied()
    }

    /// The transform of the last visible node that places `target`.
    pub(crate) fn placement(&self, target: NodeId, tree: &Tree) -> Slot {
        let visible = self.placers(target).flat_map(|placer| tree.occurrences_that(placer.home, Is::VISIBLE));
        visible.max_by_key(|occurrence| occurrence.label).map_or(Slot::WORLD, |occurrence| occurrence.anchor)
    }
}
