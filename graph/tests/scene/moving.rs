//! Selections, and world transforms in trees of any shape.

use kulisse_animation::{InstructionSet, Transform};
use kulisse_graph::glam::{Affine3A, Quat, Vec3};
use kulisse_graph::{NodeBuilder, NodeId, Scene, SceneError, SceneOptions, Selection};

use crate::support::*;

/// Each node hangs from one of the `reach` before it.
fn grow(options: SceneOptions, count: usize, reach: usize) -> (Scene, Vec<NodeId>) {
    let (mut scene, mut random) = (Scene::with_options(options), Random(3));
    let mut nodes = vec![scene.spawn(scene.root(), &NodeBuilder::new("Transform")).unwrap()];
    while nodes.len() < count {
        let parent = nodes[nodes.len() - 1 - random.below(reach.min(nodes.len()))];
        nodes.push(scene.spawn(parent, &NodeBuilder::new("Transform").with("posX", 0.01)).unwrap());
    }
    (scene, nodes)
}

fn random_transform(random: &mut Random) -> Transform {
    Transform { translation: random.vector(0.1), rotation: random.rotation(), scale: Vec3::ONE + random.vector(0.01) }
}

#[track_caller]
fn assert_worlds_follow_locals(scene: &mut Scene, nodes: &[NodeId]) {
    scene.update(0.0);
    for &node in nodes {
        let above = scene.world_transform(scene.parent(node).unwrap().unwrap()).unwrap();
        let expected = above * scene.transform(node).unwrap().to_affine();
        assert!(scene.world_transform(node).unwrap().abs_diff_eq(expected, 1e-4), "{node:?}");
    }
}

#[test]
fn chains_and_bushes_stay_right_under_edits_with_every_instruction_set() {
    for (set, reach) in InstructionSet::available().into_iter().flat_map(|set| [1, 3, 40, 600].map(|it| (set, it))) {
        let (mut options, mut random) = (SceneOptions::default(), Random(reach as u64));
        options.instruction_set = set;
        let (mut scene, mut nodes) = grow(options, 600, reach);
        for round in 0..40 {
            for _ in 0..random.pick(&[1, 5, 600]) {
                scene.set_transform(random.pick(&nodes), random_transform(&mut random)).unwrap();
            }
            // It is refused where it would make a cycle.
            _ = scene.reparent(random.pick(&nodes), random.pick(&nodes));
            if round % 8 == 7 {
                scene.remove(nodes[nodes.len() - 1 - random.below(9)]).unwrap();
                nodes.retain(|&node| scene.contains(node));
                nodes.push(scene.spawn(scene.root(), &NodeBuilder::new("Transform")).unwrap());
            }
            nodes.push(scene.spawn(random.pick(&nodes), &NodeBuilder::new("Transform").with("posY", 0.1)).unwrap());
            assert_worlds_follow_locals(&mut scene, &nodes);
        }
    }
}

#[test]
fn a_raw_matrix_in_a_chain_reaches_the_links_below() {
    let mut stage =
        Stage::new(r#"<Transform posX="1"><Transform xy="2"><Transform id="end" posY="3"/></Transform></Transform>"#);
    assert_near(stage.position_after(0.0, "end"), [7.0, 3.0, 0.0]);
}

#[test]
fn a_selection_sets_what_single_calls_would_whatever_is_edited_between() {
    for (set, threads) in InstructionSet::available().into_iter().zip([1, 2, 5].into_iter().cycle()) {
        let (mut options, mut random) = (SceneOptions::default().with_threads(threads), Random(11));
        options.instruction_set = set;
        let [(mut scene, nodes), (mut twin, _)] = [(); 2].map(|()| grow(options.clone(), 20_000, usize::MAX));
        // It leaves gaps, and lists some nodes twice.
        let mut selection: Selection = (0..30_000).map(|_| random.pick(&nodes)).collect();
        for round in 0..12 {
            let values: Vec<_> = selection.nodes().iter().map(|_| random_transform(&mut random)).collect();
            let listed = selection.nodes().to_vec().into_iter().zip(&values);
            macro_rules! both {
                ($by:ident, $one:ident, $($part:ident)?) => {{
                    scene.$by(&mut selection, |index| values[index]$(.$part)?).unwrap();
                    listed.for_each(|(node, &value)| twin.$one(node, value$(.$part)?).unwrap());
                }};
            }
            match round % 4 {
                0 => both!(set_rotations_by, set_rotation, rotation),
                1 => both!(set_translations_by, set_translation, translation),
                2 => both!(set_scales_by, set_scale, scale),
                _ => both!(set_transforms_by, set_transform,),
            }
            let [worlds, expected] = [&mut scene, &mut twin].map(|scene| {
                scene.update(0.0);
                nodes.iter().map(|&node| scene.world_transform(node).unwrap()).collect::<Vec<Affine3A>>()
            });
            assert!(worlds == expected, "{set:?}, round {round}");

            for _ in 0..random.pick(&[0, 3, 600]) {
                let (node, parent) = (random.pick(&nodes), random.pick(&nodes));
                assert_eq!(scene.reparent(node, parent).is_ok(), twin.reparent(node, parent).is_ok());
            }
        }
    }
}

#[test]
fn a_selection_moves_mirrors_replaces_raw_matrices_and_goes_on_past_refusals() {
    let mut stage = Stage::new(
        r#"<CubeGeometry id="a"/><CubeGeometry id="b" xx="3"/><CubeGeometry id="gone"/><Node id="group"/>
        <CubeGeometry id="c"/>"#,
    );
    let [a, b, gone, group, c] = ["a", "b", "gone", "group", "c"].map(|id| stage.node(id));
    let mut selection = Selection::new([a, b, gone, c]);
    let placed = |index: usize| Transform::from_translation(Vec3::X * index as f32);
    stage.scene.set_translations_by(&mut selection, |_| Vec3::Y).unwrap();

    stage.add(r#"<Transform posX="10"><Reference targetId="/a"/></Transform>"#);
    stage.scene.remove(gone).unwrap();
    stage.add(r#"<CubeGeometry posX="20"/>"#);
    let outcome = stage.scene.set_transforms_by(&mut selection, |index| placed(index + 1));
    assert!(matches!(outcome, Err(SceneError::Stale(node)) if node == gone));
    assert_eq!(stage.xs(), [1.0, 2.0, 4.0, 11.0, 20.0]);
    assert_eq!(stage.scene.world_transform(b).unwrap().matrix3.x_axis.x, 1.0);

    *selection.nodes_mut() = vec![group, c];
    let outcome = stage.scene.set_rotations_by(&mut selection, |_| Quat::from_rotation_z(1.0));
    assert!(matches!(outcome, Err(SceneError::NoTransform(node)) if node == group));
    assert_eq!(stage.scene.transform(c).unwrap().rotation, Quat::from_rotation_z(1.0));
}

#[test]
fn a_selection_can_go_on_to_a_smaller_scene() {
    let [(mut large, nodes), (mut small, _)] = [1025, 1000].map(|count| grow(SceneOptions::default(), count, 1));
    let mut selection = Selection::new(&*nodes);
    large.set_scales_by(&mut selection, |_| Vec3::ONE).unwrap();
    assert!(matches!(small.set_scales_by(&mut selection, |_| Vec3::ZERO), Err(SceneError::Stale(_))));
    assert_eq!(small.transform(nodes[999]).unwrap().scale, Vec3::ZERO);
}
