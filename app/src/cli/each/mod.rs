//! `--each`: goes through folders and treats each file alone.
//!
//! The work is done by the threads of one [worker] process, which has the one device. This process only hands out the
//! files and reports, so that whatever ends the worker, such as an abort in a shader compiler or a driver, costs one file.

mod dispatch;
mod mirror;
mod shard;
mod tree;
pub(super) mod worker;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use clap::Args;
use indicatif::ProgressBar;
pub(super) use mirror::Mirror;
use shard::Shard;
use tree::Entry;
pub(super) use tree::{FOREIGN, is_foreign};
use worker::Task;

use crate::cli::failure::{Failure, Result};
use crate::cli::record::{Record, Status};
use crate::cli::terminal;
use crate::resource::{Code, Diagnostic, Location};

#[derive(Args)]
#[group(skip)]
pub(super) struct Each {
    /// Go through the folders, and treat each file or package in them alone
    #[arg(long)]
    pub(super) each: bool,
    /// With --each: work on this many files at once [default: one more than there are processors]
    #[arg(long, value_name = "N", requires = "each", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
    /// With --each: take only the K-th of N shares of the files, from 1/N to N/N
    #[arg(long, value_name = "K/N", requires = "each")]
    shard: Option<Shard>,
}

impl Each {
    pub(super) fn jobs(&self) -> usize {
        self.jobs.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from) + 1, usize::from)
    }

    /// Has a worker treat all that lies in `paths`, and prints the records in the order of their paths.
    pub(super) fn run(&self, paths: &[PathBuf], mirror: Option<&Mirror>, prints_json: bool) -> Result {
        let mut entries = tree::walk(paths, mirror.map(Mirror::real_folder));
        if entries.is_empty() {
            return Err(Failure::Fault(format!("there are no files in `{}`", paths[0].display())));
        }
        mirror.inspect(|mirror| mirror.protect(&mut entries));
        entries.retain(|entry| self.shard.is_none_or(|shard| shard.holds(&entry.name)));

        let mut report = Report::new(&entries, mirror, prints_json);
        let mut tasks = Vec::new();
        for (number, entry) in entries.iter().enumerate() {
            match &entry.verdict {
                Some(record) => report.add(number, record.clone())?,
                None => tasks.push(Task { number, path: entry.path.clone(), draft: mirror.map(|it| it.draft(number)) }),
            }
        }
        let outcome = dispatch::run(&tasks, self.jobs(), |number, record| report.add(number, record));
        report.finish(outcome)
    }
}

/// Has a worker treat the paths one after the other, as they are.
pub(super) fn in_turn(paths: &[PathBuf], mut done: impl FnMut(&Path, Record) -> Result) -> Result {
    let task = |(number, path): (usize, &PathBuf)| Task { number, path: path.clone(), draft: None };
    let tasks: Vec<_> = paths.iter().enumerate().map(task).collect();
    dispatch::run(&tasks, 1, |number, record| done(&paths[number], record))
}

/// A fault of a file that no place in it is to blame for.
pub(super) fn failed(code: Code, path: &Path, message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(code, message.into()).at(Location::file(path.display().to_string()))
}

struct Report<'a> {
    entries: &'a [Entry],
    mirror: Option<&'a Mirror>,
    prints_json: bool,
    /// Those that wait for an earlier one.
    early: BTreeMap<usize, Record>,
    printed: usize,
    /// By status.
    counts: [usize; 4],
    bar: ProgressBar,
}

impl<'a> Report<'a> {
    fn new(entries: &'a [Entry], mirror: Option<&'a Mirror>, prints_json: bool) -> Self {
        let bar = terminal::bar(if mirror.is_some() { "rendering" } else { "checking" }, entries.len() as u64);
        Self { entries, mirror, prints_json, early: BTreeMap::new(), printed: 0, counts: [0; 4], bar }
    }

    fn add(&mut self, number: usize, mut record: Record) -> Result {
        if let Some(mirror) = self.mirror.filter(|_| record.has_succeeded())
            && let Err(cause) = mirror.keep(number, &self.entries[number].name)
        {
            record = Record::new(&[failed(Code::UNWRITABLE_FILE, &self.entries[number].path, cause)], false);
        }
        self.counts[record.status as usize] += 1;
        self.early.insert(number, record);
        self.bar.inc(1);
        while let Some(record) = self.early.remove(&self.printed) {
            self.bar.suspend(|| self.print(&self.entries[self.printed], &record))?;
            self.printed += 1;
        }
        Ok(())
    }

    /// JSON is an array that grows by a line at a time.
    fn print(&self, entry: &Entry, record: &Record) -> Result {
        let path = entry.path.to_string_lossy();
        if !self.prints_json {
            return record.print(&path);
        }
        let mut json = record.to_json(&path);
        json["reason"] = (record.status == Status::Skipped).then_some(&*record.summary).into();
        if let Some(mirror) = self.mirror {
            json["output"] = record.has_succeeded().then(|| mirror.output(&entry.name).display().to_string()).into();
        }
        let (before, after) = (self.printed == 0, self.printed + 1 == self.entries.len());
        terminal::print(format_args!("{}{json}{}", if before { "[\n" } else { "" }, if after { "\n]" } else { "," }))
    }

    fn finish(self, outcome: Result) -> Result {
        self.bar.finish_and_clear();
        outcome?;
        let [fine, warned, failed, skipped] = self.counts;
        if !self.prints_json {
            let all = terminal::counted(self.entries.len(), "file");
            terminal::print(format_args!(
                "{all}: {fine} ok, {warned} with warnings, {failed} failed, {skipped} skipped"
            ))?;
        } else if self.entries.is_empty() {
            terminal::print("[]")?;
        }
        if failed > 0 { Err(Failure::Reported) } else { Ok(()) }
    }
}
