//! Steady frames leave the heap alone.

#![allow(unsafe_code, reason = "an allocator is unsafe to implement")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use kulisse_resource::render::Hdr;

use crate::gltf::bulb;
use crate::stage::*;
use crate::tables::{Grid, every};

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are the ones that it needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn steady_frames_allocate_nothing() {
    let mut grid = Grid::new(1024);
    let patterns = [every(3, 0, 1), every(200, 5, 50), vec![]];
    let mut allocations_in = |frames| {
        let before = ALLOCATIONS.get();
        for changed in patterns.iter().cycle().take(frames) {
            grid.render(changed);
        }
        ALLOCATIONS.get() - before
    };
    assert_ne!(allocations_in(6), 0, "warming up shows that the counter counts");
    assert_eq!(allocations_in(30), 0);
}

#[test]
fn steady_frames_with_shaders_allocate_nothing() {
    let mut stage = Stage::new(2);
    stage.shade_through_a_texture();
    assert_ne!(allocations_in(&mut stage, 4), 0);
    assert_eq!(allocations_in(&mut stage, 10), 0);
    assert_eq!(stage.read().sketch(), "RR/RR");
}

#[test]
fn steady_frames_with_lamps_and_bloom_allocate_nothing() {
    let mut stage = Stage::new(32);
    stage.add_physical(glam::Affine3A::IDENTITY, RED);
    (0..40).for_each(|x| stage.add_lamp(bulb(glam::vec3(x as f32 / 20.0 - 1.0, 0.0, 0.1), glam::Vec3::ONE, 0.3)));
    stage.passes[0].hdr = Some(edited(|hdr: &mut Hdr| hdr.bloom = 0.1));
    assert_ne!(allocations_in(&mut stage, 4), 0);
    assert_eq!(allocations_in(&mut stage, 10), 0);
}

fn allocations_in(stage: &mut Stage, frames: u32) -> usize {
    let before = ALLOCATIONS.get();
    (0..frames).for_each(|_| assert!(stage.render(|_| ()).is_ok()));
    ALLOCATIONS.get() - before
}

#[test]
fn steady_frames_with_samples_and_profiling_allocate_nothing() {
    let mut stage = Stage::with_options(2, |options| (options.samples, options.profiling) = (4, true));
    stage.add(at_z(0.0), RED);
    assert_ne!(allocations_in(&mut stage, 4), 0);
    assert_eq!(allocations_in(&mut stage, 10), 0);
    assert_eq!(stage.renderer.pass_statistics().len(), 2);
}
