//! A table whose ids carry a generation, so that a stale one never names another value.

use std::marker::PhantomData;

use kulisse_resource::render::{MeshId, ProgramId, RenderError, TextureId};

pub(crate) trait Id: Copy {
    const STALE: &'static str;

    fn join(index: u32, generation: u32) -> Self;
    fn split(self) -> (usize, u32);
}

macro_rules! ids {
    ($($id:ty => $stale:literal,)*) => {$(
        impl Id for $id {
            const STALE: &'static str = $stale;

            fn join(index: u32, generation: u32) -> Self {
                Self::new(index, generation)
            }

            fn split(self) -> (usize, u32) {
                (self.index() as usize, self.generation())
            }
        }
    )*};
}

ids! {
    MeshId => "the mesh has been freed, or is another renderer's",
    TextureId => "the texture has been freed, or is another renderer's",
    ProgramId => "the program has been freed, or is another renderer's",
}

struct Slot<T> {
    generation: u32,
    value: Option<T>,
}

pub(crate) struct Slots<I, T> {
    slots: Vec<Slot<T>>,
    free: Vec<usize>,
    id: PhantomData<I>,
}

impl<I, T> Default for Slots<I, T> {
    fn default() -> Self {
        Self { slots: Vec::new(), free: Vec::new(), id: PhantomData }
    }
}

impl<I: Id, T> Slots<I, T> {
    pub(crate) fn insert(&mut self, value: T) -> I {
        let index = self.free.pop().unwrap_or_else(|| {
            self.slots.push(Slot { generation: 0, value: None });
            self.slots.len() - 1
        });
        self.slots[index].value = Some(value);
        I::join(index as u32, self.slots[index].generation)
    }

    pub(crate) fn get(&self, id: I) -> Result<&T, RenderError> {
        let (index, generation) = id.split();
        let slot = self.slots.get(index).filter(|slot| slot.generation == generation);
        slot.and_then(|slot| slot.value.as_ref()).ok_or(RenderError::Invalid(I::STALE))
    }

    /// Puts a value in the place of another, and returns that. The id is not stale.
    pub(crate) fn replace(&mut self, id: I, value: T) -> Option<T> {
        debug_assert!(self.get(id).is_ok());
        self.slots[id.split().0].value.replace(value)
    }

    pub(crate) fn remove(&mut self, id: I) -> Option<T> {
        self.get(id).ok()?;
        let (index, generation) = id.split();
        // A slot that has run out of generations stays empty.
        if let Some(next) = generation.checked_add(1) {
            self.slots[index].generation = next;
            self.free.push(index);
        }
        self.slots[index].value.take()
    }
}
