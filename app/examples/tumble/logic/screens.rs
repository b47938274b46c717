//! The nodes of `graphs/screens.xml`: menus, and the score over the picture.

use kulisse::Scene;
use kulisse::game::Game;
use kulisse::graph::nodes::{Switch, TextGeometry};
use kulisse::graph::{NodeId, SceneError, Typed};

use super::round::Tally;

/// In the order of the switch's children.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Screen {
    Menu,
    Playing,
    Paused,
    Over,
}

pub(super) struct Screens {
    switch: Typed<Switch>,
    go: [NodeId; 3],
    quit: [NodeId; 3],
    status: NodeId,
    hearts: Vec<NodeId>,
    score: Typed<TextGeometry>,
    streak: Typed<TextGeometry>,
    result: Typed<TextGeometry>,
    shown: Option<Tally>,
}

impl Screens {
    pub(super) fn find(scene: &Scene) -> Result<Self, SceneError> {
        Ok(Self {
            switch: scene.find_typed("/screens")?,
            go: [scene.find("/menu/go")?, scene.find("/paused/go")?, scene.find("/over/go")?],
            quit: [scene.find("/menu/quit")?, scene.find("/paused/quit")?, scene.find("/over/quit")?],
            status: scene.find("/status")?,
            hearts: scene.children(scene.find("/hearts")?)?.collect(),
            score: scene.find_typed("/score")?,
            streak: scene.find_typed("/streak")?,
            result: scene.find_typed("/over/result")?,
            shown: None,
        })
    }

    pub(super) fn chose_go(&self, game: &Game<'_>) -> bool {
        self.go.iter().any(|&button| game.clicked(button))
    }

    pub(super) fn chose_quit(&self, game: &Game<'_>) -> bool {
        self.quit.iter().any(|&button| game.clicked(button))
    }

    pub(super) fn show(&self, scene: &mut Scene, screen: Screen) -> Result<(), SceneError> {
        scene.modify(self.switch, |switch| switch.set_index(screen as i32))?;
        scene.set_visible(self.status, screen != Screen::Menu)
    }

    pub(super) fn show_tally(&mut self, scene: &mut Scene, tally: Tally) -> Result<(), SceneError> {
        if self.shown.replace(tally) == Some(tally) {
            return Ok(());
        }
        let streak = if tally.streak > 1 { format!("{} in a row", tally.streak) } else { String::new() };
        scene.modify(self.score, |label| label.set_text(tally.score.to_string()))?;
        scene.modify(self.streak, |label| label.set_text(streak))?;
        self.hearts.iter().enumerate().try_for_each(|(index, &heart)| scene.set_visible(heart, index < tally.lives))
    }

    pub(super) fn show_result(&self, scene: &mut Scene, score: u32, best: u32) -> Result<(), SceneError> {
        scene.modify(self.result, |label| label.set_text(format!("{score} points\nYour best is {best}")))
    }
}
