//! Indexed triangles, lines or points.

mod deform;
mod derive;

use glam::{Vec2, Vec3, Vec4};

use self::deform::Reach;
pub use self::deform::{Influences, MorphTarget};
use crate::{Bounds, Color, ResourceType};

crate::keywords! {
    /// What the indices of a mesh make.
    #[allow(clippy::exhaustive_enums, reason = "a renderer must know them all")]
    pub enum Topology {
        /// A pixel of each.
        Points = "points",
        /// A line of each two, one pixel wide.
        Lines = "lines",
        /// A triangle of each three.
        Triangles = "triangles",
    }
}

impl Topology {
    /// The indices of one point, line or triangle.
    pub const fn corners(self) -> usize {
        self as usize + 1
    }
}

/// Why arrays make no mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MeshError {
    /// There is not one whole triangle, line or point, or some indices are left over.
    #[error("{0} indices do not make one or more whole faces")]
    IndexCount(usize),
    /// An index names no vertex.
    #[error("the index {0} names no vertex")]
    IndexOutOfRange(u32),
    /// A number of this vertex is NaN or infinite.
    #[error("vertex {0} has a number that is not finite")]
    NotFinite(usize),
    /// An attribute does not have one value for each vertex.
    #[error("{found} values were given for {vertices} vertices")]
    AttributeLength {
        /// The number of positions.
        vertices: usize,
        /// The number of values.
        found: usize,
    },
}

/// Triangles whose front faces wind anticlockwise, or lines or points. Every index is in range, every number finite.
///
/// Where an attribute is absent, vertices have the normal +Z, the texture coordinates 0 and the colour white.
#[derive(Clone, Debug, PartialEq)]
pub struct Mesh {
    topology: Topology,
    indices: Vec<u32>,
    positions: Vec<Vec3>,
    normals: Option<Vec<Vec3>>,
    tangents: Option<Vec<Vec4>>,
    texture_coordinates: Option<Vec<Vec2>>,
    second_coordinates: Option<Vec<Vec2>>,
    colors: Option<Vec<Color>>,
    influences: Option<Vec<Influences>>,
    morph_targets: Vec<MorphTarget>,
    bounds: Bounds,
    reach: Reach,
}

/// Declares the setter and the getter of an attribute.
macro_rules! attributes {
    ($($(#[$doc:meta])* $with:ident, $name:ident: $type:ty;)*) => {$(
        #[doc = concat!("Adds [`Mesh::", stringify!($name), "`].")]
        pub fn $with(self, values: Vec<$type>) -> Result<Self, MeshError> {
            self.check(&values)?;
            Ok(Self { $name: Some(values), ..self })
        }

        $(#[$doc])*
        pub fn $name(&self) -> Option<&[$type]> {
            self.$name.as_deref()
        }
    )*};
}

impl Mesh {
    /// A mesh with positions alone; three indices make a triangle.
    pub fn new(positions: Vec<Vec3>, indices: Vec<u32>) -> Result<Self, MeshError> {
        Self::of(Topology::Triangles, positions, indices)
    }

    /// A mesh of any topology, with positions alone.
    pub fn of(topology: Topology, positions: Vec<Vec3>, indices: Vec<u32>) -> Result<Self, MeshError> {
        if let Some(index) = indices.iter().copied().max().filter(|&index| index as usize >= positions.len()) {
            return Err(MeshError::IndexOutOfRange(index));
        }
        check_finite(&positions)?;
        let is_whole = !indices.is_empty() && indices.len().is_multiple_of(topology.corners());
        let bounds = bounds_of(&positions).filter(|_| is_whole).ok_or(MeshError::IndexCount(indices.len()))?;
        Ok(Self {
            topology,
            indices,
            positions,
            normals: None,
            tangents: None,
            texture_coordinates: None,
            second_coordinates: None,
            colors: None,
            influences: None,
            morph_targets: Vec::new(),
            bounds,
            reach: Reach::default(),
        })
    }

    attributes! {
        /// The normal of each vertex.
        with_normals, normals: Vec3;
        /// The tangent of each vertex, which points to the right in a normal map.
        ///
        /// The normal crossed with it, times `w`, points up there, as in glTF.
        with_tangents, tangents: Vec4;
        /// The texture coordinates of each vertex. (0, 0) is an image's top left corner.
        with_texture_coordinates, texture_coordinates: Vec2;
        /// Another set of them, as for baked light.
        with_second_coordinates, second_coordinates: Vec2;
        /// The colour of each vertex.
        with_colors, colors: Color;
    }

    /// The position of each vertex.
    pub fn positions(&self) -> &[Vec3] {
        &self.positions
    }

    /// What the indices make.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// The vertices of each triangle, line or point.
    pub fn indices(&self) -> &[u32] {
        &self.indices
    }

    /// The vertices of each triangle; nothing for lines and points.
    pub fn triangles(&self) -> &[[u32; 3]] {
        if self.topology == Topology::Triangles { self.indices.as_chunks().0 } else { &[] }
    }

    /// The box around all positions.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    fn check<T: bytemuck::Pod>(&self, values: &[T]) -> Result<(), MeshError> {
        self.check_length(values.len()).and_then(|()| check_finite(values))
    }

    fn check_length(&self, found: usize) -> Result<(), MeshError> {
        let vertices = self.positions.len();
        if vertices == found { Ok(()) } else { Err(MeshError::AttributeLength { vertices, found }) }
    }
}

/// For values that consist of floats.
fn check_finite<T: bytemuck::Pod>(values: &[T]) -> Result<(), MeshError> {
    let numbers: &[f32] = bytemuck::cast_slice(values);
    // A pass that cannot stop early is vectorised.
    let is_sound = numbers.iter().fold(true, |all, number| all & number.is_finite());
    let fault = (!is_sound).then(|| numbers.iter().position(|number| !number.is_finite())).flatten();
    fault.map_or(Ok(()), |index| Err(MeshError::NotFinite(index * size_of::<f32>() / size_of::<T>())))
}

/// [`Bounds::around`], with the vector instructions that finite numbers allow.
fn bounds_of(points: &[Vec3]) -> Option<Bounds> {
    let corners = points.iter().map(|point| (point.to_vec3a(), point.to_vec3a()));
    let (min, max) = corners.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)))?;
    Some(Bounds { min: min.into(), max: max.into() })
}

impl ResourceType for Mesh {
    const KIND: &'static str = "mesh";
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_out_of_range_makes_a_mesh() {
        let corners = || vec![Vec3::ZERO, Vec3::X, Vec3::NEG_Y];
        assert_eq!(Mesh::new(corners(), vec![0, 1, 3]), Err(MeshError::IndexOutOfRange(3)));
        assert_eq!(Mesh::new(corners(), vec![0, 1]), Err(MeshError::IndexCount(2)));
        assert_eq!(Mesh::new(corners(), vec![]), Err(MeshError::IndexCount(0)));
        assert_eq!(Mesh::new(vec![Vec3::NAN], vec![0; 3]), Err(MeshError::NotFinite(0)));

        let mesh = Mesh::new(corners(), vec![0, 2, 1]).unwrap();
        assert_eq!(mesh.bounds(), Bounds { min: Vec3::NEG_Y, max: Vec3::X });
        assert_eq!(mesh.with_normals(vec![Vec3::Z]), Err(MeshError::AttributeLength { vertices: 3, found: 1 }));
    }
}
