//! From the tables to a frame: plan, cull, sort, batch.

mod batch;
mod cull;
mod environments;
mod lights;
mod lists;
mod materials;
mod plan;
mod recipes;
mod shaded;
mod shadows;
mod shapes;
pub(crate) mod shots;
mod sort;
mod surfaces;
mod targets;
mod uploads;
mod wireframe;

use std::time::{Duration, Instant};

use kulisse_resource::render::{
    FixedProgram, Frame, FreeQueue, Identity, Outcome, Program, RenderError, Renderer, Table,
};
pub(crate) use materials::maps_of;
pub(crate) use recipes::material_for;
pub(crate) use shapes::{shape_bounds, shape_mesh};

use self::shaded::{Lamp, Scenery, Time};
use crate::Scene;

/// What one call of [`Scene::draw`] did.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct DrawReport {
    /// Whether the renderer drew the frame.
    pub outcome: Outcome,
    /// The drawables that were in view.
    pub instances: usize,
    /// The draws that they were merged into, and those of shadows.
    pub draws: usize,
    /// The instances that the renderer was sent, since they are new to it or have changed.
    pub uploaded_instances: usize,
    /// The time spent on all but the renderer's drawing: mostly on culling, sorting and batching.
    pub preparation: Duration,
}

/// What drawing keeps from frame to frame.
pub(crate) struct Drawing {
    identity: Identity,
    /// The renderer that holds the uploads, and where to give them back.
    renderer: Option<(Identity, FreeQueue)>,
    uploads: uploads::Uploads,
    has_unused_uploads: bool,
    plan: plan::Plan,
    shots: Vec<shots::Shot>,
    environments: environments::Environments,
    surfaces: surfaces::Surfaces,
    lights: lights::Lights,
    shadows: shadows::Shadows,
    /// The lights that shaders read.
    lamps: Vec<Lamp>,
    batches: batch::Batches,
    wireframe: Option<kulisse_resource::Color>,
    /// Whether a material of the last frame changes with time.
    pub(crate) shows_time: bool,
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
            environments: environments::Environments::default(),
            surfaces: surfaces::Surfaces::default(),
            lights: lights::Lights::default(),
            shadows: shadows::Shadows::default(),
            lamps: Vec::new(),
            batches: batch::Batches::default(),
            wireframe: None,
            shows_time: false,
        }
    }

    pub(crate) fn uploads_may_be_unused(&mut self) {
        self.has_unused_uploads = true;
    }

    pub(crate) fn lights_may_have_changed(&mut self) {
        self.lights.may_have_changed = true;
    }

    pub(crate) fn set_mapping(&mut self, node: crate::NodeId, mapping: kulisse_resource::render::Mapping) {
        self.plan.mappings.set(node, mapping);
    }

    fn give_back_uploads(&mut self) {
        if let Some((_, queue)) = self.renderer.take() {
            std::mem::take(&mut self.uploads).free_all(&queue);
        }
    }

    fn is_held_by(&self, renderer: &dyn Renderer) -> bool {
        self.renderer.as_ref().is_some_and(|(holder, _)| *holder == renderer.identity())
    }
}

impl Drop for Drawing {
    fn drop(&mut self) {
        self.give_back_uploads();
    }
}

impl Scene {
    /// Draws the scene as it stands, on opaque black, at the renderer's size, which becomes its
    /// [viewport](Scene::set_viewport).
    ///
    /// Meshes, textures and programs are uploaded when they are first needed, and after that only changes are. A
    /// scene keeps them in one renderer at a time: drawing with another uploads everything again. The renderer that
    /// it leaves, or outlives it, frees them before its next frame.
    pub fn draw(&mut self, renderer: &mut dyn Renderer) -> Result<DrawReport, RenderError> {
        let start = Instant::now();
        self.set_viewport(renderer.size(), self.scale_factor());
        self.catch_up();
        self.plan(renderer)?;
        self.prepare(renderer)?;
        self.write_palettes();

        let (drawables, batches) = (&mut self.drawables, &self.drawing.batches);
        let mut frame = Frame::new(self.drawing.identity);
        frame.instances = Table::new(&drawables.instances, &batches.changed);
        frame.parameters = drawables.parameters.table();
        frame.regions = drawables.regions.table();
        frame.lights = drawables.lights.table();
        (frame.lamps, frame.shadows) = (&self.drawing.lights.lamps, &self.drawing.shadows.views);
        frame.mappings = &self.drawing.plan.mappings.rows;
        frame.palettes = self.figures.palettes.table();
        let lists::Lists { order, uniforms, draws, passes, .. } = &batches.lists;
        (frame.order, frame.uniforms, frame.draws, frame.passes) = (order, uniforms, draws, passes);
        let preparation = start.elapsed();

        let outcome = renderer.render(&frame)?;
        let (resumed, mut uploaded_instances) = (Instant::now(), 0);
        if outcome == Outcome::Drawn {
            uploaded_instances = batches.changed.iter().map(ExactSizeIterator::len).sum();
            drawables.mark_sent(&batches.changed);
            self.figures.palettes.mark_sent();
        }
        let preparation = preparation + resumed.elapsed();
        Ok(DrawReport { outcome, instances: batches.in_view(), draws: draws.len(), uploaded_instances, preparation })
    }

    /// Sets the degree of anisotropic filtering for the smooth textures of models and of `PbrMaterial`. 1 is off.
    ///
    /// With `None`, the default, it is 16 for the materials of glTF and `PbrMaterial` unless the device is software,
    /// and otherwise off. A change uploads the scene again.
    pub fn set_anisotropy(&mut self, degree: Option<f32>) {
        let degree = degree.map(|degree| degree.max(1.0));
        if std::mem::replace(&mut self.drawing.plan.anisotropy, degree) != degree {
            self.drawing.give_back_uploads();
        }
    }

    /// Frees all that `renderer` holds for this scene, as dropping it would. It is uploaded again when it is drawn.
    pub fn release(&mut self, renderer: &mut dyn Renderer) {
        if self.drawing.is_held_by(renderer) {
            self.drawing.give_back_uploads();
            FreeQueue::drain(renderer);
        }
    }

    /// Brings the uploads and the plan up to date with the edits since the last frame.
    fn plan(&mut self, renderer: &mut dyn Renderer) -> Result<(), RenderError> {
        let (viewport, drawing) = (self.viewport(), &mut self.drawing);
        if !drawing.is_held_by(renderer) {
            drawing.give_back_uploads();
            drawing.renderer = Some((renderer.identity(), renderer.free_queue().clone()));
            // The renderer may know this scene from earlier, and has missed the changes since.
            drawing.identity = Identity::unique();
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
            let sources = recipes::Sources { drawables, definitions, states, pages, library };
            drawing.uploads.targets.update(definitions, viewport, renderer)?;
            drawing.environments.upload(definitions, library, &mut drawing.uploads, renderer)?;
            drawing.plan.rebuild(&sources, &mut drawing.uploads, renderer)?;
            drawing.surfaces.rebuild(&drawing.plan, drawables, &drawing.uploads);
            drawing.shadows.forget_plan();
            self.drawables.needs_plan = false;
        }
        Ok(())
    }

    fn prepare(&mut self, renderer: &mut dyn Renderer) -> Result<(), RenderError> {
        let mut shots = std::mem::take(&mut self.drawing.shots);
        shots::collect(&mut shots, self);
        self.drawing.environments.assign(&mut shots, &self.definitions, &self.tree);
        self.drawing.shots = shots;
        let time = &Time::new(self.time(), self.last_tick);
        let Self { drawing, drawables, definitions, figures, transforms, tree, .. } = self;
        let Drawing { plan, surfaces, lights, shadows, lamps, shots, batches, uploads, wireframe, .. } = drawing;
        let fixtures = lights::Fixtures { definitions, figures, tree, transforms };
        lights.update(&fixtures, surfaces, &mut drawables.lights);
        lights.cull(shots, surfaces, &drawables.lights);
        lamps.resize(plan.preparations.lights.len(), Lamp::OFF);
        for (&node, &place) in &plan.preparations.lights {
            lamps[place as usize] =
                fixtures.light_of(node).map_or(Lamp::OFF, |(light, world)| Lamp { light, world, is_there: true });
        }

        cull::cull(drawables, transforms, (shots, plan), self.instruction_set, &mut self.workers);
        transforms.forget_moves();
        shadows.update(lights, shots, &shadows::Stage { plan, surfaces, drawables, transforms }, uploads, renderer)?;
        cull::include(&shadows.drawn, drawables, transforms);
        let white =
            wireframe.map(|_| uploads.program(&Program::Fixed(FixedProgram::default()), renderer)).transpose()?;
        batches.wires = white.zip(*wireframe).map(|(program, color)| wireframe::Wires { program, color });
        batches.build(shots, shadows, &uploads.targets, &Scenery { plan, drawables, definitions, lamps, time });
        drawing.shows_time = time.has_mattered();
        Ok(())
    }
}
