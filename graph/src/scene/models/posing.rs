//! A frame's work on the figures that are awake.
//!
//! Each is advanced and posed by itself, on any thread. Then one thread hands on what concerns the rest of the scene.

#![allow(unsafe_code)]

use std::sync::Arc;

use glam::{Affine3A, Quat};
use kulisse_animation::{InstructionSet, Playback};

use super::Scene;
use crate::tables::{Definitions, Drawables, Figure, Is, Transforms, Tree};
use crate::workers::Parts;
use crate::{Event, Viewpoint};

/// The figures that a thread takes at a time.
const CHUNK: usize = 16;
/// Fewer are done sooner by one thread.
const SHARED_FIGURES: usize = 64;
/// Of the loops of a timeline in one tick, no more than these give events.
const MOST_LOOPS: u32 = 1 << 16;
/// Clips give no events once this many are waiting, since loops, marks and figures multiply each other.
const MOST_EVENTS: usize = 1 << 20;

bitflags::bitflags! {
    /// What is left to do for a figure. One with nothing is not touched again, so it stays in its thread's cache.
    #[derive(Clone, Copy)]
    struct Left: u8 {
        const STAY_AWAKE = 1;
        const HAND_ON_POSE = 1 << 1;
        const HAND_ON_STEP = 1 << 2;
    }
}

#[derive(Default)]
pub(in crate::scene) struct Posing {
    /// The seconds that the figures have yet to advance by.
    tick: Option<f64>,
    // Kept only for their storage.
    left: Vec<Left>,
    posed: Vec<u32>,
}

impl Posing {
    pub(in crate::scene) fn begin_tick(&mut self, seconds: f64) {
        self.tick = Some(seconds);
    }
}

/// What posing only reads.
struct Inputs<'a> {
    tick: Option<f64>,
    times: &'a [f32],
    set: InstructionSet,
    tree: &'a Tree,
    drawables: &'a Drawables,
    definitions: &'a Definitions,
    transforms: &'a Transforms,
    viewpoint: Option<Viewpoint>,
}

impl Inputs<'_> {
    fn step(&self, figure: &mut Figure) -> Left {
        let (mut left, mut is_stale) = (Left::empty(), std::mem::take(&mut figure.is_stale));
        if let Some(seconds) = self.tick.filter(|_| figure.is_running) {
            is_stale |= seconds > 0.0 && figure.animator.is_moving();
            figure.animator.advance(seconds);
            let has_events = figure.animator.playbacks().any(|playback| !playback.clip().events().is_empty());
            left.set(
                Left::HAND_ON_STEP,
                has_events || !figure.marks.is_empty() || figure.instance.root_motion.is_some(),
            );
        }
        let time =
            figure.clock.map(|clock| self.times[clock as usize] * figure.instance.speed + figure.instance.time_offset);
        if let Some((time, playback)) = time.zip(following(figure)) {
            is_stale |= playback.time() != playback.seek(time.into()).time();
        }
        let has_levels = figure.instance.lod_distance > 0.0 && figure.animator.playbacks().next().is_some();
        if has_levels {
            let level = self.level(figure);
            is_stale |= figure.animator.level() != level;
            figure.animator.set_level(level);
        }
        if is_stale && figure.wearer.is_none() {
            figure.pose(self.set);
        }
        let is_alone = figure.parts.is_empty() && figure.dependents.is_empty() && figure.wearer.is_none();
        left.set(Left::HAND_ON_POSE, is_stale && !is_alone);
        left.set(Left::STAY_AWAKE, figure.is_running && (time.is_some() || has_levels || figure.animator.is_moving()));
        left
    }

    /// By the nearest camera that draws it.
    fn level(&self, figure: &Figure) -> u8 {
        let distances = self.tree.occurrences_that(figure.node.home, Is::VISIBLE).filter_map(|found| {
            let camera = self.drawables.of(found).find_map(|drawable| self.drawables.binding(drawable))?.camera;
            let [eye, own] =
                [self.definitions.placement(camera, self.tree), found.anchor].map(|it| self.transforms.compose(it));
            let eye = self.viewpoint.filter(|it| it.camera == camera).map_or(eye, |it| it.placement);
            Some(eye.translation.distance(own.translation))
        });
        (distances.reduce(f32::min).unwrap_or(0.0) / figure.instance.lod_distance * 2.0).log2() as u8
    }
}

/// The playback that a timeline drives. Playing its clip by hand gives it a speed, and so frees it.
fn following(figure: &mut Figure) -> Option<&mut Playback> {
    figure.clock.and(figure.own_playback()).filter(|playback| playback.speed == 0.0)
}

fn room_in(events: &[Event]) -> usize {
    MOST_EVENTS.saturating_sub(events.len())
}

impl Scene {
    pub(in crate::scene) fn pose_figures(&mut self) {
        let (tick, count) = (self.posing.tick.take(), self.figures.awake.listed.len());
        if !std::mem::take(&mut self.figures.is_due) && tick.is_none() && self.clocks.changes().is_none() || count == 0
        {
            return;
        }
        let (mut left, mut posed) = (std::mem::take(&mut self.posing.left), std::mem::take(&mut self.posing.posed));
        left.resize(count, Left::empty());
        let Self { figures, tree, drawables, definitions, transforms, workers, .. } = self;
        let inputs = Inputs {
            tick,
            times: self.clocks.times(),
            set: self.instruction_set,
            tree,
            drawables,
            definitions,
            transforms,
            viewpoint: self.viewpoint,
        };
        let (awake, rows, outcomes) = (&figures.awake.listed, Parts::new(&mut figures.rows), Parts::new(&mut left));
        workers.for_each(count.div_ceil(CHUNK), count >= SHARED_FIGURES, |chunk| {
            let places = chunk * CHUNK..count.min((chunk + 1) * CHUNK);
            // SAFETY: chunks do not overlap, and each is taken once.
            for (outcome, &number) in unsafe { outcomes.part(places.clone()) }.iter_mut().zip(&awake[places]) {
                // SAFETY: a figure is listed once, so it lies in this chunk alone.
                let figure = &mut unsafe { rows.part(number as usize..number as usize + 1) }[0];
                *outcome = figure.as_mut().map_or(Left::empty(), |figure| inputs.step(figure));
            }
        });

        for (place, left) in left.iter().enumerate() {
            let number = self.figures.awake.listed[place];
            if left.contains(Left::HAND_ON_STEP) {
                self.give_events(number);
                let Figure { node, ref instance, .. } = self.figures[number];
                if instance.root_motion.is_some() {
                    self.played(node, |scene| scene.travel(number));
                }
            }
            posed.extend(left.contains(Left::HAND_ON_POSE).then_some(number));
            while let Some(number) = posed.pop() {
                self.hand_on_pose(number);
                posed.extend(self.figures[number].garments.iter().filter_map(|&garment| self.figures.find(garment)));
            }
        }
        let mut outcomes = left.iter();
        self.figures.awake.retain(|_| outcomes.next().is_some_and(|left| left.contains(Left::STAY_AWAKE)));
        (self.posing.left, self.posing.posed) = (left, posed);
    }

    fn hand_on_pose(&mut self, number: u32) {
        let Self { figures, tree, drawables, transforms, .. } = self;
        if let Some(wearer) = figures[number].wearer.as_ref().and_then(|(wearer, _)| figures.find(*wearer))
            && let Ok([Some(garment), Some(wearer)]) = figures.rows.get_disjoint_mut([number as usize, wearer as usize])
        {
            garment.pose_as(&wearer.matrices);
        }
        figures.unsent.add(number);
        let figure = &figures[number];
        let scale = Affine3A::from_scale(figure.instance.scale);
        for at in tree.occurrences(figure.node.home) {
            let mut next = tree.findings(at).first_drawable.get();
            for (part, state) in figure.model.parts.iter().zip(&figure.parts) {
                let Some((drawable, slot)) = next.and_then(|it| Some((it, drawables.own_anchor(it)?))) else { break };
                transforms.set_local_matrix(slot, scale * part.matrix(&figure.matrices));
                if state.palette.is_some() {
                    drawables.set_box(drawable, state.bounds.center(), state.bounds.half_size(), state.is_mirrored);
                }
                next = drawables.rows[drawable as usize].next.get();
            }
        }
        for &(shift, joint) in &figure.attachments {
            transforms.set_local_matrix(shift, scale * figure.matrices[joint.index()]);
        }
    }

    fn give_events(&mut self, number: u32) {
        let driven = following(&mut self.figures[number]).map(|playback| Arc::as_ptr(playback.clip()));
        let figure = &self.figures[number];
        let timeline = figure.clock.and_then(|clock| self.clocks.node_of(clock));
        let timeline = timeline.and_then(|node| self.clocks.timeline(node).zip(self.definitions.timeline(node)));
        for playback in figure.animator.playbacks() {
            let clip = playback.clip();
            let marks = figure.marks.iter().filter(|mark| mark.clip.as_deref().is_none_or(|name| name == clip.name()));
            let marks = marks.map(|mark| &mark.event);
            let emit = |name: &Arc<str>| Event::Clip(figure.node, name.clone());
            let Some((timeline, settings)) = timeline.filter(|_| driven == Some(Arc::as_ptr(clip))) else {
                let passed = playback.passed(clip.events().iter()).chain(playback.passed(marks));
                self.events.extend(passed.take(room_in(&self.events)).map(|it| emit(&it.name)));
                continue;
            };
            for event in clip.events().iter().chain(marks).filter(|event| (0.0..=clip.duration()).contains(&event.time))
            {
                let time = (event.time - figure.instance.time_offset) / figure.instance.speed - settings.time_offset;
                let passed = 0..timeline.times_passed(time.into()).min(MOST_LOOPS);
                self.events.extend(passed.take(room_in(&self.events)).map(|_| emit(&event.name)));
            }
        }
    }

    /// Moves the node as far as the root of its model has gone.
    fn travel(&mut self, number: u32) {
        let figure = &mut self.figures[number];
        let (home, travel) = (figure.node.home, figure.animator.take_root_motion());
        self.for_each_slot(home, |transforms, slot| {
            let mut local = transforms.local(slot);
            local.translation = transforms.local_matrix(slot).transform_point3(travel.translation);
            if travel.rotation != Quat::IDENTITY {
                local.rotation = (local.rotation * travel.rotation).normalize();
            }
            transforms.set_local(slot, local);
        });
    }

    /// Brings the palettes of the figures that are drawn up to date.
    pub(crate) fn write_palettes(&mut self) {
        let (crate::tables::Figures { unsent, rows, palettes, .. }, drawables) = (&mut self.figures, &self.drawables);
        unsent.retain(|number| {
            let Some(figure) = rows[number as usize].as_ref().filter(|figure| !figure.palette.is_empty()) else {
                return false;
            };
            let mut drawn = self.tree.occurrences(figure.node.home).flat_map(|at| drawables.of(self.tree.visit(at)));
            let is_seen = drawn.any(|drawable| drawables.is_drawn(drawable));
            if is_seen {
                figure.write_palette(palettes);
            }
            !is_seen
        });
    }
}
