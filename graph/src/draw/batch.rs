//! Puts what is in view into drawing order, and merges neighbours into instanced draws.

use std::ops::Range;

use kulisse_animation::LANES;

use super::lists::Lists;
use super::plan::Plan;
use super::shaded::{Eye, Rounds, Scenery};
use super::shadows::Shadows;
use super::shots::Shot;
use super::sort::{DepthSorter, Item};
use super::targets::Targets;
use super::wireframe::Wires;
use crate::tables::{Drawables, MaterialRef, Tie, extend_ranges, lanes};

const DISORDERED: (u64, u32) = (u64::MAX, u32::MAX);

#[derive(Default)]
pub(super) struct Batches {
    pub(super) changed: Vec<Range<u32>>,
    pub(super) lists: Lists,
    pub(super) wires: Option<Wires>,
    rounds: Rounds,
    /// What is in view, group by group.
    items: Vec<Item>,
    /// Where each group ends in `items`.
    ends: Vec<usize>,
    /// For each group, the place in the document of its last item; [`DISORDERED`] once one has come too late.
    places: Vec<(u64, u32)>,
    any_is_mirrored: bool,
    sorter: DepthSorter,
}

impl Batches {
    pub(super) fn build(&mut self, shots: &[Shot], shadows: &Shadows, targets: &Targets, scenery: &Scenery<'_>) {
        let Scenery { plan, drawables, .. } = *scenery;
        self.start(drawables.rows.len(), shots.len(), shadows.room, plan);
        shadows.add_passes(drawables, &mut self.lists);
        self.count(plan, drawables);
        self.gather(plan, drawables);
        for shot in shots {
            let groups = plan.groups_of(shot.node);
            self.lists.target = shot.frame_buffer.and_then(|buffer| targets.of(buffer));
            if !shot.is_visible && groups.is_empty() || self.lists.target.is_none() && shot.frame_buffer.is_some() {
                continue;
            }
            self.lists.begin_pass(shot, shot.settings.clear_color, shot.settings.clear_depth);
            let (mut last, first_draw, eye) = (None, self.lists.draws.len(), Eye::new(shot));
            for group in groups {
                let range = group.checked_sub(1).map_or(0, |previous| self.ends[previous])..self.ends[group];
                self.sort(range.clone(), group, plan, drawables);
                self.add(range, group, &mut last, &eye, scenery);
            }
            if let Some(wires) = self.wires.filter(|_| !shot.settings.is_overlay) {
                wires.trace(first_draw..self.lists.draws.len(), &mut self.lists);
            }
        }
    }

    /// The drawables that were in view.
    pub(super) fn in_view(&self) -> usize {
        self.ends.iter().rev().nth(1).copied().unwrap_or(0)
    }

    /// Empties the lists and gives them the most room that they can need, so that a turning camera never makes a later
    /// frame allocate. Pages that no frame comes to use cost no memory.
    fn start(&mut self, drawables: usize, shots: usize, [instances, draws, passes]: [usize; 3], plan: &Plan) {
        fn empty<T>(list: &mut Vec<T>, room: usize) {
            list.clear();
            list.reserve(room);
        }
        empty(&mut self.changed, drawables / 2 + 1);
        self.lists.uniforms.clear();
        empty(&mut self.lists.order, instances + drawables);
        empty(&mut self.lists.draws, draws + drawables);
        empty(&mut self.lists.passes, passes + shots + if plan.has_clearing_material { drawables } else { 0 });
        self.items.reserve(drawables.saturating_sub(self.items.len()));
        self.sorter.reserve(drawables);
    }

    /// Leaves in `ends` where each group starts, and lists the rows that the renderer has not seen.
    fn count(&mut self, plan: &Plan, drawables: &Drawables) {
        self.ends.clear();
        self.ends.resize(plan.groups.len() + 1, 0);
        self.any_is_mirrored = false;
        for block in drawables.busy_blocks().flatten() {
            let (first, marks, bindings) =
                ((block * LANES) as u32, &drawables.marks[block], &drawables.binding_numbers[block]);
            match marks.unsent {
                u8::MAX => extend_ranges(&mut self.changed, first..first + LANES as u32),
                some => lanes(some)
                    .map(|lane| first + lane as u32)
                    .for_each(|row| extend_ranges(&mut self.changed, row..row + 1)),
            }
            self.any_is_mirrored |= marks.in_view & marks.mirrored != 0;
            if marks.in_view == u8::MAX && *bindings == [bindings[0]; LANES] {
                self.ends[plan.group_of[bindings[0] as usize] as usize] += LANES;
            } else {
                lanes(marks.in_view).for_each(|lane| self.ends[plan.group_of[bindings[lane] as usize] as usize] += 1);
            }
        }
        let total = self.ends.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        self.items.resize(total, Item::default());
    }

    /// A counting sort. It keeps the order of the table, which mostly is that of the document already.
    fn gather(&mut self, plan: &Plan, drawables: &Drawables) {
        self.places.clear();
        self.places.resize(self.ends.len(), (0, 0));
        for block in drawables.busy_blocks().flatten() {
            let (in_view, bindings) = (drawables.marks[block].in_view, &drawables.binding_numbers[block]);
            let item = |lane: usize| Item::new(drawables.nearness[block][lane], (block * LANES + lane) as u32);
            if in_view == u8::MAX && *bindings == [bindings[0]; LANES] && plan.is_by_depth(bindings[0]) {
                let end = &mut self.ends[plan.group_of[bindings[0] as usize] as usize];
                self.items[*end..][..LANES].copy_from_slice(&std::array::from_fn::<_, LANES, _>(item));
                *end += LANES;
                continue;
            }
            for lane in lanes(in_view) {
                let (drawable, group) = (block * LANES + lane, plan.group_of[bindings[lane] as usize] as usize);
                self.items[self.ends[group]] = if plan.has_depth_order && plan.is_by_depth(bindings[lane]) {
                    item(lane)
                } else {
                    let place = drawables.ties[drawable].place();
                    self.places[group] = if self.places[group] <= place { place } else { DISORDERED };
                    Item::new(0.0, drawable as u32)
                };
                self.ends[group] += 1;
            }
        }
    }

    fn sort(&mut self, range: Range<usize>, group: usize, plan: &Plan, drawables: &Drawables) {
        let items = &mut self.items[range];
        if !plan.groups[group].is_by_depth {
            if self.places[group] == DISORDERED {
                items.sort_unstable_by_key(|item| drawables.ties[item.drawable as usize].place());
            }
            return;
        }
        self.sorter.sort(items, drawables.nearness.as_flattened(), &|drawable| {
            let Tie { label, part, depth_order } = drawables.ties[drawable as usize];
            let recipe = &plan.recipes[drawables.binding_numbers.as_flattened()[drawable as usize] as usize];
            (depth_order, recipe.as_ref().map_or(0, |recipe| recipe.sort_order), label, part)
        });
    }

    /// Appends a sorted group. `last` is the material of the item before.
    fn add(
        &mut self,
        range: Range<usize>,
        group: usize,
        last: &mut Option<MaterialRef>,
        eye: &Eye<'_>,
        scenery: &Scenery<'_>,
    ) {
        let (&Scenery { plan, drawables, .. }, mut rest) = (scenery, &self.items[range]);
        let (shot, is_by_depth) = (eye.shot, plan.groups[group].is_by_depth);
        let is_uniform = plan.only_binding[group].is_some() && !self.any_is_mirrored;
        let has_shaders = |item: &&Item| {
            plan.recipes[drawables.kind(item.drawable).0 as usize].as_ref().is_some_and(|it| it.shaded.is_some())
        };
        while let [first, ..] = rest {
            let kind @ (binding, is_mirrored) = drawables.kind(first.drawable);
            let Some(recipe) = &plan.recipes[binding as usize] else { return };
            let count = match &recipe.shaded {
                // Glyphs share the group of their material, but not its shaders.
                Some(_) if !is_by_depth && !is_uniform => rest.iter().take_while(has_shaders).count(),
                // Each must be complete before a nearer one covers it.
                Some(shaded) if is_by_depth && !shaded.draws_once() => 1,
                _ if is_uniform => rest.len(),
                _ => rest.iter().take_while(|item| drawables.kind(item.drawable) == kind).count(),
            };
            if last.replace(recipe.material) != Some(recipe.material) && recipe.clears() {
                let pass = self.lists.begin_pass(shot, recipe.clear_color, recipe.clear_depth);
                // A camera shows its sky once.
                pass.lighting.environment.iter_mut().for_each(|environment| environment.sky = None);
            }
            if recipe.shaded.is_some() {
                self.rounds.add(&rest[..count], eye, scenery, &mut self.lists);
            } else {
                self.lists.change_to(recipe.draw.clone(), is_mirrored, 0, shot);
                self.lists.extend(&rest[..count]);
            }
            rest = &rest[count..];
        }
    }
}
