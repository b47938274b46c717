//! What lies along a ray, under a pixel or within a volume.
//!
//! Each query passes once over the boxes of all visible drawables, and tests the triangles of those that it meets.

mod overlap;
mod pick;
mod ray;

use std::borrow::Cow;

use glam::{Affine3A, Vec3};
use kulisse_resource::{Bounds, Mesh};
pub use ray::Ray;

use crate::draw::shape_mesh;
use crate::tables::{Is, Look, Status};
use crate::{NodeId, Scene};

/// Where a ray meets geometry.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The node that draws it. Through a reference, that is the original.
    pub node: NodeId,
    /// Which of the node's drawables it is, from 0; for a model, which of its parts.
    pub part: u32,
    /// Which triangle of that drawable's mesh, from 0.
    pub triangle: u32,
    /// How far along the ray it is.
    pub distance: f32,
    /// The point, in the world.
    pub point: Vec3,
    /// The unit normal on the triangle's front.
    pub normal: Vec3,
}

/// Whether one distance is less than another by more than rounding.
pub(crate) fn is_nearer(distance: f32, other: f32) -> bool {
    distance < other * (1.0 - 1e-5)
}

/// Queries see visible geometry where it stood at the last update. Only picking sees overlays.
impl Scene {
    /// The nearest hit among the nodes that `filter` accepts. Both sides of a triangle count.
    ///
    /// ```
    /// # use kulisse_graph::{NodeBuilder, Ray, Scene, glam::Vec3};
    /// # let mut scene = Scene::new();
    /// let crate_ = scene.spawn(scene.root(), &NodeBuilder::new("CubeGeometry").with("posZ", -10))?;
    /// scene.update(0.0);
    /// let hit = scene.cast_ray(Ray::new(Vec3::ZERO, Vec3::NEG_Z), |_| true).unwrap();
    /// assert_eq!((hit.node, hit.distance, hit.normal), (crate_, 9.5, Vec3::Z));
    /// # Ok::<(), kulisse_graph::SceneError>(())
    /// ```
    pub fn cast_ray(&self, ray: Ray, filter: impl FnMut(NodeId) -> bool) -> Option<Hit> {
        self.hits(ray, filter).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// The first hit on each drawable of the nodes that `filter` accepts, nearest first.
    pub fn cast_ray_through(&self, ray: Ray, filter: impl FnMut(NodeId) -> bool) -> Vec<Hit> {
        let mut hits: Vec<_> = self.hits(ray, filter).collect();
        hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        hits
    }

    fn hits(&self, ray: Ray, mut filter: impl FnMut(NodeId) -> bool) -> impl Iterator<Item = Hit> {
        let near =
            self.world_boxes().filter(move |&(drawable, bounds)| ray.meets(bounds) && !self.is_on_screen(drawable));
        let wanted = near.filter(move |&(drawable, _)| filter(self.node_of(drawable)));
        wanted.filter_map(move |(drawable, _)| self.hit(drawable, &ray, |_| true))
    }

    /// `counts` is asked whether a triangle does, given whether the ray meets its front.
    fn hit(&self, drawable: u32, ray: &Ray, counts: impl Fn(bool) -> bool) -> Option<Hit> {
        let (mesh, world) = self.triangles_of(drawable)?;
        let ray::Crossing { triangle, distance, normal } = ray.cross_mesh(&mesh, &world, counts)?;
        let (node, part) = (self.node_of(drawable), self.drawables.ties[drawable as usize].part);
        Some(Hit { node, part, triangle, distance, point: ray.at(distance), normal })
    }

    /// Every visible drawable, with a box around it in the world.
    pub(crate) fn world_boxes(&self) -> impl Iterator<Item = (u32, Bounds)> {
        let visible = (0..).zip(&self.drawables.rows).filter(|(_, row)| row.status != Status::Hidden);
        let boxes = visible.map(|(drawable, _)| {
            (
                drawable,
                self.drawables.bounds(drawable).transformed(&self.drawables.node_world(drawable, &self.transforms)),
            )
        });
        boxes.filter(|(_, bounds)| bounds.is_finite())
    }

    pub(crate) fn is_on_screen(&self, drawable: u32) -> bool {
        self.tree[self.drawables.rows[drawable as usize].occurrence].is.contains(Is::ON_SCREEN)
    }

    fn node_of(&self, drawable: u32) -> NodeId {
        self.tree.id(self.drawables.rows[drawable as usize].occurrence)
    }

    /// A drawable's mesh as it is posed, and the way from there to the world.
    fn triangles_of(&self, drawable: u32) -> Option<(Cow<'_, Mesh>, Affine3A)> {
        let Look { scale, offset, .. } = self.drawables.looks[drawable as usize];
        let own = Affine3A::from_translation(offset) * Affine3A::from_scale(scale);
        let row = &self.drawables.rows[drawable as usize];
        let mesh = match self.figures.of(self.node_of(drawable)).filter(|_| row.role.is_deformed()) {
            Some(figure) => {
                let part = figure.model.parts.get(self.drawables.ties[drawable as usize].part as usize)?;
                figure.model.posed(part, &figure.matrices, &figure.morph_weights)?
            }
            None => Cow::Borrowed(shape_mesh(row.shape, &self.library)?),
        };
        Some((mesh, self.drawables.node_world(drawable, &self.transforms) * own))
    }
}

/// The corners of each triangle, in the world.
fn triangles(mesh: &Mesh, world: &Affine3A) -> impl Iterator<Item = [Vec3; 3]> {
    let corner = |index: u32| world.transform_point3(mesh.positions()[index as usize]);
    mesh.triangles().iter().map(move |triangle| triangle.map(corner))
}
