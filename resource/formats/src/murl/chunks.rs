//! The container: chunks, each with a code and a payload from whose start its offsets count.

use std::fmt::Display;

use kulisse_resource::vfs::Bytes;
use kulisse_resource::{Diagnostic, File, Location};

use crate::fault::{CUT_SHORT, damaged, unsupported};

const MURL: &str = "Murl";

/// Chunks in the order of the file.
pub(super) struct Chunks<'a> {
    pub(super) all: Vec<Chunk<'a>>,
    file: &'a File,
}

#[derive(Clone, Copy)]
pub(super) struct Chunk<'a> {
    pub(super) code: &'a [u8; 4],
    pub(super) payload: &'a [u8],
    /// Where the payload begins in the file.
    pub(super) start: usize,
    file: &'a File,
}

impl<'a> Chunks<'a> {
    /// Those of a whole file, which begin with a `HEAD` of a known version.
    pub(super) fn of_file(file: &'a File) -> Result<Self, Diagnostic> {
        // The file is itself laid out as a chunk, whose payload begins with its kind.
        let whole = Self::within(file, 0, file.bytes(), 1)?;
        let chunks = Self::within(file, 12, whole.one(b"MURL")?.payload.get(4..).unwrap_or_default(), usize::MAX)?;
        match chunks.one(b"HEAD")?.words()?.map(u32::to_le_bytes) {
            [[b'1', b'.', ..]] => Ok(chunks),
            [version] => {
                Err(unsupported(format_args!("the version `{}` of binary Murl files", version.escape_ascii())))
            }
        }
    }

    fn within(file: &'a File, mut start: usize, mut rest: &'a [u8], most: usize) -> Result<Self, Diagnostic> {
        let mut all = Vec::new();
        while !rest.is_empty() && all.len() < most {
            let mut next = || {
                let (code, size) = (rest.split_off(..4)?.first_chunk()?, rest.split_off(..4)?.first_chunk()?);
                Some(Chunk {
                    code,
                    payload: rest.split_off(..u32::from_le_bytes(*size) as usize)?,
                    start: start + 8,
                    file,
                })
            };
            let chunk = next().ok_or_else(|| damaged(MURL, CUT_SHORT).at(Location::byte(file.name(), start as u64)))?;
            start = chunk.start + chunk.payload.len();
            all.push(chunk);
        }
        Ok(Self { all, file })
    }

    pub(super) fn each(&self, code: &[u8; 4]) -> impl Iterator<Item = Chunk<'a>> {
        self.all.iter().copied().filter(move |chunk| chunk.code == code)
    }

    pub(super) fn one(&self, code: &[u8; 4]) -> Result<Chunk<'a>, Diagnostic> {
        let lack = || damaged(MURL, format_args!("it has no `{}` chunk", code.escape_ascii())).at(self.file.location());
        self.each(code).next().ok_or_else(lack)
    }
}

impl<'a> Chunk<'a> {
    pub(super) fn location(self) -> Location {
        Location::byte(self.file.name(), self.start as u64 - 8)
    }

    pub(super) fn fault(self, cause: impl Display) -> Diagnostic {
        damaged(MURL, format_args!("in `{}`, {cause}", self.code.escape_ascii())).at(self.location())
    }

    /// The first fields.
    pub(super) fn words<const N: usize>(self) -> Result<[u32; N], Diagnostic> {
        self.words_at(0)
    }

    pub(super) fn words_at<const N: usize>(self, offset: u32) -> Result<[u32; N], Diagnostic> {
        self.records(1, offset)?.next().ok_or_else(|| self.fault("a field is missing"))
    }

    /// Records of `N` fields each.
    pub(super) fn records<const N: usize>(
        self,
        count: u32,
        offset: u32,
    ) -> Result<impl Iterator<Item = [u32; N]> + use<'a, N>, Diagnostic> {
        let records = self.part(offset, count.saturating_mul(N as u32 * 4))?.as_chunks::<4>().0.as_chunks::<N>().0;
        Ok(records.iter().map(|record| record.map(u32::from_le_bytes)))
    }

    /// The records of a chunk that begins with their count and their offset.
    pub(super) fn list<const N: usize>(self) -> Result<impl Iterator<Item = [u32; N]> + use<'a, N>, Diagnostic> {
        self.words().and_then(|[count, offset]| self.records(count, offset))
    }

    pub(super) fn part(self, offset: u32, size: u32) -> Result<&'a [u8], Diagnostic> {
        let part = self.payload.get(offset as usize..).and_then(|rest| rest.get(..size as usize));
        part.ok_or_else(|| {
            self.fault(format_args!("{size} bytes from {offset} on do not fit into {}", self.payload.len()))
        })
    }

    /// A part that shares the file's memory.
    pub(super) fn bytes(self, offset: u32, size: u32) -> Result<Bytes, Diagnostic> {
        let (start, length) = (self.start + offset as usize, self.part(offset, size)?.len());
        self.file.bytes().slice(start..start + length).ok_or_else(|| self.fault(CUT_SHORT))
    }

    pub(super) fn inner(self, offset: u32, size: u32) -> Result<Chunks<'a>, Diagnostic> {
        Chunks::within(self.file, self.start + offset as usize, self.part(offset, size)?, usize::MAX)
    }

    /// The text up to a NUL.
    pub(super) fn text(self, offset: u32, size: u32) -> Result<&'a str, Diagnostic> {
        let text = self.part(offset, size)?.split(|&byte| byte == 0).next().unwrap_or_default();
        str::from_utf8(text).map_err(|_| self.fault("a text is not UTF-8"))
    }

    /// Fields that are floats.
    pub(super) fn reals<const N: usize>(self, words: [u32; N]) -> Result<[f32; N], Diagnostic> {
        Some(words.map(f32::from_bits))
            .filter(|reals| reals.iter().all(|real| real.is_finite()))
            .ok_or_else(|| self.fault("a number is not finite"))
    }
}
