//! What blocks light, and the draws that put it into a shadow map.

use glam::Vec3A;
use kulisse_animation::LANES;
use kulisse_resource::render::{Draw, Faces, FixedProgram, PipelineState, Program, RenderError, Renderer};

use crate::NodeId;
use crate::draw::plan::Plan;
use crate::draw::recipes::Recipe;
use crate::draw::uploads::Uploads;
use crate::tables::{Drawables, lanes};

#[derive(Clone, Copy, Default)]
pub(super) struct Caster {
    pub(super) center: Vec3A,
    pub(super) radius: f32,
    pub(super) drawable: u32,
}

/// What decides a shadow's shape, and so which bindings share a draw.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Outline {
    mesh: u32,
    is_deformed: bool,
    /// The binding itself, if its alpha cuts holes.
    masked: Option<usize>,
}

#[derive(Default)]
pub(super) struct Casters {
    pub(super) is_planned: bool,
    /// Without instances. All opaque materials share one for each mesh.
    pub(super) draws: Vec<Draw>,
    /// Those of one camera, in view or not, draw by draw.
    pub(super) all: Vec<Caster>,
    /// By binding.
    draw_of: Vec<Option<u32>>,
    // Kept only for their storage.
    bindings: Vec<(Outline, usize)>,
    ends: Vec<usize>,
}

impl Casters {
    pub(super) fn plan(
        &mut self,
        plan: &Plan,
        uploads: &mut Uploads,
        renderer: &mut dyn Renderer,
    ) -> Result<(), RenderError> {
        let plain = uploads.program(&Program::Fixed(FixedProgram::default()), renderer)?;
        self.bindings.clear();
        self.bindings.extend(plan.recipes.iter().enumerate().filter_map(|(binding, recipe)| {
            let Recipe { draw, shaded, .. } = recipe.as_ref()?;
            let state = &draw.state;
            let masked = (shaded.is_none() && state.alpha_cutoff > 0.0).then_some(binding);
            let is_solid = state.blend.is_none() && state.depth_write && state.faces != Faces::None;
            is_solid.then_some((Outline { mesh: draw.mesh.index(), is_deformed: draw.is_deformed, masked }, binding))
        }));
        self.bindings.sort_unstable();

        self.draws.clear();
        self.draw_of.clear();
        self.draw_of.resize(plan.recipes.len(), None);
        for alike in self.bindings.chunk_by(|a, b| a.0 == b.0) {
            let (Outline { is_deformed, masked, .. }, binding) = alike[0];
            let Some(Recipe { draw: own, .. }) = &plan.recipes[binding] else { continue };
            alike.iter().for_each(|&(_, binding)| self.draw_of[binding] = Some(self.draws.len() as u32));
            let draw = self.draws.push_mut(masked.map_or_else(|| Draw::new(plain, own.mesh, 0..0), |_| own.clone()));
            (draw.state, draw.is_deformed) = (PipelineState::default(), is_deformed);
            (draw.state.faces, draw.state.alpha_cutoff) = (Faces::Both, masked.map_or(0.0, |_| own.state.alpha_cutoff));
        }
        self.is_planned = true;
        Ok(())
    }

    pub(super) fn reserve(&mut self, drawables: usize) {
        self.all.reserve(drawables.saturating_sub(self.all.len()));
        self.ends.reserve(self.draws.len().saturating_sub(self.ends.len()));
    }

    /// The number of a drawable's draw; `None` if its material casts no shadow.
    #[inline]
    pub(super) fn draw_of(&self, drawable: u32, drawables: &Drawables) -> Option<u32> {
        self.draw_of[drawables.binding_numbers.as_flattened()[drawable as usize] as usize]
    }

    /// Lists those of a camera, by a counting sort.
    pub(super) fn gather(&mut self, camera: NodeId, drawables: &Drawables) {
        let (mut ends, mut all) = (std::mem::take(&mut self.ends), std::mem::take(&mut self.all));
        ends.clear();
        ends.resize(self.draws.len(), 0);
        self.visit(camera, drawables, |_, draw| ends[draw] += 1);
        let total = ends.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        all.resize(total, Caster::default());
        self.visit(camera, drawables, |drawable, draw| {
            let (center, radius) = drawables.sphere(drawable);
            all[ends[draw]] = Caster { center: center.into(), radius, drawable };
            ends[draw] += 1;
        });
        (self.ends, self.all) = (ends, all);
    }

    #[inline]
    fn visit(&self, camera: NodeId, drawables: &Drawables, mut visit: impl FnMut(u32, usize)) {
        for (first, (marks, spheres)) in (0..).step_by(LANES).zip(drawables.marks.iter().zip(&*drawables.spheres)) {
            for lane in lanes(marks.bound & marks.casts_shadows) {
                let is_finite =
                    (spheres.center.iter().map(|axis| axis[lane]).sum::<f32>() + spheres.radius[lane]).is_finite();
                if drawables.cameras[first as usize / LANES][lane] == camera.home.number()
                    && is_finite
                    && let Some(draw) = self.draw_of(first + lane as u32, drawables)
                {
                    visit(first + lane as u32, draw as usize);
                }
            }
        }
    }
}
