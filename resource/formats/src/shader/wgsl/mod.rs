//! WGSL, with `#include` lines, and with defines as constants.

mod cuts;
mod fault;
mod measure;
mod text;
mod translate;
mod wording;

pub(super) use self::translate::compile;
