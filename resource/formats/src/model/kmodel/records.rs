//! The layout of format version 1. Files depend on the order of everything here.

use std::sync::Arc;

use bytemuck::Pod;
use kulisse_animation::{
    ClipEvent, Joint, JointId, JointTracks, KeyCurve, KeyValue, Keys, PackedRotation, Rig, SkeletalClip, Skeleton,
    Transform,
};
use kulisse_resource::glam::{Affine3A, Quat, Vec2, Vec3};
use kulisse_resource::render::{Filter, Light, LightKind, Parameters, Wrap};
use kulisse_resource::{
    AlphaMode, Bone, Lens, Mesh, MeshError, ModelCamera, ModelContents, ModelImage, ModelLight, ModelMaterial,
    ModelTexture, MorphTarget, Part, Shading, Topology,
};

use super::Result;
use super::stream::{Reader, Stored, Writer, by_way_of};

/// Stores some fields in turn. A record is read into a blank one.
macro_rules! records {
    ($($type:ty = |$reader:pat_param| $blank:expr => { $($($field:ident).+),* })*) => {$(
        impl Stored for $type {
            fn put(&self, writer: &mut Writer) {
                $(self.$($field).+.put(writer);)*
            }

            fn take(reader: &mut Reader<'_>) -> Result<Self> {
                let $reader = &*reader;
                let mut record = $blank;
                $(record.$($field).+ = Stored::take(reader)?;)*
                Ok(record)
            }
        }
    )*};
}

/// Stores a value as its place in a list, in one byte.
macro_rules! choices {
    ($($type:ident: $($variant:ident)*;)*) => {$(
        impl Stored for $type {
            fn put(&self, writer: &mut Writer) {
                ([$(Self::$variant),*].iter().position(|known| known == self).unwrap_or(0) as u8).put(writer);
            }

            fn take(reader: &mut Reader<'_>) -> Result<Self> {
                let known = [$(Self::$variant),*].get(usize::from(u8::take(reader)?)).copied();
                known.ok_or_else(|| reader.fault("a choice is unknown"))
            }
        }
    )*};
}

choices! {
    Topology: Points Lines Triangles;
    KeyCurve: Step Linear Cubic;
    Shading: Classic ClassicUnlit MetallicRoughness Unlit;
    AlphaMode: Opaque Mask Blend;
    LightKind: Directional Point Spot;
    Filter: Nearest Linear;
    Wrap: ClampToEdge Repeat MirroredRepeat;
}

const FIRST: JointId = JointId(0);

records! {
    ModelContents = |_| Self::new(Rig::default()) => {
        rig, meshes, materials, parts, skins, cameras, lights, extras, frame_rate
    }
    Joint = |_| Self::new("", None, Transform::IDENTITY) => {
        name, parent, rest.translation, rest.rotation, rest.scale, morph_weights, coarsest_level
    }
    JointTracks = |_| Self::default() => { joint, translation, rotation, scale, morph_weights }
    Part = |_| Self::new(FIRST, 0, 0) => { node, mesh, material, bones, extras }
    Bone = |_| Self { joint: FIRST, inverse_bind: Affine3A::IDENTITY } => { joint, inverse_bind }
    ModelCamera = |_| Self::new(FIRST, Lens::Perspective(0.0)) => { name, node, lens, near, far }
    ModelLight = |_| Self::new(FIRST, Light::OFF) => {
        name, node, light.kind, light.ambient, light.diffuse, light.specular, light.attenuation, light.range,
        light.spot_exponent, light.spot_inner, light.spot_cutoff
    }
    Parameters = |_| Self::default() => { diffuse, ambient, specular, emissive, shininess, metallic, roughness }
    ModelMaterial = |_| Self::default() => {
        name, shading, parameters, alpha, alpha_cutoff, is_double_sided, base_texture, metallic_roughness_texture,
        normal_texture, normal_scale, occlusion_texture, occlusion_strength, emissive_texture, extras
    }
    ModelTexture = |reader| Self::new(reader.images.first().cloned().ok_or_else(|| reader.fault("it has no images"))?) => {
        image, sampler.magnify, sampler.minify, sampler.mip, sampler.wrap_x, sampler.wrap_y, sampler.max_anisotropy,
        has_mipmaps, uses_second_coordinates, transform
    }
}

by_way_of! {
    JointId => u32: |joint| joint.0, JointId;
    ClipEvent => (f32, String): |event| (event.time, event.name.to_string()), |(time, name)| ClipEvent::new(time, name);
    Lens => (bool, Vec2):
        |lens| match *lens {
            Lens::Orthographic(size) => (true, size),
            Lens::Perspective(angle) => (false, Vec2::new(0.0, angle)),
            _ => (false, Vec2::Y),
        },
        |(is_flat, size)| if is_flat { Lens::Orthographic(size) } else { Lens::Perspective(size.y) };
}

impl Stored for Arc<ModelImage> {
    fn put(&self, writer: &mut Writer) {
        let index = writer.images.iter().position(|known| Arc::ptr_eq(known, self)).unwrap_or(writer.images.len());
        writer.images.extend((index == writer.images.len()).then(|| self.clone()));
        index.put(writer);
    }

    fn take(reader: &mut Reader<'_>) -> Result<Self> {
        let index = usize::take(reader)?;
        reader.images.get(index).cloned().ok_or_else(|| reader.fault("a texture names no image"))
    }
}

impl Stored for Arc<Rig> {
    fn put(&self, writer: &mut Writer) {
        writer.list(self.skeleton().joints());
        writer.list(self.clips());
    }

    fn take(reader: &mut Reader<'_>) -> Result<Self> {
        let skeleton = Skeleton::new(Vec::<Joint>::take(reader)?).map_err(|error| reader.fault(error))?;
        Ok(Arc::new(Rig::new(skeleton, Vec::<Arc<SkeletalClip>>::take(reader)?)))
    }
}

impl Stored for Arc<SkeletalClip> {
    fn put(&self, writer: &mut Writer) {
        (self.name().to_owned(), self.duration()).put(writer);
        writer.list(self.tracks());
        writer.list(self.events());
    }

    fn take(reader: &mut Reader<'_>) -> Result<Self> {
        let (name, duration) = <(String, f32)>::take(reader)?;
        let clip = SkeletalClip::new(name, Vec::<JointTracks>::take(reader)?).with_duration(duration);
        Ok(Arc::new(clip.with_events(Vec::<ClipEvent>::take(reader)?)))
    }
}

/// The values of keys.
trait Values: KeyValue + Pod {
    fn put_all(values: &[Self], _curve: KeyCurve, writer: &mut Writer) {
        writer.array(values);
    }

    fn take_all(reader: &mut Reader<'_>) -> Result<Vec<Self>> {
        reader.array()
    }
}

impl Values for f32 {}
impl Values for Vec3 {}

/// The rates of cubic keys are no rotations, so those are never packed.
impl Values for Quat {
    fn put_all(values: &[Self], curve: KeyCurve, writer: &mut Writer) {
        let is_packed = writer.packs_rotations && curve != KeyCurve::Cubic;
        is_packed.put(writer);
        match is_packed {
            true => writer.array(&Vec::from_iter(values.iter().map(|&rotation| PackedRotation::from(rotation).0))),
            false => writer.array(values),
        }
    }

    fn take_all(reader: &mut Reader<'_>) -> Result<Vec<Self>> {
        if !bool::take(reader)? {
            return reader.array();
        }
        Ok(reader.array()?.into_iter().map(|bits| PackedRotation(bits).into()).collect())
    }
}

impl<T: Values> Stored for Keys<T> {
    fn put(&self, writer: &mut Writer) {
        self.curve().put(writer);
        writer.array(self.times());
        T::put_all(self.values(), self.curve(), writer);
    }

    fn take(reader: &mut Reader<'_>) -> Result<Self> {
        Self::new(KeyCurve::take(reader)?, &reader.array()?, &T::take_all(reader)?).map_err(|error| reader.fault(error))
    }
}

/// An attribute that the mesh lacks is an empty array. So is one of the two arrays of indices.
impl Stored for Arc<Mesh> {
    fn put(&self, writer: &mut Writer) {
        self.topology().put(writer);
        writer.array(self.positions());
        let narrow: Option<Vec<u16>> = self.indices().iter().map(|&index| index.try_into().ok()).collect();
        writer.array(narrow.as_deref().unwrap_or_default());
        writer.array(if narrow.is_some() { &[] } else { self.indices() });
        writer.array(self.normals().unwrap_or_default());
        writer.array(self.tangents().unwrap_or_default());
        writer.array(self.texture_coordinates().unwrap_or_default());
        writer.array(self.second_coordinates().unwrap_or_default());
        writer.array(self.colors().unwrap_or_default());
        writer.array(self.influences().unwrap_or_default());
        writer.list(self.morph_targets());
    }

    fn take(reader: &mut Reader<'_>) -> Result<Self> {
        type Made = std::result::Result<Mesh, MeshError>;
        fn with<T: Pod>(mesh: Made, add: fn(Mesh, Vec<T>) -> Made, reader: &mut Reader<'_>) -> Result<Made> {
            let values = reader.array()?;
            Ok(mesh.and_then(|mesh| if values.is_empty() { Ok(mesh) } else { add(mesh, values) }))
        }
        let (topology, positions, narrow) = (Topology::take(reader)?, reader.array()?, reader.array::<u16>()?);
        let mut indices: Vec<u32> = reader.array()?;
        indices.extend(narrow.into_iter().map(u32::from));
        let mesh = with(Mesh::of(topology, positions, indices), Mesh::with_normals, reader)?;
        let mesh = with(mesh, Mesh::with_tangents, reader)?;
        let mesh = with(mesh, Mesh::with_texture_coordinates, reader)?;
        let mesh = with(mesh, Mesh::with_second_coordinates, reader)?;
        let mesh = with(mesh, Mesh::with_colors, reader)?;
        let mesh = with(mesh, Mesh::with_influences, reader)?;
        let targets = Vec::<MorphTarget>::take(reader)?;
        let mesh = mesh.and_then(|mesh| targets.into_iter().try_fold(mesh, Mesh::with_morph_target));
        mesh.map(Arc::new).map_err(|error| reader.fault(error))
    }
}

impl Stored for MorphTarget {
    fn put(&self, writer: &mut Writer) {
        self.name.put(writer);
        writer.array(&self.positions);
        writer.array(self.normals.as_deref().unwrap_or_default());
    }

    fn take(reader: &mut Reader<'_>) -> Result<Self> {
        let mut target = Self::default();
        (target.name, target.positions) = (String::take(reader)?, reader.array()?);
        target.normals = Some(reader.array()?).filter(|normals| !normals.is_empty());
        Ok(target)
    }
}
