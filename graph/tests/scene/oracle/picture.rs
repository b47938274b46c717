//! What the output pass collects, in drawing order, and how a recorded frame is held against it.

use kulisse_graph::glam::{Affine3A, Mat4, UVec2, Vec3, Vec4};
use kulisse_resource::render::{Program, Rect, Winding};

use super::model::*;
use super::shapes::{Part, centred, corners};
use super::walker::{Pass, Visit, walk};
use crate::support::Event;

/// The target's side, in pixels.
pub(super) const SIDE: u32 = 64;

/// An event, split into what must be equal and what may differ by rounding.
#[derive(Clone, Debug)]
struct Summary {
    exact: String,
    rounded: Vec<f32>,
}

/// The parts of a drawn instance that must be equal.
#[derive(Debug)]
#[expect(dead_code, reason = "compared as text")]
struct Exact {
    left: u32,
    is_perspective: bool,
    reads_textures: [bool; 2],
    textures: [Option<u8>; 2],
    writes_depth: bool,
    blends: bool,
    depth_offset: f32,
    is_clockwise: bool,
    triangles: usize,
    texture_left: f32,
    red: f32,
    light_red: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Sight {
    Touching,
    Close,
    FarOutside,
}

struct Item {
    summary: Summary,
    sight: Sight,
    material: (Index, Material),
    layer: i32,
    origin: Vec3,
    /// Tells visits apart where cameras track, which rounds places that are equal here.
    visit: usize,
    /// `None` if it is grouped by material.
    nearness: Option<f32>,
    depth_order: i32,
}

/// One camera's part of the picture.
struct Shot {
    left: u32,
    clear: Option<Summary>,
    items: Vec<Item>,
}

pub(super) struct Picture(Vec<Shot>);

impl Picture {
    pub(super) fn of(model: &Model) -> Self {
        let mut visits = walk(model, Pass::Output);
        visits.retain(|visit| visit.enters);
        let document = model.subtree(0);

        let mut shots = Vec::new();
        for (position, &index) in document.iter().enumerate() {
            let (camera, order, left) = match model.nodes[index].kind {
                Kind::Overlay(order) => (overlay_camera(index, model.scale_factor), (true, order), 0),
                Kind::Camera(camera) => match model.living(camera.view) {
                    Some(Kind::View { order, left }) => (camera, (false, order), left),
                    _ => continue,
                },
                _ => continue,
            };
            let lens = Lens { model, visits: &visits, index, camera, left, world: placement(model, &visits, index) };
            let items = in_drawing_order(visits.iter().flat_map(|visit| lens.items(visit)).collect());
            let is_used = !items.is_empty() || visits.iter().any(|visit| visit.node == index);
            let clears = is_used && (camera.clear_red.is_some() || camera.clears_depth);
            let clear = clears.then(|| clearing(left, camera.clear_red, camera.clears_depth));
            let view_position = document.iter().position(|&node| node == camera.view);
            shots.push(((order, view_position, camera.order, position), Shot { left, clear, items }));
        }
        shots.sort_by_key(|&(order, _)| order);
        Self(shots.into_iter().map(|(_, shot)| shot).collect())
    }

    /// Whether two things lie so nearly at one depth that rounding decides their order.
    pub(super) fn is_ambiguous(&self) -> bool {
        self.0.iter().flat_map(|shot| shot.items.array_windows()).any(|[a, b]| {
            let is_tie =
                (a.origin, a.visit) == (b.origin, b.visit) || (a.nearness, b.nearness) == (Some(0.0), Some(0.0));
            let is_on_grid = |item: &Item| (item.origin * 64.0).fract() == Vec3::ZERO;
            let is_close = |(a, b): (f32, f32)| (a - b).abs() < 1e-4 * (1.0 + a.abs());
            a.nearness.zip(b.nearness).is_some_and(is_close) && !is_tie && !(is_on_grid(a) && is_on_grid(b))
        })
    }

    /// Returns the number of instances that were drawn, and of those that were culled.
    pub(super) fn check(&self, events: &[Event]) -> Result<[usize; 2], String> {
        let actual: Vec<_> = events.iter().map(summarize).collect();
        let (mut rest, [mut drawn, mut culled]) = (&actual[..], [0; 2]);
        let mut take = |expected: &[&Summary], is_required: bool| {
            let fits = rest.len() >= expected.len() && expected.iter().zip(rest).all(|(a, b)| a.is_like(b));
            if fits {
                rest = &rest[expected.len()..];
            }
            let mismatch = || format!("expected {expected:?}\nbut found {:?}", &rest[..rest.len().min(2)]);
            if fits || !is_required { Ok(fits) } else { Err(mismatch()) }
        };
        for shot in &self.0 {
            take(&Vec::from_iter(&shot.clear), true)?;
            let (material_clear, mut current) = (clearing(shot.left, None, true), None);
            for Item { summary, sight, material: (index, material), .. } in &shot.items {
                let clear = (material.clears_depth && current != Some(index)).then_some(&material_clear);
                let expected: Vec<_> = clear.into_iter().chain([summary]).collect();
                if *sight != Sight::FarOutside && take(&expected, *sight == Sight::Touching)? {
                    (drawn, current) = (drawn + 1, Some(index));
                } else {
                    culled += 1;
                }
            }
        }
        rest.first().map_or(Ok([drawn, culled]), |surplus| Err(format!("expected nothing more, but found {surplus:?}")))
    }
}

struct Lens<'a> {
    model: &'a Model,
    visits: &'a [Visit],
    index: Index,
    camera: Camera,
    left: u32,
    world: Affine3A,
}

impl Lens<'_> {
    /// What a visit draws through this camera.
    fn items(&self, visit: &Visit) -> Vec<Item> {
        let Kind::Geometry(geometry) = self.model.nodes[visit.node].kind else { return Vec::new() };
        geometry.parts().iter().filter_map(|part| self.item(visit, geometry, part)).collect()
    }

    fn item(&self, visit: &Visit, geometry: Geometry, part: &Part) -> Option<Item> {
        let (model, camera) = (self.model, self.camera);
        let current = |register| visit.state.get(&register).and_then(|&node| Some((node, model.living(node)?)));
        let (index, material, reads_textures) = match current(Register::Material(geometry.material_slot))? {
            (index, Kind::Material(material)) => match model.living(material.program)? {
                Kind::Program { textures } => (index, material, textures),
                _ => return None,
            },
            (overlay, _) => (overlay, OVERLAY_MATERIAL, [true, false]),
        };
        current(Register::Camera(material.camera_slot)).filter(|&(node, _)| node == self.index)?;

        let textures = [0, 1].map(|unit| {
            match current(Register::Texture { unit: unit as u8, slot: geometry.texture_slots[unit] }) {
                Some((_, Kind::Texture { image, .. })) if reads_textures[unit] => Some(image),
                _ => None,
            }
        });
        let red = match current(Register::Parameters(geometry.parameters_slot)) {
            Some((_, Kind::Parameters { red, .. })) => red,
            _ => 1.0,
        };
        let (light_red, light) = match current(Register::Light(0)) {
            Some((light, Kind::Light { red, .. })) => (red, placement(model, self.visits, light)),
            _ => (0.0, Affine3A::IDENTITY),
        };
        let world = visit.world * part.matrix;
        let is_mirrored = (world.matrix3.determinant() < 0.0) != (self.world.matrix3.determinant() < 0.0);
        let exact = Exact {
            left: self.left,
            is_perspective: !camera.is_orthographic,
            reads_textures,
            textures,
            writes_depth: material.writes_depth,
            blends: material.blends,
            depth_offset: material.depth_offset,
            is_clockwise: camera.is_clockwise != is_mirrored,
            triangles: if geometry.form == Form::Cube { 12 } else { 2 },
            texture_left: part.left,
            red,
            light_red,
        };
        let zoom = 2.0 / camera.width * if camera.is_orthographic { 1.0 } else { camera.near };
        let light = [light.translation.into(), light.transform_vector3(Vec3::NEG_Z).normalize()];

        let origin = Vec3::from(visit.world.translation);
        let nearness = match camera.sort {
            "NONE" => 0.0,
            "WORLD_Z" => origin.z,
            "VIEW_Z" => self.world.inverse().transform_point3(origin).z,
            _ => -origin.distance_squared(self.world.translation.into()),
        };
        Some(Item {
            summary: drawing(&exact, world, self.world, zoom, light),
            sight: self.sight(world, geometry.form == Form::Cube),
            material: (index, material),
            layer: visit.state.get(&Register::Layer).map_or(0, |&layer| layer as i32) + material.layer_offset,
            origin,
            visit: if visit.is_tracked { std::ptr::from_ref(visit).addr() } else { 0 },
            nearness: material.by_depth.unwrap_or(!material.writes_depth).then_some(nearness),
            depth_order: visit.depth_order,
        })
    }

    fn sight(&self, world: Affine3A, is_cube: bool) -> Sight {
        let Camera { width, near, far, is_orthographic, .. } = self.camera;
        let side = |normal: Vec3| match is_orthographic {
            true => normal.extend(width / 2.0),
            false => normal.with_z(-width / 2.0 / near).extend(0.0),
        };
        let sides = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y].map(side);
        let planes = sides.into_iter().chain([Vec4::new(0.0, 0.0, -1.0, -near), Vec4::new(0.0, 0.0, 1.0, far)]);
        let planes = planes.map(|plane| Mat4::from(self.world.inverse()).transpose() * plane);
        let planes: Vec<_> = planes.map(|plane| plane / plane.truncate().length()).collect();

        let corners = corners(centred(Vec3::new(1.0, 1.0, is_cube.into()))).map(|it| world.transform_point3(it));
        let center = Vec3::from(world.translation);
        let reach = corners.iter().map(|corner| corner.distance(center)).fold(0.0, f32::max);
        if planes.iter().all(|plane| corners.iter().any(|corner| plane.dot(corner.extend(1.0)) > 0.01)) {
            Sight::Touching
        } else if planes.iter().any(|plane| plane.dot(center.extend(1.0)) < -2.0 * reach - 0.1) {
            Sight::FarOutside
        } else {
            Sight::Close
        }
    }
}

const OVERLAY_MATERIAL: Material = Material {
    program: 0,
    writes_depth: false,
    blends: true,
    by_depth: None,
    sort_order: 0,
    camera_slot: 0,
    layer_offset: 0,
    clears_depth: false,
    depth_offset: 0.0,
    slot: 0,
};

fn overlay_camera(overlay: Index, scale_factor: f32) -> Camera {
    Camera {
        view: overlay,
        is_orthographic: true,
        width: SIDE as f32 / scale_factor,
        near: -2048.0,
        far: 2048.0,
        clear_red: None,
        clears_depth: true,
        order: 0,
        sort: "VIEW_Z",
        is_clockwise: false,
        slot: 0,
    }
}

/// The world transform of the last visited node that places `target`.
fn placement(model: &Model, visits: &[Visit], target: Index) -> Affine3A {
    let places = |visit: &&Visit| matches!(model.nodes[visit.node].kind, Kind::CameraTransform(node, _) | Kind::LightTransform(node) if node == target);
    visits.iter().rfind(places).map_or(Affine3A::IDENTITY, |visit| visit.world)
}

/// Sorts items that are in document order.
fn in_drawing_order(mut items: Vec<Item>) -> Vec<Item> {
    let groups: Vec<_> = items.iter().map(|item| (item.layer, item.material.0)).collect();
    let key = |item: &Item| {
        let (material, Material { sort_order, .. }) = item.material;
        match item.nearness {
            None => (item.layer, None, 0, sort_order, groups.iter().position(|&group| group == (item.layer, material))),
            Some(nearness) => (item.layer, Some(nearness), item.depth_order, sort_order, None),
        }
    };
    items.sort_by(|a, b| key(a).partial_cmp(&key(b)).unwrap());
    items
}

fn clearing(left: u32, red: Option<f32>, depth: bool) -> Summary {
    Summary { exact: format!("Clear {{ left: {left}, red: {red:?}, depth: {depth} }}"), rounded: Vec::new() }
}

fn drawing(exact: &Exact, world: Affine3A, camera: Affine3A, zoom: f32, [position, direction]: [Vec3; 2]) -> Summary {
    let matrices = [world, camera].map(|matrix| matrix.to_cols_array());
    let rounded = [matrices.as_flattened(), &[zoom], &position.to_array(), &direction.to_array()].concat();
    Summary { exact: format!("{exact:?}"), rounded }
}

fn summarize(event: &Event) -> Summary {
    let left = |scissor: Option<Rect>| {
        scissor.inspect(|area| assert_eq!(area.origin + area.size, UVec2::splat(SIDE))).map_or(0, |area| area.origin.x)
    };
    let drawn = match event {
        &Event::Clear { scissor, color, depth } => return clearing(left(scissor), color.map(|c| c.r), depth.is_some()),
        Event::Draw(drawn) => drawn,
    };
    let Program::Fixed(program) = drawn.program else { panic!("the model has fixed programs only") };
    let exact = Exact {
        left: left(drawn.scissor),
        is_perspective: drawn.camera.projection.w_axis.w == 0.0,
        reads_textures: program.textures,
        textures: drawn.textures.map(|texture| texture.map(|(image, _)| image)),
        writes_depth: drawn.state.depth_write,
        blends: drawn.state.blend.is_some(),
        depth_offset: drawn.state.depth_bias_constant,
        is_clockwise: drawn.state.front_face == Winding::Clockwise,
        triangles: drawn.triangles,
        texture_left: drawn.region.offset.x,
        red: drawn.parameters.diffuse.r,
        light_red: drawn.light.diffuse.r,
    };
    let light = [drawn.light.position, drawn.light.direction];
    drawing(&exact, drawn.world, drawn.camera.world, drawn.camera.projection.x_axis.x, light)
}

impl Summary {
    fn is_like(&self, other: &Self) -> bool {
        self.exact == other.exact && are_close(&self.rounded, &other.rounded)
    }
}

pub(super) fn are_close(a: &[f32], b: &[f32]) -> bool {
    let largest = a.iter().fold(1.0_f32, |largest, value| largest.max(value.abs()));
    a.iter().zip(b).all(|(a, b)| (a - b).abs() <= 1e-4 * largest)
}
