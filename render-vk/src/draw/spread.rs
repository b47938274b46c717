//! Plans and records the copy of a caller's picture into a canvas with several samples, which only a draw can make.

use ash::vk;
use kulisse_resource::render::{PipelineState, Sampler};

use super::rendering::Rendering;
use super::{CanvasShape, Planner, Recorder};
use crate::error::Result;
use crate::pipeline::{Attachments, Screen, Switches, TextureSets};
use crate::store::Reading;
use crate::target::Canvas;

pub(super) struct Spread {
    pipeline: vk::Pipeline,
    picture: Option<vk::DescriptorSet>,
}

impl Spread {
    pub(super) fn plan(sets: &mut TextureSets, planner: &mut Planner<'_>) -> Result<Option<Self>> {
        let CanvasShape { format, samples, picture_to_spread: Some(view), .. } = planner.canvas else {
            return Ok(None);
        };
        let attachments = Attachments::color(format, samples);
        let pipeline =
            planner.pipelines.screen(Screen::Spread, Switches::empty(), attachments, &PipelineState::default())?;
        let sampler = planner.sampling.sampler(planner.device, &Sampler::default(), Reading::Colors)?;
        Ok(Some(Self {
            pipeline,
            picture: sets.separate(&planner.pipelines.layout.texture, [Some((view, sampler)); _])?,
        }))
    }

    pub(super) fn record(&self, recorder: &mut Recorder<'_>, canvas: &Canvas<'_>) {
        let rendering = Rendering::new(canvas.size, canvas.color);
        rendering.begin(recorder.commands);
        recorder.set_viewport(rendering.whole());
        recorder.cover(self.pipeline, [self.picture, None], &0_u32, rendering.whole());
        rendering.end(recorder.commands);
    }
}
