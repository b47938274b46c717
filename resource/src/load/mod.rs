//! From files to resources.

mod confinement;
mod context;
mod dispatch;
mod file;
mod limits;
mod model_options;
mod progress;
mod reading;
mod search;
mod trail;
mod unpacking;

use std::sync::Arc;

pub use context::LoadContext;
pub use file::File;
pub use limits::{Limit, Limits};
pub use model_options::{ModelOptions, XRotation};
pub use progress::Progress;
pub use trail::Trail;

use crate::vfs::Stream;
use crate::{Diagnostic, Resource};

/// Reads one family of file formats.
///
/// ```
/// # use kulisse_resource::{*, vfs::Vfs};
/// struct Greetings;
///
/// impl Loader for Greetings {
///     fn recognises(&self, file: &File) -> bool {
///         file.bytes().starts_with(b"hello")
///     }
///
///     fn load(&self, file: &File, _: &mut LoadContext<'_>) -> Result<Resource, Diagnostic> {
///         Ok(Resource::new(Text::new(file.source().text())))
///     }
/// }
///
/// let (mut loaders, vfs) = (Loaders::new(), Vfs::new());
/// loaders.add(Greetings);
/// let resource = LoadContext::new(&loaders, &vfs).load(&File::new("a.txt", "hello, stage"))?;
/// assert_eq!(resource.get::<Text>().map(Text::as_str), Some("hello, stage"));
/// # Ok::<(), Diagnostic>(())
/// ```
pub trait Loader: Send + Sync {
    /// Whether the contents are in one of this loader's formats. File names decide nothing.
    fn recognises(&self, file: &File) -> bool;

    /// Reads a recognised file.
    ///
    /// `Err` is for a fault that leaves nothing to return. Every other fault, error or warning, goes to
    /// [`LoadContext::report`], so that one run finds them all.
    fn load(&self, file: &File, context: &mut LoadContext<'_>) -> Result<Resource, Diagnostic>;

    /// Whether a file that begins with these bytes is one that this loader reads in parts, such as an archive.
    ///
    /// `head` has 16 bytes, unless the file is shorter. [Small](crate::vfs::SMALL_FILE_BYTES) files go to
    /// [`Loader::load`] all the same.
    fn streams(&self, _head: &[u8]) -> bool {
        false
    }

    /// Reads a file that it [streams](Loader::streams), which may be larger than [`Limits::file_bytes`].
    ///
    /// `head` has its name, its path and its first bytes.
    fn load_stream(&self, head: &File, stream: Stream, context: &mut LoadContext<'_>) -> Result<Resource, Diagnostic> {
        let bytes = stream.read_all(context.limits().file_bytes).map_err(|it| reading::explain(head.name(), &it))?;
        self.load(&head.with_contents(bytes), context)
    }
}

/// The loaders that a program has.
#[derive(Clone, Default)]
pub struct Loaders(Vec<Arc<dyn Loader>>);

impl Loaders {
    /// None yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a loader. It is asked before those that were added earlier.
    pub fn add(&mut self, loader: impl Loader + 'static) -> &mut Self {
        self.0.push(Arc::new(loader));
        self
    }

    fn find(&self, is_meant: impl Fn(&dyn Loader) -> bool) -> Option<&dyn Loader> {
        self.0.iter().rev().map(Arc::as_ref).find(|loader| is_meant(*loader))
    }
}
