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
        .register::<structure::Namespace>("Murl::Graph::Namespace")
        .register::<structure::Scale>("Murl::Graph::Scale")
        .register::<ScaleTransform>("Murl::Graph::ScaleTransform")
        .register::<structure::Instance>("Murl::Graph::Instance")
        .register::<Template>("Murl::Graph::Template")
        .register::<structure::Reference>("Murl::Graph::Reference")
        .register::<Switch>("Murl::Graph::Switch")
        .register::<state::SubState>("Murl::Graph::SubState")
        .register::<state::LayerState>("Murl::Graph::LayerState")
        .register::<Timeline>("Murl::Graph::Timeline")
        .register::<state::TimelineState>("Murl::Graph::TimelineState")
        .register::<View>("Murl::Graph::View")
        .register::<Camera>("Murl::Graph::Camera")
        .register::<Camera>("Murl::Graph::PerspectiveCamera")
        .register_with("Murl::Graph::OrthographicCamera", Camera::orthographic)
        .register::<CameraTransform>("Murl::Graph::CameraTransform")
        .register::<state::CameraState>("Murl::Graph::CameraState")
        .register::<FixedProgram>("Murl::Graph::FixedProgram")
        .register::<FixedParameters>("Murl::Graph::FixedParameters")
        .register::<PbrProgram>("Kulisse::PbrProgram")
        .register::<PbrParameters>("Kulisse::PbrParameters")
        .register::<shaders::Shader>("Murl::Graph::Shader")
        .register::<shaders::ShaderProgram>("Murl::Graph::ShaderProgram")
        .register::<ShaderParameters>("Murl::Graph::ShaderParameters")
        .register::<state::ParametersState>("Murl::Graph::ParametersState")
        .register::<Material>("Murl::Graph::Material")
        .register::<PbrMaterial>("Kulisse::PbrMaterial")
        .register::<ScriptMaterial>("Kulisse::ScriptMaterial")
        .register::<state::MaterialState>("Murl::Graph::MaterialState")
        .register::<FlatTexture>("Murl::Graph::FlatTexture")
        .register::<textures::CubemapTexture>("Murl::Graph::CubemapTexture")
        .register::<state::TextureState>("Murl::Graph::TextureState")
        .register::<frame_buffer::FrameBuffer>("Murl::Graph::FrameBuffer")
        .register::<PlaneGeometry>("Murl::Graph::PlaneGeometry")
        .register::<PlaneSequenceGeometry>("Murl::Graph::PlaneSequenceGeometry")
        .register::<NinePatchPlaneGeometry>("Murl::Graph::NinePatchPlaneGeometry")
        .register::<NinePatchPlaneSequenceGeometry>("Murl::Graph::NinePatchPlaneSequenceGeometry")
        .register::<CubeGeometry>("Murl::Graph::CubeGeometry")
        .register::<SphereGeometry>("Kulisse::SphereGeometry")
        .register::<ResourceMeshGeometry>("Murl::Graph::ResourceMeshGeometry")
        .register::<Model>("Kulisse::Model")
        .register::<Attachment>("Kulisse::Attachment")
        .register::<model::ClipEvent>("Kulisse::ClipEvent")
        .register::<TextGeometry>("Murl::Graph::TextGeometry")
        .register::<Button>("Murl::Graph::Button")
        .register::<Aligner>("Murl::Graph::Aligner")
        .register::<BoundingBox>("Murl::Graph::BoundingBox")
        .register::<Overlay>("Kulisse::Overlay")
        .register::<Light>("Murl::Graph::Light")
        .register::<LightTransform>("Murl::Graph::LightTransform")
        .register::<state::LightState>("Murl::Graph::LightState")
        .register::<Environment>("Kulisse::Environment")
        .register::<AudioSource>("Murl::Graph::AudioSource")
        .register::<AudioSequence>("Murl::Graph::AudioSequence")
        .register::<audio::Listener>("Murl::Graph::Listener")
        .register::<ListenerTransform>("Murl::Graph::ListenerTransform")
        .register::<audio::ListenerState>("Murl::Graph::ListenerState");
}

/// The range of a unit or slot attribute.
fn below(count: u8) -> std::ops::RangeInclusive<i64> {
    0..=i64::from(count) - 1
}
