//! The `kulisse` command. Each subcommand has a module with its arguments and its `run`.

#![forbid(unsafe_code)]

mod check;
mod convert;
mod demo;
mod failure;
mod font;
mod gpu;
mod info;
mod options;
mod pack;
mod render;
mod terminal;
mod view;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Plays scenes that are written as text. Without a command it plays the demo.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Examples:
  kulisse
  kulisse view menu.murlres
  kulisse render menu.murlres -o menu.png --time 1.5
  kulisse pack menu.murlres -o menu.kpkg

Exit status: 0 success, 1 a fault in the content or the machine, 2 wrong usage.")]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    demo: demo::Demo,
}

#[derive(Subcommand)]
enum Command {
    View(view::View),
    Render(render::Render),
    Check(check::Check),
    Info(info::Info),
    Convert(convert::Convert),
    Pack(pack::Pack),
    Font(font::Font),
    Gpu(gpu::Gpu),
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = match arguments.command {
        None => arguments.demo.run(),
        Some(Command::View(view)) => view.run(),
        Some(Command::Render(render)) => render.run(),
        Some(Command::Check(check)) => check.run(),
        Some(Command::Info(info)) => info.run(),
        Some(Command::Convert(convert)) => convert.run(),
        Some(Command::Pack(pack)) => pack.run(),
        Some(Command::Font(font)) => font.run(),
        Some(Command::Gpu(gpu)) => gpu.run(),
    };
    outcome.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
