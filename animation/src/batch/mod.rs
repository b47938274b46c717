//! Samples the transforms of many players at once, eight to a vector.
//!
//! A [`ClipTable`] bakes each clip into segments between consecutive keys (`bake`, `segment`) and a grid that finds
//! them (`grid`). Sampling first turns clocks into segments (`locate`), then segments into transforms (`evaluate`),
//! along easing curves that come from a table (`curves`).

mod bake;
mod curves;
mod evaluate;
mod grid;
mod instruction_set;
mod locate;
mod player;
mod segment;
mod table;
mod transform_block;

pub use instruction_set::InstructionSet;
pub use player::{Player, PlayerBlock};
pub use table::{ClipIndex, ClipTable};
pub use transform_block::TransformBlock;
pub(crate) use transform_block::{ROTATION, SCALE, TRANSLATION};

/// How many transforms or players a block holds.
pub const LANES: usize = 8;

/// The indices of the set bits of a lane mask.
pub(crate) fn lanes_in(mut mask: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then_some(mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lane)
    })
}

/// `[value; LANES]` with `$lane` counting up. A closure, as in `array::from_fn`, may be compiled apart from its
/// kernel and so without the kernel's instruction set.
macro_rules! each_lane {
    ($lane:ident => $value:expr) => {
        each_lane!($lane => $value; 0 1 2 3 4 5 6 7)
    };
    ($lane:ident => $value:expr; $($index:literal)*) => {
        [$({
            let $lane: usize = $index;
            $value
        }),*]
    };
}
pub(crate) use each_lane;
