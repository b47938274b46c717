//! Writes the zip file. Nothing in it depends on the time or the machine.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::{self, Seek, Write};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use kulisse_resource::vfs::VirtualPath;
use kulisse_resource::{Code, Diagnostic, LoadContext};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use super::muted::Muted;
use crate::archive::manifest::{self, Manifest};
use crate::archive::{MOUNTS, ROOT};
use crate::xml;

/// So much of a file is tried, to see whether deflating it pays.
const SAMPLE_BYTES: usize = 64 << 10;

pub(super) struct Writer<W: Write + Seek> {
    zip: ZipWriter<Muted<W>>,
    failure: Arc<OnceLock<io::Error>>,
    manifest: Manifest,
    /// The name of each file that was copied, by its identity.
    copied: HashMap<PathBuf, String>,
}

impl<W: Write + Seek> Writer<W> {
    pub(super) fn new(writer: W) -> Self {
        let failure = Arc::new(OnceLock::new());
        let zip = ZipWriter::new(Muted::new(writer, failure.clone()));
        Self { zip, failure, manifest: Manifest::default(), copied: HashMap::new() }
    }

    /// What the archive calls a file that will be added.
    pub(super) fn name_of(&mut self, path: &VirtualPath) -> String {
        if path.mount() == ROOT {
            return path.path().to_owned();
        }
        self.manifest.mounts.insert(path.mount().to_owned());
        format!("{MOUNTS}/{}/{}", path.mount(), path.path())
    }

    /// Adds a file as it is. One that is reached both in the package and through another mount is stored once.
    pub(super) fn copy(&mut self, path: &VirtualPath, context: &mut LoadContext<'_>) -> Result<(), Diagnostic> {
        let name = self.name_of(path);
        let first = self.copied.entry(context.vfs().identity(path)).or_insert_with(|| name.clone());
        if *first != name && [&name, first].iter().any(|it| it.starts_with(MOUNTS)) {
            self.manifest.aliases.insert(name, first.clone());
            return Ok(());
        }
        let file = context.read_to_load(path)?;
        // A jump in a deflated file means inflating all that lies before.
        if file.is_streamed() {
            return self.add(&name, context.read(path)?.bytes(), false);
        }
        self.add(&name, file.bytes(), true)
    }

    /// Adds a file, unless the same is there already.
    pub(super) fn add(&mut self, name: &str, bytes: &[u8], may_deflate: bool) -> Result<(), Diagnostic> {
        let mut sum = flate2::Crc::new();
        sum.update(bytes);
        let facts = (bytes.len() as u64, sum.sum());
        match self.manifest.files.insert(name.to_owned(), facts) {
            None if name != manifest::NAME => self.write(name, bytes, may_deflate && deflates_well(bytes)),
            Some(earlier) if earlier == facts => Ok(()),
            _ => Err(Diagnostic::error(Code::BAD_PATH, format!("the archive needs the name `{name}` for two files"))
                .with_help("rename that file".to_owned())),
        }
    }

    pub(super) fn finish(mut self) -> Result<(), Diagnostic> {
        let manifest = self.manifest.to_xml();
        if let Some(name) = self.manifest.names().find(|name| !name.chars().all(xml::can_hold)) {
            let error = Diagnostic::error(Code::BAD_PATH, format!("an archive cannot hold the name `{name}`"));
            return Err(error.with_help("rename that file".to_owned()));
        }
        self.write(manifest::NAME, manifest.as_bytes(), true)?;
        self.zip.finish().map_err(cannot_write)?.flush().map_err(cannot_write)?;
        self.failure.get().map(cannot_write).map_or(Ok(()), Err)
    }

    fn write(&mut self, name: &str, bytes: &[u8], deflates: bool) -> Result<(), Diagnostic> {
        let options = SimpleFileOptions::default()
            .compression_method(if deflates { CompressionMethod::Deflated } else { CompressionMethod::Stored })
            .last_modified_time(DateTime::DEFAULT)
            .system(System::Unix)
            .unix_permissions(0o644)
            .large_file(bytes.len() > i32::MAX as usize);
        self.zip.start_file(name, options).map_err(cannot_write)?;
        self.zip.write_all(bytes).map_err(cannot_write)?;
        self.failure.get().map(cannot_write).map_or(Ok(()), Err)
    }
}

/// Whether deflating saves a tenth.
fn deflates_well(bytes: &[u8]) -> bool {
    let sample = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    let mut trial = flate2::write::DeflateEncoder::new(io::sink(), flate2::Compression::fast());
    trial.write_all(sample).and_then(|()| trial.try_finish()).is_ok()
        && trial.total_out() * 10 < sample.len() as u64 * 9
}

fn cannot_write(cause: impl Display) -> Diagnostic {
    Diagnostic::error(Code::UNWRITABLE_FILE, format!("cannot write the archive: {cause}"))
}
