//! Finds the pipeline and the textures of each draw, compiling what is missing.

use ash::vk;
use kulisse_resource::render::{Draw, Faces, Frame, LightKind, RenderError, TextureKind};

use crate::pipeline::{DrawConstants, PipelineKey, Pipelines, SAMPLED_UNITS, Variant};
use crate::store::Store;

/// What a draw binds besides its mesh.
#[derive(Clone, Copy)]
pub(super) struct Bindings {
    pub pipeline: vk::Pipeline,
    /// Of the units that the pipeline reads.
    pub textures: [Option<vk::DescriptorSet>; SAMPLED_UNITS],
    pub morphs: Option<vk::DescriptorSet>,
    pub constants: DrawConstants,
}

/// The bindings of each of a frame's draws; `None` for one that can show nothing. Its memory is reused.
#[derive(Default)]
pub(crate) struct Plan(pub(super) Vec<Option<Bindings>>);

impl Plan {
    pub(crate) fn make(
        &mut self,
        frame: &Frame<'_>,
        store: &Store,
        pipelines: &mut Pipelines,
    ) -> Result<(), RenderError> {
        let mut lights = Variant::empty();
        lights.set(Variant::POSITIONAL, frame.lights.rows.iter().any(|light| light.kind != LightKind::Directional));
        self.0.clear();
        for draw in frame.draws {
            let shows = !draw.instances.is_empty() && draw.state.faces != Faces::None;
            self.0.push(shows.then(|| bindings(draw, lights, store, pipelines)).transpose()?);
        }
        Ok(())
    }
}

fn bindings(draw: &Draw, lights: Variant, store: &Store, pipelines: &mut Pipelines) -> Result<Bindings, RenderError> {
    let mut variant = *store.programs.get(draw.program)? | lights;
    let (mut textures, mut texture_flags) = ([None; SAMPLED_UNITS], 0);
    let units = [(Variant::TEXTURE_0, Variant::CUBE_0), (Variant::TEXTURE_1, Variant::CUBE_1)];
    for (unit, (reads_unit, reads_cube)) in units.into_iter().enumerate() {
        match draw.textures[unit].filter(|_| variant.contains(reads_unit)) {
            Some(id) => {
                let texture = store.textures.get(id)?;
                textures[unit] = Some(texture.set());
                let is_field = texture.kind == TextureKind::DistanceField;
                texture_flags |= (u32::from(texture.premultiplied) | u32::from(is_field) << 1) << (2 * unit);
                variant.set(reads_cube, texture.kind == TextureKind::Cube);
            }
            // An empty unit is white, and multiplying by white is not sampling at all.
            None => variant -= reads_unit,
        }
    }

    let (mesh, alpha_cutoff) = (store.meshes.get(draw.mesh)?, draw.state.alpha_cutoff);
    let deformation = mesh.deformation.as_ref().filter(|_| draw.is_deformed);
    variant.set(Variant::DEFORMED, deformation.is_some());
    variant.set(Variant::ALPHA_TEST, alpha_cutoff > 0.0);
    if variant.contains(Variant::METALLIC_ROUGHNESS) {
        variant.set(Variant::VERTEX_COLORING, mesh.has_colors);
    }
    let (bones, morph_targets) = deformation.map_or((0, 0), |it| (it.bones, it.morph_targets));
    Ok(Bindings {
        pipeline: pipelines.graphics(PipelineKey::new(variant, mesh.topology, &draw.state))?,
        textures,
        morphs: deformation.map(|it| it.set),
        constants: DrawConstants { texture_flags, alpha_cutoff, bones, morph_targets },
    })
}
