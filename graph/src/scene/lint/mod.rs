//! Mistakes that break no rule, and would only show as something that does not move or is not seen.

mod shaders;

use foldhash::{HashMap, HashSet};
use glam::Vec3;
use kulisse_animation::{Channel, Channels};
use kulisse_resource::render::Program;
use kulisse_resource::{Code, Diagnostic, Diagnostics, ModelMaterial, Shading};

use super::Scene;
use crate::NodeId;
use crate::draw::maps_of;
use crate::draw::shots::Shot;
use crate::node::Register;
use crate::tables::{Is, MaterialRef, OccurrenceId, Status};

const COLOR_KEYS: [Channel; 5] =
    [Channel::Alpha, Channel::AmbientColor, Channel::DiffuseColor, Channel::SpecularColor, Channel::EmissiveColor];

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

    /// State reaches far, so a texture is only at fault if nothing that it is current for reads it.
    fn ignored_textures(&self) -> Vec<Finding> {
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

    fn idle_controllers(&self) -> Vec<Finding> {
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

    /// Some geometry is always out of sight. All of a camera's is a mistake, unless keys may yet bring it in.
    fn cameras_that_see_nothing(&self) -> Vec<Finding> {
        let shots = self.definitions.cameras().filter_map(|camera| Some((camera, (Shot::new(camera, self)?, None))));
        let mut blind: HashMap<_, (Shot, Option<(OccurrenceId, usize)>)> = shots.collect();
        let is_keyed = |at| {
            let mut path = self.tree.ancestors(at).chain([at]);
            path.any(|at| self.tree.node(self.tree.home(at)).controller.is_some())
        };
        blind.retain(|&camera, _| !self.definitions.placers(camera).any(|placer| is_keyed(placer.home)));
        for (drawable, bounds) in self.world_boxes() {
            let Some(camera) = self.drawables.binding(drawable).map(|binding| binding.camera) else { continue };
            let Some((shot, first)) = blind.get_mut(&camera) else { continue };
            let reach = |normal: Vec3| normal.dot(bounds.center()) + normal.abs().dot(bounds.half_size());
            let plane = shot.planes.iter().rposition(|plane| reach(plane.truncate()) + plane.w < 0.0);
            let at = self.drawables.rows[drawable as usize].occurrence;
            match plane.filter(|_| !is_keyed(at)) {
                Some(plane) => _ = first.get_or_insert((self.tree.home(at), plane)),
                None if blind.remove(&camera).is_some() && blind.is_empty() => break,
                None => {}
            }
        }
        let finding = |(camera, (_, first)): (NodeId, (Shot, Option<(OccurrenceId, usize)>))| {
            let (home, plane) = first?;
            let (place, help) = match plane {
                4 => (
                    "nearer than its near plane",
                    "a camera looks along -Z: move it back with a <CameraTransform posZ=\"…\">",
                ),
                5 => ("beyond its far plane", "raise the camera's `farPlane`"),
                _ => ("beside its view", "aim the camera at it, with `lookAtId` on its <CameraTransform>"),
            };
            let message =
                format!("the camera sees none of its geometry: this <{}> is {place}", self.type_of(home).tag());
            let warning = Diagnostic::warning(Code::NOT_DRAWN, message).with_help(help.to_owned());
            Some((home, warning.with_note(self.location(camera.home), "this is the camera")))
        };
        blind.into_iter().filter_map(finding).collect()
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
