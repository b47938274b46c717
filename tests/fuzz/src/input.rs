//! From the bytes of one input to the files that it stands for.

use std::io::{Cursor, Write};

use kulisse::resource::vfs::EmbeddedFiles;
use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

/// The file that is loaded.
pub(super) const MAIN: &str = "main";
/// What begins each further file. Its name fills the rest of the line.
const MARK: &[u8] = b"\n==== ";
const PACKED_SHADERS: &str = "kulisse-shaders/";

/// They lie beside every input, so that no mutation is spent on them.
const PROPS: [(&str, &[u8]); 4] = [
    ("picture.png", include_bytes!("../props/picture.png")),
    ("puppet.x", include_bytes!("../props/puppet.x")),
    ("sky.dds", include_bytes!("../props/sky.dds")),
    ("tone.wav", include_bytes!("../props/tone.wav")),
];

/// Each file with its name, the main one first.
pub(super) struct Input(Vec<(String, Vec<u8>)>);

impl Input {
    /// One that begins with a mark has no main file of its own, and stands for a zip file of the others.
    pub(super) fn parse(bytes: &[u8]) -> Self {
        match bytes.strip_prefix(&MARK[1..]) {
            Some(rest) => Self(vec![(MAIN.to_owned(), zipped(&named_files(rest)).unwrap_or_default())]),
            None => Self(named_files(&[MAIN.as_bytes(), b"\n", bytes].concat())),
        }
    }

    pub(super) fn has_packed_shaders(&self) -> bool {
        self.0.iter().any(|(name, _)| name.starts_with(PACKED_SHADERS))
    }

    pub(super) fn with_props(self) -> EmbeddedFiles {
        PROPS.into_iter().map(|(name, bytes)| (name.to_owned(), bytes.to_vec())).chain(self.0).collect()
    }
}

fn named_files(mut rest: &[u8]) -> Vec<(String, Vec<u8>)> {
    let mut files = Vec::new();
    while let Some(length) = rest.iter().position(|&byte| byte == b'\n') {
        let (name, body) = (String::from_utf8_lossy(&rest[..length]).into_owned(), &rest[length + 1..]);
        let end = body.windows(MARK.len()).position(|window| window == MARK).unwrap_or(body.len());
        let bytes = sealed(&name, &body[..end]);
        files.push((name, bytes));
        rest = body.get(end + MARK.len()..).unwrap_or_default();
    }
    files
}

/// Puts checksums right, as anybody can. Otherwise no mutation would get past them.
fn sealed(name: &str, bytes: &[u8]) -> Vec<u8> {
    if name.starts_with(PACKED_SHADERS) {
        // One record, after an empty stamp and its hash.
        let counted = |part: &[u8]| [&(part.len() as u32).to_le_bytes()[..], part].concat();
        return [counted(b""), counted(blake3::hash(bytes).as_bytes()), counted(bytes)].concat();
    }
    match bytes.split_at_checked(12).filter(|_| bytes.starts_with(b"KMDL")) {
        Some((header, body)) => [&header[..8], &crc32fast::hash(body).to_le_bytes()[..], body].concat(),
        None => bytes.to_vec(),
    }
}

fn zipped(files: &[(String, Vec<u8>)]) -> ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name.as_str(), SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
