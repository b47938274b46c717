//! The parts of a WAV header that symphonia does not check or does not use.

use kulisse_resource::vfs::Stream;
use symphonia::core::errors::Error;

use super::container::bytes_at;

/// The format tags of Microsoft and IMA ADPCM.
const ADPCM: [u16; 2] = [0x02, 0x11];
/// The format tag of a header that has a mask of speakers.
const EXTENSIBLE: u16 = 0xFFFE;

/// Refuses the values on which symphonia's arithmetic would overflow.
pub(super) fn check_sizes(file: &Stream) -> Result<(), Error> {
    formats(file).try_for_each(|format| match format {
        Format { channels: 32.., .. } => Err(Error::Unsupported("it has more than 31 channels")),
        Format { bits: 65.., .. } => Err(Error::DecodeError("it claims more than 64 bits a sample")),
        Format { tag: EXTENSIBLE, speakers: 0x8000_0000.., .. }
            if format.speakers.count_ones() < format.channels.into() =>
        {
            Err(Error::Unsupported("its channel mask does not name a speaker for each channel"))
        }
        _ => Ok(()),
    })
}

/// The length without the padding that fills the last block of ADPCM, and would be a gap in a loop.
pub(super) fn without_padding(file: &Stream, frames: u64) -> u64 {
    let block_bytes = formats(file).find(|format| ADPCM.contains(&format.tag)).map_or(0, |format| format.block_bytes);
    let stated = chunks(file, *b"fact").find_map(|fact| bytes_at(file, fact).map(u32::from_le_bytes));
    // A byte holds two samples, so a greater difference is a wrong statement and not padding.
    let is_padding = |stated: &u64| *stated <= frames && frames - stated < 2 * u64::from(block_bytes);
    stated.map(u64::from).filter(is_padding).unwrap_or(frames)
}

struct Format {
    tag: u16,
    channels: u16,
    block_bytes: u16,
    bits: u16,
    speakers: u32,
}

fn formats(file: &Stream) -> impl Iterator<Item = Format> {
    chunks(file, *b"fmt ").filter_map(|start| {
        let fields = bytes_at::<16>(file, start)?;
        let [tag, channels, .., block_bytes, bits] = fields.as_chunks().0.first_chunk::<8>()?.map(u16::from_le_bytes);
        let speakers = bytes_at(file, start + 20).map_or(0, u32::from_le_bytes);
        Some(Format { tag, channels, block_bytes, bits, speakers })
    })
}

/// Where the contents begin, for each chunk called `wanted` that precedes the samples.
fn chunks(file: &Stream, wanted: [u8; 4]) -> impl Iterator<Item = u64> {
    let chunk_at = |start: u64| Some((bytes_at::<4>(file, start)?, start + 8));
    let all = std::iter::successors(chunk_at(12), move |&(name, contents)| {
        let length = u32::from_le_bytes(bytes_at(file, contents - 4)?);
        (name != *b"data").then(|| chunk_at(contents + u64::from(length).next_multiple_of(2)))?
    });
    all.filter_map(move |(name, contents)| (name == wanted).then_some(contents))
}
