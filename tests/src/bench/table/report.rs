//! Prints results as Markdown tables.

use serde_json::Value;

use super::cases::{BEVY, PEER_NAMES};
use super::{KULISSE, Results, Runs};

pub(super) fn print(table: &[Results], with_peers: bool) {
    let mut header = vec!["Workload", "Threads", "Kulisse ms", "Kulisse MB"];
    if with_peers {
        header.extend(["Bevy ms", "OSG ms", "Ogre ms", "Bevy MB", "Times the fastest"]);
    }
    let mut rows = vec![header.into_iter().map(str::to_owned).collect()];
    let mut parts =
        vec![["Workload", "Update ms", "Cull and batch ms", "Record ms", "Whole frame ms"].map(str::to_owned).to_vec()];
    for results in table {
        for &threads in &results.thread_counts {
            let ours = &results.runs[&(KULISSE, threads)];
            let mut row = vec![results.case.name.to_owned(), threads.to_string()];
            row.extend(["median_ms", "peak_rss_mb"].map(|key| figure(ours.median(key))));
            if with_peers {
                row.extend(comparison(results, ours, threads));
            }
            rows.push(row);
            if ours.median("cull_ms").is_some() {
                let times = ["update_ms", "cull_ms", "record_ms", "median_ms"].map(|key| figure(ours.median(key)));
                parts.push([results.case.name.to_owned()].into_iter().chain(times).collect());
            }
        }
    }

    print_rows(&rows);
    if parts.len() > 1 {
        print_rows(&parts);
    }
    println!("Every checksum matched.");
    if let Some(device) = table.iter().flat_map(|results| results.runs.values()).find_map(|runs| runs.text("device")) {
        println!("Drawn on {device}.");
    }
}

/// The two ratios of the `load` workload, each with a mark where it misses its target.
pub(super) fn print_load(line: &Value) {
    let mut rows = vec![["Loading", "Threads", "ms", "Against", "ms", "Ratio"].map(str::to_owned).to_vec()];
    let parallel_target = if line["threads"] == 1 { 0.0 } else { 1.7 };
    for (what, ours, other, theirs, target) in [
        ("mixed images", "median_ms", "a plain loop", "loop_ms", parallel_target),
        (".kpkg with BC", "kpkg_ms", "the PNG folder", "png_ms", 5.0),
    ] {
        let (ours, theirs) = (line[ours].as_f64(), line[theirs].as_f64());
        let ratio = theirs.zip(ours).map(|(theirs, ours)| theirs / ours);
        let verdict = format!("{}{}", figure(ratio), mark(ratio < Some(target)));
        rows.push(vec![
            what.to_owned(),
            line["threads"].to_string(),
            figure(ours),
            other.to_owned(),
            figure(theirs),
            verdict,
        ]);
    }
    println!();
    print_rows(&rows);
}

pub(super) fn mark(is_missed: bool) -> &'static str {
    if is_missed { " MISS" } else { "" }
}

/// The peers' times, Bevy's memory, and the ratio with a mark where Kulisse loses.
fn comparison(results: &Results, ours: &Runs, threads: usize) -> Vec<String> {
    let runs_of = |peer| results.runs.get(&(peer, threads)).or(results.runs.get(&(peer, 1)));
    let time_of = |peer| runs_of(peer)?.median("median_ms");
    let mut cells: Vec<_> = PEER_NAMES
        .into_iter()
        .map(|peer| match runs_of(peer).and_then(|runs| runs.text("variant")).filter(|variant| *variant != "default") {
            Some(variant) => format!("{} ({variant})", figure(time_of(peer))),
            None => figure(time_of(peer)),
        })
        .collect();

    let bevy_memory = runs_of(BEVY).and_then(|runs| runs.median("peak_rss_mb"));
    let fastest = PEER_NAMES.into_iter().filter_map(time_of).reduce(f64::min);
    let ratio = fastest.zip(ours.median("median_ms")).map(|(theirs, ours)| theirs / ours);
    cells.push(format!("{}{}", figure(bevy_memory), mark(ours.median("peak_rss_mb") > bevy_memory)));
    cells.push(format!("{}{}", figure(ratio), mark(ratio < Some(1.0))));
    cells
}

/// About three significant digits.
pub(super) fn figure(value: Option<f64>) -> String {
    value.map_or(String::new(), |value| format!("{value:.*}", (2.0 - value.log10().floor()).clamp(0.0, 3.0) as usize))
}

/// The first row is the header.
pub(super) fn print_rows(rows: &[Vec<String>]) {
    let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
    for (number, row) in rows.iter().enumerate() {
        let cells: Vec<_> = row.iter().enumerate().map(|(column, cell)| format!("{cell:0$}", width(column))).collect();
        println!("| {} |", cells.join(" | "));
        if number == 0 {
            println!("|{}|", cells.iter().map(|cell| "-".repeat(cell.len() + 2)).collect::<Vec<_>>().join("|"));
        }
    }
    println!();
}
