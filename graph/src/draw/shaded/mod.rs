//! Drawing with the shaders that content brings along.
//!
//! A plan prepares each material once, as a `routine`. A frame then goes through its passes and their `rounds`, and gives
//! each instance a row of uniforms, with the `values` that are automatic worked out.

mod rounds;
mod routine;
mod time;
mod values;

use std::sync::Arc;

use foldhash::HashMap;
use glam::UVec2;
use kulisse_resource::render::{Draw, RenderError, Renderer, TEXTURE_UNITS, TextureId};
use kulisse_resource::{Material, MaterialPass, Technique};

pub(super) use self::rounds::{Rounds, Scenery};
use self::routine::Routine;
pub(super) use self::time::Time;
pub(super) use self::values::{Eye, Lamp};
use super::recipes::Sources;
use super::uploads::Uploads;
use crate::NodeId;
use crate::node::{Register, definition};
use crate::tables::{Binding, MaterialRef};

const LIGHT_UNITS: usize = Register::LIGHT_UNITS as usize;

/// What a binding with shaders draws with.
pub(super) struct Shaded {
    routine: Arc<Routine>,
    /// The current ones, with their sizes.
    textures: [Option<(TextureId, UVec2)>; TEXTURE_UNITS],
    /// By unit: a place in [`Preparations::lights`].
    lights: [Option<u32>; LIGHT_UNITS],
    parameters: Option<NodeId>,
}

/// What the bindings of a plan share. The routines serve later plans too.
#[derive(Default)]
pub(super) struct Preparations {
    routines: HashMap<(MaterialRef, Option<Arc<str>>), Arc<Routine>>,
    /// Those that any binding reads, each with its place in a frame's list.
    pub(super) lights: HashMap<NodeId, u32>,
}

impl Preparations {
    /// `None` if the material has nothing to draw with.
    pub(super) fn prepare(
        &mut self,
        binding: &Binding,
        material: &definition::Material,
        Sources { definitions, library, states, .. }: &Sources<'_>,
        uploads: &mut Uploads,
        renderer: &mut dyn Renderer,
    ) -> Result<Option<(Draw, Shaded)>, RenderError> {
        let key = (binding.material, definitions.camera(binding.camera).and_then(|camera| camera.role.clone()));
        let known = self.routines.get(&key).map(|routine| &routine.material);
        let of_graph = || {
            let mut pass = MaterialPass::new(uploads.shader_program(material.program?, definitions)?);
            (pass.state, pass.iteration.sorts_lights) = (material.state, false);
            let is_same = |known: &&Arc<Material>| {
                let first = known.techniques.first().and_then(|technique| technique.passes.first());
                first.is_some_and(|it| Arc::ptr_eq(&it.program, &pass.program) && it.state == pass.state)
            };
            let known = known.filter(is_same).cloned();
            Some(known.unwrap_or_else(|| Arc::new(Material::new("", vec![Technique::new(vec![pass])]))))
        };
        let Some(script) = material.script.clone().or_else(of_graph) else { return Ok(None) };
        if known.is_none_or(|known| !Arc::ptr_eq(known, &script)) {
            let (is_script, role) = (material.script.is_some(), key.1.as_deref());
            let routine = Routine::new(script, is_script, role, binding.material, uploads, renderer)?;
            self.routines.insert(key.clone(), Arc::new(routine));
        }
        let routine = self.routines[&key].clone();
        let Some((program, mesh)) = routine.any_program().zip(uploads.mesh(binding.shape, library, renderer)?) else {
            return Ok(None);
        };

        let (current, mut textures) = (|register| states.node(binding.inputs, register), [None; TEXTURE_UNITS]);
        for (unit, texture) in (0..).zip(&mut textures).filter(|(unit, _)| routine.reads_current_texture(*unit)) {
            *texture = uploads.texture_of(current(Register::texture(unit, 0)), definitions, library, renderer)?;
        }
        let lights = std::array::from_fn(|unit| {
            let next = self.lights.len() as u32;
            current(Register::light(unit as u8)).map(|light| *self.lights.entry(light).or_insert(next))
        });
        let shaded = Shaded { routine, textures, lights, parameters: current(Register::parameters(0)) };
        Ok(Some((Draw::new(program, mesh, 0..0), shaded)))
    }
}
