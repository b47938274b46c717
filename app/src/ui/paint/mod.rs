//! Turns egui's meshes into a pass, and adds that to the frame of a scene.

mod composition;
mod inset;
mod rows;
mod uploads;

use egui::epaint::Primitive;
use egui::{ClippedPrimitive, TexturesDelta};
use kulisse_graph::{DrawReport, Scene};
use kulisse_resource::glam::{UVec2, Vec2};
use kulisse_resource::render::{Rect, RenderError, Renderer};

use self::composition::Composition;
use self::inset::Inset;
use self::uploads::{Images, Uploads};

/// What statistics call the pass.
pub(crate) const PASS_LABEL: &str = "interface";

/// What egui has laid out.
#[derive(Default)]
struct Layout {
    /// In points, each with its scissor.
    meshes: Vec<(egui::Mesh, Rect)>,
    pixels_per_point: f32,
    picture: Option<Rect>,
}

impl Layout {
    /// Whether the same meshes would come out alike in both.
    fn is_placed_like(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|layout| layout.meshes.iter().map(|(_, scissor)| scissor));
        self.pixels_per_point == other.pixels_per_point && own.eq(others)
    }
}

#[derive(Default)]
pub(super) struct Painter {
    layout: Layout,
    images: Images,
    uploads: Option<Uploads>,
    /// Whether `uploads` has followed the last layout, so that an idle tick need not compare all vertices.
    is_uploaded: bool,
    composition: Composition,
}

impl Painter {
    pub(super) fn take(&mut self, primitives: Vec<ClippedPrimitive>, images: TexturesDelta, scale: f32, picture: Rect) {
        let mesh = |ClippedPrimitive { clip_rect, primitive }| match primitive {
            Primitive::Mesh(mesh) => Some((mesh, pixels(clip_rect, scale))),
            _ => None,
        };
        let meshes = primitives.into_iter().filter_map(mesh).collect();
        let layout = Layout { meshes, pixels_per_point: scale, picture: Some(picture) };
        self.composition.is_due |= !layout.is_placed_like(&self.layout);
        (self.layout, self.is_uploaded) = (layout, false);
        self.images.apply(images);
    }

    pub(super) fn picture(&self) -> Option<Rect> {
        self.layout.picture
    }

    /// The part of a target of this size that the scene gets. It has a pixel at least.
    pub(super) fn area(&self, target: UVec2) -> Rect {
        let picture = self.layout.picture.unwrap_or(Rect { origin: UVec2::ZERO, size: target });
        let origin = picture.origin.min(target.saturating_sub(UVec2::ONE));
        Rect { origin, size: picture.size.min(target - origin).max(UVec2::ONE) }
    }

    /// Whether the scene's part of the last frame differed from that of the one before.
    pub(super) fn has_scene_moved(&self) -> bool {
        self.composition.has_scene_moved
    }

    /// Whether the target has yet to show the last frame.
    pub(super) fn is_due(&self) -> bool {
        self.composition.is_due
    }

    /// Unless the frame `is_needed`, one that equals the last is skipped.
    pub(super) fn draw(
        &mut self,
        scene: &mut Scene,
        renderer: &mut dyn Renderer,
        is_needed: bool,
    ) -> Result<DrawReport, RenderError> {
        let area = self.area(renderer.size());
        let kept = self.uploads.take().filter(|uploads| uploads.holder == renderer.identity());
        self.is_uploaded &= kept.is_some();
        let uploads = self.uploads.insert(kept.map_or_else(|| Uploads::new(renderer), Ok)?);
        if !self.is_uploaded {
            self.composition.is_due |= uploads.update(&self.layout, &self.images, renderer)?;
            self.is_uploaded = true;
        }
        self.composition.is_due |= is_needed;
        scene.draw(&mut Inset { renderer, area, layout: &self.layout, uploads, composition: &mut self.composition })
    }
}

/// The pixels whose centres lie in a rectangle of points.
pub(crate) fn pixels(rect: egui::Rect, pixels_per_point: f32) -> Rect {
    let [origin, end] = [rect.min, rect.max].map(|it| (Vec2::new(it.x, it.y) * pixels_per_point).round().as_uvec2());
    Rect { origin, size: end.saturating_sub(origin) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_layout_that_differs_only_in_a_scissor_or_its_scale_is_drawn() {
        let (mut painter, picture) = (Painter::default(), Rect { origin: UVec2::ZERO, size: UVec2::ONE });
        let due = [(8.0, 1.0), (8.0, 1.0), (6.0, 1.0), (3.0, 2.0), (3.0, 2.0)].map(|(side, scale)| {
            let clip_rect = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::Vec2::splat(side));
            let primitive = ClippedPrimitive { clip_rect, primitive: Primitive::Mesh(egui::Mesh::default()) };
            painter.take(vec![primitive], TexturesDelta::default(), scale, picture);
            std::mem::take(&mut painter.composition.is_due)
        });
        assert_eq!(due, [true, false, true, true, false]);
    }
}
