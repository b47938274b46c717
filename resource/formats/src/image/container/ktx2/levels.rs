//! Finds the levels of a KTX2 file, and undoes their supercompression.

use std::borrow::Cow;
use std::io::{self, Read};

use ktx2::{Header, LevelIndex, SupercompressionScheme as Scheme};
use kulisse_resource::{Diagnostic, File, Limit, Limits, Location};

use super::KTX2;
use crate::fault::{CUT_SHORT, damaged, unsupported};
use crate::image::container::{Levels, section};

/// Where the index has a level.
pub(super) fn entry_of(level: u32) -> usize {
    Header::LENGTH + level as usize * LevelIndex::LENGTH
}

/// The bytes of a level as they are in the file.
pub(super) fn stored(file: &File, level: u32) -> Result<&[u8], Diagnostic> {
    let entry = file.bytes().get(entry_of(level)..).and_then(<[u8]>::first_chunk);
    let LevelIndex { byte_offset, byte_length, .. } =
        LevelIndex::from_bytes(entry.ok_or_else(|| fault(file, level, CUT_SHORT))?);
    section(file.bytes(), byte_offset, byte_length)
        .ok_or_else(|| fault(file, level, &format!("it ends before level {level} does")))
}

/// Every level, each with the bytes that `needed` says.
pub(super) fn read<'a>(
    file: &'a File,
    header: &Header,
    needed: impl Fn(u32) -> u64,
    limits: &Limits,
) -> Result<Levels<'a>, Diagnostic> {
    let levels = 0..header.level_count.max(1);
    let total: u64 = levels.clone().map(&needed).sum();
    if total > limits.decoded_bytes {
        let message = format!("the image unpacks to {total} bytes, and the limit is {}", limits.decoded_bytes);
        return Err(Limit::DecodedBytes.refusal(message));
    }
    let read = |level| {
        let (stored, needed) = (stored(file, level)?, needed(level));
        let unpacked = match header.supercompression_scheme {
            None => Ok(stored.into()),
            Some(Scheme::Zstandard) => unzstd(stored, needed),
            Some(Scheme::ZLIB) => unpack(flate2::bufread::ZlibDecoder::new(stored), needed),
            Some(other) => return Err(unsupported(format_args!("KTX2 with the supercompression {other:?}"))),
        };
        match unpacked {
            Ok(data) if data.len() as u64 == needed => Ok(data),
            Ok(data) => Err(fault(file, level, &format!("level {level} needs {needed} bytes, but has {}", data.len()))),
            Err(cause) => Err(fault(file, level, &format!("level {level} does not unpack: {cause}"))),
        }
    };
    levels.map(read).collect()
}

fn unzstd(stored: &[u8], needed: u64) -> io::Result<Cow<'static, [u8]>> {
    let mut decoder = ruzstd::decoding::StreamingDecoder::new(stored).map_err(io::Error::other)?;
    let data = unpack(&mut decoder, needed)?;
    let frame = decoder.into_frame_decoder();
    match frame.get_checksum_from_data() {
        sum @ Some(_) if sum != frame.get_calculated_checksum() => Err(io::Error::other("its checksum is wrong")),
        _ => Ok(data),
    }
}

/// Memory grows with what really comes out, whatever the header claims.
fn unpack(decoder: impl Read, needed: u64) -> io::Result<Cow<'static, [u8]>> {
    let mut data = Vec::new();
    decoder.take(needed + 1).read_to_end(&mut data)?;
    Ok(data.into())
}

fn fault(file: &File, level: u32, cause: &str) -> Diagnostic {
    damaged(KTX2, cause).at(Location::byte(file.name(), entry_of(level) as u64))
}
