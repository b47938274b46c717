//! The file that the name of a package stands for.

use kulisse_resource::vfs::{Vfs, VirtualPath};

/// What is tried after the name of a package, in this order, if that is not a file itself.
pub const PACKAGE_ENDINGS: [&str; 4] = ["/package.xml", ".murlres/package.xml", ".kpkg", ".murlpkg"];

/// The first file among `path` and `path` with each of the [`PACKAGE_ENDINGS`]; or else `path`.
pub fn find_package(vfs: &Vfs, path: &VirtualPath) -> VirtualPath {
    let complete = |ending| VirtualPath::new(path.mount(), format!("./{}{ending}", path.path()).as_str()).ok();
    [""].into_iter()
        .chain(PACKAGE_ENDINGS)
        .filter_map(complete)
        .find(|file| vfs.is_file(file))
        .unwrap_or_else(|| path.clone())
}
