//! From a frame's passes to commands, in three steps: check, plan and record. Only the first two can fail.

mod built_in;
mod check;
mod develop;
mod output;
mod passes;
mod plan;
mod recorder;
mod rendering;
mod sky;
mod spread;
mod state;

pub(crate) use check::check;
pub(crate) use output::CanvasShape;
pub(crate) use passes::record;
pub(crate) use plan::{Plan, Planner};
pub(crate) use recorder::Recorder;
