//! The built-in node types, for [`Typed`](crate::Typed) handles and as parts of your own.
//!
//! They use only what [`crate::node`] offers to every crate. The manual lists their attributes, and the types that
//! have nothing to offer to code and so are not here.

mod alignment;
mod audio;
mod button;
mod camera;
mod environment;
mod frame_buffer;
mod geometry;
mod layout;
mod light;
mod material;
mod model;
mod overlay;
mod pbr_material;
mod placement;
mod planes;
mod program;
mod script_material;
mod shaders;
mod state;
mod structure;
mod text;
mod textures;
mod timeline;

pub use audio::{AudioSequence, AudioSource};
pub use button::Button;
pub use camera::{Camera, View};
pub use environment::Environment;
pub use geometry::{CubeGeometry, MeshSource, ResourceMeshGeometry, SphereGeometry};
pub use layout::{Aligner, BoundingBox};
pub use light::Light;
pub use material::Material;
pub use model::{Attachment, Model};
pub use overlay::Overlay;
pub use pbr_material::PbrMaterial;
pub use placement::{CameraTransform, LightTransform, ListenerTransform};
pub use planes::{NinePatchPlaneGeometry, NinePatchPlaneSequenceGeometry, PlaneGeometry, PlaneSequenceGeometry};
pub use program::{FixedParameters, FixedProgram, PbrParameters, PbrProgram};
pub use script_material::ScriptMaterial;
pub use shaders::ShaderParameters;
pub use structure::{Group, ScaleTransform, Switch, Template, Transform};
pub use text::TextGeometry;
pub use textures::FlatTexture;
pub use timeline::Timeline;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    registry
        .register::<Group>("Murl::Graph::Container")
        .document("A plain group.")
        .register::<structure::Namespace>("Murl::Graph::Namespace")
        .document("A scope for the ids below it.")
        .register::<structure::Scale>("Murl::Graph::Scale")
        .document("Scales its subtree.")
        .register::<ScaleTransform>("Murl::Graph::ScaleTransform")
        .document("Moves, turns and scales its subtree.")
        .register::<structure::Instance>("Murl::Graph::Instance")
        .document("Makes nodes from a graph or a template. Its other attributes are parameters.")
        .register::<Template>("Murl::Graph::Template")
        .document("Keeps its children as a pattern for instances. Its other attributes are default parameters.")
        .register::<structure::Reference>("Murl::Graph::Reference")
        .document("Shows another node once more, without copying it.")
        .register::<Switch>("Murl::Graph::Switch")
        .document("Shows at most one of its children.")
        .register::<state::SubState>("Murl::Graph::SubState")
        .document("Restores all state after its children.")
        .register::<state::LayerState>("Murl::Graph::LayerState")
        .document("Sets the layer in which what follows is drawn.")
        .register::<Timeline>("Murl::Graph::Timeline")
        .document("The clock of the controllers and sounds below it.")
        .register::<state::TimelineState>("Murl::Graph::TimelineState")
        .document("Makes a timeline current for what follows.")
        .register::<View>("Murl::Graph::View")
        .document("An area of the window or of a frame buffer, for cameras to draw into.")
        .register::<Camera>("Murl::Graph::Camera")
        .document("A point of view, current for its children.")
        .register::<Camera>("Murl::Graph::PerspectiveCamera")
        .document("The same as `Camera`.")
        .register_with("Murl::Graph::OrthographicCamera", Camera::orthographic)
        .document("A camera for which far things are no smaller.")
        .register::<CameraTransform>("Murl::Graph::CameraTransform")
        .document("Places a camera.")
        .register::<state::CameraState>("Murl::Graph::CameraState")
        .document("Makes a camera current for what follows.")
        .register::<FixedProgram>("Murl::Graph::FixedProgram")
        .document("The classic program for a material: colour, one light and two textures.")
        .register::<FixedParameters>("Murl::Graph::FixedParameters")
        .document("The colours that `FixedProgram` reads, current for its children.")
        .register::<PbrProgram>("Kulisse::PbrProgram")
        .document("The metallic-roughness program for a material.")
        .register::<PbrParameters>("Kulisse::PbrParameters")
        .document("The factors that `PbrProgram` reads, current for its children.")
        .register::<shaders::Shader>("Murl::Graph::Shader")
        .document("One stage of a `ShaderProgram`.")
        .register::<shaders::ShaderProgram>("Murl::Graph::ShaderProgram")
        .document("A program for a material, made of your own shaders.")
        .register::<ShaderParameters>("Murl::Graph::ShaderParameters")
        .document("Values for the uniforms of shaders, current for its children.")
        .register::<state::ParametersState>("Murl::Graph::ParametersState")
        .document("Makes parameters current for what follows.")
        .register::<Material>("Murl::Graph::Material")
        .document("A program with its blending, depth test and faces, current for its children.")
        .register::<PbrMaterial>("Kulisse::PbrMaterial")
        .document("The material of glTF in one node, current for its children.")
        .register::<ScriptMaterial>("Kulisse::ScriptMaterial")
        .document("A material from an Ogre script, current for its children.")
        .register::<state::MaterialState>("Murl::Graph::MaterialState")
        .document("Makes a material current for what follows.")
        .register::<FlatTexture>("Murl::Graph::FlatTexture")
        .document("An image or a frame buffer's picture as a texture, current for its children.")
        .register::<textures::CubemapTexture>("Murl::Graph::CubemapTexture")
        .document("A texture of six faces, current for its children.")
        .register::<state::TextureState>("Murl::Graph::TextureState")
        .document("Makes a texture current for what follows.")
        .register::<frame_buffer::FrameBuffer>("Murl::Graph::FrameBuffer")
        .document("Textures that a view draws into.")
        .register::<PlaneGeometry>("Murl::Graph::PlaneGeometry")
        .document("A rectangle that faces +Z.")
        .register::<PlaneSequenceGeometry>("Murl::Graph::PlaneSequenceGeometry")
        .document("A sprite: one rectangle of an atlas.")
        .register::<NinePatchPlaneGeometry>("Murl::Graph::NinePatchPlaneGeometry")
        .document("A rectangle that stretches while its caps keep their size.")
        .register::<NinePatchPlaneSequenceGeometry>("Murl::Graph::NinePatchPlaneSequenceGeometry")
        .document("A sprite that stretches while its caps keep their size.")
        .register::<CubeGeometry>("Murl::Graph::CubeGeometry")
        .document("A cube, one unit across.")
        .register::<SphereGeometry>("Kulisse::SphereGeometry")
        .document("A sphere, one unit across.")
        .register::<ResourceMeshGeometry>("Murl::Graph::ResourceMeshGeometry")
        .document("A mesh from a resource, in the current material.")
        .register::<Model>("Kulisse::Model")
        .document("A model with its own materials, skeleton and clips.")
        .register::<Attachment>("Kulisse::Attachment")
        .document("Inside a `Model`: its children follow a joint.")
        .register::<model::ClipEvent>("Kulisse::ClipEvent")
        .document("Inside a `Model`: an event at a time of a clip.")
        .register::<TextGeometry>("Murl::Graph::TextGeometry")
        .document("Lines of text.")
        .register::<Button>("Murl::Graph::Button")
        .document("An area that reacts to the pointer, and shows a child for each state.")
        .register::<Aligner>("Murl::Graph::Aligner")
        .document("Lines up its children along an axis.")
        .register::<BoundingBox>("Murl::Graph::BoundingBox")
        .document("Gives its subtree a box for layout.")
        .register::<Overlay>("Kulisse::Overlay")
        .document("Draws its subtree over the picture, in logical pixels.")
        .register::<Light>("Murl::Graph::Light")
        .document("A directional, point or spot light.")
        .register::<LightTransform>("Murl::Graph::LightTransform")
        .document("Places a light.")
        .register::<state::LightState>("Murl::Graph::LightState")
        .document("Makes a light current for what follows.")
        .register::<Environment>("Kulisse::Environment")
        .document("Lights metallic-roughness surfaces from all directions, and can show as the sky.")
        .register::<AudioSource>("Murl::Graph::AudioSource")
        .document("A sound, for sequences to name.")
        .register::<AudioSequence>("Murl::Graph::AudioSequence")
        .document("Plays sounds one after another, while its timeline runs.")
        .register::<audio::Listener>("Murl::Graph::Listener")
        .document("What hears placed sounds, current for its children.")
        .register::<ListenerTransform>("Murl::Graph::ListenerTransform")
        .document("Places a listener.")
        .register::<audio::ListenerState>("Murl::Graph::ListenerState")
        .document("Makes a listener current for what follows.");
}

/// The range of a unit or slot attribute.
fn below(count: u8) -> std::ops::RangeInclusive<i64> {
    0..=i64::from(count) - 1
}
