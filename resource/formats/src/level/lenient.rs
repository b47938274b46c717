//! Makes well-formed UTF-8 of what Egg's parser lets through. No line moves.
//!
//! Only slips whose meaning is plain are mended. A file that is cut short, or has lost a quote, stays an error.

use std::ops::Range;

use kulisse_resource::{Code, Diagnostic, File, LoadContext, Source};

use crate::xml::{self, Edits, TagKind};

/// The elements that hold no others, and so may lack the slash that ends them.
const LEAVES: [&str; 11] = [
    "Mesh",
    "Texture",
    "CubeTexture",
    "Vector",
    "FloatVariable",
    "IntVariable",
    "ShadedEntity",
    "FreeCamera",
    "Camera",
    "Spotlight",
    "Background",
];
/// A closing tag is held against no more open ones, which keeps the time linear.
const MOST_UNCLOSED: usize = 16;

pub(super) fn mended(file: &File, context: &mut LoadContext<'_>) -> File {
    let file = with_plain_comments(file, context);
    let mut mender = Mender { source: file.source(), edits: Edits::default(), slips: Vec::new() };
    mender.tags();
    let Mender { edits, slips, .. } = mender;
    slips.into_iter().for_each(|slip| context.report(slip));
    file.with_contents(edits.apply(file.source().text()))
}

/// Also makes its spaces plain, since tags are mended before the XML reader would do that.
fn with_plain_comments(file: &File, context: &mut LoadContext<'_>) -> File {
    let (source, mut edits, mut done) = (file.source(), Edits::default(), 0);
    let text = xml::with_plain_spaces(source.text());
    while let Some(start) = text[done..].find("<!--").map(|at| done + at + 4)
        && let Some(end) = text[start..].find("-->").map(|length| start + length)
    {
        let inside = &text[start..end];
        if inside.contains("--") || inside.ends_with('-') {
            let slip = Diagnostic::warning(Code::BAD_XML, "a comment should not hold `--`");
            context.report(slip.at(source.at((start..end).into())));
            edits.replace(start..end, inside.replace('-', "="));
        }
        done = end + 3;
    }
    file.with_contents(edits.apply(&text))
}

/// Those of [`LEAVES`] that are opened more often than closed.
fn unclosed_leaves(text: &str) -> Vec<&'static str> {
    let mut surplus = LEAVES.map(|leaf| (leaf, 0_i64));
    for tag in xml::scan_tags(text).filter(|tag| tag.kind != TagKind::Empty) {
        let counts = surplus.iter_mut().filter(|(leaf, _)| leaf.eq_ignore_ascii_case(tag.name));
        counts.for_each(|(_, count)| *count += if tag.kind == TagKind::Open { 1 } else { -1 });
    }
    surplus.into_iter().filter(|&(_, count)| count > 0).map(|(leaf, _)| leaf).collect()
}

struct Mender<'a> {
    source: &'a Source,
    edits: Edits,
    slips: Vec<Diagnostic>,
}

impl Mender<'_> {
    fn mend(&mut self, place: Range<usize>, text: impl Into<String>, slip: impl Into<String>) {
        self.slips.push(Diagnostic::warning(Code::BAD_XML, slip).at(self.source.at(place.clone().into())));
        self.edits.replace(place, text.into());
    }

    fn tags(&mut self) {
        let leaves = unclosed_leaves(self.source.text());
        let (mut tags, mut open) = (xml::scan_tags(self.source.text()).peekable(), Vec::<&str>::new());
        while let Some(tag) = tags.next() {
            let is_same = |name: &str| name.eq_ignore_ascii_case(tag.name);
            if tag.kind == TagKind::Close {
                let Some(unclosed) = open.iter().rev().take(MOST_UNCLOSED).position(|name| is_same(name)) else {
                    return;
                };
                let start = tag.range().start - "</".len();
                for name in open.split_off(open.len() - unclosed).into_iter().rev() {
                    self.mend(start..start, format!("</{name}>"), format!("<{name}> is not closed before this"));
                }
                // Case counts nowhere, so this is no slip.
                if let Some(name) = open.pop().filter(|&name| name != tag.name) {
                    self.edits.replace(tag.range(), name.to_owned());
                }
                continue;
            }
            let Some(end) = self.attributes(tag.range().end) else { return };
            let is_closed = tags.peek().is_some_and(|next| next.kind == TagKind::Close && is_same(next.name));
            match tag.kind {
                TagKind::Open if !is_closed && !open.is_empty() && leaves.iter().copied().any(is_same) => {
                    self.mend(end..end, "/", format!("<{}> should end with `/>`", tag.name));
                }
                TagKind::Open => open.push(tag.name),
                _ => {}
            }
        }
    }

    /// Returns where the `>` or `/>` stands; `None` if the tag is beyond mending.
    fn attributes(&mut self, mut at: usize) -> Option<usize> {
        let (text, mut names) = (self.source.text(), foldhash::HashSet::default());
        let past_space = |at: usize| text.len() - text[at..].trim_ascii_start().len();
        loop {
            let start = past_space(at);
            if text[start..].starts_with('>') || text[start..].starts_with("/>") {
                return Some(start);
            }
            let length = text[start..].find(|c: char| c.is_ascii_whitespace() || "=<>/\"'".contains(c))?;
            let (name, sign) = (&text[start..start + length], past_space(start + length));
            let value = text[sign..].starts_with('=').then(|| past_space(sign + 1)).filter(|_| length > 0)?;
            let quote = text[value..].chars().next().filter(|first| matches!(first, '"' | '\''));
            let end = match quote {
                Some(quote) => value + 2 + text[value + 1..].find(quote)?,
                None => {
                    let end = value + text[value..].find(|c: char| c.is_ascii_whitespace() || c == '>')?;
                    end - usize::from(text[value..=end].ends_with("/>"))
                }
            };
            let written = &text[value..end];
            if written.contains('<') || written.is_empty() {
                return None;
            }
            if written.contains(char::REPLACEMENT_CHARACTER) {
                self.slips.push(xml::malformed_value(name).at(self.source.at((value..end).into())));
            }
            if !names.insert(name) {
                let blank = text[start..end].replace(|c: char| !c.is_ascii_whitespace(), " ");
                self.mend(start..end, blank, format!("`{name}` is given twice, and the first counts"));
            } else {
                if start == at {
                    self.mend(start..start, " ", "a space is missing between two attributes");
                }
                match quote {
                    Some(_) => self.ampersands(value..end),
                    None => self.mend(value..end, format!("\"{}\"", xml::escaped(written)), "the value lacks quotes"),
                }
            }
            at = end;
        }
    }

    fn ampersands(&mut self, value: Range<usize>) {
        let text = &self.source.text()[value.clone()];
        for (at, _) in text.match_indices('&') {
            if !["#", "amp;", "lt;", "gt;", "quot;", "apos;"].iter().any(|known| text[at + 1..].starts_with(known)) {
                self.mend(value.start + at..value.start + at + 1, "&amp;", "a plain `&` should be written `&amp;`");
            }
        }
    }
}
