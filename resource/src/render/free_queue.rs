//! Freeing without the renderer at hand.

use std::sync::Arc;

use parking_lot::Mutex;

use super::{MeshId, ProgramId, Renderer, TextureId};

#[derive(Debug)]
enum Held {
    Mesh(MeshId),
    Texture(TextureId),
    Program(ProgramId),
}

/// Takes what a [`Renderer`] is to free, from any thread. Clones share one queue.
///
/// Whatever holds a renderer's ids keeps a clone, and so can give them back when it is dropped.
#[derive(Clone, Debug, Default)]
pub struct FreeQueue(Arc<Mutex<Vec<Held>>>);

impl FreeQueue {
    /// Has [`Renderer::free_mesh`] called later.
    pub fn free_mesh(&self, id: MeshId) {
        self.0.lock().push(Held::Mesh(id));
    }

    /// Has [`Renderer::free_texture`] called later.
    pub fn free_texture(&self, id: TextureId) {
        self.0.lock().push(Held::Texture(id));
    }

    /// Has [`Renderer::free_program`] called later.
    pub fn free_program(&self, id: ProgramId) {
        self.0.lock().push(Held::Program(id));
    }

    /// Frees all that waits in the [queue](Renderer::free_queue) of `renderer`.
    pub fn drain(renderer: &mut dyn Renderer) {
        let waiting = std::mem::take(&mut *renderer.free_queue().0.lock());
        for held in waiting {
            match held {
                Held::Mesh(id) => renderer.free_mesh(id),
                Held::Texture(id) => renderer.free_texture(id),
                Held::Program(id) => renderer.free_program(id),
            }
        }
    }
}
