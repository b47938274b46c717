//! The workloads that read real models.

use std::path::Path;

use super::own_line;
use super::report::{figure, mark, print_table, verdict};
use crate::Result;

const MOST_DRAWS: f64 = 4.0;
const LEAST_LEAD_ON_ASSIMP: f64 = 3.0;
const LEAST_LEAD_ON_TEXT: f64 = 5.0;
const LEAST_LEAD_ON_PROCESSES: f64 = 5.0;

pub(super) fn run(is_wanted: impl Fn(&str) -> bool) -> Result<()> {
    let workloads = [("characters", characters as fn() -> Result<()>), ("import", import), ("thumbnails", thumbnails)];
    for (name, run) in workloads.into_iter().filter(|(name, _)| is_wanted(name)) {
        if Path::new(env!("KULISSE_CORPUS")).is_dir() {
            run()?;
        } else {
            eprintln!("{name}: skipped, since it needs the folder ../shared/corpus");
        }
    }
    Ok(())
}

fn characters() -> Result<()> {
    let line = own_line(&["characters", "--frames", "50"])?;
    let mut row = vec![format!("characters: {}", line["nodes"])];
    row.extend(["median_ms", "update_ms", "cull_ms", "record_ms"].map(|key| figure(line[key].as_f64())));
    row.push(format!("{}{}", line["draws"], mark(line["draws"].as_f64() > Some(MOST_DRAWS))));
    print_table(&["Workload", "ms", "Update", "Cull and batch", "Record", "Draws"], vec![row]);
    Ok(())
}

fn import() -> Result<()> {
    let line = own_line(&["import"])?;
    let rows = line["sets"].as_array().into_iter().flatten().map(|set| {
        let (number, shown) = (|key: &str| set[key].as_f64(), |key: &str| figure(set[key].as_f64()));
        let lead = |slow, fast, least: f64| {
            let ratio = number(slow).zip(number(fast)).map(|(slow, fast)| slow / fast);
            verdict(ratio, ratio.is_some_and(|ratio| ratio < least))
        };
        vec![
            format!("import: {} ({})", set["name"].as_str().unwrap_or_default(), set["files"]),
            shown("ms"),
            shown("assimp_ms"),
            lead("assimp_ms", "ms", LEAST_LEAD_ON_ASSIMP),
            verdict(number("mb"), number("assimp_mb").is_some_and(|theirs| number("mb") >= Some(theirs))),
            shown("assimp_mb"),
            shown("text_ms"),
            shown("kmodel_ms"),
            lead("text_ms", "kmodel_ms", LEAST_LEAD_ON_TEXT),
        ]
    });
    print_table(
        &["Workload", "ms", "assimp", "Ratio", "MB", "assimp MB", "Text .x", ".kmodel", "Ratio"],
        rows.collect(),
    );
    Ok(())
}

fn thumbnails() -> Result<()> {
    let line = own_line(&["thumbnails"])?;
    let (together, alone) = (line["median_ms"].as_f64(), line["alone_ms"].as_f64());
    let ratio = alone.zip(together).map(|(alone, together)| alone / together);
    let lead = verdict(ratio, ratio < Some(LEAST_LEAD_ON_PROCESSES));
    let row = vec![format!("thumbnails: {}", line["nodes"]), figure(together), figure(alone), lead];
    print_table(&["Workload", "--each ms", "A process a file", "Ratio"], vec![row]);
    Ok(())
}
