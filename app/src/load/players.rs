//! The few nodes that make a scene of a lone image or sound. They leave no state behind.

use kulisse_graph::{NodeBuilder, Scene, SceneError, Value};
use kulisse_resource::{Image, Sound};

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
