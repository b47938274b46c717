//! The workloads. Each builds its scene as an application would, and runs the calls that `kulisse view` runs.

mod authored;
mod characters;
mod churn;
mod import;
mod lights;
mod load;
mod parse;
mod reload;
mod sound;
mod sprites;
mod thumbnails;

pub(crate) use authored::authored;
pub(crate) use characters::{characters, foxes};
pub(crate) use churn::churn;
pub(crate) use import::import;
pub(crate) use lights::lights;
pub(crate) use load::{load, loading};
pub(crate) use parse::parse;
pub(crate) use reload::reload;
pub(crate) use sound::{stream, voices};
pub(crate) use sprites::sprites;
pub(crate) use thumbnails::thumbnails;
