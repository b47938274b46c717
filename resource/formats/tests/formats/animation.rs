use std::f32::consts::FRAC_PI_2;

use kulisse_animation::glam::{Vec3, Vec4};
use kulisse_animation::{Animation, Channel, Channels, Sample, Transform};

use crate::support::*;

/// The first of `keys` is on line 2.
fn file(keys: &[&str]) -> String {
    format!("<Animation>\n{}\n</Animation>", keys.join("\n"))
}

fn sample(keys: &[&str], channel: Channel, time: f32) -> Sample {
    faultless::<Animation>(file(keys)).clips()[0].sample(channel, time).unwrap()
}

#[track_caller]
fn assert_turns_x_into(keys: &[&str], time: f32, expected: Vec3) {
    let mut transform = Transform::IDENTITY;
    faultless::<Animation>(file(keys)).clips()[0].apply(time, Channels::ALL, &mut transform);
    let turned = transform.rotation * Vec3::X;
    assert!(turned.abs_diff_eq(expected, 1e-5), "{turned}");
}

#[test]
fn every_tag_drives_its_own_channel() {
    let color = Sample::Color(Vec4::new(1.0, 0.0, 2.0, 0.5));
    for &channel in Channel::ALL.iter().filter(|&&channel| channel != Channel::Rotation) {
        let (attributes, expected) = match channel {
            Channel::Active | Channel::Visible => ("value='on'", Sample::Bool(true)),
            Channel::Index | Channel::DepthOrder => ("value='-3'", Sample::Int(-3)),
            Channel::Position => ("posY='2'", Sample::Vector(Vec3::new(0.0, 2.0, 0.0))),
            Channel::Scale => ("scaleX='2' scaleZ='3'", Sample::Vector(Vec3::new(2.0, 1.0, 3.0))),
            _ if channel.name().ends_with("COLOR") => ("color='255i, 0h, 2f, 0.5'", color),
            _ => ("value='0.25'", Sample::Float(0.25)),
        };
        let key = format!("<{}Key {attributes}/>", format!("{channel:?}").replace("Scale", "Scaling"));
        assert_eq!(sample(&[&key], channel, 0.0), expected, "{key}");
    }
}

#[test]
fn keys_are_sorted_and_have_the_default_curve_of_their_tag() {
    let keys = [
        "<IndexKey time='1' value='8'/>",
        "<VisibleKey value='no'/>",
        "<IndexKey value='0'/>",
        "<VisibleKey time='1' value='yes'/>",
    ];
    assert_eq!(sample(&keys, Channel::Index, 0.8), Sample::Int(6));
    assert_eq!(sample(&keys, Channel::Visible, 0.8), Sample::Bool(false));
}

#[test]
fn a_key_names_the_curve_to_the_next() {
    // The Bézier's time runs evenly, and halfway its value is (3 * 1 + 3 * 0.5 + 1) / 8.
    let bezier = "CUBIC_BEZIER' startWeight='0.25' startDelta='1' endWeight='-0.25' endDelta='-0.5";
    for (curve, expected) in [(" ease_in", 0.125), ("HERMITE_EASE_IN", 0.3125), ("CUBIC_BEZIER", 0.5), (bezier, 0.6875)]
    {
        let keys = [&format!("<VolumeKey value='0' interpolation='{curve}'/>"), "<VolumeKey time='1' value='1'/>"];
        let found = sample(&keys, Channel::Volume, 0.5);
        assert!(matches!(found, Sample::Float(value) if (value - expected).abs() < 1e-4), "{curve}: {found:?}");
    }
}

#[test]
fn rotations_come_in_every_form() {
    assert_turns_x_into(&["<RotationKey angleX='90deg' angleZ='90deg'/>"], 0.0, Vec3::Y);
    assert_turns_x_into(&["<RotationKey angleX='90deg' angleZ='90deg' rotationOrder='XYZ'/>"], 0.0, Vec3::Z);
    assert_turns_x_into(
        &["<RotationXKey value='90deg' rotationOrder='XYZ'/>", "<RotationZKey value='90d'/>"],
        0.0,
        Vec3::Z,
    );
    assert_turns_x_into(&[&format!("<RotationKey axisY='5' angle='{FRAC_PI_2}'/>")], 0.0, -Vec3::Z);
    assert_turns_x_into(
        &["<RotationKey axisZ='-1'/>", "<RotationKey time='1' axisZ='-1' angle='360deg'/>"],
        0.25,
        -Vec3::Y,
    );
    assert_turns_x_into(&["<RotationKey quatR='2' quatZ='2'/>"], 0.0, Vec3::Y);
    assert_turns_x_into(&["<RotationKey quatR='1' quatZ='1' quatK='-1'/>"], 0.0, -Vec3::Y);
    assert_turns_x_into(&["<RotationKey/>", "<RotationKey time='1' quatR='1' quatJ='1'/>"], 0.0, Vec3::X);
}

#[test]
fn clips_have_their_own_names_times_and_keys() {
    let animation = faultless::<Animation>(file(&[
        "<Clip name='blink' startTime='1' endTime='4'><AlphaKey time='2' value='1'/></Clip>",
        "<Clip><BlendFactorKey time='5' index='3' value='0.5'/><BlendFactorKey time='7' value='1'/></Clip>",
    ]));
    let clips: Vec<_> = animation.clips().iter().map(|clip| (clip.name(), clip.start(), clip.end())).collect();
    assert_eq!(clips, [(Some("blink"), 1.0, 4.0), (None, 5.0, 7.0)]);
    assert_eq!([3, 0, 1].map(|index| animation.clips()[1].blend_factor(index, 6.0)), [Some(0.5), Some(1.0), None]);
    assert_eq!(faultless::<Animation>("<Animation endTime='3'/>").clips()[0].end(), 3.0);
}

#[test]
fn every_fault_is_reported_in_its_place() {
    let text = file(&[
        "<ScaleKey/>",
        "<PositionKey time='NaN' posX='1,5' posy='1'/>",
        "<PositionKey interpolation='EASE_INN' startDelta='1'/>",
        "<PositionKey interpolation='CUBIC_BEZIER'/>",
        "<VisibleKey/>",
        "<RotationKey angleX='1' quatR='1'/>",
        "<RotationKey angle='1'/>",
        "<Clip name='a' startTime='2' endTime='1'/>",
        "<Clip name='a'/>",
    ]);
    let diagnostics = Setting::default().load(&text).1;
    let expected = [
        "2:2 warning unknown-tag",
        "3:36 warning unknown-attribute",
        "3:20 error bad-value",
        "3:31 error bad-value",
        "4:29 error bad-value",
        "4:39 warning bad-value",
        "5:14 warning bad-value",
        "6:2 error missing-attribute",
        "7:25 error bad-value",
        "8:14 error bad-value",
        "3:2 error bad-xml",
        "10:13 error duplicate-id",
        "9:39 warning bad-value",
    ];
    assert_eq!(summary(&diagnostics), expected);
    for (index, name) in [(0, "ScalingKey"), (1, "posY"), (4, "EASE_IN")] {
        assert_eq!(diagnostics[index].help(), Some(format!("did you mean `{name}`?").as_str()));
    }
    survives_damage(text.as_bytes());
}
