//! `kulisse-bench`: the workloads, most of which Kulisse shares with its peers, through its public API.
//!
//! Each prints one line of JSON. `docs/performance.md` describes them.

#![forbid(unsafe_code)]
#![allow(clippy::print_stdout, clippy::print_stderr, reason = "this is a program")]

mod measure;
mod table;
mod workloads;

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Parser)]
#[command(name = "kulisse-bench", about = "Measures Kulisse.", after_help = "Example: kulisse-bench cubes --frames 20")]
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
    /// Lights a fixed scene with many small point lights.
    Lights {
        /// Uses deferred shading in place of the engine's clusters.
        #[arg(long)]
        deferred: bool,
        #[command(flatten)]
        settings: Settings,
    },
    /// Launches a process that writes a picture of one cube.
    Startup(Settings),
    /// Opens a package of images: as a folder, by a plain loop, and as an archive.
    Load(Settings),
    /// Takes in a changed texture and a changed graph, beside loading their whole package.
    Reload(Settings),
    /// Spawns, removes and switches a few nodes of many in every frame.
    Churn(Settings),
    /// Moves, sorts and draws blended sprites.
    Sprites(Settings),
    /// Makes a scene of a large graph file.
    Parse(Settings),
    /// Plays and draws many skinned characters.
    Characters(Settings),
    /// Loads .x files, beside assimp and beside their .kmodel forms.
    Import(Settings),
    /// Mixes resampled, panned voices, beside kira if its cargo feature is on.
    Voices(Settings),
    /// Plays an hour-long sound, for the memory that this takes.
    Stream(Settings),
    /// Renders each file of the corpus: with `--each`, and with one process a file.
    Thumbnails(Settings),
    /// The process that `startup` launches.
    #[command(hide = true)]
    FirstFrame(Settings),
    /// Runs every workload and prints a table.
    Table(table::Settings),
}

#[derive(Args, Clone)]
struct Settings {
    /// The size of the scene, or the number of images or triangles.
    #[arg(long)]
    nodes: Option<NonZeroU32>,
    /// The frames, launches or loads that are timed.
    #[arg(long)]
    frames: Option<NonZeroU32>,
    /// The threads to use, and the processors to stay on [default: all].
    #[arg(long)]
    threads: Option<NonZeroUsize>,
    /// Which variant of the workload to run.
    #[arg(long, value_enum, default_value_t)]
    variant: workloads::Variant,
    /// Writes the last frame to this PNG file.
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
    /// The folder of real files that `characters`, `import` and `thumbnails` read.
    #[arg(long, value_name = "FOLDER", default_value = env!("KULISSE_CORPUS"), hide_default_value = true)]
    corpus: PathBuf,
}

fn main() -> ExitCode {
    let measured = match Command::parse() {
        Command::Hierarchy(settings) => workloads::hierarchy(&settings),
        Command::Sparse(settings) => workloads::sparse(&settings),
        Command::Keyframes(settings) => workloads::keyframes(&settings),
        Command::Cubes { moving, settings } => workloads::cubes(&settings, moving),
        Command::Lights { deferred, settings } => workloads::lights(&settings, deferred),
        Command::Startup(settings) => workloads::startup(&settings),
        Command::Load(settings) => workloads::load(&settings),
        Command::Reload(settings) => workloads::reload(&settings),
        Command::Churn(settings) => workloads::churn(&settings),
        Command::Sprites(settings) => workloads::sprites(&settings),
        Command::Parse(settings) => workloads::parse(&settings),
        Command::Crowd(settings) => workloads::crowd(&settings),
        Command::Characters(settings) => workloads::characters(&settings),
        Command::Voices(settings) => workloads::voices(&settings),
        Command::Thumbnails(settings) => workloads::thumbnails(&settings),
        Command::Stream(settings) => return exit(workloads::stream(&settings).map(|line| println!("{line}"))),
        Command::Import(settings) => return exit(workloads::import(&settings).map(|line| println!("{line}"))),
        Command::FirstFrame(settings) => return exit(workloads::first_frame(&settings)),
        Command::Table(settings) => return exit(table::run(&settings)),
    };
    exit(measured.map(|measurement| println!("{}", measurement.to_json())))
}

fn exit(result: Result<()>) -> ExitCode {
    result.inspect_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
