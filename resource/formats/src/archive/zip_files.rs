//! The files of a zip archive, each read and checked when it is asked for.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, ErrorKind, Read};
use std::sync::Arc;

use kulisse_resource::vfs::{
    Bytes, FileSystem, SMALL_FILE_BYTES, Stream, VirtualPath, check_size, folders_in, names_in,
};
use kulisse_resource::{Diagnostic, LoadContext};
use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::parts;
use crate::format;

/// Deflate packs at most so many bytes into one.
const BEST_RATIO: u64 = 1032;

/// A zip file, such as a `.kpkg`, to mount. Opening it reads only its directory.
///
/// A file that fails its checksum gives [`ErrorKind::InvalidData`], except for a large one that is
/// [opened](FileSystem::open) to be read in parts. One whose name leads out of the archive is never found.
///
/// ```no_run
/// # use kulisse_formats::Archive;
/// # use kulisse_resource::vfs::{Stream, Vfs};
/// let mut vfs = Vfs::standard();
/// vfs.mount("media", Archive::open("game.kpkg", Stream::open("game.kpkg")?)?);
/// let logo = vfs.read(&"media:/gfx/logo.png".parse()?, 1 << 20)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Archive {
    name: Arc<str>,
    stream: Stream,
    zip: ZipArchive<Stream>,
    indices: Arc<HashMap<String, usize>>,
    aliases: Arc<BTreeMap<String, String>>,
}

impl Archive {
    /// Reads the directory. `name` is what diagnostics call the archive.
    pub fn open(name: &str, stream: Stream) -> io::Result<Self> {
        let zip = ZipArchive::new(stream.clone()).map_err(|error| match error {
            ZipError::InvalidArchive(cause) => {
                invalid(format!("it is cut short, or its directory is broken ({cause})"))
            }
            other => explain(other),
        })?;
        let files = zip.file_names().enumerate().filter_map(|(index, name)| {
            let name = name.ok().filter(|name| !name.ends_with(['/', '\\']))?;
            Some((VirtualPath::new("", &name).ok()?.path().to_owned(), index))
        });
        Ok(Self { name: name.into(), stream, indices: Arc::new(files.collect()), aliases: Arc::default(), zip })
    }

    /// Gives some files a further name, under which they still display as themselves.
    pub(super) fn with_aliases(mut self, aliases: BTreeMap<String, String>) -> Self {
        for (name, of) in &aliases {
            if let Some(&index) = self.indices.get(of) {
                Arc::make_mut(&mut self.indices).insert(name.clone(), index);
            }
        }
        Self { aliases: Arc::new(aliases), ..self }
    }

    /// Reads every file, and gives the error of the first that is damaged, with its name.
    pub fn verify(&self) -> io::Result<()> {
        let mut files: Vec<_> = self.indices.iter().collect();
        files.sort_by_key(|&(_, index)| index);
        let mut zip = self.zip.clone();
        for (name, &index) in files {
            let read = zip.by_index(index).map_err(explain).and_then(|mut file| {
                let size = file.size();
                self.check_claim(size, file.compressed_size())?;
                io::copy(&mut file.by_ref().take(size), &mut io::sink()).map_err(unpacking)?;
                expect_end(file)
            });
            read.map_err(|error| io::Error::new(error.kind(), format!("`{name}`: {error}")))?;
        }
        Ok(())
    }

    /// Refuses a bomb. A size that no data could have is left to [`Archive::check_claim`].
    pub(super) fn begin_unpacking(&self, context: &mut LoadContext<'_>) -> Result<(), Diagnostic> {
        let entries = self.indices.values().filter_map(|&index| self.zip.by_index_data(index).ok());
        let sizes = entries.map(|entry| entry.size().min(entry.compressed_size().saturating_mul(BEST_RATIO)));
        context.begin_unpacking(self.stream.size(), sizes.fold(0, u64::saturating_add))
    }

    pub(super) fn contains(&self, path: &str) -> bool {
        self.indices.contains_key(path)
    }

    fn check_claim(&self, size: u64, packed: u64) -> io::Result<()> {
        if packed > self.stream.size() || size > packed.saturating_mul(BEST_RATIO) {
            return Err(invalid(format!(
                "the archive is damaged: it claims {size} bytes for the file, packed into {packed}"
            )));
        }
        Ok(())
    }

    /// The size and the CRC-32 that the directory has for a file.
    pub(super) fn facts(&self, path: &str) -> Option<(u64, u32)> {
        let entry = self.zip.by_index_data(*self.indices.get(path)?).ok()?;
        Some((entry.size(), entry.crc32()))
    }
}

impl FileSystem for Archive {
    fn read(&self, path: &str, limit: u64) -> io::Result<Bytes> {
        let mut zip = self.zip.clone();
        let mut file = zip.by_index(*self.indices.get(path).ok_or(ErrorKind::NotFound)?).map_err(explain)?;
        let (size, packed) = (file.size(), file.compressed_size());
        check_size(size, limit)?;
        self.check_claim(size, packed)?;
        let mut bytes = vec![0; usize::try_from(size).map_err(|_| ErrorKind::FileTooLarge)?];
        file.read_exact(&mut bytes).map_err(unpacking)?;
        expect_end(file).map(|()| Bytes::new(bytes))
    }

    fn open(&self, path: &str, limit: u64) -> io::Result<Stream> {
        let mut zip = self.zip.clone();
        let mut file = zip.by_index(*self.indices.get(path).ok_or(ErrorKind::NotFound)?).map_err(explain)?;
        let (size, packed) = (file.size(), file.compressed_size());
        let Some(start) = file.data_start().filter(|_| size > SMALL_FILE_BYTES) else {
            return self.read(path, limit).map(Stream::from);
        };
        self.check_claim(size, packed)?;
        let mut head = [0; 16];
        file.read_exact(&mut head).map_err(unpacking)?;
        // These are read back and forth, and a model is needed whole anyway, so it may as well be checked.
        if head.starts_with(format::ZIP) || format::is_kmodel(&head) {
            return self.read(path, limit).map(Stream::from);
        }
        let stored = parts::stored(self.stream.clone(), start, packed);
        Ok(if file.compression() == CompressionMethod::Stored { stored } else { parts::deflated(stored, size) })
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        Ok(names_in(folder, self.indices.keys()))
    }

    fn list_folders(&self, folder: &str) -> io::Result<Vec<String>> {
        Ok(folders_in(folder, self.indices.keys()))
    }

    fn display_name(&self, path: &str) -> Option<String> {
        Some(format!("{}/{}", self.name, self.aliases.get(path).map_or(path, String::as_str)))
    }
}

/// The checksum is compared at the end of the data.
fn expect_end(mut file: impl Read) -> io::Result<()> {
    match file.read(&mut [0]).map_err(unpacking)? {
        0 => Ok(()),
        _ => Err(invalid("the archive is damaged: the file is longer than its directory says".to_owned())),
    }
}

fn invalid(message: String) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, message)
}

fn explain(error: ZipError) -> io::Error {
    match error {
        ZipError::Io(error) => unpacking(error),
        other => invalid(other.to_string()),
    }
}

fn unpacking(error: io::Error) -> io::Error {
    match error.raw_os_error() {
        Some(_) if error.kind() != ErrorKind::InvalidInput => error,
        _ => invalid(format!("the archive is damaged: the file does not unpack to its size and checksum ({error})")),
    }
}
