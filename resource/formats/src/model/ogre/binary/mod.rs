//! The binary form: chunks that nest, in either byte order.
//!
//! Old exporters got the length of containers wrong. So the chunks are read as one flat series, each by its fields,
//! and only an unknown one is passed over by its length.

pub(super) mod mesh;
mod reader;
pub(super) mod skeleton;
