//! The declarations of variables, members and parameters.

use std::ops::Range;

use kulisse_resource::Diagnostic;

use crate::shader::legacy::token::{Token, Tokens};

/// One name of a declaration. Its ranges are of tokens.
#[derive(Clone, Default)]
pub(in crate::shader::legacy) struct Variable {
    pub qualifiers: Vec<String>,
    pub type_name: String,
    /// The qualifiers and the type, which the names of one declaration share.
    pub head: Range<usize>,
    pub name: String,
    /// The token of the name.
    pub at: usize,
    /// What is within each pair of square brackets.
    pub lengths: Vec<Range<usize>>,
    /// What follows each colon, without spaces.
    pub semantics: Vec<String>,
    /// The semantics and annotations.
    pub remarks: Range<usize>,
    pub initializer: Option<Range<usize>>,
    /// The comma, semicolon or bracket after it.
    pub end: usize,
}

impl Variable {
    /// Reads qualifiers, a type and a name. It ends with the token after the name.
    pub(super) fn head(tokens: &[Token], start: usize) -> Result<Self, Diagnostic> {
        let mut parts = words(tokens, start);
        let (Some(name), Some(of_type)) = (parts.pop(), parts.pop()) else {
            return Err(unexpected(tokens, start, "a declaration"));
        };
        let type_end = tokens.find_sign(of_type.clone(), &["["]);
        let mut variable = Self {
            qualifiers: parts.into_iter().map(|part| tokens.joined(part, "")).collect(),
            type_name: tokens.joined(of_type.start..type_end, ""),
            head: start..name.start,
            name: tokens.text(name.start).to_owned(),
            at: name.start,
            end: name.start + 1,
            ..Self::default()
        };
        variable.read_lengths(tokens, type_end);
        Ok(variable)
    }

    /// Reads the names that share this head, from the one at `at` up to the semicolon.
    pub(super) fn list(&self, tokens: &[Token], mut at: usize) -> Result<Vec<Self>, Diagnostic> {
        let mut variables = Vec::new();
        loop {
            if !tokens.word_at(at) {
                return Err(unexpected(tokens, at, "a name"));
            }
            let mut variable = Self { name: tokens.text(at).to_owned(), at, ..self.clone() };
            variable.read_rest(tokens);
            let end = variable.end;
            variables.push(variable);
            match tokens.text(end) {
                "," => at = end + 1,
                ";" => return Ok(variables),
                _ => return Err(unexpected(tokens, end, "`;`")),
            }
        }
    }

    /// Reads what follows the name.
    pub(super) fn read_rest(&mut self, tokens: &[Token]) {
        let after_lengths = self.read_lengths(tokens, self.at + 1);
        self.read_remarks(tokens, after_lengths);
        if tokens.text(self.end) == "=" {
            let start = self.end + 1;
            self.end = tokens.find_sign(start..tokens.len(), &[",", ";", ")", "}"]);
            self.initializer = Some(start..self.end);
        }
    }

    fn read_lengths(&mut self, tokens: &[Token], mut at: usize) -> usize {
        while tokens.text(at) == "[" {
            let end = tokens.after(at);
            self.lengths.push(at + 1..end - 1);
            at = end;
        }
        at
    }

    pub(super) fn read_remarks(&mut self, tokens: &[Token], start: usize) {
        let mut at = start;
        while tokens.text(at) == ":" && tokens.word_at(at + 1) {
            let semantic = at + 1;
            at += 2;
            while matches!(tokens.text(at), "(" | "[" | ".") {
                at = if tokens.text(at) == "." { at + 2 } else { tokens.after(at) };
            }
            self.semantics.push(tokens.joined(semantic..at, ""));
        }
        if tokens.text(at) == "<" {
            at = tokens.find_sign(at..tokens.len(), &[">"]) + 1;
        }
        (self.remarks, self.end) = (start..at, at);
    }

    pub(in crate::shader::legacy) fn is(&self, qualifier: &str) -> bool {
        self.qualifiers.iter().any(|written| written == qualifier)
    }

    /// Its square brackets, as they are written.
    pub(in crate::shader::legacy) fn brackets(&self, tokens: &[Token]) -> String {
        self.lengths.iter().map(|length| format!("[{}]", tokens.joined(length.clone(), " "))).collect()
    }

    /// Makes it a declaration by itself, with other qualifiers and without remarks. All names of a declaration need that.
    pub(in crate::shader::legacy) fn redeclare(&self, tokens: &mut [Token], qualifiers: &str) {
        let of_type = self.lengths.iter().filter(|length| length.start < self.at).map(|it| it.start - 1..it.end + 1);
        let type_end = of_type.map(|brackets| brackets.start).min().unwrap_or(self.head.end);
        tokens.erase(self.head.start..type_end);
        tokens.erase(self.remarks.clone());
        let front = if type_end < self.head.end { type_end } else { self.at };
        tokens[front].text = format!("{qualifiers} {} {}", self.type_name, tokens[front].text);
        tokens[self.end].text = ";".to_owned();
    }

    /// Takes it out of a declaration whose other names are [declared anew](Self::redeclare).
    pub(in crate::shader::legacy) fn remove(&self, tokens: &mut [Token]) {
        tokens.erase(self.head.clone());
        tokens.erase(self.at..self.end + 1);
    }

    pub(in crate::shader::legacy) fn remove_initializer(&self, tokens: &mut [Token]) {
        self.initializer.iter().for_each(|value| tokens.erase(value.start - 1..value.end));
    }
}

/// The words from `start` on, each with what belongs to it: `layout(...)`, `Texture2D<...>`, `float[...]`.
pub(super) fn words(tokens: &[Token], start: usize) -> Vec<Range<usize>> {
    let (mut parts, mut at) = (Vec::new(), start);
    while tokens.word_at(at) {
        let end = match tokens.text(at + 1) {
            "(" if tokens.text(at) == "layout" => tokens.after(at + 1),
            "<" => tokens.find_sign(at..tokens.len(), &[">", ";"]) + 1,
            "[" => tokens.after(at + 1),
            _ => at + 1,
        };
        let is_last = !tokens.word_at(end) || tokens.text(end - 1) == ";";
        parts.push(at..if is_last { at + 1 } else { end });
        if is_last {
            break;
        }
        at = end;
    }
    parts
}

pub(super) fn unexpected(tokens: &[Token], at: usize, wanted: &str) -> Diagnostic {
    match tokens.get(at) {
        Some(token) => token.error(format!("expected {wanted}, but found `{}`", token.text)),
        None => tokens[tokens.len() - 1].error(format!("expected {wanted} after this")),
    }
}
