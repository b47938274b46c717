//! A data-driven scene-graph engine: scenes as text, played through Vulkan.
//!
//! This crate joins the parts and re-exports them. [`load`] makes a [`Scene`] of files, [`advance`] and
//! [`render_image`] make a picture of it, `play` shows it in a window, and `run` makes a [`game`] of it.
//!
//! ```
//! use kulisse::render_vk::{Options, VulkanRenderer};
//! use kulisse::{audio::Silence, glam::UVec2};
//!
//! # std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/examples"))?;
//! let mut scene = kulisse::load(["hello.murlres"])?.scene;
//! kulisse::advance(&mut scene, 1.5, 60, &mut Silence::new())?;
//!
//! let mut renderer = VulkanRenderer::offscreen(UVec2::new(320, 180), &Options::default())?;
//! let mut png = Vec::new();
//! kulisse::formats::write_png(&kulisse::render_image(&mut scene, &mut renderer)?, &mut png)?;
//! assert!(png.starts_with(b"\x89PNG"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A loop of your own needs three calls a frame: [`Scene::update`], [`Scene::play_audio`] and [`Scene::draw`].
//!
//! | Cargo feature | Adds |
//! |---|---|
//! | `runtime` | what a game needs: `window`, `audio-device` and `watch`; no egui, clap, C or C++ |
//! | `window` | `play` and `run`, through winit |
//! | `ui` | the module `ui`: panels and toolbars through egui |
//! | `watch` | `Reloader::watch` and `poll`, through notify |
//! | `gamepad` | gamepads in `run`, through gilrs; links udev on Linux. Off by default. |
//! | `audio-device` | sound through a sound card, in `play` and `run`; links ALSA on Linux |
//! | `flac`, `mp3` | these sound formats |
//! | `cli` | the `kulisse` binary, and `run_command_line` |
//! | `wgsl` | the compiler for WGSL, which levels need too |
//! | `legacy-shaders` | that for GLSL, Cg and HLSL; builds glslang, which is C++ |
//!
//! A `.kpkg` holds its shaders compiled, so a game that reads nothing else needs neither of the last two.
//! [`pack_for_build`] and [`include_package!`] build one into the program.

#![forbid(unsafe_code)]
#![warn(clippy::exhaustive_enums, clippy::exhaustive_structs)]

pub mod game;
#[cfg(feature = "ui")]
pub mod ui;

#[cfg(feature = "cli")]
mod cli;
mod error;
mod load;
mod offline;
mod output;
mod reload;
mod schema;
mod shipping;
#[cfg(feature = "cli")]
mod viewer;
#[cfg(feature = "window")]
mod window;

#[cfg(feature = "cli")]
pub use cli::run_command_line;
pub use error::Error;
pub use kulisse_animation as animation;
pub use kulisse_audio as audio;
pub use kulisse_formats as formats;
pub use kulisse_graph as graph;
pub use kulisse_graph::Scene;
pub use kulisse_render_vk as render_vk;
pub use kulisse_resource as resource;
pub use kulisse_resource::glam;
pub use load::{Content, Files, Loaded, Loading, assemble, load};
pub use offline::{advance, render_image};
pub use output::{Output, save_config, save_scene};
pub use reload::{Reload, Reloader, load_live};
pub use shipping::{IncludedPackage, pack_for_build};
#[cfg(feature = "window")]
pub use window::{WindowOptions, play, run};
