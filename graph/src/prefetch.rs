//! Asks for memory ahead of its use, where the processor cannot guess it.

#![allow(unsafe_code)]

pub(crate) const CACHE_LINE: usize = 64;

/// How many blocks ahead a pass asks. The processor's own guesses stop at the end of each page.
const AHEAD: usize = 8;

/// Begins to bring `value` into the cache. It does nothing on other processors than x86-64.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    hint(std::ptr::from_ref(value));
}

/// The same for the block that a pass through a table will reach soon after `block`, if there is one.
#[inline(always)]
pub(crate) fn prefetch_after<T>(block: &T) {
    hint(std::ptr::from_ref(block).wrapping_add(AHEAD));
}

#[inline(always)]
fn hint<T>(address: *const T) {
    // Unless its size is a number of lines, it may end in one more.
    let last = (!size_of::<T>().is_multiple_of(CACHE_LINE)).then(|| size_of::<T>() - 1);
    for offset in (0..size_of::<T>()).step_by(CACHE_LINE).chain(last) {
        let _line = address.cast::<i8>().wrapping_add(offset);
        // SAFETY: every x86-64 processor has SSE, and the instruction is harmless at any address.
        #[cfg(target_arch = "x86_64")]
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_line);
        }
    }
}
