//! From the menu to a round, through its pauses, to its end and the next one.

mod arena;
mod body;
mod round;
mod screens;

use fastrand::Rng;
use kulisse::Scene;
use kulisse::game::{Game, HookResult, Key, PadButton};
use kulisse::graph::SceneError;
use kulisse::resource::audio::BusChange;

use arena::Arena;
use round::Round;
use screens::{Screen, Screens};

/// Seconds a tick. With a fixed step the balls bounce alike at any frame rate.
pub(crate) const STEP: f64 = 1.0 / 240.0;

pub(crate) struct Tumble {
    arena: Arena,
    screens: Screens,
    screen: Screen,
    round: Round,
    best: u32,
    dice: Rng,
}

impl Tumble {
    pub(crate) fn new(scene: &mut Scene, mut dice: Rng) -> Result<Self, SceneError> {
        let (arena, screens) = (Arena::find(scene)?, Screens::find(scene)?);
        let round = Round::new(scene, &arena, dice.fork())?;
        Ok(Self { arena, screens, screen: Screen::Menu, round, best: 0, dice })
    }

    pub(crate) fn tick(&mut self, game: &mut Game<'_>) -> HookResult {
        let input = game.input;
        let escapes = input.keys.pressed(Key::Escape);
        let pauses = escapes || input.keys.pressed(Key::P) || input.pad_pressed(PadButton::Start);
        let goes_on =
            self.screens.chose_go(game) || input.keys.pressed(Key::Enter) || input.pad_pressed(PadButton::Start);

        match self.screen {
            Screen::Playing if pauses || input.has_lost_focus => self.go_to(game, Screen::Paused)?,
            Screen::Playing => self.play(game)?,
            Screen::Paused if pauses || goes_on => self.go_to(game, Screen::Playing)?,
            Screen::Menu | Screen::Over if goes_on => {
                self.round = Round::new(game.scene, &self.arena, self.dice.fork())?;
                self.arena.show_whole_ring(game.scene)?;
                self.go_to(game, Screen::Playing)?;
            }
            _ if escapes || self.screens.chose_quit(game) => game.window.quit(),
            _ => {}
        }
        Ok(self.arena.sweep(game)?)
    }

    fn play(&mut self, game: &mut Game<'_>) -> HookResult {
        self.round.tick(game, &mut self.arena)?;
        self.screens.show_tally(game.scene, self.round.tally)?;
        if self.round.tally.lives == 0 {
            self.best = self.best.max(self.round.tally.score);
            self.screens.show_result(game.scene, self.round.tally.score, self.best)?;
            game.scene.play_sound("tumble:end")?;
            self.go_to(game, Screen::Over)?;
        }
        Ok(())
    }

    fn go_to(&mut self, game: &mut Game<'_>, screen: Screen) -> HookResult {
        self.screen = screen;
        self.screens.show(game.scene, screen)?;
        game.scene.set_paused(self.arena.action, screen == Screen::Paused)?;
        // The band plays on, as if behind a curtain.
        let cutoff = (screen != Screen::Playing).then_some(400.0);
        Ok(game.change_bus("music", BusChange::LowPass(cutoff), 0.3)?)
    }
}
