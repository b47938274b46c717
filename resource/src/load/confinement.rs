//! Keeps content to the files that it may name: those of its package, and of the mounts that were chosen for it.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use super::{File, LoadContext};
use crate::vfs::VirtualPath;
use crate::{Code, Diagnostic};

/// The folder that relative paths must stay in.
pub(super) struct Fence {
    folder: VirtualPath,
    /// Where that is on disk, unless it is the top of a file system, which guards that itself.
    real: Option<PathBuf>,
}

impl Fence {
    fn holds(&self, path: &VirtualPath) -> bool {
        path.relative_to(&self.folder).is_some()
    }
}

impl LoadContext<'_> {
    /// Keeps the relative paths of the files in `folder` inside it, until the file that is being loaded is done.
    pub fn confine_to(&mut self, folder: VirtualPath) {
        let real = if self.vfs.is_top(&folder) { None } else { self.vfs.real_path(&folder) };
        self.scope.fence = Some(Arc::new(Fence { folder, real }));
    }

    /// The path that `from` means by `written`: one with a mount, or one relative to the file.
    pub fn path_beside(&self, from: &File, written: &str) -> Result<VirtualPath, Diagnostic> {
        let bad_path = |message| Diagnostic::error(Code::BAD_PATH, message);
        if written.trim().is_empty() {
            return Err(bad_path("the name of the file is empty".to_owned()));
        }
        if let Some(path) = VirtualPath::with_mount(written) {
            return path.map_err(|error| bad_path(error.to_string())).and_then(|path| self.open_to_content(path));
        }
        let base = from.path().ok_or_else(|| bad_path(format!("plain bytes have no folder to find `{written}` in")))?;
        let path = base.sibling(written).map_err(|error| bad_path(error.to_string()))?;
        if self.crosses_fence(base, &path) {
            return Err(bad_path(format!("`{written}` leads out of its package")));
        }
        Ok(path)
    }

    fn open_to_content(&self, path: VirtualPath) -> Result<VirtualPath, Diagnostic> {
        let mount = path.mount();
        if !self.vfs.is_closed_to_content(mount) {
            return Ok(path);
        }
        let error = Diagnostic::error(Code::BAD_PATH, format!("content may not read `{path}`"));
        Err(error.with_help(format!("choose the folder that it stands for, as with `--mount {mount}=FOLDER`")))
    }

    pub(super) fn crosses_fence(&self, from: &VirtualPath, to: &VirtualPath) -> bool {
        self.scope.fence.as_ref().is_some_and(|fence| fence.holds(from) && !fence.holds(to))
    }

    /// Refuses a path that a symbolic link takes out of its package, though not out of its file system.
    pub(super) fn check_links(&self, path: &VirtualPath) -> io::Result<()> {
        if let Some(fence) = &self.scope.fence
            && let Some(folder) = &fence.real
            && fence.holds(path)
            && self.vfs.real_path(path).is_some_and(|file| !file.starts_with(folder))
        {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it links to a file outside its package"));
        }
        Ok(())
    }
}
