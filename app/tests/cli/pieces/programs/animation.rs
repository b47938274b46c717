use kulisse_animation::glam::{Quat, Vec3};
use kulisse_animation::{Channels, Clip, Timeline, TimelineSettings, Track, TrackError, Transform};

fn main() -> Result<(), TrackError> {
    let slide = Track::linear([(0.0, Vec3::ZERO), (2.0, Vec3::X * 8.0)])?;
    let turn = Track::linear([(0.0, Quat::IDENTITY), (1.0, Quat::from_rotation_y(1.0))])?;
    let clip = Clip::builder().position(slide).rotation(turn).build();

    let mut timeline = Timeline::new(TimelineSettings::once(0.0, 2.0));
    timeline.start();
    timeline.advance(0.5);

    let mut transform = Transform::IDENTITY;
    clip.apply(timeline.time() as f32, Channels::ALL, &mut transform);
    assert_eq!(transform.translation, Vec3::X * 2.0);
    assert!(transform.rotation.abs_diff_eq(Quat::from_rotation_y(0.5), 1e-4));
    Ok(())
}
