//! What a node can be to other nodes: a camera, a material, a timeline.

mod camera;
mod light;
mod maps;
mod view;

use std::sync::Arc;

pub use camera::{Camera, DepthSort, Projection};
use glam::{UVec2, Vec2};
use kulisse_animation::{Animation, Clip, TimelineSettings};
use kulisse_resource::render::{self, Parameters, PipelineState, Program};
use kulisse_resource::shader::Shaders;
use kulisse_resource::{AlphaMode, Color, Handle, Image, Setting, Sound};
pub use light::Light;
pub use maps::Maps;
pub use view::{FrameBuffer, HorizontalAnchor, VerticalAnchor, View};

use crate::NodeId;

/// What a node defines. Other nodes name it by its id.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Definition {
    /// An area of the target.
    View(View),
    /// A point of view.
    Camera(Camera),
    /// How colour is computed.
    Program(Program),
    /// Compiled stages, for a [`Definition::Stages`].
    Shader(Shaders),
    /// A program: the nodes whose shaders are its vertex and its fragment stage.
    Stages([Option<NodeId>; 2]),
    /// A program with its fixed state.
    Material(Material),
    /// The colours that a program uses.
    Parameters(Parameters),
    /// Values for the uniforms of shaders. They are current as parameters are.
    Uniforms(Arc<[Setting]>),
    /// An image, ready for sampling.
    Texture(Texture),
    /// The images that the node's own program reads.
    Maps(Maps),
    /// Textures that views can draw into.
    FrameBuffer(FrameBuffer),
    /// A light.
    Light(Light),
    /// Light from all around.
    Environment(Environment),
    /// A clock for controllers and sounds.
    Timeline(Timeline),
    /// A sound for a [`Sequence`](super::Sequence).
    Sound(Option<Handle<Sound>>),
    /// An ear. It stands at the node that [places](super::Effects::place) it.
    Listener,
}

/// The variants of [`Definition`], and templates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DefinitionKind {
    /// [`Definition::View`].
    View,
    /// [`Definition::Camera`].
    Camera,
    /// [`Definition::Program`] and [`Definition::Stages`].
    Program,
    /// [`Definition::Shader`].
    Shader,
    /// [`Definition::Material`].
    Material,
    /// [`Definition::Parameters`] and [`Definition::Uniforms`].
    Parameters,
    /// [`Definition::Texture`].
    Texture,
    /// [`Definition::Maps`].
    Maps,
    /// [`Definition::FrameBuffer`].
    FrameBuffer,
    /// [`Definition::Light`].
    Light,
    /// [`Definition::Environment`].
    Environment,
    /// [`Definition::Timeline`].
    Timeline,
    /// [`Definition::Sound`].
    Sound,
    /// [`Definition::Listener`].
    Listener,
    /// A node that [keeps a pattern](super::Declaration::keeps_pattern).
    Template,
}

impl DefinitionKind {
    pub(crate) fn with_article(self) -> &'static str {
        match self {
            Self::View => "a view",
            Self::Camera => "a camera",
            Self::Program => "a program",
            Self::Shader => "a shader",
            Self::FrameBuffer => "a frame buffer",
            Self::Material => "a material",
            Self::Parameters => "a set of parameters",
            Self::Texture => "a texture",
            Self::Maps => "a set of maps",
            Self::Light => "a light",
            Self::Environment => "an environment",
            Self::Timeline => "a timeline",
            Self::Sound => "an audio source",
            Self::Listener => "a listener",
            Self::Template => "a template",
        }
    }
}

impl Definition {
    /// Which variant this is.
    pub fn kind(&self) -> DefinitionKind {
        match self {
            Self::View(_) => DefinitionKind::View,
            Self::Camera(_) => DefinitionKind::Camera,
            Self::Program(_) | Self::Stages(_) => DefinitionKind::Program,
            Self::Shader(_) => DefinitionKind::Shader,
            Self::FrameBuffer(_) => DefinitionKind::FrameBuffer,
            Self::Material(_) => DefinitionKind::Material,
            Self::Parameters(_) | Self::Uniforms(_) => DefinitionKind::Parameters,
            Self::Texture(_) => DefinitionKind::Texture,
            Self::Maps(_) => DefinitionKind::Maps,
            Self::Light(_) => DefinitionKind::Light,
            Self::Environment(_) => DefinitionKind::Environment,
            Self::Timeline(_) => DefinitionKind::Timeline,
            Self::Sound(_) => DefinitionKind::Sound,
            Self::Listener => DefinitionKind::Listener,
        }
    }
}

/// A program, its fixed state, and its place in the draw order.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// The node that defines the program.
    pub program: Option<NodeId>,
    /// Its passes take the place of the program, the state and `sorts_by_depth`, except for the glyphs of outline fonts.
    pub script: Option<Arc<kulisse_resource::Material>>,
    /// Faces, depth and blending. The camera and mirroring decide which face is the front.
    pub state: PipelineState,
    /// Whether its geometry is drawn from back to front, after all that is grouped by material.
    pub sorts_by_depth: bool,
    /// Higher is drawn later: among the groups, or else at equal depth and `depthOrder`.
    pub sort_order: i32,
    /// The slot that holds its camera.
    pub camera_slot: u8,
    /// Added to the current layer.
    pub layer_offset: i32,
    /// Fills the colour whenever drawing changes to this material.
    pub clear_color: Option<Color>,
    /// Fills the depth whenever drawing changes to this material.
    pub clear_depth: Option<f32>,
}

impl Material {
    /// Sets the state and the sorting that glTF gives a surface. The cutoff only counts for [`AlphaMode::Mask`].
    pub fn set_surface(&mut self, alpha: AlphaMode, cutoff: f32, is_double_sided: bool) {
        let (state, blends) = (&mut self.state, alpha == AlphaMode::Blend);
        state.faces = if is_double_sided { render::Faces::Both } else { render::Faces::Front };
        state.alpha_cutoff = if alpha == AlphaMode::Mask { cutoff } else { 0.0 };
        (state.blend, state.depth_write, self.sorts_by_depth) = (blends.then(render::Blend::default), !blends, blends);
    }
}

/// Where the texels of a [`Texture`] come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Images {
    /// One image, which for a cube map has six faces.
    One(Handle<Image>),
    /// The faces of a cube map, in the order +X, -X, +Y, -Y, +Z, -Z.
    Faces([Handle<Image>; 6]),
}

impl Images {
    pub(crate) fn handles(&self) -> &[Handle<Image>] {
        match self {
            Self::One(image) => std::slice::from_ref(image),
            Self::Faces(faces) => faces,
        }
    }
}

/// An image and how to sample it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Texture {
    /// Without any, or with faces that make no cube, the texture reads as white.
    pub images: Option<Images>,
    /// Filtering, wrapping, levels and channels.
    pub sampling: render::Texture,
    /// Its pixels, where a frame buffer draws into it. A side of 0 follows the viewport.
    pub target_size: UVec2,
    /// The share of the viewport for such a side. 0 counts as 1.
    pub target_scale: Vec2,
    /// Whether the colours that are drawn into it are floats.
    pub has_floats: bool,
}

impl Texture {
    pub(crate) fn size_as_target(&self, viewport: UVec2) -> UVec2 {
        let scale = Vec2::select(self.target_scale.cmpgt(Vec2::ZERO), self.target_scale, Vec2::ONE);
        let scaled = (viewport.as_vec2() * scale).round().as_uvec2().max(UVec2::ONE);
        UVec2::select(self.target_size.cmpgt(UVec2::ZERO), self.target_size, scaled)
    }
}

/// The light from all directions on metallic-roughness surfaces, and the sky.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Environment {
    /// A cube map or an equirectangular picture, in place of the built-in studio.
    pub images: Option<Images>,
    /// Its colour, rotation and sky. The scene fills in the texture.
    pub light: render::Environment,
}

impl Environment {
    pub(crate) fn texture(&self) -> Texture {
        let mut texture = Texture { images: self.images, ..Texture::default() };
        texture.sampling.kind = render::TextureKind::Environment;
        texture
    }
}

/// A clock, and how the scene runs it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Timeline {
    /// Its range, loops and speed.
    pub settings: TimelineSettings,
    /// Takes the range from a clip of this animation instead.
    pub animation: Option<Handle<Animation>>,
    /// The clip that its controllers sample, unless it has a name.
    pub clip_index: u32,
    /// The name of that clip.
    pub clip_name: Option<Arc<str>>,
    /// Seconds added to the time that controllers see.
    pub time_offset: f32,
    /// Starts it in the tick after it becomes active.
    pub start_on_activate: bool,
    /// Stops it when it becomes inactive. Otherwise it just stands still.
    pub stop_on_deactivate: bool,
    /// Controllers follow it if their mask shares a bit with this.
    pub trigger_mask: u32,
    /// Another timeline, which starts and stops this one.
    pub parent: Option<NodeId>,
}

impl Default for Timeline {
    fn default() -> Self {
        Self {
            settings: TimelineSettings::default(),
            animation: None,
            clip_index: 0,
            clip_name: None,
            time_offset: 0.0,
            start_on_activate: false,
            stop_on_deactivate: false,
            trigger_mask: u32::MAX,
            parent: None,
        }
    }
}

impl Timeline {
    /// The chosen clip. An animation with a single unnamed clip serves every choice.
    pub(crate) fn clip_of<'a>(&self, animation: &'a Animation) -> Option<&'a Arc<Clip>> {
        match (animation.clips(), &self.clip_name) {
            ([only], _) if only.name().is_none() => Some(only),
            (_, Some(name)) if !name.is_empty() => animation.clip_named(name),
            (clips, _) => clips.get(self.clip_index as usize),
        }
    }
}
