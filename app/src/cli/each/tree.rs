//! Finds the files and packages in folders.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::failed;
use crate::Content;
use crate::cli::record::Record;
use crate::resource::Code;

/// A file with one of these is meant for Kulisse, so it is a fault if it cannot be read.
const ENDINGS: &str = "bmp dds flac glb gltf hdr jpeg jpg kmodel kpkg ktx ktx2 material mesh mp3 murl murlpkg ogg otf \
                       png program pvr skeleton tga ttf wav webp wgsl x xml";

/// Why a [foreign](is_foreign) file is skipped.
pub(in crate::cli) const FOREIGN: &str = "not a format that Kulisse reads";

/// A file or a package.
pub(super) struct Entry {
    /// As the user would write it.
    pub(super) path: PathBuf,
    /// The same from the root of the file system.
    pub(super) real: PathBuf,
    /// Its path below the folder that all PATHs share. No two have the same.
    pub(super) name: PathBuf,
    /// What can be said without reading it.
    pub(super) verdict: Option<Record>,
}

/// The entries in the order of their names, less hidden ones and those in the folder `left_out`.
pub(super) fn walk(roots: &[PathBuf], left_out: Option<&Path>) -> Vec<Entry> {
    let mut unvisited: Vec<_> = roots.iter().map(|root| (root.clone(), real_place(root), true)).collect();
    let bases =
        unvisited.iter().map(|(path, real, _)| if is_tree(path) { real } else { real.parent().unwrap_or(real) });
    let base = bases.reduce(|a, b| a.ancestors().find(|above| b.starts_with(above)).unwrap_or(Path::new("")));
    let (base, mut found) = (base.map(Path::to_owned).unwrap_or_default(), BTreeMap::new());

    while let Some((path, real, is_named)) = unvisited.pop() {
        let unreadable = |cause: io::Error| {
            let message = format!("cannot read `{}`: {cause}", path.display());
            Some(Record::new(&[failed(Code::UNREADABLE_FILE, &path, message)], false))
        };
        let verdict = match path.metadata() {
            // Following these could go round for ever, or leave the tree.
            Ok(_) if is_tree(&path) && path.is_symlink() && !is_named => Some(Record::skipped("a link to a folder")),
            Ok(_) if is_tree(&path) => match fs::read_dir(&path).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
                Ok(children) => {
                    let names = children.iter().map(fs::DirEntry::file_name);
                    let shown = names.filter(|name| !name.as_encoded_bytes().starts_with(b"."));
                    let children = shown.map(|name| (path.join(&name), real.join(&name), false));
                    unvisited.extend(children.filter(|(_, real, _)| Some(&**real) != left_out));
                    continue;
                }
                Err(cause) => unreadable(cause),
            },
            Ok(kind) if !kind.is_file() && !kind.is_dir() => Some(Record::skipped("not a regular file")),
            // A PATH may still mean something, such as a package without its ending.
            Err(cause) if !is_named => unreadable(cause),
            _ => None,
        };
        let name = real.strip_prefix(&base).unwrap_or(&real).to_owned();
        found.insert(name.clone(), Entry { path, real, name, verdict });
    }
    found.into_values().collect()
}

/// Whether a file is something else's, such as a README, rather than damaged content.
pub(in crate::cli) fn is_foreign(path: &Path, content: &Content) -> bool {
    const NOT_RECOGNISED: [Code; 4] = [Code::UNKNOWN_FORMAT, Code::UNKNOWN_TAG, Code::BAD_XML, Code::LIMIT];
    let is_ours = path.extension().is_some_and(|given| ENDINGS.split(' ').any(|it| given.eq_ignore_ascii_case(it)));
    let is_unknown = content.diagnostics().last().is_some_and(|fault| NOT_RECOGNISED.contains(&fault.code()));
    content.resource().is_none() && is_unknown && !is_ours && path.is_file()
}

pub(super) fn is_tree(path: &Path) -> bool {
    path.is_dir() && crate::load::manifest_in(path).is_none()
}

/// A link to a file keeps its own name.
fn real_place(path: &Path) -> PathBuf {
    let whole = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let beside = whole.file_name().filter(|_| !is_tree(path)).zip(whole.parent());
    let real = beside.map_or_else(|| whole.canonicalize(), |(name, folder)| Ok(folder.canonicalize()?.join(name)));
    real.unwrap_or(whole)
}
