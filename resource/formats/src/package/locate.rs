//! The file that the name of a package stands for.

use kulisse_resource::vfs::{Vfs, VirtualPath};

/// What is tried after the name of a package, in this order, if that is not a file itself.
#[doc(hidden)]
pub const PACKAGE_ENDINGS: [&str; 4] = ["/package.xml", ".murlres/package.xml", ".kpkg", ".murlpkg"];

/// The first file among `path` and `path` with `/package.xml`, `.murlres/package.xml`, `.kpkg` or `.murlpkg` after it;
/// or else `path`. Case does not count.
pub fn find_package(vfs: &Vfs, path: &VirtualPath) -> VirtualPath {
    let complete = |ending| VirtualPath::new(path.mount(), format!("./{}{ending}", path.path()).as_str()).ok();
    let candidates = || [""].into_iter().chain(PACKAGE_ENDINGS).filter_map(complete);
    let exact = candidates().find(|file| vfs.is_file(file));
    exact.or_else(|| candidates().find_map(|file| vfs.find_ignoring_case(&file))).unwrap_or_else(|| path.clone())
}
