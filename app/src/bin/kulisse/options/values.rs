//! The syntax of option values. What is refused here is wrong usage.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use kulisse::glam::UVec2;
use kulisse::render_vk::DeviceChoice;
use kulisse::resource::render::Compression;
use kulisse::resource::value::{self, Keyword};
use kulisse::resource::vfs::VirtualPath;
use kulisse::resource::{Code, suggest};

use crate::failure::Failure;

/// A day. Every tick on the way is simulated, so a time without a limit would be a hang.
const LONGEST_TIME: f64 = 86_400.0;

pub(crate) fn size(text: &str) -> Result<UVec2, &'static str> {
    let sides = text.split_once(['x', 'X']).and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    let size = sides.map(UVec2::from).filter(|size| size.min_element() > 0);
    size.ok_or("expected a width and a height of at least 1, as in 1280x720")
}

pub(crate) fn time(text: &str) -> Result<f64, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=LONGEST_TIME).contains(seconds));
    seconds.ok_or_else(|| format!("expected seconds from 0 to {LONGEST_TIME}"))
}

pub(crate) fn duration(text: &str) -> Result<f64, String> {
    let seconds = time(text).ok().filter(|&seconds| seconds > 0.0);
    seconds.ok_or_else(|| format!("expected seconds above 0, up to {LONGEST_TIME}"))
}

pub(crate) fn device(text: &str) -> Result<DeviceChoice, &'static str> {
    if text.is_empty() {
        return Err("expected a number from `kulisse gpu`, or a part of a name");
    }
    Ok(text.parse().map_or_else(|_| DeviceChoice::Name(text.to_owned()), DeviceChoice::Index))
}

pub(crate) fn compression(text: &str) -> Result<Compression, String> {
    value::keyword(text).map_err(|_| format!("the families are {}", Compression::NAMES.join(", ")))
}

pub(crate) fn keyword<K: Keyword>(text: &str) -> Result<K, String> {
    value::keyword(text).map_err(|error| error.help().unwrap_or_default().to_owned())
}

pub(crate) fn code(text: &str) -> Result<Code, String> {
    let names = Code::BUILT_IN.iter().map(|code| code.name());
    Code::BUILT_IN.iter().copied().find(|code| code.name() == text).ok_or_else(|| match suggest(text, names.clone()) {
        Some(name) => format!("there is no such code; did you mean `{name}`?"),
        None => format!("the codes are {}", names.collect::<Vec<_>>().join(", ")),
    })
}

pub(crate) fn mount(text: OsString) -> Result<(String, PathBuf), &'static str> {
    let (name, folder) = clap_lex::OsStrExt::split_once(text.as_os_str(), "=").ok_or("expected NAME=FOLDER")?;
    let name = name.to_str().filter(|name| VirtualPath::is_mount_name(name));
    Ok((name.ok_or("NAME needs at least two characters, and no slash or colon")?.to_owned(), folder.into()))
}

/// The place of an output's extension among those that are `supported`. It must not be one of the `inputs`.
pub(crate) fn extension_of(file: &Path, supported: &[&str], inputs: &[PathBuf]) -> Result<usize, Failure> {
    let is_input = |real: PathBuf| inputs.iter().any(|path| path.canonicalize().is_ok_and(|path| path == real));
    let choices = supported.join(", .");
    let cause = match file.extension() {
        None => format!("its name must end in .{choices}"),
        Some(_) if file.canonicalize().is_ok_and(is_input) => "it is also an input".to_owned(),
        Some(given) => match supported.iter().position(|known| given.eq_ignore_ascii_case(known)) {
            Some(position) => return Ok(position),
            None => format!(".{} is not supported, only .{choices}", given.display()),
        },
    };
    Err(Failure::Usage(format!("cannot write `{}`: {cause}", file.display())))
}
