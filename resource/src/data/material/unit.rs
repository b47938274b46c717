//! The textures of a pass, and how they move.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Mat4, Vec2};

use crate::ModelImage;
use crate::render::Texture;

/// One texture of a pass.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TextureUnit {
    /// It may be empty.
    pub name: String,
    /// The pictures that it shows in turn. With none, it shows the graph's current texture for its unit.
    pub frames: Vec<Arc<ModelImage>>,
    /// The seconds for all of them. With 0 the first stays.
    pub duration: f32,
    /// How they are sampled.
    pub sampling: Texture,
    /// What [`Automatic::TextureMatrix`](crate::shader::Automatic::TextureMatrix) gives.
    pub motion: TextureMotion,
}

impl TextureUnit {
    /// Which of the frames it shows at a time.
    pub fn frame_at(&self, seconds: f64) -> usize {
        let share = if self.duration > 0.0 { (seconds / f64::from(self.duration)).rem_euclid(1.0) } else { 0.0 };
        ((share * self.frames.len() as f64) as usize).min(self.frames.len().saturating_sub(1))
    }
}

crate::keywords! {
    /// What a [`Wave`] replaces.
    #[non_exhaustive]
    pub enum WaveTarget {
        ScrollX = "scroll_x",
        ScrollY = "scroll_y",
        /// In whole turns.
        Rotate = "rotate",
        ScaleX = "scale_x",
        ScaleY = "scale_y",
    }

    /// How a [`Wave`] goes between -1 and 1.
    #[non_exhaustive]
    pub enum WaveShape {
        Sine = "sine",
        Triangle = "triangle",
        Square = "square",
        Sawtooth = "sawtooth",
        InverseSawtooth = "inverse_sawtooth",
    }
}

/// `base + amplitude * (shape(seconds * frequency + phase) + 1) / 2`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(clippy::exhaustive_structs, reason = "these are the terms of the formula")]
pub struct Wave {
    /// The number that it replaces.
    pub target: WaveTarget,
    /// Its course through one period.
    pub shape: WaveShape,
    /// Its lowest value.
    pub base: f32,
    /// The periods in a second.
    pub frequency: f32,
    /// How far into a period it starts, from 0 to 1.
    pub phase: f32,
    /// From its lowest value to its highest.
    pub amplitude: f32,
}

impl Wave {
    fn at(&self, seconds: f64) -> f32 {
        let share = (seconds * f64::from(self.frequency) + f64::from(self.phase)).rem_euclid(1.0) as f32;
        let height = match self.shape {
            WaveShape::Sine => (share * TAU).sin(),
            WaveShape::Triangle => 1.0 - 4.0 * ((share + 0.25).fract() - 0.5).abs(),
            WaveShape::Square => 1.0_f32.copysign(0.5 - share),
            WaveShape::Sawtooth => 2.0 * share - 1.0,
            WaveShape::InverseSawtooth => 1.0 - 2.0 * share,
        };
        self.base + self.amplitude * (height + 1.0) / 2.0
    }
}

/// Coordinates are divided by the scale about the middle of the image, scrolled, and turned about the middle.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextureMotion {
    /// Above 1 the image grows.
    pub scale: Vec2,
    /// Added to the coordinates.
    pub scroll: Vec2,
    /// In radians.
    pub angle: f32,
    /// Added to the scroll in each second.
    pub scroll_speed: Vec2,
    /// Whole turns that are added to the angle in each second.
    pub turn_speed: f32,
    /// Each replaces one of those numbers.
    pub waves: Vec<Wave>,
    /// Replaces it all.
    pub matrix: Option<Mat4>,
}

impl Default for TextureMotion {
    fn default() -> Self {
        let (scroll, angle, scroll_speed, turn_speed, waves, matrix) = Default::default();
        Self { scale: Vec2::ONE, scroll, angle, scroll_speed, turn_speed, waves, matrix }
    }
}

impl TextureMotion {
    /// Whether its matrix may change with time.
    pub fn moves(&self) -> bool {
        self.matrix.is_none() && (self.scroll_speed != Vec2::ZERO || self.turn_speed != 0.0 || !self.waves.is_empty())
    }

    /// The matrix for `(u, v, 0, 1)` at a time.
    pub fn at(&self, seconds: f64) -> Mat4 {
        // Whole images and turns are dropped, which keeps the precision after hours.
        let gone = |speed: f32| (f64::from(speed) * seconds).fract() as f32;
        let (mut scale, mut angle) = (self.scale, self.angle + gone(self.turn_speed) * TAU);
        let mut scroll = self.scroll + self.scroll_speed.map(gone);
        for wave in &self.waves {
            match (wave.target, wave.at(seconds)) {
                (WaveTarget::ScrollX, value) => scroll.x = value,
                (WaveTarget::ScrollY, value) => scroll.y = value,
                (WaveTarget::Rotate, turns) => angle = turns * TAU,
                (WaveTarget::ScaleX, value) => scale.x = value,
                (WaveTarget::ScaleY, value) => scale.y = value,
            }
        }
        let shift = |by: Vec2| Mat4::from_translation(by.extend(0.0));
        let scaled = shift(scroll) * Mat4::from_scale(scale.recip().extend(1.0)) * shift(Vec2::splat(-0.5));
        self.matrix.unwrap_or(shift(Vec2::splat(0.5)) * Mat4::from_rotation_z(angle) * scaled)
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;

    #[test]
    fn coordinates_are_scaled_then_scrolled_then_turned() {
        let mut motion = TextureMotion { scale: Vec2::splat(2.0), turn_speed: 0.125, ..TextureMotion::default() };
        let (target, shape) = (WaveTarget::ScrollX, WaveShape::Triangle);
        motion.waves.push(Wave { target, shape, base: 1.0, frequency: 0.125, phase: 0.0, amplitude: 2.0 });
        let moved = motion.at(2.0).transform_point3(Vec3::new(1.5, 0.5, 0.0));
        assert!(moved.abs_diff_eq(Vec3::new(0.5, 4.0, 0.0), 1e-5), "{moved}");
    }
}
