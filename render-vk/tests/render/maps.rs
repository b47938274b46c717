//! The textures of the metallic-roughness program.

use std::f32::consts::PI;

use glam::{Affine2, Affine3A, Vec2, Vec3, vec2, vec3, vec4};
use kulisse_resource::render::{Faces, Filter, Instance, Light, Map, Mapping, Program, Renderer, Texture, Winding};
use kulisse_resource::{Color, Image};

use crate::gltf::*;
use crate::stage::*;

impl Stage {
    /// Gives the first draw a row of texels as a map.
    fn map(&mut self, map: Map, texels: &[[u8; 4]], edit: impl FnOnce(&mut Texture)) {
        let image = Image::rgba8(texels.len() as u32, 1, texels.concat()).unwrap();
        self.draws[0].textures[map.unit()] = Some(self.renderer.create_texture(&image, &edited(edit)).unwrap());
    }

    fn map_with(&mut self, edit: impl FnOnce(&mut Mapping)) {
        (self.mappings, self.draws[0].mapping) = (vec![Mapping::default(), edited(edit)], Some(1));
    }
}

fn ambient(share: f32) -> Light {
    edited(|light: &mut Light| (light.ambient, light.diffuse) = (grey(share), Color::BLACK))
}

#[test]
fn all_five_maps_multiply_their_factors() {
    let mut stage = Stage::new(1);
    let mesh = stage.renderer.create_mesh(&square().with_colors(vec![grey(0.5); 4]).unwrap()).unwrap();
    stage.add_physical(Affine3A::IDENTITY, grey(0.8)).mesh = mesh;
    let surface = &mut stage.parameters[0];
    (surface.emissive, surface.metallic, surface.roughness) = (grey(0.25), 0.9, 0.8);
    stage.add_lamp(sun(vec3(0.5, -0.2, 1.0)));
    stage.add_lamp(ambient(0.5));
    stage.map(Map::MetallicRoughness, &[[7, 128, 64, 0]], |_| ());
    stage.map(Map::Normal, &[[160, 110, 240, 0]], |_| ());
    stage.map(Map::Occlusion, &[[51, 255, 255, 0]], |_| ());
    stage.map_with(|mapping| (mapping.normal_scale, mapping.occlusion_strength) = (0.5, 0.75));

    let base = vec3(linear(255), linear(128), linear(30)) * 0.4;
    let normal = ((vec3(160.0, 110.0, 240.0) / 127.5 - 1.0) * vec3(0.5, 0.5, 1.0)).normalize();
    let texel = Texel { base, normal, metallic: 0.9 * 64.0 / 255.0, roughness: 0.8 * 128.0 / 255.0, ..Texel::MATT };
    let light = texel.under(&stage.lights[0]) + base * 0.5 * (1.0 - 0.75 * 0.8) + Vec3::Z * 0.25 * linear(128);
    // Whether the texture or the program decodes the colours, they come out alike.
    for decodes_srgb in [false, true] {
        stage.map(Map::Base, &[[255, 128, 30, 255]], |texture| texture.decodes_srgb = decodes_srgb);
        stage.map(Map::Emissive, &[[0, 0, 128, 255]], |texture| texture.decodes_srgb = decodes_srgb);
        stage.picture().expect(0, 0, srgb(light));
    }
    stage.draws[0].program = stage.renderer.create_program(&Program::Unlit).unwrap();
    stage.picture().expect(0, 0, srgb(base));
}

#[test]
fn colours_are_filtered_as_light() {
    let mut stage = Stage::new(1);
    stage.add_physical(Affine3A::IDENTITY, Color::WHITE);
    stage.add_lamp(ambient(1.0));
    stage.map(Map::Base, &[[0, 0, 0, 255], [255; 4]], |texture| {
        (texture.decodes_srgb, texture.mipmaps) = (true, kulisse_resource::render::Mipmaps::None);
    });
    stage.picture().expect(0, 0, srgb(Vec3::splat(0.5)));
}

#[test]
fn each_map_has_its_own_transform_and_coordinates() {
    let mut stage = Stage::new(2);
    let turned = [vec2(0.0, 0.0), vec2(0.0, 1.0), vec2(1.0, 1.0), vec2(1.0, 0.0)];
    let mesh = stage.renderer.create_mesh(&square().with_second_coordinates(turned.into()).unwrap()).unwrap();
    stage.add_physical(Affine3A::IDENTITY, RED).mesh = mesh;
    stage.parameters[0].emissive = GREEN;
    stage.add_lamp(ambient(1.0));
    let nearest = |texture: &mut Texture| texture.sampler.magnify = Filter::Nearest;
    stage.map(Map::Base, &[[255; 4], [0, 0, 0, 255]], nearest);
    stage.map(Map::Emissive, &[[0, 0, 0, 255], [255; 4]], nearest);
    assert_eq!(stage.picture().sketch(), "RG/RG");
    let mirror = Affine2::from_scale_angle_translation(vec2(-1.0, 1.0), 0.0, Vec2::X);
    stage.map_with(|mapping| mapping[Map::Base].transform = mirror);
    assert_eq!(stage.picture().sketch(), ".?/.?");
    stage.map_with(|mapping| mapping[Map::Emissive].uses_second_coordinates = true);
    assert_eq!(stage.picture().sketch(), "?G/R.");
    // A mesh without them takes its first.
    stage.draws[0].mesh = stage.square;
    assert_eq!(stage.picture().sketch(), "RG/RG");
}

#[test]
fn a_bump_turns_and_mirrors_with_its_mesh_whether_that_has_tangents_or_not() {
    let mut stage = Stage::new(2);
    let with_tangents = square().with_tangents(vec![vec4(1.0, 0.0, 0.0, 1.0); 4]).unwrap();
    let with_tangents = stage.renderer.create_mesh(&with_tangents).unwrap();
    stage.add_physical(Affine3A::IDENTITY, Color::WHITE).state.faces = Faces::Both;
    stage.add_lamp(sun(vec3(0.8, 0.4, 0.6)));
    stage.map(Map::Normal, &[[200, 170, 220, 255]], |_| ());
    let bump = (vec3(200.0, 170.0, 220.0) / 127.5 - 1.0).normalize();
    let mirror = |x, y| Affine3A::from_scale(vec3(x, y, 1.0));
    for world in [
        Affine3A::IDENTITY,
        Affine3A::from_rotation_z(PI / 2.0),
        mirror(-1.0, 1.0),
        mirror(1.0, -1.0),
        Affine3A::from_rotation_y(PI),
    ] {
        stage.instances[0].rows = Instance::new(world).rows;
        let is_mirrored = world.matrix3.determinant() < 0.0;
        stage.draws[0].state.front_face = if is_mirrored { Winding::Clockwise } else { Winding::CounterClockwise };
        // From behind, a bump is a dent.
        let normal = world.transform_vector3(bump) * world.transform_vector3(Vec3::Z).z;
        for mesh in [stage.square, with_tangents] {
            stage.draws[0].mesh = mesh;
            stage.picture().expect(0, 0, srgb(Texel { normal, ..Texel::MATT }.under(&stage.lights[0])));
        }
    }
}

#[test]
fn a_mask_tests_the_product_of_the_alphas() {
    let mut stage = Stage::new(2);
    stage.add_physical(Affine3A::IDENTITY, Color { a: 0.8, ..RED }).state.alpha_cutoff = 0.5;
    stage.add_lamp(ambient(1.0));
    stage.map(Map::Base, &[[255, 255, 255, 150], [255, 255, 255, 170]], |it| it.sampler.magnify = Filter::Nearest);
    let picture = stage.picture();
    assert_eq!((picture.sketch().as_str(), picture.at(1, 0)[3]), (".R/.R", 255));
}
