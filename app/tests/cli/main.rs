//! Drives the `kulisse` binary as a user would. The tests fail without Vulkan, its validation layer, Xvfb or xdotool.

#![allow(clippy::unwrap_used)]

mod backgrounds;
mod check;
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
mod paths;
mod pbr;
mod pixels;
mod reload;
mod renderer;
mod schema;
mod scripts;
mod shadows;
mod sound;
mod support;
mod tumble;
mod ui;
mod usage;
#[cfg(target_os = "linux")]
mod viewer;
#[cfg(target_os = "linux")]
mod window;
