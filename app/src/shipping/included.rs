//! The half that runs in the game.

use std::fmt;
use std::path::Path;

use kulisse_formats::Archive;
use kulisse_resource::shader::ShaderCache;
use kulisse_resource::vfs::{Bytes, EmbeddedFiles, VirtualPath};
use kulisse_resource::{Code, Diagnostic, Diagnostics, Location};

use crate::{Content, Files, Loaded, Reloader};

/// Content cannot spell a mount of one character, so this hides none of the user's.
const MOUNT: &str = "@";

/// The [`IncludedPackage`](crate::IncludedPackage) that [`pack_for_build`](crate::pack_for_build) has made of a folder.
///
/// It takes the folder's name up to its first dot: `include_package!("game")` for `assets/game.murlres`.
#[macro_export]
macro_rules! include_package {
    ($name:literal) => {
        // As a constant, it leaves no trace of the folder's path in a release build.
        const {
            $crate::IncludedPackage::from_parts(
                ::core::concat!($name, ".kpkg"),
                ::core::include_bytes!(::core::concat!(::core::env!("OUT_DIR"), "/", $name, ".kpkg")),
                if ::core::cfg!(debug_assertions) {
                    Some(::core::include_str!(::core::concat!(::core::env!("OUT_DIR"), "/", $name, ".folder")))
                } else {
                    None
                },
            )
        }
    };
}

/// A package that is built into the program, by [`include_package!`](crate::include_package).
///
/// A build with debug assertions reads the folder instead, as long as that is there, and can follow its edits.
#[derive(Clone, Copy)]
pub struct IncludedPackage {
    file_name: &'static str,
    archive: &'static [u8],
    folder: Option<&'static str>,
}

impl IncludedPackage {
    #[doc(hidden)]
    pub const fn from_parts(file_name: &'static str, archive: &'static [u8], folder: Option<&'static str>) -> Self {
        Self { file_name, archive, folder }
    }

    /// [`Files::load_included`] with the default [`Files`].
    pub fn load(self) -> Result<(Loaded, Reloader), Diagnostics> {
        Files::new().load_included([self])
    }

    fn folder(self) -> Option<&'static Path> {
        self.folder.map(Path::new).filter(|folder| folder.is_dir())
    }

    fn read(self, files: &mut Files) -> Result<Content, Diagnostic> {
        let fault = |code, message| Diagnostic::error(code, message).at(Location::file(self.file_name));
        let Some(folder) = self.folder() else {
            let path = VirtualPath::new(MOUNT, self.file_name).map_err(|it| fault(Code::BAD_PATH, it.to_string()))?;
            files.vfs.mount(MOUNT, EmbeddedFiles::from_iter([(self.file_name, self.archive)]));
            return Ok(files.read_mounted(&path));
        };
        // The build script had compilers, which the game may lack.
        let archive = Archive::open(self.file_name, Bytes::new(self.archive).into());
        let lent = archive.and_then(|archive| archive.lend_shaders(&files.shaders, &files.limits));
        lent.map_err(|error| fault(Code::CORRUPT_FILE, error.to_string()))?;
        Ok(files.read_live(folder))
    }
}

impl fmt::Debug for IncludedPackage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the included `{}` of {} bytes", self.file_name, self.archive.len())
    }
}

impl Files {
    /// Loads included packages into one scene, in order.
    ///
    /// With the feature `watch`, the [`Reloader`] already watches the folders of a debug build. In a release build it
    /// has nothing to follow, so a game can poll it in both.
    pub fn load_included(
        &self,
        packages: impl IntoIterator<Item = IncludedPackage>,
    ) -> Result<(Loaded, Reloader), Diagnostics> {
        let (mut files, packages) = (self.clone(), Vec::from_iter(packages));
        let is_live = packages.iter().any(|package| package.folder().is_some());
        if is_live {
            // What an archive holds never reaches the user's cache.
            files.shaders = ShaderCache::new();
        }
        let contents = packages.iter().map(|package| package.read(&mut files)).collect::<Result<Vec<_>, _>>()?;
        let live = files.assemble_live(contents);
        #[cfg(feature = "watch")]
        let live = live.map(|live| if is_live { watching(live) } else { live });
        live
    }
}

/// A folder that cannot be watched does not keep the game from starting.
#[cfg(feature = "watch")]
fn watching((mut loaded, mut reloader): (Loaded, Reloader)) -> (Loaded, Reloader) {
    loaded.warnings.extend(reloader.watch_or_warn(|| {}));
    (loaded, reloader)
}
