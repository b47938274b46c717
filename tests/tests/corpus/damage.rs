//! `kulisse check` on real files that are cut short or have bits flipped, with 2 GB and 10 seconds of processor time.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::files;

/// What describes the corpus, rather than being part of it.
const NOTES: [&str; 4] = ["md", "pam", "tsv", "txt"];
/// So many damaged copies share one process and its caps.
const BATCH: usize = 8;

/// A copy of the corpus, and its files by their format, each list with the smallest first.
fn copy_of_corpus() -> (tempfile::TempDir, Vec<Vec<PathBuf>>) {
    let (copy, mut formats) = (tempfile::tempdir().unwrap(), BTreeMap::<_, Vec<_>>::new());
    let mut unvisited = vec![(files::path(""), copy.path().to_owned())];
    while let Some((from, to)) = unvisited.pop() {
        if from.is_dir() {
            fs::create_dir_all(&to).unwrap();
            let names = from.read_dir().unwrap().map(|entry| entry.unwrap().file_name());
            unvisited.extend(names.map(|name| (from.join(&name), to.join(&name))));
            continue;
        }
        let (bytes, ending) = (fs::read(&from).unwrap(), to.extension().unwrap().to_str().unwrap().to_lowercase());
        fs::write(&to, &bytes).unwrap();
        // One ending stands for several formats: text, binary and compressed .x, and each root of XML.
        let variant = match &*ending {
            "x" => bytes.get(8..12).map(<[u8]>::to_vec),
            "xml" => bytes
                .split(|&byte| byte == b'<')
                .find(|it| it.first().is_some_and(u8::is_ascii_alphabetic))
                .map(|it| it[..3].to_vec()),
            _ => None,
        };
        if !NOTES.contains(&&*ending) {
            formats.entry((ending, variant)).or_default().push((bytes.len(), to));
        }
    }
    let sorted = |mut files: Vec<(usize, PathBuf)>| {
        files.sort();
        files.into_iter().map(|(_, path)| path).collect()
    };
    (copy, formats.into_values().map(sorted).collect())
}

fn damaged(mut bytes: Vec<u8>, seed: usize) -> Vec<u8> {
    let mut dice = fastrand::Rng::with_seed((bytes.len() << 16 | seed) as u64);
    // Half of the harm goes to the header, where each bit counts.
    let reach = if seed.is_multiple_of(2) { bytes.len().min(160) } else { bytes.len() };
    if seed % 8 < 2 {
        bytes.truncate(dice.usize(..reach));
    } else {
        (0..=seed % 3).for_each(|_| bytes[dice.usize(..reach)] ^= 1 << dice.u8(..8));
    }
    bytes
}

/// Writes a damaged copy beside a file, and gives the path to check: for a buffer, that of a model which names it.
fn write_damaged(file: &Path, seed: usize) -> PathBuf {
    let (name, new_name) = (file.file_name().unwrap().to_str().unwrap(), format!("damaged{}", seed % BATCH));
    let copy = file.with_file_name(&new_name).with_extension(file.extension().unwrap());
    fs::write(&copy, damaged(fs::read(file).unwrap(), seed)).unwrap();
    if !name.ends_with(".bin") {
        return copy;
    }
    let texts = file.parent().unwrap().read_dir().unwrap().flat_map(|entry| fs::read_to_string(entry.unwrap().path()));
    let model = texts.into_iter().find(|text| text.contains(name) && text.contains("\"asset\"")).unwrap();
    fs::write(copy.with_extension("model"), model.replace(name, &format!("{new_name}.bin"))).unwrap();
    copy.with_extension("model")
}

fn check_damaged(file: &Path, copies: usize, cache: &Path) {
    let program = Path::new(env!("CARGO_BIN_EXE_kulisse-bench")).with_file_name("kulisse");
    assert!(program.exists(), "`kulisse` is not built; test with `--workspace`");
    for first in (0..copies).step_by(BATCH) {
        let paths: Vec<_> = (first..first + BATCH).map(|seed| write_damaged(file, seed)).collect();
        let mut command = Command::new("sh");
        command.args(["-c", r#"ulimit -v 1953125; ulimit -t 10; exec "$@""#, "sh"]).arg(&program);
        command.args(["check", "--each", "--jobs=1", "--json"]).args(&paths);
        let output = command.env("XDG_CACHE_HOME", cache).env("RAYON_NUM_THREADS", "2").output().unwrap();
        let (said, errors) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
        let crashes: Vec<_> = said.lines().filter(|record| record.contains(r#""code":"crash""#)).collect();
        let is_whole = matches!(output.status.code(), Some(0 | 1)) && said.lines().count() == BATCH + 2;
        assert!(
            is_whole && crashes.is_empty() && errors.is_empty(),
            "{file:?} from seed {first}: {crashes:#?}{errors}"
        );
        // A script that is left would be found by the searches of the next file.
        paths.iter().for_each(|path| fs::remove_file(path).unwrap());
    }
}

corpus_tests! {
    fn check_survives_damage_to_a_file_of_each_format() {
        let (copy, formats) = copy_of_corpus();
        assert!(formats.len() > 20);
        formats.iter().for_each(|files| check_damaged(&files[files.len() / 3], 16, copy.path()));
    }
}

#[test]
#[ignore = "takes minutes: ./dev endure"]
fn check_survives_damage_to_every_file_at_length() {
    let (copy, formats) = copy_of_corpus();
    formats.iter().flatten().for_each(|file| check_damaged(file, 32, copy.path()));
}
