//! Processing of your own on a bus.

use super::Frame;

/// Changes the sound of a bus, before its filter and its volume. Any closure over `&mut [Frame]` is one.
///
/// ```
/// use kulisse_resource::audio::{Effect, Frame};
///
/// /// Repeats everything after a quarter of a second.
/// #[derive(Default)]
/// struct Echo(std::collections::VecDeque<Frame>);
///
/// impl Effect for Echo {
///     fn prepare(&mut self, rate: u32) {
///         self.0.resize(rate as usize / 4, [0.0; 2]);
///     }
///
///     fn process(&mut self, frames: &mut [Frame]) {
///         for frame in frames {
///             let old = self.0.pop_front().unwrap_or_default();
///             *frame = [0, 1].map(|side| frame[side] + 0.4 * old[side]);
///             self.0.push_back(*frame);
///         }
///     }
/// }
/// ```
pub trait Effect: Send {
    /// Tells the frames a second, which never change. It is called once, on the thread that adds the effect.
    fn prepare(&mut self, _rate: u32) {}

    /// Changes the next frames in place; their number varies. It runs in the audio callback, also during silence, so
    /// it should not lock, allocate or free.
    fn process(&mut self, frames: &mut [Frame]);
}

impl<F: FnMut(&mut [Frame]) + Send> Effect for F {
    fn process(&mut self, frames: &mut [Frame]) {
        self(frames);
    }
}
