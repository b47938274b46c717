//! Loading .x files, beside assimp's command line and beside their `.kmodel` forms.
//!
//! Each load has a process of its own, which times it and no more. Neither side reads textures.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use kulisse_formats::{ExportOptions, export_model};
use kulisse_graph::glam::Vec3;
use kulisse_resource::Model;
use kulisse_tests::measure::Measurement;
use kulisse_tests::sibling;
use serde_json::{Value, json};

use crate::{Result, Settings};

/// The time of a load, and the kilobytes of its process at their most.
type Cost = (Duration, f64);
type Loader = fn(&Path) -> Result<Cost>;

pub(crate) fn import(settings: &Settings) -> Result<Value> {
    let (mut measurement, folder) = (Measurement::begin("import", settings, 1_000_000)?, tempfile::tempdir()?);
    let large = folder.path().join("large.x");
    let triangles = write_terrain(&large, measurement.nodes)?;
    if load(&large)?.triangle_count() != triangles {
        return Err("the generated model has lost triangles".into());
    }
    let mut corpus = Vec::new();
    for group in fs::read_dir(settings.corpus.join("x"))?.flatten().filter(|entry| entry.path().is_dir()) {
        let files = fs::read_dir(group.path())?.flatten().map(|entry| entry.path());
        corpus.extend(files.filter(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("x"))));
    }
    let is_text = |path: &PathBuf| fs::read(path).is_ok_and(|bytes| bytes.get(8..12) == Some(b"txt "));
    let texts: Vec<_> = corpus.iter().filter(|path| is_text(path)).cloned().collect();
    let has_assimp = Command::new("assimp").arg("version").output().is_ok();
    corpus.retain(|path| !has_assimp || assimp(path).is_ok());

    let rounds = settings.frames.map_or(5, Into::into);
    let mut sets = Vec::new();
    for (name, files, sources) in [("corpus", corpus, texts), ("large", vec![large.clone()], vec![large])] {
        let export = |(number, source): (usize, &PathBuf)| -> Result<_> {
            let path = folder.path().join(format!("{number}.kmodel"));
            export_model(&load(source)?, &ExportOptions::default(), BufWriter::new(File::create(&path)?))?;
            Ok(path)
        };
        let exported: Vec<_> = sources.iter().enumerate().map(export).collect::<Result<_>>()?;
        let theirs = if has_assimp { &files[..] } else { &[] };
        let sides: [(&[PathBuf], Loader); 4] = [(&files, ours), (theirs, assimp), (&sources, ours), (&exported, ours)];
        let mut runs = [(); 4].map(|()| Vec::new());
        for _ in 0..rounds {
            for ((files, cost), runs) in sides.iter().zip(&mut runs) {
                let add = |all: Cost, path: &PathBuf| cost(path).map(|one| (all.0 + one.0, all.1.max(one.1)));
                runs.push(files.iter().try_fold(Cost::default(), add)?);
            }
        }
        measurement.times = runs[0].iter().map(|cost| cost.0).collect();
        let [own, theirs, text, kmodel] = runs.map(|mut runs| {
            runs.sort_by_key(|cost| cost.0);
            runs.get(runs.len() / 2)
                .filter(|cost| cost.1 > 0.0)
                .map(|cost| (cost.0.as_secs_f64() * 1e3, cost.1 / 1024.0))
                .unzip()
        });
        sets.push(json!({
            "name": name, "files": files.len(), "ms": own.0, "mb": own.1, "assimp_ms": theirs.0, "assimp_mb": theirs.1,
            "text_ms": text.0, "kmodel_ms": kmodel.0,
        }));
        measurement.peak_megabytes = own.1.unwrap_or_default();
    }
    let mut line = Measurement { checksum: triangles as f64, threads: 1, ..measurement }.to_json();
    line["sets"] = sets.into();
    Ok(line)
}

fn load(path: &Path) -> Result<Model> {
    let mut files = kulisse::Files::new();
    files.models.reads_textures = false;
    let content = files.read(path);
    Ok(content.get::<Model>().ok_or_else(|| content.diagnostics().to_string())?.clone())
}

fn ours(path: &Path) -> Result<Cost> {
    cost(Command::new("time").args(["-f", "%M"]).arg(sibling("kulisse-import")?.get_program()).arg(path))
}

fn assimp(path: &Path) -> Result<Cost> {
    cost(Command::new("time").args(["-f", "%M", "assimp", "info"]).arg(path).arg("--raw"))
}

fn cost(command: &mut Command) -> Result<Cost> {
    let output = command.output().map_err(|error| format!("cannot run GNU time: {error}"))?;
    let [out, err] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    let seconds = out.split_once("took approx.").and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok());
    let both = seconds.map(Duration::from_secs_f64).zip(err.lines().last().and_then(|line| line.parse().ok()));
    Ok(both.ok_or_else(|| format!("{command:?} failed: {err}"))?)
}

/// Hills with normals and texture coordinates, laid out as exporters write them. Returns their triangles.
fn write_terrain(path: &Path, triangles: u32) -> Result<usize> {
    let (cells, mut out) = ((triangles / 2).isqrt() + 1, BufWriter::new(File::create(path)?));
    let points = || (0..=cells).flat_map(|row| (0..=cells).map(move |column| [column, row].map(|it| it as f32 / 8.0)));
    let corners = (0..cells * (cells + 1)).filter(|corner| corner % (cells + 1) < cells);
    let faces = corners.flat_map(|a| [[a, a + cells + 1, a + 1], [a + 1, a + cells + 1, a + cells + 2]]);
    let list = |items: &mut dyn Iterator<Item = String>| {
        let items = Vec::from_iter(items);
        format!("  {};\n  {};\n", items.len(), items.join(",\n  "))
    };
    let vector = |v: Vec3| format!("{:.6};{:.6};{:.6};", v.x, v.y, v.z);
    let faces = list(&mut faces.map(|[a, b, c]| format!("3;{a},{b},{c};")));
    let positions = list(&mut points().map(|[x, z]| vector(Vec3::new(x, x.sin() + z.cos(), z))));
    let normals = list(&mut points().map(|[x, z]| vector(Vec3::new(-x.cos(), 1.0, z.sin()).normalize())));
    let coordinates = list(&mut points().map(|[x, z]| format!("{:.6};{:.6};", x / 10.0, z / 10.0)));
    write!(out, "xof 0303txt 0032\nFrame Hills {{\n Mesh {{\n{positions}{faces}")?;
    write!(out, " MeshNormals {{\n{normals}{faces} }}\n MeshTextureCoords {{\n{coordinates} }}\n }}\n}}\n")?;
    out.flush()?;
    Ok(2 * (cells as usize).pow(2))
}
