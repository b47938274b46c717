//! Runs the commands that a list of checks asks for, in turn, and prints how each check fares.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use kulisse_tests::sibling;

use super::cases::LIMIT;
use super::report::{figure, mark, print_table};
use super::{Runs, line_of};
use crate::Result;

/// A quick command is repeated for this long in each round.
const LEAST_TURN: Duration = Duration::from_millis(300);

/// It is called twice: to learn which commands it needs, and with their results.
pub(super) type Checks = fn(&Figures) -> Vec<Check>;

pub(super) enum Target {
    AtMost(f64),
    AtLeast(f64),
}

/// One figure over another, and the target for that. What could not be measured is NaN.
pub(super) struct Check {
    pub(super) what: String,
    pub(super) figures: [f64; 2],
    pub(super) target: Target,
}

/// By the arguments of `kulisse-bench`, or of the peers' `run` if they begin with `limit`.
#[derive(Default)]
pub(super) struct Figures(RefCell<BTreeMap<String, Runs>>);

impl Figures {
    pub(super) fn get(&self, command: &str, key: &str) -> f64 {
        self.0.borrow_mut().entry(command.to_owned()).or_default().median(key).unwrap_or(f64::NAN)
    }

    /// That of the fastest run. Other work on the machine only ever adds, and often more than these targets allow for.
    pub(super) fn best(&self, command: &str, key: &str) -> f64 {
        let mut figures = self.0.borrow_mut();
        let lines = &figures.entry(command.to_owned()).or_default().0;
        lines.iter().filter_map(|line| line[key].as_f64()).fold(f64::NAN, f64::min)
    }

    pub(super) fn time(&self, command: &str) -> f64 {
        self.best(command, "median_ms")
    }

    /// The 99th percentile of a run over its median.
    pub(super) fn spread(&self, command: &str) -> f64 {
        self.get(command, "spread")
    }
}

pub(super) fn run(name: &str, checks: Checks, rounds: usize, peers: Option<&Path>) -> Result<()> {
    let mut figures = Figures::default();
    checks(&figures);
    for round in 1..=rounds {
        eprintln!("{name}: round {round} of {rounds}");
        for (arguments, runs) in figures.0.get_mut() {
            let mut command = match peers {
                _ if !arguments.starts_with(LIMIT) => sibling("kulisse-bench")?,
                Some(folder) => Command::new(folder.join("run")),
                None => continue,
            };
            command.args(arguments.split_whitespace());
            let start = Instant::now();
            while start.elapsed() < LEAST_TURN {
                let line = runs.0.push_mut(line_of(&mut command)?);
                line["spread"] = line["p99_ms"].as_f64().zip(line["median_ms"].as_f64()).map(|(a, b)| a / b).into();
            }
        }
    }

    let shown = |value: f64| figure(Some(value).filter(|it| !it.is_nan()));
    let mut rows = Vec::new();
    for Check { what, figures: [over, under], target } in checks(&figures) {
        let ratio = over / under;
        let (is_missed, sign, bound) = match target {
            Target::AtMost(most) => (ratio > most, "<=", most),
            Target::AtLeast(least) => (ratio < least, ">=", least),
        };
        rows.push(vec![what, shown(over), shown(under), shown(ratio) + mark(is_missed), format!("{sign} {bound}")]);
    }
    print_table(&[name, "Measured", "Against", "Ratio", "Target"], rows);
    Ok(())
}
