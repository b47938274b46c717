//! Takes a frame through the renderer's parts.
//!
//! Any step may fail, and the same frame may then come again. So nothing counts as sent until it has been submitted.

use std::time::Instant;

use kulisse_resource::render::{Frame, Outcome, RenderError};

use super::VulkanRenderer;
use crate::background::Background;
use crate::draw::{self, CanvasShape, Planner, Recorder};
use crate::embed::Destination;
use crate::{Statistics, VulkanError, target};

impl VulkanRenderer {
    pub(crate) fn check(&self, destination: &Destination<'_>) -> Result<(), VulkanError> {
        destination.check(self.target.samples())?;
        target::check_size(&self.device, destination.size)
    }

    /// Lets uploads and frees take effect all the same, or they would pile up behind a minimised window.
    fn skip(&mut self) -> Result<Outcome, RenderError> {
        self.catch_up()?;
        Ok(Outcome::Skipped)
    }

    /// Draws into a checked `destination`, or else into the renderer's own target.
    pub(crate) fn render_into(
        &mut self,
        frame: &Frame<'_>,
        destination: Option<&Destination<'_>>,
    ) -> Result<Outcome, RenderError> {
        let mut background = self.background.take();
        let is_transparent = background.as_ref().is_some_and(Background::is_transparent);
        let changed = background.as_mut().map(|background| background.put_behind(frame));
        let outcome = self.attempt(|this| this.draw(changed.as_ref().unwrap_or(frame), destination, is_transparent));
        self.background = background;
        outcome
    }

    fn draw(
        &mut self,
        frame: &Frame<'_>,
        destination: Option<&Destination<'_>>,
        is_transparent: bool,
    ) -> Result<Outcome, RenderError> {
        let Self { submissions, tables, sampling, store, uploads, pipelines, shading, target, plan, device, .. } = self;
        let slot = submissions.free_slot()?;
        self.profiler.collect(slot);
        let Some(canvas) = target.prepare(destination, &mut submissions.garbage)? else { return self.skip() };
        let canvas = CanvasShape { is_transparent, ..canvas };

        // All that a frame's content can make fail comes before an image is taken from the window.
        let start = Instant::now();
        draw::check(frame, store)?;
        shading.iter_mut().for_each(|shading| shading.begin(slot));
        let planner = Planner { frame, canvas, store, device, pipelines, shading: shading.as_mut(), sampling, uploads };
        let lighting_bytes = plan.make(planner, slot, &mut submissions.garbage)?;
        let uniform_bytes =
            shading.as_mut().map_or(Ok(0), |it| it.stage(frame, pipelines, &mut submissions.garbage))?;
        let staged = tables.stage(frame, slot, pipelines, uploads, &mut submissions.garbage)?;
        self.profiler.prepare(slot, frame.passes.len())?;
        let staging_time = start.elapsed().saturating_sub(std::mem::take(&mut pipelines.compile_time));

        let Some(canvas) = target.acquire(destination, slot)? else { return self.skip() };
        let (counts, garbage) = submissions.submit(canvas.semaphores(), |commands| {
            let start = Instant::now();
            let mut sections = self.profiler.record(commands, slot);
            sections.begin("uploads");
            let uploaded_bytes = uploads.record(commands) + staged.bytes + uniform_bytes + lighting_bytes;
            plan.record_uploads(commands);
            tables.record(commands, &staged, &pipelines.layout);
            shading.iter().for_each(|shading| shading.record(commands, &staged));
            sections.end(&Statistics::default());
            let recorder = Recorder::new(commands, sections, &pipelines.layout, &staged, shading.as_ref());
            let counts = draw::record(recorder, &canvas, frame, plan, store);
            Statistics { uploaded_bytes, record_time: staging_time + start.elapsed(), ..counts }
        })?;
        uploads.submitted(garbage);
        tables.submitted(&staged);
        self.profiler.submitted(slot);
        let (allocated_bytes, reserved_bytes) = (self.device.allocated_bytes(), self.device.reserved_bytes());
        self.statistics = Statistics { allocated_bytes, reserved_bytes, ..counts };
        // A caller with images of its own paces its frames itself.
        if destination.is_none() {
            target.present()?;
            match submissions.free_slot() {
                Ok(slot) => self.profiler.collect(slot),
                // This frame has been taken, and the next one waits again.
                Err(VulkanError::OutOfMemory(_)) => (),
                Err(other) => return Err(other.into()),
            }
        }
        Ok(Outcome::Drawn)
    }
}
