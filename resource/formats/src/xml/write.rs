//! Writes XML, mostly by changing a text no more than is needed.

use std::ops::Range;

/// Whether XML has a way to write this character.
pub(crate) fn can_hold(character: char) -> bool {
    matches!(character, '\t' | '\n' | '\r') || !matches!(character, '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}')
}

/// A value as it stands between double quotes. Line breaks and tabs would read as spaces if they were not escaped.
pub(crate) fn escaped(value: &str) -> String {
    value.chars().fold(String::with_capacity(value.len()), |mut text, character| {
        match character {
            '&' => text += "&amp;",
            '<' => text += "&lt;",
            '>' => text += "&gt;",
            '"' => text += "&quot;",
            _ if character.is_control() => text += &format!("&#{};", u32::from(character)),
            _ => text.push(character),
        }
        text
    })
}

/// A tag with its attributes, which `>` or `/>` must follow.
pub(crate) fn start_tag<'a>(tag: &str, attributes: impl IntoIterator<Item = (&'a str, impl AsRef<str>)>) -> String {
    let attributes = attributes.into_iter().map(|(name, value)| format!(" {name}=\"{}\"", escaped(value.as_ref())));
    format!("<{tag}{}", attributes.collect::<String>())
}

/// Replacements for parts of a text that do not overlap.
#[derive(Default)]
pub(crate) struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    pub(crate) fn replace(&mut self, range: Range<usize>, text: String) {
        self.0.push((range, text));
    }

    /// Insertions at one place keep their order.
    pub(crate) fn insert(&mut self, at: usize, text: String) {
        self.replace(at..at, text);
    }

    /// The changed text. It will be written as UTF-8, so a declaration of anything else is mended.
    pub(crate) fn apply(mut self, text: &str) -> String {
        if let Some(declaration) = declaration(text) {
            let written = text[declaration.clone()].to_lowercase();
            if written.contains("encoding") && !written.contains("utf-8") {
                self.replace(declaration, r#"<?xml version="1.0" encoding="UTF-8""#.to_owned());
            }
        }
        self.0.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut changed, mut copied) = (String::with_capacity(text.len()), 0);
        for (range, replacement) in &self.0 {
            changed.extend([&text[copied..range.start], replacement]);
            copied = range.end;
        }
        changed + &text[copied..]
    }
}

/// Where the XML declaration stands, less its `?>`. One that holds markup is none, so no other edit lies inside it.
fn declaration(text: &str) -> Option<Range<usize>> {
    let rest = text.trim_ascii_start();
    let (inside, _) = rest.strip_prefix("<?xml")?.split_once("?>")?;
    let start = text.len() - rest.len();
    (inside.starts_with(char::is_whitespace) && !inside.contains('<'))
        .then(|| start..start + "<?xml".len() + inside.len())
}
