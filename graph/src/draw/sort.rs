//! Sorts from back to front in linear time.

/// The bits that one pass of the radix sort goes by. Its counters then fit the first-level cache.
const DIGIT_BITS: u32 = 11;
const DIGITS: usize = 1 << DIGIT_BITS;
/// Fewer items are sorted sooner by comparing them.
const MANY: usize = 512;

/// One drawable in view.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C, align(8))]
pub(super) struct Item {
    pub(super) drawable: u32,
    /// Ascends from back to front.
    key: u32,
}

impl Item {
    #[inline(always)]
    pub(super) fn new(nearness: f32, drawable: u32) -> Self {
        // Adding 0 makes -0 equal to 0. The bits of negative floats descend, so they are flipped.
        let bits = (nearness + 0.0).to_bits();
        Self { drawable, key: bits ^ ((bits.cast_signed() >> 31).cast_unsigned() | 1 << 31) }
    }
}

#[derive(Default)]
pub(super) struct DepthSorter {
    spare: Vec<Item>,
}

impl DepthSorter {
    pub(super) fn reserve(&mut self, items: usize) {
        self.spare.reserve(items.saturating_sub(self.spare.len()));
    }

    /// `tie` orders the drawables that are equally near.
    pub(super) fn sort<K: Ord>(&mut self, items: &mut [Item], tie: impl Fn(u32) -> K) {
        let (least, most) = items.iter().fold((u32::MAX, 0), |(least, most), it| (it.key.min(least), it.key.max(most)));
        if items.len() < MANY || least == most {
            return settle(items, &tie);
        }
        // Two passes go by the highest bits in which the keys differ. Few items agree in all of those.
        let shift = ((most - least).ilog2() + 1).saturating_sub(2 * DIGIT_BITS);
        let coarse = |item: &Item| ((item.key - least) >> shift) as usize;
        let (low, high) = (|item: &Item| coarse(item) % DIGITS, |item: &Item| coarse(item) / DIGITS % DIGITS);
        let (mut lows, mut highs) = ([0; DIGITS], [0; DIGITS]);
        for item in &*items {
            lows[low(item)] += 1;
            highs[high(item)] += 1;
        }
        self.spare.resize(self.spare.len().max(items.len()), Item::default());
        let spare = &mut self.spare[..items.len()];
        distribute(items, spare, &mut lows, low);
        distribute(spare, items, &mut highs, high);

        let mut rest = items;
        while let Some(start) = rest.array_windows().position(|[a, b]| coarse(a) == coarse(b)) {
            let length = rest[start..].iter().take_while(|item| coarse(item) == coarse(&rest[start])).count();
            let (done, later) = rest.split_at_mut(start + length);
            settle(&mut done[start..], &tie);
            rest = later;
        }
    }
}

#[inline]
fn settle<K: Ord>(items: &mut [Item], tie: &impl Fn(u32) -> K) {
    items.sort_unstable_by(|a, b| a.key.cmp(&b.key).then_with(|| tie(a.drawable).cmp(&tie(b.drawable))));
}

/// One stable pass. `counts` says how often each digit occurs.
#[inline]
fn distribute(from: &[Item], to: &mut [Item], counts: &mut [u32; DIGITS], digit: impl Fn(&Item) -> usize) {
    counts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
    for item in from {
        let place = &mut counts[digit(item)];
        to[*place as usize] = *item;
        *place += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_is_that_of_comparing_whatever_the_spread() {
        let spreads: [fn(u32) -> f32; 5] = [
            |n| n as f32 / 1e7 - 200.0,
            |n| (n % 7) as f32 - 3.0,
            |n| if n % 100 == 0 { -1e30 } else { 5.0 + (n % 4096) as f32 * 1e-6 },
            |n| if n % 2 == 0 { 0.0 } else { -0.0 },
            |n| f32::from_bits(n & 0xbfff_ffff),
        ];
        for (spread, count) in spreads.into_iter().flat_map(|spread| [(spread, 100), (spread, 5000)]) {
            let nearness = |drawable: u32| spread(drawable.wrapping_mul(2_654_435_761));
            let mut expected: Vec<_> = (0..count).rev().collect();
            expected.sort_by(|&a, &b| nearness(a).partial_cmp(&nearness(b)).unwrap());
            let mut items: Vec<_> = (0..count).map(|drawable| Item::new(nearness(drawable), drawable)).collect();
            DepthSorter::default().sort(&mut items, std::cmp::Reverse);
            assert!(items.iter().map(|item| item.drawable).eq(expected));
        }
    }
}
