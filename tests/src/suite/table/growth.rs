//! The workloads that are held against a yardstick, each at its usual size and at ten times that.

use std::path::Path;
use std::process::Command;

use super::report::{figure, mark, print_table, verdict};
use super::{Runs, line_of, own_line};
use crate::Result;

const NODES: u32 = 100_000;
const MOST_DRAWS: f64 = 4.0;

pub(super) struct Case {
    pub(super) name: &'static str,
    /// At each size.
    frames: [u32; 2],
    yardstick: &'static str,
    /// Where the line has its time; otherwise it is the peers' plain loop.
    key: Option<&'static str>,
    most_ratio: f64,
    most_growth: f64,
}

pub(super) const CASES: [Case; 3] = [
    Case {
        name: "churn",
        frames: [300; 2],
        yardstick: "a full resolve",
        key: Some("resolve_ms"),
        most_ratio: 0.02,
        most_growth: 3.0,
    },
    Case {
        name: "sprites",
        frames: [100, 10],
        yardstick: "a plain hierarchy loop",
        key: None,
        most_ratio: 5.0,
        most_growth: 20.0,
    },
    Case {
        name: "parse",
        frames: [9, 3],
        yardstick: "roxmltree alone",
        key: Some("roxmltree_ms"),
        most_ratio: 4.0,
        most_growth: 20.0,
    },
];

/// Each workload checks its own result.
pub(super) fn run(cases: &[&Case], rounds: usize, peers: Option<&Path>) -> Result<()> {
    let mut rows = Vec::new();
    for case in cases {
        let [mut usual, mut large, mut plain] = [(); 3].map(|()| Runs::default());
        for round in 1..=rounds {
            eprintln!("{}: round {round} of {rounds}", case.name);
            if let Some(folder) = peers.filter(|_| case.key.is_none()) {
                let arguments = ["limit", "hierarchy", "--variant", "plain", "--threads", "1"];
                plain.0.push(line_of(Command::new(folder.join("run")).args(arguments))?);
            }
            for ((runs, nodes), frames) in [(&mut usual, NODES), (&mut large, 10 * NODES)].into_iter().zip(case.frames)
            {
                let arguments = [case.name, "--nodes", &nodes.to_string(), "--frames", &frames.to_string()];
                runs.0.push(own_line(&arguments)?);
            }
        }
        let (time, larger) = (usual.median("median_ms"), large.median("median_ms"));
        let yardstick = case.key.map_or(plain.median("median_ms"), |key| usual.median(key));
        let judged = |over: Option<f64>, under: Option<f64>, most| {
            let ratio = over.zip(under).map(|(over, under)| over / under);
            verdict(ratio, ratio > Some(most))
        };
        rows.push(vec![
            case.name.to_owned(),
            figure(time),
            usual.median("draws").map_or(String::new(), |draws| format!("{draws}{}", mark(draws > MOST_DRAWS))),
            case.yardstick.to_owned(),
            figure(yardstick),
            judged(time, yardstick, case.most_ratio),
            figure(larger),
            judged(larger, time, case.most_growth),
        ]);
    }
    print_table(&["Workload", "ms", "Draws", "Against", "ms", "Ratio", "Ten times the size, ms", "Growth"], rows);
    Ok(())
}
