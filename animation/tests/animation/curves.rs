use kulisse_animation::glam::{Quat, Vec3};
use kulisse_animation::{Bezier, Interpolation, Key, Track, Tween};

fn named(name: &str) -> Interpolation {
    Interpolation::from_name(name).unwrap()
}

#[test]
fn every_easing_curve_has_its_number_and_its_value() {
    let at_three_tenths = [
        ("EASE", [0.027, 0.657, 0.108, 0.468]),
        ("SMOOTHSTEP", [0.1215, 0.4365, 0.216, 0.396]),
        ("SMOOTHERSTEP", [0.053224, 0.529661, 0.16308, 0.44208]),
        ("EASE_QUART", [0.0081, 0.7599, 0.0648, 0.4872]),
        ("EASE_EXPONENTIAL", [0.006185, 0.867375, 0.032646, 0.492821]),
        ("EASE_CIRCULAR", [0.046061, 0.714143, 0.1, 0.458258]),
        ("EASE_BACK", [-0.215705, 1.223312, -0.177317, 0.658211]),
        ("EASE_ELASTIC", [-0.001222, 0.876539, -0.009657, 0.49257]),
        ("EASE_BOUNCE", [0.08325, 0.680625, 0.054, 0.3635]),
    ];
    let mut number = 2;
    for (family, values) in at_three_tenths {
        for (suffix, expected) in ["IN", "OUT", "IN_OUT", "OUT_IN"].into_iter().zip(values) {
            let curve = named(&format!("{family}_{suffix}"));
            assert_eq!(curve.number(), number);
            assert!((curve.apply(0.3) - expected).abs() < 2e-6, "{curve:?}: {}", curve.apply(0.3));
            if suffix.contains('_') {
                assert!((curve.apply(0.7) - (1.0 - expected)).abs() < 2e-6, "{curve:?} is not symmetric");
            }
            number += 1;
        }
    }
}

#[test]
fn the_small_hops_of_the_bounce_have_their_heights() {
    let bounce = named("EASE_BOUNCE_OUT");
    assert!((bounce.apply(0.8) - (4356.0 / 361.0 * 0.64 - 35442.0 / 1805.0 * 0.8 + 16061.0 / 1805.0)).abs() < 1e-5);
    assert!((bounce.apply(0.95) - 0.973).abs() < 1e-6);
}

#[test]
fn curves_run_from_zero_to_one_and_clamp_their_argument() {
    for curve in (1..39).map(|number| Interpolation::from_number(number).unwrap()) {
        assert_eq!([f32::NAN, -1.0, 0.0, 1.0, 2.0].map(|x| curve.apply(x)), [0.0, 0.0, 0.0, 1.0, 1.0]);
        assert!(curve.apply(1e-6).abs() < 0.01 && (curve.apply(1.0 - 1e-6) - 1.0).abs() < 0.01, "{curve:?}");
    }
    assert_eq!(Interpolation::Constant.apply(0.99), 0.0);
}

#[test]
fn names_and_numbers_round_trip() {
    assert_eq!(Interpolation::names().len(), 39);
    for (number, name) in (0..).zip(Interpolation::names()) {
        let curve = named(&name.to_lowercase());
        assert_eq!((curve.name(), Some(curve)), (*name, Interpolation::from_number(number)));
    }
    assert_eq!(named("Hermite_Ease_Out_In"), named("SMOOTHSTEP_OUT_IN"));
    assert_eq!((Interpolation::from_name("SMOOTHSTEP"), Interpolation::from_number(39)), (None, None));
}

#[test]
fn bezier_curves_shape_floats_and_leave_vectors_linear() {
    // At the parameter ½ the weights are 1/8, 3/8, 3/8 and 1/8: time 0.59375 of the way, value 4.5.
    let curve = Interpolation::CubicBezier(Bezier::new(0.5, 4.0, -0.25, 0.0));
    let floats = Track::new([Key::new(1.0, 2.0_f32, curve), Key::linear(3.0, 4.0)]).unwrap();
    assert!((floats.sample(2.1875) - 4.5).abs() < 1e-6);
    let vectors = Track::new([Key::new(0.0, Vec3::ZERO, curve), Key::linear(1.0, Vec3::ONE)]).unwrap();
    assert_eq!(vectors.sample(0.25), Vec3::splat(0.25));
    let straight = Track::new([Key::new(0.0, 0.0_f32, named("CUBIC_BEZIER")), Key::linear(1.0, 8.0)]).unwrap();
    assert!((straight.sample(0.25) - 2.0).abs() < 1e-6);
}

#[test]
fn tweens_end_exactly_and_turn_without_a_jump() {
    let mut frame = Tween::new(0, 10, 1.0);
    assert_eq!([0.25, f64::NAN, -3.0, f64::INFINITY].map(|seconds| frame.advance(seconds)), [2, 2, 2, 10]);
    frame.rewind();
    assert_eq!((frame.value(), frame.is_finished()), (0, false));

    let mut slide = Tween::new(Vec3::ZERO, Vec3::X, 2.0);
    slide.advance(1.0);
    slide.retarget(Vec3::Y, 1.0);
    assert_eq!([slide.value(), slide.advance(0.5)], [Vec3::new(0.5, 0.0, 0.0), Vec3::new(0.25, 0.5, 0.0)]);

    let mut turn = Tween::new(Quat::IDENTITY, Quat::from_rotation_z(2.0), 1.0).with_curve(named("EASE_IN"));
    assert!(turn.advance(0.5).abs_diff_eq(Quat::from_rotation_z(0.25), 1e-6));
    assert_eq!(Tween::new(1.0, 2.0, f64::NAN).value(), 2.0);
}
