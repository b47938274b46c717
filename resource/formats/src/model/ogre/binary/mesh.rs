//! The chunks of a `.mesh`.

use kulisse_resource::File;
use kulisse_resource::glam::{Vec2, Vec4};

use super::reader::Reader;
use crate::fault::unsupported;
use crate::model::ogre::files::{Geometry, MeshFile, Pose, Submesh, VertexKey};
use crate::model::vertices::Primitive;
use crate::model::{Result, corrupt};

const MESH_VERSIONS: [&str; 5] = ["1.30", "1.40", "1.41", "1.8", "1.100"];
/// Each buffer looks at all of them. GPUs take 16 or 32.
const MOST_ELEMENTS: usize = 256;

// The semantics of elements.
const POSITION: u16 = 1;
const NORMAL: u16 = 4;
const COLOR: u16 = 5;
const COORDINATES: u16 = 7;
const TANGENT: u16 = 9;

// The ids of chunks.
const MESH: u16 = 0x3000;
const SUBMESH: u16 = 0x4000;
const OPERATION: u16 = 0x4010;
const OWN_WEIGHT: u16 = 0x4100;
const GEOMETRY: u16 = 0x5000;
const ELEMENTS: u16 = 0x5100;
const ELEMENT: u16 = 0x5110;
const BUFFER: u16 = 0x5200;
const BUFFER_DATA: u16 = 0x5210;
const SKELETON_LINK: u16 = 0x6000;
const SHARED_WEIGHT: u16 = 0x7000;
const NAMES: u16 = 0xA000;
const NAME: u16 = 0xA100;
const POSES: u16 = 0xC000;
const POSE: u16 = 0xC100;
const POSE_VERTEX: u16 = 0xC111;
const CLIPS: u16 = 0xD000;
const CLIP: u16 = 0xD100;
const TRACK: u16 = 0xD110;
const POSITIONS_KEY: u16 = 0xD111;
const POSES_KEY: u16 = 0xD112;
const POSE_WEIGHT: u16 = 0xD113;

/// The geometry whose chunks are being read.
#[derive(Default)]
struct Declaration {
    vertices: usize,
    /// Buffer, type, semantic, offset, and which of that semantic it is.
    elements: Vec<[u16; 5]>,
    buffer: u16,
    stride: usize,
}

impl Declaration {
    fn read_buffer(&self, reader: &mut Reader<'_>, geometry: &mut Geometry) -> Result<()> {
        let bytes = reader.take(self.vertices.saturating_mul(self.stride))?;
        for &[_, kind, semantic, offset, number] in
            self.elements.iter().filter(|it| it[0] == self.buffer && !bytes.is_empty())
        {
            let read = |vertex: &[u8]| reader.over(vertex.get(offset.into()..).unwrap_or_default()).element(kind);
            let values = bytes.chunks_exact(self.stride).map(read);
            match (semantic, usize::from(number)) {
                (POSITION, 0) if geometry.positions.is_empty() => geometry.positions = all(values, Vec4::truncate)?,
                (NORMAL, 0) if geometry.normals.is_empty() => geometry.normals = all(values, Vec4::truncate)?,
                (COLOR, 0) if geometry.colors.is_empty() => geometry.colors = all(values, Into::into)?,
                (COORDINATES, set @ 0..2) if geometry.coordinates[set].is_empty() => {
                    geometry.coordinates[set] = all(values, |it| Vec2::new(it.x, it.y))?;
                }
                (TANGENT, 0) if geometry.tangents.is_empty() => geometry.tangents = all(values, |it| it)?,
                _ => {}
            }
        }
        Ok(())
    }
}

fn all<T>(values: impl Iterator<Item = Result<Vec4>>, convert: impl Fn(Vec4) -> T) -> Result<Vec<T>> {
    values.map(|value| value.map(&convert)).collect()
}

pub(in crate::model::ogre) fn read(file: &File) -> Result<MeshFile> {
    let (mut reader, version) = Reader::open(file)?;
    let Some(age) = MESH_VERSIONS.iter().position(|known| *known == version) else {
        let help = "OgreMeshUpgrader writes it anew, as 1.100".to_owned();
        return Err(unsupported(format_args!("the version {version} of Ogre meshes"))
            .at(reader.here())
            .with_help(help));
    };
    let (may_have_normals, reader) = (age >= 3, &mut reader);
    let (mut mesh, mut declaration, mut has_normals) = (MeshFile::default(), Declaration::default(), false);
    while let Some(id) = reader.chunk()? {
        match id {
            ELEMENTS | NAMES | POSES | CLIPS => {}
            MESH => _ = reader.flag()?,
            SUBMESH => {
                let (material, is_shared, count, is_wide) =
                    (reader.link()?, reader.flag()?, reader.word()?, reader.flag()?);
                let index = |_| if is_wide { reader.word() } else { reader.short().map(u32::from) };
                let indices = (0..count).map(index).collect::<Result<_>>()?;
                mesh.submeshes.push(Submesh {
                    name: String::new(),
                    material,
                    primitive: Primitive::Triangles,
                    indices,
                    is_shared,
                });
                mesh.geometries.push(Geometry::default());
            }
            OPERATION => {
                use Primitive::{LineStrip, Lines, Points, TriangleFan, TriangleStrip, Triangles};
                let known = [Points, Lines, LineStrip, Triangles, TriangleStrip, TriangleFan];
                let primitive = known.get(usize::from(reader.short()?).wrapping_sub(1)).copied();
                reader.last(&mut mesh.submeshes)?.primitive =
                    primitive.ok_or_else(|| reader.fault("an operation is unknown"))?;
            }
            OWN_WEIGHT | SHARED_WEIGHT => {
                let geometry = if id == SHARED_WEIGHT { 0 } else { mesh.submeshes.len() };
                mesh.geometries[geometry].weights.push((reader.word()?, reader.short()?, reader.real()?));
            }
            GEOMETRY => declaration = Declaration { vertices: reader.word()? as usize, ..Declaration::default() },
            ELEMENT if declaration.elements.len() == MOST_ELEMENTS => {
                return Err(reader.fault(&format!("a vertex has more than {MOST_ELEMENTS} elements")));
            }
            ELEMENT => declaration.elements.push([
                reader.short()?,
                reader.short()?,
                reader.short()?,
                reader.short()?,
                reader.short()?,
            ]),
            BUFFER => (declaration.buffer, declaration.stride) = (reader.short()?, reader.short()?.into()),
            BUFFER_DATA => declaration.read_buffer(reader, &mut mesh.geometries[mesh.submeshes.len()])?,
            SKELETON_LINK => mesh.skeleton = Some(reader.link()?),
            NAME => {
                let (submesh, name) = (usize::from(reader.short()?), reader.text()?);
                mesh.submeshes.get_mut(submesh).ok_or_else(|| reader.fault("a name is for no submesh"))?.name = name;
            }
            POSE => {
                mesh.poses.push(Pose {
                    name: reader.text()?,
                    geometry: reader.short()?.into(),
                    offsets: Vec::new(),
                    at: reader.here(),
                });
                has_normals = may_have_normals && reader.flag()?;
            }
            POSE_VERTEX => {
                let offset = (reader.word()?, reader.vector()?, has_normals.then(|| reader.vector()).transpose()?);
                reader.last(&mut mesh.poses)?.offsets.push(offset);
            }
            CLIP => mesh.clips.push(reader.clip()?),
            TRACK => {
                let (_kind, track) = (reader.short()?, reader.track()?);
                reader.last(&mut mesh.clips)?.tracks.push(track);
            }
            POSITIONS_KEY | POSES_KEY | POSE_WEIGHT => {
                let track = reader.last(&mut reader.last(&mut mesh.clips)?.tracks)?;
                let vertices = mesh.geometries.get(track.target).map_or(0, |geometry| geometry.positions.len());
                vertex_key(id, reader, &mut track.keys, vertices, may_have_normals)?;
            }
            _ => reader.skip_chunk()?,
        }
    }
    Ok(mesh)
}

fn vertex_key(
    id: u16,
    reader: &mut Reader<'_>,
    keys: &mut Vec<(f32, VertexKey)>,
    vertices: usize,
    may_have_normals: bool,
) -> Result<()> {
    match (id, keys.last_mut()) {
        (POSITIONS_KEY, _) => {
            let (time, has_normals) = (reader.real()?, may_have_normals && reader.flag()?);
            let position =
                |_| reader.vector().and_then(|position| reader.take(12 * usize::from(has_normals)).map(|_| position));
            keys.push((time, VertexKey::Positions((0..vertices).map(position).collect::<Result<_>>()?)));
        }
        (POSES_KEY, _) => keys.push((reader.real()?, VertexKey::Poses(Vec::new()))),
        (_, Some((_, VertexKey::Poses(weights)))) => weights.push((reader.short()?.into(), reader.real()?)),
        _ => return Err(corrupt("the weight of a pose belongs to no key").at(reader.here())),
    }
    Ok(())
}
