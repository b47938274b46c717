//! Access to the corpus.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use kulisse_resource::render::Capabilities;
use kulisse_resource::vfs::{Folder, VirtualPath};
use kulisse_resource::{Diagnostic, LoadContext, ResourceType};

/// Where a file or folder of the corpus is.
pub(crate) fn path(relative: &str) -> PathBuf {
    let path = Path::new(env!("KULISSE_CORPUS")).join(relative);
    assert!(path.exists(), "the corpus lacks {}", path.display());
    path
}

pub(crate) fn bytes(relative: &str) -> Vec<u8> {
    std::fs::read(path(relative)).unwrap()
}

/// Runs `work` with every loader, for a device, and with the corpus mounted.
pub(crate) fn with_context<T>(device: &Capabilities, work: impl FnOnce(&mut LoadContext<'_>) -> T) -> T {
    let mut files = kulisse::Files::new();
    files.vfs.mount("corpus", Folder::new(path("")));
    work(&mut LoadContext::new(&files.loaders, &files.vfs).with_capabilities(device.clone()))
}

/// Loads a file that either loads without a word or is refused.
pub(crate) fn load_for<T: ResourceType>(device: &Capabilities, relative: &str) -> Result<Arc<T>, Diagnostic> {
    with_context(device, |context| {
        let resource = context.load_path(&VirtualPath::new("corpus", relative).unwrap())?;
        let diagnostics = context.take_diagnostics();
        assert!(diagnostics.is_empty(), "{diagnostics}");
        Ok(resource.share().unwrap())
    })
}

pub(crate) fn load<T: ResourceType>(relative: &str) -> Result<Arc<T>, Diagnostic> {
    load_for(&Capabilities::default(), relative)
}
