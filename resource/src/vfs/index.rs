//! The files below a searched mount, by name.

use std::collections::{BTreeMap, VecDeque};
use std::path::PathBuf;
use std::sync::Arc;

use foldhash::HashSet;

use super::{Vfs, VirtualPath, folded};

/// Somebody may search a whole disk by mistake.
const MOST_ENTRIES: usize = 500_000;

#[derive(Default)]
pub(crate) struct Index {
    /// The names are [`folded`]. Of each, the least deep file is the first.
    pub(crate) files: BTreeMap<String, Vec<VirtualPath>>,
    /// Those of its folders that are on disk.
    pub(crate) folders: Arc<[PathBuf]>,
    /// The top of the mount, if that holds more than is listed here.
    pub(crate) overflow: Option<VirtualPath>,
}

impl Index {
    pub(super) fn of(vfs: &Vfs, mount: &str) -> Self {
        let top = VirtualPath::new(mount, "").ok();
        let (mut index, mut entries) = (Self::default(), 0);
        // Symbolic links may lead in a circle.
        let (mut pending, mut seen) = (VecDeque::from_iter(top.clone()), HashSet::default());
        while let Some(folder) = pending.pop_front() {
            if entries > MOST_ENTRIES {
                index.overflow = top;
                break;
            }
            if !seen.insert(vfs.identity(&folder)) {
                continue;
            }
            let (files, folders) =
                (vfs.list(&folder).unwrap_or_default(), vfs.list_folders(&folder).unwrap_or_default());
            entries += files.len() + folders.len();
            for name in files {
                index.files.entry(folded(&name)).or_default().extend(folder.join(&name));
            }
            // Such as `.git`, or `.svn` with its copies.
            pending.extend(folders.iter().filter(|name| !name.starts_with('.')).flat_map(|name| folder.join(name)));
        }
        Self { folders: seen.into_iter().filter(|folder| folder.is_absolute()).collect(), ..index }
    }
}
