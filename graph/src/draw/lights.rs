//! The lights that are on, and those of them that each camera sees.
//!
//! Which are on, and where their transforms lie, is looked up after an edit. A frame only reads those transforms.

use glam::{Affine3A, Vec3, Vec4};
use kulisse_animation::JointId;
use kulisse_resource::render::{self, Environment, Lamp};

use super::shots::Shot;
use super::surfaces::{LitBy, Surfaces};
use crate::NodeId;
use crate::node::definition::Light;
use crate::tables::{Definitions, Figures, Is, LightRef, SharedRows, Slot, Transforms, Tree};

type Rows = SharedRows<Option<LightRef>, render::Light>;

/// What the lights are found in.
pub(super) struct Fixtures<'a> {
    pub(super) definitions: &'a Definitions,
    pub(super) figures: &'a Figures,
    pub(super) tree: &'a Tree,
    pub(super) transforms: &'a Transforms,
}

impl Fixtures<'_> {
    /// The light of a node as it stands, be it off, and its transform.
    pub(super) fn light_of(&self, node: NodeId) -> Option<(render::Light, Affine3A)> {
        let light = self.definitions.light(node)?.light;
        let world = self.transforms.world(self.definitions.placement(node, self.tree));
        Some((placed(light, &world), world))
    }
}

/// A light that is on.
pub(super) struct Source {
    /// As it stands in this frame.
    pub(super) settings: Light,
    pub(super) reach: f32,
    /// The row that it holds in the table of lights.
    row: u32,
    slot: Slot,
    /// The figure that it belongs to, and its node there.
    joint: Option<(u32, JointId)>,
    /// Ascends in document order.
    place: (u64, u32),
}

/// A lamp that casts shadows, by its places in three lists.
pub(super) struct Casting {
    pub(super) lamp: usize,
    pub(super) shot: usize,
    pub(super) source: usize,
}

#[derive(Default)]
pub(super) struct Lights {
    pub(super) may_have_changed: bool,
    /// Those of all cameras in turn.
    pub(super) lamps: Vec<Lamp>,
    pub(super) casting: Vec<Casting>,
    /// None unless some surface or shadow needs them.
    pub(super) sources: Vec<Source>,
    /// How many of them cast shadows.
    pub(super) casting_sources: usize,
    /// By row: whether a source holds it.
    is_held: Vec<bool>,
    is_needed: bool,
    /// Whether there is any light, be it off.
    has_any: bool,
    /// Kept only for its storage.
    former: Vec<Source>,
}

impl Lights {
    /// Brings the table of lights up to date.
    pub(super) fn update(&mut self, fixtures: &Fixtures<'_>, surfaces: &Surfaces, rows: &mut Rows) {
        let is_needed = surfaces.any_needs_all_lamps() || fixtures.definitions.has_casting_lights();
        let is_edited = std::mem::take(&mut self.may_have_changed) && is_needed;
        if std::mem::replace(&mut self.is_needed, is_needed) != is_needed || is_edited {
            self.find_sources(fixtures, rows);
        }
        for source in &mut self.sources {
            let mut world = fixtures.transforms.world(source.slot);
            if let Some((figure, joint)) = source.joint {
                let figure = &fixtures.figures[figure];
                world = world * Affine3A::from_scale(figure.instance.scale) * figure.matrices[joint.index()];
            }
            source.settings.light = placed(source.settings.light, &world);
            rows.set_row(source.row, source.settings.light);
        }
        rows.set_each(
            |row| self.is_held.get(row as usize) == Some(&true),
            |key| match key {
                Some(LightRef::Node(node)) => fixtures.light_of(node).map_or(render::Light::OFF, |(light, _)| light),
                _ => render::Light::OFF,
            },
        );
    }

    /// Gives each camera its lamps.
    pub(super) fn cull(&mut self, shots: &mut [Shot], surfaces: &Surfaces, rows: &Rows) {
        self.lamps.clear();
        self.casting.clear();
        if !self.is_needed {
            return;
        }
        self.lamps.reserve(shots.len() * self.sources.len());
        self.casting.reserve(shots.len() * self.casting_sources);
        for (number, shot) in shots.iter_mut().enumerate() {
            let (lit_by, first) = (surfaces.of(shot.node), self.lamps.len() as u32);
            for (index, source) in self.sources.iter().enumerate().filter(|_| lit_by != LitBy::Nothing) {
                let Light { light, mask, casts_shadows, .. } = &source.settings;
                let is_heeded = lit_by == LitBy::AllLamps || *casts_shadows && rows.holders(source.row) > 1;
                if !is_heeded || mask & shot.settings.light_mask == 0 {
                    continue;
                }
                let is_near = source.reach > 0.0 && shot.touches(light.position, source.reach);
                let casting = Casting { lamp: self.lamps.len(), shot: number, source: index };
                self.casting.extend((is_near && *casts_shadows).then_some(casting));
                if is_near || Vec4::from(light.ambient).truncate() != Vec3::ZERO {
                    self.lamps.push(Lamp::new(source.row));
                }
            }
            shot.lighting.lamps = first..self.lamps.len() as u32;
            if lit_by == LitBy::AllLamps && !self.has_any {
                shot.lighting.environment.get_or_insert_with(Environment::default);
            }
        }
    }

    /// The former sources let go of their rows last, so a light that stays on keeps its row.
    fn find_sources(&mut self, fixtures: &Fixtures<'_>, rows: &mut Rows) {
        std::mem::swap(&mut self.sources, &mut self.former);
        self.has_any = false;
        if self.is_needed {
            self.add_nodes(fixtures, rows);
            self.add_models(fixtures, rows);
        }
        self.sources.sort_unstable_by_key(|source| source.place);
        self.casting_sources = self.sources.iter().filter(|source| source.settings.casts_shadows).count();
        self.is_held.clear();
        for source in &self.sources {
            self.is_held.resize(self.is_held.len().max(source.row as usize + 1), false);
            self.is_held[source.row as usize] = true;
        }
        self.former.drain(..).for_each(|source| rows.release(source.row));
    }

    fn add_nodes(&mut self, &Fixtures { definitions, tree, .. }: &Fixtures<'_>, rows: &mut Rows) {
        for (node, &settings) in definitions.lights() {
            self.has_any = true;
            let row = rows.exchange(None, Some(LightRef::Node(node)), || render::Light::OFF);
            let own_holds = 1 + u32::from(self.is_held.get(row as usize) == Some(&true));
            let slot = definitions.visible_placement(node, tree).or_else(|| {
                let is_unplaced = definitions.placers(node).next().is_none();
                (is_unplaced && (rows.holders(row) > own_holds || tree.is_shown(node.home))).then_some(Slot::WORLD)
            });
            let Some(slot) = slot.filter(|_| tree.node(node.home).flags.visible) else {
                rows.release(row);
                continue;
            };
            let (reach, place) = (settings.light.reach(), (tree[node.home].label, 0));
            self.sources.push(Source { settings, reach, row, slot, joint: None, place });
        }
    }

    fn add_models(&mut self, &Fixtures { figures, tree, .. }: &Fixtures<'_>, rows: &mut Rows) {
        let figures = (0..).zip(&figures.rows).filter_map(|(number, figure)| Some((number, figure.as_ref()?)));
        for (number, figure) in figures.filter(|(_, figure)| figure.instance.light_mask != 0) {
            for (index, own) in (0..).zip(&figure.model.lights) {
                self.has_any = true;
                if figure.model.skeleton().lineage(own.node).any(|above| figure.hidden.contains(&above)) {
                    continue;
                }
                let (mask, casts_shadows) = (figure.instance.light_mask, figure.instance.lights_cast_shadows);
                let settings = Light { light: own.light, mask, casts_shadows, ..Light::default() };
                for at in tree.occurrences(figure.node.home).filter(|&at| tree[at].is.contains(Is::VISIBLE)) {
                    self.sources.push(Source {
                        settings,
                        reach: own.light.reach(),
                        row: rows.exchange(None, Some(LightRef::OfModel(at, index)), || render::Light::OFF),
                        slot: tree[at].anchor,
                        joint: Some((number, own.node)),
                        place: (tree[at].label, index),
                    });
                }
            }
        }
    }
}

#[inline]
fn placed(mut light: render::Light, world: &Affine3A) -> render::Light {
    light.position = world.translation.into();
    light.direction = Vec3::from(-world.z_axis).normalize_or(Vec3::NEG_Z);
    light
}
