//! Walks the Huffman tables of ETC1S. The transcoder accepts one kind that then makes it panic: a lone, long code.

/// The bytes of the header of the global data, and of its record for each surface.
const RECORD_BYTES: usize = 20;
/// The transcoder looks for longer codes in a tree, in which a lone one lacks its other branch.
const LONGEST_LONE_CODE: usize = 10;
/// A table lists its lengths in a code of its own, whose lengths come in this order. From 17 on, symbols are runs.
const SYMBOLS: [usize; 21] = [17, 18, 19, 20, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15, 16];

/// `None` if the global data of a file with so many surfaces is not safe to hand over.
pub(super) fn check(global_data: &[u8], surfaces: usize) -> Option<()> {
    let &[_, endpoints, selectors, slices] = global_data.as_chunks::<4>().0.first_chunk()?;
    let mut rest = global_data.get(surfaces.checked_add(1)?.checked_mul(RECORD_BYTES)?..)?;
    let mut stream = |length| Some(Bits { bytes: rest.split_off(..u32::from_le_bytes(length) as usize)?, at: 0 });
    let (mut endpoints, mut selectors, mut slices) = (stream(endpoints)?, stream(selectors)?, stream(slices)?);
    // Any of three flags means selectors without a table.
    if selectors.take(3) == 0 {
        selectors.table()?;
    }
    (0..4).try_for_each(|_| endpoints.table().and(slices.table()))
}

/// From the lowest bit of each byte up, and zeros after the end.
struct Bits<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl Bits<'_> {
    fn take(&mut self, count: usize) -> usize {
        let start = self.at;
        self.at += count;
        let bit = |at: usize| self.bytes.get(at / 8).map_or(0, |byte| usize::from(byte >> (at % 8) & 1));
        (0..count).map(|place| bit(start + place) << place).sum()
    }

    /// The next symbol of the canonical code that has these lengths.
    fn symbol(&mut self, lengths: &[usize]) -> Option<usize> {
        let mut code = 0;
        for length in 1..8 {
            code = 2 * code + self.take(1);
            let symbols = || (0..lengths.len()).filter(|&symbol| lengths[symbol] == length);
            match code.checked_sub(symbols().count()) {
                Some(beyond) => code = beyond,
                None => return symbols().nth(code),
            }
        }
        None
    }

    fn table(&mut self) -> Option<()> {
        let (symbols, mut own_lengths, mut lengths) = (self.take(14), [0; SYMBOLS.len()], Vec::<usize>::new());
        if symbols == 0 {
            return Some(());
        }
        for &symbol in SYMBOLS.get(..self.take(5))? {
            own_lengths[symbol] = self.take(3);
        }
        while lengths.len() < symbols {
            let (length, count) = match self.symbol(&own_lengths)? {
                17 => (0, 3 + self.take(3)),
                18 => (0, 11 + self.take(7)),
                19 => (*lengths.last()?, 3 + self.take(2)),
                20 => (*lengths.last()?, 7 + self.take(7)),
                length => (length, 1),
            };
            lengths.resize(lengths.len() + count, length);
        }
        lengths.retain(|&length| length > 0);
        (lengths.len() != 1 || lengths[0] <= LONGEST_LONE_CODE).then_some(())
    }
}
