//! The few nodes that make a scene of a lone model, image or sound.

use kulisse_graph::{NodeBuilder, Scene, SceneError, Value};
use kulisse_resource::{Code, Diagnostic, Image, Lens, Model, ModelCamera, Sound};

use super::Content;

/// How far a camera sees whose file sets it no end, in distances of its near plane.
const ENDLESS: f32 = 1e6;

/// Shows `model`, which the library holds as `stored`. Its own camera, if one is asked for, becomes current.
pub(super) fn show_model(scene: &mut Scene, model: &Model, stored: Value, content: &Content) -> Result<(), SceneError> {
    let own = content.camera.as_deref().map(|name| find_camera(model, name)).transpose()?;
    let placements = own.map(|own| add_camera_and_light(scene, own)).transpose()?;
    let mut node = NodeBuilder::new("Model").with("modelResourceId", stored).with("autoplay", true);
    if let Some(clip) = &content.clip {
        node = node.with("clip", clip.as_str());
    }
    let node = scene.spawn(scene.root(), &node)?;
    let Some((own, placements)) = own.zip(placements) else { return Ok(()) };
    let joint = model.skeleton()[own.node].name.as_str();
    let attachment = scene.spawn(node, &NodeBuilder::new("Attachment").with("joint", joint))?;
    placements.iter().try_for_each(|placement| scene.spawn(attachment, placement).map(drop))
}

fn find_camera<'a>(model: &'a Model, name: &str) -> Result<&'a ModelCamera, Diagnostic> {
    let names = |camera: &'a ModelCamera| [camera.name.as_str(), &model.skeleton()[camera.node].name];
    let named = model.cameras.iter().find(|camera| names(camera).contains(&name));
    named.or_else(|| model.cameras.get(name.parse::<usize>().ok()?)).ok_or_else(|| {
        let message = format!("none of the model's {} cameras is `{name}`", model.cameras.len());
        Diagnostic::error(Code::MISSING_NODE, message).suggesting(name, model.cameras.iter().flat_map(names))
    })
}

/// Returns the nodes that place the two.
fn add_camera_and_light(scene: &mut Scene, own: &ModelCamera) -> Result<[NodeBuilder; 2], SceneError> {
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
    let light = super::framing::add_light(scene, scene.root())?;
    Ok([NodeBuilder::new("CameraTransform").with("cameraId", camera), light])
}

/// Shows `image`, which the library holds as `stored`, as large as fits.
pub(super) fn show_image(scene: &mut Scene, image: &Image, stored: Value) -> Result<(), SceneError> {
    let (width, height) = (image.layout().width, image.layout().height);
    let view = scene.spawn(scene.root(), &NodeBuilder::new("View").with("depthOrder", i32::MAX))?;
    let program = scene.spawn(view, &NodeBuilder::new("FixedProgram").with("textureUnit0Enabled", true))?;
    let nested = [
        NodeBuilder::new("Camera")
            .with("viewId", view)
            .with("projectionType", "ORTHOGRAPHIC")
            .with("fieldOfViewX", width)
            .with("fieldOfViewY", height),
        NodeBuilder::new("Material").with("programId", program).with("blendMode", "ALPHA"),
        NodeBuilder::new("FlatTexture").with("imageResourceId", stored),
        NodeBuilder::new("PlaneGeometry").with("posZ", -2).with("frameSizeX", width).with("frameSizeY", height),
    ];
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
