//! Draws hand-made frames on the machine's Vulkan device. Any validation message fails a test.

#![allow(clippy::unwrap_used, reason = "helpers of tests fail as tests do")]
#![allow(clippy::single_range_in_vec_init, reason = "tables list ranges of rows")]

mod allocation;
mod device;
mod invalid;
mod lifetime;
mod lighting;
mod models;
mod palettes;
mod passes;
mod raster;
mod shaders;
mod stage;
mod tables;
mod textures;
