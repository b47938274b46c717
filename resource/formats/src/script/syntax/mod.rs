//! From the text of a script to its objects, with their parents merged in and their variables expanded.
//!
//! Nothing here knows what a property means.

mod budget;
mod files;
mod inherit;
mod parse;
mod variables;
mod words;

use std::sync::Arc;

use self::budget::Budget;
pub(super) use self::files::{Files, Place};
pub(super) use self::words::Word;

/// A name and its values; never empty.
pub(super) type Property = Arc<[Word]>;

/// A header and its block.
#[derive(Clone)]
pub(super) struct Object {
    pub(super) class: Word,
    /// It may be empty.
    pub(super) name: String,
    /// The words between the class and the parents.
    pub(super) header: Vec<Word>,
    pub(super) properties: Vec<Property>,
    pub(super) children: Vec<Object>,
    parents: Vec<Word>,
    /// Each is a name and its value. A later one wins.
    variables: Vec<Property>,
}

impl Object {
    fn new(class: Word, header: Vec<Word>, parents: Vec<Word>) -> Self {
        let (name, properties, children, variables) = Default::default();
        let mut object = Self { class, name, header, properties, children, parents, variables };
        object.read_name();
        object
    }

    /// Exporters write names with spaces and without quotes. Only a program has more than a name in its header.
    fn read_name(&mut self) {
        let count = if is_program(&self.class) { 1 } else { usize::MAX };
        self.name = self.header.iter().take(count).map(|word| &**word).collect::<Vec<_>>().join(" ");
    }

    /// What a diagnostic about the whole object points at.
    pub(super) fn label(&self) -> &Word {
        self.header.first().unwrap_or(&self.class)
    }

    /// What reading its own properties costs.
    pub(super) fn words(&self) -> usize {
        self.properties.iter().flat_map(|property| property.iter()).map(|word| 1 + word.len() / 16).sum()
    }

    /// What a copy of it costs.
    fn size(&self) -> usize {
        let own = 8 + self.name.len() / 8 + self.header.len() + self.properties.len() + self.variables.len();
        own + self.children.iter().map(Self::size).sum::<usize>()
    }
}

pub(super) fn is_program(class: &str) -> bool {
    class.ends_with("_program")
}

/// Whether a name fits a pattern in which `*` stands for any text.
pub(super) fn fits(pattern: &str, name: &str) -> bool {
    let Some((head, tail)) = pattern.split_once('*') else { return pattern == name };
    let (middle, tail) = tail.rsplit_once('*').unwrap_or(("", tail));
    let inner = name.strip_prefix(head).and_then(|rest| rest.strip_suffix(tail));
    inner.and_then(|inner| middle.split('*').try_fold(inner, |rest, part| Some(rest.split_once(part)?.1))).is_some()
}

#[cfg(test)]
mod tests {
    use super::fits;

    #[test]
    fn a_star_stands_for_any_text() {
        let fitting = [("*", ""), ("a*", "a"), ("*b*d", "abcd"), ("a*a", "aa")];
        let others = [("a*a", "a"), ("*c*b*", "abc"), ("a", "ab")];
        assert_eq!(fitting.map(|(pattern, name)| fits(pattern, name)), [true; 4]);
        assert_eq!(others.map(|(pattern, name)| fits(pattern, name)), [false; 3]);
    }
}
