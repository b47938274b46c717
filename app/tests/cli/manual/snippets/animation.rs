use std::sync::Arc;

use kulisse::animation::*;
use kulisse::glam::{Affine3A, Quat, Vec3};

use crate::Result;

pub(crate) fn run() -> Result {
    let (time, dt, mut transform) = (0.25, 0.15, Transform::IDENTITY);
    let hop = Clip::builder()
        .position(Track::linear([(0.0, Vec3::ZERO), (0.5, Vec3::Y), (1.0, Vec3::ZERO)])?)
        .rotation(Track::linear([(0.0, Quat::IDENTITY), (1.0, Quat::from_rotation_y(1.5))])?)
        .build();
    hop.apply(hop.wrap(time), Channels::ALL, &mut transform);
    assert_eq!(transform.translation, Vec3::Y / 2.0);

    let mut fade = Tween::new(1.0_f32, 0.0, 0.3).with_curve(Interpolation::Eased(Family::Cubic, Ease::Out));
    let alpha = fade.advance(dt);
    fade.retarget(1.0, 0.3); // turns back from the current value
    assert_eq!((alpha, fade.value()), (0.125, 0.125));

    let slide = |name, way: Vec3| -> Result<_> {
        let mut tracks = JointTracks::new("Chest");
        tracks.translation = Some(Keys::linear(&[0.0, 1.0], &[Vec3::ZERO, way])?);
        Ok(SkeletalClip::new(name, [tracks]))
    };
    let (joints, clips) =
        ([Joint::new("Chest", None, Transform::IDENTITY)], [slide("Walk", Vec3::X)?, slide("Salute", Vec3::Y)?]);
    let (seconds, mut matrices) = (0.5, [Affine3A::IDENTITY]);
    let rig = Arc::new(Rig::new(Skeleton::new(joints)?, clips));
    let mut animator = Animator::new(rig);
    animator.play("Walk")?;
    // In each frame:
    animator.advance(seconds);
    animator.matrices(&mut matrices);
    assert!(Vec3::from(matrices[0].translation).abs_diff_eq(Vec3::X / 2.0, 1e-5));

    let chest = animator.skeleton().find("Chest").unwrap();
    let upper = animator.add_layer(Blending::Override);
    animator.layer_mut(upper).mask = Some(JointMask::subtree(animator.skeleton(), chest));
    animator.layer_mut(upper).cross_fade("Salute", 0.2)?;
    animator.advance(0.25);
    animator.matrices(&mut matrices);
    assert!(Vec3::from(matrices[0].translation).abs_diff_eq(Vec3::Y / 4.0, 1e-5));
    Ok(())
}
