//! The numbers that the workloads are made of. Every peer computes the same ones, so checksums can be compared.

use std::f64::consts::TAU;

use kulisse_animation::{Clip, JointTracks, Keys, Track, TrackError, Transform};
use kulisse_graph::glam::{Affine3A, Quat, Vec3};
use kulisse_graph::{Scene, SceneError, Selection};

use crate::Variant;

/// The length of a frame, in seconds.
pub const FRAME: f64 = 1.0 / 64.0;

/// The `stream`th pseudo-random number of `item`.
pub fn hash(item: u32, stream: u32) -> u32 {
    let mixed = (item << 3).wrapping_add(stream + 1).wrapping_mul(0x9E37_79B1);
    (mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA77)
}

/// From 0 up to 1.
pub fn fraction(item: u32, stream: u32) -> f64 {
    f64::from(hash(item, stream) >> 8) / f64::from(1 << 24)
}

/// From -1 up to 1.
fn signed(item: u32, stream: u32) -> f64 {
    fraction(item, stream) * 2.0 - 1.0
}

pub fn offset(item: u32) -> Vec3 {
    Vec3::new(signed(item, 0) as f32, signed(item, 1) as f32, signed(item, 2) as f32)
}

/// A rotation about the item's own axis.
fn turn(item: u32, angle: f64) -> Quat {
    let axis = [signed(item, 3), signed(item, 4), 1.0];
    let scale = (angle / 2.0).sin() / axis.iter().map(|c| c * c).sum::<f64>().sqrt();
    let [x, y, z] = axis.map(|c| (c * scale) as f32);
    Quat::from_xyzw(x, y, z, (angle / 2.0).cos() as f32)
}

/// The 256 rotations that nodes step through.
pub struct Rotations([Quat; 256]);

impl Rotations {
    pub fn of(&self, node: u32, frame: u32) -> Quat {
        self.0[usize::from(node.wrapping_mul(7).wrapping_add(frame) as u8)]
    }

    /// Gives each node its rotation for a frame.
    pub fn apply(
        &self,
        scene: &mut Scene,
        nodes: &mut Selection,
        frame: u32,
        variant: Variant,
    ) -> Result<(), SceneError> {
        let rotation = |index: usize| self.of(index as u32, frame);
        let mut rotations = nodes.nodes().iter().enumerate().map(|(index, &node)| (node, rotation(index)));
        match variant {
            Variant::Rest => Ok(()),
            Variant::List => scene.set_rotations(rotations),
            Variant::Single => rotations.try_for_each(|(node, rotation)| scene.set_rotation(node, rotation)),
            _ => scene.set_rotations_by(nodes, rotation),
        }
    }
}

impl Default for Rotations {
    fn default() -> Self {
        Self(std::array::from_fn(|step| turn(step as u32, TAU * step as f64 / 256.0)))
    }
}

/// Where a track is at a time. It comes round after two seconds.
pub fn pose(number: u32, time: f32) -> Transform {
    let angle = TAU * (f64::from(time) / 2.0 + fraction(number, 5));
    let wave = [angle.sin(), angle.cos(), (angle * 2.0).sin()];
    let translation = Vec3::from(std::array::from_fn(|axis| (signed(number, axis as u32) + wave[axis] / 4.0) as f32));
    let (rotation, scale) = (turn(number, angle.sin() * 0.8), Vec3::splat((1.0 + angle.cos() / 10.0) as f32));
    Transform { translation, rotation, scale }
}

/// The 65 keys of a track.
fn keys(number: u32) -> [(f32, Transform); 65] {
    std::array::from_fn(|key| key as f32 / 32.0).map(|time| (time, pose(number, time)))
}

/// Those keys for a node.
pub fn clip(number: u32) -> Result<Clip, TrackError> {
    let keys = keys(number);
    Ok(Clip::builder()
        .position(Track::linear(keys.map(|(time, key)| (time, key.translation)))?)
        .rotation(Track::linear(keys.map(|(time, key)| (time, key.rotation)))?)
        .scale(Track::linear(keys.map(|(time, key)| (time, key.scale)))?)
        .build())
}

/// Those keys for a joint.
pub fn joint_tracks(joint: &str, number: u32) -> Result<JointTracks, TrackError> {
    let (keys, mut tracks) = (keys(number), JointTracks::new(joint));
    let times = keys.map(|(time, _)| time);
    tracks.translation = Some(Keys::linear(&times, &keys.map(|(_, key)| key.translation))?);
    tracks.rotation = Some(Keys::linear(&times, &keys.map(|(_, key)| key.rotation))?);
    tracks.scale = Some(Keys::linear(&times, &keys.map(|(_, key)| key.scale))?);
    Ok(tracks)
}

/// Which of the 16 shared clips a node plays.
pub fn clip_of(node: u32) -> u32 {
    hash(node, 7) >> 28
}

/// The seconds by which a player is ahead.
pub fn phase(player: u32) -> f64 {
    f64::from(hash(player, 6) >> 12) / f64::from(1 << 19)
}

/// What one node adds to a checksum.
pub fn checksum_of(world: Affine3A) -> f64 {
    world.transform_point3(Vec3::new(1.0, 2.0, 3.0)).abs().to_array().map(f64::from).iter().sum()
}
