//! Indexed triangles.

use glam::{Affine3A, Vec2, Vec3};

use crate::{Color, ResourceType};

/// A box whose sides are parallel to the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The corner with the lowest coordinates.
    pub min: Vec3,
    /// The corner with the highest coordinates.
    pub max: Vec3,
}

impl Bounds {
    /// The smallest box around some points; `None` for no points.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    /// The smallest box around both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The smallest box around this one after `matrix` has moved it.
    #[must_use]
    #[inline]
    pub fn transformed(self, matrix: &Affine3A) -> Self {
        let (center, half_size) = (matrix.transform_point3(self.center()), matrix.matrix3.abs() * self.half_size());
        Self { min: center - half_size, max: center + half_size }
    }

    /// Whether no coordinate is infinite or NaN.
    pub fn is_finite(self) -> bool {
        self.min.is_finite() && self.max.is_finite()
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    /// Half the length of each side.
    #[inline]
    pub fn half_size(self) -> Vec3 {
        (self.max - self.min) * 0.5
    }
}

/// Why arrays make no mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MeshError {
    /// There is not one whole triangle, or some indices are left over.
    #[error("{0} indices do not make one or more whole triangles")]
    IndexCount(usize),
    /// An index names no vertex.
    #[error("the index {0} names no vertex")]
    IndexOutOfRange(u32),
    /// A position is NaN or infinite.
    #[error("the position of vertex {0} is not finite")]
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

/// Triangles whose front faces wind anticlockwise. Every index is in range.
///
/// Where an attribute is absent, vertices have the normal +Z, the texture coordinates 0 and the colour white.
#[derive(Clone, Debug, PartialEq)]
pub struct Mesh {
    positions: Vec<Vec3>,
    normals: Option<Vec<Vec3>>,
    texture_coordinates: Option<Vec<Vec2>>,
    colors: Option<Vec<Color>>,
    indices: Vec<u32>,
    bounds: Bounds,
}

impl Mesh {
    /// A mesh with positions alone; three indices make a triangle.
    pub fn new(positions: Vec<Vec3>, indices: Vec<u32>) -> Result<Self, MeshError> {
        if let Some(&index) = indices.iter().find(|&&index| index as usize >= positions.len()) {
            return Err(MeshError::IndexOutOfRange(index));
        }
        if let Some(vertex) = positions.iter().position(|position| !position.is_finite()) {
            return Err(MeshError::NotFinite(vertex));
        }
        let bounds = Bounds::around(positions.iter().copied())
            .filter(|_| !indices.is_empty() && indices.len().is_multiple_of(3))
            .ok_or(MeshError::IndexCount(indices.len()))?;
        Ok(Self { positions, normals: None, texture_coordinates: None, colors: None, indices, bounds })
    }

    /// Adds a normal for each vertex.
    pub fn with_normals(self, normals: Vec<Vec3>) -> Result<Self, MeshError> {
        Ok(Self { normals: Some(self.per_vertex(normals)?), ..self })
    }

    /// Adds texture coordinates for each vertex. (0, 0) is an image's top left corner.
    pub fn with_texture_coordinates(self, coordinates: Vec<Vec2>) -> Result<Self, MeshError> {
        Ok(Self { texture_coordinates: Some(self.per_vertex(coordinates)?), ..self })
    }

    /// Adds a colour for each vertex.
    pub fn with_colors(self, colors: Vec<Color>) -> Result<Self, MeshError> {
        Ok(Self { colors: Some(self.per_vertex(colors)?), ..self })
    }

    /// The position of each vertex.
    pub fn positions(&self) -> &[Vec3] {
        &self.positions
    }

    /// The normal of each vertex.
    pub fn normals(&self) -> Option<&[Vec3]> {
        self.normals.as_deref()
    }

    /// The texture coordinates of each vertex.
    pub fn texture_coordinates(&self) -> Option<&[Vec2]> {
        self.texture_coordinates.as_deref()
    }

    /// The colour of each vertex.
    pub fn colors(&self) -> Option<&[Color]> {
        self.colors.as_deref()
    }

    /// Three vertices for each triangle.
    pub fn indices(&self) -> &[u32] {
        &self.indices
    }

    /// The box around all positions.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    fn per_vertex<T>(&self, values: Vec<T>) -> Result<Vec<T>, MeshError> {
        let (vertices, found) = (self.positions.len(), values.len());
        if vertices == found { Ok(values) } else { Err(MeshError::AttributeLength { vertices, found }) }
    }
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
