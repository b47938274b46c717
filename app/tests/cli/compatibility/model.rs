//! `sail.kmodel`, which was converted from a glTF file with something in every record.

use std::f32::consts::{FRAC_PI_2, PI};

use kulisse::animation::{Joint, JointId, JointTracks, KeyCurve, Keys, Transform};
use kulisse::glam::{Affine2, Affine3A, Quat, Vec2, vec2, vec3, vec4};
use kulisse::resource::render::{Filter, Light, LightKind, Wrap};
use kulisse::resource::*;

use super::*;

const MAST: JointId = JointId(0);
const BOOM: JointId = JointId(1);

fn sail() -> Arc<Model> {
    open(&files(), "sail.kmodel")
}

#[test]
fn it_keeps_its_nodes() {
    let at = |x, y, z| Transform::from_translation(vec3(x, y, z));
    let mut joints = [
        Joint::new("mast", None, at(0.0, 1.0, 0.0)),
        Joint::new("boom", Some(MAST), at(0.0, 2.0, 0.0)),
        Joint::new("sail", None, Transform::IDENTITY),
        Joint::new("eye", None, at(1.0, 1.5, 8.0)),
        Joint::new("lamp", None, at(0.0, 4.0, 4.0)),
    ];
    joints[2].morph_weights = vec![0.25];
    (joints[4].rest.rotation, joints[4].rest.scale) = (Quat::from_xyzw(1.0, 0.0, 0.0, 0.0), Vec3::splat(2.0));
    let model = sail();
    assert_eq!(model.skeleton().joints(), joints);
    assert_eq!((&model.extras[..], model.frame_rate), (&[(Some(MAST), r#"{"wood":"oak"}"#.to_owned())][..], 30.0));
}

#[test]
fn it_keeps_its_clip() {
    let model = sail();
    let [clip] = model.rig.clips() else { panic!("it has not one clip") };
    assert_eq!((clip.name(), clip.duration(), clip.events()), ("tack", 2.0, &[][..]));

    // Packed rotations are off by less than 0.28°.
    let turn = clip.tracks()[1].rotation.as_ref().unwrap();
    assert_eq!((turn.curve(), turn.times()), (KeyCurve::Linear, &[0.0, 2.0][..]));
    for (key, angle) in turn.values().iter().zip([0.0, FRAC_PI_2]) {
        assert!(key.angle_between(Quat::from_rotation_y(angle)) < 0.28_f32.to_radians(), "{key}");
    }
    let mut tracks = ["mast", "boom", "sail"].map(JointTracks::new);
    let way = [Vec3::ZERO, Vec3::Y, Vec3::X, Vec3::ZERO, vec3(4.0, 1.0, 0.0), Vec3::ZERO];
    tracks[0].translation = Some(Keys::new(KeyCurve::Cubic, &[0.0, 2.0], &way).unwrap());
    tracks[1].rotation = Some(turn.clone());
    tracks[1].scale = Some(Keys::new(KeyCurve::Step, &[0.0, 1.0], &[Vec3::ONE, Vec3::splat(2.0)]).unwrap());
    tracks[2].morph_weights = vec![Some(Keys::linear(&[0.0, 2.0], &[0.0, 1.0]).unwrap())];
    assert_eq!(clip.tracks(), tracks);
}

#[test]
fn it_keeps_its_mesh_and_skin() -> Result<(), MeshError> {
    let mut gust = MorphTarget::default();
    (gust.name, gust.positions) = ("gust".into(), vec![Vec3::ZERO, 0.5 * Vec3::Z, Vec3::ZERO]);
    gust.normals = Some(vec![Vec3::ZERO, -0.25 * Vec3::X, Vec3::ZERO]);
    let shared = Influences::heaviest(&mut [(0, 0.75), (1, 0.25)]).unwrap();
    let mesh = Mesh::new(vec![Vec3::ZERO, 2.0 * Vec3::X, 3.0 * Vec3::Y], vec![0, 1, 2])?
        .with_normals(vec![Vec3::Z; 3])?
        .with_tangents(vec![vec4(1.0, 0.0, 0.0, -1.0); 3])?
        .with_texture_coordinates(vec![Vec2::Y, Vec2::ONE, Vec2::ZERO])?
        .with_second_coordinates(vec![vec2(0.25, 0.75), vec2(0.75, 0.75), vec2(0.25, 0.25)])?
        .with_colors(vec![Color::rgb(1.0, 0.0, 0.0), Color::rgb(0.0, 1.0, 0.0), Color::rgba(0.0, 0.0, 1.0, 0.5)])?
        .with_influences(vec![Influences::only(0), shared, Influences::only(1)])?
        .with_morph_target(gust)?;

    let bone = |joint, height: f32| Bone { joint, inverse_bind: Affine3A::from_translation(-height * Vec3::Y) };
    let mut part = Part::new(JointId(2), 0, 0);
    (part.bones, part.extras) = (vec![bone(MAST, 1.0), bone(BOOM, 3.0)], Some(r#"{"targetNames":["gust"]}"#.into()));
    let model = sail();
    assert_eq!(model.meshes, [Arc::new(mesh)]);
    assert_eq!(model.skins, [part.bones.clone()]);
    assert_eq!(model.parts, [part]);
    Ok(())
}

#[test]
fn it_keeps_its_material_and_image() {
    let model = sail();
    let image = model.materials[0].base_texture.as_ref().unwrap().image.clone();
    assert_eq!((image.name.as_str(), image.image.data()), ("checks", &quadrants(2)[..]));

    let [mut base, normal, mut occlusion] = [(); 3].map(|()| ModelTexture::new(image.clone()));
    (base.sampler.magnify, base.has_mipmaps) = (Filter::Nearest, false);
    (base.sampler.wrap_x, base.sampler.wrap_y) = (Wrap::ClampToEdge, Wrap::MirroredRepeat);
    base.transform = Affine2::from_scale_angle_translation(vec2(2.0, 4.0), 0.0, vec2(0.5, 0.25));
    occlusion.uses_second_coordinates = true;

    let mut cloth = ModelMaterial::default();
    (cloth.name, cloth.shading, cloth.extras) =
        ("cloth".into(), Shading::MetallicRoughness, Some(r#"{"weave":3}"#.into()));
    (cloth.alpha, cloth.alpha_cutoff, cloth.is_double_sided) = (AlphaMode::Mask, 0.3125, true);
    (cloth.base_texture, cloth.normal_texture, cloth.occlusion_texture) = (Some(base), Some(normal), Some(occlusion));
    (cloth.normal_scale, cloth.occlusion_strength) = (1.5, 0.375);
    let colors = &mut cloth.parameters;
    (colors.diffuse, colors.emissive) = (Color::rgba(1.0, 0.5, 0.25, 0.75), Color::rgb(0.0, 0.25, 0.5));
    (colors.ambient, colors.metallic, colors.roughness) = (Color::BLACK, 0.125, 0.625);
    assert_eq!(model.materials, [cloth]);
}

#[test]
fn it_keeps_its_camera_and_light() {
    let mut camera = ModelCamera::new(JointId(3), Lens::Perspective(0.75));
    (camera.name, camera.near, camera.far) = ("lens".into(), 0.5, 50.0);

    let (mut light, color) = (Light::default(), Color::rgb(2.0 / PI, 1.0 / PI, 0.0));
    (light.kind, light.diffuse, light.specular, light.attenuation) = (LightKind::Spot, color, color, Vec3::Z);
    (light.range, light.spot_inner, light.spot_cutoff) = (20.0, 0.25, 0.5);
    let mut light = ModelLight::new(JointId(4), light);
    light.name = "beam".into();

    let model = sail();
    assert_eq!((&model.cameras[..], &model.lights[..]), (&[camera][..], &[light][..]));
}
