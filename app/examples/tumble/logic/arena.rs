//! The nodes of `graphs/arena.xml`, and how they show what happens.

use kulisse::Scene;
use kulisse::game::Game;
use kulisse::glam::{Quat, Vec3};
use kulisse::graph::{Cue, Event, NodeBuilder, NodeId, SceneError};
use kulisse::resource::audio::Rolloff;

use super::body::{Body, RADIUS};

pub(super) struct Arena {
    pub(super) action: NodeId,
    pub(super) player: NodeId,
    pub(super) star: NodeId,
    crane: NodeId,
    ball: NodeId,
    jester: NodeId,
    bully: NodeId,
    bullies: NodeId,
    burst: NodeId,
    bursts: NodeId,
    /// What the jester plays.
    clip: &'static str,
}

impl Arena {
    pub(super) fn find(scene: &Scene) -> Result<Self, SceneError> {
        Ok(Self {
            action: scene.find("/action")?,
            player: scene.find("/player")?,
            star: scene.find("/star")?,
            crane: scene.find("/crane")?,
            ball: scene.find("/ball")?,
            jester: scene.find("/jester")?,
            bully: scene.find("/bully")?,
            bullies: scene.find("/bullies")?,
            burst: scene.find("/burst")?,
            bursts: scene.find("/bursts")?,
            clip: "Balance",
        })
    }

    pub(super) fn show_whole_ring(&self, scene: &mut Scene) -> Result<(), SceneError> {
        scene.timeline_mut(self.crane)?.start();
        Ok(())
    }

    pub(super) fn add_bully(&self, scene: &mut Scene) -> Result<NodeId, SceneError> {
        scene.spawn(self.bullies, &NodeBuilder::new("Transform").child(NodeBuilder::instance_of(self.bully)))
    }

    pub(super) fn remove_bullies(&self, scene: &mut Scene) -> Result<(), SceneError> {
        let bullies: Vec<_> = scene.children(self.bullies)?.collect();
        bullies.into_iter().try_for_each(|bully| scene.remove(bully))
    }

    /// Rolls the ball, and has the jester keep up with it.
    pub(super) fn show_player(&mut self, scene: &mut Scene, player: &Body, seconds: f32) -> Result<(), SceneError> {
        scene.set_translation(self.player, player.position)?;
        let roll = Quat::from_scaled_axis(Vec3::Y.cross(player.velocity) * seconds / RADIUS);
        scene.set_rotation(self.ball, (roll * scene.transform(self.ball)?.rotation).normalize())?;

        let (clip, way) = match player.velocity.length() {
            _ if player.is_falling() => ("Flail", Vec3::Z),
            ..1.0 => ("Balance", Vec3::Z),
            _ => ("Run", player.velocity),
        };
        let rotation = scene.transform(self.jester)?.rotation.slerp(facing(way), 10.0 * seconds);
        scene.set_rotation(self.jester, rotation.normalize())?;
        if clip != self.clip {
            self.clip = clip;
            scene.model_mut(self.jester)?.cross_fade(clip, 0.15)?;
        }
        Ok(())
    }

    pub(super) fn show_bully(scene: &mut Scene, bully: &Body, victim: Vec3) -> Result<(), SceneError> {
        scene.set_translation(bully.node, bully.position)?;
        scene.set_rotation(bully.node, facing(victim - bully.position))
    }

    /// Sparks and a word, for one second.
    pub(super) fn burst(&self, scene: &mut Scene, at: Vec3, text: String) -> Result<(), SceneError> {
        let burst = NodeBuilder::instance_of(self.burst).with("x", at.x).with("z", at.z).with("text", text);
        let timeline = NodeBuilder::new("Timeline").with("endTime", 1.0).with("startOnActivate", true);
        scene.spawn(self.bursts, &timeline.child(burst)).map(drop)
    }

    /// Removes the bursts that have ended.
    pub(super) fn sweep(&self, game: &mut Game<'_>) -> Result<(), SceneError> {
        for event in game.events {
            if let &Event::TimelineEnded(timeline) = event
                && game.scene.parent(timeline)? == Some(self.bursts)
            {
                game.scene.remove(timeline)?;
            }
        }
        Ok(())
    }
}

/// A sound from the side of the ring that a node is on.
pub(super) fn sound_at(id: &str, node: NodeId) -> Cue<'_> {
    Cue::new(id).at(node).with_rolloff(Rolloff::new(9.0, 1.0))
}

/// The turn about Y after which +Z points along `way`.
fn facing(way: Vec3) -> Quat {
    Quat::from_rotation_y(way.x.atan2(way.z))
}
