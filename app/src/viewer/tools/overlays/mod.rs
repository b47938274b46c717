//! What is drawn over the picture: the wireframe, bounds, skeletons and the mark on the selection.
//!
//! The scene draws the wireframe, with a depth test. The others show through everything.

mod pen;

use std::collections::HashMap;

use egui::{Align2, Color32, FontId, Painter, Rect, Stroke, vec2};
use kulisse_graph::node::Definition;
use kulisse_graph::{DrawnBox, NodeId, Scene};
use kulisse_resource::glam::{Affine3A, Vec3};
use kulisse_resource::{Bounds, Color};

use self::pen::Pen;
use super::ToolSettings;

const WIRES: Color = Color::rgba(0.1, 0.75, 1.0, 0.7);
pub(super) const BOUNDS: Color32 = Color32::from_rgb(90, 210, 130);
pub(super) const BONES: Color32 = Color32::from_rgb(255, 235, 120);
pub(super) const SELECTION: Color32 = Color32::from_rgb(255, 150, 40);
const AXES: [Color32; 3] =
    [Color32::from_rgb(240, 80, 80), Color32::from_rgb(120, 220, 70), Color32::from_rgb(80, 140, 255)];
/// In points.
const AXIS_LENGTH: f32 = 36.0;
/// Of the boxes and of the bones in view, no more are painted.
const MOST_SHAPES: usize = 4000;
/// A selection of more boxes gets one around them all.
const MOST_MARKS: usize = 16;

pub(super) fn paint(
    painter: &Painter,
    picture: Rect,
    scene: &mut Scene,
    settings: &ToolSettings,
    selected: Option<NodeId>,
) {
    scene.set_wireframe(settings.wireframe.then_some(WIRES));
    if !(settings.bounds || settings.skeleton || selected.is_some()) {
        return;
    }
    let mut overlays = Overlays { painter, picture, scene, main_camera: scene.main_camera(), pens: HashMap::new() };
    let is_cut_short = (settings.bounds && overlays.bounds()) | (settings.skeleton && overlays.skeletons());
    selected.into_iter().for_each(|node| overlays.mark(node));
    if is_cut_short {
        let (place, note) = (picture.left_bottom() + vec2(8.0, -8.0), "Too much in view: the overlays are cut short");
        painter.text(place, Align2::LEFT_BOTTOM, note, FontId::proportional(12.0), Color32::WHITE);
    }
}

struct Overlays<'a> {
    painter: &'a Painter,
    picture: Rect,
    scene: &'a Scene,
    main_camera: Option<NodeId>,
    /// By camera.
    pens: HashMap<NodeId, Option<Pen<'a>>>,
}

impl<'a> Overlays<'a> {
    /// Says whether there are more than it paints.
    fn bounds(&mut self) -> bool {
        let stroke = Stroke::new(1.0, BOUNDS);
        let boxes = boxes_of(self.scene, self.scene.root());
        let mut painted =
            boxes.filter(|it| self.pen(it.camera).is_some_and(|pen| pen.cage(it.bounds, &it.world, stroke)));
        painted.nth(MOST_SHAPES).is_some()
    }

    /// Says whether there are more bones than it paints.
    fn skeletons(&mut self) -> bool {
        let (scene, mut painted) = (self.scene, 0);
        for node in scene.models() {
            let camera = scene.drawn_boxes(node).ok().and_then(|mut boxes| Some(boxes.next()?.camera));
            let camera = camera.or_else(|| scene.camera_at(node).filter(|_| scene.is_shown(node)));
            let Some((pen, model)) = camera.and_then(|camera| self.pen(camera)).zip(scene.model(node).ok()) else {
                continue;
            };
            // Of a skinned model, only the bones and what hangs on them: its meshes and cameras are nodes too.
            let (skeleton, parts) = (model.skeleton(), &model.resource().parts);
            let moves_rigidly = parts.iter().all(|part| part.bones.is_empty()) && !model.rig().clips().is_empty();
            let mut is_bone = vec![moves_rigidly; skeleton.joints().len()];
            parts.iter().flat_map(|part| &part.bones).for_each(|bone| is_bone[bone.joint.index()] = true);
            let mut places: Vec<Option<Vec3>> = Vec::new();
            for (id, joint) in skeleton.ids().zip(skeleton.joints()) {
                let above = joint.parent.and_then(|parent| places[parent.index()]);
                let place =
                    (is_bone[id.index()] || above.is_some()).then(|| model.world_transform(id).translation.into());
                if let Some((above, place)) = above.zip(place) {
                    pen.line([above, place], Stroke::new(3.5, Color32::from_black_alpha(140)));
                    painted += usize::from(pen.line([above, place], Stroke::new(1.5, BONES)));
                }
                places.push(place);
            }
            places.into_iter().flatten().for_each(|place| pen.dot(place, 2.5, BONES));
            if painted > MOST_SHAPES {
                return true;
            }
        }
        false
    }

    /// The boxes of a subtree, and the axes of a node that has a transform.
    fn mark(&mut self, node: NodeId) {
        let scene = self.scene;
        let mut boxes: Vec<_> = boxes_of(scene, node).take(MOST_MARKS + 1).collect();
        if boxes.len() > MOST_MARKS {
            boxes.clear();
            for mut drawn in scene.drawn_boxes(node).into_iter().flatten() {
                (drawn.bounds, drawn.world) = (drawn.bounds.transformed(&drawn.world), Affine3A::IDENTITY);
                match boxes.iter_mut().find(|all| all.camera == drawn.camera) {
                    Some(all) => all.bounds = all.bounds.union(drawn.bounds),
                    None => boxes.push(drawn),
                }
            }
        }
        for drawn in boxes {
            self.pen(drawn.camera).map(|pen| pen.cage(drawn.bounds, &drawn.world, Stroke::new(1.5, SELECTION)));
        }

        let pen = scene.camera_at(node).or(self.main_camera).and_then(|camera| self.pen(camera));
        let Some((pen, world)) = pen.zip(scene.transform(node).and(scene.world_transform(node)).ok()) else { return };
        let origin = Vec3::from(world.translation);
        for (axis, color) in AXES.into_iter().enumerate() {
            let way = Vec3::from(world.matrix3.col(axis)).normalize_or_zero() * pen.unit_at(origin) * AXIS_LENGTH;
            pen.line([origin, origin + way], Stroke::new(2.0, color));
        }
        pen.dot(origin, 3.0, SELECTION);
    }

    /// `None` for a camera that draws into a texture, unless that is the picture's only source.
    fn pen(&mut self, camera: NodeId) -> Option<Pen<'a>> {
        let Self { painter, picture, scene, main_camera, .. } = *self;
        *self.pens.entry(camera).or_insert_with(|| {
            let to_clip = scene.view_projection(camera)?;
            let is_seen = main_camera == Some(camera) || !draws_into_texture(scene, camera);
            is_seen.then_some(Pen { painter, picture, to_clip })
        })
    }
}

fn draws_into_texture(scene: &Scene, camera: NodeId) -> bool {
    let views =
        scene.definitions(camera).iter().filter_map(|it| if let Definition::Camera(it) = it { it.view } else { None });
    views
        .flat_map(|view| scene.definitions(view))
        .any(|it| matches!(it, Definition::View(view) if view.frame_buffer.is_some()))
}

/// What is drawn of a subtree. The glyphs of a text, and all else that a node draws in one space, make one box.
fn boxes_of(scene: &Scene, top: NodeId) -> impl Iterator<Item = DrawnBox> {
    let mut all = scene.drawn_boxes(top).into_iter().flatten().peekable();
    std::iter::from_fn(move || {
        let mut first = all.next()?;
        while let Some(next) = all.next_if(|next| (next.node, next.world) == (first.node, first.world)) {
            first.bounds = Bounds::union(first.bounds, next.bounds);
        }
        Some(first)
    })
}
