//! How each binding is drawn, and in which group. This changes with edits, not with motion.
//!
//! A group is a stretch of the draw order. Within a camera and a layer there is one for each material that is not
//! sorted by depth, by `sortOrder` and then by first use, and a last one for everything that is.

use std::ops::Range;

use kulisse_resource::render::{Draw, Program, RenderError, Renderer};
use kulisse_resource::{Color, Library};

use super::uploads::Uploads;
use crate::NodeId;
use crate::tables::{Binding, Definitions, Drawables, Tree};

pub(super) struct Recipe {
    pub(super) group: u32,
    /// Without instances.
    pub(super) draw: Draw,
    pub(super) material: NodeId,
    pub(super) sort_order: i32,
    pub(super) clear_color: Option<Color>,
    pub(super) clear_depth: Option<f32>,
}

impl Recipe {
    pub(super) fn clears(&self) -> bool {
        self.clear_color.is_some() || self.clear_depth.is_some()
    }
}

/// Groups come in the order of these fields.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Group {
    camera: u64,
    layer: i32,
    pub(super) is_by_depth: bool,
    sort_order: i32,
    first_label: u64,
    material: u64,
}

#[derive(Default)]
pub(super) struct Plan {
    /// By binding. `None` if something that it needs is gone.
    pub(super) recipes: Vec<Option<Recipe>>,
    pub(super) groups: Vec<Group>,
    /// Such a material begins a pass each time that it comes up.
    pub(super) has_clearing_material: bool,
    members: Vec<(Group, u32)>,
}

/// What planning reads.
pub(super) struct Sources<'a> {
    pub(super) drawables: &'a Drawables,
    pub(super) definitions: &'a Definitions,
    pub(super) tree: &'a Tree,
    pub(super) library: &'a Library,
}

impl Plan {
    pub(super) fn rebuild(
        &mut self,
        sources: &Sources<'_>,
        uploads: &mut Uploads,
        renderer: &mut dyn Renderer,
    ) -> Result<(), RenderError> {
        self.recipes.clear();
        self.recipes.resize_with(sources.drawables.bindings.values().len(), || None);
        self.members.clear();
        for (row, binding) in sources.drawables.bindings.held() {
            let Some(material) = sources.definitions.material(binding.material) else { continue };
            let Some(program) = sources.definitions.program(material.program) else { continue };
            let Some(mut draw) = draw_of(&binding, program, sources, uploads, renderer)? else { continue };
            draw.state = material.state;
            let (sort_order, clear_color, clear_depth) =
                (material.sort_order, material.clear_color, material.clear_depth);
            self.recipes[row as usize] =
                Some(Recipe { group: 0, draw, material: binding.material, sort_order, clear_color, clear_depth });

            let (camera, layer) =
                (binding.camera.to_bits(), material.layer_offset.saturating_add(binding.layer.into()));
            let mut group = Group { camera, layer, is_by_depth: true, sort_order: 0, first_label: 0, material: 0 };
            if !material.sorts_by_depth {
                let first_label = sources.drawables.first_label(row, sources.tree);
                group = Group {
                    is_by_depth: false,
                    sort_order,
                    first_label,
                    material: binding.material.to_bits(),
                    ..group
                };
            }
            self.members.push((group, row));
        }
        self.has_clearing_material = self.recipes.iter().flatten().any(Recipe::clears);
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
        let identity = |(group, _): &(Group, u32)| Group { first_label: 0, ..*group };
        self.members.sort_unstable_by_key(|member| (identity(member), member.0.first_label));
        for members in self.members.chunk_by_mut(|a, b| identity(a) == identity(b)) {
            let first = members[0].0;
            members.iter_mut().for_each(|(group, _)| *group = first);
        }
        self.members.sort_unstable();

        self.groups.clear();
        for &(group, binding) in &self.members {
            if self.groups.last() != Some(&group) {
                self.groups.push(group);
            }
            if let Some(recipe) = &mut self.recipes[binding as usize] {
                recipe.group = self.groups.len() as u32 - 1;
            }
        }
    }
}

fn draw_of(
    binding: &Binding,
    program: &Program,
    Sources { definitions, library, .. }: &Sources<'_>,
    uploads: &mut Uploads,
    renderer: &mut dyn Renderer,
) -> Result<Option<Draw>, RenderError> {
    let Some(mesh) = uploads.mesh(binding.shape, library, renderer)? else { return Ok(None) };
    let mut draw = Draw::new(uploads.program(program, renderer)?, mesh, 0..0);
    // A texture that the program ignores is left out, so that it splits no batch.
    let is_read = if let Program::Fixed(fixed) = program { fixed.textures } else { [false; 2] };
    for (unit, node) in binding.textures.into_iter().enumerate().filter(|&(unit, _)| is_read[unit]) {
        if let Some(texture) = definitions.texture(node) {
            draw.textures[unit] = uploads.texture(texture, library, renderer)?;
        }
    }
    Ok(Some(draw))
}
