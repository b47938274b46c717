//! A package inside the program: its build script packs a folder, and a macro includes the archive.
//!
//! The two meet in `OUT_DIR`, at `NAME.kpkg` and at `NAME.folder`, which holds the folder's path.

mod build_script;
mod included;

pub use build_script::pack_for_build;
pub use included::IncludedPackage;
