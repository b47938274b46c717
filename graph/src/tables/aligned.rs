//! A growing array that begins at a cache line.
//!
//! A `Vec` of an over-aligned type would do that too, but it grows by copying into a new block. That doubles a large
//! table for a moment, and leaves holes in the heap. Plain bytes grow in place.

#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ops::{Deref, DerefMut};

use crate::prefetch::CACHE_LINE;

pub(crate) struct Aligned<T> {
    bytes: Vec<MaybeUninit<u8>>,
    /// The first of the bytes that is aligned.
    start: usize,
    len: usize,
    items: PhantomData<T>,
}

impl<T: Copy> Default for Aligned<T> {
    fn default() -> Self {
        const { assert!(align_of::<T>() <= CACHE_LINE) };
        let mut empty = Self { bytes: Vec::new(), start: 0, len: 0, items: PhantomData };
        empty.make_room(0);
        empty
    }
}

impl<T: Copy> Aligned<T> {
    /// Appends copies of `value`.
    pub(crate) fn grow(&mut self, more: usize, value: T) {
        self.make_room(self.len + more);
        for _ in 0..more {
            let place = self.bytes[self.start + self.len * size_of::<T>()..][..size_of::<T>()].as_mut_ptr();
            // SAFETY: these are as many bytes as a `T` has, a whole number of them past an aligned address.
            unsafe { place.cast::<T>().write(value) };
            self.len += 1;
        }
    }

    fn make_room(&mut self, len: usize) {
        self.bytes.resize(len * size_of::<T>() + CACHE_LINE, MaybeUninit::uninit());
        let start = self.bytes.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        if start != self.start {
            self.bytes.copy_within(self.start..self.start + self.len * size_of::<T>(), start);
            self.start = start;
        }
    }
}

impl<T> Deref for Aligned<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: `start` is aligned, and `grow` has written `len` items from there.
        unsafe { std::slice::from_raw_parts(self.bytes.as_ptr().wrapping_add(self.start).cast(), self.len) }
    }
}

impl<T> DerefMut for Aligned<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as above, and the bytes are borrowed alone.
        unsafe { std::slice::from_raw_parts_mut(self.bytes.as_mut_ptr().wrapping_add(self.start).cast(), self.len) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_stay_aligned_and_whole_while_others_move_the_bytes_about() {
        let (mut aligned, mut plain, mut obstacles) = (Aligned::default(), Vec::new(), Vec::new());
        for step in 0..300_u32 {
            aligned.grow(step as usize % 7, [step; 5]);
            plain.resize(plain.len() + step as usize % 7, [step; 5]);
            obstacles.push(vec![0_u8; step as usize * 16]);
            assert_eq!((aligned.as_ptr().addr() % CACHE_LINE, &*aligned), (0, &*plain));
        }
    }
}
