//! The paths by which a trail knows the files that have changed.

use std::path::{Path, PathBuf};

/// Every path begins with this one.
pub(super) const EVERYTHING: &str = "";

/// Where a file lies or lay, and where it leads if it is a link.
pub(super) fn places_of(path: &Path) -> Vec<PathBuf> {
    let Ok(path) = std::path::absolute(path) else { return Vec::new() };
    let below = |folder: &Path| Some(folder.canonicalize().ok()?.join(path.strip_prefix(folder).ok()?));
    path.ancestors().skip(1).find_map(below).into_iter().chain(path.canonicalize()).collect()
}
