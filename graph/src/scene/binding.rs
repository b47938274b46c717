//! Gives what a node draws its rows, and the state that the walk has found there.

use glam::Vec3;
use kulisse_animation::Transform;
use kulisse_resource::render::Map;
use kulisse_resource::{Bounds, Limit};

use super::Scene;
use crate::draw::shape_bounds;
use crate::node::effects::Stated;
use crate::node::{Drawable, Register, Shape, Slots};
use crate::tables::{
    Binding, Figure, Findings, Is, MaterialRef, OccurrenceId, PartMaterial, Reading, Resolved, Role, State, States,
    Status, Tie, Visit,
};

impl Scene {
    /// Makes the occurrence's list of drawables match what its node draws. The parts of a model come first.
    pub(super) fn bind_drawables(&mut self, at: OccurrenceId, effects: &Stated) {
        let figure = self.tree[at].is.contains(Is::POSING).then(|| self.figures.find(self.tree.id(at))).flatten();
        let (parts, mut last) = (figure.map_or(0, |figure| self.figures[figure].parts.len()), None);
        for number in 0..parts + effects.drawables.len() {
            let Some(row) = self.drawable_after(at, last).or_else(|| self.add_drawable(at)) else { break };
            self.link_after(at, last, Some(row));
            match figure.filter(|_| number < parts) {
                Some(figure) => self.bind_part(at, row, figure, number),
                None => {
                    self.drawables.own_anchor(row).into_iter().for_each(|slot| self.transforms.free(slot));
                    let resolved = self.look_up_state(at, number, &effects.drawables[number - parts], None);
                    self.set_drawable(row, &resolved);
                }
            }
            last = Some(row);
        }
        if let surplus @ Some(_) = self.drawable_after(at, last) {
            self.link_after(at, last, None);
            self.drawables.free_list(surplus, &mut self.transforms);
        }
        if figure.is_some() {
            self.unsettle(self.tree.home(at));
        }
    }

    /// Posing then sets its transform and its box.
    fn bind_part(&mut self, at: OccurrenceId, row: u32, figure: u32, number: usize) {
        let Figure { model: contents, parts, instance, palette, .. } = &self.figures[figure];
        let (part, state, model, first_row) = (&contents.parts[number], parts[number], instance.model, palette.start);
        let mut drawable = Drawable::new(Shape::ModelMesh(model, part.mesh as u32));
        drawable.casts_shadows = instance.casts_shadows;
        let material = match (state.material, instance.slots) {
            (PartMaterial::Resource(material), _) => Some(MaterialRef::Resource(material)),
            (PartMaterial::Default, None) => Some(MaterialRef::OfModel(model, part.material as u32)),
            (PartMaterial::Current(slots), _) | (_, Some(slots)) => {
                drawable.slots = slots;
                None
            }
        };
        let mut resolved = self.look_up_state(at, number, &drawable, material);
        resolved.role = state.palette.map_or(Role::RigidPart, |first| Role::DeformedPart(first_row + first));
        resolved.status = match resolved.status {
            _ if state.is_hidden => Status::Hidden,
            Status::Bound(binding) => Status::Bound(Binding { is_deformed: state.palette.is_some(), ..binding }),
            other => other,
        };
        resolved.anchor = match self.drawables.own_anchor(row) {
            Some(slot) => self.transforms.reparent(slot, resolved.anchor),
            None => self.transforms.allocate(resolved.anchor, Transform::IDENTITY, None),
        };
        self.set_drawable(row, &resolved);
        // The row of colours may be older than the resource.
        if let Some(own) = material.and_then(|material| material.in_library(&self.library)) {
            self.drawables.parameters.set(material, own.parameters);
        }
    }

    #[inline]
    fn set_drawable(&mut self, row: u32, resolved: &Resolved<'_>) {
        let node = resolved.parameters.and_then(MaterialRef::node);
        self.drawables.set(row, resolved, || self.definitions.parameters(node).copied().unwrap_or_default());
    }

    fn add_drawable(&mut self, at: OccurrenceId) -> Option<u32> {
        if self.drawables.len() < self.limits.nodes as usize {
            return Some(self.drawables.allocate(at));
        }
        let message = format!("the scene has {} drawables, which is the limit, so this is left out", self.limits.nodes);
        self.diagnostics.push(Limit::Nodes.refusal(message).into_warning().at(self.location(self.tree.home(at))));
        None
    }

    fn drawable_after(&self, at: OccurrenceId, drawable: Option<u32>) -> Option<u32> {
        drawable.map_or(self.tree.findings(at).first_drawable, |it| self.drawables.rows[it as usize].next).get()
    }

    fn link_after(&mut self, at: OccurrenceId, drawable: Option<u32>, next: Option<u32>) {
        match drawable {
            Some(drawable) => self.drawables.rows[drawable as usize].next = next.into(),
            None => self.tree.set_findings(at, Findings { first_drawable: next.into(), ..self.tree.findings(at) }),
        }
    }

    /// `own` takes the place of the current material, parameters and textures.
    #[inline]
    fn look_up_state<'a>(
        &mut self,
        at: OccurrenceId,
        part: usize,
        drawable: &'a Drawable,
        own: Option<MaterialRef>,
    ) -> Resolved<'a> {
        let Visit { label, anchor, is, findings: Findings { state_inside: state, depth_order, .. } } =
            self.tree.visit(at);
        let Drawable { shape, glyph_page, slots, .. } = *drawable;
        let Self { states, definitions, library, .. } = self;
        let mut parameters =
            own.or_else(|| states.node(state, Register::parameters(slots.parameters)).map(MaterialRef::Node));
        let light = states.node(state, Register::light(0));
        let mut bind = || {
            let current = |register| states.node(state, register);
            let of_node = || {
                let node = current(Register::material(slots.material))?;
                let material = definitions.material(node)?;
                Some((MaterialRef::Node(node), material.camera_slot, definitions.reading(material)))
            };
            let of_model = |own: MaterialRef| {
                let has_script = own.in_library(library).is_some_and(|it| it.script.is_some());
                (own, 0, if has_script { Reading::Shaders } else { Reading::Fixed })
            };
            let Some((material, camera_slot, reading)) = own.map(of_model).or_else(of_node) else {
                return Status::NoMaterial;
            };
            let Some(camera) = current(Register::camera(camera_slot)) else { return Status::NoCamera };
            let layer = states.get(state, Register::LAYER) as u8;
            let texture = |unit| current(Register::texture(unit, slots.textures[usize::from(unit)]));
            let (textures, inputs) = match reading {
                Reading::Own(node) => {
                    parameters = Some(MaterialRef::Node(node));
                    ([None; 2], State::EMPTY)
                }
                Reading::Shaders => ([None; 2], shader_inputs(states, state, slots)),
                _ if glyph_page.is_some() || own.is_some() => ([None; 2], State::EMPTY),
                Reading::Maps => ([None; 2], map_inputs(states, state, slots)),
                Reading::Fixed => ([texture(0), texture(1)], State::EMPTY),
            };
            Status::Bound(Binding { camera, layer, material, textures, inputs, glyph_page, shape, is_deformed: false })
        };
        let bounds = shape_bounds(shape, library);
        let status = if is.contains(Is::VISIBLE) && bounds.is_some() { bind() } else { Status::Hidden };
        Resolved {
            drawable,
            bounds: bounds.unwrap_or(Bounds { min: Vec3::ZERO, max: Vec3::ZERO }),
            anchor,
            tie: Tie { label, part: part as u32, depth_order },
            status,
            role: Role::Plain,
            parameters,
            light,
        }
    }
}

/// See [`Binding::inputs`].
#[inline(never)]
fn shader_inputs(states: &mut States, state: State, slots: Slots) -> State {
    let lights = (0..Register::LIGHT_UNITS).map(|unit| [Register::light(unit); 2]);
    let textures = (0..).zip(slots.textures).map(|(unit, slot)| [slot, 0].map(|slot| Register::texture(unit, slot)));
    let moves = lights.chain(textures).chain([[slots.parameters, 0].map(Register::parameters)]);
    moves.fold(State::EMPTY, |inputs, [from, to]| states.with(inputs, to, states.get(state, from)))
}

/// See [`Binding::inputs`].
#[inline(never)]
fn map_inputs(states: &mut States, state: State, slots: Slots) -> State {
    (0..Map::ALL.len() as u8).zip(slots.textures).fold(State::EMPTY, |inputs, (unit, slot)| {
        states.with(inputs, Register::texture(unit, 0), states.get(state, Register::texture(unit, slot)))
    })
}
