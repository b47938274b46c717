//! Prefiltered environments on disk, by the hash of their image. Those that were used longest ago make room.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use kulisse_resource::{Image, ImageLayout};

use crate::cache_file;

/// To be raised with every change to what is computed.
const VERSION: u32 = 1;
const PREFIX: &str = "environment-";
const MOST_BYTES: u64 = 256 << 20;

pub(super) struct Entry(PathBuf);

impl Entry {
    pub(super) fn of(image: &Image, folder: &Path) -> Self {
        let (&ImageLayout { format, width, height, faces, .. }, mut hasher) = (image.layout(), DefaultHasher::new());
        (VERSION, format, width, height, faces, image.level(0)).hash(&mut hasher);
        Self(folder.join(format!("{PREFIX}{:016x}.bin", hasher.finish())))
    }

    pub(super) fn read(&self) -> Option<Vec<u8>> {
        let data = cache_file::read(&self.0)?;
        let _ = fs::File::options().write(true).open(&self.0).and_then(|file| file.set_modified(SystemTime::now()));
        Some(data)
    }

    pub(super) fn write(&self, data: &[u8]) {
        if let Some(folder) = self.0.parent() {
            let _ = trim(folder, MOST_BYTES.saturating_sub(data.len() as u64));
        }
        cache_file::write(&self.0, data);
    }
}

fn trim(folder: &Path, most_bytes: u64) -> io::Result<()> {
    let ours = fs::read_dir(folder)?.flatten().filter(|file| {
        file.file_name().to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(".bin"))
    });
    let described = |file: fs::DirEntry| file.metadata().and_then(|it| Ok((it.modified()?, it.len(), file.path())));
    let mut files: Vec<_> = ours.flat_map(described).collect();
    files.sort_unstable();
    let mut bytes = 0;
    for (_, length, path) in files.into_iter().rev() {
        bytes += length;
        if bytes > most_bytes {
            // Another process may have been quicker.
            let _ = fs::remove_file(path);
        }
    }
    Ok(())
}
