//! The built-in node types. They use only what [`crate::node`] offers to every crate.

mod audio;
mod camera;
mod geometry;
mod light;
mod material;
mod program;
mod state;
mod structure;
mod texture;
mod timeline;

pub(crate) use structure::Group;

use crate::Registry;

pub(crate) fn register(registry: &mut Registry) {
    registry
        .register::<Group>("Murl::Graph::Container")
        .register::<structure::Namespace>("Murl::Graph::Namespace")
        .register::<structure::Transform>("Murl::Graph::Transform")
        .register::<structure::Scale>("Murl::Graph::Scale")
        .register::<structure::ScaleTransform>("Murl::Graph::ScaleTransform")
        .register::<structure::Instance>("Murl::Graph::Instance")
        .register::<structure::Template>("Murl::Graph::Template")
        .register::<structure::Reference>("Murl::Graph::Reference")
        .register::<structure::Switch>("Murl::Graph::Switch")
        .register::<state::SubState>("Murl::Graph::SubState")
        .register::<state::LayerState>("Murl::Graph::LayerState")
        .register::<timeline::Timeline>("Murl::Graph::Timeline")
        .register::<state::TimelineState>("Murl::Graph::TimelineState")
        .register::<camera::View>("Murl::Graph::View")
        .register::<camera::Camera>("Murl::Graph::Camera")
        .register::<camera::Camera>("Murl::Graph::PerspectiveCamera")
        .register_with("Murl::Graph::OrthographicCamera", camera::Camera::orthographic)
        .register::<camera::CameraTransform>("Murl::Graph::CameraTransform")
        .register::<state::CameraState>("Murl::Graph::CameraState")
        .register::<program::FixedProgram>("Murl::Graph::FixedProgram")
        .register::<program::FixedParameters>("Murl::Graph::FixedParameters")
        .register::<program::PbrProgram>("Kulisse::PbrProgram")
        .register::<program::PbrParameters>("Kulisse::PbrParameters")
        .register::<state::ParametersState>("Murl::Graph::ParametersState")
        .register::<material::Material>("Murl::Graph::Material")
        .register::<state::MaterialState>("Murl::Graph::MaterialState")
        .register::<texture::FlatTexture>("Murl::Graph::FlatTexture")
        .register::<state::TextureState>("Murl::Graph::TextureState")
        .register::<geometry::PlaneGeometry>("Murl::Graph::PlaneGeometry")
        .register::<geometry::CubeGeometry>("Murl::Graph::CubeGeometry")
        .register::<light::Light>("Murl::Graph::Light")
        .register::<light::LightTransform>("Murl::Graph::LightTransform")
        .register::<state::LightState>("Murl::Graph::LightState")
        .register::<audio::AudioSource>("Murl::Graph::AudioSource")
        .register::<audio::AudioSequence>("Murl::Graph::AudioSequence");
}

/// The range of a unit or slot attribute.
fn below(count: u8) -> std::ops::RangeInclusive<i64> {
    0..=i64::from(count) - 1
}
