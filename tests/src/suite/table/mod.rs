//! Runs every workload, each in a process of its own and in turn with the peers, and prints the medians.

mod cases;
mod chart;
mod checks;
mod comparison;
mod growth;
mod lights;
mod load;
mod models;
mod reload;
mod report;
mod scaling;
mod sound;
mod variants;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use cases::{CASES, Case, Peer};
use clap::Args;
use kulisse_tests::sibling;
use serde_json::Value;

use crate::Result;

const KULISSE: &str = "kulisse";

#[derive(Args)]
pub(crate) struct Settings {
    /// The folder of the peers' harnesses, with their `run` script.
    #[arg(long, value_name = "FOLDER")]
    peers: Option<PathBuf>,
    /// How often each engine runs each workload.
    #[arg(long, default_value = "5")]
    rounds: NonZeroUsize,
    /// Draws the lead on the peers into this SVG file.
    #[arg(long, value_name = "FILE", requires = "peers")]
    chart: Option<PathBuf>,
    /// The workloads to run [default: all].
    #[arg(value_parser = [
        "hierarchy", "sparse", "keyframes", "crowd", "cubes", "startup", "variants", "scaling", "load",
        "churn", "sprites", "parse", "characters",
        "import", "reload", "thumbnails", "lights", "voices", "stream",
    ])]
    workloads: Vec<String>,
}

/// The lines that one engine printed for one case at one thread count, a line a round.
#[derive(Default)]
struct Runs(Vec<Value>);

impl Runs {
    fn median(&self, key: &str) -> Option<f64> {
        let mut values: Vec<_> = self.0.iter().filter_map(|line| line[key].as_f64()).collect();
        values.sort_by(f64::total_cmp);
        values.get(values.len() / 2).copied()
    }

    fn text(&self, key: &str) -> Option<&str> {
        self.0.first()?[key].as_str()
    }
}

/// Everything that was measured for one case.
struct Results {
    case: &'static Case,
    thread_counts: Vec<usize>,
    /// By engine and thread count.
    runs: BTreeMap<(&'static str, usize), Runs>,
}

pub(crate) fn run(settings: &Settings) -> Result<()> {
    let all_threads = std::thread::available_parallelism()?.get();
    let is_wanted = |name: &str| settings.workloads.is_empty() || settings.workloads.iter().any(|one| one == name);
    let mut table = Vec::new();
    for case in CASES.iter().filter(|case| is_wanted(case.arguments[0])) {
        let thread_counts = if case.scales && all_threads > 1 { vec![1, all_threads] } else { vec![all_threads] };
        let mut results = Results { case, thread_counts, runs: BTreeMap::new() };
        for round in 1..=settings.rounds.get() {
            eprintln!("{}: round {round} of {}", case.name, settings.rounds);
            results.run_round(settings.peers.as_deref())?;
        }
        table.push(results);
    }
    if !table.is_empty() {
        comparison::print(&table, settings.peers.is_some());
        settings.chart.iter().try_for_each(|path| std::fs::write(path, chart::draw(&table)))?;
    }
    for (name, checks) in [("variants", variants::checks as checks::Checks), ("scaling", scaling::checks)] {
        if is_wanted(name) {
            checks::run(name, checks, settings.rounds.get(), settings.peers.as_deref())?;
        }
    }
    if is_wanted("load") {
        load::run()?;
    }
    if is_wanted("reload") {
        reload::run()?;
    }
    let growing: Vec<_> = growth::CASES.iter().filter(|case| is_wanted(case.name)).collect();
    if !growing.is_empty() {
        growth::run(&growing, settings.rounds.get(), settings.peers.as_deref())?;
    }
    if is_wanted("lights") {
        lights::run(settings.rounds.get())?;
    }
    sound::run(is_wanted, settings.rounds.get())?;
    models::run(is_wanted)
}

impl Results {
    fn run_round(&mut self, peers: Option<&Path>) -> Result<()> {
        let case = self.case;
        for threads in self.thread_counts.clone() {
            let line = launch(sibling("kulisse-bench")?, case, threads, None)?;
            self.runs.entry((KULISSE, threads)).or_default().0.push(line);
            let Some(folder) = peers else { continue };
            for peer in case.peers.iter().filter(|peer| peer.has_threads() || threads == self.thread_counts[0]) {
                let runs = self.runs.entry((peer.name, threads)).or_default();
                runs.0.push(fastest_variant(folder, peer, runs.text("variant"), case, threads)?);
            }
        }
        Ok(())
    }
}

/// Tries every variant of a peer, unless an earlier round has found its `best`.
fn fastest_variant(folder: &Path, peer: &Peer, best: Option<&str>, case: &Case, threads: usize) -> Result<Value> {
    let mut lines = Vec::new();
    for variant in peer.variants.iter().filter(|variant| best.is_none_or(|best| best == **variant)) {
        let mut command = Command::new(folder.join("run"));
        command.arg(peer.name);
        lines.push(launch(command, case, threads, Some(variant))?);
    }
    let time = |line: &Value| line["median_ms"].as_f64().unwrap_or(f64::INFINITY);
    Ok(lines.into_iter().min_by(|a, b| time(a).total_cmp(&time(b))).ok_or("the peer reports an unknown variant")?)
}

/// Runs one process and checks its checksum: a wrong result has no time.
fn launch(mut command: Command, case: &Case, threads: usize, variant: Option<&str>) -> Result<Value> {
    command.args(case.arguments).args(["--threads", &threads.to_string()]);
    command.args(variant.into_iter().flat_map(|variant| ["--variant", variant]));
    let line = line_of(&mut command)?;
    let checksum = line["checksum"].as_f64().unwrap_or_default();
    if (checksum / case.checksum - 1.0).abs() > case.tolerance {
        return Err(format!("{command:?} gave the checksum {checksum}, where {} is right", case.checksum).into());
    }
    Ok(line)
}

/// What this program prints with these arguments.
fn own_line(arguments: &[&str]) -> Result<Value> {
    line_of(Command::new(std::env::current_exe()?).args(arguments))
}

fn line_of(command: &mut Command) -> Result<Value> {
    let output =
        command.stderr(Stdio::inherit()).output().map_err(|error| format!("cannot run {command:?}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{command:?} failed ({})", output.status).into());
    }
    Ok(serde_json::from_slice(&output.stdout)?)
}
