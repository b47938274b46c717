//! Mistakes that break no rule, and would only show as something that does not move or is not seen.

mod cameras;
mod controllers;
mod shaders;
mod textures;

use kulisse_resource::render::Program;
use kulisse_resource::{Code, Diagnostic, Diagnostics, ModelMaterial, Shading};

use super::Scene;
use crate::NodeId;
use crate::node::Register;
use crate::tables::{Is, MaterialRef, OccurrenceId, Status};

/// A node at fault, and the warning about it.
type Finding = (OccurrenceId, Diagnostic);

impl Scene {
    /// Warnings about what is probably not meant, each with its fix, in document order.
    ///
    /// It judges the scene as it stands, so what is hidden is mostly passed over.
    pub fn lint(&mut self) -> Diagnostics {
        self.catch_up();
        let mut found = self.ignored_textures();
        found.extend(self.idle_controllers());
        found.extend(self.cameras_that_see_nothing());
        found.extend(self.stray_anchors());
        found.extend(self.neglected_models());
        found.extend(self.unlinked_programs().chain(self.unknown_uniforms()).chain(self.uneven_frame_buffers()));
        found.sort_by_key(|(home, _)| self.tree[*home].label);
        let mut warnings = Diagnostics::new();
        warnings.extend(found.into_iter().map(|(home, warning)| warning.at(self.location(home))));
        warnings
    }

    /// Once for each cause.
    pub(super) fn warn_about_skipped_geometry(&mut self) {
        let causes = [(Status::NoMaterial, "material", "Material"), (Status::NoCamera, "camera", "Camera")];
        for (cause, (status, thing, tag)) in causes.into_iter().enumerate() {
            if self.has_warned[cause] {
                continue;
            }
            let skipped = self.drawables.rows.iter().filter(|row| row.status == status);
            let Some(first) = skipped.map(|row| row.occurrence).min_by_key(|&at| self.tree[at].label) else {
                continue;
            };
            let home = self.tree.home(first);
            let message = format!("<{}> is not drawn, because no {thing} is current", self.type_of(home).tag());
            let warning = Diagnostic::warning(Code::NOT_DRAWN, message)
                .at(self.location(home))
                .with_help(format!("put it inside a <{tag}>, or after a <{tag}State> for the slot that is read"));
            self.diagnostics.push(warning);
            self.has_warned[cause] = true;
        }
    }

    fn program_of(&self, material: MaterialRef) -> Option<(NodeId, &Program)> {
        let node = self.definitions.material(material.node()).filter(|it| !self.definitions.has_shaders(it))?.program?;
        Some((node, self.definitions.program(node)?))
    }

    /// Those that are black for want of a light, or still for want of a timeline.
    fn neglected_models(&self) -> Vec<Finding> {
        let mut found = Vec::new();
        for figure in self.figures.rows.iter().flatten() {
            let (home, occurrence) = (figure.node.home, self.tree.visit(figure.node.home));
            if figure.is_running && figure.clip.is_some() && !figure.instance.autoplay && figure.clock.is_none() {
                let warning =
                    Diagnostic::warning(Code::NO_TIMELINE, "the model has no timeline, so its clip stands still");
                found.push((
                    home,
                    warning.with_help("give it `autoplay=\"yes\"`, or put it inside a <Timeline>".to_owned()),
                ));
            }
            let own = |drawable| self.drawables.binding(drawable)?.material.in_library(&self.library);
            // Metallic-roughness surfaces need no current light, and get the studio where there is none at all.
            let is_lit = |it: &ModelMaterial| it.script.is_none() && it.shading == Shading::Classic;
            if self.states.node(occurrence.findings.state_inside, Register::light(0)).is_none()
                && self.drawables.of(occurrence).filter_map(own).any(is_lit)
            {
                let warning = Diagnostic::warning(Code::NO_LIGHT, "the model is black, because no light is current");
                found.push((home, warning.with_help("put it inside a <Light>, or after a <LightState>".to_owned())));
            }
        }
        found
    }

    fn stray_anchors(&self) -> impl Iterator<Item = Finding> {
        let is_stray = |&home: &OccurrenceId| {
            self.tree.node(home).has_anchor && self.tree.occurrences_that(home, Is::ANCHORED).next().is_none()
        };
        let warning = Diagnostic::warning(Code::IGNORED_ANCHOR, "`anchor` does nothing outside an overlay")
            .with_help("put the node inside an <Overlay>".to_owned());
        self.layout.anchors.keys().copied().filter(is_stray).map(move |home| (home, warning.clone()))
    }
}
