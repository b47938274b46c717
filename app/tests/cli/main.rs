//! Drives the `kulisse` binary as a user would. The tests fail without Vulkan, its validation layer, Xvfb or xdotool.

#![allow(clippy::unwrap_used)]

mod backgrounds;
mod check;
mod compatibility;
mod convert;
mod demo;
mod each;
mod environments;
#[cfg(target_os = "linux")]
mod examples;
mod films;
mod game;
mod info;
mod interface;
mod layout;
mod legacy_shaders;
mod levels;
mod machine;
#[cfg(target_os = "linux")]
mod manual;
mod materials;
mod models;
mod new;
mod outputs;
mod pack;
mod packages;
mod packaging;
mod paths;
mod pbr;
mod pieces;
mod pixels;
mod reload;
mod renderer;
mod saved;
mod schema;
mod scripts;
mod shadows;
#[cfg(target_os = "linux")]
mod shipping;
mod sound;
#[cfg(target_os = "linux")]
mod strangers;
mod support;
mod tumble;
mod ui;
mod usage;
#[cfg(target_os = "linux")]
mod viewer;
#[cfg(target_os = "linux")]
mod window;
