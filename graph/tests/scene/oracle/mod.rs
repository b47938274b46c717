//! Holds the scene's tables against a plain recursive walker, on random graphs under random edits.
//!
//! `KULISSE_SEEDS=100..5000` runs other seeds than the usual ones.

mod dice;
mod edits;
mod layout;
mod logic;
mod model;
mod picture;
mod shapes;
mod spelling;
mod walker;

use std::ops::Range;

use dice::Dice;
use edits::Twins;
use kulisse_animation::InstructionSet;
use kulisse_graph::{NodeBuilder, Scene, SceneOptions};
use layout::Spot;
use picture::{Picture, SIDE, are_close};

use crate::support::{Random, Recorder, xml_of};

const ROUNDS: usize = 60;

/// What the seeds have covered, which shows that the comparison is not idle.
#[derive(Debug, Default)]
struct Tally {
    frames: usize,
    ambiguous: usize,
    drawn: usize,
    culled: usize,
    refusals: usize,
}

#[test]
fn the_scene_draws_what_a_recursive_walk_would() {
    let (seeds, mut tally) = (seeds(), Tally::default());
    for seed in seeds.clone() {
        println!("seed {seed}");
        play(seed, &mut tally).unwrap_or_else(|mismatch| panic!("seed {seed}, {mismatch}"));
    }
    println!("{tally:?}");
    if seeds.count() >= 100 {
        assert!(tally.drawn > 5 * tally.frames && tally.culled > tally.frames, "{tally:?}");
        assert!(tally.ambiguous * 20 < tally.frames && tally.refusals > 50, "{tally:?}");
    }
}

fn seeds() -> Range<u64> {
    let Ok(text) = std::env::var("KULISSE_SEEDS") else { return 0..200 };
    let (start, end) = text.split_once("..").expect("a range such as 0..100");
    start.parse().unwrap()..end.parse().unwrap()
}

fn play(seed: u64, tally: &mut Tally) -> Result<(), String> {
    // Pairs of seeds take each instruction set in turn.
    let (mut options, sets) = (SceneOptions::default(), InstructionSet::available());
    options.instruction_set = sets[seed as usize / 2 % sets.len()];
    let dice = Dice { random: Random(seed), is_on_grid: seed.is_multiple_of(2) };
    let mut twins = Twins::new(dice, Scene::with_options(options));
    let mut renderer = Recorder::new(SIDE, SIDE);
    for round in 0..ROUNDS {
        for _ in 0..twins.dice.random.pick(&[0, 1, 1, 1, 2, 6]) {
            twins.edit();
        }
        for _ in 0..twins.dice.random.below(3) {
            let seconds = twins.dice.random.pick(&[0.0, 0.125, 0.25, 0.75]);
            twins.scene.update(seconds);
            twins.logic.tick(&mut twins.model, seconds);
            check_tree(&twins, Spot::root(&twins.model)).map_err(|mismatch| format!("round {round}: {mismatch}"))?;
        }

        renderer.skips = twins.dice.random.one_in(6);
        twins.scene.draw(&mut renderer).unwrap();
        twins.logic.apply_controllers(&mut twins.model);
        let picture = Picture::of(&twins.model);
        if picture.is_ambiguous() {
            tally.ambiguous += 1;
        } else if !renderer.skips {
            let [drawn, culled] = picture.check(&renderer.events).map_err(|fault| format!("round {round}: {fault}"))?;
            (tally.frames, tally.drawn, tally.culled) = (tally.frames + 1, tally.drawn + drawn, tally.culled + culled);
        }
    }
    assert!(twins.ids.iter().all(|(&index, &id)| twins.scene.contains(id) == twins.model.nodes[index].is_alive));
    tally.refusals += twins.refusals;
    check_saved(twins).map_err(|fault| format!("after saving: {fault}"))
}

/// A new scene from the description of the edited one must draw the same, and have the same description.
fn check_saved(mut twins: Twins) -> Result<(), String> {
    twins.drop_controllers();
    let (description, mut copy) = (twins.scene.describe(), Scene::new());
    let text = xml_of(&description);
    std::mem::swap(copy.library_mut(), twins.scene.library_mut());
    let saved = copy.library_mut().insert("saved", description);
    copy.spawn(copy.root(), &NodeBuilder::new("Instance").with("graphResourceId", saved)).unwrap();
    if let Some((again, first)) = xml_of(&copy.describe()).lines().zip(text.lines()).find(|(a, b)| a != b) {
        return Err(format!("{first}\nbecomes\n{again}"));
    }

    let (mut renderer, picture) = (Recorder::new(SIDE, SIDE), Picture::of(&twins.model));
    copy.set_viewport(renderer.size, twins.model.scale_factor);
    copy.draw(&mut renderer).unwrap();
    // Exact quaternions become Euler angles, whose rounding undoes the ties of a grid.
    if twins.dice.is_on_grid || picture.is_ambiguous() { Ok(()) } else { picture.check(&renderer.events).map(drop) }
}

/// Compares the children and the world transform of each node.
fn check_tree(twins: &Twins, spot @ Spot { node: index, world: expected, .. }: Spot) -> Result<(), String> {
    let (node, id) = (&twins.model.nodes[index], twins.ids[&index]);
    let actual = twins.scene.world_transform(id).unwrap();
    if !are_close(&expected.to_cols_array(), &actual.to_cols_array()) {
        return Err(format!("n{index} should stand at {expected}, not {actual}: {node:?}"));
    }
    if !twins.scene.children(id).unwrap().eq(node.children.iter().map(|child| twins.ids[child])) {
        return Err(format!("n{index} has other children"));
    }
    // What a reference leads to comes before its own children.
    let below = spot.below(&twins.model);
    below[below.len() - node.children.len()..].iter().try_for_each(|&(child, _)| check_tree(twins, child))
}
