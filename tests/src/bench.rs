//! `kulisse-bench`: the workloads that Kulisse shares with its peers. Each prints one line of JSON.
//!
//! Like Bevy's harness it holds the scene graph and the renderer, and no loaders or compilers, since a program's code
//! counts as its memory. It hands all other workloads to `kulisse-suite`.

#![forbid(unsafe_code)]
#![allow(clippy::print_stdout, reason = "this is a program")]

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;
use kulisse_tests::{Result, Settings, crowd, exit, pictures, sibling, trees};

#[derive(Parser)]
#[command(name = "kulisse-bench", about = "Measures Kulisse.")]
#[command(after_help = "Example: kulisse-bench cubes --frames 20\nFor the other workloads: kulisse-suite --help")]
enum Command {
    /// Turns every node of a tree in every frame.
    Hierarchy(Settings),
    /// Moves one leaf in a hundred in every frame.
    Sparse(Settings),
    /// Plays one of sixteen clips on every node of a tree.
    Keyframes(Settings),
    /// Blends two clips on each of many skeletons.
    Crowd(Settings),
    /// Draws a sphere of lit cubes from its centre.
    Cubes {
        /// Turns every cube in every frame.
        #[arg(long)]
        moving: bool,
        #[command(flatten)]
        settings: Settings,
    },
    /// Launches a process that writes a picture of one cube.
    Startup(Settings),
    /// The process that `startup` launches.
    #[command(hide = true)]
    FirstFrame(Settings),
    #[command(external_subcommand)]
    Other(Vec<OsString>),
}

fn main() -> ExitCode {
    let measured = match Command::parse() {
        Command::Hierarchy(settings) => trees::hierarchy(&settings),
        Command::Sparse(settings) => trees::sparse(&settings),
        Command::Keyframes(settings) => trees::keyframes(&settings),
        Command::Crowd(settings) => crowd::crowd(&settings),
        Command::Cubes { moving, settings } => pictures::cubes(&settings, moving),
        Command::Startup(settings) => pictures::startup(&settings),
        Command::FirstFrame(settings) => return exit(pictures::first_frame(&settings)),
        Command::Other(arguments) => return hand_over(&arguments).unwrap_or_else(|error| exit(Err(error))),
    };
    exit(measured.map(|measurement| println!("{}", measurement.to_json())))
}

fn hand_over(arguments: &[OsString]) -> Result<ExitCode> {
    let code = sibling("kulisse-suite")?.args(arguments).status()?.code();
    Ok(code.and_then(|code| u8::try_from(code).ok()).map_or(ExitCode::FAILURE, ExitCode::from))
}
