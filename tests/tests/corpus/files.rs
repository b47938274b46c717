//! Access to the corpus.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use kulisse_resource::vfs::{Folder, Vfs, VirtualPath};
use kulisse_resource::{Diagnostic, LoadContext, Loaders, ResourceType};

/// Where a file or folder of the corpus is.
pub(crate) fn path(relative: &str) -> PathBuf {
    let path = Path::new(env!("KULISSE_CORPUS")).join(relative);
    assert!(path.exists(), "the corpus lacks {}", path.display());
    path
}

pub(crate) fn bytes(relative: &str) -> Vec<u8> {
    std::fs::read(path(relative)).unwrap()
}

/// Loads a file that either loads without a word or is refused.
pub(crate) fn load<T: ResourceType>(relative: &str) -> Result<Arc<T>, Diagnostic> {
    let (mut loaders, mut vfs) = (Loaders::new(), Vfs::new());
    kulisse_formats::register(&mut loaders);
    kulisse_audio::register(&mut loaders);
    vfs.mount("corpus", Folder::new(path("")));
    let mut context = LoadContext::new(&loaders, &vfs);
    let resource = context.load_path(&VirtualPath::new("corpus", relative).unwrap())?;
    let diagnostics = context.take_diagnostics();
    assert!(diagnostics.is_empty(), "{diagnostics}");
    Ok(resource.share().unwrap())
}
