//! The compression of .x files: blocks of deflate, each of which may refer to those before it.

use flate2::{Decompress, FlushDecompress};
use kulisse_resource::Location;

use super::{Budget, CUT_SHORT, HEADER_BYTES, Result, damaged};

const WINDOW: usize = 1 << 15;

/// The whole file as it was, with its header.
pub(super) fn inflate(name: &str, bytes: &[u8], budget: &mut Budget) -> Result<Vec<u8>> {
    let fault = |at: usize, cause| damaged(".x", cause).at(Location::byte(name, at as u64));
    let total = bytes[HEADER_BYTES..].first_chunk().ok_or_else(|| fault(HEADER_BYTES, CUT_SHORT))?;
    let (total, mut at) = (u32::from_le_bytes(*total) as usize, HEADER_BYTES + 4);
    budget.spend(total, 1)?;
    let (mut out, mut inflater) = (bytes[..HEADER_BYTES].to_vec(), Decompress::new(false));
    while out.len() < total {
        let &[a, b, c, d] = bytes[at..].first_chunk().ok_or_else(|| fault(at, CUT_SHORT))?;
        let [size, stored] = [[a, b], [c, d]].map(|half| usize::from(u16::from_le_bytes(half)));
        let block = bytes[at + 4..].get(..stored).ok_or_else(|| fault(at, CUT_SHORT))?;
        let stream = block.strip_prefix(b"CK").ok_or_else(|| fault(at, "a block lacks its signature"))?;

        let start = out.len();
        out.resize(start + size, 0);
        let (earlier, room) = out.split_at_mut(start);
        inflater.reset(false);
        let primed = inflater.set_dictionary(&earlier[start.saturating_sub(WINDOW).max(HEADER_BYTES)..]);
        let inflated = primed.and_then(|_| inflater.decompress(stream, room, FlushDecompress::Finish));
        if inflated.is_err() || inflater.total_out() != size as u64 {
            return Err(fault(at, "a block does not inflate to its size"));
        }
        at += 4 + stored;
    }
    Ok(out)
}
