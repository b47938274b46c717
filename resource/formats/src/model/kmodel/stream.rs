//! Numbers, strings and lists, one after another without padding.

use std::fmt::Display;
use std::io::{BufReader, Read};
use std::sync::Arc;

use bytemuck::Pod;
use kulisse_resource::glam::{Affine2, Affine3A, Quat, Vec2, Vec3};
use kulisse_resource::vfs::Stream;
use kulisse_resource::{Color, Diagnostic, File, Location, ModelImage};

use super::{Budget, Result};
use crate::fault::{CUT_SHORT, damaged};

const _: () = assert!(cfg!(target_endian = "little"), "arrays are copied as they are");

/// So many bytes are summed while they are still in the cache.
const PIECE: usize = 1 << 17;

/// What has a place in the file.
pub(super) trait Stored: Sized {
    fn put(&self, writer: &mut Writer);
    fn take(reader: &mut Reader<'_>) -> Result<Self>;
}

pub(super) struct Writer {
    pub(super) bytes: Vec<u8>,
    /// Those that have been named so far.
    pub(super) images: Vec<Arc<ModelImage>>,
    pub(super) packs_rotations: bool,
}

impl Writer {
    pub(super) fn new(packs_rotations: bool) -> Self {
        Self { bytes: Vec::new(), images: Vec::new(), packs_rotations }
    }

    pub(super) fn count(&mut self, count: usize) {
        (count as u32).put(self);
    }

    pub(super) fn list<T: Stored>(&mut self, items: &[T]) {
        self.count(items.len());
        items.iter().for_each(|item| item.put(self));
    }

    /// A list, in one copy.
    pub(super) fn array<T: Pod>(&mut self, items: &[T]) {
        self.count(items.len());
        self.bytes.extend_from_slice(bytemuck::cast_slice(items));
    }
}

/// Large arrays go straight from the file to their place, since fresh memory costs more than the copy into it.
pub(super) struct Reader<'a> {
    file: &'a File,
    source: BufReader<Stream>,
    left: u64,
    sum: crc32fast::Hasher,
    pub(super) budget: Budget,
    pub(super) images: Vec<Arc<ModelImage>>,
}

impl<'a> Reader<'a> {
    /// Arrays take as much memory as they do of the file, so they are paid for here.
    pub(super) fn new(file: &'a File, stream: Stream, mut budget: Budget) -> Result<Self> {
        let (left, sum) = (stream.size(), crc32fast::Hasher::new());
        budget.spend(left.try_into().unwrap_or(usize::MAX), 1)?;
        Ok(Self { file, source: BufReader::new(stream), left, sum, budget, images: Vec::new() })
    }

    /// What `read` gives, and the checksum of all from here to the end.
    pub(super) fn with_checksum<T>(mut self, read: impl FnOnce(&mut Self) -> T) -> Result<(T, u32)> {
        self.sum.reset();
        let value = read(&mut self);
        while self.left > 0 {
            self.fill(&mut vec![0; self.left.min(PIECE as u64) as usize])?;
        }
        Ok((value, self.sum.finalize()))
    }

    pub(super) fn here(&self) -> Location {
        Location::byte(self.file.name(), self.source.get_ref().size() - self.left)
    }

    pub(super) fn fault(&self, cause: impl Display) -> Diagnostic {
        damaged(".kmodel", cause).at(self.here())
    }

    pub(super) fn array<T: Pod>(&mut self) -> Result<Vec<T>> {
        let count = usize::take(self)?;
        self.check_room(count.saturating_mul(size_of::<T>()))?;
        let mut items = bytemuck::zeroed_vec(count);
        bytemuck::cast_slice_mut(&mut items).chunks_mut(PIECE).try_for_each(|piece| self.fill(piece))?;
        Ok(items)
    }

    fn fill(&mut self, bytes: &mut [u8]) -> Result<()> {
        self.check_room(bytes.len())?;
        self.source.read_exact(bytes).map_err(|error| self.fault(error))?;
        self.sum.update(bytes);
        self.left -= bytes.len() as u64;
        Ok(())
    }

    fn check_room(&self, length: usize) -> Result<()> {
        if length as u64 <= self.left { Ok(()) } else { Err(self.fault(CUT_SHORT)) }
    }
}

macro_rules! plain {
    ($($type:ty),*) => {$(
        impl Stored for $type {
            fn put(&self, writer: &mut Writer) {
                writer.bytes.extend_from_slice(bytemuck::bytes_of(self));
            }

            fn take(reader: &mut Reader<'_>) -> Result<Self> {
                let mut value = bytemuck::Zeroable::zeroed();
                reader.fill(bytemuck::bytes_of_mut::<Self>(&mut value)).map(|()| value)
            }
        }
    )*};
}

plain!(u8, u32, f32, Vec2, Vec3, Quat, Color, [f32; 6], [f32; 12]);

/// Stores a type as another.
macro_rules! by_way_of {
    ($($type:ty => $stored:ty: $to:expr, $from:expr;)*) => {$(
        impl Stored for $type {
            fn put(&self, writer: &mut Writer) {
                let convert: fn(&Self) -> $stored = $to;
                convert(self).put(writer);
            }

            fn take(reader: &mut Reader<'_>) -> Result<Self> {
                <$stored>::take(reader).map($from)
            }
        }
    )*};
}
pub(super) use by_way_of;

by_way_of! {
    bool => u8: |&flag| flag.into(), |byte| byte != 0;
    usize => u32: |&index| index as u32, |index| index as usize;
    Affine2 => [f32; 6]: Affine2::to_cols_array, |columns| Affine2::from_cols_array(&columns);
    Affine3A => [f32; 12]: Affine3A::to_cols_array, |columns| Affine3A::from_cols_array(&columns);
}

impl Stored for String {
    fn put(&self, writer: &mut Writer) {
        writer.array(self.as_bytes());
    }

    fn take(reader: &mut Reader<'_>) -> Result<Self> {
        Self::from_utf8(reader.array()?).map_err(|_| reader.fault("a name is not UTF-8"))
    }
}

impl<T: Stored> Stored for Vec<T> {
    fn put(&self, writer: &mut Writer) {
        writer.list(self);
    }

    fn take(reader: &mut Reader<'_>) -> Result<Self> {
        // An item may take one byte in the file, and many in memory.
        (0..u32::take(reader)?).map(|_| reader.budget.spend(1, size_of::<T>()).and_then(|()| T::take(reader))).collect()
    }
}

impl<T: Stored> Stored for Option<T> {
    fn put(&self, writer: &mut Writer) {
        self.is_some().put(writer);
        self.iter().for_each(|value| value.put(writer));
    }

    fn take(reader: &mut Reader<'_>) -> Result<Self> {
        bool::take(reader)?.then(|| T::take(reader)).transpose()
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    fn put(&self, writer: &mut Writer) {
        self.0.put(writer);
        self.1.put(writer);
    }

    fn take(reader: &mut Reader<'_>) -> Result<Self> {
        Ok((A::take(reader)?, B::take(reader)?))
    }
}
