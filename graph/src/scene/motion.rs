//! Moving nodes, one at a time and in bulk.

use glam::{Affine3A, Quat, Vec3};
use kulisse_animation::Transform;
use kulisse_animation::wide::{Part, Scale, Translation};
use kulisse_resource::Bounds;

use super::{Scene, Selection};
use crate::tables::{Is, OccurrenceId, Slot, Transforms, Tree};
use crate::{NodeId, SceneError};

/// Declares the setters for one node, for many, and for a selection. `$part` makes a [`Part`] of a value.
macro_rules! setters {
    ($(#[$doc:meta])* $one:ident, $many:ident, $by:ident, $type:ty, $part:path) => {
        $(#[$doc])*
        #[inline]
        pub fn $one(&mut self, node: NodeId, value: $type) -> Result<(), SceneError> {
            self.$many([(node, value)])
        }

        #[doc = concat!("[`Scene::", stringify!($one), "`] for many nodes.")]
        ///
        /// It stops at the first node that is refused; those before it are set.
        #[inline]
        pub fn $many(&mut self, values: impl IntoIterator<Item = (NodeId, $type)>) -> Result<(), SceneError> {
            self.store(values.into_iter().map(|(node, value)| (node, $part(value))))
        }

        #[doc = concat!("[`Scene::", stringify!($one), "`] for each node of a selection, to the `value` of its index.")]
        ///
        /// `value` may be called in any order, more than once, and on several threads. For a node that is listed twice,
        /// the later index counts. If nodes are refused, the error is that of the first, and all others are set.
        #[inline]
        pub fn $by(&mut self, nodes: &mut Selection, value: impl Fn(usize) -> $type + Sync) -> Result<(), SceneError> {
            self.store_selected(nodes, &|index| $part(value(index)))
        }
    };
}

impl Scene {
    setters! {
        /// Sets the transform of a node relative to its parent. Its subtree inherits all of it, the scale too.
        ///
        /// Values are taken as they are. The rotation should have unit length; what is not finite is not drawn.
        set_transform, set_transforms, set_transforms_by, Transform, std::convert::identity
    }

    setters! {
        /// Sets the translation of a node relative to its parent.
        set_translation, set_translations, set_translations_by, Vec3, Translation
    }

    setters! {
        /// Sets the rotation of a node relative to its parent. It should have unit length.
        set_rotation, set_rotations, set_rotations_by, Quat, std::convert::identity
    }

    setters! {
        /// Sets the scale that a node and its subtree inherit. The `scaleFactor` of geometry comes on top of it.
        set_scale, set_scales, set_scales_by, Vec3, Scale
    }

    /// The transform of a node relative to its parent. The rotation of one with a raw matrix reads as the identity.
    pub fn transform(&self, node: NodeId) -> Result<Transform, SceneError> {
        Ok(self.transforms.local(self.tree[self.transforming(node)?].anchor))
    }

    /// From a node's space to the world, as of the last update. A node without a transform has its parent's.
    ///
    /// References do not count: this is where the node itself stands.
    pub fn world_transform(&self, node: NodeId) -> Result<Affine3A, SceneError> {
        Ok(self.transforms.world(self.tree[self.home(node)?].anchor))
    }

    /// A box in the world around all visible geometry outside overlays, as it stands now; `None` if there is none.
    pub fn bounds(&mut self) -> Option<Bounds> {
        self.catch_up();
        let boxes = self.world_boxes().filter(|&(drawable, _)| !self.is_on_screen(drawable));
        boxes.map(|(_, bounds)| bounds).reduce(Bounds::union)
    }

    /// Changes the transform of each occurrence of a node that has one.
    pub(super) fn for_each_slot(&mut self, home: OccurrenceId, change: impl Fn(&mut Transforms, Slot)) {
        if self.tree[home].is.contains(Is::TRANSFORMING) {
            self.tree.occurrences(home).for_each(|at| change(&mut self.transforms, self.tree[at].anchor));
            self.update_shortcut(home);
        }
    }

    /// Called whenever a node gains or loses a mirror, a raw matrix or its slot.
    pub(super) fn update_shortcut(&mut self, home: OccurrenceId) {
        let home_of_node = &self.tree[home];
        let is_simple = home_of_node.is.contains(Is::TRANSFORMING)
            && self.tree.next_mirror(home).is_none()
            && self.transforms.basis(home_of_node.anchor).is_none();
        self.tree.set_shortcut(home, is_simple.then_some(home_of_node.anchor));
    }

    #[inline(always)]
    fn store<T: Part>(&mut self, mut values: impl Iterator<Item = (NodeId, T)>) -> Result<(), SceneError> {
        while let Some((node, value)) = store_simple(&self.tree, &mut self.transforms, &mut values) {
            self.store_everywhere(node, value)?;
        }
        Ok(())
    }

    #[inline]
    fn store_selected<T: Part>(
        &mut self,
        selection: &mut Selection,
        value: &(impl Fn(usize) -> T + Sync),
    ) -> Result<(), SceneError> {
        selection.follow(&self.tree, &self.transforms);
        let mut strays = selection.strays.iter().map(|&index| (selection.nodes[index as usize], value(index as usize)));
        let mut outcome = Ok(());
        while let Err(error) = self.store(&mut strays) {
            outcome = outcome.and(Err(error));
        }
        self.transforms.write_planned(&selection.plan, value, self.instruction_set, &mut self.workers);
        outcome
    }

    #[cold]
    fn store_everywhere<T: Part>(&mut self, node: NodeId, value: T) -> Result<(), SceneError> {
        self.for_each_slot(self.transforming(node)?, |transforms, slot| {
            transforms.writer().write(slot, value);
            if T::HAS_ROTATION {
                transforms.set_basis(slot, None);
            }
        });
        Ok(())
    }

    fn transforming(&self, node: NodeId) -> Result<OccurrenceId, SceneError> {
        let home = self.home(node)?;
        if self.tree[home].is.contains(Is::TRANSFORMING) { Ok(home) } else { Err(SceneError::NoTransform(node)) }
    }
}

/// Stores values until it meets a node that has no shortcut, and returns that one.
#[inline]
fn store_simple<T: Part>(
    tree: &Tree,
    transforms: &mut Transforms,
    values: impl Iterator<Item = (NodeId, T)>,
) -> Option<(NodeId, T)> {
    let mut writer = transforms.writer();
    for (node, value) in values {
        match tree.shortcut(node) {
            Some(slot) => writer.write(slot, value),
            None => return Some((node, value)),
        }
    }
    None
}
