//! Results depend neither on the number of threads nor, beyond rounding, on the instruction set.

use kulisse_animation::{Animation, Clip, InstructionSet, Track, Transform};
use kulisse_graph::glam::{Affine3A, Vec3};
use kulisse_graph::{NodeBuilder, NodeId, SceneOptions};

use crate::support::*;

/// A forest of cubes in four levels, of which every third is animated, with the same as plain arrays.
struct Forest {
    stage: Stage,
    random: Random,
    clip: Clip,
    nodes: Vec<NodeId>,
    parents: Vec<Option<usize>>,
    locals: Vec<Transform>,
}

impl Forest {
    fn new(per_level: usize, threads: usize, instruction_set: InstructionSet) -> Self {
        let (mut options, mut random) = (SceneOptions::default().with_threads(threads), Random(7));
        options.instruction_set = instruction_set;
        let mut stage = Stage::with_options(options).showing(r#"<Timeline id="t" endTime="9" startOnActivate="yes"/>"#);
        let turning = Track::linear([0.0, 0.3, 1.0].map(|time| (time, random.rotation()))).unwrap();
        let clip = Clip::builder().rotation(turning).build();
        let animation = stage.scene.library_mut().insert("turn", Animation::new([clip.clone()]).unwrap());
        let (still, timeline) = (NodeBuilder::new("CubeGeometry"), stage.node("t"));
        let animated = still.clone().with("controller.animationResourceId", animation);

        let (mut nodes, mut parents) = (Vec::new(), Vec::new());
        for index in 0..4 * per_level {
            let parent = (index / per_level).checked_sub(1).map(|level| level * per_level + random.below(per_level));
            let builder = if index % 3 == 0 { &animated } else { &still };
            nodes.push(stage.scene.spawn(parent.map_or(timeline, |parent| nodes[parent]), builder).unwrap());
            parents.push(parent);
        }
        Self { stage, random, clip, locals: vec![Transform::IDENTITY; nodes.len()], nodes, parents }
    }

    /// Moves one node in `rarity`, ticks and draws. Gives the world transforms.
    fn frame(&mut self, rarity: usize) -> Vec<Affine3A> {
        let (scene, random) = (&mut self.stage.scene, &mut self.random);
        for (&node, local) in self.nodes.iter().zip(&mut self.locals) {
            if random.one_in(rarity) {
                let scale = Vec3::ONE + random.vector(0.5);
                *local = Transform { translation: random.vector(60.0), rotation: random.rotation(), scale };
                scene.set_transform(node, *local).unwrap();
            }
        }
        scene.update(0.25);
        scene.draw(&mut self.stage.renderer).unwrap();
        self.nodes.iter().map(|&node| scene.world_transform(node).unwrap()).collect()
    }

    fn worlds_by_glam(&self) -> Vec<Affine3A> {
        let mut worlds = Vec::<Affine3A>::new();
        for (index, (&(mut local), parent)) in self.locals.iter().zip(&self.parents).enumerate() {
            if index % 3 == 0 {
                self.clip.apply(self.stage.scene.time() as f32, self.clip.channels(), &mut local);
            }
            let local = Affine3A::from_scale_rotation_translation(local.scale, local.rotation, local.translation);
            worlds.push(parent.map_or(local, |parent| worlds[parent] * local));
        }
        worlds
    }
}

#[test]
fn any_number_of_threads_gives_the_same_bits() {
    let [mut alone, mut others @ ..] = [1, 2, 5].map(|threads| Forest::new(20_000, threads, InstructionSet::best()));
    let bits =
        |worlds: Vec<Affine3A>| worlds.iter().map(|one| one.to_cols_array().map(f32::to_bits)).collect::<Vec<_>>();
    for rarity in [1, 500, 3] {
        let expected = bits(alone.frame(rarity));
        assert!((10_000..70_000).contains(&alone.stage.renderer.events.len()), "some are in view and some are not");
        for other in &mut others {
            assert!(bits(other.frame(rarity)) == expected);
            assert!(other.stage.renderer.events == alone.stage.renderer.events);
        }
    }
}

#[test]
fn every_instruction_set_agrees_with_scalar_code_and_with_glam() {
    let are_close = |a: &[Affine3A], b: &[Affine3A], error| {
        a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.abs_diff_eq(*b, error))
    };
    let drawn = |forest: &Forest| forest.stage.renderer.drawn().iter().map(|drawn| drawn.world).collect::<Vec<_>>();
    for set in InstructionSet::available() {
        let [mut scalar, mut wide] = [InstructionSet::scalar(), set].map(|set| Forest::new(333, 1, set));
        for rarity in [1, 50, 3] {
            let worlds = wide.frame(rarity);
            assert!(are_close(&worlds, &scalar.frame(rarity), 1e-3), "{set:?}");
            assert!(are_close(&worlds, &wide.worlds_by_glam(), 5e-3), "{set:?}");
            assert!(are_close(&drawn(&wide), &drawn(&scalar), 1e-3), "{set:?}");
        }
    }
}
