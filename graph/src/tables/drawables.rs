//! Everything that can be drawn, with the state that the walk found for it.
//!
//! A drawable's number is also its row in the instance table. What culling reads lies in blocks of eight.

use std::ops::Range;

use glam::{Affine3A, Vec3, Vec4};
use kulisse_animation::LANES;
use kulisse_resource::render::{Instance, Light, Parameters, Region};
use kulisse_resource::{Bounds, Handle, Library, Model, ModelMaterial};

use super::rows::SharedRows;
use super::{Aligned, Interner, Link, OccurrenceId, Slot, State, Transforms, Visit};
use crate::NodeId;
use crate::node::{Drawable, Shape};

/// Where a drawable's material, or its colours, come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum MaterialRef {
    Node(NodeId),
    OfModel(Handle<Model>, u32),
    Resource(Handle<ModelMaterial>),
}

impl MaterialRef {
    pub(crate) fn node(self) -> Option<NodeId> {
        if let Self::Node(node) = self { Some(node) } else { None }
    }

    pub(crate) fn in_library(self, library: &Library) -> Option<&ModelMaterial> {
        match self {
            Self::Node(_) => None,
            Self::OfModel(model, index) => library.get(model)?.materials.get(index as usize),
            Self::Resource(material) => library.get(material),
        }
    }
}

/// Whose light a row of the table of lights holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum LightRef {
    Node(NodeId),
    /// That with this index, of the model that is shown there.
    OfModel(OccurrenceId, u32),
}

/// What a drawable is to a model. A part has a transform of its own, below that of its node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Plain,
    RigidPart,
    /// With the first row of its pose, which it has in place of a region.
    DeformedPart(u32),
}

impl Role {
    pub(crate) fn is_deformed(self) -> bool {
        matches!(self, Self::DeformedPart(_))
    }
}

/// The state that decides with which others a drawable can share a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Binding {
    pub(crate) camera: NodeId,
    pub(crate) layer: u8,
    pub(crate) material: MaterialRef,
    /// The units that the fixed program can read.
    pub(crate) textures: [Option<NodeId>; 2],
    /// What other programs read, each in slot 0: the textures, and for shaders the lights and the parameters too.
    pub(crate) inputs: State,
    pub(crate) glyph_page: Option<u16>,
    pub(crate) shape: Shape,
    pub(crate) is_deformed: bool,
}

/// Whether a drawable is drawn, and if so under which binding `B`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status<B> {
    Hidden,
    NoMaterial,
    NoCamera,
    Bound(B),
}

/// A drawable, as the walk hands it over.
pub(crate) struct Resolved<'a> {
    pub(crate) drawable: &'a Drawable,
    /// Those of its shape.
    pub(crate) bounds: Bounds,
    pub(crate) anchor: Slot,
    pub(crate) tie: Tie,
    pub(crate) status: Status<Binding>,
    pub(crate) role: Role,
    pub(crate) parameters: Option<MaterialRef>,
    pub(crate) light: Option<NodeId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct DrawableRow {
    pub(crate) occurrence: OccurrenceId,
    /// The next drawable of the same occurrence.
    pub(crate) next: Link,
    pub(crate) status: Status<u32>,
    pub(crate) role: Role,
    pub(crate) shape: Shape,
}

/// What goes into a drawable's instance row, beside its node's world transform.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Look {
    pub(crate) scale: Vec3,
    pub(crate) offset: Vec3,
    /// Its rows of parameters, regions and lights.
    pub(crate) shared: [u32; 3],
    pub(crate) tint: [u8; 4],
}

/// What orders drawables at the same depth, copied from the tree so that sorting need not go there.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tie {
    pub(crate) label: u64,
    /// Its position among the drawables of its occurrence.
    pub(crate) part: u32,
    pub(crate) depth_order: i32,
}

impl Tie {
    /// It ascends in document order.
    pub(crate) fn place(&self) -> (u64, u32) {
        (self.label, self.part)
    }
}

/// Boxes in the space of their nodes.
#[derive(Clone, Copy, PartialEq)]
#[repr(C, align(32))]
pub(crate) struct BoxBlock {
    pub(crate) center: [[f32; LANES]; 3],
    pub(crate) half_size: [[f32; LANES]; 3],
}

/// Spheres in the world.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct SphereBlock {
    pub(crate) center: [[f32; LANES]; 3],
    pub(crate) radius: [f32; LANES],
}

/// The blocks of a [`Cluster`].
pub(crate) const CLUSTER: usize = 32;

/// Consecutive blocks. While they are at rest, culling can reject them all at once.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cluster {
    /// The least and the greatest index of their anchors; `None` if a sphere is stale.
    pub(crate) anchors: Option<[u32; 2]>,
    /// Whether all have the boxes of the first, which saves reading the others.
    pub(crate) shares_boxes: bool,
    /// Around their spheres; `None` until they have rested for a frame.
    pub(crate) bounds: Option<Bounds>,
    /// None of them is drawn, and the renderer has seen all their rows.
    pub(crate) is_idle: bool,
}

/// A bit for each lane of a block.
#[derive(Clone, Copy, Default)]
pub(crate) struct Marks {
    pub(crate) bound: u8,
    /// It holds the shared rows of its look.
    pub(crate) holding: u8,
    pub(crate) stale_sphere: u8,
    /// Instance rows are only written once they are in view.
    pub(crate) stale_instance: u8,
    /// The renderer has not seen the instance row.
    pub(crate) unsent: u8,
    pub(crate) in_view: u8,
    /// It is in view, or casts a shadow that is.
    pub(crate) drawn: u8,
    pub(crate) casts_shadows: u8,
    /// Its own scale reverses its winding. That is kept apart, so that a plane with a scale of 0 along Z has a sign.
    pub(crate) mirrors_itself: u8,
    pub(crate) mirrored: u8,
}

#[derive(Default)]
pub(crate) struct Drawables {
    pub(crate) rows: Vec<DrawableRow>,
    pub(crate) looks: Vec<Look>,
    pub(crate) ties: Vec<Tie>,
    /// Of the drawables that have one.
    pub(crate) binding_numbers: Vec<[u32; LANES]>,
    /// Of those in view, if anything is sorted by depth: ascends from back to front.
    pub(crate) nearness: Vec<[f32; LANES]>,
    pub(crate) instances: Aligned<Instance>,
    pub(crate) anchors: Vec<[Slot; LANES]>,
    pub(crate) boxes: Aligned<BoxBlock>,
    pub(crate) spheres: Aligned<SphereBlock>,
    /// The number of each lane's camera node.
    pub(crate) cameras: Vec<[u32; LANES]>,
    pub(crate) marks: Vec<Marks>,
    pub(crate) clusters: Vec<Cluster>,
    /// With the drawable of each that comes first in the document.
    pub(crate) bindings: Interner<Binding, Option<u32>>,
    pub(crate) parameters: SharedRows<Option<MaterialRef>, Parameters>,
    pub(crate) regions: SharedRows<[u32; 4], Region>,
    pub(crate) lights: SharedRows<Option<LightRef>, Light>,
    /// Whether the bindings, their definitions or their order have changed since a frame was planned.
    pub(crate) needs_plan: bool,
    /// Whether some binding no longer knows its first drawable.
    pub(crate) needs_firsts: bool,
    /// Whether a drawable has lacked a material or a camera since somebody looked.
    pub(crate) may_skip: bool,
    free: Vec<u32>,
}

impl Drawables {
    pub(crate) fn len(&self) -> usize {
        self.rows.len() - self.free.len()
    }

    /// A hidden drawable.
    pub(crate) fn allocate(&mut self, occurrence: OccurrenceId) -> u32 {
        let row = DrawableRow {
            occurrence,
            next: Link::NONE,
            status: Status::Hidden,
            role: Role::Plain,
            shape: Shape::Plane,
        };
        if let Some(drawable) = self.free.pop() {
            self.rows[drawable as usize] = row;
            return drawable;
        }
        if self.rows.len().is_multiple_of(LANES) {
            let zeros = [0.0; LANES];
            self.anchors.push([Slot::WORLD; LANES]);
            self.boxes.grow(1, BoxBlock { center: [zeros; 3], half_size: [zeros; 3] });
            self.spheres.grow(1, SphereBlock { center: [zeros; 3], radius: zeros });
            self.cameras.push([0; LANES]);
            self.clusters.resize(self.spheres.len().div_ceil(CLUSTER), Cluster::default());
            self.binding_numbers.push([0; LANES]);
            self.nearness.push(zeros);
            self.looks.extend([Look::default(); LANES]);
            self.marks.push(Marks::default());
            self.instances.grow(LANES, bytemuck::Zeroable::zeroed());
        }
        self.rows.push(row);
        self.ties.push(Tie::default());
        self.rows.len() as u32 - 1
    }

    /// Frees a drawable and those after it in its list.
    pub(crate) fn free_list(&mut self, mut next: Option<u32>, transforms: &mut Transforms) {
        while let Some(drawable) = next {
            self.own_anchor(drawable).into_iter().for_each(|slot| transforms.free(slot));
            self.set_status(drawable, Status::Hidden);
            let (marks, bit) = (&mut self.marks[drawable as usize / LANES], 1 << (drawable as usize % LANES));
            if marks.holding & bit != 0 {
                marks.holding &= !bit;
                let [parameters, region, light] = self.looks[drawable as usize].shared;
                self.parameters.release(parameters);
                if !self.rows[drawable as usize].role.is_deformed() {
                    self.regions.release(region);
                }
                self.lights.release(light);
            }
            next = self.rows[drawable as usize].next.get();
            self.free.push(drawable);
        }
    }

    pub(crate) fn set(&mut self, drawable: u32, resolved: &Resolved<'_>, colors: impl FnOnce() -> Parameters) {
        let (block, lane) = (drawable as usize / LANES, drawable as usize % LANES);
        self.ties[drawable as usize] = resolved.tie;
        let status = match resolved.status {
            Status::Bound(binding) => {
                self.cameras[block][lane] = binding.camera.home.number();
                self.binding_numbers[block][lane] = self.join(binding, drawable);
                Status::Bound(self.binding_numbers[block][lane])
            }
            Status::Hidden => Status::Hidden,
            Status::NoMaterial => Status::NoMaterial,
            Status::NoCamera => Status::NoCamera,
        };
        self.set_status(drawable, status);

        let &Drawable { shape, scale, offset, region, tint, casts_shadows, .. } = resolved.drawable;
        let casting = &mut self.marks[block].casts_shadows;
        *casting = *casting & !(1 << lane) | u8::from(casts_shadows) << lane;
        let old = self.is_in_use(drawable).then(|| self.looks[drawable as usize]);
        let held = |table: usize| old.map(|old| old.shared[table]);
        let was_deformed = std::mem::replace(&mut self.rows[drawable as usize].role, resolved.role).is_deformed();
        let region_or_palette = match (resolved.role, held(1).filter(|_| !was_deformed)) {
            (Role::DeformedPart(palette), region) => {
                region.into_iter().for_each(|row| self.regions.release(row));
                palette
            }
            (_, held) => self.regions.exchange(held, bytemuck::cast(region), || region),
        };
        let shared = [
            self.parameters.exchange(held(0), resolved.parameters, colors),
            region_or_palette,
            self.lights.exchange(held(2), resolved.light.map(LightRef::Node), || Light::OFF),
        ];
        let tint = (Vec4::from(tint) * 255.0 + 0.5).to_array().map(|component| component as u8);
        self.looks[drawable as usize] = Look { scale, offset, shared, tint };
        self.rows[drawable as usize].shape = shape;

        let (center, half_size) =
            (offset + scale * resolved.bounds.center(), scale.abs() * resolved.bounds.half_size());
        let boxes = &self.boxes[block];
        let has_box =
            |axis: usize| [boxes.center[axis][lane], boxes.half_size[axis][lane]] == [center[axis], half_size[axis]];
        if old == Some(self.looks[drawable as usize])
            && self.anchors[block][lane] == resolved.anchor
            && (0..3).all(has_box)
        {
            return;
        }
        self.anchors[block][lane] = resolved.anchor;
        self.set_box(drawable, center, half_size, scale.cmplt(Vec3::ZERO).bitmask().count_ones() % 2 == 1);
        self.marks[block].holding |= 1 << lane;
    }

    /// Says what a drawable fills of the space of its anchor, and whether it is mirrored there.
    #[inline]
    pub(crate) fn set_box(&mut self, drawable: u32, center: Vec3, half_size: Vec3, is_mirrored: bool) {
        let (block, lane) = (drawable as usize / LANES, drawable as usize % LANES);
        let (boxes, marks) = (&mut self.boxes[block], &mut self.marks[block]);
        for axis in 0..3 {
            (boxes.center[axis][lane], boxes.half_size[axis][lane]) = (center[axis], half_size[axis]);
        }
        marks.mirrors_itself = marks.mirrors_itself & !(1 << lane) | u8::from(is_mirrored) << lane;
        marks.stale_sphere |= 1 << lane;
        self.clusters[block / CLUSTER] = Cluster::default();
    }

    /// The transform of a part of a model.
    #[inline]
    pub(crate) fn own_anchor(&self, drawable: u32) -> Option<Slot> {
        (self.rows[drawable as usize].role != Role::Plain).then(|| self.anchors.as_flattened()[drawable as usize])
    }

    /// The binding of a drawable that is in view, and whether it is mirrored.
    #[inline]
    pub(crate) fn kind(&self, drawable: u32) -> (u32, bool) {
        let (block, lane) = (drawable as usize / LANES, drawable as usize % LANES);
        (self.binding_numbers[block][lane], self.marks[block].mirrored >> lane & 1 != 0)
    }

    /// Whether the last culling found it in view, or its shadow.
    pub(crate) fn is_drawn(&self, drawable: u32) -> bool {
        self.marks[drawable as usize / LANES].drawn >> (drawable as usize % LANES) & 1 != 0
    }

    /// The centre and the radius of a drawable's sphere, as of the last culling.
    #[inline]
    pub(crate) fn sphere(&self, drawable: u32) -> (Vec3, f32) {
        let (spheres, lane) = (&self.spheres[drawable as usize / LANES], drawable as usize % LANES);
        (Vec3::from(spheres.center.each_ref().map(|axis| axis[lane])), spheres.radius[lane])
    }

    /// The blocks of the clusters that are not idle.
    pub(crate) fn busy_blocks(&self) -> impl Iterator<Item = Range<usize>> {
        let busy = (0..).step_by(CLUSTER).zip(&self.clusters).filter(|(_, cluster)| !cluster.is_idle);
        busy.map(|(first, _)| first..self.marks.len().min(first + CLUSTER))
    }

    /// The drawables of an occurrence.
    pub(crate) fn of(&self, occurrence: Visit) -> impl Iterator<Item = u32> {
        std::iter::successors(occurrence.findings.first_drawable.get(), |&drawable| {
            self.rows[drawable as usize].next.get()
        })
    }

    /// Takes in an occurrence's new label.
    pub(crate) fn relabel(&mut self, occurrence: Visit) {
        let mut next = occurrence.findings.first_drawable.get();
        while let Some(drawable) = next {
            (self.ties[drawable as usize].label, next) = (occurrence.label, self.rows[drawable as usize].next.get());
        }
    }

    /// Whether the row is a drawable, be it hidden, and not free.
    pub(crate) fn is_in_use(&self, drawable: u32) -> bool {
        self.marks[drawable as usize / LANES].holding >> (drawable as usize % LANES) & 1 != 0
    }

    /// The node whose parameters a drawable reads.
    pub(crate) fn parameters_node(&self, drawable: u32) -> Option<NodeId> {
        self.parameters.key(self.looks[drawable as usize].shared[0])??.node()
    }

    /// The binding of a drawable that has one.
    pub(crate) fn binding(&self, drawable: u32) -> Option<Binding> {
        if let Status::Bound(binding) = self.rows[drawable as usize].status { self.bindings.key(binding) } else { None }
    }

    /// A drawable's box, in the space of its node.
    #[inline]
    pub(crate) fn bounds(&self, drawable: u32) -> Bounds {
        let BoxBlock { center, half_size } = &self.boxes[drawable as usize / LANES];
        let [center, half_size] =
            [center, half_size].map(|axes| Vec3::from(axes.each_ref().map(|axis| axis[drawable as usize % LANES])));
        Bounds { min: center - half_size, max: center + half_size }
    }

    /// From the space of a drawable's node to the world, as of the last propagation.
    #[inline]
    pub(crate) fn node_world(&self, drawable: u32, transforms: &Transforms) -> Affine3A {
        transforms.world(self.anchors.as_flattened()[drawable as usize])
    }

    /// Where the first drawable of a binding stands.
    pub(crate) fn first_place(&self, binding: u32) -> (u64, u32) {
        self.bindings[binding].map_or((u64::MAX, 0), |first| self.ties[first as usize].place())
    }

    /// Lets every binding know its first drawable again.
    pub(crate) fn find_firsts(&mut self) {
        if std::mem::take(&mut self.needs_firsts) {
            self.bindings.values_mut().fill(None);
            for drawable in 0..self.rows.len() as u32 {
                if let Status::Bound(binding) = self.rows[drawable as usize].status {
                    self.offer_first(binding, drawable);
                }
            }
        }
    }

    /// Notes that the renderer has taken the changed rows of every table.
    pub(crate) fn mark_sent(&mut self, instances: &[Range<u32>]) {
        for rows in instances {
            let blocks = rows.start as usize / LANES..(rows.end as usize).div_ceil(LANES);
            self.marks[blocks].iter_mut().for_each(|marks| marks.unsent = 0);
        }
        self.parameters.mark_sent();
        self.regions.mark_sent();
        self.lights.mark_sent();
    }

    /// Takes hold of a binding for a drawable, unless it holds that already.
    fn join(&mut self, key: Binding, drawable: u32) -> u32 {
        if let Status::Bound(held) = self.rows[drawable as usize].status
            && self.bindings.key(held) == Some(key)
        {
            return held;
        }
        let binding = self.bindings.acquire(key, || None).0;
        self.offer_first(binding, drawable);
        binding
    }

    fn offer_first(&mut self, binding: u32, drawable: u32) {
        if self.ties[drawable as usize].place() < self.first_place(binding) {
            self.bindings[binding] = Some(drawable);
            self.needs_plan = true;
        }
    }

    /// Lets go of the binding that the drawable had, if it had another.
    fn set_status(&mut self, drawable: u32, status: Status<u32>) {
        let old = std::mem::replace(&mut self.rows[drawable as usize].status, status);
        if let Status::Bound(binding) = old
            && old != status
        {
            let is_gone = self.bindings.release(binding);
            if self.bindings[binding] == Some(drawable) {
                self.bindings[binding] = None;
                self.needs_firsts |= !is_gone;
                self.needs_plan = true;
            }
        }
        let (marks, lane) = (&mut self.marks[drawable as usize / LANES], drawable as usize % LANES);
        marks.bound = marks.bound & !(1 << lane) | u8::from(matches!(status, Status::Bound(_))) << lane;
        self.may_skip |= matches!(status, Status::NoMaterial | Status::NoCamera);
    }
}
