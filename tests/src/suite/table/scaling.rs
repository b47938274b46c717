//! How the shared workloads grow with their nodes, and what they gain from a second thread.

use super::checks::{Check, Figures, Target};

const SIZES: [u32; 4] = [1000, 10_000, 100_000, 1_000_000];
/// Each workload, and that of `limit` which it is held against.
const WORKLOADS: [(&str, Option<&str>); 4] = [
    ("hierarchy", Some("limit hierarchy")),
    ("sparse", None),
    ("keyframes", Some("limit keyframes")),
    ("crowd", Some("limit keyframes")),
];

pub(super) fn checks(figures: &Figures) -> Vec<Check> {
    let command = |name: &str, nodes: u32, threads: u32| {
        format!("{name} --nodes {nodes} --threads {threads} --frames {}", (10_000_000 / nodes).clamp(30, 1000))
    };
    let [.., usual, large] = SIZES;
    let growth = |name| figures.time(&command(name, large, 1)) / figures.time(&command(name, usual, 1));
    let gain = |name, nodes| figures.time(&command(name, nodes, 1)) / figures.time(&command(name, nodes, 2));
    let has_two = std::thread::available_parallelism().is_ok_and(|threads| threads.get() > 1);

    let mut checks = Vec::new();
    for (name, limit) in WORKLOADS {
        let mut add =
            |what: String, figures, target| checks.push(Check { what: format!("{name}: {what}"), figures, target });
        let memory = [large, usual].map(|nodes| figures.get(&command(name, nodes, 1), "peak_rss_mb"));
        add("MB at ten times the nodes".into(), memory, Target::AtMost(11.0));
        if let Some(limit) = limit {
            add("growth of the time, against limit's".into(), [name, limit].map(growth), Target::AtMost(1.25));
        }
        for nodes in SIZES.into_iter().filter(|_| has_two) {
            let times = [2, 1].map(|threads| figures.time(&command(name, nodes, threads)));
            add(format!("two threads against one, {nodes} nodes"), times, Target::AtMost(1.05));
            if let Some(limit) = limit.filter(|_| nodes >= usual) {
                add(
                    format!("that gain against limit's, {nodes} nodes"),
                    [gain(name, nodes), gain(limit, nodes)],
                    Target::AtLeast(0.85),
                );
            }
        }
    }
    checks
}
