//! What nodes define, and which nodes place them.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use glam::UVec2;
use kulisse_resource::render::{Light, Parameters, Program};
use kulisse_resource::shader::Shaders;
use kulisse_resource::{Handle, Setting, Sound};
use smallvec::SmallVec;

use super::{Is, Slot, Tree};
use crate::NodeId;
use crate::node::DefinitionKind;
use crate::node::definition::{Camera, Definition, FrameBuffer, Material, Texture, Timeline, View};

#[derive(Default)]
pub(crate) struct Definitions {
    by_node: HashMap<NodeId, SmallVec<[Definition; 1]>>,
    cameras: HashSet<NodeId>,
    frame_buffers: HashSet<NodeId>,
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
        shader: Shader => Shaders,
        stages: Stages => [Option<NodeId>; 2],
        uniforms: Uniforms => Arc<[Setting]>,
        frame_buffer: FrameBuffer => FrameBuffer,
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
        let defines = |kind| definitions.iter().any(|one| one.kind() == kind);
        for (list, kind) in
            [(&mut self.cameras, DefinitionKind::Camera), (&mut self.frame_buffers, DefinitionKind::FrameBuffer)]
        {
            _ = if defines(kind) { list.insert(node) } else { list.remove(&node) };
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

    /// In no particular order.
    pub(crate) fn frame_buffers(&self) -> impl Iterator<Item = (NodeId, &FrameBuffer)> {
        self.frame_buffers.iter().filter_map(|&node| Some((node, self.frame_buffer(node)?)))
    }

    /// That of the first texture of a frame buffer; `None` if it has none.
    pub(crate) fn target_size(&self, frame_buffer: NodeId, viewport: UVec2) -> Option<UVec2> {
        Some(self.frame_buffer(frame_buffer)?.textures().find_map(|node| self.texture(node))?.size_as_target(viewport))
    }

    /// The programs that are made of shaders, each with the nodes of its stages.
    pub(crate) fn linked_programs(&self) -> impl Iterator<Item = (NodeId, [Option<NodeId>; 2])> {
        self.by_node.keys().filter_map(|&node| Some((node, *self.stages(node)?)))
    }

    /// Whether a material draws with shaders, which read more of the state than the built-in programs do.
    #[inline]
    pub(crate) fn has_shaders(&self, material: &Material) -> bool {
        let is_shader =
            |one: &Definition| matches!(one, Definition::Stages(_) | Definition::Program(Program::Shader(_)));
        material.script.is_some() || material.program.is_some_and(|program| self.all(program).iter().any(is_shader))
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
