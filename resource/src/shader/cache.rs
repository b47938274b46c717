//! Where compiled stages are kept.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::{fs, io, process};

use parking_lot::Mutex;

/// What compilers have made, under the hash of its source. Clones share it.
///
/// Its SPIR-V is run, so its folder must be one that only the user can write to.
#[derive(Clone, Debug, Default)]
pub struct ShaderCache(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    folder: Option<PathBuf>,
    entries: Mutex<BTreeMap<String, Arc<Mutex<Vec<u8>>>>>,
    compiled: AtomicU32,
    reused: AtomicU32,
}

impl ShaderCache {
    /// One that lives in memory alone.
    pub fn new() -> Self {
        Self::default()
    }

    /// One that outlasts the program. The folder is made when it is needed, and it is no error if that fails.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self(Arc::new(Shared { folder: Some(folder.into()), ..Shared::default() }))
    }

    /// How often a compiler had to run.
    pub fn compiled(&self) -> u32 {
        self.0.compiled.load(Ordering::Relaxed)
    }

    /// How often it did not.
    pub fn reused(&self) -> u32 {
        self.0.reused.load(Ordering::Relaxed)
    }

    #[doc(hidden)]
    pub fn count(&self, was_compiled: bool) {
        (if was_compiled { &self.0.compiled } else { &self.0.reused }).fetch_add(1, Ordering::Relaxed);
    }

    /// Lends out the bytes under a file name, which are empty at first, to one thread at a time.
    #[doc(hidden)]
    pub fn with_entry<T>(&self, name: &str, work: impl FnOnce(&mut Vec<u8>) -> T) -> T {
        let entry = self.0.entries.lock().entry(name.to_owned()).or_default().clone();
        let mut bytes = entry.lock();
        let Some(folder) = &self.0.folder else { return work(&mut bytes) };
        if bytes.is_empty() {
            *bytes = fs::read(folder.join(name)).unwrap_or_default();
        }
        let before = bytes.clone();
        let result = work(&mut bytes);
        if *bytes != before {
            // A failure only costs the next run its time.
            let _ = replace(folder, name, &bytes);
        }
        result
    }

    /// All that has been lent out, by name.
    #[doc(hidden)]
    pub fn entries(&self) -> Vec<(String, Vec<u8>)> {
        let entries = self.0.entries.lock().clone();
        entries.into_iter().map(|(name, bytes)| (name, bytes.lock().clone())).filter(|it| !it.1.is_empty()).collect()
    }
}

/// Another process sees the old file or the new one, never a part.
fn replace(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<()> {
    let unfinished = folder.join(format!("{name}.{}.tmp", process::id()));
    fs::create_dir_all(folder)?;
    let result = fs::write(&unfinished, bytes).and_then(|()| fs::rename(&unfinished, folder.join(name)));
    result.or_else(|_| fs::remove_file(unfinished))
}
