//! A source whose functions end early.

use std::ops::Range;

use crate::shader_text::{Comments, tokens};

pub(super) struct Cuts<'a> {
    text: &'a str,
    /// The name of the one function that is cut, if there is only one.
    pub(super) name: Option<Range<usize>>,
    /// What lies between the outer braces of each function that is cut.
    bodies: Vec<Range<usize>>,
    /// Each ends with `;`, with the `{` of its block, or before a `}`. The first of each body is empty.
    statements: Vec<Range<usize>>,
}

impl<'a> Cuts<'a> {
    pub(super) fn of(text: &'a str, only: Option<&str>) -> Self {
        let mut cuts = Self { text, name: None, bodies: Vec::new(), statements: Vec::new() };
        let (mut is_wanted, mut previous, mut body, mut start) = (false, "", 0, None);
        let (mut braces, mut brackets) = (0_usize, 0_usize);
        for (at, token) in tokens(text, Comments::Nested) {
            if std::mem::replace(&mut previous, token) == "fn" {
                is_wanted = only.is_none_or(|only| only == token);
                cuts.name = cuts.name.or((only == Some(token)).then(|| at..at + token.len()));
            }
            if !is_wanted {
                continue;
            }
            let first = *start.get_or_insert(at);
            match token {
                "(" => brackets += 1,
                ")" => brackets = brackets.saturating_sub(1),
                "{" if braces == 0 => {
                    (braces, body, start) = (1, at + 1, None);
                    cuts.statements.push(body..body);
                }
                "{" | ";" if braces > 0 && brackets == 0 => {
                    (braces, start) = (braces + usize::from(token == "{"), None);
                    cuts.statements.push(first..at + 1);
                }
                "}" => {
                    cuts.statements.extend((first < at).then_some(first..at));
                    (braces, brackets, start) = (braces.saturating_sub(1), 0, None);
                    is_wanted = braces > 0;
                    cuts.bodies.extend((!is_wanted).then_some(body..at));
                }
                _ => {}
            }
        }
        cuts
    }

    /// The statement with which the text begins to have a fault. `None` if it has that without any, or never.
    pub(super) fn first_statement(&self, has_fault: impl Fn(&str) -> bool) -> Option<Range<usize>> {
        let sound = self.statements.partition_point(|statement| !has_fault(&self.up_to(statement.end)));
        self.statements.get(sound).filter(|statement| !statement.is_empty()).cloned()
    }

    /// The text without the statements after `end`.
    fn up_to(&self, end: usize) -> String {
        let (mut cut, mut copied) = (String::new(), 0);
        for body in self.bodies.iter().filter(|body| body.end >= end && body.start <= body.end) {
            let kept = body.start.max(end);
            cut.extend([&self.text[copied.min(kept)..kept], &closing(&self.text[body.start..kept])]);
            copied = body.end;
        }
        cut + &self.text[copied..]
    }
}

/// What closes the blocks that are open at the end of some statements.
fn closing(statements: &str) -> String {
    // For each block, whether it is a `switch` that still lacks its `default`.
    let (mut open, mut is_switch) = (Vec::new(), false);
    for (_, token) in tokens(statements, Comments::Nested) {
        match (token, open.last_mut()) {
            ("switch", _) => is_switch = true,
            ("default", Some(lacks_default)) => *lacks_default = false,
            ("{", _) => open.push(std::mem::take(&mut is_switch)),
            ("}", _) => open.truncate(open.len().saturating_sub(1)),
            _ => {}
        }
    }
    open.into_iter().rev().map(|lacks_default| if lacks_default { " default {} }" } else { "}" }).collect()
}
