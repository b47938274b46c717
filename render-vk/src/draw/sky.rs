//! Plans and records the sky of a pass. It is drawn first, so whatever blends or writes no depth lies in front of it too.

use ash::vk;
use kulisse_resource::render::{Environment, Pass, PipelineState, Rect, RenderError};

use super::output::Output;
use super::{Planner, Recorder};
use crate::lighting::{Backdrops, SkyConstants};
use crate::pipeline::{Screen, Switches};

pub(super) struct Sky {
    pipeline: vk::Pipeline,
    cube: vk::DescriptorSet,
    constants: SkyConstants,
}

impl Sky {
    pub(super) fn plan(
        pass: &Pass,
        output: &Output,
        viewport: Rect,
        backdrops: &mut Backdrops,
        planner: &mut Planner<'_>,
    ) -> Result<Option<Self>, RenderError> {
        let environment = pass.lighting.environment.filter(|_| output.format.is_some());
        let Some(environment @ Environment { sky: Some(roughness), .. }) = environment else { return Ok(None) };
        let surroundings = backdrops.surroundings(&environment, planner.store, planner.maker())?;
        let switches = if output.attachments.is_hdr { Switches::LINEAR } else { Switches::empty() };
        let pipeline =
            planner.pipelines.screen(Screen::Sky, switches, output.attachments, &PipelineState::default())?;
        let constants = surroundings.sky(roughness, &pass.camera, viewport);
        Ok(Some(Self { pipeline, cube: surroundings.cube.set(), constants }))
    }

    pub(super) fn record(&self, recorder: &mut Recorder<'_>, area: Rect) {
        recorder.cover(self.pipeline, [Some(self.cube), None], &self.constants, area);
    }
}
