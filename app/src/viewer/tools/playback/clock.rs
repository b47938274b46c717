//! From real time to the scene's, which may stand still, run at another speed or jump.

use kulisse_graph::Scene;
use kulisse_resource::audio::{AudioError, AudioOutput, BusChange, Change, Fade, Voice, VoiceId};

pub(in crate::viewer::tools) struct Clock {
    pub(super) is_paused: bool,
    /// Stands still for the next frame alone, since the time is being dragged.
    pub(super) is_held: bool,
    pub(super) speed: f64,
    /// Whether the last tick has silenced the scene.
    has_paused: bool,
    /// The real time that has passed.
    elapsed: f64,
}

impl Default for Clock {
    fn default() -> Self {
        Self { is_paused: false, is_held: false, speed: 1.0, has_paused: false, elapsed: 0.0 }
    }
}

impl Clock {
    pub(in crate::viewer::tools) fn is_idle(&self, scene: &Scene) -> bool {
        self.is_paused == self.has_paused && (self.is_paused || scene.is_at_rest())
    }

    /// There is only sound at the usual speed.
    pub(in crate::viewer::tools) fn advance(
        &mut self,
        scene: &mut Scene,
        seconds: f64,
        output: &mut dyn AudioOutput,
    ) -> Result<(), AudioError> {
        scene.keep_history();
        let stands_still = std::mem::take(&mut self.is_held) || self.is_paused;
        if !stands_still {
            scene.update(seconds * self.speed);
        }
        if stands_still || self.speed != 1.0 {
            scene.skip_audio();
        }
        self.has_paused = self.is_paused;
        self.elapsed += seconds;
        scene.play_audio(&mut Shifted { output, by: self.elapsed - scene.time() })
    }
}

/// Gives an output real time, since it cannot go back.
struct Shifted<'a> {
    output: &'a mut dyn AudioOutput,
    by: f64,
}

impl AudioOutput for Shifted<'_> {
    fn start(&mut self, time: f64, voice: &Voice<'_>) -> Result<VoiceId, AudioError> {
        self.output.start(time + self.by, voice)
    }

    fn change(&mut self, time: f64, voice: VoiceId, change: Change, fade: Fade) -> Result<(), AudioError> {
        self.output.change(time + self.by, voice, change, fade)
    }

    fn change_bus(&mut self, time: f64, bus: &str, change: BusChange, fade: Fade) -> Result<(), AudioError> {
        self.output.change_bus(time + self.by, bus, change, fade)
    }

    fn is_playing(&self, voice: VoiceId) -> bool {
        self.output.is_playing(voice)
    }

    fn advance(&mut self, time: f64) -> Result<(), AudioError> {
        self.output.advance(time + self.by)
    }
}
