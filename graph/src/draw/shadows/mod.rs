//! Shadow maps, as passes before those of all cameras.
//!
//! A camera's `receivers` say which `views` each light needs. Each view gets the `casters` that shade it, shrinks to
//! where their shadows can fall, and takes a place in the `atlas`.

mod atlas;
mod cascades;
mod casters;
mod hull;
mod lens;
mod receivers;
mod views;

use glam::Vec3A;
use kulisse_resource::render::{Comparison, LightKind, Pass, RenderError, Renderer, ShadowView, Target, TextureId};

use self::atlas::{MARGIN, Map, Packer};
use self::casters::{Caster, Casters};
use self::lens::Span;
use self::receivers::Receivers;
use self::views::{MOST_VIEWS, View, views_of};
use super::lights::{Casting, Lights};
use super::lists::Lists;
use super::plan::Plan;
use super::shots::Shot;
use super::surfaces::Surfaces;
use super::uploads::Uploads;
use crate::node::definition::Light;
use crate::tables::{Drawables, Transforms};

/// So many lamps of a frame have shadows. The others, which are farther from their cameras, shine without.
const MOST_LAMPS: usize = 64;

/// The most room that is set aside for instances, and for draws, before a frame needs it.
const MOST_ROOM: [usize; 2] = [1 << 24, 1 << 16];

/// The near plane of a light lies no nearer than this share of the depth of its casters, for the sake of precision.
const NEAREST: f32 = 1.0 / 4096.0;

/// What shadows are found in.
pub(super) struct Stage<'a> {
    pub(super) plan: &'a Plan,
    pub(super) surfaces: &'a Surfaces,
    pub(super) drawables: &'a Drawables,
    pub(super) transforms: &'a Transforms,
}

#[derive(Default)]
pub(super) struct Shadows {
    /// Those of all lamps in turn.
    pub(super) views: Vec<ShadowView>,
    /// The drawables of all maps in turn.
    pub(super) drawn: Vec<u32>,
    /// The most instances, draws and passes that a frame can need, until the next edit.
    pub(super) room: [usize; 3],
    maps: Vec<Map>,
    atlas: Option<TextureId>,
    casters: Casters,
    packer: Packer,
    /// The casters within reach of one light.
    near: Vec<Caster>,
}

impl Shadows {
    pub(super) fn forget_plan(&mut self) {
        self.casters.is_planned = false;
    }

    /// Gives the lamps that cast their shadows, and their cameras the atlas.
    pub(super) fn update(
        &mut self,
        lights: &mut Lights,
        shots: &mut [Shot],
        stage: &Stage<'_>,
        uploads: &mut Uploads,
        renderer: &mut dyn Renderer,
    ) -> Result<(), RenderError> {
        self.views.clear();
        self.drawn.clear();
        self.maps.clear();
        (self.room, self.atlas) = ([0; 3], None);
        if lights.casting_sources == 0 {
            uploads.targets.free_atlas(renderer);
            return Ok(());
        }
        if !self.casters.is_planned {
            self.casters.plan(stage.plan, uploads, renderer)?;
        }
        self.make_room(MOST_LAMPS.min(lights.casting_sources * shots.len()) * MOST_VIEWS, stage.drawables.rows.len());
        keep_nearest(lights, shots);

        for lamps in lights.casting.chunk_by(|a, b| a.shot == b.shot) {
            let shot = &shots[lamps[0].shot];
            let Some(receivers) = Receivers::new(shot, stage.drawables, stage.surfaces, stage.transforms) else {
                continue;
            };
            self.casters.gather(shot.node, stage.drawables);
            for casting in lamps {
                let (source, first) = (&lights.sources[casting.source], self.maps.len());
                self.add_maps(&source.settings, source.reach, &receivers);
                lights.lamps[casting.lamp].shadows = first as u32..self.maps.len() as u32;
            }
        }

        let (size, most_side) = (uploads.targets.atlas_size(), renderer.capabilities().max_texture_side);
        let size = (!self.maps.is_empty()).then(|| self.packer.pack(&mut self.maps, size, most_side)).flatten();
        self.atlas = size.map(|size| uploads.targets.atlas(size, renderer)).transpose()?;
        for casting in &lights.casting {
            match self.atlas {
                Some(_) => shots[casting.shot].lighting.shadow_map = self.atlas,
                None => lights.lamps[casting.lamp].shadows = 0..0,
            }
        }
        self.views.extend(self.maps.iter().filter(|_| self.atlas.is_some()).map(Map::shadow_view));
        Ok(())
    }

    pub(super) fn add_passes(&self, drawables: &Drawables, lists: &mut Lists) {
        let mut target = Target::default();
        target.depth = self.atlas;
        for (map, view) in self.maps.iter().zip(&self.views).filter(|(map, _)| map.span.is_some()) {
            let (test, farthest) =
                if map.view.lens.has_perspective { (Comparison::Greater, 0.0) } else { (Comparison::Less, 1.0) };
            let (first, draw_of) = (lists.draws.len() as u32, |&it: &u32| self.casters.draw_of(it, drawables));
            for alike in self.drawn[map.casters.clone()].chunk_by(|a, b| draw_of(a) == draw_of(b)) {
                let Some(draw) = draw_of(&alike[0]) else { continue };
                let draw = lists.draws.push_mut(self.casters.draws[draw as usize].clone());
                draw.instances = lists.order.len() as u32..(lists.order.len() + alike.len()) as u32;
                draw.state.depth_test = test;
                lists.order.extend_from_slice(alike);
            }
            let pass = lists.passes.push_mut(Pass::new(view.camera, first..lists.draws.len() as u32));
            (pass.label, pass.target, pass.viewport) = ("shadow", Some(target), Some(view.area));
            pass.clear_depth = Some(farthest);
        }
    }

    /// So that a turning camera never makes a later frame allocate. Pages that no frame comes to use cost no memory.
    fn make_room(&mut self, maps: usize, drawables: usize) {
        let ([instances, draws], kinds) = (MOST_ROOM, self.casters.draws.len());
        self.room = [instances.min(maps * drawables), draws.min(maps * kinds), maps];
        self.views.reserve(maps);
        self.maps.reserve(maps);
        self.packer.reserve(maps);
        self.drawn.reserve(self.room[0]);
        self.near.clear();
        self.near.reserve(drawables);
        self.casters.reserve(drawables);
    }

    /// Adds none if no shadow of the light is in view.
    fn add_maps(&mut self, light: &Light, reach: f32, receivers: &Receivers) {
        let (first, position) = (self.maps.len(), Vec3A::from(light.light.position));
        let mut casters = &self.casters.all;
        if reach.is_finite() {
            self.near.clear();
            self.near.extend(casters.iter().filter(|it| it.center.distance(position) < reach + it.radius));
            casters = &self.near;
        }
        if casters.is_empty() {
            return;
        }
        for view in views_of(light, reach, receivers, casters) {
            let start = self.drawn.len();
            let span = shade(&view, casters, receivers.ground.convex, &mut self.drawn);
            self.drawn.truncate(if span.is_some() { usize::MAX } else { start });
            self.maps.push(Map::new(view, span, start..self.drawn.len()));
        }
        if self.maps[first..].iter().all(|map| map.span.is_none()) {
            self.maps.truncate(first);
        }
    }
}

/// Of more lamps than can have shadows, keeps the directional ones and then those nearest to their cameras.
fn keep_nearest(Lights { casting, sources, .. }: &mut Lights, shots: &[Shot]) {
    if casting.len() > MOST_LAMPS {
        let distance = |casting: &Casting| {
            let (light, eye) = (&sources[casting.source].settings.light, shots[casting.shot].camera.world.translation);
            if light.kind == LightKind::Directional { -1.0 } else { eye.distance_squared(light.position.into()) }
        };
        casting
            .select_nth_unstable_by(MOST_LAMPS, |a, b| distance(a).total_cmp(&distance(b)).then(a.lamp.cmp(&b.lamp)));
        casting.truncate(MOST_LAMPS);
        casting.sort_unstable_by_key(|casting| casting.lamp);
    }
}

/// Appends the casters that may shade a view's receivers, and returns what its map must cover.
fn shade(view: &View, casters: &[Caster], convex_ground: Option<u32>, drawn: &mut Vec<u32>) -> Option<Span> {
    let all = Some(view.patch.all()).filter(|all| all.min.is_finite() && all.max.is_finite())?;
    // The filter also reads what passes close by.
    let margin = MARGIN * view.texel.max(2.0 * all.size() / view.size as f32);
    let ([min, max], far) = (all.sides(), all.max.z);
    let wide = Span::new([min - margin, max + margin], all.depths());
    let (mut ground, mut others) = (Span::EMPTY, Span::EMPTY);
    for caster in casters {
        let seen = view.lens.see(caster.center, caster.radius);
        if wide.shaded_by(seen).is_some() {
            let span = if Some(caster.drawable) == convex_ground { &mut ground } else { &mut others };
            *span = span.union(seen);
            drawn.push(caster.drawable);
        }
    }

    let both = ground.union(others);
    let shaded = [view.patch.ground.shaded_by(others), view.patch.others.shaded_by(both)];
    let shaded = shaded.into_iter().flatten().reduce(Span::union)?;
    let depths = if view.lens.has_perspective {
        let deepest = if others.max.z > 0.0 { others.max.z.min(far) } else { far };
        [both.min.z.max(deepest * NEAREST) * 0.9, far * 1.1]
    } else {
        let slack = (far - both.min.z) * 0.01 + 4.0 * margin.max_element();
        [both.min.z - slack, far + slack]
    };
    (depths[0] < depths[1] && (depths[1] - depths[0]).is_normal()).then(|| shaded.with_depths(depths))
}
