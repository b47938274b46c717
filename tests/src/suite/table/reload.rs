//! The workload `reload`, which takes its own turns and checks its own result.

use super::own_line;
use super::report::{figure, print_table, verdict};
use crate::Result;

const MOST_SHARE_OF_LOAD: f64 = 0.1;

pub(super) fn run() -> Result<()> {
    let line = own_line(&["reload"])?;
    let mut rows = Vec::new();
    for what in ["texture", "graph"] {
        for (until, ending, whole) in [("updated", "ms", "median_ms"), ("drawn", "frame_ms", "load_frame_ms")] {
            let (part, whole) = (line[format!("{what}_{ending}")].as_f64(), line[whole].as_f64());
            let ratio = part.zip(whole).map(|(part, whole)| part / whole);
            let share = verdict(ratio, ratio >= Some(MOST_SHARE_OF_LOAD));
            rows.push(vec![format!("a {what}"), until.to_owned(), figure(part), figure(whole), share]);
        }
    }
    print_table(&["Reloading", "Until", "ms", "Full load ms", "Ratio"], rows);
    Ok(())
}
