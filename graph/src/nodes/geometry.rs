//! Cubes and meshes.

use kulisse_resource::{Handle, Mesh};

use crate::field;
use crate::node::{Declaration, Drawable, Effects, Node, Scaling, Shape, Slots};

/// What all geometry has.
#[derive(Clone, Default)]
pub(super) struct Body {
    pub(super) scaling: Scaling,
    pub(super) slots: Slots,
}

impl Body {
    pub(super) fn declare(body: &mut Declaration<Self>) {
        body.include(field!(scaling), Scaling::declare);
        body.include(field!(slots), Slots::declare);
        // The built-in shapes always have normals, and no program reads the rest.
        body.ignore(&["hasNormal", "hasTangent", "hasBinormal", "hasColor"]);
    }

    pub(super) fn drawable(&self, shape: Shape) -> Drawable {
        let mut drawable = Drawable::new(shape);
        (drawable.scale, drawable.slots) = (self.scaling.0, self.slots);
        drawable
    }
}

/// A cube of side 1.
#[derive(Default)]
pub struct CubeGeometry {
    body: Body,
}

impl Node for CubeGeometry {
    fn declare(node: &mut Declaration<Self>) {
        node.transform();
        node.include(field!(body), Body::declare);
    }

    fn resolve(&self, effects: &mut Effects) {
        effects.draw(self.body.drawable(Shape::Cube));
    }
}

/// A mesh of the library.
#[derive(Default)]
pub struct ResourceMeshGeometry {
    body: Body,
    /// The mesh.
    pub mesh: Option<Handle<Mesh>>,
}

impl Node for ResourceMeshGeometry {
    fn declare(node: &mut Declaration<Self>) {
        node.transform();
        node.include(field!(body), Body::declare);
        node.attribute("meshResourceId", field!(mesh), "Its triangles.").required();
    }

    fn resolve(&self, effects: &mut Effects) {
        if let Some(mesh) = self.mesh {
            effects.draw(self.body.drawable(Shape::Mesh(mesh)));
        }
    }
}
