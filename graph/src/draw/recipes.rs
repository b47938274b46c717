//! How a binding is drawn: its program, mesh, textures and state, uploaded where the renderer lacks them.

use foldhash::HashMap;
use kulisse_resource::render::{Blend, Draw, FixedProgram, Mapping, Program, RenderError, Renderer};
use kulisse_resource::{Color, Library};

use super::materials::{self, Anisotropy};
use super::shaded::{Preparations, Shaded};
use super::shape_mesh;
use super::uploads::Uploads;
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

/// How the materials read their maps. A row can change while the plan stays.
#[derive(Default)]
pub(super) struct Mappings {
    pub(super) rows: Vec<Mapping>,
    places: HashMap<MaterialRef, u32>,
}

impl Mappings {
    pub(super) fn clear(&mut self) {
        self.rows.clear();
        self.places.clear();
    }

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

/// What it takes to make the recipes of one plan.
pub(super) struct RecipeMaker<'a> {
    pub(super) sources: &'a Sources<'a>,
    pub(super) uploads: &'a mut Uploads,
    pub(super) renderer: &'a mut dyn Renderer,
    pub(super) preparations: &'a mut Preparations,
    pub(super) mappings: &'a mut Mappings,
    pub(super) anisotropy: Anisotropy,
}

impl RecipeMaker<'_> {
    /// `None` if something that the binding needs is gone.
    pub(super) fn make(&mut self, binding: &Binding, material: &Material) -> Result<Option<Recipe>, RenderError> {
        let definitions = self.sources.definitions;
        let (program, has_shaders) = (definitions.program(material.program), definitions.has_shaders(material));
        let (draw, shaded) = match (binding.glyph_page, program) {
            (Some(page), _) if program.is_some() || has_shaders => (self.of_glyphs(binding, page, program)?, None),
            _ if has_shaders => {
                self.preparations.prepare(binding, material, self.sources, self.uploads, self.renderer)?.unzip()
            }
            (_, Some(&Program::Fixed(fixed))) => (self.of_fixed(binding, fixed)?, None),
            (_, Some(program)) => (self.of_maps(binding, material, program)?, None),
            (_, None) => (self.of_model(binding)?, None),
        };
        let Some(mut draw) = draw else { return Ok(None) };
        (draw.state, draw.is_deformed) = (material.state, binding.is_deformed);
        let &Material { sort_order, clear_color, clear_depth, .. } = material;
        Ok(Some(Recipe { draw, shaded, material: binding.material, sort_order, clear_color, clear_depth }))
    }

    fn untextured(&mut self, binding: &Binding, program: &Program) -> Result<Option<Draw>, RenderError> {
        let Some(mesh) = self.uploads.mesh(binding.shape, self.sources.library, self.renderer)? else {
            return Ok(None);
        };
        Ok(Some(Draw::new(self.uploads.program(program, self.renderer)?, mesh, 0..0)))
    }

    /// Only the fixed program reads distance fields, so it stands in for any other.
    fn of_glyphs(&mut self, binding: &Binding, page: u16, own: Option<&Program>) -> Result<Option<Draw>, RenderError> {
        let mut fixed = FixedProgram::default();
        fixed.coloring = true;
        if let Some(&Program::Fixed(own)) = own {
            fixed = own;
        }
        (fixed.textures, fixed.vertex_coloring) = ([true, false], false);
        let Some(mut draw) = self.untextured(binding, &Program::Fixed(fixed))? else { return Ok(None) };
        draw.textures[0] = Some(self.uploads.page(page, self.sources.pages, self.renderer)?);
        Ok(Some(draw))
    }

    fn of_fixed(&mut self, binding: &Binding, fixed: FixedProgram) -> Result<Option<Draw>, RenderError> {
        let &Sources { definitions, library, .. } = self.sources;
        let Some(mut draw) = self.untextured(binding, &Program::Fixed(fixed))? else { return Ok(None) };
        // A texture that the program ignores is left out, so that it splits no batch.
        for (unit, node) in binding.textures.into_iter().enumerate().filter(|&(unit, _)| fixed.textures[unit]) {
            draw.textures[unit] = self.uploads.texture_of(node, definitions, library, self.renderer)?.map(|(id, _)| id);
        }
        Ok(Some(draw))
    }

    /// With the maps of the program's node, or else with the current textures.
    fn of_maps(
        &mut self,
        binding: &Binding,
        material: &Material,
        program: &Program,
    ) -> Result<Option<Draw>, RenderError> {
        let &Sources { definitions, library, states, .. } = self.sources;
        let Some(mut draw) = self.untextured(binding, program)? else { return Ok(None) };
        let (read, shows_alpha) = (materials::maps_of(program), materials::shows_alpha(&material.state));
        let Some((owner, maps)) = material.program.zip(definitions.maps(material.program)) else {
            for &map in read {
                let node = states.node(binding.inputs, Register::texture(map.unit() as u8, 0));
                let adapt = |sampling| materials::as_map(sampling, map, shows_alpha);
                let texture = self.uploads.adapted_texture_of(node, adapt, definitions, library, self.renderer)?;
                draw.textures[map.unit()] = texture.map(|(id, _)| id);
            }
            return Ok(Some(draw));
        };
        for (map, texture) in maps.textures().filter(|(map, _)| read.contains(map)) {
            let mut sampling = materials::as_map(texture.sampling, map, shows_alpha);
            if maps.sampler.max_anisotropy == 0.0 {
                sampling = materials::with_anisotropy(sampling, self.anisotropy.usual);
            }
            draw.textures[map.unit()] = self.uploads.texture(&texture, sampling, library, self.renderer)?;
            draw.mapping = Some(self.mappings.row_for(MaterialRef::Node(owner), maps.mapping()));
        }
        Ok(Some(draw))
    }

    fn of_model(&mut self, binding: &Binding) -> Result<Option<Draw>, RenderError> {
        let library = self.sources.library;
        let Some((own, mesh)) = binding.material.in_library(library).zip(shape_mesh(binding.shape, library)) else {
            return Ok(None);
        };
        let program = materials::program_of(own, mesh);
        let Some(mut draw) = self.untextured(binding, &program)? else { return Ok(None) };
        for (map, texture) in materials::maps_of(&program).iter().filter_map(|&map| Some((map, own.texture(map)?))) {
            let sampling = materials::sampling_of(own, map, texture, self.anisotropy);
            let id = self.uploads.model_texture(binding.material, &texture.image, sampling, self.renderer)?;
            draw.textures[map.unit()] = Some(id);
        }
        let mapping = materials::mapping_of(own).filter(|_| !matches!(program, Program::Fixed(_)));
        draw.mapping = mapping.map(|mapping| self.mappings.row_for(binding.material, mapping));
        Ok(Some(draw))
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
