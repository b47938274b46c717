//! From a frame's passes to commands, in three steps: check, plan and record. Only the first two can fail.

mod check;
mod passes;
mod plan;
mod recorder;
mod rendering;
mod state;

pub(crate) use check::check;
pub(crate) use passes::record;
pub(crate) use plan::{Plan, Planner};
pub(crate) use recorder::Recorder;
