//! The rules: what scores, what costs a life, and how it gets harder.

use std::f32::consts::TAU;

use fastrand::Rng;
use kulisse::Scene;
use kulisse::game::{Game, Key, PadButton};
use kulisse::glam::{Quat, Vec3, vec3};
use kulisse::graph::{Cue, SceneError};

use super::arena::{Arena, sound_at};
use super::body::{Body, RING_RADIUS};

const STAR_POINTS: u32 = 10;
const BULLY_POINTS: u32 = 50;
/// A star that is caught within so many seconds of the last one is worth more.
const STREAK_SECONDS: f32 = 3.0;
/// The chime climbs a major scale with the streak, in semitones.
const SCALE: [f32; 8] = [0.0, 2.0, 4.0, 5.0, 7.0, 9.0, 11.0, 12.0];
/// How hard the player speeds up, and how much the floor brakes. His top speed is their quotient.
const PUSH: f32 = 15.0;
const DRAG: f32 = 2.2;
const BULLY_DRAG: f32 = 1.8;
const DASH_SPEED: f32 = 13.0;
const DASH_SECONDS: f32 = 0.8;
/// Whoever enters the ring drops in from so high.
const ENTRANCE: Vec3 = vec3(0.0, 10.0, 0.0);

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Tally {
    pub(super) score: u32,
    pub(super) streak: usize,
    pub(super) lives: usize,
}

pub(super) struct Round {
    pub(super) tally: Tally,
    player: Body,
    bullies: Vec<Body>,
    dice: Rng,
    /// Seconds of play. The three below are times on this clock.
    time: f32,
    next_bully: f32,
    next_dash: f32,
    streak_end: f32,
}

impl Round {
    pub(super) fn new(scene: &mut Scene, arena: &Arena, dice: Rng) -> Result<Self, SceneError> {
        arena.remove_bullies(scene)?;
        Ok(Self {
            tally: Tally { score: 0, streak: 0, lives: 3 },
            player: Body::new(arena.player, Vec3::ZERO),
            bullies: Vec::new(),
            dice,
            time: 0.0,
            next_bully: 3.0,
            next_dash: 0.0,
            streak_end: 0.0,
        })
    }

    pub(super) fn tick(&mut self, game: &mut Game<'_>, arena: &mut Arena) -> Result<(), SceneError> {
        self.time += game.seconds as f32;
        self.move_player(game, arena)?;
        self.move_bullies(game.scene, arena, game.seconds as f32)?;
        self.bounce(game.scene)?;
        self.catch_star(game.scene, arena)
    }

    fn move_player(&mut self, game: &mut Game<'_>, arena: &mut Arena) -> Result<(), SceneError> {
        let (input, player, seconds) = (game.input, &mut self.player, game.seconds as f32);
        let way = vec3(input.direction().x, 0.0, -input.direction().y);

        let dashes = input.keys.pressed(Key::Space) || input.pad_pressed(PadButton::South);
        if dashes && way != Vec3::ZERO && self.time >= self.next_dash && !player.is_falling() {
            (player.velocity, self.next_dash) = (way.normalize() * DASH_SPEED, self.time + DASH_SECONDS);
            game.scene.play_sound(sound_at("tumble:dash", player.node))?;
        }
        if player.roll(way * PUSH, DRAG, seconds) {
            game.scene.play_sound(sound_at("tumble:fall", player.node))?;
        }
        arena.show_player(game.scene, player, seconds)?;

        if player.is_gone() {
            *player = Body::new(player.node, ENTRANCE);
            self.tally.lives -= 1;
            self.bullies.clear();
            self.next_bully = self.time + 2.0;
            arena.remove_bullies(game.scene)?;
        }
        Ok(())
    }

    /// As time goes by there are more of them, and they push harder.
    fn move_bullies(&mut self, scene: &mut Scene, arena: &Arena, seconds: f32) -> Result<(), SceneError> {
        let (crowd, strength) = (1 + self.time as usize / 10, 6.0 + self.time / 12.0);
        if self.time >= self.next_bully && self.bullies.len() < crowd {
            let place = self.place_away_from_player() + ENTRANCE;
            self.bullies.push(Body::new(arena.add_bully(scene)?, place));
            self.next_bully = self.time + 2.0;
        }

        for bully in &mut self.bullies {
            let way = (self.player.position - bully.position).with_y(0.0).normalize_or_zero();
            if bully.roll(way * strength, BULLY_DRAG, seconds) && !self.player.is_falling() {
                self.tally.score += BULLY_POINTS;
                arena.burst(scene, bully.position, format!("+{BULLY_POINTS}"))?;
                scene.play_sound(sound_at("tumble:cheer", bully.node))?;
            }
            Arena::show_bully(scene, bully, self.player.position)?;
        }
        self.bullies.extract_if(.., |bully| bully.is_gone()).try_for_each(|bully| scene.remove(bully.node))
    }

    fn bounce(&mut self, scene: &mut Scene) -> Result<(), SceneError> {
        let mut rest = &mut self.bullies[..];
        while let [bully, others @ ..] = rest {
            for other in others.iter_mut().chain([&mut self.player]) {
                if let Some(speed) = bully.collide(other) {
                    let volume = 0.3 + 0.7 * (speed / DASH_SPEED).min(1.0);
                    scene.play_sound(sound_at("tumble:bump", bully.node).with_volume(volume))?;
                }
            }
            rest = others;
        }
        Ok(())
    }

    fn catch_star(&mut self, scene: &mut Scene, arena: &Arena) -> Result<(), SceneError> {
        if self.time > self.streak_end {
            self.tally.streak = 0;
        }
        let star = scene.transform(arena.star)?.translation;
        if star.distance(self.player.position) > 1.1 {
            return Ok(());
        }
        let step = self.tally.streak.min(SCALE.len() - 1);
        let points = STAR_POINTS * (step as u32 + 1);
        self.tally.score += points;
        self.tally.streak += 1;
        self.streak_end = self.time + STREAK_SECONDS;

        scene.play_sound(Cue::new("tumble:chime").with_pitch((SCALE[step] / 12.0).exp2()))?;
        arena.burst(scene, star, format!("+{points}"))?;
        scene.set_translation(arena.star, self.place_away_from_player())
    }

    fn place_away_from_player(&mut self) -> Vec3 {
        loop {
            let reach = (RING_RADIUS - 1.0) * self.dice.f32().sqrt();
            let place = Quat::from_rotation_y(self.dice.f32() * TAU) * Vec3::X * reach;
            if place.distance(self.player.position.with_y(0.0)) > 3.5 {
                return place;
            }
        }
    }
}
