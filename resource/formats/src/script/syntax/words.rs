//! Cuts a script into words, braces and line ends.

use std::ops::{Deref, Range};
use std::sync::Arc;

use kulisse_resource::{Code, Diagnostic, File, Location, Source};

/// Names are copied, compared and quoted in messages as often as they are inherited.
const LONGEST: usize = 4096;

/// A script that has been read.
pub(super) struct Origin {
    pub(super) file: File,
    pub(super) source: Source,
    /// Its place among the files that have been read.
    pub(super) number: usize,
}

impl Origin {
    pub(super) fn new(file: File, number: usize) -> Arc<Self> {
        Arc::new(Self { source: file.source().clone(), file, number })
    }
}

/// A piece of a script, without its quotes.
#[derive(Clone)]
pub(in crate::script) struct Word {
    pub(super) origin: Arc<Origin>,
    range: Range<usize>,
    pub(super) is_quoted: bool,
}

impl Deref for Word {
    type Target = str;

    fn deref(&self) -> &str {
        &self.origin.source.text()[self.range.clone()]
    }
}

impl std::fmt::Display for Word {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self)
    }
}

impl Word {
    /// The script that it is written in.
    pub(in crate::script) fn file(&self) -> &File {
        &self.origin.file
    }

    pub(in crate::script) fn location(&self) -> Location {
        self.origin.source.at(self.range.clone().into())
    }

    pub(in crate::script) fn error(&self, code: Code, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(code, message).at(self.location())
    }

    pub(in crate::script) fn warning(&self, code: Code, message: impl Into<String>) -> Diagnostic {
        Diagnostic::warning(code, message).at(self.location())
    }

    /// Whether it is this word, and not a text that reads the same.
    pub(super) fn is(&self, bare: &str) -> bool {
        !self.is_quoted && **self == *bare
    }

    /// `part` is a slice of the word.
    pub(super) fn narrowed_to(&self, part: &str) -> Self {
        let start = self.range.start + (part.as_ptr().addr() - self.as_ptr().addr());
        Self { origin: self.origin.clone(), range: start..start + part.len(), is_quoted: false }
    }

    /// The width of the white space that its line begins with, if that is all that comes before it.
    pub(super) fn indentation(&self) -> Option<usize> {
        let before = &self.origin.source.text()[..self.range.start];
        let rest = before.trim_end_matches([' ', '\t']);
        let width = before[rest.len()..].chars().map(|space| if space == '\t' { 4 } else { 1 }).sum();
        (rest.is_empty() || rest.ends_with(['\n', '\r'])).then_some(width)
    }
}

/// The words of each line that has any. A brace is a line by itself. Each fault comes with the line that it precedes.
pub(super) fn lines(origin: &Arc<Origin>) -> (Vec<Vec<Word>>, Vec<(usize, Diagnostic)>) {
    let (text, mut lines, mut faults) = (origin.source.text(), vec![Vec::new()], Vec::new());
    let word = |range, is_quoted| Word { origin: origin.clone(), range, is_quoted };
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let (rest, line) = (&text[at..], lines.len() - 1);
        let line_length = || rest.find(['\n', '\r']).unwrap_or(rest.len());
        let mut unclosed = |what: &str, length: usize| {
            let message = format!("this {what} is not closed");
            faults.push((line, word(at..at + length, false).error(Code::BAD_SCRIPT, message)));
        };
        let (length, ends_line) = match first {
            '/' if rest.starts_with("//") => (line_length(), false),
            '/' if rest.starts_with("/*") => {
                let length = rest[2..].find("*/").map(|inner| inner + 4).unwrap_or_else(|| {
                    unclosed("comment", 2);
                    rest.len()
                });
                (length, rest[..length].contains(['\n', '\r']))
            }
            '"' => {
                let end = rest[1..].find(['"', '\n', '\r']).map_or(rest.len(), |inner| inner + 1);
                let is_closed = rest[end..].starts_with('"');
                if !is_closed {
                    unclosed("quote", 1);
                }
                lines[line].push(word(at + 1..at + end, true));
                (end + usize::from(is_closed), false)
            }
            '{' | '}' => {
                lines.pop_if(|line| line.is_empty());
                lines.push(vec![word(at..at + 1, false)]);
                (1, true)
            }
            _ if is_space(first) => (first.len_utf8(), matches!(first, '\n' | '\r')),
            _ => {
                let length = bare_length(rest);
                lines[line].push(word(at..at + length, false));
                (length, false)
            }
        };
        if ends_line && lines.last().is_some_and(|line| !line.is_empty()) {
            lines.push(Vec::new());
        }
        at += length;
    }
    lines.pop_if(|line| line.is_empty());
    faults.extend(cut_long_words(&mut lines));
    faults.extend(first_malformed(&lines));
    faults.sort_by_key(|(line, _)| *line);
    (lines, faults)
}

fn cut_long_words(lines: &mut [Vec<Word>]) -> Vec<(usize, Diagnostic)> {
    let mut faults = Vec::new();
    for (line, words) in lines.iter_mut().enumerate() {
        for word in words.iter_mut().filter(|word| word.len() > LONGEST) {
            word.range.end = word.range.start + word.floor_char_boundary(LONGEST);
            faults.push((line, word.error(Code::LIMIT, format!("a word has more than {LONGEST} bytes"))));
        }
    }
    faults
}

/// Comments in an old code page do no harm, but names would be silently wrong.
fn first_malformed(lines: &[Vec<Word>]) -> Option<(usize, Diagnostic)> {
    let mut words = lines.iter().enumerate().flat_map(|(line, words)| words.iter().map(move |word| (line, word)));
    let (line, word) = words.find(|(_, word)| word.contains(char::REPLACEMENT_CHARACTER))?;
    let warning = word.warning(Code::BAD_SCRIPT, format!("`{word}` is not UTF-8"));
    Some((line, warning.with_help("save the file as UTF-8".to_owned())))
}

fn is_space(sign: char) -> bool {
    sign.is_whitespace() || sign.is_control() || sign == '\u{feff}'
}

/// Slashes belong to names, so a comment only ends a number, or a word where a space follows the slashes.
fn bare_length(text: &str) -> usize {
    let mut is_number = true;
    for (at, sign) in text.char_indices() {
        let is_comment = text[at..].strip_prefix("//").is_some_and(|rest| is_number || rest.starts_with(is_space));
        let is_parent = sign == '"' && text[..at].ends_with(':');
        if is_space(sign) || matches!(sign, '{' | '}') || is_comment || is_parent {
            return at;
        }
        is_number &= sign.is_ascii_digit() || matches!(sign, '.' | '-');
    }
    text.len()
}
