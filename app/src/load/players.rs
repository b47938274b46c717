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

/// Shows `model`, which the library holds as `stored`. Its own camera, if one is asked for, becomes current.
pub(super) fn show_model(
    scene: &mut Scene,
    model: &Model,
    stored: Value,
    content: &Content,
) -> Result<Option<Rig>, SceneError> {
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
    Rig::new(scene, camera, light, attachment, 0.0).map(Some)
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

fn find_camera<'a>(model: &'a Model, name: &str) -> Result<&'a ModelCamera, Diagnostic> {
    let names = |camera: &'a ModelCamera| [camera.name.as_str(), &model.skeleton()[camera.node].name];
    let named = model.cameras.iter().find(|camera| names(camera).contains(&name));
    named.or_else(|| model.cameras.get(name.parse::<usize>().ok()?)).ok_or_else(|| {
        let message = format!("none of the model's {} cameras is `{name}`", model.cameras.len());
        Diagnostic::error(Code::MISSING_NODE, message).suggesting(name, model.cameras.iter().flat_map(names))
    })
}

/// Makes the two current, and leaves them to be placed.
fn add_camera_and_light(scene: &mut Scene, own: &ModelCamera) -> Result<[NodeId; 2], SceneError> {
    let mut spawn = |node: NodeBuilder| scene.spawn(scene.root(), &node);
    let camera =
        NodeBuilder::new("Camera").with("viewId", spawn(NodeBuilder::new("View"))?).with("nearPlane", own.near);
    let camera = camera.with("farPlane", if own.far.is_finite() { own.far } else { own.near * ENDLESS });
    let camera = spawn(match own.lens {
        Lens::Perspective(angle) => camera.with("verticalAngle", angle),
        Lens::Orthographic(size) => {
            camera.with("projectionType", "ORTHOGRAPHIC").with("fieldOfViewX", size.x).with("fieldOfViewY", size.y)
        }
        _ => camera,
    })?;
    spawn(NodeBuilder::new("CameraState").with("cameraId", camera))?;
    Ok([camera, lighting::add_light(scene, scene.root())?])
}

/// Shows `image`, which the library holds as `stored`, as large as fits. Floats are tone-mapped.
pub(super) fn show_image(scene: &mut Scene, image: &Image, stored: Value) -> Result<(), SceneError> {
    let (width, height) = (image.layout().width, image.layout().height);
    let view = scene.spawn(scene.root(), &NodeBuilder::new("View").with("depthOrder", i32::MAX))?;
    let camera = NodeBuilder::new("Camera").with("viewId", view).with("projectionType", "ORTHOGRAPHIC");
    let camera = camera.with("fieldOfViewX", width).with("fieldOfViewY", height);
    let mut nested = if image.layout().format.is_float() {
        let material = NodeBuilder::new("PbrMaterial").with("unlit", true).with("alphaMode", "BLEND");
        let material = material.with("wrapModeX", "CLAMP_TO_EDGE").with("wrapModeY", "CLAMP_TO_EDGE");
        vec![camera.with("hdr", true), material.with("baseImageResourceId", stored)]
    } else {
        let program = scene.spawn(view, &NodeBuilder::new("FixedProgram").with("textureUnit0Enabled", true))?;
        let material = NodeBuilder::new("Material").with("programId", program).with("blendMode", "ALPHA");
        vec![camera, material, NodeBuilder::new("FlatTexture").with("imageResourceId", stored)]
    };
    nested
        .push(NodeBuilder::new("PlaneGeometry").with("posZ", -2).with("frameSizeX", width).with("frameSizeY", height));
    nested.iter().try_fold(view, |parent, node| scene.spawn(parent, node)).map(drop)
}

/// Plays `sound`, which the library holds as `stored`, once.
pub(super) fn play_sound(scene: &mut Scene, sound: &Sound, stored: Value) -> Result<(), SceneError> {
    // Stopping fades out, so the timeline outlasts the sound.
    let timeline = NodeBuilder::new("Timeline").with("endTime", sound.duration() + 1.0).with("startOnActivate", true);
    let timeline = scene.spawn(scene.root(), &timeline)?;
    let source = scene.spawn(timeline, &NodeBuilder::new("AudioSource").with("audioResourceId", stored))?;
    scene.spawn(timeline, &NodeBuilder::new("AudioSequence").with("audioSourceIds", source)).map(drop)
}
