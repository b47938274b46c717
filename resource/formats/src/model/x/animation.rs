//! `AnimationSet` objects, and their keys as tracks.

use std::f32::consts::FRAC_PI_2;

use kulisse_animation::{JointTracks, KeyValue, Keys};
use kulisse_resource::glam::{Quat, Vec3, Vec4};
use kulisse_resource::{Code, Diagnostic, XRotation};

use super::parser::{Item, Name, Object, Parser};
use super::tokens::Tokens;
use super::{Result, corrupt};
use crate::model::matrices::decompose;

/// Rounding never takes a quaternion this far from unit length.
const MOST_LENGTH_ERROR: f32 = 0.05;
/// Exporters get a few keys wrong. In a list of axes and angles, more than one in so many is no quaternion.
const KEYS_PER_SLIP: usize = 10;
/// The keys that one turn about an axis may become.
const MOST_PIECES: f32 = 64.0;

/// Ticks and values.
type KeyList<T> = Vec<(f64, T)>;

#[derive(Default)]
pub(super) struct AnimationSet {
    pub(super) name: Name,
    pub(super) ticks_per_second: Option<u32>,
    pub(super) animations: Vec<Animation>,
}

#[derive(Default)]
pub(super) struct Animation {
    pub(super) frame: Name,
    translation: KeyList<Vec3>,
    rotation: KeyList<Quat>,
    scale: KeyList<Vec3>,
}

impl Animation {
    pub(super) fn fill(&self, mut tracks: JointTracks, ticks_per_second: f64) -> Result<JointTracks> {
        fn keys<T: KeyValue>(list: &KeyList<T>, rate: f64) -> Result<Option<Keys<T>>> {
            let (times, values): (Vec<_>, Vec<_>) =
                list.iter().map(|&(ticks, value)| ((ticks / rate) as f32, value)).unzip();
            (!list.is_empty()).then(|| Keys::linear(&times, &values).map_err(corrupt)).transpose()
        }
        tracks.translation = keys(&self.translation, ticks_per_second)?;
        tracks.rotation = keys(&self.rotation, ticks_per_second)?;
        tracks.scale = keys(&self.scale, ticks_per_second)?;
        Ok(tracks)
    }
}

impl<'a, T: Tokens<'a>> Parser<'_, '_, T> {
    pub(super) fn animation_set(&mut self, object: &Object, ticks_per_second: Option<u32>) -> Result<AnimationSet> {
        let mut set = AnimationSet { name: object.name.clone(), ticks_per_second, animations: Vec::new() };
        self.children(object, |parser, child| {
            set.animations.extend((child.kind == b"animation").then(|| parser.animation(child)).transpose()?);
            Ok(child.kind == b"animation")
        })?;
        Ok(set)
    }

    pub(super) fn animation(&mut self, object: &Object) -> Result<Animation> {
        let mut animation = Animation { frame: Name { bytes: Vec::new(), at: object.name.at }, ..Animation::default() };
        while let Some(item) = self.child(Some(object.name.at))? {
            match item {
                Item::Reference(frame) => animation.frame = frame,
                Item::Object(child) if child.kind == b"animationkey" => {
                    self.keys(&mut animation).and_then(|()| self.close(&child))?
                }
                Item::Object(other) => self.skip(&other)?,
            }
        }
        Ok(animation)
    }

    fn keys(&mut self, animation: &mut Animation) -> Result<()> {
        let (kind, mut last_turn) = (self.index("kinds of key", 5)?, None);
        let wanted = [4, 3, 3, 16, 16][kind as usize];
        let count = self.count("keys", 2 + wanted as usize)?;
        let mut excused = count / KEYS_PER_SLIP;
        for _ in 0..count {
            let (ticks, values) = (f64::from(self.tokens.integer()?), self.tokens.integer()?);
            match kind {
                _ if values != wanted => {
                    return Err(
                        corrupt(format_args!("a key of type {kind} has {wanted} values, not {values}")).at(self.here())
                    );
                }
                0 if self.context.model_options().x_rotation == XRotation::AxisAngle => {
                    let turn = (ticks, Vec4::from(self.reals()?));
                    add_turn(last_turn.replace(turn), turn, &mut animation.rotation);
                }
                0 => animation.rotation.push((ticks, self.quaternion(&mut excused)?)),
                1 => animation.scale.push((ticks, self.reals()?.into())),
                2 => animation.translation.push((ticks, self.vector()?)),
                _ => {
                    let transform = decompose(self.matrix()?);
                    animation.translation.push((ticks, transform.translation));
                    animation.rotation.push((ticks, transform.rotation));
                    animation.scale.push((ticks, transform.scale));
                }
            }
        }
        Ok(())
    }

    /// The file has the conjugate, in the other hand. So many keys are `excused` from having unit length.
    fn quaternion(&mut self, excused: &mut usize) -> Result<Quat> {
        let [w, x, y, z] = self.reals()?;
        let stored = Vec4::new(x, y, -z, w);
        let is_off = (stored.length() - 1.0).abs() > MOST_LENGTH_ERROR;
        if is_off && *excused > 0 {
            *excused -= 1;
        } else if is_off && self.is_first(Code::LOOKS_LIKE_AXIS_ANGLE.name()) {
            let message = format!("the rotation key has the length {:.2}, and a quaternion has 1", stored.length());
            let help = "if the keys are x, y, z and radians, read them with `--x-rotation axis-angle`, \
                        or in a package with `xRotation=\"axis-angle\"`";
            let warning = Diagnostic::warning(Code::LOOKS_LIKE_AXIS_ANGLE, message).with_help(help.to_owned());
            self.context.report(warning.at(self.here()));
        }
        Ok(Quat::from_vec4(stored.normalize_or(Vec4::W)))
    }
}

/// Adds a key of an axis and an angle. Quaternions take the shorter arc, so a wide turn gets keys on its way.
fn add_turn(before: Option<(f64, Vec4)>, (ticks, turn): (f64, Vec4), keys: &mut KeyList<Quat>) {
    let (start, from) = before.unwrap_or((ticks, turn));
    let pieces = ((turn.w - from.w).abs() / FRAC_PI_2).ceil().clamp(1.0, MOST_PIECES);
    for share in (1..=pieces as u32).map(|piece| piece as f32 / pieces) {
        let [x, y, z, angle] = from.lerp(turn, share).to_array();
        let rotation =
            Vec3::new(-x, -y, z).try_normalize().map_or(Quat::IDENTITY, |axis| Quat::from_axis_angle(axis, angle));
        keys.push((start + (ticks - start) * f64::from(share), rotation));
    }
}
