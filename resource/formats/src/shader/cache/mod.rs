//! Keeps what the front ends give: in the [`ShaderCache`](kulisse_resource::shader::ShaderCache), and in archives.
//!
//! An entry is named after the hash of a source. Since one text may include other files from each folder, the entry is a
//! list of records, and each of those holds the hashes of its includes.

mod codec;
mod record;

use kulisse_resource::Diagnostic;
use kulisse_resource::value::Keyword;
use kulisse_resource::vfs::VirtualPath;

use self::codec::{Reader, Writer};
use super::{Compiled, Includes, ShaderSource};

/// Where an archive has its entries.
pub(crate) const FOLDER: &str = "kulisse-shaders";
/// It changes with the layout of a record, and with what [`Compiled`] means.
const FORMAT: u32 = 1;
/// Stands for the front ends of this build.
const STAMP: &str = env!("KULISSE_SHADER_STAMP");
/// So that editing an include over and over does not let an entry grow for ever.
const MAX_RECORDS: usize = 64;

pub(super) type Outcome = Result<Compiled, Diagnostic>;
pub(super) type FrontEnd = fn(&ShaderSource, &mut Includes<'_>) -> Outcome;

/// Runs the front end unless its outcome is known. Without one, the error is what is missing.
pub(super) fn fetch(
    source: &ShaderSource,
    front_end: Result<FrontEnd, Diagnostic>,
    includes: &mut Includes<'_>,
) -> Outcome {
    let (name, cache) = (entry_name(source), includes.context.shader_cache().clone());
    if let Some(outcome) = packed(&name, source, includes) {
        cache.count(false);
        return outcome;
    }
    cache.with_entry(&name, |entry| {
        let records: Vec<_> = records(entry).filter(|(stamp, _)| *stamp == STAMP).map(|(_, record)| record).collect();
        if let Some(outcome) = records.iter().find_map(|record| record::read(record, source, includes)) {
            cache.count(false);
            return outcome;
        }
        let outcome = front_end?(source, includes);
        cache.count(true);
        if let Some(new) = record::write(&outcome, source, includes) {
            *entry = join([&new[..]].into_iter().chain(records).take(MAX_RECORDS));
        }
        outcome
    })
}

fn entry_name(source: &ShaderSource) -> String {
    let mut key = Writer::default();
    key.number(FORMAT).text(source.language.keyword()).text(source.stage.keyword());
    key.text(source.entry.as_deref().unwrap_or_default()).text(&source.prelude);
    key.list(&source.defines, |key, (name, value)| key.text(name).text(value));
    key.bytes(source.file.bytes()).list(&source.attached, |key, file| key.bytes(file.bytes()));
    blake3::hash(&key.0).to_hex()[..32].to_owned()
}

/// Looks in the archives that the load runs in. Whichever release packed them, they never reach the user's cache.
fn packed(name: &str, source: &ShaderSource, includes: &mut Includes<'_>) -> Option<Outcome> {
    let (context, name) = (&includes.context, format!("{FOLDER}/{name}"));
    let mounts = context.open_files().chain(source.file.path()).map(VirtualPath::mount);
    let mut paths: Vec<_> = mounts.filter_map(|mount| VirtualPath::new(mount, &name).ok()).collect();
    paths.dedup();
    paths.retain(|path| context.vfs().is_file(path));
    paths.iter().find_map(|path| {
        let file = includes.context.read(path).ok()?;
        records(file.bytes()).find_map(|(_, record)| record::read(record, source, includes))
    })
}

fn join<'a>(records: impl Iterator<Item = &'a [u8]>) -> Vec<u8> {
    let mut records: Vec<_> = records.collect();
    // The order in which threads came must not show in an archive.
    records.sort_unstable();
    let mut entry = Writer::default();
    for record in records {
        entry.text(STAMP).bytes(blake3::hash(record).as_bytes()).bytes(record);
    }
    entry.0
}

/// Each with its stamp, up to the first that is damaged.
fn records(entry: &[u8]) -> impl Iterator<Item = (&str, &[u8])> {
    let mut reader = Reader(entry);
    std::iter::from_fn(move || {
        let (stamp, hash, record) = (reader.text()?, reader.bytes()?, reader.bytes()?);
        (blake3::hash(record).as_bytes() == hash).then_some((stamp, record))
    })
}
