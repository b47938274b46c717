//! The recipe of each binding, and its group. This changes with edits, not with motion.
//!
//! A group is a stretch of the draw order. Within a camera and a layer there is one for each material that is not
//! sorted by depth, by `sortOrder` and then by first use, and a last one for everything that is. A model's own material
//! promises no order within it, so it has a group for each mesh, and a crowd is one draw for each of its parts.

use std::ops::Range;

use kulisse_resource::render::{RenderError, Renderer};

use super::materials::Anisotropy;
use super::recipes::{Mappings, Recipe, RecipeMaker, Sources, material_for};
use super::shaded::Preparations;
use super::uploads::Uploads;
use crate::NodeId;
use crate::node::definition::Material;
use crate::tables::{Binding, Drawables};

/// Groups come in the order of these fields.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Group {
    camera: u64,
    layer: i32,
    pub(super) is_by_depth: bool,
    sort_order: i32,
    first_place: (u64, u32),
    /// The bits of a node, or else a binding, which is lower than any of those.
    material: u64,
}

impl Group {
    /// That of the binding in `row`, as if no other had its material.
    fn new(row: u32, binding: &Binding, material: &Material, drawables: &Drawables) -> Self {
        let (camera, layer) = (binding.camera.to_bits(), material.layer_offset.saturating_add(binding.layer.into()));
        if material.sorts_by_depth {
            return Self { camera, layer, is_by_depth: true, sort_order: 0, first_place: (0, 0), material: 0 };
        }
        Self {
            camera,
            layer,
            is_by_depth: false,
            sort_order: material.sort_order,
            first_place: drawables.first_place(row),
            material: binding.material.node().map_or(row.into(), NodeId::to_bits),
        }
    }
}

#[derive(Default)]
pub(super) struct Plan {
    /// By binding. `None` if something that it needs is gone.
    pub(super) recipes: Vec<Option<Recipe>>,
    /// By binding. One without a recipe has the number after the last group's.
    pub(super) group_of: Vec<u32>,
    pub(super) groups: Vec<Group>,
    /// By group: its binding, if it has only one.
    pub(super) only_binding: Vec<Option<u32>>,
    /// Such a material begins a pass each time that it comes up.
    pub(super) has_clearing_material: bool,
    /// Whether any group is sorted by depth.
    pub(super) has_depth_order: bool,
    pub(super) preparations: Preparations,
    pub(super) mappings: Mappings,
    /// What the scene has chosen.
    pub(super) anisotropy: Option<f32>,
    members: Vec<(Group, u32)>,
}

impl Plan {
    /// Whether the drawables of a binding are sorted by depth.
    #[inline]
    pub(super) fn is_by_depth(&self, binding: u32) -> bool {
        self.groups.get(self.group_of[binding as usize] as usize).is_some_and(|group| group.is_by_depth)
    }

    /// Lets go of the programs and textures that it holds.
    pub(super) fn clear(&mut self) {
        self.recipes.clear();
        self.preparations = Preparations::default();
    }

    pub(super) fn rebuild(
        &mut self,
        sources: &Sources<'_>,
        uploads: &mut Uploads,
        renderer: &mut dyn Renderer,
    ) -> Result<(), RenderError> {
        self.recipes.clear();
        self.preparations.lights.clear();
        self.recipes.resize_with(sources.drawables.bindings.values().len(), || None);
        self.members.clear();
        self.mappings.clear();
        let anisotropy = Anisotropy::new(self.anisotropy, renderer.capabilities());
        let (preparations, mappings) = (&mut self.preparations, &mut self.mappings);
        let mut maker = RecipeMaker { sources, uploads, renderer, preparations, mappings, anisotropy };
        for (row, binding) in sources.drawables.bindings.held() {
            let Some(material) = material_for(&binding, sources.definitions, sources.library) else { continue };
            let Some(recipe) = maker.make(&binding, &material)? else { continue };
            self.recipes[row as usize] = Some(recipe);
            self.members.push((Group::new(row, &binding, &material, sources.drawables), row));
        }
        self.has_clearing_material = self.recipes.iter().flatten().any(Recipe::clears);
        self.has_depth_order = self.members.iter().any(|(group, _)| group.is_by_depth);
        self.number_groups();
        Ok(())
    }

    /// The groups of one camera.
    pub(super) fn groups_of(&self, camera: NodeId) -> Range<usize> {
        let camera = camera.to_bits();
        self.groups.partition_point(|group| group.camera < camera)
            ..self.groups.partition_point(|group| group.camera <= camera)
    }

    fn number_groups(&mut self) {
        // The bindings of one material form one group, which stands where the first of them does.
        let identity = |(group, _): &(Group, u32)| Group { first_place: (0, 0), ..*group };
        self.members.sort_unstable_by_key(|member| (identity(member), member.0.first_place));
        for members in self.members.chunk_by_mut(|a, b| identity(a) == identity(b)) {
            let first = members[0].0;
            members.iter_mut().for_each(|(group, _)| *group = first);
        }
        self.members.sort_unstable();

        self.groups.clear();
        self.only_binding.clear();
        let groups = || self.members.chunk_by(|a, b| a.0 == b.0);
        self.group_of.clear();
        self.group_of.resize(self.recipes.len(), groups().count() as u32);
        for members in groups() {
            members.iter().for_each(|&(_, binding)| self.group_of[binding as usize] = self.groups.len() as u32);
            self.groups.push(members[0].0);
            self.only_binding.push((members.len() == 1).then_some(members[0].1));
        }
    }
}
