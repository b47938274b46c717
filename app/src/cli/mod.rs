//! The command line. Each subcommand has a module with its arguments and its `run`.

mod check;
mod convert;
mod demo;
mod each;
mod failure;
mod font;
mod gpu;
mod info;
mod new;
mod options;
mod pack;
mod record;
mod render;
mod schema;
#[cfg(feature = "audio-device")]
mod speakers;
mod terminal;
mod view;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::Files;

/// Plays scenes that are written as text. Without a command it plays the demo.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
#[command(after_help = "Examples:
  kulisse
  kulisse new menu.murlres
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
    New(new::New),
    View(view::View),
    Render(render::Render),
    Check(check::Check),
    Info(info::Info),
    Convert(convert::Convert),
    Pack(pack::Pack),
    Font(font::Font),
    Schema(schema::Schema),
    Gpu(gpu::Gpu),
    #[cfg(feature = "audio-device")]
    Speakers(speakers::Speakers),
}

/// Does what the process's arguments say, as `kulisse` would, but with the node types, loaders and mounts of `files`.
///
/// It prints to standard output and standard error, and on wrong usage or `--help` it ends the process. For
/// `check` and `--each` it starts the program again as a worker, with the same arguments.
///
/// ```no_run
/// # type Emitter = kulisse::graph::nodes::Group;
/// fn main() -> std::process::ExitCode {
///     let mut files = kulisse::Files::new();
///     files.nodes.register::<Emitter>("MyApp::Emitter");
///     kulisse::run_command_line(&files)
/// }
/// ```
pub fn run_command_line(files: &Files) -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = match arguments.command {
        None => arguments.demo.run(),
        Some(Command::New(new)) => new.run(files),
        Some(Command::View(view)) => view.run(files),
        Some(Command::Render(render)) => render.run(files),
        Some(Command::Check(check)) => check.run(files),
        Some(Command::Info(info)) => info.run(files),
        Some(Command::Convert(convert)) => convert.run(files),
        Some(Command::Pack(pack)) => pack.run(files),
        Some(Command::Font(font)) => font.run(files),
        Some(Command::Schema(schema)) => schema.run(files),
        Some(Command::Gpu(gpu)) => gpu.run(),
        #[cfg(feature = "audio-device")]
        Some(Command::Speakers(speakers)) => speakers.run(),
    };
    outcome.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_help_has_an_example_and_every_example_parses() {
        let mut unvisited = vec![("kulisse".to_owned(), Arguments::command())];
        while let Some((name, mut command)) = unvisited.pop() {
            unvisited.extend(command.get_subcommands().map(|it| (format!("{name} {}", it.get_name()), it.clone())));
            let help = command.render_long_help().to_string();
            let (_, examples) = help.split_once("Examples:\n").unwrap_or_else(|| panic!("{name} has no examples"));
            let examples: Vec<_> = examples.lines().map_while(|line| line.strip_prefix("  ")).collect();
            assert!(examples.iter().any(|example| example.starts_with(&name)), "no example is of {name}");
            for example in examples {
                let words = example.split_whitespace().take_while(|word| !matches!(*word, ">" | "|"));
                Arguments::try_parse_from(words).unwrap_or_else(|error| panic!("{example}\n{error}"));
            }
        }
    }
}
