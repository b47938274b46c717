//! Kulisse beside its peers, held against the targets.

use super::cases::{BEVY, LIMIT, PEER_NAMES};
use super::report::{figure, print_table, verdict};
use super::{KULISSE, Results, Runs};

/// A time within this factor of the bare loops' meets the target, whatever the peers take.
const NEAR_THE_LIMIT: f64 = 2.0;
/// How the names of software renderers begin.
const SOFTWARE: &str = "llvmpipe";

impl Results {
    /// A peer without threads has run on one.
    fn runs_of(&self, engine: &'static str, threads: usize) -> Option<&Runs> {
        self.runs.get(&(engine, threads)).or(self.runs.get(&(engine, 1)))
    }

    fn time_of(&self, engine: &'static str, threads: usize) -> Option<f64> {
        self.runs_of(engine, threads)?.median("median_ms")
    }

    /// The fastest peer's time over ours.
    pub(super) fn lead(&self, threads: usize) -> Option<f64> {
        let fastest = PEER_NAMES.into_iter().filter_map(|peer| self.time_of(peer, threads)).reduce(f64::min)?;
        Some(fastest / self.time_of(KULISSE, threads)?)
    }

    pub(super) fn least_lead(&self) -> f64 {
        let is_on_gpu = self.device().is_some_and(|device| !device.starts_with(SOFTWARE));
        if is_on_gpu { self.case.targets.lead_on_gpu } else { self.case.targets.lead }
    }

    fn device(&self) -> Option<&str> {
        self.runs.values().find_map(|runs| runs.text("device"))
    }

    fn row(&self, threads: usize, with_peers: bool) -> Vec<String> {
        let megabytes = |engine| self.runs_of(engine, threads)?.median("peak_rss_mb");
        let (time, memory) = (self.time_of(KULISSE, threads), megabytes(KULISSE));
        let mut row = vec![self.case.name.to_owned(), threads.to_string(), figure(time)];
        if !with_peers {
            row.push(figure(memory));
            return row;
        }
        for peer in PEER_NAMES {
            let variant =
                self.runs_of(peer, threads).and_then(|runs| runs.text("variant")).filter(|it| *it != "default");
            row.push(figure(self.time_of(peer, threads)) + &variant.map_or(String::new(), |it| format!(" ({it})")));
        }
        let (lead, limit) = (self.lead(threads), self.time_of(LIMIT, threads));
        let is_fast = lead >= Some(self.least_lead()) || limit.is_some_and(|it| time <= Some(NEAR_THE_LIMIT * it));
        let thrift = megabytes(BEVY).zip(memory).map(|(theirs, ours)| theirs / ours);
        row.extend([figure(limit), verdict(lead, !is_fast), self.least_lead().to_string()]);
        row.extend([figure(memory), figure(megabytes(BEVY))]);
        row.extend([verdict(thrift, thrift < Some(self.case.targets.thrift)), self.case.targets.thrift.to_string()]);
        row
    }
}

pub(super) fn print(table: &[Results], with_peers: bool) {
    let rest: &[&str] = match with_peers {
        true => &["Bevy", "OSG", "Ogre", "limit", "Times the fastest", "Target", "MB", "Bevy MB", "Ratio", "Target"],
        false => &["MB"],
    };
    let mut rows = Vec::new();
    for results in table {
        rows.extend(results.thread_counts.iter().map(|&threads| results.row(threads, with_peers)));
    }
    print_table(&[&["Workload", "Threads", "ms"][..], rest].concat(), rows);
    println!("Every checksum matched.");
    table.iter().find_map(Results::device).into_iter().for_each(|device| println!("Drawn on {device}."));
}
