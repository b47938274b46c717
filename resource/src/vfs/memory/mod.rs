//! Writable files in memory: one that stands alone, and a tree of named ones.

mod archive;
mod file;

pub use archive::MemoryArchive;
pub use file::{MemoryFile, MemoryWriter};
