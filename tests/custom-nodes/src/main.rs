//! The whole command line of Kulisse, for content that uses this crate's nodes.

#![forbid(unsafe_code)]

fn main() -> std::process::ExitCode {
    kulisse::run_command_line(&kulisse_custom_nodes::files())
}
