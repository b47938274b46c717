//! `kulisse check`. A [worker] process reads the content, so that there is a verdict even on a file that ends it.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use clap::Args;
use serde_json::Value;

use crate::cli::each::worker::{self, Task};
use crate::cli::each::{self, Each, FOREIGN, is_foreign};
use crate::cli::failure::{Failure, Result};
use crate::cli::options::{ReadOptions, values};
use crate::cli::record::{Record, tally};
use crate::cli::terminal;
use crate::resource::{Code, Diagnostic, Materials, Package, Severity};
use crate::{Content, Files};

/// The faults that an earlier input can mend.
const LACKS: [Code; 4] = [Code::NO_TIMELINE, Code::MISSING_RESOURCE, Code::MISSING_NODE, Code::NOT_DRAWN];

/// Load content, compile its shaders and report every fault; needs no GPU
#[derive(Args)]
#[command(after_help = "Examples:
  kulisse check menu.murlres
  kulisse check common level1 level2 --deny-warnings --allow unknown-tag
  kulisse check --each assets --jobs 8 --json")]
pub(super) struct Check {
    /// Packages or files of any kind; each may use what earlier ones define
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Print a JSON array with one record for each PATH, or with --each for each file
    #[arg(long)]
    json: bool,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Leave out the warnings with this code
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    allow: Vec<String>,
    #[command(flatten)]
    each: Each,
    #[command(flatten)]
    reading: ReadOptions,
}

impl Check {
    pub(super) fn run(self, base: &Files) -> Result {
        let allowed = self.allow.iter().map(|name| values::code(name, &base.codes)).collect::<Result<Vec<_>>>()?;
        if !worker::is_this_process() {
            return if self.each.each { self.each.run(&self.paths, None, self.json) } else { self.report_in_turn() };
        }
        let files = self.reading.files(base)?;
        let judge = |path: &Path, mut faults: Vec<Diagnostic>| {
            if tally(&faults).0 == 0 {
                faults.extend(files.verify(path).err());
            }
            faults.retain(|fault| fault.severity() == Severity::Error || !allowed.contains(&fault.code()));
            Record::new(&faults, self.deny_warnings)
        };
        if self.each.each {
            return worker::serve(self.each.jobs(), |Task { path, .. }| {
                Ok(match files.read(path) {
                    content if is_foreign(path, &content) => Record::skipped(FOREIGN),
                    content => judge(path, examine(&files, content, &[]).1),
                })
            });
        }

        let earlier = Mutex::new(Vec::new());
        worker::serve(1, |Task { path, .. }| {
            let mut earlier = earlier.lock()?;
            let (input, faults) = examine(&files, files.read(path), &earlier);
            earlier.extend(input);
            Ok(judge(path, faults))
        })
    }

    fn report_in_turn(&self) -> Result {
        let (mut records, mut has_failed) = (Vec::new(), false);
        each::in_turn(&self.paths, |path, record| {
            has_failed |= !record.has_succeeded();
            if !self.json {
                return record.print(&path.to_string_lossy());
            }
            records.push(record.to_json(&path.to_string_lossy()));
            Ok(())
        })?;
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
