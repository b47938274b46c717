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

#[derive(Default)]
pub(super) struct Painter {
    layout: Layout,
    images: Images,
    uploads: Option<Uploads>,
    composition: Composition,
}

impl Painter {
    pub(super) fn take(&mut self, primitives: Vec<ClippedPrimitive>, images: TexturesDelta, scale: f32, picture: Rect) {
        let mesh = |ClippedPrimitive { clip_rect, primitive }| match primitive {
            Primitive::Mesh(mesh) => Some((mesh, pixels(clip_rect, scale))),
            _ => None,
        };
        let meshes = primitives.into_iter().filter_map(mesh).collect();
        self.layout = Layout { meshes, pixels_per_point: scale, picture: Some(picture) };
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
        let uploads = self.uploads.insert(kept.map_or_else(|| Uploads::new(renderer), Ok)?);
        self.composition.is_due |= uploads.update(&self.layout, &self.images, renderer)? | is_needed;
        scene.draw(&mut Inset { renderer, area, layout: &self.layout, uploads, composition: &mut self.composition })
    }
}

/// The pixels whose centres lie in a rectangle of points.
pub(crate) fn pixels(rect: egui::Rect, pixels_per_point: f32) -> Rect {
    let [origin, end] = [rect.min, rect.max].map(|it| (Vec2::new(it.x, it.y) * pixels_per_point).round().as_uvec2());
    Rect { origin, size: end.saturating_sub(origin) }
}
