//! Records what surrounds the draws of a run of HDR passes.

use kulisse_resource::Color;
use kulisse_resource::render::Rect;

use super::Recorder;
use super::rendering::Rendering;
use crate::gpu::Use;
use crate::hdr::{BloomStep, Development, Filter};

const NOTHING: Color = Color::rgba(0.0, 0.0, 0.0, 0.0);

impl Development {
    /// Makes the floats drawable, and returns the rendering into them, which has the depth of the target's.
    pub(super) fn open(&self, recorder: &Recorder<'_>, target: &Rendering) -> Rendering {
        recorder.commands.transition(self.picture.raw, Use::TEXTURE.discarded(), Use::COLOR);
        if let Some(multisampled) = self.multisampled {
            recorder.commands.transition(multisampled.raw, Use::COLOR.discarded(), Use::COLOR);
        }
        Rendering {
            colors: [Some(self.multisampled.unwrap_or(self.picture).view), None, None, None],
            resolve: self.multisampled.map(|_| self.picture.view),
            first_color: Some(NOTHING),
            is_hdr: true,
            ..*target
        }
    }

    /// Lays the picture over `area` of the target's first colour.
    pub(super) fn close(
        &self,
        recorder: &mut Recorder<'_>,
        steps: &[BloomStep],
        target: &Rendering,
        area: Option<Rect>,
    ) {
        let commands = recorder.commands;
        commands.transition(self.picture.raw, Use::COLOR, Use::TEXTURE);
        let has_bloom = !self.bloom.is_empty();
        recorder.begin_section(if has_bloom { "bloom" } else { "tone mapping" });
        for BloomStep { level, goes_up, filter } in &steps[self.bloom.clone()] {
            commands.transition(level.raw, if *goes_up { Use::TEXTURE } else { Use::TEXTURE.discarded() }, Use::COLOR);
            let rendering =
                Rendering { first_color: (!goes_up).then_some(NOTHING), ..Rendering::new(level.size, level.view) };
            let area = rendering.whole();
            apply(recorder, filter, rendering, Some(area));
            commands.transition(level.raw, Use::COLOR, Use::TEXTURE);
        }
        if has_bloom {
            recorder.end_section();
            recorder.begin_section("tone mapping");
        }
        let rendering = Rendering { colors: [target.colors[0], None, None, None], depth: None, ..*target };
        apply(recorder, &self.tone_mapping, rendering, area);
        recorder.end_section();
    }
}

fn apply(recorder: &mut Recorder<'_>, filter: &Filter, rendering: Rendering, area: Option<Rect>) {
    rendering.begin(recorder.commands);
    if let Some(area) = area {
        recorder.set_viewport(rendering.whole());
        recorder.cover(filter.pipeline, [Some(filter.textures), None], &filter.constants, area);
    }
    rendering.end(recorder.commands);
}
