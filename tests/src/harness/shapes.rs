//! Trees of several shapes.

use kulisse_animation::Transform;
use kulisse_graph::glam::Vec3;
use kulisse_graph::{NodeBuilder, NodeId, Scene};

use crate::Result;
use crate::inputs::{Rotations, hash, offset};

const DEPTH: usize = 20;

/// The parent in the peers' tree.
pub(crate) fn four_children(index: u32) -> Option<u32> {
    index.checked_sub(1).map(|earlier| earlier / 4)
}

/// `parent` names an earlier node, or else it is `above`.
pub(crate) fn grow(
    scene: &mut Scene,
    above: NodeId,
    count: u32,
    mut parent: impl FnMut(u32) -> Option<u32>,
    node: impl Fn(u32) -> NodeBuilder,
) -> Result<Vec<NodeId>> {
    let (mut nodes, rotations) = (Vec::with_capacity(count as usize), Rotations::default());
    for index in 0..count {
        let spawned = scene.spawn(parent(index).map_or(above, |parent| nodes[parent as usize]), &node(index))?;
        let transform = Transform { translation: offset(index), rotation: rotations.of(index, 0), scale: Vec3::ONE };
        scene.set_transform(*nodes.push_mut(spawned), transform)?;
    }
    Ok(nodes)
}

/// Each node hangs from a random earlier one. Then as many edits, in turn, remove a leaf, spawn one and move a subtree.
pub(crate) fn untidy(scene: &mut Scene, count: u32) -> Result<Vec<NodeId>> {
    let (mut draws, mut depths, root) = (0.., Vec::new(), scene.root());
    let mut below = |limit: usize| ((u64::from(hash(draws.next().unwrap_or(0), 0)) * limit as u64) >> 32) as usize;
    let parent = |index: u32| {
        let parent = std::iter::repeat_with(|| below(depths.len())).find(|&it| index == 0 || depths[it] < DEPTH);
        let parent = parent.filter(|_| index > 0);
        depths.push(parent.map_or(1, |parent| depths[parent] + 1));
        parent.map(|parent| parent as u32)
    };
    let mut nodes = grow(scene, root, count, parent, |_| NodeBuilder::new("Transform"))?;

    let mut edits = 0;
    while edits < count && count > 100 {
        let (index, other) = (below(nodes.len()), nodes[below(nodes.len())]);
        let (node, lineage) = (nodes[index], lineage(scene, other));
        match edits % 3 {
            0 if height(scene, node)? == 1 => scene.remove(nodes.swap_remove(index))?,
            1 if lineage.len() < DEPTH => {
                let spawned = *nodes.push_mut(scene.spawn(other, &NodeBuilder::new("Transform"))?);
                scene.set_translation(spawned, offset(edits))?;
            }
            2 if !lineage.contains(&node) && lineage.len() + height(scene, node)? <= DEPTH => {
                scene.reparent(node, other)?
            }
            _ => continue,
        }
        edits += 1;
    }
    Ok(nodes)
}

/// A node and those above it, but for the root.
fn lineage(scene: &Scene, node: NodeId) -> Vec<NodeId> {
    std::iter::successors(Some(node), |&node| scene.parent(node).ok()?).take_while(|&it| it != scene.root()).collect()
}

fn height(scene: &Scene, node: NodeId) -> Result<usize> {
    scene.children(node)?.try_fold(1, |most, child| Ok(most.max(1 + height(scene, child)?)))
}
