//! Which bindings, and so which cameras, are lit. Like the plan, this changes with edits and not with motion.

use kulisse_resource::render::{Program, ProgramId};
use smallvec::SmallVec;

use super::plan::Plan;
use super::uploads::Uploads;
use crate::NodeId;
use crate::tables::Drawables;

/// The lights that a built-in program heeds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum LitBy {
    #[default]
    Nothing,
    OwnLight,
    AllLamps,
}

#[derive(Default)]
pub(super) struct Surfaces {
    pub(super) by_binding: Vec<LitBy>,
    /// Each that draws anything lit, with the most that this needs.
    cameras: Vec<(NodeId, LitBy)>,
}

impl Surfaces {
    pub(super) fn rebuild(&mut self, plan: &Plan, drawables: &Drawables, uploads: &Uploads) {
        let lit = uploads.programs().filter_map(|(program, id)| match program {
            Program::MetallicRoughness => Some((id, LitBy::AllLamps)),
            Program::Fixed(fixed) if fixed.lighting => Some((id, LitBy::OwnLight)),
            _ => None,
        });
        // That is room for every variant of those programs.
        let lit: SmallVec<[(ProgramId, LitBy); 64]> = lit.collect();
        self.cameras.clear();
        self.by_binding.clear();
        self.by_binding.resize(plan.recipes.len(), LitBy::Nothing);
        for (row, binding) in drawables.bindings.held() {
            let Some(recipe) = &plan.recipes[row as usize] else { continue };
            let Some(&(_, lit_by)) = lit.iter().find(|(id, _)| *id == recipe.draw.program) else { continue };
            self.by_binding[row as usize] = lit_by;
            match self.cameras.iter_mut().find(|(camera, _)| *camera == binding.camera) {
                Some((_, most)) => *most = lit_by.max(*most),
                None => self.cameras.push((binding.camera, lit_by)),
            }
        }
    }

    pub(super) fn of(&self, camera: NodeId) -> LitBy {
        self.cameras.iter().find(|(node, _)| *node == camera).map_or(LitBy::Nothing, |&(_, lit_by)| lit_by)
    }

    pub(super) fn any_needs_all_lamps(&self) -> bool {
        self.cameras.iter().any(|&(_, lit_by)| lit_by == LitBy::AllLamps)
    }
}
