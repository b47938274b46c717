//! Where in a camera's view shadows can fall, as a few boxes, and how fine they must be there.

use glam::{Vec2, Vec3A};
use kulisse_animation::LANES;
use kulisse_resource::Bounds;
use smallvec::SmallVec;

use super::hull::{Hull, half_edges};
use super::lens::{Lens, Span};
use crate::draw::shots::Shot;
use crate::draw::surfaces::{LitBy, Surfaces};
use crate::node::Shape;
use crate::node::definition::Projection;
use crate::tables::{Drawables, Transforms, lanes};

/// So many of the largest keep their own boxes. The others share one box for each of as many slices of depth.
const BOXES: usize = 12;

/// Light that grazes the ground stretches texels, which is made up for up to this cosine of its incidence.
const MOST_GRAZING: f32 = 0.25;

/// The largest receiver, which is mostly much larger than the shadows on it.
#[derive(Clone, Copy, Default)]
pub(super) struct Ground {
    /// Its number, if it is convex and so never shades itself.
    pub(super) convex: Option<u32>,
    /// If it is fairly flat.
    normal: Option<Vec3A>,
}

impl Ground {
    fn new(drawable: u32, drawables: &Drawables, transforms: &Transforms) -> Self {
        let mut edges = half_edges(drawables.bounds(drawable), &drawables.node_world(drawable, transforms));
        edges.sort_unstable_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        let [thickness, width, _] = edges.map(Vec3A::length);
        let is_convex =
            thickness == 0.0 || matches!(drawables.rows[drawable as usize].shape, Shape::Cube | Shape::Sphere);
        let normal = edges[1].cross(edges[2]).try_normalize().filter(|_| thickness < width / 4.0);
        Self { convex: is_convex.then_some(drawable), normal }
    }

    /// By how much a texel must shrink, so that it keeps its length on the ground under light from a direction.
    fn foreshortening(&self, direction: Vec3A) -> f32 {
        self.normal.map_or(1.0, |normal| normal.dot(direction).abs().max(MOST_GRAZING))
    }

    /// The same for each side of a texel of parallel light.
    pub(super) fn foreshortening_along(&self, light: &Lens) -> Vec2 {
        let Some(normal) = self.normal.map(|normal| light.local(normal)) else { return Vec2::ONE };
        normal.truncate().map(|lean| (normal.z.abs() / lean.hypot(normal.z)).max(MOST_GRAZING))
    }
}

/// What a light sees of the receivers.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub(super) ground: Span,
    pub(super) others: Span,
    /// Between which depths the camera sees them.
    pub(super) depths: [f32; 2],
    /// The smallest pixel on them, as the light sees it.
    pub(super) pixel: f32,
}

impl Patch {
    pub(super) fn all(&self) -> Span {
        self.ground.union(self.others)
    }
}

pub(super) struct Receivers {
    pub(super) eye: Lens,
    /// All that the camera sees.
    pub(super) view: Span,
    /// The length in the world of a unit of the camera.
    pub(super) scale: f32,
    pub(super) ground: Ground,
    /// The side of a pixel, in what the camera sees.
    pixel: f32,
    /// Each with a sphere around it. The first is the ground's.
    boxes: SmallVec<[(Hull, Vec3A, f32); 2 * BOXES]>,
    /// No box reaches beyond these depths.
    depths: [f32; 2],
}

impl Receivers {
    /// `None` if nothing that is lit is in view.
    pub(super) fn new(
        shot: &Shot,
        drawables: &Drawables,
        surfaces: &Surfaces,
        transforms: &Transforms,
    ) -> Option<Self> {
        let (settings, (near, far)) = (&shot.settings, shot.settings.depth_range());
        let eye = Lens::new(shot.camera.world, settings.projection == Projection::Perspective);
        let extent = settings.extent(shot.size.as_uvec2()) / eye.spread(settings.near);
        let sides = [Vec2::NEG_ONE, Vec2::ONE].map(|corner| (corner - settings.center) * extent / 2.0);
        let scale = [0, 1, 2].map(|axis| eye.world.matrix3.col(axis).length()).into_iter().fold(f32::MAX, f32::min);
        let each = || lit_in_view(shot, drawables, surfaces).map(|drawable| (drawable, drawables.sphere(drawable)));

        let (mut largest, mut centers) = (SmallVec::<[(u32, f32); BOXES + 1]>::new(), Span::EMPTY);
        for (drawable, (center, radius)) in each() {
            centers = centers.union(Span::at(eye.local(center.into())));
            if largest.len() < BOXES || radius > largest[BOXES - 1].1 {
                largest.insert(largest.partition_point(|&(_, other)| other >= radius), (drawable, radius));
                largest.truncate(BOXES);
            }
        }
        let &(_, least_radius) = largest.last()?;

        // The bits of a float are nearly its logarithm.
        let rank = |depth: f32| if eye.has_perspective { depth.max(near).to_bits() as f32 } else { depth };
        let ([first, last], mut slices) = (centers.depths().map(rank), [Span::EMPTY; BOXES]);
        let is_large = |drawable: u32, radius: f32| radius >= least_radius && largest.iter().any(|it| it.0 == drawable);
        for (_, (center, radius)) in each().filter(|&(drawable, (_, radius))| !is_large(drawable, radius)) {
            let (center, radius) = (eye.local(center.into()), radius / scale);
            let slice = ((rank(center.z) - first) / (last - first) * BOXES as f32) as usize;
            let slice = &mut slices[slice.min(BOXES - 1)];
            *slice = slice.union(Span { min: center - radius, max: center + radius });
        }

        let own = largest.iter().map(|&(it, _)| (drawables.bounds(it), drawables.node_world(it, transforms)));
        let shared = slices.iter().filter(|slice| slice.size().x >= 0.0).map(|&Span { min, max }| {
            (Bounds { min: min.with_z(-max.z).into(), max: max.with_z(-min.z).into() }, eye.world)
        });
        let boxes = own.chain(shared).map(|(bounds, world)| {
            let radius = half_edges(bounds, &world).map(Vec3A::length).iter().sum::<f32>();
            (Hull::of_box(bounds, &world), world.transform_point3a(bounds.center().into()), radius)
        });
        let boxes: SmallVec<[_; 2 * BOXES]> = boxes.collect();
        let all = boxes.iter().fold(Span::EMPTY, |all, &(_, center, radius)| {
            let center = eye.local(center);
            all.union(Span { min: center - radius / scale, max: center + radius / scale })
        });
        Some(Self {
            eye,
            view: Span::new(sides, [near, far]),
            scale,
            ground: Ground::new(largest[0].0, drawables, transforms),
            pixel: (extent / shot.size).min_element(),
            boxes,
            depths: all.depths(),
        })
    }

    /// The side of a pixel at a depth, in the world.
    pub(super) fn pixel_at(&self, depth: f32) -> f32 {
        self.pixel * self.eye.spread(depth) * self.scale
    }

    /// What is in view between two depths. It ends with the receivers, since a far corner would cost precision.
    pub(super) fn slice(&self, [near, far]: [f32; 2]) -> Hull {
        self.eye.hull(self.view.with_depths([near.max(self.depths[0]), far.min(self.depths[1])]))
    }

    /// No receiver is farther from a point.
    pub(super) fn farthest_from(&self, point: Vec3A) -> f32 {
        self.boxes.iter().map(|&(_, center, radius)| center.distance(point) + radius).fold(0.0, f32::max)
    }

    /// The depths, of those given, between which each box is in view.
    ///
    /// With the `shade` of parallel light, the ground counts only as far as it lies in that.
    pub(super) fn stretches(
        &self,
        [near, far]: [f32; 2],
        shade: Option<(&Lens, Span)>,
    ) -> SmallVec<[[f32; 2]; 2 * BOXES]> {
        let view = self.slice([near, far]);
        let stretch = |(number, &(ref hull, center, radius)): (usize, &(Hull, Vec3A, f32))| {
            let mut within = SmallVec::<[_; 2]>::from_elem(view, 1);
            if let Some((light, shade)) = shade.filter(|_| number == 0) {
                within.push(light.hull(light.see(center, radius).shaded_by(shade)?));
            }
            let mut seen = Span::EMPTY;
            hull.visit_part_in(&within, |corner| seen = seen.union(Span::at(self.eye.local(corner))));
            (seen.min.z <= seen.max.z).then(|| seen.depths().map(|depth| depth.min(far).max(near)))
        };
        self.boxes.iter().enumerate().filter_map(stretch).collect()
    }

    /// What a light sees of the receivers that lie in all of some hulls.
    pub(super) fn patch(&self, light: &Lens, within: &[Hull]) -> Patch {
        let (mut spans, mut seen, mut pixel) = ([Span::EMPTY; 2], Span::EMPTY, f32::INFINITY);
        for (number, (hull, ..)) in self.boxes.iter().enumerate() {
            hull.visit_part_in(within, |corner| {
                let (span, own, local) = (&mut spans[number.min(1)], light.local(corner), self.eye.local(corner));
                let spread = light.spread(own.z);
                if spread > 0.0 {
                    *span = span.union(Span::at((own / spread).with_z(own.z)));
                    seen = seen.union(Span::at(local));
                    let ray = (corner - light.world.translation).normalize_or_zero();
                    let share =
                        if number == 0 && light.has_perspective { self.ground.foreshortening(ray) } else { 1.0 };
                    pixel = pixel.min(self.pixel_at(local.z.max(self.view.min.z)) * share / spread);
                }
            });
        }
        Patch { ground: spans[0], others: spans[1], depths: seen.depths(), pixel }
    }
}

fn lit_in_view(shot: &Shot, drawables: &Drawables, surfaces: &Surfaces) -> impl Iterator<Item = u32> {
    let (camera, blocks) = (shot.node.home.number(), drawables.marks.iter().zip(&drawables.cameras));
    blocks.zip(&drawables.binding_numbers).zip((0..).step_by(LANES)).flat_map(
        move |(((marks, cameras), bindings), first)| {
            let is_lit = move |&lane: &usize| {
                cameras[lane] == camera && surfaces.by_binding[bindings[lane] as usize] != LitBy::Nothing
            };
            lanes(marks.in_view).filter(is_lit).map(move |lane| first + lane as u32)
        },
    )
}
