//! DirectX .x files: `text` or `binary` tokens, perhaps inside `mszip`, are parsed to a `document`, and that is built.
//!
//! The counts drive the reader, and separators are white space, since exporters agree on nothing else. Values become
//! right-handed as they are read.

mod animation;
mod binary;
mod build;
mod digits;
mod document;
mod geometry;
mod material;
mod mesh;
mod mszip;
mod parser;
mod text;
mod tokens;

use std::borrow::Cow;

use kulisse_resource::{Diagnostic, File, LoadContext, Location, Model};

use self::tokens::Places;
use super::{Budget, Result, corrupt};
use crate::fault::{CUT_SHORT, damaged, unsupported};
use crate::spaces::NO_BREAK_BYTES;

const HEADER_BYTES: usize = 16;

pub(crate) fn load(file: &File, context: &mut LoadContext<'_>) -> Result<Model> {
    let bytes = &*with_plain_header(crate::format::text_of(file));
    let header: &[u8; HEADER_BYTES] = bytes.first_chunk().ok_or_else(|| damaged(".x", CUT_SHORT))?;
    let unknown = |what, at: usize| -> Diagnostic {
        let written = header[at..][..4].escape_ascii();
        unsupported(format_args!("the .x {what} `{written}`")).at(Location::byte(file.name(), at as u64))
    };
    let inflated;
    let (bytes, is_text) = match &header[8..12] {
        encoding @ (b"txt " | b"bin ") => (bytes, encoding == b"txt "),
        encoding @ (b"tzip" | b"bzip") => {
            inflated = mszip::inflate(file.name(), bytes, &mut Budget::of("model", context.limits()))?;
            (&*inflated, encoding == b"tzip")
        }
        _ => return Err(unknown("encoding", 8)),
    };
    let places = Places::new(file.name(), bytes, is_text);
    let document = match &header[12..] {
        _ if is_text => document::read(text::Text::new(&places), context)?,
        b"0032" => document::read(binary::Binary::new(&places, 4), context)?,
        b"0064" => document::read(binary::Binary::new(&places, 8), context)?,
        _ => return Err(unknown("float size", 12)),
    };
    build::model(document, file, &places, context)
}

/// The fields of `xof 0303txt 0032` have fixed places, so each of its spaces must be one byte.
fn with_plain_header(bytes: &[u8]) -> Cow<'_, [u8]> {
    let mut bytes = Cow::Borrowed(bytes);
    for at in ["xof".len(), "xof 0303txt".len()] {
        if bytes.get(at..).is_some_and(|rest| rest.starts_with(NO_BREAK_BYTES)) {
            bytes.to_mut().splice(at..at + NO_BREAK_BYTES.len(), [b' ']);
        }
    }
    bytes
}
