//! The `{name}` parameters of instances.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Write;

use kulisse_resource::{Code, Diagnostic};

/// The most bytes in a value after substitution, since each level of instances can double it.
const LONGEST_VALUE: usize = 1 << 16;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(in crate::scene) struct Parameters(BTreeMap<Box<str>, Box<str>>);

impl Parameters {
    /// Gives a parameter a value, unless it has one.
    pub(super) fn add_default(&mut self, name: &str, value: &str) {
        self.0.entry(name.into()).or_insert_with(|| value.into());
    }

    /// `text` with each `{name}` replaced. A parameter without a value or a default leaves nothing.
    pub(super) fn substitute<'a>(
        &self,
        defaults: &Self,
        text: &'a str,
        replication: u32,
    ) -> Result<Cow<'a, str>, Diagnostic> {
        let (mut done, mut rest) = (String::new(), text);
        while let Some((before, name, after)) = split_at_braces(rest) {
            if !name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '.')) {
                let message = format!("`{{{name}}}` is not the name of a parameter, and expressions are not supported");
                return Err(Diagnostic::error(Code::UNSUPPORTED, message));
            }
            done.push_str(before);
            match self.0.get(name).or_else(|| defaults.0.get(name)) {
                Some(value) => done.push_str(value),
                None if name == "replication" => _ = write!(done, "{replication}"),
                None => {}
            }
            if done.len() > LONGEST_VALUE {
                return Err(Diagnostic::error(
                    Code::LIMIT,
                    format!("parameters make the value longer than {LONGEST_VALUE} bytes"),
                ));
            }
            rest = after;
        }
        Ok(if rest.len() == text.len() { Cow::Borrowed(text) } else { Cow::Owned(done + rest) })
    }
}

fn split_at_braces(text: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = text.split_once('{')?;
    let (inside, after) = rest.split_once('}')?;
    Some((before, inside.trim(), after))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_in_braces_are_replaced_once() {
        let mut parameters = Parameters::default();
        parameters.add_default("name", "{tile}");
        parameters.add_default("name", "ignored");
        let substitute = |text| parameters.substitute(&Parameters::default(), text, 7).map_err(|error| error.code());
        assert_eq!(substitute("{name}{replication}_{absent}!").as_deref(), Ok("{tile}7_!"));
        assert_eq!(substitute("a { b").as_deref(), Ok("a { b"));
        assert_eq!(substitute("{x + 1}"), Err(Code::UNSUPPORTED));
    }
}
