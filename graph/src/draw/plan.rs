//! How each binding is drawn, and in which group. This changes with edits, not with motion.
//!
//! A group is a stretch of the draw order. Within a camera and a layer there is one for each material that is not
//! sorted by depth, by `sortOrder` and then by first use, and a last one for everything that is. A model's own material
//! promises no order within it, so it has a group for each mesh, and a crowd is one draw for each of its parts.

use std::ops::Range;

use foldhash::HashMap;
use kulisse_resource::render::{Blend, Draw, FixedProgram, Mapping, Program, RenderError, Renderer};
use kulisse_resource::{Color, Library};

use super::materials::Anisotropy;
use super::shaded::{Preparations, Shaded};
use super::uploads::Uploads;
use super::{materials, shape_mesh};
use crate::NodeId;
use crate::node::Register;
use crate::node::definition::Material;
use crate::tables::{Binding, Definitions, Drawables, MaterialRef, States};
use crate::text::Pages;

pub(super) struct Recipe {
    /// Without instances.
    pub(super) draw: Draw,
    /// With this, only the mesh of the draw counts.
    pub(super) shaded: Option<Shaded>,
    pub(super) material: MaterialRef,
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
    first_place: (u64, u32),
    /// The bits of a node, or else a binding, which is lower than any of those.
    material: u64,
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

/// How the materials read their maps. A row can change while the plan stays.
#[derive(Default)]
pub(super) struct Mappings {
    pub(super) rows: Vec<Mapping>,
    places: HashMap<MaterialRef, u32>,
}

impl Mappings {
    fn row_for(&mut self, owner: MaterialRef, mapping: Mapping) -> u32 {
        *self.places.entry(owner).or_insert_with(|| {
            self.rows.push(mapping);
            self.rows.len() as u32 - 1
        })
    }

    pub(super) fn set(&mut self, node: NodeId, mapping: Mapping) {
        if let Some(&row) = self.places.get(&MaterialRef::Node(node)) {
            self.rows[row as usize] = mapping;
        }
    }
}

/// What planning reads.
pub(super) struct Sources<'a> {
    pub(super) drawables: &'a Drawables,
    pub(super) definitions: &'a Definitions,
    pub(super) states: &'a States,
    pub(super) pages: &'a Pages,
    pub(super) library: &'a Library,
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
        self.mappings.rows.clear();
        self.mappings.places.clear();
        for (row, binding) in sources.drawables.bindings.held() {
            let Some(material) = material_for(&binding, sources.definitions, sources.library) else { continue };
            let plain = |draw: Option<Draw>| draw.map(|draw| (draw, None));
            let draw = match sources.definitions.program(material.program) {
                program
                    if binding.glyph_page.is_some()
                        && (program.is_some() || sources.definitions.has_shaders(&material)) =>
                {
                    plain(draw_of(&binding, program.unwrap_or(&Program::Unlit), sources, uploads, renderer)?)
                }
                _ if sources.definitions.has_shaders(&material) => {
                    let prepared = self.preparations.prepare(&binding, &material, sources, uploads, renderer)?;
                    prepared.map(|(draw, shaded)| (draw, Some(shaded)))
                }
                Some(program @ Program::Fixed(_)) => plain(draw_of(&binding, program, sources, uploads, renderer)?),
                Some(program) => plain(self.draw_of_maps(&binding, &material, program, sources, uploads, renderer)?),
                None => plain(self.draw_of_model(&binding, sources.library, uploads, renderer)?),
            };
            let Some((mut draw, shaded)) = draw else { continue };
            (draw.state, draw.is_deformed) = (material.state, binding.is_deformed);
            let (sort_order, clear_color, clear_depth) =
                (material.sort_order, material.clear_color, material.clear_depth);
            self.recipes[row as usize] =
                Some(Recipe { draw, shaded, material: binding.material, sort_order, clear_color, clear_depth });

            let (camera, layer) =
                (binding.camera.to_bits(), material.layer_offset.saturating_add(binding.layer.into()));
            let mut group = Group { camera, layer, is_by_depth: true, sort_order: 0, first_place: (0, 0), material: 0 };
            if !material.sorts_by_depth {
                let first_place = sources.drawables.first_place(row);
                group = Group {
                    is_by_depth: false,
                    sort_order,
                    first_place,
                    material: binding.material.node().map_or(row.into(), NodeId::to_bits),
                    ..group
                };
            }
            self.members.push((group, row));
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

    /// With the maps of the program's node, or else with the current textures.
    fn draw_of_maps(
        &mut self,
        binding: &Binding,
        material: &Material,
        program: &Program,
        Sources { definitions, library, states, .. }: &Sources<'_>,
        uploads: &mut Uploads,
        renderer: &mut dyn Renderer,
    ) -> Result<Option<Draw>, RenderError> {
        let Some(mesh) = uploads.mesh(binding.shape, library, renderer)? else { return Ok(None) };
        let mut draw = Draw::new(uploads.program(program, renderer)?, mesh, 0..0);
        let (read, shows_alpha) = (materials::maps_of(program), materials::shows_alpha(&material.state));
        let Some((owner, maps)) = material.program.zip(definitions.maps(material.program)) else {
            for &map in read {
                let node = states.node(binding.inputs, Register::texture(map.unit() as u8, 0));
                let adapt = |sampling| materials::as_map(sampling, map, shows_alpha);
                let texture = uploads.adapted_texture_of(node, adapt, definitions, library, renderer)?;
                draw.textures[map.unit()] = texture.map(|(id, _)| id);
            }
            return Ok(Some(draw));
        };
        let usual = Anisotropy::new(self.anisotropy, renderer.capabilities()).usual;
        for (map, texture) in maps.textures().filter(|(map, _)| read.contains(map)) {
            let mut sampling = materials::as_map(texture.sampling, map, shows_alpha);
            if maps.sampler.max_anisotropy == 0.0 {
                sampling = materials::with_anisotropy(sampling, usual);
            }
            draw.textures[map.unit()] = uploads.texture(&texture, sampling, library, renderer)?;
            draw.mapping = Some(self.mappings.row_for(MaterialRef::Node(owner), maps.mapping()));
        }
        Ok(Some(draw))
    }

    fn draw_of_model(
        &mut self,
        binding: &Binding,
        library: &Library,
        uploads: &mut Uploads,
        renderer: &mut dyn Renderer,
    ) -> Result<Option<Draw>, RenderError> {
        let Some((own, mesh)) = binding.material.in_library(library).zip(shape_mesh(binding.shape, library)) else {
            return Ok(None);
        };
        let program = materials::program_of(own, mesh);
        let Some(mesh) = uploads.mesh(binding.shape, library, renderer)? else { return Ok(None) };
        let mut draw = Draw::new(uploads.program(&program, renderer)?, mesh, 0..0);
        let anisotropy = Anisotropy::new(self.anisotropy, renderer.capabilities());
        for (map, texture) in materials::maps_of(&program).iter().filter_map(|&map| Some((map, own.texture(map)?))) {
            let sampling = materials::sampling_of(own, map, texture, anisotropy);
            let id = uploads.model_texture(binding.material, &texture.image, sampling, renderer)?;
            draw.textures[map.unit()] = Some(id);
        }
        let mapping = materials::mapping_of(own).filter(|_| !matches!(program, Program::Fixed(_)));
        draw.mapping = mapping.map(|mapping| self.mappings.row_for(binding.material, mapping));
        Ok(Some(draw))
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

/// The material that a binding is drawn with. The glyphs of an outline font blend, whatever that says.
pub(crate) fn material_for(binding: &Binding, definitions: &Definitions, library: &Library) -> Option<Material> {
    let own = || binding.material.in_library(library).map(materials::state_of);
    let mut material = definitions.material(binding.material.node()).cloned().or_else(own)?;
    if let Some(script) = material.script.take_if(|_| binding.glyph_page.is_none()) {
        let role = definitions.camera(binding.camera).and_then(|camera| camera.role.as_deref());
        let first = script.techniques[script.choose(role, 0)?].passes.first()?;
        (material.state, material.sorts_by_depth) = (first.state, first.sorts_by_depth);
        material.script = Some(script);
    }
    if binding.glyph_page.is_some() {
        material.sorts_by_depth |= material.state.depth_write;
        material.state.depth_write = false;
        material.state.blend.get_or_insert_with(Blend::default);
    }
    Some(material)
}

fn draw_of(
    binding: &Binding,
    program: &Program,
    Sources { definitions, library, pages, .. }: &Sources<'_>,
    uploads: &mut Uploads,
    renderer: &mut dyn Renderer,
) -> Result<Option<Draw>, RenderError> {
    let Some(mesh) = uploads.mesh(binding.shape, library, renderer)? else { return Ok(None) };
    if let Some(page) = binding.glyph_page {
        let mut fixed = FixedProgram::default();
        fixed.coloring = true;
        fixed = if let Program::Fixed(own) = program { *own } else { fixed };
        (fixed.textures, fixed.vertex_coloring) = ([true, false], false);
        let mut draw = Draw::new(uploads.program(&Program::Fixed(fixed), renderer)?, mesh, 0..0);
        draw.textures[0] = Some(uploads.page(page, pages, renderer)?);
        return Ok(Some(draw));
    }
    let mut draw = Draw::new(uploads.program(program, renderer)?, mesh, 0..0);
    // A texture that the program ignores is left out, so that it splits no batch.
    let is_read = if let Program::Fixed(fixed) = program { fixed.textures } else { [false; 2] };
    for (unit, node) in binding.textures.into_iter().enumerate().filter(|&(unit, _)| is_read[unit]) {
        draw.textures[unit] = uploads.texture_of(node, definitions, library, renderer)?.map(|(id, _)| id);
    }
    Ok(Some(draw))
}
