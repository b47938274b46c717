//! What Ogre's files hold, whichever form they have. No index is checked yet.

use kulisse_animation::Transform;
use kulisse_resource::glam::{Vec2, Vec3, Vec4};
use kulisse_resource::{Color, Location};

use crate::model::vertices::Primitive;

/// A file or a material that another file names.
pub(super) struct Link {
    pub(super) name: String,
    pub(super) at: Location,
}

/// An attribute that the file lacks is empty.
#[derive(Default)]
pub(super) struct Geometry {
    pub(super) positions: Vec<Vec3>,
    pub(super) normals: Vec<Vec3>,
    pub(super) tangents: Vec<Vec4>,
    pub(super) coordinates: [Vec<Vec2>; 2],
    pub(super) colors: Vec<Color>,
    /// Vertex, the handle of a bone, and weight.
    pub(super) weights: Vec<(u32, u16, f32)>,
}

pub(super) struct Submesh {
    pub(super) name: String,
    pub(super) material: Link,
    pub(super) primitive: Primitive,
    pub(super) indices: Vec<u32>,
    pub(super) is_shared: bool,
}

pub(super) struct Pose {
    pub(super) name: String,
    pub(super) geometry: usize,
    /// Vertex, the offset of its position, and its whole normal.
    pub(super) offsets: Vec<(u32, Vec3, Option<Vec3>)>,
    pub(super) at: Location,
}

pub(super) enum VertexKey {
    /// Where every vertex is.
    Positions(Vec<Vec3>),
    /// The weights of some of the mesh's poses.
    Poses(Vec<(usize, f32)>),
}

pub(super) struct Track<K> {
    /// A geometry, or the handle of a bone.
    pub(super) target: usize,
    pub(super) keys: Vec<(f32, K)>,
    pub(super) at: Location,
}

pub(super) struct Clip<T> {
    pub(super) name: String,
    pub(super) length: f32,
    pub(super) tracks: Vec<T>,
}

pub(super) struct MeshFile {
    /// The shared one, and then that of each submesh.
    pub(super) geometries: Vec<Geometry>,
    pub(super) submeshes: Vec<Submesh>,
    pub(super) skeleton: Option<Link>,
    pub(super) poses: Vec<Pose>,
    pub(super) clips: Vec<Clip<Track<VertexKey>>>,
}

impl Default for MeshFile {
    fn default() -> Self {
        let (submeshes, skeleton, poses, clips) = Default::default();
        Self { geometries: vec![Geometry::default()], submeshes, skeleton, poses, clips }
    }
}

pub(super) struct FileBone {
    pub(super) name: String,
    pub(super) handle: usize,
    pub(super) bind: Transform,
    pub(super) at: Location,
}

#[derive(Default)]
pub(super) struct SkeletonFile {
    pub(super) bones: Vec<FileBone>,
    /// The handles of a child and of its parent.
    pub(super) parents: Vec<([usize; 2], Location)>,
    /// Their keys are relative to the bind pose.
    pub(super) clips: Vec<Clip<Track<Transform>>>,
    /// Skeletons whose clips it plays too, each with a factor on their translations.
    pub(super) links: Vec<(Link, f32)>,
}
