//! From the tables to a frame: plan, cull, sort, batch.

mod batch;
mod cull;
mod lists;
mod materials;
mod plan;
mod shaded;
mod shapes;
pub(crate) mod shots;
mod sort;
mod targets;
mod uploads;

use std::time::{Duration, Instant};

use glam::Vec3;
use kulisse_resource::render::{Frame, Identity, Outcome, RenderError, Renderer, Table};
pub(crate) use materials::colors_of;
pub(crate) use plan::material_for;
pub(crate) use shapes::{shape_bounds, shape_mesh};

use self::shaded::{Lamp, Scenery};
use crate::{NodeId, Scene};

/// What one call of [`Scene::draw`] did.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DrawReport {
    /// Whether the renderer drew the frame.
    pub outcome: Outcome,
    /// The drawables that were in view.
    pub instances: usize,
    /// The draws that they were merged into.
    pub draws: usize,
    /// The time spent on culling, sorting and batching, without the renderer's.
    pub preparation: Duration,
}

/// What drawing keeps from frame to frame.
pub(crate) struct Drawing {
    identity: Identity,
    /// The renderer that holds the uploads.
    renderer: Option<Identity>,
    uploads: uploads::Uploads,
    has_unused_uploads: bool,
    plan: plan::Plan,
    shots: Vec<shots::Shot>,
    lamps: Vec<Lamp>,
    batches: batch::Batches,
}

impl Drawing {
    pub(crate) fn new() -> Self {
        Self {
            identity: Identity::unique(),
            renderer: None,
            uploads: uploads::Uploads::default(),
            has_unused_uploads: false,
            plan: plan::Plan::default(),
            shots: Vec::new(),
            lamps: Vec::new(),
            batches: batch::Batches::default(),
        }
    }

    pub(crate) fn uploads_may_be_unused(&mut self) {
        self.has_unused_uploads = true;
    }
}

impl Scene {
    /// Draws the scene as it stands, on opaque black, at the renderer's size, which becomes its
    /// [viewport](Scene::set_viewport).
    ///
    /// Meshes, textures and programs are uploaded when they are first needed, and after that only changes are. A
    /// scene keeps them in one renderer at a time: drawing with another uploads everything again.
    pub fn draw(&mut self, renderer: &mut dyn Renderer) -> Result<DrawReport, RenderError> {
        self.set_viewport(renderer.size(), self.scale_factor());
        self.catch_up();
        self.plan(renderer)?;
        let start = Instant::now();
        self.prepare();
        self.write_palettes();

        let (drawables, batches) = (&mut self.drawables, &self.drawing.batches);
        let mut frame = Frame::new(self.drawing.identity);
        frame.instances = Table::new(&drawables.instances, &batches.changed);
        frame.parameters = drawables.parameters.table();
        frame.regions = drawables.regions.table();
        frame.lights = drawables.lights.table();
        frame.palettes = self.figures.palettes.table();
        let lists::Lists { order, uniforms, draws, passes, .. } = &batches.lists;
        (frame.order, frame.uniforms, frame.draws, frame.passes) = (order, uniforms, draws, passes);
        let preparation = start.elapsed();

        let outcome = renderer.render(&frame)?;
        if outcome == Outcome::Drawn {
            drawables.mark_sent(&batches.changed);
            self.figures.palettes.mark_sent();
        }
        Ok(DrawReport { outcome, instances: batches.in_view(), draws: draws.len(), preparation })
    }

    /// Frees all that `renderer` holds for this scene. Only needed where the renderer outlives its use for the scene.
    pub fn release(&mut self, renderer: &mut dyn Renderer) {
        if self.drawing.renderer.take_if(|holder| *holder == renderer.identity()).is_some() {
            std::mem::take(&mut self.drawing.uploads).free_all(renderer);
        }
    }

    /// Brings the uploads and the plan up to date with the edits since the last frame.
    fn plan(&mut self, renderer: &mut dyn Renderer) -> Result<(), RenderError> {
        let (viewport, drawing) = (self.viewport(), &mut self.drawing);
        if drawing.renderer.replace(renderer.identity()) != drawing.renderer {
            // The renderer may know this scene from earlier, and has missed the changes since.
            (drawing.identity, drawing.uploads) = (Identity::unique(), uploads::Uploads::default());
            drawing.plan.clear();
            self.drawables.needs_plan = true;
        }
        if std::mem::take(&mut drawing.has_unused_uploads) {
            drawing.plan.clear();
            self.drawables.needs_plan = true;
            drawing.uploads.free_unused(&self.definitions, &self.library, renderer);
        }
        self.drawables.needs_plan |=
            self.typesetter.pages.take_growth() | drawing.uploads.targets.are_outdated(viewport);
        if self.drawables.needs_plan {
            self.drawables.find_firsts();
            let (drawables, definitions) = (&self.drawables, &self.definitions);
            let (states, pages, library) = (&self.states, &self.typesetter.pages, &self.library);
            let sources = plan::Sources { drawables, definitions, states, pages, library };
            drawing.uploads.targets.update(definitions, viewport, renderer)?;
            drawing.plan.rebuild(&sources, &mut drawing.uploads, renderer)?;
            self.drawables.needs_plan = false;
        }
        Ok(())
    }

    fn prepare(&mut self) {
        let mut shots = std::mem::take(&mut self.drawing.shots);
        shots::collect(&mut shots, self);
        self.drawing.shots = shots;
        let seconds = [self.time(), self.last_tick];
        let Self { drawing, drawables, definitions, transforms, tree, .. } = self;
        let lamp = |node: Option<NodeId>| {
            let Some((node, mut light)) = node.zip(definitions.light(node).copied()) else { return Lamp::OFF };
            let world = transforms.world(definitions.placement(node, tree));
            light.position = world.translation.into();
            light.direction = world.transform_vector3(Vec3::NEG_Z).normalize_or(Vec3::NEG_Z);
            Lamp { light, world, is_there: true }
        };
        drawables.lights.set_each(|node| lamp(node).light);
        let Drawing { plan, lamps, shots, batches, uploads, .. } = drawing;
        lamps.resize(plan.preparations.lights.len(), Lamp::OFF);
        plan.preparations.lights.iter().for_each(|(&node, &place)| lamps[place as usize] = lamp(Some(node)));

        cull::cull(drawables, transforms, shots, self.instruction_set, &mut self.workers);
        transforms.forget_moves();
        batches.build(shots, &uploads.targets, &Scenery { plan, drawables, definitions, lamps, seconds });
    }
}
