//! The workload `reload`, which takes its own turns and checks its own result.

use std::process::Command;

use super::line_of;
use super::report::{figure, mark, print_rows};
use crate::Result;

const MOST_SHARE_OF_LOAD: f64 = 0.1;

pub(super) fn run() -> Result<()> {
    let line = line_of(Command::new(std::env::current_exe()?).arg("reload"))?;
    let mut rows = vec![["Reloading", "Until", "ms", "Full load ms", "Ratio"].map(str::to_owned).to_vec()];
    for what in ["texture", "graph"] {
        for (until, ending, whole) in [("updated", "ms", "median_ms"), ("drawn", "frame_ms", "load_frame_ms")] {
            let (part, whole) = (line[format!("{what}_{ending}")].as_f64(), line[whole].as_f64());
            let ratio = part.zip(whole).map(|(part, whole)| part / whole);
            let verdict = format!("{}{}", figure(ratio), mark(ratio >= Some(MOST_SHARE_OF_LOAD)));
            rows.push(vec![format!("a {what}"), until.to_owned(), figure(part), figure(whole), verdict]);
        }
    }
    print_rows(&rows);
    Ok(())
}
