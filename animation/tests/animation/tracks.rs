use std::f32::consts::{FRAC_PI_2, PI, TAU};

use kulisse_animation::glam::{Quat, Vec3, Vec4};
use kulisse_animation::{AxisAngle, EulerAngles, Interpolation, Key, RotationOrder, RotationTrack, Track, TrackError};

use crate::random::Random;

#[track_caller]
fn assert_turns_like(actual: Quat, expected: Quat, tolerance: f32) {
    assert!(actual.abs_diff_eq(expected, tolerance) || actual.abs_diff_eq(-expected, tolerance), "{actual} {expected}");
}

#[test]
fn bad_keys_are_refused_with_their_index() {
    assert_eq!(Track::<f32>::new([]), Err(TrackError::Empty));
    assert_eq!(Track::linear([(1.0, 0), (f32::NAN, 0)]), Err(TrackError::NonFiniteTime { key: 1 }));
    assert_eq!(Track::linear([(0.0, Vec3::INFINITY)]), Err(TrackError::NonFiniteValue { key: 0 }));
    assert_eq!(Track::linear([(0.0, AxisAngle::new(Vec3::X, f32::NAN))]), Err(TrackError::NonFiniteValue { key: 0 }));
}

#[test]
fn the_outer_keys_hold() {
    let track = Track::linear([(3.0, 0.7), (1.0, 0.1)]).unwrap();
    assert_eq!([f32::NAN, -9.0, 1.0, 3.0, f32::INFINITY].map(|time| track.sample(time)), [0.1, 0.1, 0.1, 0.7, 0.7]);
    assert_eq!(Track::linear([(1.0, 5)]).unwrap().sample(7.0), 5);
}

#[test]
fn of_two_keys_at_one_time_the_later_applies_from_then_on() {
    let track = Track::linear([(1.0, 20.0), (0.0, 2.0), (-0.0, 10.0), (-1.0, 0.0)]).unwrap();
    assert_eq!([-0.5, 0.0, 0.5].map(|time| track.sample(time)), [1.0, 10.0, 15.0]);
}

#[test]
fn bools_and_constant_keys_step() {
    let flags = Track::linear([(0.0, false), (1.0, true)]).unwrap();
    assert_eq!([0.99, 1.0].map(|time| flags.sample(time)), [false, true]);
    let steps = Track::new([Key::new(0.0, 1.0, Interpolation::Constant), Key::linear(1.0, 2.0)]).unwrap();
    assert_eq!([0.99, 1.0].map(|time| steps.sample(time)), [1.0, 2.0]);
}

#[test]
fn integers_round_down_over_their_whole_range() {
    let frames = Track::linear([(0.0, 0), (1.0, 10)]).unwrap();
    for frame in 0..10 {
        assert_eq!([0.0, 0.99].map(|into| frames.sample((frame as f32 + into) / 10.0)), [frame; 2]);
    }
    assert_eq!(Track::linear([(0.0, 0), (1.0, -2)]).unwrap().sample(0.25), -1);
    let all = Track::linear([(0.0, i32::MIN), (1.0, i32::MAX)]).unwrap();
    assert_eq!([0.0, 0.5, 0.75, 1.0].map(|time| all.sample(time)), [i32::MIN, -1, (1 << 30) - 1, i32::MAX]);
    assert_eq!(Track::linear([(0.0, i32::MAX - 3), (3.0, i32::MAX)]).unwrap().sample(2.5), i32::MAX - 1);
}

#[test]
fn values_overshoot_and_do_not_overflow() {
    let back = Interpolation::from_name("EASE_BACK_OUT").unwrap();
    let color = Track::new([Key::new(0.0, Vec4::ZERO, back), Key::linear(1.0, Vec4::ONE)]).unwrap();
    assert!(color.sample(0.3).abs_diff_eq(Vec4::splat(1.223312), 1e-5));
    assert_eq!(Track::linear([(f32::MIN, Vec3::MIN), (f32::MAX, Vec3::MAX)]).unwrap().sample(0.0), Vec3::ZERO);
}

#[test]
fn quaternions_take_the_short_arc_at_an_even_pace() {
    let about_y = |degrees: f32| Quat::from_rotation_y(degrees.to_radians());
    let track = Track::linear([(0.0, about_y(10.0) * 1e30), (1.0, -about_y(170.0) * 1e-30)]).unwrap();
    assert_turns_like(track.sample(0.25), about_y(50.0), 1e-6);
    assert_eq!(Track::linear([(0.0, Quat::from_array([0.0; 4]))]).unwrap().sample(0.0), Quat::IDENTITY);
}

#[test]
fn axis_and_euler_keys_keep_full_turns() {
    let spin = Track::linear([(0.0, AxisAngle::new(Vec3::ZERO, 0.0)), (1.0, AxisAngle::new(Vec3::Z * 5.0, TAU))]);
    assert!((RotationTrack::from(spin.unwrap()).sample(0.25) * Vec3::X).abs_diff_eq(Vec3::Y, 1e-6));

    let to = EulerAngles::new(Vec3::new(2.0 * TAU, 0.0, 4.0 * TAU), RotationOrder::Xyz);
    let tumble = RotationTrack::from(Track::linear([(0.0, EulerAngles::default()), (1.0, to)]).unwrap());
    assert_turns_like(tumble.sample(0.125), Quat::from_rotation_z(PI) * Quat::from_rotation_x(FRAC_PI_2), 1e-6);
}

#[test]
fn opposite_axes_give_a_rotation_halfway() {
    let track = Track::linear([(0.0, AxisAngle::new(Vec3::X, 1.0)), (1.0, AxisAngle::new(-Vec3::X, 1.0))]).unwrap();
    assert_turns_like(track.sample(0.5).to_quat(), Quat::from_rotation_x(1.0), 1e-6);
}

#[test]
fn rotation_orders_multiply_as_they_are_spelt_and_invert() {
    let mut random = Random(1);
    for &order in RotationOrder::ALL {
        let axes: Vec<_> = order.name().bytes().map(|letter| usize::from(letter - b'X')).collect();
        for round in 0..200 {
            let mut angles = random.vector(PI);
            if round % 2 == 0 {
                angles[axes[1]] = random.pick(&[FRAC_PI_2, -FRAC_PI_2]);
            }
            let product = axes.iter().map(|&axis| Quat::from_axis_angle(Vec3::AXES[axis], angles[axis])).product();
            assert_turns_like(order.to_quat(angles), product, 1e-6);
            assert!(angles[axes[1]].abs() > 1.5 || order.to_angles(product).abs_diff_eq(angles, 1e-4));
            assert_turns_like(order.to_quat(order.to_angles(product)), product, 1e-5);
        }
    }
}

#[test]
fn angles_near_gimbal_lock_still_give_their_rotation() {
    let mut random = Random(2);
    for _ in 0..2000 {
        let nearness = random.pick(&[1e-6, 1e-5, 1e-4, 1e-3]);
        let middle = random.pick(&[FRAC_PI_2, -FRAC_PI_2]) + random.signed(nearness);
        let rotation = RotationOrder::Zyx.to_quat(random.vector(PI).with_y(middle));
        assert_turns_like(RotationOrder::Zyx.to_quat(RotationOrder::Zyx.to_angles(rotation)), rotation, 1e-5);
    }
}
