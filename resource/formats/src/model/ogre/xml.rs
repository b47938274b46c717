//! The XML form.

use kulisse_animation::Transform;
use kulisse_resource::glam::{Quat, Vec2, Vec3};
use kulisse_resource::value::{self, ValueError};
use kulisse_resource::{Code, Color, Diagnostic, File, LoadContext};

use super::Result;
use super::files::*;
use crate::model::vertices::Primitive;
use crate::xml::{self, Element};

const OPERATIONS: [(&str, Primitive); 6] = [
    ("triangle_list", Primitive::Triangles),
    ("triangle_strip", Primitive::TriangleStrip),
    ("triangle_fan", Primitive::TriangleFan),
    ("line_list", Primitive::Lines),
    ("line_strip", Primitive::LineStrip),
    ("point_list", Primitive::Points),
];

/// One fault ends the reading, since a broken exporter makes it in every vertex.
impl<'a> Element<'a> {
    fn optional<T>(
        self,
        name: &str,
        parse: impl FnOnce(&'a str) -> std::result::Result<T, ValueError>,
    ) -> Result<Option<T>> {
        self.attribute(name).map(|attribute| attribute.parse(parse)).transpose()
    }

    fn needed<T>(self, name: &str, parse: impl FnOnce(&'a str) -> std::result::Result<T, ValueError>) -> Result<T> {
        self.optional(name, parse)?.ok_or_else(|| self.lacks(name))
    }

    fn index(self, name: &str) -> Result<usize> {
        self.needed(name, value::unsigned).map(|index| index as usize)
    }

    fn vector(self, names: [&str; 3]) -> Result<Vec3> {
        let [x, y, z] = names.map(|name| self.needed(name, value::real));
        Ok(Vec3::new(x?, y?, z?))
    }

    fn link(self, name: &str) -> Result<Link> {
        Ok(Link { name: self.needed(name, Ok)?.to_owned(), at: self.location() })
    }

    fn all(self, tag: &'a str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.tag() == tag)
    }

    fn within(self, list: &'a str, tag: &'a str) -> impl Iterator<Item = Self> {
        self.all(list).flat_map(move |list| list.all(tag))
    }

    fn clips<T>(self, track: impl Fn(Self) -> Result<T>) -> Result<Vec<Clip<T>>> {
        let clip = |clip: Self| {
            let tracks = clip.within("tracks", "track").map(&track).collect::<Result<_>>()?;
            Ok(Clip { name: clip.link("name")?.name, length: clip.needed("length", value::real)?, tracks })
        };
        self.within("animations", "animation").map(clip).collect()
    }

    fn track<K>(self, target: usize, key: impl Fn(Self) -> Result<K>) -> Result<Track<K>> {
        let keys = self.within("keyframes", "keyframe").map(|it| Ok((it.needed("time", value::real)?, key(it)?)));
        Ok(Track { target, keys: keys.collect::<Result<_>>()?, at: self.location() })
    }
}

const XYZ: [&str; 3] = ["x", "y", "z"];

pub(super) fn mesh(file: &File, context: &mut LoadContext<'_>) -> Result<MeshFile> {
    xml::read(file, context, |root, _| {
        let mut mesh = MeshFile { geometries: vec![geometry(root, "sharedgeometry")?], ..MeshFile::default() };
        for element in root.within("submeshes", "submesh") {
            mesh.submeshes.push(submesh(element)?);
            mesh.geometries.push(geometry(element, "geometry")?);
        }
        for name in root.within("submeshnames", "submeshname") {
            if let Some(submesh) = mesh.submeshes.get_mut(name.index("index")?) {
                submesh.name = name.link("name")?.name;
            }
        }
        mesh.skeleton = root.all("skeletonlink").next().map(|link| link.link("name")).transpose()?;
        mesh.poses = root.within("poses", "pose").map(pose).collect::<Result<_>>()?;
        mesh.clips = root.clips(|track| track.track(target(track)?, vertex_key))?;
        Ok(mesh)
    })?
}

fn submesh(element: Element<'_>) -> Result<Submesh> {
    let operation = element.optional("operationtype", |text| value::one_of(text, &OPERATIONS.map(|it| it.0)))?;
    let mut indices = Vec::new();
    for face in element.within("faces", "face") {
        for corner in ["v1", "v2", "v3"] {
            indices.extend(face.optional(corner, value::unsigned)?);
        }
    }
    Ok(Submesh {
        name: String::new(),
        material: Link {
            name: element.optional("material", Ok)?.unwrap_or_default().to_owned(),
            at: element.location(),
        },
        primitive: OPERATIONS[operation.unwrap_or(0)].1,
        indices,
        is_shared: element
            .optional("usesharedvertices", value::boolean)?
            .unwrap_or(element.all("geometry").next().is_none()),
    })
}

fn geometry<'a>(owner: Element<'a>, tag: &'a str) -> Result<Geometry> {
    let (mut geometry, mut earlier_sets) = (Geometry::default(), 0);
    for buffer in owner.within(tag, "vertexbuffer") {
        let mut set = earlier_sets;
        for vertex in buffer.all("vertex") {
            set = earlier_sets;
            for part in vertex.children() {
                let or = |name, default| part.optional(name, value::real).map(|found| found.unwrap_or(default));
                match part.tag() {
                    "position" => geometry.positions.push(part.vector(XYZ)?),
                    "normal" => geometry.normals.push(part.vector(XYZ)?),
                    "tangent" => geometry.tangents.push(part.vector(XYZ)?.extend(or("w", 1.0)?)),
                    "colour_diffuse" => geometry.colors.push(part.needed("value", color)?),
                    "texcoord" => {
                        let coordinates = Vec2::new(or("u", 0.0)?, or("v", 0.0)?);
                        geometry.coordinates.get_mut(set).into_iter().for_each(|list| list.push(coordinates));
                        set += 1;
                    }
                    _ => {}
                }
            }
        }
        earlier_sets = set;
    }
    for it in owner.within("boneassignments", "vertexboneassignment") {
        let (bone, weight) =
            (it.index("boneindex")?.try_into().unwrap_or(u16::MAX), it.optional("weight", value::real)?);
        geometry.weights.push((it.index("vertexindex")? as u32, bone, weight.unwrap_or(1.0)));
    }
    Ok(geometry)
}

fn color(text: &str) -> std::result::Result<Color, ValueError> {
    match text.split_whitespace().map(value::real).collect::<std::result::Result<Vec<_>, _>>()?[..] {
        [r, g, b] => Ok(Color::rgb(r, g, b)),
        [r, g, b, a] => Ok(Color::rgba(r, g, b, a)),
        _ => Err(ValueError::new("three or four numbers", text)),
    }
}

/// The geometry that a pose or a track is for.
fn target(element: Element<'_>) -> Result<usize> {
    let is_own = element.needed("target", |text| value::one_of(text, &["mesh", "submesh"]))?;
    Ok(is_own * (1 + element.optional("index", value::unsigned)?.unwrap_or(0) as usize))
}

fn pose(element: Element<'_>) -> Result<Pose> {
    let offset = |it: Element<'_>| {
        let normal = it.attribute("nx").map(|_| it.vector(["nx", "ny", "nz"])).transpose()?;
        Ok((it.index("index")? as u32, it.vector(XYZ)?, normal))
    };
    let (name, offsets) = (element.optional("name", Ok)?.unwrap_or_default(), element.all("poseoffset").map(offset));
    Ok(Pose {
        name: name.to_owned(),
        geometry: target(element)?,
        offsets: offsets.collect::<Result<_>>()?,
        at: element.location(),
    })
}

fn vertex_key(key: Element<'_>) -> Result<VertexKey> {
    let positions: Vec<_> = key.all("position").map(|it| it.vector(XYZ)).collect::<Result<_>>()?;
    let weight = |it: Element<'_>| Ok((it.index("poseindex")?, it.optional("influence", value::real)?.unwrap_or(1.0)));
    let weights = key.all("poseref").map(weight).collect::<Result<_>>()?;
    Ok(if positions.is_empty() { VertexKey::Poses(weights) } else { VertexKey::Positions(positions) })
}

pub(super) fn skeleton(file: &File, context: &mut LoadContext<'_>) -> Result<SkeletonFile> {
    xml::read(file, context, |root, _| {
        let bone = |it: Element<'_>| {
            Ok(FileBone {
                name: it.link("name")?.name,
                handle: it.index("id")?,
                bind: transform(it)?,
                at: it.location(),
            })
        };
        let bones: Vec<_> = root.within("bones", "bone").map(bone).collect::<Result<_>>()?;
        let handles: foldhash::HashMap<_, _> = bones.iter().map(|bone| (bone.name.as_str(), bone.handle)).collect();
        let handle = |element: Element<'_>, name| {
            let Link { name, at } = element.link(name)?;
            let lack = || Diagnostic::error(Code::MISSING_JOINT, format!("there is no bone `{name}`")).at(at);
            handles.get(&*name).copied().ok_or_else(|| lack().suggesting(&name, handles.keys().copied()))
        };
        let parent = |it: Element<'_>| Ok(([handle(it, "bone")?, handle(it, "parent")?], it.location()));
        let link = |it: Element<'_>| Ok((it.link("skeletonName")?, it.optional("scale", value::real)?.unwrap_or(1.0)));
        Ok(SkeletonFile {
            parents: root.within("bonehierarchy", "boneparent").map(parent).collect::<Result<_>>()?,
            clips: root.clips(|track| track.track(handle(track, "bone")?, transform))?,
            links: root.within("animationlinks", "animationlink").map(link).collect::<Result<_>>()?,
            bones,
        })
    })?
}

/// That of a bone or of a key.
fn transform(element: Element<'_>) -> Result<Transform> {
    let mut transform = Transform::IDENTITY;
    for part in element.children() {
        match part.tag() {
            "position" | "translate" => transform.translation = part.vector(XYZ)?,
            "rotation" | "rotate" => {
                let axis =
                    part.all("axis").next().map(|axis| axis.vector(XYZ)).transpose()?.and_then(Vec3::try_normalize);
                let angle = part.needed("angle", value::real)?;
                transform.rotation = axis.map_or(Quat::IDENTITY, |axis| Quat::from_axis_angle(axis, angle));
            }
            "scale" => {
                let factor = part.optional("factor", value::real)?;
                transform.scale = factor.map_or_else(|| part.vector(XYZ), |factor| Ok(Vec3::splat(factor)))?;
            }
            _ => {}
        }
    }
    Ok(transform)
}
