//! The parts of a WAV header that symphonia does not check or does not use.

use symphonia::core::errors::Error;

/// The format tags of Microsoft and IMA ADPCM.
const ADPCM: [u16; 2] = [0x02, 0x11];
/// The format tag of a header that has a mask of speakers.
const EXTENSIBLE: u16 = 0xFFFE;

pub(crate) fn is_wav(file: &[u8]) -> bool {
    file.starts_with(b"RIFF") && file.get(8..12) == Some(b"WAVE")
}

/// Refuses the values on which symphonia's arithmetic would overflow. Other files pass.
pub(crate) fn check_sizes(file: &[u8]) -> Result<(), Error> {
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
pub(crate) fn without_padding(file: &[u8], frames: u64) -> u64 {
    let block_bytes = formats(file).find(|format| ADPCM.contains(&format.tag)).map_or(0, |format| format.block_bytes);
    let stated = chunks(file, b"fact").find_map(|fact| fact.first_chunk().copied().map(u32::from_le_bytes));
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

fn formats(file: &[u8]) -> impl Iterator<Item = Format> {
    chunks(file, b"fmt ").filter_map(|chunk| {
        let [tag, channels, .., block_bytes, bits] = chunk.as_chunks().0.first_chunk::<8>()?.map(u16::from_le_bytes);
        let speakers = chunk.as_chunks().0.get(5).copied().map_or(0, u32::from_le_bytes);
        Some(Format { tag, channels, block_bytes, bits, speakers })
    })
}

/// The file from the start of each chunk's contents on, for the chunks called `name` that precede the samples.
fn chunks<'a>(file: &'a [u8], name: &'a [u8; 4]) -> impl Iterator<Item = &'a [u8]> {
    let first = file.get(12..).filter(|_| is_wav(file));
    let all = std::iter::successors(first, |chunk| {
        let length = u32::from_le_bytes(*chunk.as_chunks().0.get(1)?) as usize;
        chunk[8..].get(length.checked_next_multiple_of(2)?..)
    });
    all.take_while(|chunk| !chunk.starts_with(b"data")).filter_map(|chunk| chunk.strip_prefix(name)?.get(4..))
}
