//! What a loader is given.

use std::sync::{Arc, OnceLock};

use crate::vfs::{Bytes, Stream, VirtualPath};
use crate::{Location, Source};

/// The contents of a file, with its name.
#[derive(Clone, Debug)]
pub struct File {
    name: Arc<str>,
    path: Option<VirtualPath>,
    bytes: Bytes,
    source: OnceLock<Source>,
    /// All of the file, if `bytes` is only its head.
    pub(super) whole: Option<Stream>,
}

impl File {
    /// Plain bytes from nowhere, so they can name no file beside them. `name` is for diagnostics.
    pub fn new(name: impl Into<Arc<str>>, bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        Self { name: name.into(), path: None, bytes: Bytes::new(bytes), source: OnceLock::new(), whole: None }
    }

    pub(super) fn mounted(name: String, path: VirtualPath, bytes: Bytes) -> Self {
        Self { name: name.into(), path: Some(path), bytes, source: OnceLock::new(), whole: None }
    }

    /// Other contents under the same name and path, such as a part that is in another language.
    #[must_use]
    pub fn with_contents(&self, bytes: impl AsRef<[u8]> + Send + Sync + 'static) -> Self {
        Self { path: self.path.clone(), ..Self::new(self.name.clone(), bytes) }
    }

    /// What diagnostics call the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it was read from.
    pub fn path(&self) -> Option<&VirtualPath> {
        self.path.as_ref()
    }

    /// The contents.
    pub fn bytes(&self) -> &Bytes {
        &self.bytes
    }

    /// Whether [`File::bytes`] are only the first few, as [`read_to_load`](crate::LoadContext::read_to_load) leaves them.
    pub fn is_streamed(&self) -> bool {
        self.whole.is_some()
    }

    /// The contents as text: UTF-8, or what a byte order mark or an XML declaration says. Malformed bytes become U+FFFD.
    pub fn source(&self) -> &Source {
        self.source.get_or_init(|| {
            let encoding = xmldecl::parse(self.bytes.trim_ascii_start()).unwrap_or(encoding_rs::UTF_8);
            Source::new(self.name.clone(), encoding.decode(&self.bytes).0)
        })
    }

    /// The file as a whole, for a diagnostic.
    pub fn location(&self) -> Location {
        Location::file(self.name.clone())
    }
}
