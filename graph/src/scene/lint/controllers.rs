//! Controllers whose keys do nothing.

use foldhash::HashMap;
use kulisse_animation::{Channel, Channels};
use kulisse_resource::render::Program;
use kulisse_resource::{Code, Diagnostic};

use super::Finding;
use crate::tables::{Is, OccurrenceId};
use crate::{NodeId, Scene};

const COLOR_KEYS: [Channel; 5] =
    [Channel::Alpha, Channel::AmbientColor, Channel::DiffuseColor, Channel::SpecularColor, Channel::EmissiveColor];

impl Scene {
    pub(super) fn idle_controllers(&self) -> Vec<Finding> {
        let mut colourless = None;
        let judge = |home| {
            let settings = self.controllers.settings(self.tree.node(home).controller);
            let clips = self.library.get(settings.animation?)?.clips();
            let keys = clips.iter().fold(Channels::NONE, |all, clip| all | clip.channels()) & settings.channels;
            let node_type = self.type_of(home);
            let warning = if self.lacks_timeline(home) {
                let help =
                    "put the node inside a <Timeline endTime=\"…\" startOnActivate=\"yes\"> of its unit and mask";
                Diagnostic::warning(Code::NO_TIMELINE, "the controller has no timeline, so its keys never apply")
                    .with_help(help.to_owned())
            } else if (keys & (node_type.driven_channels | node_type.traits.transform)).is_empty() {
                let help = match COLOR_KEYS.iter().any(|&channel| keys.contains(channel)) {
                    true => "colour keys belong on the <FixedParameters> or the <PbrMaterial> current for the geometry",
                    false => "move the controller to a node that takes them, such as a <ScaleTransform>",
                };
                let message = format!("<{}> takes none of the keys of its controller", node_type.tag());
                let is_judged = !keys.is_empty() && !self.tree.node(home).has_unknown_tag;
                is_judged.then(|| Diagnostic::warning(Code::IGNORED_KEYS, message).with_help(help.to_owned()))?
            } else {
                let node = self.tree.id(home);
                self.definitions
                    .parameters(node)
                    .filter(|_| COLOR_KEYS.iter().any(|&channel| keys.contains(channel)))?;
                let program = (*colourless.get_or_insert_with(|| self.colourless_parameters()).get(&node)?)?;
                Diagnostic::warning(Code::IGNORED_KEYS, "the colour keys do nothing, because colouring is off")
                    .with_note(self.location(program.home), "this is the program")
                    .with_help("give the program `coloringEnabled=\"yes\"`".to_owned())
            };
            Some((home, warning))
        };
        self.controllers.homes().filter_map(judge).collect()
    }

    fn lacks_timeline(&self, home: OccurrenceId) -> bool {
        // Where the logic pass does not get to, no timeline is current yet. Any that might become so will do.
        let may_get_one = |at| {
            let is_timeline = |above| self.definitions.timeline(self.tree.id(above)).is_some();
            self.tree[at].is & (Is::REACHED | Is::FROZEN) != Is::REACHED
                && (self.has_leaked_a_timeline || self.tree.ancestors(at).any(is_timeline))
        };
        let settings = self.controllers.settings(self.tree.node(home).controller);
        self.timeline_for(home, &settings).is_none() && !self.tree.occurrences(home).any(may_get_one)
    }

    /// For each set of parameters that is drawn with: a program that ignores it, or `None` if any uses it.
    fn colourless_parameters(&self) -> HashMap<NodeId, Option<NodeId>> {
        let mut verdicts = HashMap::default();
        for drawable in (0..self.drawables.rows.len() as u32).filter(|&drawable| self.drawables.is_in_use(drawable)) {
            let Some(parameters) = self.drawables.parameters_node(drawable) else { continue };
            let program = self.drawables.binding(drawable).and_then(|binding| self.program_of(binding.material));
            let ignoring = program.filter(|(_, program)| matches!(program, Program::Fixed(fixed) if !fixed.coloring));
            let verdict = verdicts.entry(parameters).or_insert(ignoring.map(|(node, _)| node));
            *verdict = verdict.filter(|_| ignoring.is_some());
        }
        verdicts
    }
}
