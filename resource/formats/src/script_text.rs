//! Recognises Ogre's scripts, which have no mark of their own.

use kulisse_resource::File;

use crate::format::text_of;
use crate::spaces::trim_start;

/// By how it begins. Only one that is empty, or that begins with something unknown, needs the ending of its name.
pub(crate) fn is_script(file: &File) -> bool {
    let name = file.path().map_or(file.name(), |path| path.file_name()).to_ascii_lowercase();
    name.ends_with(".material") || name.ends_with(".program") || begins_like_script(text_of(file))
}

fn begins_like_script(mut text: &[u8]) -> bool {
    let is_line_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
    loop {
        let length = match text {
            [b'/', b'/', ..] => text.iter().position(is_line_end),
            [b'/', b'*', inner @ ..] => inner.windows(2).position(|pair| pair == b"*/").map(|at| at + 4),
            _ => break,
        };
        text = trim_start(&text[length.unwrap_or(text.len())..]);
    }
    let line = text[..text.len().min(1024)].split(is_line_end).next().unwrap_or_default();
    let header = line.split(|&byte| byte == b'{').next().unwrap_or_default();
    let written = String::from_utf8_lossy(header);
    let words: Vec<_> = written.split_whitespace().map(str::as_bytes).collect();
    let opens = trim_start(&text[header.len()..]).starts_with(b"{");
    match words[..] {
        [b"import", _, b"from", ..] | [b"set", [b'$', ..], _, ..] | [b"abstract", _, _, ..] => true,
        [b"material" | b"vertex_program" | b"fragment_program" | b"geometry_program", _, ..] => true,
        // These also begin shaders.
        [b"sampler" | b"shared_params", _, ..] => opens && !header.contains(&b'='),
        _ => false,
    }
}
