//! The `{name}` parameters of instances, and the expressions that use them.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt::Write;

use kulisse_resource::value::ValueError;
use kulisse_resource::{Code, Diagnostic};

use super::expression::{self, Term, is_in_name};

/// The most bytes that substitution may add to a value, since each level of instances can double it.
const MOST_GROWTH: usize = 1 << 16;
/// The most bytes of parameters that one value may read, since nested braces and expressions can leave nothing of them.
const MOST_READ: usize = 16 * MOST_GROWTH;
/// Braces within braces.
const DEEPEST: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::scene) struct Parameters(BTreeMap<Box<str>, Box<str>>);

impl Parameters {
    /// Gives a parameter a value, unless it has one.
    pub(super) fn add_default(&mut self, name: &str, value: &str) {
        self.0.entry(name.into()).or_insert_with(|| value.into());
    }

    pub(super) fn take(&mut self, name: &str) -> Option<Box<str>> {
        self.0.remove(name)
    }

    pub(in crate::scene) fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (&**name, &**value))
    }
}

/// What braces stand for in one copy of a pattern.
pub(super) struct Substitution<'p> {
    given: &'p Parameters,
    defaults: &'p Parameters,
    replication: u32,
    /// The bytes of parameters that the last value has read.
    read: Cell<usize>,
}

impl<'p> Substitution<'p> {
    pub(super) fn new(given: &'p Parameters, defaults: &'p Parameters, replication: u32) -> Self {
        Self { given, defaults, replication, read: Cell::new(0) }
    }

    /// The bytes of parameters that the last [`Self::apply`] has read.
    pub(super) fn bytes_read(&self) -> usize {
        self.read.get()
    }

    /// `text` with all that stands in braces replaced, the innermost first. A brace without a partner stays.
    #[inline]
    pub(super) fn apply<'a>(&self, text: &'a str) -> Result<Cow<'a, str>, Diagnostic> {
        self.read.set(0);
        if !text.bytes().any(|byte| byte == b'{') {
            return Ok(Cow::Borrowed(text));
        }
        let (mut done, mut open) = (String::new(), Vec::new());
        for character in text.chars() {
            if let Some(start) = open.pop_if(|_| character == '}') {
                let inside = done.split_off(start);
                let outcome = self.append(inside[1..].trim(), &mut done);
                if self.bytes_read() > MOST_READ {
                    let message = format!("the value reads more than {MOST_READ} bytes of parameters");
                    return Err(Diagnostic::error(Code::LIMIT, message));
                }
                outcome?;
            } else {
                open.extend((character == '{').then_some(done.len()));
                done.push(character);
            }
            if done.len() > text.len() + MOST_GROWTH {
                return Err(Diagnostic::error(Code::LIMIT, format!("parameters add more than {MOST_GROWTH} bytes")));
            } else if open.len() > DEEPEST {
                return Err(Diagnostic::error(Code::LIMIT, format!("braces nest more than {DEEPEST} levels deep")));
            }
        }
        Ok(Cow::Owned(done))
    }

    /// Past the limit there is none, so that an expression soon ends.
    fn parameter(&self, name: &str) -> Option<&'p str> {
        let value = self.given.0.get(name).or_else(|| self.defaults.0.get(name))?;
        self.read.set(self.bytes_read().saturating_add(value.len()));
        (self.bytes_read() <= MOST_READ).then_some(&**value)
    }

    /// A parameter without a value or a default leaves nothing.
    fn append(&self, inside: &str, done: &mut String) -> Result<(), Diagnostic> {
        let replication = self.replication;
        let is_name = inside.chars().all(is_in_name) && !inside.starts_with(|c: char| c.is_ascii_digit());
        match (inside, self.parameter(inside)) {
            (_, Some(value)) => done.push_str(value),
            ("replication", _) => _ = write!(done, "{replication}"),
            ("(", _) => done.push('{'),
            (")", _) => done.push('}'),
            _ if is_name => {}
            _ => {
                let counted = |name: &str| (name == "replication").then(|| Term::Number(replication.into()));
                let parameter = |name: &str| self.parameter(name).map(Term::of).or_else(|| counted(name));
                let value = expression::evaluate(inside, &parameter).map_err(|cause| {
                    let error = ValueError::new("a parameter or an expression", inside);
                    let help = "for the braces themselves, write `{(}` and `{)}`".to_owned();
                    Diagnostic::error(Code::BAD_VALUE, format!("{error}: {cause}"))
                        .with_help(cause.starts_with("expected").then_some(help))
                })?;
                _ = write!(done, "{value}");
            }
        }
        Ok(())
    }
}

/// The text that substitution turns into `text`.
pub(in crate::scene) fn protect_braces(text: &str) -> Cow<'_, str> {
    if !text.contains('{') {
        return text.into();
    }
    text.split('{').map(|part| part.replace('}', "{)}")).collect::<Vec<_>>().join("{(}").into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn substitute(text: &str) -> Result<String, Code> {
        let mut parameters = Parameters::default();
        for (name, value) in [("name", "{tile}"), ("name", "ignored"), ("x7", "2"), ("sum", "1 + 2")] {
            parameters.add_default(name, value);
        }
        Substitution::new(&parameters, &Parameters::default(), 7)
            .apply(text)
            .map(Into::into)
            .map_err(|error| error.code())
    }

    #[test]
    fn names_in_braces_are_replaced_once() {
        assert_eq!(substitute("{name}{replication}_{absent}!").as_deref(), Ok("{tile}7_!"));
        assert_eq!(substitute("} a { b").as_deref(), Ok("} a { b"));
    }

    #[test]
    fn inner_braces_come_first() {
        assert_eq!(substitute("{x{replication} * 30}deg").as_deref(), Ok("60deg"));
        assert_eq!(substitute("{{sum} * 2}").as_deref(), Ok("5"));
        assert_eq!(substitute("{x + 1}"), Err(Code::BAD_VALUE));
    }

    #[test]
    fn what_is_read_counts_even_if_nothing_is_left_of_it() {
        let mut long = Parameters::default();
        long.add_default("p", &"0".repeat(MOST_GROWTH));
        let sum = |terms: usize| format!("{{{}1}}", "p + ".repeat(terms));
        let substitution = Substitution::new(&long, &long, 0);
        assert_eq!(substitution.apply(&sum(16)).unwrap(), "1");
        assert_eq!(substitution.bytes_read(), MOST_READ);
        assert_eq!(substitution.apply(&sum(17)).unwrap_err().code(), Code::LIMIT);
    }

    #[test]
    fn protected_braces_come_through() {
        for text in ["{name}", "}{", "a {(} b", "{{{"] {
            assert_eq!(substitute(&protect_braces(text)).as_deref(), Ok(text));
        }
    }
}
