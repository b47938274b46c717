//! `kulisse-suite`: the workloads that need the whole engine, and the table of all benchmarks.
//!
//! Each prints one line of JSON. `docs/performance.md` describes them.

#![forbid(unsafe_code)]
#![allow(clippy::print_stdout, clippy::print_stderr, reason = "this is a program")]

mod table;
mod workloads;

use std::process::ExitCode;

use clap::Parser;
use kulisse_tests::{Result, Settings, exit};

#[derive(Parser)]
#[command(name = "kulisse-suite", about = "Measures Kulisse.", after_help = "Example: kulisse-suite table hierarchy")]
enum Command {
    /// `keyframes` from graph and animation XML, with unevenly spaced keys and easing curves.
    Authored(Settings),
    /// `crowd` with the skeleton and the clips of the Fox.
    Foxes(Settings),
    /// `hierarchy` while a package loads in the background.
    Loading(Settings),
    /// Lights a fixed scene with many small point lights.
    Lights {
        /// Uses deferred shading in place of the engine's clusters.
        #[arg(long)]
        deferred: bool,
        #[command(flatten)]
        settings: Settings,
    },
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
    /// Runs every workload and prints a table.
    Table(table::Settings),
}

fn main() -> ExitCode {
    let measured = match Command::parse() {
        Command::Authored(settings) => workloads::authored(&settings),
        Command::Foxes(settings) => workloads::foxes(&settings),
        Command::Loading(settings) => workloads::loading(&settings),
        Command::Lights { deferred, settings } => workloads::lights(&settings, deferred),
        Command::Load(settings) => workloads::load(&settings),
        Command::Reload(settings) => workloads::reload(&settings),
        Command::Churn(settings) => workloads::churn(&settings),
        Command::Sprites(settings) => workloads::sprites(&settings),
        Command::Parse(settings) => workloads::parse(&settings),
        Command::Characters(settings) => workloads::characters(&settings),
        Command::Voices(settings) => workloads::voices(&settings),
        Command::Thumbnails(settings) => workloads::thumbnails(&settings),
        Command::Stream(settings) => return exit(workloads::stream(&settings).map(|line| println!("{line}"))),
        Command::Import(settings) => return exit(workloads::import(&settings).map(|line| println!("{line}"))),
        Command::Table(settings) => return exit(table::run(&settings)),
    };
    exit(measured.map(|measurement| println!("{}", measurement.to_json())))
}
