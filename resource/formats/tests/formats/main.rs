//! Tests of every format, through the loaders.

#![allow(clippy::unwrap_used)]

mod animation;
mod ktx2;
mod package;
mod pictures;
mod support;
mod xml;
