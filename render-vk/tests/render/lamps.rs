//! The metallic-roughness program under the lamps of its pass, against the specification's formulas.

use std::f32::consts::FRAC_PI_3;

use glam::{Affine3A, Mat4, Vec2, Vec3, vec3};
use kulisse_resource::Color;
use kulisse_resource::render::{Blend, Camera, Faces, Lamp, Light, LightKind, RenderError, ShadowView};

use crate::gltf::*;
use crate::stage::*;

fn spot(light: Light, direction: Vec3, inner: f32, outer: f32) -> Light {
    let mut light = light;
    (light.kind, light.direction, light.spot_inner, light.spot_cutoff) =
        (LightKind::Spot, direction.normalize(), inner, outer);
    light
}

#[test]
fn one_light_on_one_texel_follows_the_specification() {
    let mut stage = Stage::new(1);
    stage.add_physical(Affine3A::from_rotation_y(0.5), Color::rgb(0.8, 0.4, 0.1));
    stage.add_lamp(Light::OFF);
    let near = bulb(vec3(1.5, 0.5, 1.0), vec3(6.0, 5.0, 4.0), f32::INFINITY);
    let lights = [
        sun(Vec3::Z),
        sun(vec3(1.2, 0.1, 1.0)),
        sun(vec3(1.0, 0.3, -0.3)),
        near,
        bulb(vec3(0.0, 1.0, 2.0), Vec3::splat(12.0), 2.6),
        spot(near, vec3(-1.0, 0.0, -1.0), 0.1, 0.6),
    ];
    for (metallic, roughness) in [(0.0, 1.0), (0.0, 0.35), (1.0, 0.6), (1.0, 0.3), (0.5, 0.8)] {
        (stage.parameters[0].metallic, stage.parameters[0].roughness) = (metallic, roughness);
        let normal = vec3(0.5_f32.sin(), 0.0, 0.5_f32.cos());
        let texel = Texel { normal, base: vec3(0.8, 0.4, 0.1), metallic, roughness, ..Texel::MATT };
        for light in lights {
            stage.lights[0] = light;
            stage.picture().expect(0, 0, srgb(texel.under(&light)));
        }
    }
}

#[test]
fn lamps_ambient_light_and_emission_add_up_and_a_faulty_lamp_is_left_out() {
    let mut stage = Stage::new(1);
    stage.add_physical(Affine3A::IDENTITY, grey(0.2));
    stage.parameters[0].emissive = grey(0.05);
    stage.picture().expect(0, 0, srgb(Vec3::splat(0.05)));

    let lights =
        [sun(Vec3::Z), sun(Vec3::ONE), bulb(Vec3::Z, Vec3::X, f32::INFINITY), bulb(Vec3::ONE, Vec3::Y * 9.0, 3.0)];
    lights.into_iter().for_each(|light| stage.add_lamp(light));
    (stage.lights[0].ambient, stage.lights[3].ambient) = (grey(0.1), grey(0.15));
    stage.add_lamp(bulb(Vec3::NAN, Vec3::ONE, 1.0));
    stage.add_lamp(bulb(Vec3::Z, Vec3::INFINITY, f32::NAN));
    let texel = Texel { base: Vec3::splat(0.2), ..Texel::MATT };
    let lit: Vec3 = lights.iter().map(|light| texel.under(light)).sum();
    stage.picture().expect(0, 0, srgb(lit + 0.05 + 0.2 * 0.25));
}

#[test]
fn a_back_face_is_lit_from_its_own_side_and_only_blending_keeps_alpha() {
    let mut stage = Stage::new(1);
    stage.background = Color::rgba(0.0, 0.0, 0.0, 0.0);
    stage.add_physical(Affine3A::from_rotation_x(std::f32::consts::PI), Color { a: 0.5, ..grey(0.5) }).state.faces =
        Faces::Both;
    stage.add_lamp(sun(Vec3::Z));
    let lit = srgb(Texel { base: Vec3::splat(0.5), ..Texel::MATT }.under(&stage.lights[0]));
    stage.picture().expect(0, 0, lit);
    stage.draws[0].state.blend = Some(Blend::default());
    stage.picture().expect(0, 0, Color { a: 0.25, ..grey(lit.r / 2.0) });
}

/// Numbers from 0 to 1 that fill their range evenly.
fn scattered(number: u32) -> Vec3 {
    (vec3(0.819_172_5, 0.671_043_6, 0.549_700_5) * number as f32).fract()
}

/// Holds each pixel of a floor that faces +Z against the sum of all lights.
fn expect_lit_floor(stage: &mut Stage, middle: Vec3) {
    let (picture, pass) = (stage.picture(), &stage.passes[0]);
    let area = pass.viewport.unwrap();
    let to_world =
        Mat4::from(Affine3A::from_translation(-middle) * pass.camera.world) * pass.camera.projection.inverse();
    let mut lit_pixels = 0;
    for (x, y) in (0..area.size.x).flat_map(|x| (0..area.size.y).map(move |y| (x, y))) {
        let clip = ((Vec2::new(x as f32, y as f32) + 0.5) / area.size.as_vec2() * 2.0 - 1.0) * Vec2::new(1.0, -1.0);
        let [near, far] = [0.0, 0.9].map(|depth| to_world.project_point3(clip.extend(depth)));
        let position = middle + near.lerp(far, near.z / (near.z - far.z));
        let texel = Texel { position, to_eye: (near - far).normalize(), roughness: 0.7, ..Texel::MATT };
        let light: Vec3 = stage.lights.iter().map(|light| texel.under(light)).sum();
        let (found, expected) = (picture.at(area.origin.x + x, area.origin.y + y), light.min(Vec3::ONE));
        // A rasteriser snaps the corners, which moves steep gradients a little.
        let error = Vec3::from([0, 1, 2].map(|channel| linear(found[channel]))) - expected;
        assert!(error.abs().cmple(0.004 + 0.03 * expected).all(), "({x}, {y}) is {found:?}, not {:?}", srgb(light));
        lit_pixels += u32::from(light.max_element() > 0.02);
    }
    assert!(lit_pixels > area.size.element_product() / 3);
}

#[test]
fn hundreds_of_clustered_lamps_light_each_pixel_as_their_sum_does() {
    use glam::camera::rh::proj::directx::{orthographic, perspective};
    let mut stage = Stage::new(64);
    stage.add_physical(Affine3A::IDENTITY, Color::WHITE);
    stage.parameters[0].roughness = 0.7;
    stage.passes[0].viewport = rect(8, 16, 56, 40);
    let projections = [perspective(FRAC_PI_3, 1.4, 0.1, 100.0), orthographic(-5.6, 5.6, -4.0, 4.0, -20.0, 40.0)];
    for (projection, middle) in projections.into_iter().zip([vec3(900.0, -700.0, 300.0), Vec3::ZERO]) {
        let at_middle = Affine3A::from_translation(middle);
        stage.instances[0].rows =
            kulisse_resource::render::Instance::new(at_middle * Affine3A::from_scale(Vec3::splat(20.0))).rows;
        stage.passes[0].camera = Camera::new(at_middle * Affine3A::from_rotation_x(0.7) * at_z(6.0), projection);
        stage.lights.clear();
        stage.lamps.clear();
        for number in 0..400 {
            let position = middle + (scattered(number) - vec3(0.5, 0.4, -1.0)) * vec3(24.0, 24.0, 0.4);
            let light = bulb(position, scattered(number + 7000) * 0.4, 0.8 + (number % 5) as f32 * 0.25);
            stage.add_lamp(if number % 4 == 0 {
                spot(light, vec3(0.5, 0.2, -1.0), 0.2, 0.3 * (1 + number % 3) as f32)
            } else {
                light
            });
        }
        // These lie around the eye and behind it.
        let eye = Vec3::from(stage.passes[0].camera.world.translation);
        stage.add_lamp(bulb(eye + Vec3::X, Vec3::X * 5.0, 7.0));
        stage.add_lamp(bulb(eye + vec3(0.0, -1.0, 1.0), Vec3::Z * 9.0, 8.0));
        expect_lit_floor(&mut stage, middle);
    }
}

#[test]
fn lamps_that_all_cover_the_view_still_fit() {
    let mut stage = Stage::new(4);
    stage.add_physical(Affine3A::IDENTITY, Color::WHITE);
    let light = bulb(Vec3::Z * 100.0, Vec3::splat(4.0), 1000.0);
    (0..2000).for_each(|_| stage.add_lamp(light));
    stage.picture().expect(1, 1, srgb(Texel::MATT.under(&light) * 2000.0));
    assert!(stage.renderer.statistics().uploaded_bytes < 5 << 20);
}

#[test]
fn each_pass_has_its_own_lamps() {
    let mut stage = Stage::new(2);
    for (x, color) in [(0, RED), (1, GREEN)] {
        stage.add_pass().lighting.lamps = x..x;
        stage.add_physical(on_pixels(2, x..x + 1, 0..2), Color::WHITE);
        stage.add_lamp(edited(|light: &mut Light| (light.ambient, light.diffuse) = (color, Color::BLACK)));
    }
    assert_eq!(stage.picture().sketch(), "RG/RG");
}

#[test]
fn what_a_pass_or_a_lamp_names_must_exist() {
    let faults: [fn(&mut Stage); 5] = [
        |stage| stage.passes[0].lighting.lamps = 0..2,
        |stage| stage.lamps[0] = Lamp::new(1),
        |stage| stage.lamps[0].shadows = 2..3,
        |stage| stage.lamps[0].shadows = 0..2,
        |stage| stage.draws[0].mapping = Some(0),
    ];
    let mut stage = Stage::new(1);
    stage.add_physical(Affine3A::IDENTITY, Color::WHITE);
    stage.shadows = vec![ShadowView::new(flat_camera(), rect(0, 0, 1, 1).unwrap()); 2];
    for fault in faults {
        (stage.lamps, stage.lights, stage.draws[0].mapping) = Default::default();
        stage.add_lamp(Light::default());
        assert!(stage.render(|_| ()).is_ok());
        fault(&mut stage);
        assert!(matches!(stage.render(|_| ()), Err(RenderError::Invalid(_))));
    }
}
