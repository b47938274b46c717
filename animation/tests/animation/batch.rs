use std::sync::Arc;

use fearless_simd::dispatch;
use kulisse_animation::glam::{Quat, Vec3};
use kulisse_animation::*;

use crate::random::Random;

const RESTING: Transform = Transform {
    translation: Vec3::splat(-0.0),
    rotation: Quat::from_xyzw(0.5, 0.5, 0.5, 0.5),
    scale: Vec3::splat(9.0),
};

/// Keys that are evenly spaced, uneven, crowded or at one time.
fn random_track<T: Interpolate>(random: &mut Random, mut value: impl FnMut(&mut Random) -> T) -> Track<T> {
    let (mut time, count, eased) = (random.pick(&[-1.0, 0.0, 0.3]), 1 + random.below(24), random.one_in(2));
    let keys = (0..count).map(|_| {
        time += random.pick(&[0.0, 1e-3, 2e-3, 1.0 / 30.0, 0.125, 0.125, 0.71]);
        let curve = if eased { random.below(39) as u8 } else { random.pick(&[0, 1, 1, 1]) };
        Key::new(time, value(random), Interpolation::from_number(curve).unwrap())
    });
    Track::new(keys).unwrap()
}

fn random_rotations(random: &mut Random) -> RotationTrack {
    let (fixed, order, axis) = (random.vector(2.0), random.pick(RotationOrder::ALL), random.below(3));
    match random.below(5) {
        0 => random_track(random, |random| Quat::from_scaled_axis(random.vector(4.0))).into(),
        1 => random_track(random, |random| AxisAngle::new(fixed, random.signed(15.0))).into(),
        2 => random_track(random, |random| AxisAngle::new(random.vector(1.0), random.signed(7.0))).into(),
        3 => random_track(random, |random| EulerAngles::new(random.vector(7.0), order)).into(),
        _ => random_track(random, |random| {
            let mut angles = fixed;
            angles[axis] = random.signed(15.0);
            EulerAngles::new(angles, random.pick(RotationOrder::ALL))
        })
        .into(),
    }
}

/// A clip, and the times of its position keys.
fn random_clip(random: &mut Random) -> (Arc<Clip>, Vec<f32>) {
    let positions = random_track(random, |random| random.vector(5.0));
    let times = positions.keys().iter().map(|key| key.time).collect();
    let mut builder = Clip::builder().position(positions).rotation(random_rotations(random));
    if !random.one_in(3) {
        builder = builder.scale(random_track(random, |random| random.vector(2.0)));
    }
    if random.one_in(8) {
        builder = builder.position_component(Axis::Y, random_track(random, |random| random.signed(3.0)));
    }
    if random.one_in(3) {
        builder = builder.start(random.signed(1.0)).end(1.0 + random.signed(2.0));
    }
    (Arc::new(builder.build()), times)
}

fn sample_all(table: &ClipTable, set: InstructionSet, players: &[Option<Player>], clocks: &[f32]) -> Vec<Transform> {
    let mut blocks = vec![PlayerBlock::EMPTY; players.len().div_ceil(LANES)];
    let mut out = vec![TransformBlock::IDENTITY; blocks.len()];
    for (index, &player) in players.iter().enumerate() {
        blocks[index / LANES].set(index % LANES, player);
        out[index / LANES].set(index % LANES, RESTING);
    }
    table.sample(set, &blocks, clocks, &mut out);
    (0..players.len()).map(|index| out[index / LANES].get(index % LANES)).collect()
}

fn bits(transform: &Transform) -> Vec<u32> {
    let parts = [&transform.translation.to_array()[..], &transform.rotation.to_array(), &transform.scale.to_array()];
    parts.concat().into_iter().map(f32::to_bits).collect()
}

#[test]
fn every_instruction_set_agrees_with_the_clip_in_any_lane() {
    for seed in 0..60 {
        let random = &mut Random(seed);
        let clips: Vec<_> = (0..12).map(|_| random_clip(random)).collect();
        let clocks = [0.0, random.signed(3.0), random.signed(1.0)];
        let mut table = ClipTable::default();
        let (mut players, mut expected) = (Vec::new(), Vec::new());
        for _ in 0..1003 {
            let (clip, key_times) = &clips[random.below(clips.len())];
            let channels =
                if random.one_in(3) { Channels::from_bits(random.below(1 << 24) as u32) } else { Channels::ALL };
            let mut player = Player::new(table.insert(clip, channels), random.below(3) as u32);
            (player.speed, player.offset, player.looping) = (random.signed(2.0), random.signed(4.0), random.one_in(2));
            if random.one_in(3) {
                let key = random.pick(key_times);
                (player.clock, player.looping) = (0, false);
                player.offset = random.pick(&[key, key.next_down(), key + 5e-4]);
            }
            let time = clocks[player.clock as usize] * player.speed + player.offset;
            // Wrapping rounds, which a steep curve magnifies, so such times are compared as a small interval.
            let (time, slack) = if player.looping { (clip.wrap(time), 1e-6) } else { (time, 0.0) };
            let playing = !random.one_in(10);
            players.push(playing.then_some(player));
            expected.push([time - slack, time, time + slack].map(|time| {
                let mut transform = RESTING;
                clip.apply(time, if playing { channels } else { Channels::NONE }, &mut transform);
                bits(&transform)
            }));
        }
        for set in InstructionSet::available() {
            let actual: Vec<_> = sample_all(&table, set, &players, &clocks).iter().map(bits).collect();
            for (index, (actual, expected)) in actual.iter().zip(&expected).enumerate() {
                for (row, resting) in bits(&RESTING).into_iter().enumerate() {
                    let [early, wanted, late] = [0, 1, 2].map(|moment| f32::from_bits(expected[moment][row]));
                    let (got, tolerance) =
                        (f32::from_bits(actual[row]), 2e-5 + (early - wanted).abs() + (late - wanted).abs());
                    assert!(
                        (got - wanted).abs() <= tolerance,
                        "{set:?}, seed {seed}, {index}.{row}: {got}, not {wanted}"
                    );
                    assert!(wanted.to_bits() != resting || actual[row] == resting);
                }
            }
            let reversed: Vec<_> = players.iter().rev().copied().collect();
            assert!(sample_all(&table, set, &reversed, &clocks).iter().rev().map(bits).eq(actual));
        }
    }
}

#[test]
fn the_final_pose_is_exact() {
    let random = &mut Random(7);
    for _ in 0..300 {
        let (clip, _) = random_clip(random);
        let mut table = ClipTable::default();
        let index = table.insert(&clip, Channels::ALL);
        let clocks = [clip.end(), clip.end() + 0.1, f32::INFINITY];
        let players = [0, 1, 2].map(|clock| Some(Player::new(index, clock)));
        let mut last = RESTING;
        clip.apply(clip.end(), Channels::ALL, &mut last);
        for set in InstructionSet::available() {
            assert_eq!(sample_all(&table, set, &players, &clocks), [last; 3]);
        }
    }
}

#[test]
fn a_loop_begins_again_exactly_at_its_end() {
    let clip = Arc::new(Clip::builder().position(Track::linear([(0.5, Vec3::ZERO), (1.5, Vec3::X)]).unwrap()).build());
    let mut table = ClipTable::default();
    let mut player = Player::new(table.insert(&clip, Channels::ALL), 0);
    player.looping = true;
    for set in InstructionSet::available() {
        for (time, x) in [(0.5, 0.0), (1.5, 0.0), (1000.5, 0.0), (-0.5, 0.0), (0.25, 0.75), (1000.75, 0.25)] {
            assert_eq!(sample_all(&table, set, &[Some(player)], &[time])[0].translation.x, x);
        }
    }
}

#[test]
fn odd_times_and_keys_give_a_pose_of_the_clip() {
    let odd = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, f32::MIN, 1e-45, 0.0, -0.0, 1.0, 1e20];
    let mut table = ClipTable::default();
    let mut players = Vec::new();
    for (first, last) in [(0.0, 0.0), (0.0, 1e-45), (0.0, 3e-39), (f32::MIN, f32::MAX), (1e20, f32::MAX), (0.0, 1.0)] {
        let clip = Clip::builder().position(Track::linear([(first, Vec3::ONE), (last, Vec3::splat(2.0))]).unwrap());
        let index = table.insert(&Arc::new(clip.build()), Channels::ALL);
        for clock in (0..odd.len() as u32).chain([u32::MAX]) {
            for (speed, looping) in odd.into_iter().flat_map(|speed| [(speed, false), (speed, true)]) {
                let mut player = Player::new(index, clock);
                (player.speed, player.looping) = (speed, looping);
                players.push(Some(player));
            }
        }
    }
    for set in InstructionSet::available() {
        for (transform, player) in sample_all(&table, set, &players, &odd).iter().zip(&players) {
            assert!((1.0..=2.0001).contains(&transform.translation.x), "{set:?} {player:?} {transform:?}");
        }
        assert!(sample_all(&ClipTable::default(), set, &players, &[]).iter().all(|&transform| transform == RESTING));
    }
}

#[test]
fn a_clip_is_baked_once_for_each_choice_of_its_tracks() {
    let still = Track::linear([(0.0, Vec3::ONE)]).unwrap();
    let clip = Arc::new(Clip::builder().position(still.clone()).scale(still).build());
    let mut table = ClipTable::default();
    let whole = table.insert(&clip, Channels::ALL);
    assert_eq!(table.insert(&clip, Channels::POSITION | Channels::SCALE), whole);
    assert_ne!(table.insert(&clip, Channels::SCALE), whole);
    assert_ne!(table.insert(&Arc::new(Clip::clone(&clip)), Channels::ALL), whole);
}

#[test]
fn a_player_block_returns_what_it_was_given() {
    let mut player = Player::new(ClipTable::default().insert(&Arc::new(Clip::builder().build()), Channels::ALL), 4);
    (player.speed, player.offset, player.looping) = (2.0, 3.0, true);
    let mut block = PlayerBlock::EMPTY;
    block.set(7, Some(player));
    assert_eq!((block.get(7), block.get(6), block.playing()), (Some(player), None, 0x80));
    assert_eq!(block.clocks(), &[0, 0, 0, 0, 0, 0, 0, 4]);
    block.set(7, None);
    assert_eq!(block, PlayerBlock::EMPTY);
}

#[test]
fn rows_transpose_to_columns_and_back() {
    let rows: [[f32; 4]; 8] = std::array::from_fn(|lane| std::array::from_fn(|column| (10 * lane + column) as f32));
    for set in InstructionSet::available() {
        let (columns, restored) = dispatch!(set.level(), simd => {
            let columns = wide::to_columns(simd, rows.each_ref());
            (columns.map(|column| *column), wide::to_rows(simd, columns).map(|row| *row))
        });
        assert_eq!(columns, std::array::from_fn(|column| rows.map(|row| row[column])), "{set:?}");
        assert_eq!(restored, rows, "{set:?}");
    }
}
