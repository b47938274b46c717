//! What many lights cost beside few, and what they would cost by deferred shading.

use super::report::{figure, print_table, verdict};
use super::{Runs, own_line};
use crate::Result;

const COUNTS: [u32; 2] = [16, 1024];
const MOST_GROWTH: f64 = 4.0;
/// Between the mean values of the two pictures, from 0 to 255.
const MOST_DIFFERENCE: f64 = 0.5;

pub(super) fn run(rounds: usize) -> Result<()> {
    let mut runs: [[Runs; 2]; 2] = Default::default();
    for round in 1..=rounds {
        eprintln!("lights: round {round} of {rounds}");
        for (flag, runs) in [None, Some("--deferred")].into_iter().zip(&mut runs) {
            for (count, runs) in COUNTS.iter().zip(runs) {
                let arguments = ["lights", "--frames", "30", "--nodes", &count.to_string()];
                runs.0.push(own_line(&[&arguments[..], flag.as_slice()].concat())?);
            }
        }
    }
    for (clustered, deferred) in runs[0].iter().zip(&runs[1]) {
        let [clustered, deferred] = [clustered, deferred].map(|runs| runs.median("checksum").unwrap_or_default());
        if (clustered - deferred).abs() > MOST_DIFFERENCE {
            return Err(format!("the picture has the mean {clustered} with clusters, but {deferred} deferred").into());
        }
    }

    let mut rows = Vec::new();
    for (name, runs) in ["lights", "lights --deferred"].into_iter().zip(&runs) {
        let [few, many] = runs.each_ref().map(|runs| runs.median("median_ms"));
        let growth = many.zip(few).map(|(many, few)| many / few);
        let is_missed = name == "lights" && growth > Some(MOST_GROWTH);
        rows.push(vec![name.to_owned(), figure(few), figure(many), verdict(growth, is_missed)]);
    }
    print_table(&["Workload", "16 lights, ms", "1,024 lights, ms", "Growth"], rows);
    Ok(())
}
