//! What nodes define, and which nodes place them.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use glam::UVec2;
use kulisse_resource::render::{Parameters, Program};
use kulisse_resource::shader::Shaders;
use kulisse_resource::{Handle, Setting, Sound};
use smallvec::SmallVec;

use super::{Is, Slot, Tree};
use crate::NodeId;
use crate::node::DefinitionKind;
use crate::node::definition::{
    Camera, Definition, Environment, FrameBuffer, Light, Maps, Material, Texture, Timeline, View,
};

#[derive(Default)]
pub(crate) struct Definitions {
    by_node: HashMap<NodeId, SmallVec<[Definition; 1]>>,
    cameras: HashSet<NodeId>,
    frame_buffers: HashSet<NodeId>,
    environments: HashSet<NodeId>,
    lights: HashSet<NodeId>,
    casting_lights: HashSet<NodeId>,
    targets: HashMap<NodeId, NodeId>,
    placers: HashMap<NodeId, HashSet<NodeId>>,
}

/// How much of the current state a material reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    /// The parameters, and the textures of the fixed program.
    Fixed,
    /// The parameters, and a texture for each map.
    Maps,
    /// Neither, for this node has its own.
    Own(NodeId),
    /// The parameters, and all textures and lights.
    Shaders,
}

impl Reading {
    /// `None` for what is no program.
    #[inline]
    pub(crate) fn of_program(definition: &Definition) -> Option<Self> {
        match definition {
            Definition::Program(Program::Fixed(_)) => Some(Self::Fixed),
            Definition::Program(Program::Shader(_)) | Definition::Stages(_) => Some(Self::Shaders),
            Definition::Program(_) => Some(Self::Maps),
            _ => None,
        }
    }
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
        maps: Maps => Maps,
        light: Light => Light,
        environment: Environment => Environment,
        timeline: Timeline => Timeline,
        sound: Sound => Option<Handle<Sound>>,
    }

    pub(crate) fn all(&self, node: NodeId) -> &[Definition] {
        self.by_node.get(&node).map_or(&[], |definitions| definitions)
    }

    /// Replaces one of a node's definitions by another of its kind, and returns it. That allocates nothing.
    pub(crate) fn replace(&mut self, node: NodeId, index: usize, new: &Definition) -> Option<Definition> {
        let old = self.by_node.get_mut(&node)?.get_mut(index).filter(|old| *old != new)?;
        if let Definition::Light(light) = new {
            _ = if light.casts_shadows { self.casting_lights.insert(node) } else { self.casting_lights.remove(&node) };
        }
        Some(std::mem::replace(old, new.clone()))
    }

    /// Replaces a node's definitions, and returns those before.
    pub(crate) fn set(&mut self, node: NodeId, definitions: &[Definition]) -> SmallVec<[Definition; 1]> {
        let defines = |kind| definitions.iter().any(|one| one.kind() == kind);
        let casts = definitions.iter().any(|one| matches!(one, Definition::Light(light) if light.casts_shadows));
        for (list, is_in) in [
            (&mut self.cameras, defines(DefinitionKind::Camera)),
            (&mut self.frame_buffers, defines(DefinitionKind::FrameBuffer)),
            (&mut self.environments, defines(DefinitionKind::Environment)),
            (&mut self.lights, defines(DefinitionKind::Light)),
            (&mut self.casting_lights, casts),
        ] {
            _ = if is_in { list.insert(node) } else { list.remove(&node) };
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

    /// In no particular order.
    pub(crate) fn lights(&self) -> impl Iterator<Item = (NodeId, &Light)> {
        self.lights.iter().filter_map(|&node| Some((node, self.light(node)?)))
    }

    /// Whether any light casts shadows, be it off.
    pub(crate) fn has_casting_lights(&self) -> bool {
        !self.casting_lights.is_empty()
    }

    /// In no particular order.
    pub(crate) fn environments(&self) -> impl Iterator<Item = (NodeId, &Environment)> {
        self.environments.iter().filter_map(|&node| Some((node, self.environment(node)?)))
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
        self.reading(material) == Reading::Shaders
    }

    #[inline]
    pub(crate) fn reading(&self, material: &Material) -> Reading {
        let Some(node) = material.program.filter(|_| material.script.is_none()) else {
            return if material.script.is_some() { Reading::Shaders } else { Reading::Fixed };
        };
        let all = self.all(node);
        match all.iter().find_map(Reading::of_program).unwrap_or(Reading::Fixed) {
            Reading::Maps if all.iter().any(|one| matches!(one, Definition::Maps(_))) => Reading::Own(node),
            reading => reading,
        }
    }

    /// Those of texture nodes and of maps.
    pub(crate) fn textures(&self) -> impl Iterator<Item = Texture> {
        self.by_node.keys().flat_map(|&node| {
            let of_maps = self.maps(node).into_iter().flat_map(Maps::textures).map(|(_, texture)| texture);
            self.texture(node).copied().into_iter().chain(of_maps)
        })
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

    /// The transform of the last visible node that places `target`, or else the world.
    pub(crate) fn placement(&self, target: NodeId, tree: &Tree) -> Slot {
        self.visible_placement(target, tree).unwrap_or(Slot::WORLD)
    }

    pub(crate) fn visible_placement(&self, target: NodeId, tree: &Tree) -> Option<Slot> {
        let visible = self.placers(target).flat_map(|placer| tree.occurrences_that(placer.home, Is::VISIBLE));
        visible.max_by_key(|occurrence| occurrence.label).map(|occurrence| occurrence.anchor)
    }
}
