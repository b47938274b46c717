//! Draws hand-made frames on the machine's Vulkan device. Any validation message fails a test.

#![allow(clippy::unwrap_used, reason = "helpers of tests fail as tests do")]
#![allow(clippy::single_range_in_vec_init, reason = "tables list ranges of rows")]

mod allocation;
mod device;
mod embed;
mod environment;
mod gltf;
mod hdr;
mod invalid;
mod lamps;
mod lifetime;
mod lighting;
mod maps;
mod models;
mod palettes;
mod passes;
mod raster;
mod samples;
mod shaders;
mod stage;
mod statistics;
mod tables;
mod textures;
