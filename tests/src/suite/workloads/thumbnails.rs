//! A picture of each file of the corpus: with `kulisse render --each`, and with one process a file.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use kulisse_tests::measure::Measurement;
use kulisse_tests::sibling;
use serde_json::Value;

use crate::{Result, Settings};

pub(crate) fn thumbnails(settings: &Settings) -> Result<Measurement> {
    let (mut measurement, folder) = (Measurement::begin("thumbnails", settings, 0)?, tempfile::tempdir()?);
    let program = sibling("kulisse")?;
    let render = |input: &Path, output: &Path, options: &[&str]| {
        let mut command = Command::new(program.get_program());
        command.arg("render").arg(input).arg("-o").arg(output).args(["--size", "256x256"]).args(options);
        command.env("XDG_CACHE_HOME", folder.path().join("cache")).output()
    };

    let mut alone = Vec::new();
    // The ways take turns, and the first round only fills the caches.
    for round in 0..=settings.frames.map_or(3, Into::into) {
        let (pictures, single) = (folder.path().join(round.to_string()), |number| format!("{round}-{number}.png"));
        let start = Instant::now();
        let together = render(&settings.corpus, &pictures, &["--each", "--json"])?;
        measurement.times.extend((round > 0).then(|| start.elapsed()));

        let failure = |_| format!("--each failed: {}", String::from_utf8_lossy(&together.stderr));
        let mut records: Vec<Value> = serde_json::from_slice(&together.stdout).map_err(failure)?;
        records.retain(|record| record["status"] != "skipped");
        let start = Instant::now();
        for (number, record) in records.iter().enumerate() {
            render(record["path"].as_str().unwrap_or_default().as_ref(), &folder.path().join(single(number)), &[])?;
        }
        alone.extend((round > 0).then(|| start.elapsed()));

        for (number, record) in records.iter().enumerate() {
            if record["output"].as_str().map(fs::read).transpose()? != fs::read(folder.path().join(single(number))).ok()
            {
                return Err(format!("the two ways differ on {}", record["path"]).into());
            }
        }
        measurement.nodes = records.len() as u32;
        measurement.checksum = records.iter().filter(|record| record["output"].is_string()).count() as f64;
    }
    measurement.parts.push(("alone_ms", alone));
    Ok(measurement)
}
