//! Puts what is in view into drawing order, and merges neighbours into instanced draws.

use std::ops::Range;

use kulisse_animation::LANES;
use kulisse_resource::render::{Draw, Pass};

use super::plan::{Plan, Recipe};
use super::shots::Shot;
use super::sort::{DepthSorter, Item};
use crate::tables::{Drawables, Tie, extend_ranges, lanes};

/// The lists of a frame. They keep their storage, so a steady frame allocates nothing.
#[derive(Default)]
pub(super) struct Batches {
    pub(super) changed: Vec<Range<u32>>,
    pub(super) order: Vec<u32>,
    pub(super) draws: Vec<Draw>,
    pub(super) passes: Vec<Pass>,
    /// What is in view, group by group.
    items: Vec<Item>,
    /// Where each group ends in `items`.
    ends: Vec<usize>,
    any_is_mirrored: bool,
    sorter: DepthSorter,
}

impl Batches {
    pub(super) fn build(&mut self, shots: &[Shot], plan: &Plan, drawables: &Drawables) {
        self.start(drawables.rows.len(), shots.len(), plan);
        self.count(plan, drawables);
        self.gather(plan, drawables);
        for shot in shots {
            let groups = plan.groups_of(shot.node);
            if !shot.is_visible && groups.is_empty() {
                continue;
            }
            self.begin_pass(shot, shot.settings.clear_color, shot.settings.clear_depth);
            let mut last = None;
            for group in groups {
                let range = group.checked_sub(1).map_or(0, |previous| self.ends[previous])..self.ends[group];
                self.sort(range.clone(), plan.groups[group].is_by_depth, plan, drawables);
                self.add(range, plan.only_binding[group], &mut last, shot, plan, drawables);
            }
        }
    }

    /// Empties the lists and gives them the most room that they can need, so that a turning camera never makes a later
    /// frame allocate. Pages that no frame comes to use cost no memory.
    fn start(&mut self, drawables: usize, shots: usize, plan: &Plan) {
        fn empty<T>(list: &mut Vec<T>, room: usize) {
            list.clear();
            list.reserve(room);
        }
        empty(&mut self.changed, drawables / 2 + 1);
        empty(&mut self.order, drawables);
        empty(&mut self.draws, drawables);
        empty(&mut self.passes, shots + if plan.has_clearing_material { drawables } else { 0 });
        self.items.reserve(drawables.saturating_sub(self.items.len()));
        self.sorter.reserve(drawables);
    }

    /// Leaves in `ends` where each group starts, and lists the rows that the renderer has not seen.
    fn count(&mut self, plan: &Plan, drawables: &Drawables) {
        self.ends.clear();
        self.ends.resize(plan.groups.len() + 1, 0);
        self.any_is_mirrored = false;
        for ((first, marks), bindings) in (0..).step_by(LANES).zip(&drawables.marks).zip(&drawables.binding_numbers) {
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
        let blocks = drawables.marks.iter().zip(&drawables.binding_numbers).zip(&drawables.nearness);
        for (first, ((marks, bindings), nearness)) in (0..).step_by(LANES).zip(blocks) {
            let item = |lane: usize| Item::new(nearness[lane], first + lane as u32);
            if marks.in_view == u8::MAX && *bindings == [bindings[0]; LANES] {
                let end = &mut self.ends[plan.group_of[bindings[0] as usize] as usize];
                self.items[*end..][..LANES].copy_from_slice(&std::array::from_fn::<_, LANES, _>(item));
                *end += LANES;
                continue;
            }
            for lane in lanes(marks.in_view) {
                let end = &mut self.ends[plan.group_of[bindings[lane] as usize] as usize];
                self.items[*end] = item(lane);
                *end += 1;
            }
        }
    }

    fn sort(&mut self, range: Range<usize>, is_by_depth: bool, plan: &Plan, drawables: &Drawables) {
        let items = &mut self.items[range];
        if !is_by_depth {
            let tie = |item: &Item| &drawables.ties[item.drawable as usize];
            return items.sort_unstable_by_key(|item| (tie(item).label, tie(item).part));
        }
        self.sorter.sort(items, drawables.nearness.as_flattened(), &|drawable| {
            let Tie { label, part, depth_order } = drawables.ties[drawable as usize];
            let recipe = &plan.recipes[drawables.binding_numbers.as_flattened()[drawable as usize] as usize];
            (depth_order, recipe.as_ref().map_or(0, |recipe| recipe.sort_order), label, part)
        });
    }

    /// Appends a sorted group. `last` is the binding of the item before, and whether that was mirrored.
    fn add(
        &mut self,
        mut range: Range<usize>,
        only_binding: Option<u32>,
        last: &mut Option<(u32, bool)>,
        shot: &Shot,
        plan: &Plan,
        drawables: &Drawables,
    ) {
        let kind_of = |item: &Item| {
            let (block, lane) = (item.drawable as usize / LANES, item.drawable as usize % LANES);
            (drawables.binding_numbers[block][lane], drawables.marks[block].mirrored >> lane & 1 != 0)
        };
        while let [first, ..] = &self.items[range.clone()] {
            let (kind, rest) = (kind_of(first), &self.items[range.clone()]);
            let is_uniform = only_binding.is_some() && !self.any_is_mirrored;
            let count =
                if is_uniform { rest.len() } else { rest.iter().take_while(|item| kind_of(item) == kind).count() };
            if let Some(recipe) = &plan.recipes[kind.0 as usize] {
                let before = last.replace(kind).and_then(|(binding, _)| plan.recipes[binding as usize].as_ref());
                self.change_to(recipe, kind.1, before, shot);
            }
            self.order.extend(self.items[range.start..][..count].iter().map(|item| item.drawable));
            self.draws.last_mut().into_iter().for_each(|draw| draw.instances.end += count as u32);
            range.start += count;
        }
    }

    /// Begins a draw, unless the current one does the same.
    fn change_to(&mut self, recipe: &Recipe, is_mirrored: bool, last: Option<&Recipe>, shot: &Shot) {
        if recipe.clears() && last.is_none_or(|last| last.material != recipe.material) {
            self.begin_pass(shot, recipe.clear_color, recipe.clear_depth);
        }
        let Some(pass) = self.passes.last_mut() else { return };

        let mut draw = recipe.draw.clone();
        let is_reversed = is_mirrored != (shot.camera.world.matrix3.determinant() < 0.0);
        draw.state.front_face =
            if is_reversed { shot.settings.front_face.reversed() } else { shot.settings.front_face };
        if let Some(current) = self.draws[pass.draws.start as usize..].last() {
            draw.instances = current.instances.clone();
            if draw == *current {
                return;
            }
        }
        draw.instances = self.order.len() as u32..self.order.len() as u32;
        self.draws.push(draw);
        pass.draws.end += 1;
    }

    fn begin_pass(&mut self, shot: &Shot, color: Option<kulisse_resource::Color>, depth: Option<f32>) {
        let first = self.draws.len() as u32;
        let pass = self.passes.push_mut(Pass::new(shot.camera, first..first));
        (pass.scissor, pass.clear_color, pass.clear_depth) =
            (shot.scissor, color, depth.map(|depth| depth.clamp(0.0, 1.0)));
    }
}
