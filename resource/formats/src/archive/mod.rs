//! `.kpkg`: a zip file that holds a package and a manifest. A zipped package folder, which has none, loads too.

pub(crate) mod manifest;
mod parts;
#[cfg(feature = "shader")]
mod shaders;
mod zip_files;

use kulisse_resource::vfs::{Stream, Vfs, VirtualPath};
use kulisse_resource::{Code, Diagnostic, LoadContext, Resource};

use self::manifest::Manifest;
pub use self::zip_files::Archive;
use crate::fault::damaged;

/// Content cannot spell a mount of one character, so this is never one that a manifest names.
pub(crate) const ROOT: &str = "*";
pub(crate) const PACKAGE: &str = "package.xml";
/// Below it is a folder for each other mount that the package read from when it was packed.
pub(crate) const MOUNTS: &str = "kulisse-mounts";

pub(crate) fn load(name: &str, stream: Stream, context: &mut LoadContext<'_>) -> Result<Resource, Diagnostic> {
    let archive = Archive::open(name, stream).map_err(|error| damaged("archive", error))?;
    archive.begin_unpacking(context)?;
    // The package sees nothing but its archive.
    let mut vfs = Vfs::new();
    vfs.mount(ROOT, archive.clone());
    if archive.contains(manifest::NAME) {
        let manifest =
            within(&vfs, context, |context| Manifest::read(&context.read(&path(manifest::NAME)?)?, context))?;
        manifest.check(&archive)?;
        vfs.mount(ROOT, archive.clone().with_aliases(manifest.aliases));
        for mount in manifest.mounts {
            let folder = path(&format!("{MOUNTS}/{mount}"))?;
            vfs.link(mount, folder).map_err(|cycle| damaged("archive", cycle))?;
        }
    }
    if vfs.find_ignoring_case(&path(PACKAGE)?).is_none() {
        let help =
            "`kulisse pack` makes an archive of a package; `type=\"BINARY\"` keeps a listed one as bytes".to_owned();
        return Err(Diagnostic::error(Code::UNKNOWN_FORMAT, format!("the archive has no `{PACKAGE}` at its top"))
            .with_help(help));
    }
    within(&vfs, context, |context| context.load_path(&path(PACKAGE)?))
}

/// Runs `work` with other mounts, and reports what it finds.
fn within<T>(vfs: &Vfs, context: &mut LoadContext<'_>, work: impl FnOnce(&mut LoadContext<'_>) -> T) -> T {
    let mut inner = context.fork_with_mounts(vfs);
    let result = work(&mut inner);
    context.join_mounted(inner);
    result
}

pub(crate) fn path(name: &str) -> Result<VirtualPath, Diagnostic> {
    VirtualPath::new(ROOT, name).map_err(|error| Diagnostic::error(Code::BAD_PATH, error.to_string()))
}
