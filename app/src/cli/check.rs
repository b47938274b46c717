//! `kulisse check`.

use std::path::{Path, PathBuf};

use crate::Content;
use crate::resource::{Code, Diagnostic, Location, Materials, Package, Severity};
use clap::Args;
use serde_json::{Value, json};

use crate::Files;
use crate::cli::failure::{Failure, Result};
use crate::cli::options::{ReadOptions, values};
use crate::cli::terminal;

/// The faults that an earlier input can mend.
const LACKS: [Code; 4] = [Code::NO_TIMELINE, Code::MISSING_RESOURCE, Code::MISSING_NODE, Code::NOT_DRAWN];

/// Load content, compile its shaders and report every fault; needs no GPU
#[derive(Args)]
#[command(after_help = "Examples:
  kulisse check menu.murlres
  kulisse check common level1 level2 --deny-warnings --allow unknown-tag")]
pub(super) struct Check {
    /// Packages or files of any kind; each may use what earlier ones define
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Print a JSON array with one record for each PATH
    #[arg(long)]
    json: bool,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Leave out the warnings with this code
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    allow: Vec<String>,
    #[command(flatten)]
    reading: ReadOptions,
}

impl Check {
    pub(super) fn run(self, base: &Files) -> Result {
        let allowed = self.allow.iter().map(|name| values::code(name, &base.codes)).collect::<Result<Vec<_>>>()?;
        let files = self.reading.files(base)?;
        let (mut earlier, mut records, mut has_failed) = (Vec::new(), Vec::new(), false);
        for path in &self.paths {
            let (input, mut faults) = examine(&files, files.read(path), &earlier);
            earlier.extend(input);
            if tally(&faults).0 == 0 {
                faults.extend(files.verify(path).err());
            }
            faults.retain(|fault| fault.severity() == Severity::Error || !allowed.contains(&fault.code()));

            let (errors, warnings) = tally(&faults);
            let fails = errors > 0 || self.deny_warnings && warnings > 0;
            has_failed |= fails;
            if self.json {
                records.push(record(path, fails, &faults));
            } else {
                terminal::show(&faults);
                terminal::print(format_args!("{}: {}", path.display(), summary(errors, warnings)))?;
            }
        }
        if self.json {
            terminal::print(format_args!("{:#}", Value::Array(records)))?;
        }
        if has_failed { Err(Failure::Reported) } else { Ok(()) }
    }
}

/// An input that later ones may build on.
struct Input {
    content: Content,
    stands_alone: bool,
}

/// The faults of one input. It is tried by itself first, so that unrelated inputs never clash over their ids.
fn examine(files: &Files, content: Content, earlier: &[Input]) -> (Option<Input>, Vec<Diagnostic>) {
    // A script is judged whole, and not by the one material that it would show.
    if !content.is_playable() || content.get::<Materials>().is_some() {
        return (None, content.diagnostics().to_vec());
    }
    let mut faults = faults_of(files, &[&content]);
    let stands_alone = !faults.iter().any(|fault| LACKS.contains(&fault.code()));
    if !stands_alone {
        let id = content.get().map(Package::id);
        let others = earlier.iter().filter(|input| id.is_none() || input.content.get().map(Package::id) != id);
        // Two levels that build on one base may clash with each other, so the bases are also tried by themselves.
        for only_bases in [false, true] {
            let chosen = others.clone().filter(|input| input.stands_alone || !only_bases);
            let found = faults_added(files, &content, chosen.map(|input| &input.content).collect());
            faults = std::cmp::min_by_key(faults, found, |faults| tally(faults));
        }
    }
    (Some(Input { content, stands_alone }), faults)
}

fn faults_added<'a>(files: &Files, content: &'a Content, mut contents: Vec<&'a Content>) -> Vec<Diagnostic> {
    let before = faults_of(files, &contents);
    contents.push(content);
    let mut faults = faults_of(files, &contents);
    // A scene warns of skipped geometry once, so an earlier input's warning may stand for this one's.
    faults.retain(|fault| {
        fault.code() == Code::NOT_DRAWN || !before.contains(fault) || content.diagnostics().contains(fault)
    });
    faults
}

fn faults_of(files: &Files, contents: &[&Content]) -> Vec<Diagnostic> {
    let assembled = crate::assemble(contents.iter().copied(), files.scene_options());
    assembled.map_or_else(|faults| faults, |loaded| loaded.warnings).into_iter().collect()
}

/// The numbers of errors and of warnings.
fn tally(faults: &[Diagnostic]) -> (usize, usize) {
    let errors = faults.iter().filter(|fault| fault.severity() == Severity::Error).count();
    (errors, faults.len() - errors)
}

fn summary(errors: usize, warnings: usize) -> String {
    let found = [(errors, "error"), (warnings, "warning")].into_iter().filter(|&(count, _)| count > 0);
    let parts: Vec<_> = found.map(|(count, noun)| terminal::counted(count, noun)).collect();
    if parts.is_empty() { "ok".to_owned() } else { parts.join(", ") }
}

fn record(path: &Path, fails: bool, faults: &[Diagnostic]) -> Value {
    let status = match faults {
        _ if fails => "error",
        [] => "ok",
        _ => "warning",
    };
    json!({ "path": path.to_string_lossy(), "status": status, "diagnostics": Value::from_iter(faults.iter().map(describe)) })
}

fn describe(fault: &Diagnostic) -> Value {
    let mut described = located(fault.location(), fault.message());
    described["severity"] = fault.severity().to_string().into();
    described["code"] = fault.code().name().into();
    described["help"] = fault.help().into();
    described["notes"] = fault.notes().map(|(location, note)| located(Some(location), note)).collect();
    described
}

fn located(location: Option<&Location>, message: &str) -> Value {
    let (line, column) = location.and_then(Location::line_and_column).unzip();
    let (file, offset) = (location.map(Location::file_name), location.and_then(Location::byte_offset));
    json!({ "message": message, "file": file, "line": line, "column": column, "offset": offset })
}
