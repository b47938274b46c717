//! The workload `load`, which has no peers, takes its own turns and checks its own result.

use super::own_line;
use super::report::{figure, print_table, verdict};
use crate::Result;

const LEAST_LEAD_ON_LOOP: f64 = 1.7;
const LEAST_LEAD_ON_PNG: f64 = 5.0;

pub(super) fn run() -> Result<()> {
    eprintln!("load: writing and packing the images");
    let (line, mut rows) = (own_line(&["load"])?, Vec::new());
    let parallel_target = if line["threads"] == 1 { 0.0 } else { LEAST_LEAD_ON_LOOP };
    for (what, ours, other, theirs, target) in [
        ("mixed images", "median_ms", "a plain loop", "loop_ms", parallel_target),
        (".kpkg with BC", "kpkg_ms", "the PNG folder", "png_ms", LEAST_LEAD_ON_PNG),
    ] {
        let (ours, theirs) = (line[ours].as_f64(), line[theirs].as_f64());
        let ratio = theirs.zip(ours).map(|(theirs, ours)| theirs / ours);
        rows.push(vec![
            what.to_owned(),
            line["threads"].to_string(),
            figure(ours),
            other.to_owned(),
            figure(theirs),
            verdict(ratio, ratio < Some(target)),
        ]);
    }
    print_table(&["Loading", "Threads", "ms", "Against", "ms", "Ratio"], rows);
    Ok(())
}
