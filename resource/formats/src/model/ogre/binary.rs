//! The binary form: chunks that nest, in either byte order.
//!
//! Old exporters got the length of containers wrong. So the chunks are read as one flat series, each by its fields,
//! and only an unknown one is passed over by its length.

use half::f16;
use kulisse_animation::Transform;
use kulisse_resource::glam::{Quat, Vec2, Vec3, Vec4};
use kulisse_resource::{Diagnostic, File, Location};

use super::files::*;
use super::{Result, corrupt};
use crate::fault::{CUT_SHORT, damaged, unsupported};
use crate::model::vertices::Primitive;

const MESH_VERSIONS: [&str; 5] = ["1.30", "1.40", "1.41", "1.8", "1.100"];
const CHUNK_HEADER: usize = 6;
/// Each buffer looks at all of them. GPUs take 16 or 32.
const MOST_ELEMENTS: usize = 256;

#[derive(Clone, Copy)]
struct Reader<'a> {
    file: &'a File,
    rest: &'a [u8],
    is_big_endian: bool,
    /// Where the current chunk begins, and the length that it claims.
    chunk: (usize, usize),
}

impl<'a> Reader<'a> {
    /// Also returns the version, such as `1.8`.
    fn open(file: &'a File) -> Result<(Self, String)> {
        let mut reader =
            Self { file, rest: file.bytes(), is_big_endian: file.bytes().starts_with(&[0x10]), chunk: (0, 0) };
        reader.short()?;
        let version = reader.text()?.rsplit("_v").next().unwrap_or_default().trim_end_matches(']').to_owned();
        Ok((reader, version))
    }

    fn here(&self) -> Location {
        Location::byte(self.file.name(), self.chunk.0 as u64)
    }

    fn fault(&self, cause: &str) -> Diagnostic {
        damaged("Ogre", cause).at(self.here())
    }

    /// The id of the next chunk.
    fn chunk(&mut self) -> Result<Option<u16>> {
        self.chunk.0 = self.file.bytes().len() - self.rest.len();
        let Some(id) = (!self.rest.is_empty()).then(|| self.short()).transpose()? else { return Ok(None) };
        self.chunk.1 = self.word()? as usize;
        Ok(Some(id))
    }

    fn skip_chunk(&mut self) -> Result<()> {
        self.take(self.chunk.1.wrapping_sub(CHUNK_HEADER)).map(drop)
    }

    fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..length).ok_or_else(|| self.fault(CUT_SHORT))
    }

    /// Least significant first.
    fn bytes<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut bytes = *self.take(N)?.first_chunk().unwrap_or(&[0; N]);
        if self.is_big_endian {
            bytes.reverse();
        }
        Ok(bytes)
    }

    fn flag(&mut self) -> Result<bool> {
        Ok(self.bytes()? != [0])
    }

    fn short(&mut self) -> Result<u16> {
        self.bytes().map(u16::from_le_bytes)
    }

    fn word(&mut self) -> Result<u32> {
        self.bytes().map(u32::from_le_bytes)
    }

    fn real(&mut self) -> Result<f32> {
        Some(f32::from_bits(self.word()?))
            .filter(|it| it.is_finite())
            .ok_or_else(|| self.fault("a number is not finite"))
    }

    fn vector(&mut self) -> Result<Vec3> {
        Ok(Vec3::new(self.real()?, self.real()?, self.real()?))
    }

    fn rotation(&mut self) -> Result<Quat> {
        Ok(Quat::from_vec4(self.vector()?.extend(self.real()?).normalize_or(Vec4::W)))
    }

    /// A scale is left out where it is 1, which only the length of its chunk tells.
    fn scale(&mut self, length_without: usize) -> Result<Vec3> {
        if self.chunk.1 > length_without { self.vector() } else { Ok(Vec3::ONE) }
    }

    fn text(&mut self) -> Result<String> {
        let line = self.take(self.rest.iter().position(|&byte| byte == b'\n').unwrap_or(self.rest.len()) + 1)?;
        Ok(String::from_utf8_lossy(line.trim_ascii_end()).into_owned())
    }

    fn link(&mut self) -> Result<Link> {
        Ok(Link { name: self.text()?, at: self.here() })
    }

    /// What the chunk belongs to.
    fn last<'l, T>(&self, list: &'l mut [T]) -> Result<&'l mut T> {
        list.last_mut().ok_or_else(|| self.fault("a chunk comes before what it belongs to"))
    }

    fn clip<T>(&mut self) -> Result<Clip<T>> {
        Ok(Clip { name: self.text()?, length: self.real()?, tracks: Vec::new() })
    }

    fn track<K>(&mut self) -> Result<Track<K>> {
        Ok(Track { target: self.short()?.into(), keys: Vec::new(), at: self.here() })
    }

    /// One value of a vertex.
    fn element(&mut self, kind: u16) -> Result<Vec4> {
        let mut value = Vec4::W;
        let mut fill = |count: u16, read: &mut dyn FnMut() -> Result<f32>| {
            (0..count.into()).try_for_each(|at| read().map(|it| value[at] = it))
        };
        match kind {
            0..=3 => fill(kind + 1, &mut || self.real())?,
            5..=8 => fill(kind - 4, &mut || Ok((self.short()? as i16).into()))?,
            31 | 32 => fill(2 * (kind - 30), &mut || Ok(f32::from(self.short()? as i16) / 32767.0))?,
            33 | 34 => fill(2 * (kind - 32), &mut || Ok(f32::from(self.short()?) / 65535.0))?,
            36..=39 => fill(kind - 35, &mut || Ok(f16::from_bits(self.short()?).into()))?,
            30 => fill(4, &mut || Ok(f32::from(self.bytes::<1>()?[0]) / 255.0))?,
            4 | 10 | 11 => {
                let [a, b, c, d] = self.bytes()?.map(|byte| f32::from(byte) / 255.0);
                value = if kind == 11 { Vec4::new(a, b, c, d) } else { Vec4::new(c, b, a, d) };
            }
            35 => {
                let bits = self.word()? as i32;
                value = Vec3::from([22, 12, 2].map(|shift| (bits << shift >> 22) as f32 / 511.0))
                    .extend((bits >> 30) as f32);
            }
            _ => return Err(unsupported(format_args!("the vertex element type {kind}")).at(self.here())),
        }
        Ok(value)
    }
}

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
            let read = |vertex: &[u8]| {
                Reader { rest: vertex.get(offset.into()..).unwrap_or_default(), ..*reader }.element(kind)
            };
            let values = bytes.chunks_exact(self.stride).map(read);
            match (semantic, usize::from(number)) {
                (1, 0) if geometry.positions.is_empty() => geometry.positions = all(values, Vec4::truncate)?,
                (4, 0) if geometry.normals.is_empty() => geometry.normals = all(values, Vec4::truncate)?,
                (5, 0) if geometry.colors.is_empty() => geometry.colors = all(values, Into::into)?,
                (7, set @ 0..2) if geometry.coordinates[set].is_empty() => {
                    geometry.coordinates[set] = all(values, |it| Vec2::new(it.x, it.y))?;
                }
                (9, 0) if geometry.tangents.is_empty() => geometry.tangents = all(values, |it| it)?,
                _ => {}
            }
        }
        Ok(())
    }
}

fn all<T>(values: impl Iterator<Item = Result<Vec4>>, convert: impl Fn(Vec4) -> T) -> Result<Vec<T>> {
    values.map(|value| value.map(&convert)).collect()
}

pub(super) fn mesh(file: &File) -> Result<MeshFile> {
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
            0x5100 | 0xA000 | 0xC000 | 0xD000 => {}
            0x3000 => _ = reader.flag()?,
            0x4000 => {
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
            0x4010 => {
                use Primitive::{LineStrip, Lines, Points, TriangleFan, TriangleStrip, Triangles};
                let known = [Points, Lines, LineStrip, Triangles, TriangleStrip, TriangleFan];
                let primitive = known.get(usize::from(reader.short()?).wrapping_sub(1)).copied();
                reader.last(&mut mesh.submeshes)?.primitive =
                    primitive.ok_or_else(|| reader.fault("an operation is unknown"))?;
            }
            0x4100 | 0x7000 => {
                let geometry = if id == 0x7000 { 0 } else { mesh.submeshes.len() };
                mesh.geometries[geometry].weights.push((reader.word()?, reader.short()?, reader.real()?));
            }
            0x5000 => declaration = Declaration { vertices: reader.word()? as usize, ..Declaration::default() },
            0x5110 if declaration.elements.len() == MOST_ELEMENTS => {
                return Err(reader.fault(&format!("a vertex has more than {MOST_ELEMENTS} elements")));
            }
            0x5110 => declaration.elements.push([
                reader.short()?,
                reader.short()?,
                reader.short()?,
                reader.short()?,
                reader.short()?,
            ]),
            0x5200 => (declaration.buffer, declaration.stride) = (reader.short()?, reader.short()?.into()),
            0x5210 => declaration.read_buffer(reader, &mut mesh.geometries[mesh.submeshes.len()])?,
            0x6000 => mesh.skeleton = Some(reader.link()?),
            0xA100 => {
                let (submesh, name) = (usize::from(reader.short()?), reader.text()?);
                mesh.submeshes.get_mut(submesh).ok_or_else(|| reader.fault("a name is for no submesh"))?.name = name;
            }
            0xC100 => {
                mesh.poses.push(Pose {
                    name: reader.text()?,
                    geometry: reader.short()?.into(),
                    offsets: Vec::new(),
                    at: reader.here(),
                });
                has_normals = may_have_normals && reader.flag()?;
            }
            0xC111 => {
                let offset = (reader.word()?, reader.vector()?, has_normals.then(|| reader.vector()).transpose()?);
                reader.last(&mut mesh.poses)?.offsets.push(offset);
            }
            0xD100 => mesh.clips.push(reader.clip()?),
            0xD110 => {
                let (_kind, track) = (reader.short()?, reader.track()?);
                reader.last(&mut mesh.clips)?.tracks.push(track);
            }
            0xD111..=0xD113 => {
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
        (0xD111, _) => {
            let (time, has_normals) = (reader.real()?, may_have_normals && reader.flag()?);
            let position =
                |_| reader.vector().and_then(|position| reader.take(12 * usize::from(has_normals)).map(|_| position));
            keys.push((time, VertexKey::Positions((0..vertices).map(position).collect::<Result<_>>()?)));
        }
        (0xD112, _) => keys.push((reader.real()?, VertexKey::Poses(Vec::new()))),
        (_, Some((_, VertexKey::Poses(weights)))) => weights.push((reader.short()?.into(), reader.real()?)),
        _ => return Err(corrupt("the weight of a pose belongs to no key").at(reader.here())),
    }
    Ok(())
}

pub(super) fn skeleton(file: &File) -> Result<SkeletonFile> {
    let (mut reader, mut skeleton) = (Reader::open(file)?.0, SkeletonFile::default());
    while let Some(id) = reader.chunk()? {
        match id {
            0x2000 => {
                let (name, handle) = (reader.text()?, reader.short()?.into());
                // Its length leaves out the name.
                let bind =
                    Transform { translation: reader.vector()?, rotation: reader.rotation()?, scale: reader.scale(36)? };
                skeleton.bones.push(FileBone { name, handle, bind, at: reader.here() });
            }
            0x3000 => skeleton.parents.push(([reader.short()?.into(), reader.short()?.into()], reader.here())),
            0x4000 => skeleton.clips.push(reader.clip()?),
            0x4100 => {
                let track = reader.track()?;
                reader.last(&mut skeleton.clips)?.tracks.push(track);
            }
            0x4110 => {
                let (time, rotation, translation) = (reader.real()?, reader.rotation()?, reader.vector()?);
                let key = (time, Transform { translation, rotation, scale: reader.scale(38)? });
                reader.last(&mut reader.last(&mut skeleton.clips)?.tracks)?.keys.push(key);
            }
            0x5000 => skeleton.links.push((reader.link()?, reader.real()?)),
            _ => reader.skip_chunk()?,
        }
    }
    Ok(skeleton)
}
