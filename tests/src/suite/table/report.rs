//! Prints results as Markdown tables.

use serde_json::Value;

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

/// About three significant digits.
pub(super) fn figure(value: Option<f64>) -> String {
    let decimals = |value: f64| if value == 0.0 { 0 } else { (2.0 - value.log10().floor()).clamp(0.0, 6.0) as usize };
    value.map_or(String::new(), |value| format!("{value:.*}", decimals(value)))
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
