//! Content from a stranger, as `docs/untrusted.md` promises to treat it.

mod bombs;
mod confinement;
mod gpu;
mod killing;
mod names;
mod unsafe_code;

use std::process::Command;

use crate::support::*;

/// The binary with the words of `line` as arguments, in a shell that has run `preparation`.
fn command_after(desk: &Desk, preparation: &str, line: &str) -> Command {
    let mut command = desk.command_of("sh");
    command.arg("-c").arg(format!(r#"{preparation}; exec "$@""#));
    command.args(["sh", env!("CARGO_BIN_EXE_kulisse")]).args(line.split_whitespace());
    command
}

/// A script with one material, which has this fragment program.
fn script_with(language: &str, source: &str) -> String {
    format!(
        "fragment_program p {language}\n{{\nsource {source}\n}}
         material m\n{{\ntechnique\n{{\npass\n{{\nfragment_program_ref p\n{{\n}}\n}}\n}}\n}}"
    )
}

fn package_of(entries: &str) -> String {
    format!(r#"<Package id="mod">{entries}</Package>"#)
}
