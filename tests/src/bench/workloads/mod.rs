//! The workloads. Each builds its scene as an application would, and runs the calls that `kulisse view` runs.

mod characters;
mod churn;
mod import;
mod inputs;
mod lights;
mod load;
mod parse;
mod pictures;
mod reload;
mod sound;
mod sprites;
mod thumbnails;
mod trees;

use std::fmt;

pub(crate) use characters::{characters, crowd};
pub(crate) use churn::churn;
use clap::ValueEnum;
pub(crate) use import::import;
pub(crate) use lights::lights;
pub(crate) use load::load;
pub(crate) use parse::parse;
pub(crate) use pictures::{cubes, first_frame, startup};
pub(crate) use reload::reload;
pub(crate) use sound::{stream, voices};
pub(crate) use sprites::sprites;
pub(crate) use thumbnails::thumbnails;
pub(crate) use trees::{hierarchy, keyframes, sparse};

/// How nodes are moved.
#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub(crate) enum Variant {
    /// With one call for all of them.
    #[default]
    Bulk,
    /// With one call for each.
    Single,
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Bulk { "bulk" } else { "single" })
    }
}
