//! Cubes, spheres and meshes.

use kulisse_resource::{AnyHandle, Handle, Mesh, Model};

use crate::field;
use crate::node::{
    AttributeValue, Declaration, Drawable, Effects, ModelInstance, Node, ResourceKind, Scaling, Shape, Slots, Value,
    ValueKind,
};

/// What all geometry has.
#[derive(Clone)]
pub(super) struct Body {
    pub(super) scaling: Scaling,
    pub(super) slots: Slots,
    pub(super) casts_shadows: bool,
}

impl Default for Body {
    fn default() -> Self {
        Self { scaling: Scaling::default(), slots: Slots::default(), casts_shadows: true }
    }
}

impl Body {
    pub(super) fn declare(body: &mut Declaration<Self>) {
        body.include(field!(scaling), Scaling::declare);
        body.include(field!(slots), Slots::declare);
        body.attribute("castShadows", field!(casts_shadows), "Whether it blocks the lights that cast shadows.");
        // The built-in shapes always have normals and tangents, and no program reads the rest.
        body.ignore(&["hasNormal", "hasTangent", "hasBinormal", "hasColor"]);
    }

    pub(super) fn drawable(&self, shape: Shape) -> Drawable {
        let mut drawable = Drawable::new(shape);
        (drawable.scale, drawable.slots, drawable.casts_shadows) = (self.scaling.0, self.slots, self.casts_shadows);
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

/// A sphere of diameter 1.
#[derive(Default)]
pub struct SphereGeometry {
    body: Body,
}

impl Node for SphereGeometry {
    fn declare(node: &mut Declaration<Self>) {
        node.transform();
        node.include(field!(body), Body::declare);
    }

    fn resolve(&self, effects: &mut Effects) {
        effects.draw(self.body.drawable(Shape::Sphere));
    }
}

/// A mesh or a model of the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MeshSource(AnyHandle);

impl From<Handle<Mesh>> for MeshSource {
    fn from(mesh: Handle<Mesh>) -> Self {
        Self(mesh.into())
    }
}

impl From<Handle<Model>> for MeshSource {
    fn from(model: Handle<Model>) -> Self {
        Self(model.into())
    }
}

impl AttributeValue for MeshSource {
    fn kind() -> ValueKind {
        ValueKind::Resource(ResourceKind::either::<Mesh, Model>())
    }

    fn into_value(self) -> Value {
        Value::Resource(self.0)
    }

    fn from_value(value: Value) -> Option<Self> {
        if let Value::Resource(handle) = value { Some(Self(handle)) } else { None }
    }
}

/// A mesh, or all of a model, in the current material.
#[derive(Default)]
pub struct ResourceMeshGeometry {
    body: Body,
    /// What it draws.
    pub mesh: Option<MeshSource>,
}

impl Node for ResourceMeshGeometry {
    fn declare(node: &mut Declaration<Self>) {
        node.transform();
        node.include(field!(body), Body::declare);
        node.attribute("meshResourceId", field!(mesh), "A mesh, or a model whose own materials are left out.")
            .required();
    }

    fn resolve(&self, effects: &mut Effects) {
        let Some(MeshSource(handle)) = self.mesh else { return };
        if effects.resource(handle.typed::<Model>()).is_none() {
            return effects.draw(self.body.drawable(Shape::Mesh(handle.typed())));
        }
        let mut instance = ModelInstance::new(handle.typed());
        (instance.scale, instance.slots) = (self.body.scaling.0, Some(self.body.slots));
        (instance.casts_shadows, instance.light_mask) = (self.body.casts_shadows, 0);
        effects.show_model(instance);
    }
}
