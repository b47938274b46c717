//! Tests of every format, through the loaders.

#![allow(clippy::unwrap_used)]

mod animation;
mod archive;
mod atlas;
mod conditions;
mod config;
mod containers;
mod font;
mod image_options;
mod ktx2;
mod legacy_shaders;
mod level;
mod limits;
mod loading;
mod models;
mod murl;
mod package;
mod pictures;
mod radiance;
mod saved;
mod scripts;
mod shaders;
mod support;
mod true_type;
mod writing;
mod xml;
mod xml_images;
