//! Finds what each camera sees, eight drawables at a time.
//!
//! One pass moves the bounding spheres that need it, tests them, and writes the instance rows that are both in view
//! and out of date. So what moves out of sight costs neither a row nor an upload.

#![allow(unsafe_code)]

use std::ops::Range;

use fearless_simd::{dispatch, f32x8, prelude::*, u32x8};
use glam::Vec4;
use kulisse_animation::{InstructionSet, LANES};
use kulisse_resource::render::Instance;

use super::shots::Shot;
use crate::tables::{BoxBlock, Drawables, Look, Marks, Rows3, Slot, SphereBlock, Transforms, gather, lanes};
use crate::workers::{Parts, Workers};

/// The blocks that a thread takes at a time.
const CHUNK: usize = 256;

/// Fewer blocks are done sooner by one thread.
const SHARED_BLOCKS: usize = 2048;

/// What culling only reads.
struct Inputs<'a> {
    looks: &'a [[Look; LANES]],
    anchors: &'a [[Slot; LANES]],
    boxes: &'a [BoxBlock],
    worlds: &'a [Rows3],
    moves: Option<(&'a [u8], Range<u32>)>,
    shots: &'a [Shot],
}

/// One chunk of what it writes.
struct Outputs<'a> {
    spheres: &'a mut [SphereBlock],
    marks: &'a mut [Marks],
    nearness: &'a mut [[f32; LANES]],
    instances: &'a mut [[Instance; LANES]],
}

pub(super) fn cull(
    drawables: &mut Drawables,
    transforms: &Transforms,
    shots: &[Shot],
    set: InstructionSet,
    workers: &mut Workers,
) {
    let Drawables { looks, anchors, boxes, spheres, marks, nearness, instances, .. } = drawables;
    let count = marks.len();
    let inputs = Inputs {
        looks: looks.as_chunks().0,
        anchors,
        boxes,
        worlds: transforms.worlds(),
        moves: transforms.moves(),
        shots,
    };
    let (spheres, marks, nearness) = (Parts::new(spheres), Parts::new(marks), Parts::new(nearness));
    let instances = Parts::new(instances.as_chunks_mut().0);
    workers.for_each(count.div_ceil(CHUNK), count >= SHARED_BLOCKS, |chunk| {
        let blocks = chunk * CHUNK..count.min((chunk + 1) * CHUNK);
        // SAFETY: chunks do not overlap, and each is taken once.
        let outputs = unsafe {
            Outputs {
                spheres: spheres.part(blocks.clone()),
                marks: marks.part(blocks.clone()),
                nearness: nearness.part(blocks.clone()),
                instances: instances.part(blocks.clone()),
            }
        };
        dispatch!(set.level(), simd => inputs.cull(simd, blocks.start, outputs));
    });
}

/// Has drawables drawn that may be out of view, such as those whose shadows are not.
pub(super) fn include(drawn: &[u32], drawables: &mut Drawables, transforms: &Transforms) {
    let Drawables { looks, anchors, marks, instances, .. } = drawables;
    for drawable in drawn.iter().map(|&drawable| drawable as usize) {
        let (marks, bit) = (&mut marks[drawable / LANES], 1 << (drawable % LANES));
        marks.drawn |= bit;
        if marks.stale_instance & bit != 0 {
            let world = &transforms.worlds()[anchors.as_flattened()[drawable].index()];
            write_instance(&looks[drawable], world, &mut instances[drawable]);
            (marks.stale_instance, marks.unsent) = (marks.stale_instance & !bit, marks.unsent | bit);
        }
    }
}

impl Inputs<'_> {
    #[inline(always)]
    fn cull<S: Simd>(&self, simd: S, first: usize, out: Outputs<'_>) {
        let mut shot: Option<&Shot> = None;
        let blocks = out.spheres.iter_mut().zip(out.marks).zip(out.nearness.iter_mut().zip(out.instances));
        for (block, ((spheres, marks), (nearness, instances))) in (first..).zip(blocks) {
            let moved = std::mem::take(&mut marks.stale_sphere) | self.moved(simd, block);
            if moved != 0 {
                marks.mirrored = self.move_spheres(simd, block, spheres) ^ marks.mirrors_itself;
                marks.stale_instance |= moved;
            }

            let (mut untested, mut in_view) = (marks.bound, 0);
            while untested != 0 {
                let camera = spheres.cameras[untested.trailing_zeros() as usize];
                let has_camera = u32x8::load_array_ref(simd, &spheres.cameras).simd_eq(camera);
                let same_camera = has_camera.to_bitmask() as u8;
                let is_its_shot = |shot: &&Shot| shot.node.home.number() == camera;
                shot = shot.filter(is_its_shot).or_else(|| self.shots.iter().find(is_its_shot));
                if let Some(shot) = shot {
                    let seen = untested & same_camera & touching(simd, spheres, &shot.planes);
                    if seen != 0 {
                        let others =
                            if in_view == 0 { f32x8::splat(simd, 0.0) } else { f32x8::load_array_ref(simd, nearness) };
                        has_camera.select(nearness_to(simd, shot, spheres), others).store_array(nearness);
                    }
                    in_view |= seen;
                }
                untested &= !same_camera;
            }
            (marks.in_view, marks.drawn) = (in_view, in_view);

            let due = in_view & marks.stale_instance;
            for lane in lanes(due) {
                write_instance(
                    &self.looks[block][lane],
                    &self.worlds[self.anchors[block][lane].index()],
                    &mut instances[lane],
                );
            }
            marks.stale_instance &= !due;
            marks.unsent |= due;
        }
    }

    /// The lanes whose anchors have moved.
    #[inline(always)]
    fn moved<S: Simd>(&self, simd: S, block: usize) -> u8 {
        let Some((moves, range)) = &self.moves else { return 0 };
        let anchors = u32x8::load_array_ref(simd, bytemuck::cast_ref(&self.anchors[block]));
        if !(anchors.simd_ge(range.start) & anchors.simd_lt(range.end)).any_true() {
            return 0;
        }
        self.anchors[block].iter().rev().fold(0, |lanes, anchor| lanes << 1 | u8::from(moves[anchor.index()] != 0))
    }

    /// Returns the lanes whose nodes are mirrored.
    #[inline(always)]
    fn move_spheres<S: Simd>(&self, simd: S, block: usize, spheres: &mut SphereBlock) -> u8 {
        let (anchors, boxes) = (&self.anchors[block], &self.boxes[block]);
        macro_rules! worlds {
            ($($lane:literal)*) => { [$(&self.worlds[anchors[$lane].index()]),*] };
        }
        let world = gather(simd, worlds!(0 1 2 3 4 5 6 7));
        let (center, half_size) = (load(simd, &boxes.center), load(simd, &boxes.half_size));
        for (row, out) in world.iter().zip(&mut spheres.center) {
            (dot([row[0], row[1], row[2]], center) + row[3]).store_array(out);
        }
        world.iter().zip(&mut spheres.origin).for_each(|(row, out)| row[3].store_array(out));

        // The farthest corner is a signed sum of the box's three half edges. Under shear they are not at right angles.
        macro_rules! edge {
            ($axis:literal) => {
                [
                    world[0][$axis] * half_size[$axis],
                    world[1][$axis] * half_size[$axis],
                    world[2][$axis] * half_size[$axis],
                ]
            };
        }
        let (a, b, c) = (edge!(0), edge!(1), edge!(2));
        let shear = dot(a, b).abs() + dot(a, c).abs() + dot(b, c).abs();
        (dot(a, a) + dot(b, b) + dot(c, c) + shear + shear).sqrt().store_array(&mut spheres.radius);

        let [x, y, z] = &world;
        let minors = [y[1] * z[2] - y[2] * z[1], y[2] * z[0] - y[0] * z[2], y[0] * z[1] - y[1] * z[0]];
        dot([x[0], x[1], x[2]], minors).simd_lt(0.0).to_bitmask() as u8
    }
}

/// The lanes whose spheres are not wholly behind any plane. One that is not finite is behind them all.
#[inline(always)]
fn touching<S: Simd>(simd: S, spheres: &SphereBlock, planes: &[Vec4; 6]) -> u8 {
    let ([x, y, z], radius) = (load(simd, &spheres.center), f32x8::load_array_ref(simd, &spheres.radius));
    let mut inside = radius.simd_lt(f32::INFINITY);
    for plane in planes {
        inside &= x.mul_add(plane.x, y.mul_add(plane.y, z.mul_add(plane.z, radius + plane.w))).simd_ge(0.0);
    }
    inside.to_bitmask() as u8
}

/// [`Shot::nearness`] for the origins of eight nodes.
#[inline(always)]
fn nearness_to<S: Simd>(simd: S, shot: &Shot, spheres: &SphereBlock) -> f32x8<S> {
    let [x, y, z] = load(simd, &spheres.origin);
    match shot.depth_axis {
        Some(axis) => x.mul_add(axis.x, y.mul_add(axis.y, z.mul_add(axis.z, axis.w))),
        None => {
            let eye = shot.camera.world.translation;
            let way = [x - eye.x, y - eye.y, z - eye.z];
            -dot(way, way)
        }
    }
}

#[inline(always)]
fn write_instance(look: &Look, world: &Rows3, instance: &mut Instance) {
    let (scale, offset, world) = (look.scale.extend(1.0), look.offset.extend(1.0), world.map(Vec4::from_array));
    // Most shapes have no offset, and the sums across a vector cost more than all the rest.
    instance.rows = match offset == Vec4::W {
        true => world.map(|row| (row * scale).into()),
        false => world.map(|row| (row * scale).with_w(row.dot(offset)).into()),
    };
    ([instance.parameters, instance.region_or_palette, instance.light], instance.tint) = (look.shared, look.tint);
}

#[inline(always)]
fn load<S: Simd>(simd: S, [x, y, z]: &[[f32; LANES]; 3]) -> [f32x8<S>; 3] {
    [f32x8::load_array_ref(simd, x), f32x8::load_array_ref(simd, y), f32x8::load_array_ref(simd, z)]
}

#[inline(always)]
fn dot<S: Simd>(a: [f32x8<S>; 3], b: [f32x8<S>; 3]) -> f32x8<S> {
    a[0].mul_add(b[0], a[1].mul_add(b[1], a[2] * b[2]))
}
