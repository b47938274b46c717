//! The workloads of the mixer.

use super::report::{figure, print_table, verdict};
use super::{Runs, own_line};
use crate::Result;

const LEAST_LEAD_ON_KIRA: f64 = 2.0;
const MOST_STREAM_MEGABYTES: f64 = 4.0;

pub(super) fn run(is_wanted: impl Fn(&str) -> bool, rounds: usize) -> Result<()> {
    let launch = |workload: &str| own_line(&[workload, "--threads", "1"]);
    if is_wanted("voices") {
        let runs = Runs((0..rounds).map(|_| launch("voices")).collect::<Result<_>>()?);
        let (ours, theirs) = (runs.median("median_ms"), runs.median("kira_ms"));
        let ratio = theirs.zip(ours).map(|(theirs, ours)| theirs / ours);
        let lead = verdict(ratio, ratio.is_some_and(|ratio| ratio < LEAST_LEAD_ON_KIRA));
        let row = vec![format!("voices: {}", runs.0[0]["nodes"]), figure(ours), figure(theirs), lead];
        print_table(&["Workload", "ms for 512 frames", "kira ms", "Ratio"], vec![row]);
    }
    if is_wanted("stream") {
        let line = launch("stream")?;
        let megabytes = line["growth_mb"].as_f64();
        let memory = verdict(megabytes, megabytes >= Some(MOST_STREAM_MEGABYTES));
        let row =
            vec!["stream: one hour".to_owned(), memory, figure(line["load_ms"].as_f64()), figure(line["ms"].as_f64())];
        print_table(&["Workload", "MB", "ms to load", "ms to mix"], vec![row]);
    }
    Ok(())
}
