//! Puts what is in view into drawing order, and merges neighbours into instanced draws.

use std::ops::Range;

use glam::Vec3;
use kulisse_animation::LANES;
use kulisse_resource::render::{Draw, Pass};

use super::plan::{Plan, Recipe};
use super::shots::Shot;
use crate::tables::{Drawables, Status, Transforms, Tree, extend_ranges, lanes};

/// One drawable in view.
#[derive(Clone, Copy, Default)]
struct Item {
    /// Depth, `depthOrder` and `sortOrder`, in a group that is sorted by depth.
    depth: [i32; 3],
    label: u64,
    part: u32,
    drawable: u32,
    binding: u32,
    is_mirrored: bool,
}

/// The lists of a frame. They keep their storage, so a steady frame allocates nothing.
#[derive(Default)]
pub(super) struct Batches {
    pub(super) changed: Vec<Range<u32>>,
    pub(super) order: Vec<u32>,
    pub(super) draws: Vec<Draw>,
    pub(super) passes: Vec<Pass>,
    /// Each with its group.
    found: Vec<(u32, Item)>,
    items: Vec<Item>,
    /// Where each group ends in `items`.
    ends: Vec<usize>,
}

impl Batches {
    pub(super) fn build(
        &mut self,
        shots: &[Shot],
        plan: &Plan,
        drawables: &Drawables,
        transforms: &Transforms,
        tree: &Tree,
    ) {
        self.start(drawables.rows.len(), shots.len(), plan);
        self.find(plan, drawables, tree);
        self.sort_into_groups(plan);
        for shot in shots {
            let groups = plan.groups_of(shot.node);
            if !shot.is_visible && groups.is_empty() {
                continue;
            }
            self.begin_pass(shot, shot.settings.clear_color, shot.settings.clear_depth);
            let mut last = None;
            for group in groups {
                let range = group.checked_sub(1).map_or(0, |previous| self.ends[previous])..self.ends[group];
                let items = &mut self.items[range.clone()];
                if plan.groups[group].is_by_depth {
                    items
                        .iter_mut()
                        .for_each(|item| item.depth = depth_of(item, shot, plan, drawables, transforms, tree));
                    items.sort_unstable_by_key(|item| (item.depth, item.label, item.part));
                } else {
                    items.sort_unstable_by_key(|item| (item.label, item.part));
                }
                for index in range {
                    let item = self.items[index];
                    self.add(&item, last.replace(item).as_ref(), shot, plan);
                }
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
        empty(&mut self.found, drawables);
        empty(&mut self.changed, drawables / 2 + 1);
        empty(&mut self.order, drawables);
        empty(&mut self.draws, drawables);
        empty(&mut self.passes, shots + if plan.has_clearing_material { drawables } else { 0 });
        self.items.reserve(drawables.saturating_sub(self.items.len()));
    }

    /// Lists what is in view, and the rows that the renderer has not seen.
    fn find(&mut self, plan: &Plan, drawables: &Drawables, tree: &Tree) {
        for (block, marks) in drawables.marks.iter().enumerate().filter(|(_, marks)| marks.in_view | marks.unsent != 0)
        {
            lanes(marks.unsent).for_each(|lane| extend_ranges(&mut self.changed, (block * LANES + lane) as u32));
            for lane in lanes(marks.in_view) {
                let drawable = block * LANES + lane;
                let row = &drawables.rows[drawable];
                let Status::Bound(binding) = row.status else { continue };
                let Some(recipe) = &plan.recipes[binding as usize] else { continue };
                let (label, is_mirrored) = (tree[row.occurrence].label, marks.mirrored >> lane & 1 != 0);
                let item =
                    Item { depth: [0; 3], label, part: row.part, drawable: drawable as u32, binding, is_mirrored };
                self.found.push((recipe.group, item));
            }
        }
    }

    /// A counting sort. It keeps the order of the table, which mostly is that of the document already.
    fn sort_into_groups(&mut self, plan: &Plan) {
        self.ends.clear();
        self.ends.resize(plan.groups.len(), 0);
        self.found.iter().for_each(|&(group, _)| self.ends[group as usize] += 1);
        self.ends.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        self.items.resize(self.found.len(), Item::default());
        for &(group, item) in &self.found {
            self.items[self.ends[group as usize]] = item;
            self.ends[group as usize] += 1;
        }
    }

    fn add(&mut self, item: &Item, last: Option<&Item>, shot: &Shot, plan: &Plan) {
        if last.is_none_or(|last| (last.binding, last.is_mirrored) != (item.binding, item.is_mirrored))
            && let Some(recipe) = &plan.recipes[item.binding as usize]
        {
            self.change_to(
                recipe,
                item.is_mirrored,
                last.and_then(|last| plan.recipes[last.binding as usize].as_ref()),
                shot,
            );
        }
        self.order.push(item.drawable);
        if let Some(draw) = self.draws.last_mut() {
            draw.instances.end += 1;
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

/// Depth is measured at the origin of the node, not of its drawable.
fn depth_of(
    item: &Item,
    shot: &Shot,
    plan: &Plan,
    drawables: &Drawables,
    transforms: &Transforms,
    tree: &Tree,
) -> [i32; 3] {
    let occurrence = &tree[drawables.rows[item.drawable as usize].occurrence];
    let [x, y, z] = &transforms.worlds()[occurrence.anchor.index()];
    let sort_order = plan.recipes[item.binding as usize].as_ref().map_or(0, |recipe| recipe.sort_order);
    [shot.depth_key(Vec3::new(x[3], y[3], z[3])), occurrence.depth_order, sort_order]
}
