//! Everything that can be drawn, with the state that the walk found for it.
//!
//! A drawable's number is also its row in the instance table.

mod bindings;
mod blocks;

use std::ops::Range;

use glam::{Affine3A, Vec3, Vec4};
use kulisse_animation::LANES;
use kulisse_resource::Bounds;
use kulisse_resource::render::{Instance, Light, Parameters, Region};

pub(crate) use self::bindings::{Binding, MaterialRef, Status};
pub(crate) use self::blocks::{BoxBlock, CLUSTER, Cluster, Marks, SphereBlock};
use super::rows::SharedRows;
use super::{Aligned, Interner, Link, OccurrenceId, Slot, Transforms, Visit};
use crate::NodeId;
use crate::node::{Drawable, Shape};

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
        self.bind(drawable, resolved.status);

        let &Drawable { shape, scale, offset, tint, casts_shadows, .. } = resolved.drawable;
        let casting = &mut self.marks[block].casts_shadows;
        *casting = *casting & !(1 << lane) | u8::from(casts_shadows) << lane;
        let old = self.is_in_use(drawable).then(|| self.looks[drawable as usize]);
        let shared = self.exchange_rows(drawable, old, resolved, colors);
        let tint = (Vec4::from(tint) * 255.0 + 0.5).to_array().map(|component| component as u8);
        self.looks[drawable as usize] = Look { scale, offset, shared, tint };
        self.rows[drawable as usize].shape = shape;

        let (center, half_size) =
            (offset + scale * resolved.bounds.center(), scale.abs() * resolved.bounds.half_size());
        if old == Some(self.looks[drawable as usize])
            && self.anchors[block][lane] == resolved.anchor
            && self.has_box(drawable, center, half_size)
        {
            return;
        }
        self.anchors[block][lane] = resolved.anchor;
        self.set_box(drawable, center, half_size, scale.cmplt(Vec3::ZERO).bitmask().count_ones() % 2 == 1);
        self.marks[block].holding |= 1 << lane;
    }

    /// Takes hold of the shared rows that a drawable reads, in place of those of its `old` look.
    #[inline]
    fn exchange_rows(
        &mut self,
        drawable: u32,
        old: Option<Look>,
        resolved: &Resolved<'_>,
        colors: impl FnOnce() -> Parameters,
    ) -> [u32; 3] {
        let region = resolved.drawable.region;
        let held = |table: usize| old.map(|old| old.shared[table]);
        let was_deformed = std::mem::replace(&mut self.rows[drawable as usize].role, resolved.role).is_deformed();
        let region_or_palette = match (resolved.role, held(1).filter(|_| !was_deformed)) {
            (Role::DeformedPart(palette), region) => {
                region.into_iter().for_each(|row| self.regions.release(row));
                palette
            }
            (_, held) => self.regions.exchange(held, bytemuck::cast(region), || region),
        };
        [
            self.parameters.exchange(held(0), resolved.parameters, colors),
            region_or_palette,
            self.lights.exchange(held(2), resolved.light.map(LightRef::Node), || Light::OFF),
        ]
    }

    /// The transform of a part of a model.
    #[inline]
    pub(crate) fn own_anchor(&self, drawable: u32) -> Option<Slot> {
        (self.rows[drawable as usize].role != Role::Plain).then(|| self.anchors.as_flattened()[drawable as usize])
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

    /// From the space of a drawable's node to the world, as of the last propagation.
    #[inline]
    pub(crate) fn node_world(&self, drawable: u32, transforms: &Transforms) -> Affine3A {
        transforms.world(self.anchors.as_flattened()[drawable as usize])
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
}
