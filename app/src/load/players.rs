//! The few nodes that make a scene of a lone model, image or sound.

use std::collections::HashSet;

use kulisse_animation::Blending;
use kulisse_graph::{NodeBuilder, NodeId, Scene, SceneError, Value};
use kulisse_resource::{Code, Diagnostic, Image, Lens, Model, ModelCamera, Shading, Sound};

use super::Content;
use super::lighting::{self, Rig};

/// How far a camera sees whose file sets it no end, in distances of its near plane.
const ENDLESS: f32 = 1e6;
/// Each clip beside the first takes a layer, and so a pass over all nodes.
const MOST_CLIPS: usize = 64;

/// The nodes that show an image.
pub(super) struct Picture {
    pub(super) view: NodeId,
    pub(super) stored: Value,
    shape: (u32, u32, bool),
}

impl Picture {
    /// Whether they would be the same for this image.
    pub(super) fn fits(&self, image: &Image) -> bool {
        self.shape == Self::shape_of(image)
    }

    /// The width, the height, and whether it has floats.
    fn shape_of(image: &Image) -> (u32, u32, bool) {
        (image.layout().width, image.layout().height, image.layout().format.is_float())
    }
}

/// Shows `model`, which the library holds as `stored`.
///
/// Its own camera, if one is asked for, becomes current. It is returned with the node that carries it.
pub(super) fn show_model(
    scene: &mut Scene,
    model: &Model,
    stored: Value,
    content: &Content,
) -> Result<Option<(Rig, NodeId)>, SceneError> {
    let own = content.camera.as_deref().map(|name| find_camera(model, name)).transpose()?;
    let added = own.map(|own| add_camera_and_light(scene, own)).transpose()?;
    let mut node = NodeBuilder::new("Model").with("modelResourceId", stored).with("autoplay", true);
    if let Some(clip) = &content.clip {
        node = node.with("clip", clip.as_str());
    }
    let node = scene.spawn(scene.root(), &node)?;
    if content.clip.is_none() {
        play_other_clips(scene, node, model)?;
    }
    let Some((own, [camera, light])) = own.zip(added) else { return Ok(None) };
    let joint = model.skeleton()[own.node].name.as_str();
    let attachment = scene.spawn(node, &NodeBuilder::new("Attachment").with("joint", joint))?;
    scene.spawn(attachment, &NodeBuilder::new("CameraTransform").with("cameraId", camera))?;
    Ok(Some((Rig::new(scene, camera, light, attachment, 0.0)?, attachment)))
}

/// Has the nodes of a model's own camera follow another version of the model.
pub(super) fn aim(
    scene: &mut Scene,
    [camera, carrier]: [NodeId; 2],
    model: &Model,
    name: &str,
) -> Result<(), SceneError> {
    let own = find_camera(model, name)?;
    scene.set_attribute(carrier, "joint", model.skeleton()[own.node].name.as_str())?;
    lens_of(own).into_iter().try_for_each(|(name, value)| scene.set_attribute(camera, name, value))
}

/// Blender exports a clip for each object, so the viewers of glTF also loop those that move only nodes of their own.
fn play_other_clips(scene: &mut Scene, node: NodeId, model: &Model) -> Result<(), SceneError> {
    if !model.materials.iter().any(|it| matches!(it.shading, Shading::MetallicRoughness | Shading::Unlit)) {
        return Ok(());
    }
    let mut moved = HashSet::new();
    let apart = model.rig.clips().iter().filter(|clip| {
        let joints = || clip.tracks().iter().map(|tracks| tracks.joint.as_str());
        let is_apart = joints().all(|joint| !moved.contains(joint));
        moved.extend(joints().filter(|_| is_apart));
        is_apart
    });
    for clip in apart.take(MOST_CLIPS).skip(1) {
        let mut animator = scene.model_mut(node)?;
        let layer = animator.add_layer(Blending::Override);
        animator.layer_mut(layer).play(clip).into_iter().for_each(|playback| playback.looping = true);
    }
    Ok(())
}

pub(super) fn find_camera<'a>(model: &'a Model, name: &str) -> Result<&'a ModelCamera, Diagnostic> {
    let names = |camera: &'a ModelCamera| [camera.name.as_str(), &model.skeleton()[camera.node].name];
    let named = model.cameras.iter().find(|camera| names(camera).contains(&name));
    named.or_else(|| model.cameras.get(name.parse::<usize>().ok()?)).ok_or_else(|| {
        let message = format!("none of the model's {} cameras is `{name}`", model.cameras.len());
        Diagnostic::error(Code::MISSING_NODE, message).suggesting(name, model.cameras.iter().flat_map(names))
    })
}

/// The attributes of a `Camera` that stands for one of a model.
fn lens_of(own: &ModelCamera) -> [(&'static str, Value); 6] {
    let [projection, angle, width, height] = match own.lens {
        Lens::Perspective(angle) => [Value::Unset, angle.into(), Value::Unset, Value::Unset],
        Lens::Orthographic(size) => ["ORTHOGRAPHIC".into(), Value::Unset, size.x.into(), size.y.into()],
        _ => [const { Value::Unset }; 4],
    };
    [
        ("nearPlane", own.near.into()),
        ("farPlane", if own.far.is_finite() { own.far } else { own.near * ENDLESS }.into()),
        ("projectionType", projection),
        ("verticalAngle", angle),
        ("fieldOfViewX", width),
        ("fieldOfViewY", height),
    ]
}

/// Makes the two current, and leaves them to be placed.
fn add_camera_and_light(scene: &mut Scene, own: &ModelCamera) -> Result<[NodeId; 2], SceneError> {
    let mut spawn = |node: NodeBuilder| scene.spawn(scene.root(), &node);
    let camera = NodeBuilder::new("Camera").with("viewId", spawn(NodeBuilder::new("View"))?);
    let camera = spawn(lens_of(own).into_iter().fold(camera, |camera, (name, value)| camera.with(name, value)))?;
    spawn(NodeBuilder::new("CameraState").with("cameraId", camera))?;
    Ok([camera, lighting::add_light(scene, scene.root())?])
}

/// Shows `image`, which the library holds as `stored`, as large as fits. Floats are tone-mapped.
pub(super) fn show_image(scene: &mut Scene, image: &Image, stored: Value) -> Result<Picture, SceneError> {
    let shape @ (width, height, is_float) = Picture::shape_of(image);
    let view = scene.spawn(scene.root(), &NodeBuilder::new("View").with("depthOrder", i32::MAX))?;
    let camera = NodeBuilder::new("Camera").with("viewId", view).with("projectionType", "ORTHOGRAPHIC");
    let camera = camera.with("fieldOfViewX", width).with("fieldOfViewY", height);
    let mut nested = if is_float {
        let material = NodeBuilder::new("PbrMaterial").with("unlit", true).with("alphaMode", "BLEND");
        let material = material.with("wrapModeX", "CLAMP_TO_EDGE").with("wrapModeY", "CLAMP_TO_EDGE");
        vec![camera.with("hdr", true), material.with("baseImageResourceId", stored.clone())]
    } else {
        let program = scene.spawn(view, &NodeBuilder::new("FixedProgram").with("textureUnit0Enabled", true))?;
        let material = NodeBuilder::new("Material").with("programId", program).with("blendMode", "ALPHA");
        vec![camera, material, NodeBuilder::new("FlatTexture").with("imageResourceId", stored.clone())]
    };
    nested
        .push(NodeBuilder::new("PlaneGeometry").with("posZ", -2).with("frameSizeX", width).with("frameSizeY", height));
    nested.iter().try_fold(view, |parent, node| scene.spawn(parent, node))?;
    Ok(Picture { view, stored, shape })
}

/// Plays `sound`, which the library holds as `stored`, once. Returns its timeline.
pub(super) fn play_sound(scene: &mut Scene, sound: &Sound, stored: Value) -> Result<NodeId, SceneError> {
    let timeline = scene.spawn(scene.root(), &NodeBuilder::new("Timeline").with("startOnActivate", true))?;
    outlast(scene, timeline, sound)?;
    let source = scene.spawn(timeline, &NodeBuilder::new("AudioSource").with("audioResourceId", stored))?;
    scene.spawn(timeline, &NodeBuilder::new("AudioSequence").with("audioSourceIds", source)).map(|_| timeline)
}

/// Stopping fades out, so the timeline of a sound must outlast it.
pub(super) fn outlast(scene: &mut Scene, timeline: NodeId, sound: &Sound) -> Result<(), SceneError> {
    scene.set_attribute(timeline, "endTime", sound.duration() + 1.0)
}
