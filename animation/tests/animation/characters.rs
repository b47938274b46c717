use std::f32::consts::{FRAC_PI_2, PI};
use std::sync::Arc;

use kulisse_animation::glam::{Affine3A, Quat, Vec3, Vec4};
use kulisse_animation::*;

use crate::random::Random;

const HIPS: JointId = JointId(0);
const ARM: JointId = JointId(1);
const HAND: JointId = JointId(2);
const LEG: JointId = JointId(3);

fn skeleton() -> Skeleton {
    let joint = |name, parent, offset| Joint::new(name, parent, Transform::from_translation(offset));
    let mut hand = joint("hand", Some(ARM), Vec3::X);
    (hand.coarsest_level, hand.morph_weights) = (0, vec![0.25]);
    Skeleton::new([
        joint("hips", None, Vec3::Y),
        joint("arm", Some(HIPS), Vec3::X),
        hand,
        joint("leg", Some(HIPS), -Vec3::Y),
    ])
    .unwrap()
}

/// Over one second.
fn slide(joint: &str, from: Vec3, to: Vec3) -> JointTracks {
    let mut tracks = JointTracks::new(joint);
    tracks.translation = Some(Keys::linear(&[0.0, 1.0], &[from, to]).unwrap());
    tracks
}

fn turn(joint: &str, from: Quat, to: Quat) -> JointTracks {
    let mut tracks = JointTracks::new(joint);
    tracks.rotation = Some(Keys::linear(&[0.0, 1.0], &[from, to]).unwrap());
    tracks
}

/// Holds some joints at a height.
fn hold(name: &str, joints: &[&str], height: f32) -> SkeletalClip {
    SkeletalClip::new(name, Vec::from_iter(joints.iter().map(|joint| slide(joint, Vec3::Y * height, Vec3::Y * height))))
}

fn animator(clips: impl IntoIterator<Item = SkeletalClip>) -> Animator {
    Animator::new(Arc::new(Rig::new(skeleton(), clips)))
}

fn local(animator: &Animator, joint: JointId) -> Transform {
    let mut all = [Transform::IDENTITY; 4];
    animator.transforms(&mut all);
    all[joint.index()]
}

#[track_caller]
fn assert_near(actual: Vec3, expected: Vec3) {
    assert!(actual.abs_diff_eq(expected, 1e-4), "{actual} is not {expected}");
}

fn rotation(random: &mut Random) -> Quat {
    Quat::from_vec4(random.vector(1.0).extend(random.signed(1.0)).normalize_or(Vec4::W))
}

#[test]
fn every_instruction_set_gives_the_matrices_that_the_keys_do_one_by_one() {
    let mut random = Random(7);
    for count in [1, 7, 8, 9, 40] {
        let (mut joints, mut tracks) = (Vec::new(), Vec::new());
        for index in 0..count {
            let parent = (index > 0 && !random.one_in(8)).then(|| JointId(random.below(index) as u32));
            let rest = Transform { translation: random.vector(1.0), rotation: rotation(&mut random), scale: Vec3::ONE };
            joints.push(Joint::new(index.to_string(), parent, rest));
            let (own, curve) = (
                tracks.push_mut(JointTracks::new(index.to_string())),
                [KeyCurve::Step, KeyCurve::Linear, KeyCurve::Cubic],
            );
            let curve = random.pick(&curve);
            let times: Vec<_> = (0..1 + random.below(5)).map(|_| random.below(16) as f32 / 8.0).collect();
            let values = 0..times.len() * curve.values_per_key();
            let rotations: Vec<_> = values.clone().map(|_| rotation(&mut random)).collect();
            let vectors: Vec<_> = values.map(|_| random.vector(0.2) + 1.0).collect();
            own.rotation = (!random.one_in(4)).then(|| Keys::new(curve, &times, &rotations).unwrap());
            own.translation = random.one_in(2).then(|| Keys::new(curve, &times, &vectors).unwrap());
            own.scale = random.one_in(3).then(|| Keys::new(curve, &times, &vectors).unwrap());
        }
        let clip = SkeletalClip::new("all", tracks.clone()).with_duration(2.0);
        let mut animator = Animator::new(Arc::new(Rig::new(Skeleton::new(joints.clone()).unwrap(), [clip])));
        for time in (0..=40).map(|step| step as f32 / 20.0) {
            animator.play("all").unwrap().once().seek(time.into());
            let mut expected: Vec<Affine3A> = Vec::new();
            for (joint, tracks) in joints.iter().zip(&tracks) {
                let above = joint.parent.map_or(Affine3A::IDENTITY, |parent| expected[parent.index()]);
                expected.push(above * tracks.sample(time, joint.rest).to_affine());
            }
            for set in InstructionSet::available() {
                let mut found = vec![Affine3A::ZERO; count];
                animator.matrices_with(set, &mut found);
                assert!(
                    found.iter().zip(&expected).all(|(a, b)| a.abs_diff_eq(*b, 2e-3)),
                    "{count} joints at {time} with {set:?}"
                );
            }
        }
    }
}

#[test]
fn cubic_keys_follow_hermites_formula() {
    // From 0 at the rate 3 to 1 at the rate 0, over two seconds: halfway is 1/2 + 2 * 3/8.
    let keys = Keys::new(KeyCurve::Cubic, &[0.0, 2.0], &[9.0, 0.0, 3.0, 0.0, 1.0, 9.0]).unwrap();
    assert_eq!([-1.0, 1.0, 5.0].map(|time| keys.sample(time)), [0.0, 1.25, 1.0]);
    assert_eq!(Keys::linear(&[0.0], &[1.0, 2.0]), Err(TrackError::ValueCount { expected: 1, found: 2 }));
    assert_eq!(Keys::linear(&[0.0, 1.0], &[1.0, f32::NAN]), Err(TrackError::NonFiniteValue { key: 1 }));
}

#[test]
fn keys_and_blends_take_the_shorter_arc() {
    let [ten, twenty, thirty] = [10_f32, 20.0, 30.0].map(|degrees| Quat::from_rotation_z(degrees.to_radians()));
    let clips = [("keys", ten, -thirty), ("ten", ten, ten), ("thirty", -thirty, -thirty)];
    let mut animator = animator(clips.map(|(name, from, to)| SkeletalClip::new(name, [turn("arm", from, to)])));
    animator.play("keys").unwrap().seek(0.5);
    assert!(local(&animator, ARM).rotation.apart(twenty) < 1e-4);
    animator.play("ten").unwrap();
    animator.blend("thirty", 1.0).unwrap();
    assert!(local(&animator, ARM).rotation.apart(twenty) < 1e-4);
}

#[test]
fn a_clip_that_plays_once_ends_on_its_last_key_at_any_step() {
    for step in [0.016, 0.3, 5.0] {
        let mut animator = animator([SkeletalClip::new("rise", [slide("arm", Vec3::ZERO, Vec3::splat(0.7))])]);
        animator.play("rise").unwrap().once();
        (0..100).for_each(|_| animator.advance(step));
        assert_eq!((local(&animator, ARM).translation, animator.is_moving()), (Vec3::splat(0.7), false));
    }
}

#[test]
fn a_cross_fade_moves_evenly_and_can_be_interrupted_without_a_jump() {
    let mut animator =
        animator([hold("low", &["arm"], 0.0), hold("high", &["arm"], 8.0), hold("far", &["arm"], 100.0)]);
    animator.play("low").unwrap();
    animator.cross_fade("high", 2.0).unwrap();
    animator.advance(0.5);
    assert_near(local(&animator, ARM).translation, Vec3::Y * 2.0);
    animator.cross_fade("far", 1.0).unwrap();
    assert_near(local(&animator, ARM).translation, Vec3::Y * 2.0);
    animator.advance(0.5);
    assert_near(local(&animator, ARM).translation, Vec3::Y * 51.0);
    (0..2).for_each(|_| animator.advance(0.5));
    assert!(animator.playbacks().map(|playback| playback.clip().name()).eq(["far"]));
    assert_eq!(animator.play("Far").unwrap_err().to_string(), "there is no clip `Far`, only `low`, `high`, `far`");
}

#[test]
fn a_layer_counts_by_its_weight_and_its_mask() {
    let mut animator = animator([hold("low", &["arm", "hand", "leg"], 2.0), hold("high", &["arm", "leg"], 10.0)]);
    animator.play("low").unwrap();
    let (upper, mask) = (animator.add_layer(Blending::Override), JointMask::subtree(animator.skeleton(), ARM));
    let layer = animator.layer_mut(upper);
    layer.play("high").unwrap();
    (layer.weight, layer.mask) = (0.25, Some(mask));
    assert_eq!([ARM, HAND, LEG].map(|joint| local(&animator, joint).translation.y), [4.0, 2.0, 2.0]);
}

#[test]
fn an_additive_layer_adds_how_far_its_clip_has_moved() {
    let (base, start) = (Quat::from_rotation_x(1.0), Quat::from_rotation_y(0.5));
    let nod = [slide("arm", Vec3::Z, Vec3::Z * 5.0), turn("arm", start, start * Quat::from_rotation_z(0.8))];
    let mut animator = animator([SkeletalClip::new("base", [turn("arm", base, base)]), SkeletalClip::new("nod", nod)]);
    animator.play("base").unwrap();
    let layer = animator.add_layer(Blending::Additive);
    animator.layer_mut(layer).blend("nod", 0.5).unwrap().once().seek(1.0);
    assert_near(local(&animator, ARM).translation, Vec3::X + Vec3::Z * 2.0);
    assert!(local(&animator, ARM).rotation.apart(base * Quat::from_rotation_z(0.4)) < 1e-4);
}

#[test]
fn an_event_comes_once_for_each_crossing_however_time_is_cut() {
    let events = [(0.0, "start"), (0.5, "middle"), (1.0, "end")].map(|(time, name)| ClipEvent::new(time, name));
    let heard = |steps: &[f64], speed: f32, looping: bool| {
        let (mut animator, mut heard) =
            (animator([hold("walk", &["leg"], 0.0).with_events(events.clone())]), String::new());
        let playback = animator.play("walk").unwrap();
        (playback.speed, playback.looping) = (speed, looping);
        for &step in steps {
            animator.advance(step);
            heard.extend(animator.events().filter_map(|(_, event)| event.name.chars().next()));
        }
        heard
    };
    for steps in [&[3.25][..], &[0.25; 13], &[0.0, 0.5, 0.0, 0.5, 1.0, 1.25], &[0.013; 250]] {
        assert_eq!(heard(steps, 1.0, true), "smesmesmes");
        assert_eq!(heard(steps, -1.0, true), "semsemsemse");
        assert_eq!(heard(steps, 1.0, false), "sme");
    }
}

#[test]
fn root_motion_leaves_the_pose_in_place_and_adds_up_across_loops() {
    for steps in [&[2.5][..], &[0.1; 25]] {
        let mut animator = animator([SkeletalClip::new("walk", [slide("hips", Vec3::Y, Vec3::new(0.0, 3.0, 4.0))])]);
        animator.set_root_motion(Some(RootMotion::new(HIPS)));
        animator.play("walk").unwrap();
        steps.iter().for_each(|&step| animator.advance(step));
        assert_near(local(&animator, HIPS).translation, Vec3::Y * 2.0);
        assert_near(animator.take_root_motion().translation, Vec3::Z * 10.0);
        assert_eq!(animator.take_root_motion(), Transform::IDENTITY);
    }
}

#[test]
fn a_root_that_turns_a_corner_in_each_loop_walks_a_square() {
    let corner =
        [slide("hips", Vec3::Y, Vec3::Y + Vec3::Z), turn("hips", Quat::IDENTITY, Quat::from_rotation_y(FRAC_PI_2))];
    let (mut animator, mut motion) = (animator([SkeletalClip::new("corner", corner)]), RootMotion::new(HIPS));
    motion.turns = true;
    animator.set_root_motion(Some(motion));
    animator.play("corner").unwrap();
    animator.advance(2.0);
    let travel = animator.take_root_motion();
    assert_near(travel.translation, Vec3::Z + Vec3::X);
    assert!(travel.rotation.apart(Quat::from_rotation_y(PI)) < 1e-4);
}

#[test]
fn a_clip_plays_on_another_skeleton_by_the_names_of_its_joints() {
    let clip = Arc::new(hold("foreign", &["tail", "leg"], 5.0));
    let mut animator = animator([]);
    animator.play(&clip).unwrap();
    assert_eq!([ARM, LEG].map(|joint| local(&animator, joint).translation), [Vec3::X, Vec3::Y * 5.0]);
}

#[test]
fn only_needed_joints_are_written_and_a_coarse_level_rests_the_small_ones() {
    let mut animator = animator([hold("up", &["arm", "hand", "leg"], 5.0)]);
    animator.play("up").unwrap();
    animator.set_needed([HAND]);
    let heights = |animator: &Animator| {
        let mut matrices = [Affine3A::ZERO; 4];
        animator.matrices(&mut matrices);
        matrices.map(|matrix| matrix.translation.y)
    };
    assert_eq!(heights(&animator), [1.0, 6.0, 11.0, 0.0]);
    animator.set_level(1);
    assert_eq!(heights(&animator), [1.0, 6.0, 6.0, 0.0]);
    animator.pin(ARM, Some(Transform::from_translation(Vec3::Y * 20.0)));
    assert_eq!(heights(&animator), [1.0, 21.0, 21.0, 0.0]);
}

#[test]
fn morph_weights_blend_from_their_rest() {
    let mut fist = JointTracks::new("hand");
    fist.morph_weights = vec![Some(Keys::linear(&[0.0], &[1.25]).unwrap())];
    let (mut animator, mut weights) = (animator([SkeletalClip::new("fist", [fist])]), [0.0]);
    animator.blend("fist", 0.5).unwrap();
    animator.morph_weights(&mut weights);
    assert_eq!(weights, [0.75]);
}

#[test]
fn a_pinned_morph_weight_follows_its_joint_into_another_version() {
    let mut earlier = animator([]);
    earlier.pin_morph_weight(HAND, 0, Some(0.5));
    let joints = ["face", "hand"].map(|name| {
        let mut joint = Joint::new(name, None, Transform::IDENTITY);
        joint.morph_weights = vec![0.25; 2];
        joint
    });
    let rig = Rig::new(Skeleton::new(joints).unwrap(), Vec::<SkeletalClip>::new());
    let (mut later, mut weights) = (Animator::new(Arc::new(rig)), [0.0; 4]);
    later.take_over(&earlier, |_| None);
    later.morph_weights(&mut weights);
    assert_eq!(weights, [0.25, 0.25, 0.5, 0.25]);
    later.pin_morph_weight(JointId(1), 0, None);
    later.morph_weights(&mut weights);
    assert_eq!(weights, [0.25; 4]);
}

#[test]
fn a_cut_and_a_reduced_clip_stay_on_the_curve() {
    let times: Vec<_> = (0..=400).map(|key| key as f32 / 100.0).collect();
    let mut tracks = JointTracks::new("arm");
    tracks.translation =
        Some(Keys::linear(&times, &Vec::from_iter(times.iter().map(|time| Vec3::X * time.sin()))).unwrap());
    tracks.rotation = Some(
        Keys::linear(&times, &Vec::from_iter(times.iter().map(|time| Quat::from_rotation_y(time.cos())))).unwrap(),
    );
    let clip = SkeletalClip::new("wave", [tracks]);
    let (cut, reduced) =
        (clip.cut("part", 1.005, 3.0), clip.reduced(Tolerance { distance: 0.01, angle: 0.002, factor: 0.0 }));
    let at = |clip: &SkeletalClip, time| clip.tracks()[0].sample(time, Transform::IDENTITY);
    assert!(reduced.tracks()[0].times().all(|times| times.len() < 50) && (cut.duration() - 1.995).abs() < 1e-6);
    for time in (0..1000).map(|step| step as f32 * 0.004) {
        let (full, few) = (at(&clip, time), at(&reduced, time));
        assert!(full.translation.apart(few.translation) <= 0.01 && full.rotation.apart(few.rotation) <= 0.002001);
        assert_near(at(&cut, time).translation, at(&clip, (time + 1.005).min(3.0)).translation);
    }
}

#[test]
fn packed_rotations_stay_within_028_degrees() {
    assert_eq!(PackedRotation::from(Quat::IDENTITY), PackedRotation(0xDFF7_FDFF));
    assert_eq!(Quat::from(PackedRotation(0xDFF7_FDFF)), Quat::IDENTITY);
    let mut random = Random(3);
    // The error is largest where all four components are alike.
    let worst = (0..400_000).map(|round| {
        let near_half = Quat::from_vec4((random.vector(0.01).extend(0.0) + 0.5).normalize());
        let rotation = if round % 2 == 0 { near_half } else { rotation(&mut random) };
        Quat::from(PackedRotation::from(rotation)).apart(rotation).to_degrees()
    });
    assert!((0.2..0.28).contains(&worst.fold(0.0, f32::max)));
}

#[test]
fn a_parent_must_come_first_and_be_finite() {
    let joint = |parent, x| Joint::new("joint", parent, Transform::from_translation(Vec3::X * x));
    assert_eq!(Skeleton::new([joint(Some(HIPS), 0.0)]), Err(SkeletonError::Parent(HIPS)));
    assert_eq!(Skeleton::new([joint(None, 0.0), joint(None, f32::NAN)]), Err(SkeletonError::NotFinite(ARM)));
}
