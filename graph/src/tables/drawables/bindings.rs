//! Which drawables can share a draw, and which of those comes first in the document.

use kulisse_animation::LANES;
use kulisse_resource::{Handle, Library, Model, ModelMaterial};

use super::Drawables;
use crate::NodeId;
use crate::node::Shape;
use crate::tables::State;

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

impl Drawables {
    /// The binding of a drawable that is in view, and whether it is mirrored.
    #[inline]
    pub(crate) fn kind(&self, drawable: u32) -> (u32, bool) {
        let (block, lane) = (drawable as usize / LANES, drawable as usize % LANES);
        (self.binding_numbers[block][lane], self.marks[block].mirrored >> lane & 1 != 0)
    }

    /// The binding of a drawable that has one.
    pub(crate) fn binding(&self, drawable: u32) -> Option<Binding> {
        if let Status::Bound(binding) = self.rows[drawable as usize].status { self.bindings.key(binding) } else { None }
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

    #[inline]
    pub(super) fn bind(&mut self, drawable: u32, status: Status<Binding>) {
        let (block, lane) = (drawable as usize / LANES, drawable as usize % LANES);
        let status = match status {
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
    }

    /// Takes hold of a binding for a drawable, unless it holds that already.
    #[inline]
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
    #[inline]
    pub(super) fn set_status(&mut self, drawable: u32, status: Status<u32>) {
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
