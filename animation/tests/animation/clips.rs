use kulisse_animation::glam::{Quat, Vec3};
use kulisse_animation::{Animation, Axis, Channel, Channels, Clip, RotationOrder, Sample, Track, Transform};

fn ramp(start: f32, end: f32) -> Track<f32> {
    Track::linear([(start, start), (end, end)]).unwrap()
}

#[test]
fn channels_have_the_bits_of_the_file_format() {
    let bits = [Channel::Active, Channel::AmbientColor, Channel::Position, Channel::ScaleZ].map(Channels::from);
    assert_eq!(bits.map(Channels::bits), [1, 1 << 7, 1 << 11, 1 << 23]);
    assert_eq!(Channels::from_bits(u32::MAX), Channels::ALL);
    assert!(Channels::ALL.iter().eq(Channel::ALL.iter().copied()));
    let names: Vec<_> = (Channels::SCALE - Channel::ScaleY).iter().map(Channel::name).collect();
    assert_eq!(names, ["SCALE", "SCALE_X", "SCALE_Z"]);
    assert!((Channels::POSITION & Channels::ROTATION).is_empty());
}

#[test]
fn the_range_defaults_to_the_keys_and_clamps_the_time() {
    let builder = Clip::builder().volume(ramp(2.0, 5.0)).alpha(ramp(1.0, 3.0));
    let range = |clip: Clip| (clip.start(), clip.end());
    assert_eq!(range(builder.clone().build()), (1.0, 5.0));
    assert_eq!(range(builder.clone().start(7.0).build()), (7.0, 7.0));
    assert_eq!(range(Clip::builder().end(f32::NAN).build()), (0.0, 0.0));

    let clip = builder.start(2.5).end(4.0).build();
    for (time, volume) in [(f32::NAN, 2.5), (0.0, 2.5), (3.5, 3.5), (9.0, 4.0)] {
        assert_eq!(clip.sample(Channel::Volume, time), Some(Sample::Float(volume)));
    }
    assert_eq!(clip.sample(Channel::Alpha, 9.0), Some(Sample::Float(3.0)));
    assert_eq!(clip.sample(Channel::Time, 0.0), None);
}

#[test]
fn wrapping_repeats_in_both_directions() {
    let clip = Clip::builder().start(1.0).end(3.0).build();
    assert_eq!([1.5, 3.0, 7.5, 0.5, f32::INFINITY].map(|time| clip.wrap(time)), [1.5, 1.0, 1.5, 2.5, 1.0]);
    assert_eq!(Clip::builder().start(2.0).build().wrap(5.0), 2.0);
}

#[test]
fn components_come_after_whole_vectors_and_the_rest_is_kept() {
    let clip = Clip::builder()
        .position(Track::linear([(0.0, Vec3::splat(7.0))]).unwrap())
        .position_component(Axis::Y, ramp(0.0, 2.0))
        .scale_component(Axis::Z, ramp(0.0, 2.0))
        .rotation_component(Axis::X, ramp(0.0, 2.0))
        .rotation_component(Axis::Z, ramp(0.0, 2.0))
        .rotation_order(RotationOrder::Xyz)
        .build();
    let before = Transform { translation: Vec3::ZERO, rotation: Quat::from_rotation_y(1.0), scale: Vec3::splat(3.0) };

    let mut all = before;
    clip.apply(0.5, Channels::ALL, &mut all);
    assert_eq!((all.translation, all.scale), (Vec3::new(7.0, 0.5, 7.0), Vec3::new(3.0, 3.0, 0.5)));
    assert!(all.rotation.abs_diff_eq(Quat::from_rotation_x(0.5) * Quat::from_rotation_z(0.5), 1e-6));

    let mut masked = before;
    clip.apply(0.5, Channel::Position.into(), &mut masked);
    assert_eq!(masked, Transform { translation: Vec3::splat(7.0), ..before });
}

#[test]
fn blend_factors_have_a_track_each() {
    let clip = Clip::builder().blend_factor(9, ramp(0.0, 4.0)).blend_factor(2, ramp(0.0, 1.0)).build();
    assert_eq!([2, 3, 9].map(|index| clip.blend_factor(index, 3.0)), [Some(1.0), None, Some(3.0)]);
    assert_eq!(clip.sample(Channel::BlendFactor, 3.0), Some(Sample::Float(1.0)));
}

#[test]
fn an_animation_finds_its_clips_by_name() {
    let animation = Animation::new([Clip::builder().build(), Clip::builder().name("walk").end(2.0).build()]).unwrap();
    assert_eq!(animation.clip_named("walk"), Some(&animation.clips()[1]));
    assert_eq!(animation.clip_named("run"), None);
    assert_eq!(Animation::new(Vec::<Clip>::new()), None);
}
