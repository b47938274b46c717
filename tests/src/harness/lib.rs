//! The six workloads that Kulisse shares with its peers, and what all benchmarks measure with.
//!
//! Each builds its scene as an application would, through the public API.

#![forbid(unsafe_code)]
#![allow(missing_docs, reason = "only this package's programs use it")]
#![allow(clippy::print_stdout, clippy::print_stderr, reason = "they are programs")]

pub mod crowd;
pub mod inputs;
pub mod measure;
pub mod pictures;
mod shapes;
pub mod trees;

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::process::{Command, ExitCode};

use clap::{Args, ValueEnum};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Args, Clone)]
pub struct Settings {
    /// The size of the scene, or the number of images or triangles.
    #[arg(long)]
    pub nodes: Option<NonZeroU32>,
    /// The frames, launches or loads that are timed.
    #[arg(long)]
    pub frames: Option<NonZeroU32>,
    /// The threads to use, and the processors to stay on [default: all].
    #[arg(long)]
    pub threads: Option<NonZeroUsize>,
    /// Which variant of the workload to run.
    #[arg(long, value_enum, default_value_t)]
    pub variant: Variant,
    /// Writes the last frame to this PNG file.
    #[arg(long, value_name = "FILE")]
    pub screenshot: Option<PathBuf>,
    /// The folder of real files that some workloads read.
    #[arg(long, value_name = "FOLDER", default_value = env!("KULISSE_CORPUS"), hide_default_value = true)]
    pub corpus: PathBuf,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Variant {
    /// The workload as the peers run it.
    #[default]
    Default,
    /// Moves nodes with one call for a list of them, without a selection.
    List,
    /// Moves them with one call each.
    Single,
    /// Changes nothing.
    Rest,
    /// For `hierarchy`: a random tree, after as many random edits as it has nodes.
    Untidy,
    /// For `hierarchy`: nodes without parents or children.
    Roots,
    /// For `hierarchy`: one chain, beside a scalar loop over it.
    Chain,
    /// For `cubes`: lets the device finish before each frame, and times only what Kulisse does.
    Own,
}

/// A program of the workspace that lies beside this one.
pub fn sibling(name: &str) -> Result<Command> {
    let program = std::env::current_exe()?.with_file_name(name).with_extension(std::env::consts::EXE_EXTENSION);
    let built = program.is_file().then(|| Command::new(program));
    built.ok_or_else(|| format!("build `{name}` first: cargo build --release").into())
}

/// Reports a failure.
pub fn exit(result: Result<()>) -> ExitCode {
    result.inspect_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
