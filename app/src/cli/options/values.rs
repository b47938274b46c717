//! The syntax of option values. What is refused here is wrong usage.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::cli::failure::Failure;
use crate::glam::UVec2;
use crate::render_vk::DeviceChoice;
use crate::resource::render::Compression;
use crate::resource::value::{self, Keyword};
use crate::resource::vfs::VirtualPath;
use crate::resource::{Code, Color, suggest};

/// A day. Every tick on the way is simulated, so a time without a limit would be a hang.
const LONGEST_TIME: f64 = 86_400.0;

pub(in crate::cli) fn size(text: &str) -> Result<UVec2, &'static str> {
    let sides = text.split_once(['x', 'X']).and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    let size = sides.map(UVec2::from).filter(|size| size.min_element() > 0);
    size.ok_or("expected a width and a height of at least 1, as in 1280x720")
}

pub(in crate::cli) fn time(text: &str) -> Result<f64, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=LONGEST_TIME).contains(seconds));
    seconds.ok_or_else(|| format!("expected seconds from 0 to {LONGEST_TIME}"))
}

pub(in crate::cli) fn duration(text: &str) -> Result<f64, String> {
    let seconds = time(text).ok().filter(|&seconds| seconds > 0.0);
    seconds.ok_or_else(|| format!("expected seconds above 0, up to {LONGEST_TIME}"))
}

/// As a graph writes a colour, or as CSS does: there the alpha comes last.
pub(in crate::cli) fn background(text: &str) -> Result<Color, &'static str> {
    let color = match (&*text.to_lowercase(), text.strip_prefix('#')) {
        ("transparent", _) => Ok(Color::rgba(0.0, 0.0, 0.0, 0.0)),
        ("black", _) => Ok(Color::BLACK),
        ("white", _) => Ok(Color::WHITE),
        (_, Some(digits)) if digits.is_ascii() && digits.len() == 8 => {
            value::color(&[&digits[6..], &digits[..6]].concat())
        }
        (_, Some(digits)) if digits.len() == 3 => {
            value::color(&String::from_iter(digits.chars().flat_map(|it| [it; 2])))
        }
        (_, Some(digits)) if digits.len() == 6 => value::color(digits),
        _ => value::color(text),
    };
    color.map_err(|_| "expected transparent, black, white, or a colour as in FF8000, #f80 or 1,0.5,0")
}

pub(in crate::cli) fn device(text: &str) -> Result<DeviceChoice, &'static str> {
    if text.is_empty() {
        return Err("expected a number from `kulisse gpu`, or a part of a name");
    }
    Ok(text.parse().map_or_else(|_| DeviceChoice::Name(text.to_owned()), DeviceChoice::Index))
}

pub(in crate::cli) fn compression(text: &str) -> Result<Compression, String> {
    value::keyword(text).map_err(|_| format!("the families are {}", Compression::NAMES.join(", ")))
}

pub(in crate::cli) fn keyword<K: Keyword>(text: &str) -> Result<K, String> {
    value::keyword(text).map_err(|error| error.help().unwrap_or_default().to_owned())
}

/// A built-in code, or one of the application's `own`.
pub(in crate::cli) fn code(text: &str, own: &[Code]) -> Result<Code, Failure> {
    let codes = Code::BUILT_IN.iter().chain(own).copied();
    codes.clone().find(|code| code.name() == text).ok_or_else(|| {
        let help = match suggest(text, codes.clone().map(Code::name)) {
            Some(name) => format!("did you mean `{name}`?"),
            None => format!("the codes are {}", codes.map(Code::name).collect::<Vec<_>>().join(", ")),
        };
        Failure::Usage(format!("--allow: there is no code `{text}`; {help}"))
    })
}

pub(in crate::cli) fn rate(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|rate: &f32| rate.is_normal() && *rate > 0.0).ok_or("expected a number above 0")
}

pub(in crate::cli) fn share(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("expected a number from 0 to 1")
}

pub(in crate::cli) fn scale_factor(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|factor| (0.125..=16.0).contains(factor)).ok_or("expected a number from 0.125 to 16")
}

pub(in crate::cli) fn mount(text: OsString) -> Result<(String, PathBuf), &'static str> {
    let (name, folder) = clap_lex::OsStrExt::split_once(text.as_os_str(), "=").ok_or("expected NAME=FOLDER")?;
    let name = name.to_str().filter(|name| VirtualPath::is_mount_name(name));
    Ok((name.ok_or("NAME needs at least two characters, and no slash or colon")?.to_owned(), folder.into()))
}

/// The place of an output's extension among those that are `supported`. It must not be one of the `inputs`.
pub(in crate::cli) fn extension_of(file: &Path, supported: &[&str], inputs: &[PathBuf]) -> Result<usize, Failure> {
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
