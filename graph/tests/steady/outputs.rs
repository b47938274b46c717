//! A renderer and an audio output that take everything and keep nothing.

use kulisse_graph::glam::UVec2;
use kulisse_resource::audio::{AudioError, AudioOutput, BusChange, Change, Fade, Voice, VoiceId};
use kulisse_resource::render::*;
use kulisse_resource::{Image, Mesh};

pub(crate) struct Screen(Identity, Capabilities, FreeQueue);

impl Screen {
    pub(crate) fn new() -> Self {
        Self(Identity::unique(), Capabilities::default(), FreeQueue::default())
    }
}

impl Renderer for Screen {
    fn identity(&self) -> Identity {
        self.0
    }

    fn capabilities(&self) -> &Capabilities {
        &self.1
    }

    fn size(&self) -> UVec2 {
        UVec2::splat(256)
    }

    fn create_mesh(&mut self, mesh: &Mesh) -> Result<MeshId, RenderError> {
        Ok(MeshId::new(mesh.indices().len() as u32, 0))
    }

    fn update_mesh(&mut self, _: MeshId, _: &Mesh) -> Result<(), RenderError> {
        Ok(())
    }

    fn free_mesh(&mut self, _: MeshId) {}

    fn create_texture(&mut self, _: &Image, _: &Texture) -> Result<TextureId, RenderError> {
        Ok(TextureId::new(0, 0))
    }

    fn update_texture(&mut self, _: TextureId, _: &Image, _: &Texture) -> Result<(), RenderError> {
        Ok(())
    }

    fn create_target(&mut self, _: UVec2, _: TargetFormat, _: &Sampler) -> Result<TextureId, RenderError> {
        Ok(TextureId::new(0, 0))
    }

    fn free_texture(&mut self, _: TextureId) {}

    fn create_program(&mut self, _: &Program) -> Result<ProgramId, RenderError> {
        Ok(ProgramId::new(0, 0))
    }

    fn free_program(&mut self, _: ProgramId) {}

    fn free_queue(&self) -> &FreeQueue {
        &self.2
    }

    fn render(&mut self, _: &Frame<'_>) -> Result<Outcome, RenderError> {
        Ok(Outcome::Drawn)
    }
}

#[derive(Default)]
pub(crate) struct Mute {
    pub(crate) voices: u64,
    pub(crate) volume_changes: usize,
}

impl AudioOutput for Mute {
    fn start(&mut self, _: f64, _: &Voice<'_>) -> Result<VoiceId, AudioError> {
        self.voices += 1;
        Ok(VoiceId::new(self.voices))
    }

    fn change(&mut self, _: f64, _: VoiceId, change: Change, _: Fade) -> Result<(), AudioError> {
        self.volume_changes += usize::from(matches!(change, Change::Volume(_)));
        Ok(())
    }

    fn change_bus(&mut self, _: f64, _: &str, _: BusChange, _: Fade) -> Result<(), AudioError> {
        Ok(())
    }

    fn is_playing(&self, _: VoiceId) -> bool {
        true
    }

    fn advance(&mut self, _: f64) -> Result<(), AudioError> {
        Ok(())
    }
}
