//! Mistakes between the nodes for shaders and frame buffers, which none of them can see by itself.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};
use kulisse_resource::render::Program;
use kulisse_resource::shader::{ShaderProgram, Uniform};
use kulisse_resource::{Code, Diagnostic};

use super::Finding;
use crate::node::Register;
use crate::tables::MaterialRef;
use crate::{NodeId, Scene};

impl Scene {
    pub(super) fn unlinked_programs(&self) -> impl Iterator<Item = Finding> {
        self.definitions.linked_programs().filter_map(|(node, stages)| {
            let [vertex, fragment] = stages.map(|stage| self.definitions.shader(stage));
            let cause = match (vertex.and_then(|it| it.vertex.as_ref()), fragment.and_then(|it| it.fragment.as_ref())) {
                (None, _) => "it has no vertex stage".to_owned(),
                (_, None) => "it has no fragment stage".to_owned(),
                (Some(vertex), Some(fragment)) => {
                    ShaderProgram::link(vertex, fragment, |slot| slot.unit).err()?.to_string()
                }
            };
            Some((node.home, Diagnostic::warning(Code::NOT_DRAWN, format!("the program draws nothing: {cause}"))))
        })
    }

    /// State reaches far, so a value is only at fault if none of the programs that it is current for has its name.
    pub(super) fn unknown_uniforms(&self) -> Vec<Finding> {
        let reader = |(_, binding): (u32, crate::tables::Binding)| {
            Some((self.states.node(binding.inputs, Register::parameters(0))?, binding.material))
        };
        let mut known = HashMap::<NodeId, BTreeSet<&str>>::default();
        for (parameters, material) in self.drawables.bindings.held().filter_map(reader).collect::<HashSet<_>>() {
            known
                .entry(parameters)
                .or_default()
                .extend(self.uniforms_of(material).into_iter().map(|it| it.name.as_str()));
        }
        let unknown = |(node, names): (NodeId, BTreeSet<&str>)| {
            let name = &self.definitions.uniforms(node)?.iter().find(|it| !names.contains(it.name.as_str()))?.name;
            let warning = Diagnostic::warning(Code::BAD_VALUE, format!("the program has no uniform `{name}`"));
            Some((node.home, warning.suggesting(name, names)))
        };
        known.into_iter().filter_map(unknown).collect()
    }

    fn uniforms_of(&self, material: MaterialRef) -> Vec<&Uniform> {
        let (own, defined) = (material.in_library(&self.library), self.definitions.material(material.node()));
        let script = own.map(|own| &own.script).or(defined.map(|it| &it.script)).into_iter().flatten();
        let passes = script.flat_map(|it| &it.techniques).flat_map(|it| &it.passes).map(|pass| &pass.program);
        let program = defined.and_then(|it| it.program);
        let linked =
            if let Some(Program::Shader(linked)) = self.definitions.program(program) { Some(linked) } else { None };
        let shaders =
            self.definitions.stages(program).into_iter().flatten().filter_map(|&it| self.definitions.shader(it));
        let stages = shaders.flat_map(|it| [&it.vertex, &it.fragment]).flatten().flat_map(|stage| &stage.uniforms);
        passes.chain(linked).flat_map(|it| it.uniforms()).map(|(_, uniform)| uniform).chain(stages).collect()
    }

    pub(super) fn uneven_frame_buffers(&self) -> impl Iterator<Item = Finding> {
        self.definitions.frame_buffers().filter_map(|(node, buffer)| {
            let size_of = |texture| Some(self.definitions.texture(texture)?.size_as_target(self.viewport()));
            let message = match self.definitions.target_size(node, self.viewport()) {
                None => "the frame buffer has no texture, so its views draw nothing".to_owned(),
                Some(first) => {
                    let other = buffer.textures().filter_map(size_of).find(|&size| size != first)?;
                    format!(
                        "a texture of {}x{} is left out, since the first has {}x{}",
                        other.x, other.y, first.x, first.y
                    )
                }
            };
            Some((node.home, Diagnostic::warning(Code::NOT_DRAWN, message)))
        })
    }
}
