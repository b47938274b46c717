//! The words, numbers and signs of a source, each with its place.

use std::ops::Range;

use kulisse_resource::{Code, Diagnostic, Location, Source, Span};

/// Those of several characters, the longest first.
const OPERATORS: [&str; 23] = [
    "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "^^", "++", "--", "+=", "-=", "*=", "/=", "%=", "&=",
    "|=", "^=", "##", "::",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    Number,
    Quoted,
    Sign,
}

/// A rewrite changes only the text, which may become empty or a whole declaration, so that places and indices hold.
#[derive(Clone, Debug)]
pub(super) struct Token {
    pub text: String,
    pub kind: Kind,
    pub place: Option<(Source, Span)>,
    pub starts_line: bool,
    pub follows_space: bool,
}

impl Token {
    /// Text that stands for this token in diagnostics.
    pub(super) fn with_text(&self, kind: Kind, text: impl Into<String>) -> Self {
        Self { text: text.into(), kind, place: self.place.clone(), ..*self }
    }

    pub(super) fn is_word(&self) -> bool {
        self.kind == Kind::Word
    }

    pub(super) fn location(&self) -> Option<Location> {
        self.place.as_ref().map(|(source, span)| source.at(*span))
    }

    pub(super) fn fault(&self, code: Code, message: impl AsRef<str>) -> Diagnostic {
        Diagnostic::error(code, super::names::restore(message.as_ref())).at(self.location())
    }

    pub(super) fn error(&self, message: impl AsRef<str>) -> Diagnostic {
        self.fault(Code::BAD_SHADER, message)
    }
}

/// What the rewrites ask of a run of tokens.
pub(super) trait Tokens {
    /// Empty past the end.
    fn text(&self, index: usize) -> &str;
    /// The text before an index; empty at the start.
    fn text_before(&self, index: usize) -> &str;
    fn word_at(&self, index: usize) -> bool;
    /// The index after a token, and after all that it encloses if it opens a bracket.
    fn after(&self, index: usize) -> usize;
    /// The first of `signs` in a range and outside its brackets, or else its end.
    fn find_sign(&self, range: Range<usize>, signs: &[&str]) -> usize;
    /// What lies between the commas of a range.
    fn items(&self, range: Range<usize>) -> Vec<Range<usize>>;
    fn joined(&self, range: Range<usize>, separator: &str) -> String;
    fn erase(&mut self, range: Range<usize>);
}

impl Tokens for [Token] {
    fn text(&self, index: usize) -> &str {
        self.get(index).map_or("", |token| &token.text)
    }

    fn text_before(&self, index: usize) -> &str {
        index.checked_sub(1).map_or("", |index| self.text(index))
    }

    fn word_at(&self, index: usize) -> bool {
        self.get(index).is_some_and(Token::is_word)
    }

    fn after(&self, index: usize) -> usize {
        let mut depth = 0;
        for (at, token) in self.iter().enumerate().skip(index) {
            match token.text.as_str() {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth -= 1,
                _ => {}
            }
            if depth <= 0 {
                return at + 1;
            }
        }
        self.len().max(index + 1)
    }

    fn find_sign(&self, range: Range<usize>, signs: &[&str]) -> usize {
        let mut at = range.start;
        while at < range.end && !signs.contains(&self.text(at)) {
            at = self.after(at);
        }
        at.min(range.end)
    }

    fn items(&self, range: Range<usize>) -> Vec<Range<usize>> {
        let (mut items, mut start) = (Vec::new(), range.start);
        while start < range.end {
            let end = self.find_sign(start..range.end, &[","]);
            items.push(start..end);
            start = end + 1;
        }
        items
    }

    fn joined(&self, range: Range<usize>, separator: &str) -> String {
        range.map(|index| self.text(index)).filter(|text| !text.is_empty()).collect::<Vec<_>>().join(separator)
    }

    fn erase(&mut self, range: Range<usize>) {
        self.iter_mut().take(range.end).skip(range.start).for_each(|token| token.text.clear());
    }
}

/// The tokens of a file.
pub(super) fn lex(source: &Source) -> Result<Vec<Token>, Diagnostic> {
    split(source.text(), Some(source))
}

/// The tokens of text that is in no file.
pub(super) fn lex_text(text: &str) -> Result<Vec<Token>, Diagnostic> {
    split(text, None)
}

fn split(text: &str, source: Option<&Source>) -> Result<Vec<Token>, Diagnostic> {
    let fault = |at: usize, message| {
        Diagnostic::error(Code::BAD_SHADER, message).at(source.map(|source| source.at(Span::new(at, at + 1))))
    };
    if let Some(at) = text.find('\0') {
        return Err(fault(at, "a shader cannot hold a NUL character"));
    }
    let (mut tokens, mut at, mut starts_line, mut follows_space) = (Vec::new(), 0, true, false);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let gap = if let Some(length) = continuation(rest) {
            length
        } else if rest.starts_with("//") {
            rest.find(['\n', '\r']).unwrap_or(rest.len())
        } else if let Some(comment) = rest.strip_prefix("/*") {
            comment.find("*/").ok_or_else(|| fault(at, "this comment is never closed"))? + 4
        } else if first.is_whitespace() || matches!(first, '\u{feff}' | '\u{1a}') {
            starts_line |= matches!(first, '\n' | '\r');
            first.len_utf8()
        } else {
            let (kind, length) = measure(rest, first);
            let place = source.map(|source| (source.clone(), Span::new(at, at + length)));
            tokens.push(Token { text: rest[..length].to_owned(), kind, place, starts_line, follows_space });
            (at, starts_line, follows_space) = (at + length, false, false);
            continue;
        };
        (at, follows_space) = (at + gap, true);
    }
    Ok(tokens)
}

/// The length of a backslash at the end of a line, with that end.
fn continuation(text: &str) -> Option<usize> {
    let end = text.strip_prefix('\\')?.trim_start_matches([' ', '\t']);
    ["\r\n", "\n", "\r"].iter().find_map(|ending| end.strip_prefix(ending)).map(|rest| text.len() - rest.len())
}

fn measure(text: &str, first: char) -> (Kind, usize) {
    let bytes = text.as_bytes();
    let in_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    let run = |fits: &dyn Fn(usize) -> bool| (1..bytes.len()).find(|&at| !fits(at)).unwrap_or(bytes.len());
    if first.is_ascii_digit() || (first == '.' && bytes.get(1).is_some_and(u8::is_ascii_digit)) {
        let is_hexadecimal = text.starts_with("0x") || text.starts_with("0X");
        let is_exponent = |at: usize| b"+-".contains(&bytes[at]) && b"eE".contains(&bytes[at - 1]) && !is_hexadecimal;
        return (Kind::Number, run(&|at| in_word(bytes[at]) || bytes[at] == b'.' || is_exponent(at)));
    }
    if in_word(bytes[0]) {
        return (Kind::Word, run(&|at| in_word(bytes[at])));
    }
    if first == '"' {
        let end = run(&|at| !b"\"\r\n".contains(&bytes[at]));
        if bytes.get(end) == Some(&b'"') {
            return (Kind::Quoted, end + 1);
        }
    }
    (Kind::Sign, OPERATORS.iter().find(|sign| text.starts_with(*sign)).map_or(first.len_utf8(), |sign| sign.len()))
}
