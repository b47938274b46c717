//! The chunks and the values that meshes and skeletons are both made of.

use half::f16;
use kulisse_resource::glam::{Quat, Vec3, Vec4};
use kulisse_resource::{Diagnostic, File, Location};

use crate::fault::{CUT_SHORT, damaged, unsupported};
use crate::model::Result;
use crate::model::ogre::files::{Clip, Link, Track};

const CHUNK_HEADER: usize = 6;

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    file: &'a File,
    rest: &'a [u8],
    is_big_endian: bool,
    /// Where the current chunk begins, and the length that it claims.
    chunk: (usize, usize),
}

impl<'a> Reader<'a> {
    /// Also returns the version, such as `1.8`.
    pub(super) fn open(file: &'a File) -> Result<(Self, String)> {
        let mut reader =
            Self { file, rest: file.bytes(), is_big_endian: file.bytes().starts_with(&[0x10]), chunk: (0, 0) };
        reader.short()?;
        let version = reader.text()?.rsplit("_v").next().unwrap_or_default().trim_end_matches(']').to_owned();
        Ok((reader, version))
    }

    /// A reader of other bytes of the same chunk.
    pub(super) fn over(self, rest: &'a [u8]) -> Self {
        Self { rest, ..self }
    }

    pub(super) fn here(&self) -> Location {
        Location::byte(self.file.name(), self.chunk.0 as u64)
    }

    pub(super) fn fault(&self, cause: &str) -> Diagnostic {
        damaged("Ogre", cause).at(self.here())
    }

    /// The id of the next chunk.
    pub(super) fn chunk(&mut self) -> Result<Option<u16>> {
        self.chunk.0 = self.file.bytes().len() - self.rest.len();
        let Some(id) = (!self.rest.is_empty()).then(|| self.short()).transpose()? else { return Ok(None) };
        self.chunk.1 = self.word()? as usize;
        Ok(Some(id))
    }

    pub(super) fn skip_chunk(&mut self) -> Result<()> {
        self.take(self.chunk.1.wrapping_sub(CHUNK_HEADER)).map(drop)
    }

    pub(super) fn take(&mut self, length: usize) -> Result<&'a [u8]> {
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

    pub(super) fn flag(&mut self) -> Result<bool> {
        Ok(self.bytes()? != [0])
    }

    pub(super) fn short(&mut self) -> Result<u16> {
        self.bytes().map(u16::from_le_bytes)
    }

    pub(super) fn word(&mut self) -> Result<u32> {
        self.bytes().map(u32::from_le_bytes)
    }

    pub(super) fn real(&mut self) -> Result<f32> {
        Some(f32::from_bits(self.word()?))
            .filter(|it| it.is_finite())
            .ok_or_else(|| self.fault("a number is not finite"))
    }

    pub(super) fn vector(&mut self) -> Result<Vec3> {
        Ok(Vec3::new(self.real()?, self.real()?, self.real()?))
    }

    pub(super) fn rotation(&mut self) -> Result<Quat> {
        Ok(Quat::from_vec4(self.vector()?.extend(self.real()?).normalize_or(Vec4::W)))
    }

    /// A scale is left out where it is 1, which only the length of its chunk tells.
    pub(super) fn scale(&mut self, length_without: usize) -> Result<Vec3> {
        if self.chunk.1 > length_without { self.vector() } else { Ok(Vec3::ONE) }
    }

    pub(super) fn text(&mut self) -> Result<String> {
        let line = self.take(self.rest.iter().position(|&byte| byte == b'\n').unwrap_or(self.rest.len()) + 1)?;
        Ok(String::from_utf8_lossy(line.trim_ascii_end()).into_owned())
    }

    pub(super) fn link(&mut self) -> Result<Link> {
        Ok(Link { name: self.text()?, at: self.here() })
    }

    /// What the chunk belongs to.
    pub(super) fn last<'l, T>(&self, list: &'l mut [T]) -> Result<&'l mut T> {
        list.last_mut().ok_or_else(|| self.fault("a chunk comes before what it belongs to"))
    }

    pub(super) fn clip<T>(&mut self) -> Result<Clip<T>> {
        Ok(Clip { name: self.text()?, length: self.real()?, tracks: Vec::new() })
    }

    pub(super) fn track<K>(&mut self) -> Result<Track<K>> {
        Ok(Track { target: self.short()?.into(), keys: Vec::new(), at: self.here() })
    }

    /// One value of a vertex.
    pub(super) fn element(&mut self, kind: u16) -> Result<Vec4> {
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
