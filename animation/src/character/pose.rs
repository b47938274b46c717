//! From an animator's layers to a pose, eight joints at a time. A block goes through all stages in registers.

use fearless_simd::{dispatch, f32x4, f32x8, prelude::*};
use glam::{Affine3A, Vec3A};

use super::bound::BoundBlock;
use super::{Animator, Blending, JointId, Layer, Playback};
use crate::batch::lanes_in;
use crate::wide::{self, load};
use crate::{InstructionSet, LANES, Transform, TransformBlock};

/// The rows of a [`TransformBlock`].
type Rows<S> = [f32x8<S>; 10];

/// Which of translation, rotation and scale each row belongs to.
const PART_OF_ROW: [usize; 10] = [0, 0, 0, 1, 1, 1, 1, 2, 2, 2];

/// `[value; 10]` with `$row` counting up. A closure may be compiled without the kernel's instruction set.
macro_rules! each_row {
    ($row:ident => $value:expr) => {
        crate::batch::each_lane!($row => $value; 0 1 2 3 4 5 6 7 8 9)
    };
}

/// These write the [needed](Animator::set_needed) joints that `out` has room for, and allocate nothing.
impl Animator {
    /// The transform of each joint, relative to its parent.
    pub fn transforms(&self, out: &mut [Transform]) {
        dispatch!(InstructionSet::best().level(), simd => {
            for (block, (out, &needed)) in out.chunks_mut(LANES).zip(&self.needed).enumerate().filter(|it| *it.1.1 != 0) {
                let (locals, room) = (store(&self.local_block(simd, block)), out.len());
                lanes_in(needed).filter(|&lane| lane < room).for_each(|lane| out[lane] = locals.get(lane));
            }
        });
    }

    /// The matrix from each joint to the character's space.
    pub fn matrices(&self, out: &mut [Affine3A]) {
        self.matrices_with(InstructionSet::best(), out);
    }

    /// [`Self::matrices`] with the instructions of your choice.
    pub fn matrices_with(&self, set: InstructionSet, out: &mut [Affine3A]) {
        dispatch!(set.level(), simd => self.multiply(simd, out));
    }

    /// The morph weights of all joints, one joint after another.
    pub fn morph_weights(&self, out: &mut [f32]) {
        let skeleton = self.skeleton();
        let joints = skeleton.ids().filter(|&joint| self.is_needed(joint));
        for joint in
            joints.take_while(|&joint| skeleton.morph_weight_range(joint).start < skeleton.morph_weight_count())
        {
            for (place, &rest) in skeleton.morph_weight_range(joint).zip(&skeleton[joint].morph_weights) {
                let Some(weight) = out.get_mut(place) else { return };
                let pinned = self.weight_pins.iter().find(|pin| pin.0 == place).map(|pin| pin.1);
                let blended = || self.layers.iter().fold(rest, |below, layer| morph_weight(layer, joint, place, below));
                *weight = pinned.unwrap_or_else(blended);
            }
        }
    }

    #[inline(always)]
    fn multiply<S: Simd>(&self, simd: S, out: &mut [Affine3A]) {
        for (block, (joints, &needed)) in self.skeleton().blocks.iter().zip(&self.needed).enumerate() {
            if needed == 0 {
                continue;
            }
            let [x, y, z] = wide::matrices(simd, &self.local_block(simd, block));
            let local = [[*x[0], *y[0], *z[0]], [*x[1], *y[1], *z[1]], [*x[2], *y[2], *z[2]], [*x[3], *y[3], *z[3]]];
            for lane in lanes_in(needed) {
                let parent = out.get(joints.parents[lane] as usize).unwrap_or(&Affine3A::IDENTITY);
                let (axes, origin) = (parent.matrix3, column(simd, parent.translation));
                let axes = [column(simd, axes.x_axis), column(simd, axes.y_axis), column(simd, axes.z_axis)];
                let Some(matrix) = out.get_mut(block * LANES + lane) else { return };
                let zero = f32x4::splat(simd, 0.0);
                matrix.matrix3.x_axis = combine(&axes, &local[0], lane, zero);
                matrix.matrix3.y_axis = combine(&axes, &local[1], lane, zero);
                matrix.matrix3.z_axis = combine(&axes, &local[2], lane, zero);
                matrix.translation = combine(&axes, &local[3], lane, origin);
            }
        }
    }

    #[inline(always)]
    fn local_block<S: Simd>(&self, simd: S, block: usize) -> Rows<S> {
        let (joints, one) = (&self.skeleton().blocks[block], f32x8::splat(simd, 1.0));
        let is_detailed = f32x8::load_array_ref(simd, &joints.coarsest_levels).simd_ge(f32::from(self.level));
        let mut pose = load(simd, &joints.rest);
        for layer in if is_detailed.any_true() { &self.layers[..] } else { &[] } {
            let mask = match &layer.mask {
                Some(mask) => f32x8::load_array_ref(simd, mask.block(block)),
                None => one,
            };
            let factor = is_detailed.select(mask * layer.factor(), f32x8::splat(simd, 0.0));
            match layer.blending {
                Blending::Override => self.lay_over(simd, layer, block, factor, &mut pose),
                Blending::Additive => self.add_to(simd, layer, block, factor, &mut pose),
            }
        }
        let has_root = self.root_motion.is_some_and(|motion| motion.joint.index() / LANES == block);
        if has_root || !self.pins.is_empty() { load(simd, &self.corrected(block, store(&pose))) } else { pose }
    }

    #[inline(always)]
    fn lay_over<S: Simd>(&self, simd: S, layer: &Layer, block: usize, factor: f32x8<S>, pose: &mut Rows<S>) {
        let (mut left, mut is_touched) = ([f32x8::splat(simd, 1.0); 3], false);
        for (playback, baked) in playing(layer, block) {
            let shares = shares(simd, baked, factor * playback.weight());
            (left, is_touched) = ([left[0] - shares[0], left[1] - shares[1], left[2] - shares[2]], true);
        }
        if !is_touched {
            return;
        }
        let mut sum: Rows<S> = each_row!(row => pose[row] * left[PART_OF_ROW[row]].max(0.0));
        for (playback, baked) in playing(layer, block) {
            let (sample, mut shares) =
                (self.sample(simd, playback, block), shares(simd, baked, factor * playback.weight()));
            shares[1] = dot(rotation(&sum), rotation(&sample)).simd_lt(0.0).select(-shares[1], shares[1]);
            sum = each_row!(row => sample[row].mul_add(shares[PART_OF_ROW[row]], sum[row]));
        }
        *pose = with_unit_rotation(sum);
    }

    #[inline(always)]
    fn add_to<S: Simd>(&self, simd: S, layer: &Layer, block: usize, factor: f32x8<S>, pose: &mut Rows<S>) {
        for (playback, baked) in playing(layer, block) {
            let (now, start) = (self.sample(simd, playback, block), load(simd, &baked.frames[0]));
            let [moved, turned, scaled] = shares(simd, baked, factor * playback.weight());
            for row in 0..3 {
                pose[row] = (now[row] - start[row]).mul_add(moved, pose[row]);
                let growth = (now[7 + row] - start[7 + row]) / start[7 + row];
                let growth = start[7 + row].simd_eq(0.0).select(f32x8::splat(simd, 0.0), growth);
                pose[7 + row] *= growth.mul_add(scaled, 1.0);
            }
            let [x, y, z, w] = product([-start[3], -start[4], -start[5], start[6]], rotation(&now));
            let shorter = w.simd_lt(0.0).select(-turned, turned);
            let turn = [x * shorter, y * shorter, z * shorter, w.mul_add(shorter, -turned + 1.0)];
            [pose[3], pose[4], pose[5], pose[6]] = product(rotation(pose), turn);
            *pose = with_unit_rotation(*pose);
        }
    }

    #[inline(always)]
    fn sample<S: Simd>(&self, simd: S, playback: &Playback, block: usize) -> Rows<S> {
        let baked = &playback.bound.blocks[block];
        let (from, to, share) = baked.around(playback.time() as f32);
        let (from, to) = (load(simd, from), load(simd, to));
        let sample = with_unit_rotation(each_row!(row => (to[row] - from[row]).mul_add(share, from[row])));
        if baked.cubic == 0 { sample } else { load(simd, &self.with_cubic_lanes(playback, block, store(&sample))) }
    }

    #[cold]
    fn with_cubic_lanes(&self, playback: &Playback, block: usize, mut sample: TransformBlock) -> TransformBlock {
        for lane in lanes_in(playback.bound.blocks[block].cubic & self.needed[block]) {
            let joint = JointId((block * LANES + lane) as u32);
            sample.set(lane, playback.bound.sample(joint, playback.time() as f32, self.skeleton()));
        }
        sample
    }

    /// Applies root motion and pins.
    #[inline(never)]
    fn corrected(&self, block: usize, mut pose: TransformBlock) -> TransformBlock {
        if let Some(motion) = self.root_motion.filter(|motion| motion.joint.index() / LANES == block) {
            let lane = motion.joint.index() % LANES;
            pose.set(lane, motion.in_place(pose.get(lane), self.skeleton()));
        }
        let pins = &self.pins[self.pins.partition_point(|pin| pin.0.index() < block * LANES)..];
        for &(joint, transform) in pins.iter().take_while(|pin| pin.0.index() / LANES == block) {
            pose.set(joint.index() % LANES, transform);
        }
        pose
    }
}

fn morph_weight(layer: &Layer, joint: JointId, place: usize, below: f32) -> f32 {
    let factor = layer.factor() * layer.mask.as_ref().map_or(1.0, |mask| mask.weight(joint));
    let changes = layer.playbacks.iter().filter_map(|playback| {
        let keys = playback.bound.morph_keys(place)?;
        let from = if layer.blending == Blending::Additive { keys.sample(0.0) } else { below };
        Some((keys.sample(playback.time() as f32) - from) * playback.weight())
    });
    below + factor * changes.sum::<f32>()
}

/// The clips of a layer that have a weight, and keys for a block.
#[inline(always)]
fn playing(layer: &Layer, block: usize) -> impl Iterator<Item = (&Playback, &BoundBlock)> {
    let all = layer.playbacks.iter().filter_map(move |playback| Some((playback, playback.bound.blocks.get(block)?)));
    all.filter(|(playback, baked)| playback.weight() > 0.0 && !baked.frames.is_empty())
}

/// How much a clip counts for each lane's translation, rotation and scale.
#[inline(always)]
fn shares<S: Simd>(simd: S, BoundBlock { driven: [a, b, c], .. }: &BoundBlock, weight: f32x8<S>) -> [f32x8<S>; 3] {
    [
        weight * f32x8::load_array_ref(simd, a),
        weight * f32x8::load_array_ref(simd, b),
        weight * f32x8::load_array_ref(simd, c),
    ]
}

#[inline(always)]
fn store<S: Simd>(rows: &Rows<S>) -> TransformBlock {
    TransformBlock { rows: each_row!(row => *rows[row]) }
}

#[inline(always)]
fn rotation<S: Simd>(rows: &Rows<S>) -> [f32x8<S>; 4] {
    [rows[3], rows[4], rows[5], rows[6]]
}

#[inline(always)]
fn with_unit_rotation<S: Simd>(rows: Rows<S>) -> Rows<S> {
    let factor = 1.0 / dot(rotation(&rows), rotation(&rows)).max(f32::MIN_POSITIVE).sqrt();
    each_row!(row => if PART_OF_ROW[row] == 1 { rows[row] * factor } else { rows[row] })
}

#[inline(always)]
fn dot<S: Simd>(a: [f32x8<S>; 4], b: [f32x8<S>; 4]) -> f32x8<S> {
    a[0].mul_add(b[0], a[1] * b[1]) + a[2].mul_add(b[2], a[3] * b[3])
}

/// Of quaternions.
#[inline(always)]
fn product<S: Simd>([ax, ay, az, aw]: [f32x8<S>; 4], [bx, by, bz, bw]: [f32x8<S>; 4]) -> [f32x8<S>; 4] {
    [
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    ]
}

#[inline(always)]
fn column<S: Simd>(simd: S, column: Vec3A) -> f32x4<S> {
    // Any fourth lane will do, and repeating one is a single shuffle.
    f32x4::simd_from(simd, glam::Vec3Swizzles::xyzz(column).to_array())
}

/// `origin + axes · factors`, with the factors from one lane.
#[inline(always)]
fn combine<S: Simd>(axes: &[f32x4<S>; 3], factors: &[[f32; LANES]; 3], lane: usize, origin: f32x4<S>) -> Vec3A {
    let [x, y, z] = [factors[0][lane % LANES], factors[1][lane % LANES], factors[2][lane % LANES]];
    Vec3A::from_vec4((*axes[0].mul_add(x, axes[1].mul_add(y, axes[2].mul_add(z, origin)))).into())
}
