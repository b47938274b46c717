//! Textures that no program reads.

use foldhash::{HashMap, HashSet};
use kulisse_resource::render::Program;
use kulisse_resource::{Code, Diagnostic};

use super::Finding;
use crate::draw::maps_of;
use crate::node::Register;
use crate::{NodeId, Scene};

impl Scene {
    /// State reaches far, so a texture is only at fault if nothing that it is current for reads it.
    pub(super) fn ignored_textures(&self) -> Vec<Finding> {
        let (mut ignored, mut read, mut seen) = (HashMap::default(), HashSet::default(), HashSet::default());
        if self.definitions.textures().next().is_none() {
            return Vec::new();
        }
        for (row, drawable) in self.drawables.rows.iter().zip(0..).filter(|&(_, one)| self.drawables.is_in_use(one)) {
            let (state, binding) = (self.tree.findings(row.occurrence).state_inside, self.drawables.binding(drawable));
            if !seen.insert((state, binding)) || binding.is_some_and(|binding| binding.glyph_page.is_some()) {
                continue;
            }
            for unit in 0..Register::TEXTURE_UNITS {
                let program = binding.and_then(|binding| self.program_of(binding.material));
                let has_own_maps = program.is_some_and(|(node, _)| self.definitions.maps(node).is_some());
                let is_map = |program| maps_of(program).iter().any(|map| map.unit() == usize::from(unit));
                let current = |state| self.states.node(state, Register::texture(unit, 0));
                let (bound, is_read) = match binding.zip(program) {
                    Some((binding, (_, Program::Fixed(fixed)))) if unit < 2 => {
                        (binding.textures[usize::from(unit)], fixed.textures[usize::from(unit)])
                    }
                    Some((binding, (_, program)))
                        if !has_own_maps && !matches!(program, Program::Fixed(_)) && is_map(program) =>
                    {
                        (current(binding.inputs), true)
                    }
                    None => (current(binding.map_or(state, |binding| binding.inputs)), true),
                    _ => (current(state), false),
                };
                let Some(texture) = bound else { continue };
                match program.filter(|_| !is_read) {
                    Some((node, program)) => _ = ignored.entry(texture).or_insert((unit, node, program)),
                    // What is hidden may come to read it.
                    None => _ = read.insert(texture),
                }
            }
        }
        let ignored = ignored.into_iter().filter(|(texture, _)| !read.contains(texture) && self.contains(*texture));
        let finding = |(texture, (unit, node, program)): (NodeId, (u8, NodeId, &Program))| {
            let help = match (program, unit) {
                (Program::Fixed(_), 0 | 1) => format!("give the program `textureUnit{unit}Enabled=\"yes\"`"),
                (Program::Fixed(_), _) => "use unit 0 or 1, which are all that a <FixedProgram> reads".to_owned(),
                _ if self.definitions.maps(node).is_some() => {
                    "name the image on the <PbrMaterial>, as in `baseImageResourceId`".to_owned()
                }
                _ => "use one of the units 0 to 4, which hold the maps of a <PbrProgram>".to_owned(),
            };
            let message = format!("the texture is current in unit {unit}, which the program ignores");
            let warning = Diagnostic::warning(Code::IGNORED_TEXTURE, message).with_help(help);
            (texture.home, warning.with_note(self.location(node.home), "this is the program"))
        };
        ignored.map(finding).collect()
    }
}
