//! The manual's Rust, word for word, with what it takes for granted and checks of what it does.
//!
//! The tests in `../rust.rs` run this in a folder with the files that it names.

#![allow(clippy::print_stderr, clippy::print_stdout, clippy::unwrap_used)]

mod animation;
mod editor;
mod gauge;
mod loading;
mod reloading;
mod rendering;
mod scenes;
mod sound;
mod tutorial;

use std::process::ExitCode;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A process can open only one window and has only one command line, so those snippets have a run each.
fn main() -> Result<ExitCode> {
    match std::env::var("SNIPPET")?.as_str() {
        "editor" => editor::run()?,
        "watch" => reloading::watch()?,
        "gauge" => return Ok(gauge::MAIN()),
        "menu" => scenes::menu()?,
        "tutorial" => tutorial::MAIN()?,
        _ => [animation::run, loading::run, reloading::run, rendering::run, scenes::run, sound::run]
            .iter()
            .try_for_each(|run| run())?,
    }
    Ok(ExitCode::SUCCESS)
}
