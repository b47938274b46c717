//! Descriptor sets that last for one frame. None outlives what it names, so none needs to be hunted down.

use ash::vk;
use foldhash::HashMap;

use super::{Descriptor, SAMPLED_UNITS, SetLayout, Unit};
use crate::error::Result;
use crate::gpu::{FRAMES_IN_FLIGHT, Owned};

const SETS_IN_FIRST_POOL: usize = 4;
const MOST_SETS_IN_A_POOL: usize = 1024;

/// Sets of one layout.
#[derive(Default)]
pub(crate) struct FrameSets {
    pools: Vec<Owned<vk::DescriptorPool>>,
    sets: [Vec<vk::DescriptorSet>; FRAMES_IN_FLIGHT],
    slot: usize,
    used: usize,
}

impl FrameSets {
    /// Takes back the sets of a free slot.
    pub(crate) fn begin(&mut self, slot: usize) {
        (self.slot, self.used) = (slot, 0);
    }

    /// A set that is yet to be written.
    pub(crate) fn take(&mut self, layout: &SetLayout) -> Result<vk::DescriptorSet> {
        let sets = &mut self.sets[self.slot];
        if self.used == sets.len() {
            let (pool, more) = layout.allocate(sets.len().clamp(SETS_IN_FIRST_POOL, MOST_SETS_IN_A_POOL))?;
            self.pools.push(pool);
            sets.extend(more);
        }
        self.used += 1;
        Ok(sets[self.used - 1])
    }

    pub(crate) fn of<const N: usize>(&mut self, layout: &SetLayout, all: [Descriptor; N]) -> Result<vk::DescriptorSet> {
        self.take(layout).inspect(|&set| layout.write(set, all.map(Some)))
    }
}

/// Sets of `N` texture units. Draws with the same ones share a set.
#[derive(Default)]
pub(crate) struct UnitSets<const N: usize> {
    sets: FrameSets,
    written: HashMap<[Unit; N], vk::DescriptorSet>,
}

impl<const N: usize> UnitSets<N> {
    pub(crate) fn begin(&mut self, slot: usize) {
        self.sets.begin(slot);
        self.written.clear();
    }

    /// For a layout of combined images and samplers. `None` if all units are empty.
    pub(crate) fn combined(
        &mut self,
        layout: &SetLayout,
        units: [Option<Unit>; N],
    ) -> Result<Option<vk::DescriptorSet>> {
        self.shared(layout, units, |units| units.map(Descriptor::Texture))
    }

    fn shared<const BINDINGS: usize>(
        &mut self,
        layout: &SetLayout,
        units: [Option<Unit>; N],
        bindings: impl FnOnce([Unit; N]) -> [Descriptor; BINDINGS],
    ) -> Result<Option<vk::DescriptorSet>> {
        // The units that are not read repeat one that is, so that a set never names what has been destroyed.
        let Some(any) = units.into_iter().flatten().next() else { return Ok(None) };
        let units = units.map(|unit| unit.unwrap_or(any));
        if let Some(&set) = self.written.get(&units) {
            return Ok(Some(set));
        }
        let set = self.sets.of(layout, bindings(units))?;
        self.written.insert(units, set);
        Ok(Some(set))
    }
}

/// Those of the built-in programs.
pub(crate) type TextureSets = UnitSets<SAMPLED_UNITS>;

impl TextureSets {
    /// For [`Layout::texture`](super::Layout::texture). `None` if all units are empty.
    pub(crate) fn separate(
        &mut self,
        layout: &SetLayout,
        units: [Option<Unit>; SAMPLED_UNITS],
    ) -> Result<Option<vk::DescriptorSet>> {
        let twice = |units: [Unit; _]| std::array::from_fn(|binding| Descriptor::Texture(units[binding / 2]));
        self.shared::<{ 2 * SAMPLED_UNITS }>(layout, units, twice)
    }
}
