//! Ogre's `resources.cfg`: the folders and zip files in which bare names are looked for.

use kulisse_resource::{Code, Diagnostic, File, Location};

const KINDS: [&str; 2] = ["FileSystem", "Zip"];

/// The paths that a `resources.cfg` lists, in order and with forward slashes, or a warning for a line that lists none.
///
/// Its `[groups]` mean nothing here, since all names share one space.
///
/// ```
/// let file = kulisse_resource::File::new("resources.cfg", "# Ours\n[General]\nFileSystem=..\\media\nZip = art.zip");
/// let paths: Vec<_> = kulisse_formats::resource_locations(&file).flatten().map(|(path, _)| path).collect();
/// assert_eq!(paths, ["../media", "art.zip"]);
/// ```
#[doc(hidden)]
pub fn resource_locations(file: &File) -> impl Iterator<Item = Result<(String, Location), Diagnostic>> {
    let (source, mut end) = (file.source(), 0);
    source.text().split_inclusive(['\n', '\r']).filter_map(move |whole| {
        end += whole.len();
        let (line, start) = (whole.trim(), end - whole.trim_start().len());
        if line.is_empty() || line.starts_with(['#', '@', ';', '[']) {
            return None;
        }
        let place = source.at((start..start + line.len()).into());
        let (kind, path) = line.split_once(['=', ':', '\t']).unwrap_or((line, ""));
        let (kind, path) = (kind.trim(), path.trim_start_matches(['=', '\t', ' ']));
        let warning = if path.is_empty() {
            Diagnostic::warning(Code::BAD_VALUE, "expected `FileSystem=FOLDER` or `Zip=FILE`")
        } else if KINDS.iter().any(|known| known.eq_ignore_ascii_case(kind)) {
            return Some(Ok((path.replace('\\', "/"), place)));
        } else {
            let message = format!("locations of the kind `{kind}` are not supported");
            Diagnostic::warning(Code::UNSUPPORTED, message).suggesting(kind, KINDS)
        };
        Some(Err(warning.at(place)))
    })
}
