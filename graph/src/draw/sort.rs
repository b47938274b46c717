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
    /// Its nearness, as an integer of the same order. While it is sorted, the step that this falls on.
    key: i32,
}

impl Item {
    #[inline(always)]
    pub(super) fn new(nearness: f32, drawable: u32) -> Self {
        // Adding 0 makes -0 equal to 0.
        Self { drawable, key: ordered((nearness + 0.0).to_bits().cast_signed()) }
    }
}

/// From the bits of a float to an integer of the same order, and back. The bits of negative floats descend.
#[inline(always)]
fn ordered(bits: i32) -> i32 {
    bits ^ (bits >> 31 & i32::MAX)
}

#[inline(always)]
fn nearness_of(key: i32) -> f32 {
    f32::from_bits(ordered(key).cast_unsigned())
}

#[derive(Default)]
pub(super) struct DepthSorter {
    spare: Vec<Item>,
}

impl DepthSorter {
    pub(super) fn reserve(&mut self, items: usize) {
        self.spare.reserve(items.saturating_sub(self.spare.len()));
    }

    /// `nearness` is by drawable, and `tie` orders those that are equally near.
    #[inline]
    pub(super) fn sort<K: Ord>(&mut self, items: &mut [Item], nearness: &[f32], tie: &impl Fn(u32) -> K) {
        if items.len() < MANY || !self.sort_by_steps(items) {
            return items
                .sort_unstable_by(|a, b| a.key.cmp(&b.key).then_with(|| tie(a.drawable).cmp(&tie(b.drawable))));
        }
        // The few items that share a step are sorted again, on a scale of their own.
        let mut rest = items;
        while let Some(start) = rest.array_windows().position(|[a, b]| a.key == b.key) {
            let length = rest[start..].iter().take_while(|item| item.key == rest[start].key).count();
            let (done, later) = rest.split_at_mut(start + length);
            done[start..]
                .iter_mut()
                .for_each(|item| *item = Item::new(nearness[item.drawable as usize], item.drawable));
            self.sort(&mut done[start..], nearness, tie);
            rest = later;
        }
    }

    /// Spreads the items over equal steps, and sorts by those. It declines if they are all equal, or not all finite.
    #[inline(never)]
    fn sort_by_steps(&mut self, items: &mut [Item]) -> bool {
        let ends = items.iter().fold([i32::MAX, i32::MIN], |[least, most], it| [least.min(it.key), most.max(it.key)]);
        let [least, most] = ends.map(nearness_of);
        let scale = (DIGITS * DIGITS - 2) as f32 / (most - least);
        if !scale.is_normal() {
            return false;
        }
        let (low, high) = (|item: &Item| item.key as usize % DIGITS, |item: &Item| item.key as usize / DIGITS % DIGITS);
        let (mut lows, mut highs) = ([0; DIGITS], [0; DIGITS]);
        for item in &mut *items {
            // Adding 2²³ rounds to a whole number, in the lowest bits.
            item.key = ((nearness_of(item.key) - least) * scale + 8_388_608.0).to_bits().cast_signed();
            lows[low(item)] += 1;
            highs[high(item)] += 1;
        }
        self.spare.resize(self.spare.len().max(items.len()), Item::default());
        let spare = &mut self.spare[..items.len()];
        distribute(items, spare, &mut lows, low);
        distribute(spare, items, &mut highs, high);
        true
    }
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
            DepthSorter::default().sort(&mut items, &Vec::from_iter((0..count).map(nearness)), &std::cmp::Reverse);
            assert!(items.iter().map(|item| item.drawable).eq(expected));
        }
    }
}
