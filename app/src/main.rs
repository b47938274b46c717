//! The `kulisse` command.
#![forbid(unsafe_code)]

fn main() -> std::process::ExitCode {
    kulisse::run_command_line(&kulisse::Files::new())
}
