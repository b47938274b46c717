//! The one buffer in which a frame's lighting lies. Shaders read it as rows of four floats, and as words.

use bytemuck::Pod;

const WORDS_IN_A_ROW: usize = 4;
/// No device aligns a block of uniforms more strictly.
pub(super) const BLOCK_ALIGNMENT: usize = 256;

#[derive(Default)]
pub(super) struct Sheet(pub(super) Vec<u32>);

impl Sheet {
    /// The number of the next row.
    pub(super) fn next_row(&self) -> u32 {
        self.0.len().div_ceil(WORDS_IN_A_ROW) as u32
    }

    /// Appends whole rows, and returns the number of the first.
    pub(super) fn push(&mut self, rows: &impl Pod) -> u32 {
        let first = self.next_row();
        self.0.resize(first as usize * WORDS_IN_A_ROW, 0);
        self.0.extend_from_slice(bytemuck::cast_slice(std::slice::from_ref(rows)));
        first
    }

    /// Appends a block of uniforms, and returns its offset in bytes.
    pub(super) fn push_block(&mut self, block: &impl Pod) -> u64 {
        let offset = size_of_val(&self.0[..]).next_multiple_of(BLOCK_ALIGNMENT);
        self.0.resize(offset / size_of::<u32>(), 0);
        self.push(block);
        offset as u64
    }

    /// Appends zeros, and returns the number of the first word.
    pub(super) fn push_zeros(&mut self, words: usize) -> usize {
        self.0.resize(self.0.len() + words, 0);
        self.0.len() - words
    }
}
