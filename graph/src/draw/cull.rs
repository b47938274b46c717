//! Finds what each camera sees, eight drawables at a time.
//!
//! One pass moves the bounding spheres that need it, tests them, and writes the instance rows that are both in view
//! and out of date. So what moves out of sight costs neither a row nor an upload. Clusters that are at rest
//! and out of sight are passed over.

#![allow(unsafe_code)]

use std::ops::Range;

use fearless_simd::{dispatch, f32x8, prelude::*, u32x8};
use glam::{Vec3, Vec4};
use kulisse_animation::{InstructionSet, LANES};
use kulisse_resource::Bounds;
use kulisse_resource::render::Instance;

use super::plan::Plan;
use super::shots::Shot;
use crate::prefetch::{prefetch, prefetch_after};
use crate::tables::{
    BoxBlock, CLUSTER, Cluster, Drawables, Look, Marks, Rows3, Slot, SphereBlock, Transforms, bits, gather, lanes,
};
use crate::workers::{Parts, Workers};

/// The blocks that a thread takes at a time.
const CHUNK: usize = 8 * CLUSTER;

/// Fewer blocks are done sooner by one thread.
const SHARED_BLOCKS: usize = 2048;

/// What culling only reads.
struct Inputs<'a> {
    looks: &'a [[Look; LANES]],
    anchors: &'a [[Slot; LANES]],
    boxes: &'a [BoxBlock],
    cameras: &'a [[u32; LANES]],
    bindings: &'a [[u32; LANES]],
    worlds: &'a [Rows3],
    moves: Option<(&'a [u8], Range<u32>)>,
    shots: &'a [Shot],
    plan: &'a Plan,
}

/// One cluster of what it writes.
struct Outputs<'a> {
    cluster: &'a mut Cluster,
    spheres: &'a mut [SphereBlock],
    marks: &'a mut [Marks],
    nearness: &'a mut [[f32; LANES]],
    instances: &'a mut [[Instance; LANES]],
}

pub(super) fn cull(
    drawables: &mut Drawables,
    transforms: &Transforms,
    (shots, plan): (&[Shot], &Plan),
    set: InstructionSet,
    workers: &mut Workers,
) {
    let Drawables {
        looks,
        anchors,
        boxes,
        spheres,
        cameras,
        binding_numbers,
        marks,
        clusters,
        nearness,
        instances,
        ..
    } = drawables;
    let count = marks.len();
    let inputs = Inputs {
        looks: looks.as_chunks().0,
        anchors,
        boxes,
        cameras,
        bindings: binding_numbers,
        worlds: transforms.worlds(),
        moves: transforms.moves(),
        shots,
        plan,
    };
    let (spheres, marks, nearness) = (Parts::new(spheres), Parts::new(marks), Parts::new(nearness));
    let (clusters, instances) = (Parts::new(clusters), Parts::new(instances.as_chunks_mut().0));
    workers.for_each(count.div_ceil(CHUNK), count >= SHARED_BLOCKS, |chunk| {
        for first in (chunk * CHUNK..count.min((chunk + 1) * CHUNK)).step_by(CLUSTER) {
            let blocks = first..count.min(first + CLUSTER);
            // SAFETY: chunks do not overlap, each is taken once, and a cluster lies in one.
            let outputs = unsafe {
                Outputs {
                    cluster: &mut clusters.part(first / CLUSTER..first / CLUSTER + 1)[0],
                    spheres: spheres.part(blocks.clone()),
                    marks: marks.part(blocks.clone()),
                    nearness: nearness.part(blocks.clone()),
                    instances: instances.part(blocks.clone()),
                }
            };
            dispatch!(set.level(), simd => inputs.cull(simd, blocks, outputs));
        }
    });
}

/// Has drawables drawn that may be out of view, such as those whose shadows are not.
pub(super) fn include(drawn: &[u32], drawables: &mut Drawables, transforms: &Transforms) {
    let Drawables { looks, anchors, marks, clusters, instances, .. } = drawables;
    for drawable in drawn.iter().map(|&drawable| drawable as usize) {
        let (marks, bit) = (&mut marks[drawable / LANES], 1 << (drawable % LANES));
        marks.drawn |= bit;
        clusters[drawable / LANES / CLUSTER].is_idle = false;
        if marks.stale_instance & bit != 0 {
            let world = &transforms.worlds()[anchors.as_flattened()[drawable].index()];
            write_instance(&looks[drawable], world, &mut instances[drawable]);
            (marks.stale_instance, marks.unsent) = (marks.stale_instance & !bit, marks.unsent | bit);
        }
    }
}

impl Inputs<'_> {
    #[inline(always)]
    fn cull<S: Simd>(&self, simd: S, blocks: Range<usize>, out: Outputs<'_>) {
        let has_moved = self.move_cluster(simd, blocks.clone(), out.cluster, out.spheres, out.marks);
        if has_moved {
            out.cluster.bounds = None;
        } else {
            let bounds = match out.cluster.bounds {
                Some(bounds) => bounds,
                None => *out.cluster.bounds.insert(around(simd, out.spheres)),
            };
            if self.shots.iter().all(|shot| is_behind(bounds, &shot.planes)) {
                if !out.cluster.is_idle {
                    out.marks.iter_mut().for_each(|marks| (marks.in_view, marks.drawn) = (0, 0));
                    out.cluster.is_idle = out.marks.iter().all(|marks| marks.unsent == 0);
                }
                return;
            }
        }

        out.cluster.is_idle = false;
        let due = self.test_spheres(simd, blocks.clone(), out.spheres, out.marks, out.nearness);
        self.write_rows(blocks, &due, out.instances);
    }

    /// Marks what its camera sees of a cluster. Returns, for each block, the lanes whose rows must be written.
    #[inline(always)]
    fn test_spheres<S: Simd>(
        &self,
        simd: S,
        blocks: Range<usize>,
        spheres: &[SphereBlock],
        marks: &mut [Marks],
        nearness: &mut [[f32; LANES]],
    ) -> [u8; CLUSTER] {
        let (mut shot, mut due) = (None::<&Shot>, [0; CLUSTER]);
        let outputs = spheres.iter().zip(marks).zip(nearness.iter_mut().zip(&mut due));
        for (block, ((spheres, marks), (nearness, due))) in blocks.zip(outputs) {
            let (mut untested, mut in_view) = (marks.bound, 0);
            while untested != 0 {
                let camera = self.cameras[block][untested.trailing_zeros() as usize];
                let has_camera = u32x8::load_array_ref(simd, &self.cameras[block]).simd_eq(camera);
                let same_camera = has_camera.to_bitmask() as u8;
                let is_its_shot = |shot: &&Shot| shot.node.home.number() == camera;
                shot = shot.filter(is_its_shot).or_else(|| self.shots.iter().find(is_its_shot));
                if let Some(shot) = shot {
                    let seen = untested & same_camera & touching(simd, spheres, &shot.planes);
                    if self.plan.has_depth_order
                        && lanes(seen).any(|lane| self.plan.is_by_depth(self.bindings[block][lane]))
                    {
                        let others =
                            if in_view == 0 { f32x8::splat(simd, 0.0) } else { f32x8::load_array_ref(simd, nearness) };
                        has_camera.select(nearness_to(shot, self.origins(simd, block)), others).store_array(nearness);
                    }
                    in_view |= seen;
                }
                untested &= !same_camera;
            }
            (marks.in_view, marks.drawn) = (in_view, in_view);
            *due = in_view & marks.stale_instance;
            marks.stale_instance &= !*due;
            marks.unsent |= *due;
        }
        due
    }

    /// Writes the instance rows of a cluster that are `due`.
    #[inline(always)]
    fn write_rows(&self, blocks: Range<usize>, due: &[u8; CLUSTER], instances: &mut [[Instance; LANES]]) {
        let (looks, anchors) = (self.looks[blocks.clone()].as_flattened(), self.anchors[blocks].as_flattened());
        let instances = instances.as_flattened_mut();
        for (first, &due) in (0..).step_by(u64::BITS as usize).zip(due.as_chunks().0) {
            let due = u64::from_le_bytes(due);
            // Scattered rows would otherwise wait for their memory one after another.
            for row in bits(if due == u64::MAX { 0 } else { due }).map(|row| first + row) {
                prefetch(&looks[row]);
                prefetch(&instances[row]);
            }
        }
        for (first, &due) in (0..).step_by(u64::BITS as usize).zip(due.as_chunks().0) {
            let due = u64::from_le_bytes(due);
            for row in bits(due).map(|row| first + row) {
                if due == u64::MAX && row % LANES == 0 {
                    looks[row..].first_chunk::<LANES>().into_iter().for_each(prefetch_after);
                    instances[row..].first_chunk::<LANES>().into_iter().for_each(prefetch_after);
                }
                write_instance(&looks[row], &self.worlds[anchors[row].index()], &mut instances[row]);
            }
        }
    }

    /// Brings the spheres of a cluster up to date, and says whether any was not.
    #[inline(always)]
    fn move_cluster<S: Simd>(
        &self,
        simd: S,
        blocks: Range<usize>,
        cluster: &mut Cluster,
        spheres: &mut [SphereBlock],
        marks: &mut [Marks],
    ) -> bool {
        if let Some([least, most]) = cluster.anchors
            && self.moves.as_ref().is_none_or(|(_, moved)| most < moved.start || moved.end <= least)
        {
            return false;
        }
        let boxes = &self.boxes[blocks.clone()];
        cluster.anchors.get_or_insert_with(|| {
            cluster.shares_boxes = boxes.iter().all(|block| *block == boxes[0]);
            let anchors = self.anchors[blocks.clone()].as_flattened().iter().map(|anchor| anchor.index() as u32);
            anchors.fold([u32::MAX, 0], |[least, most], anchor| [least.min(anchor), most.max(anchor)])
        });
        let mut has_moved = false;
        for (block, (spheres, marks)) in blocks.zip(spheres.iter_mut().zip(marks)) {
            let moved = std::mem::take(&mut marks.stale_sphere) | self.moved(simd, block);
            if moved != 0 {
                let boxes = if cluster.shares_boxes { &boxes[0] } else { &self.boxes[block] };
                marks.mirrored = self.move_spheres(simd, block, boxes, spheres) ^ marks.mirrors_itself;
                marks.stale_instance |= moved;
                has_moved = true;
            }
        }
        has_moved
    }

    /// Those of the nodes of a block, where depth is measured.
    #[inline(always)]
    fn origins<S: Simd>(&self, simd: S, block: usize) -> [f32x8<S>; 3] {
        let [x, y, z] = self.worlds_of(simd, block);
        [x[3], y[3], z[3]]
    }

    #[inline(always)]
    fn worlds_of<S: Simd>(&self, simd: S, block: usize) -> [[f32x8<S>; 4]; 3] {
        macro_rules! worlds {
            ($($lane:literal)*) => { [$(&self.worlds[self.anchors[block][$lane].index()]),*] };
        }
        gather(simd, worlds!(0 1 2 3 4 5 6 7))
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
    fn move_spheres<S: Simd>(&self, simd: S, block: usize, boxes: &BoxBlock, spheres: &mut SphereBlock) -> u8 {
        let world = self.worlds_of(simd, block);
        // Neighbouring drawables mostly have neighbouring anchors.
        self.worlds[self.anchors[block][0].index()..].first_chunk::<LANES>().into_iter().for_each(prefetch_after);
        prefetch_after(boxes);
        prefetch_after(spheres);
        let (center, half_size) = (load(simd, &boxes.center), load(simd, &boxes.half_size));
        for (row, out) in world.iter().zip(&mut spheres.center) {
            (dot([row[0], row[1], row[2]], center) + row[3]).store_array(out);
        }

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

/// A box around spheres. One that is not a number is left out.
#[inline(always)]
fn around<S: Simd>(simd: S, spheres: &[SphereBlock]) -> Bounds {
    let (mut low, mut high) = ([f32x8::splat(simd, f32::INFINITY); 3], [f32x8::splat(simd, f32::NEG_INFINITY); 3]);
    for spheres in spheres {
        let (center, radius) = (load(simd, &spheres.center), f32x8::load_array_ref(simd, &spheres.radius));
        for axis in 0..3 {
            let (least, most) = (center[axis] - radius, center[axis] + radius);
            low[axis] = least.simd_lt(low[axis]).select(least, low[axis]);
            high[axis] = most.simd_gt(high[axis]).select(most, high[axis]);
        }
    }
    Bounds {
        min: low.map(|lanes| lanes.iter().copied().fold(f32::INFINITY, f32::min)).into(),
        max: high.map(|lanes| lanes.iter().copied().fold(f32::NEG_INFINITY, f32::max)).into(),
    }
}

/// Whether a box is wholly behind one of the planes.
#[inline(always)]
fn is_behind(Bounds { min, max }: Bounds, planes: &[Vec4; 6]) -> bool {
    planes.iter().any(|plane| plane.dot(Vec3::select(plane.truncate().cmpge(Vec3::ZERO), max, min).extend(1.0)) < 0.0)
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
fn nearness_to<S: Simd>(shot: &Shot, [x, y, z]: [f32x8<S>; 3]) -> f32x8<S> {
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
