//! One frame of a scene's and of the interface.
//!
//! The scene's passes get a viewport. A shader that is told its pixel would notice that, so a scene which shows one
//! is drawn into a texture instead, at the price of its multisampling.

use kulisse_resource::Color;
use kulisse_resource::glam::{Affine3A, Mat4, UVec2, Vec2, Vec3};
use kulisse_resource::render::{
    Blend, BlendFactor, Camera, Comparison, Draw, Faces, Frame, Identity, Instance, Lamp, Mapping, MeshId, Outcome,
    Pass, Rect, Region, RenderError, Renderer, ShadowView, Target, TextureId,
};

use super::rows::Extended;
use super::uploads::Uploads;
use super::{Layout, PASS_LABEL};

/// All of a frame but its tables.
#[derive(Default)]
struct Lists {
    setting: Option<(Identity, Color, Rect)>,
    uniforms: Vec<u32>,
    lamps: Vec<Lamp>,
    shadows: Vec<ShadowView>,
    mappings: Vec<Mapping>,
    order: Vec<u32>,
    draws: Vec<Draw>,
    passes: Vec<Pass>,
}

impl Lists {
    /// Says whether that is a change.
    fn follow(&mut self, frame: &Frame<'_>, area: Rect) -> bool {
        fn follow<T: Clone + PartialEq>(list: &mut Vec<T>, newest: &[T]) -> bool {
            (list != newest).then(|| newest.clone_into(list)).is_some()
        }
        let setting = (frame.owner, frame.background, area);
        (self.setting.replace(setting) != Some(setting))
            | follow(&mut self.uniforms, frame.uniforms)
            | follow(&mut self.lamps, frame.lamps)
            | follow(&mut self.shadows, frame.shadows)
            | follow(&mut self.mappings, frame.mappings)
            | follow(&mut self.order, frame.order)
            | follow(&mut self.draws, frame.draws)
            | follow(&mut self.passes, frame.passes)
    }
}

#[derive(Default)]
pub(super) struct Composition {
    /// Whether the target is behind.
    pub(super) is_due: bool,
    /// Whether the scene has replaced a mesh or a texture since its last frame.
    pub(super) has_replacements: bool,
    pub(super) has_scene_moved: bool,
    last: Lists,
    instances: Extended<Instance>,
    regions: Extended<Region>,
    order: Vec<u32>,
    draws: Vec<Draw>,
    passes: Vec<Pass>,
}

impl Composition {
    pub(super) fn render(
        &mut self,
        scene: &Frame<'_>,
        area: Rect,
        layout: &Layout,
        uploads: &mut Uploads,
        renderer: &mut dyn Renderer,
    ) -> Result<Outcome, RenderError> {
        if self.last.setting.is_none_or(|(owner, ..)| owner != scene.owner) {
            (self.instances.held, self.regions.held) = (0, 0);
        }
        self.has_scene_moved =
            self.last.follow(scene, area) | std::mem::take(&mut self.has_replacements) | stirs(scene);
        self.is_due |= self.has_scene_moved;
        if !self.is_due {
            return Ok(Outcome::Skipped);
        }

        scene.order.clone_into(&mut self.order);
        self.order.push(scene.instances.rows.len() as u32);
        scene.draws.clone_into(&mut self.draws);
        let is_placed = |draw: &Draw| uploads.placed_programs.contains(&draw.program);
        let on_target = scene.passes.iter().filter(|pass| pass.target.is_none());
        let mut shown = on_target.flat_map(|pass| &scene.draws[pass.draws.start as usize..pass.draws.end as usize]);
        let needs_texture = area.origin != UVec2::ZERO && shown.any(is_placed);
        self.passes.clear();
        match uploads.target(needs_texture.then_some(area.size), renderer)? {
            Some(target) => self.add_through_texture(scene, area, target, uploads),
            None => self.passes.extend(scene.passes.iter().map(|pass| moved(pass, area))),
        }
        self.add_interface(layout, uploads, renderer.size());

        let mut identity = Instance::new(Affine3A::IDENTITY);
        identity.region_or_palette = scene.regions.rows.len() as u32;
        let mut frame = scene.clone();
        frame.instances = self.instances.follow(&scene.instances, identity);
        frame.regions = self.regions.follow(&scene.regions, Region::default());
        (frame.order, frame.draws, frame.passes) = (&self.order, &self.draws, &self.passes);
        let outcome = renderer.render(&frame)?;
        if outcome == Outcome::Drawn {
            (self.instances.held, self.regions.held) = (scene.instances.rows.len(), scene.regions.rows.len());
            self.is_due = false;
        }
        Ok(outcome)
    }

    fn add_through_texture(&mut self, scene: &Frame<'_>, area: Rect, target: Target, uploads: &Uploads) {
        let clear = self.add_pass(Mat4::IDENTITY, self.draws.len());
        (clear.target, clear.clear_color, clear.clear_depth) = (Some(target), Some(scene.background), Some(1.0));
        for pass in scene.passes {
            self.passes.push_mut(pass.clone()).target.get_or_insert(target);
        }
        self.add_draw(uploads, uploads.square, target.colors[0]);
        self.add_pass(Mat4::IDENTITY, self.draws.len() - 1).viewport = Some(area);
    }

    fn add_interface(&mut self, layout: &Layout, uploads: &Uploads, size: UVec2) {
        let mut premultiplied = Blend::default();
        (premultiplied.color.source, premultiplied.alpha.source) = (BlendFactor::One, BlendFactor::One);
        let first = self.draws.len();
        for ((mesh, scissor), (_, id)) in layout.meshes.iter().zip(&uploads.meshes) {
            if let (Some(id), Some((_, texture))) = (id, uploads.textures.get(&mesh.texture_id)) {
                let draw = self.add_draw(uploads, *id, Some(*texture));
                (draw.state.blend, draw.scissor) = (Some(premultiplied), Some(*scissor));
            }
        }
        if first < self.draws.len() {
            let scale = Vec2::new(2.0, -2.0) * layout.pixels_per_point / size.max(UVec2::ONE).as_vec2();
            self.add_pass(
                Mat4::from_translation(Vec3::new(-1.0, 1.0, 0.5)) * Mat4::from_scale(scale.extend(1.0)),
                first,
            );
        }
    }

    /// Of the added instance.
    fn add_draw(&mut self, uploads: &Uploads, mesh: MeshId, texture: Option<TextureId>) -> &mut Draw {
        let end = self.order.len() as u32;
        let draw = self.draws.push_mut(Draw::new(uploads.program, mesh, end - 1..end));
        draw.textures[0] = texture;
        (draw.state.faces, draw.state.depth_test, draw.state.depth_write) = (Faces::Both, Comparison::Always, false);
        draw
    }

    /// Of the draws from `first` on.
    fn add_pass(&mut self, projection: Mat4, first: usize) -> &mut Pass {
        let camera = Camera::new(Affine3A::IDENTITY, projection);
        let pass = self.passes.push_mut(Pass::new(camera, first as u32..self.draws.len() as u32));
        pass.label = PASS_LABEL;
        pass
    }
}

/// Whether a row has changed, or a frame buffer may be feeding on its last picture.
fn stirs(frame: &Frame<'_>) -> bool {
    let Frame { instances, parameters, regions, lights, palettes, passes, .. } = frame;
    let changes = [instances.changed, parameters.changed, regions.changed, lights.changed, palettes.changed];
    changes.iter().any(|runs| !runs.is_empty())
        || passes.iter().any(|pass| pass.target.is_some_and(|target| target.colors.iter().any(Option::is_some)))
}

/// A scene's draws have no scissors of their own.
fn moved(pass: &Pass, area: Rect) -> Pass {
    let mut pass = pass.clone();
    if pass.target.is_none() {
        let shift = |rect: Rect| Rect { origin: rect.origin + area.origin, ..rect };
        (pass.viewport, pass.scissor) = (Some(pass.viewport.map_or(area, shift)), pass.scissor.map(shift));
    }
    pass
}
