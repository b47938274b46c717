//! The lists of a frame. They keep their storage, so a steady frame allocates nothing.

use kulisse_resource::Color;
use kulisse_resource::render::{Draw, Pass, Target};

use super::shots::{Ground, Shot};
use super::sort::Item;

#[derive(Default)]
pub(super) struct Lists {
    pub(super) order: Vec<u32>,
    pub(super) uniforms: Vec<u32>,
    pub(super) draws: Vec<Draw>,
    pub(super) passes: Vec<Pass>,
    /// That of the passes to come.
    pub(super) target: Option<Target>,
}

impl Lists {
    /// The memory that its instances and draws take so far.
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.order[..]) + size_of_val(&self.uniforms[..]) + size_of_val(&self.draws[..])
    }

    pub(super) fn begin_pass(&mut self, shot: &Shot, color: Option<Color>, depth: Option<f32>) -> &mut Pass {
        let first = self.draws.len() as u32;
        let pass = self.passes.push_mut(Pass::new(shot.camera, first..first));
        (pass.target, pass.scissor) = (self.target, shot.scissor);
        (pass.lighting, pass.hdr) = (shot.lighting.clone(), shot.settings.hdr);
        pass.label = match shot.order.0 {
            Ground::FrameBuffer => "frame buffer",
            Ground::World => "camera",
            Ground::Overlay => "overlay",
        };
        (pass.clear_color, pass.clear_depth) = (color, depth.map(|depth| depth.clamp(0.0, 1.0)));
        pass
    }

    /// Begins a draw whose instances each have so many words of uniforms, unless the current one does the same.
    pub(super) fn change_to(&mut self, mut draw: Draw, is_mirrored: bool, row_words: usize, shot: &Shot) {
        let Some(pass) = self.passes.last_mut() else { return };
        let is_reversed = is_mirrored != (shot.camera.world.matrix3.determinant() < 0.0);
        draw.state.front_face =
            if is_reversed { shot.settings.front_face.reversed() } else { shot.settings.front_face };
        if let Some(current) = self.draws[pass.draws.start as usize..].last() {
            (draw.instances, draw.first_row) = (current.instances.clone(), current.first_row);
            if draw == *current {
                return;
            }
        }
        let first_row = if row_words == 0 { 0 } else { self.uniforms.len().div_ceil(row_words) };
        self.uniforms.resize(self.uniforms.len().max(first_row * row_words), 0);
        (draw.instances, draw.first_row) = (self.order.len() as u32..self.order.len() as u32, first_row as u32);
        self.draws.push(draw);
        pass.draws.end += 1;
    }

    /// Adds instances to the current draw.
    #[inline]
    pub(super) fn extend(&mut self, items: &[Item]) {
        self.order.extend(items.iter().map(|item| item.drawable));
        self.draws.last_mut().into_iter().for_each(|draw| draw.instances.end += items.len() as u32);
    }
}
