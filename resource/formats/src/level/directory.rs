//! Things by name, of which the first definition stays.

use foldhash::HashMap;
use kulisse_resource::{Code, Diagnostic, LoadContext};

use super::attributes::Name;

/// The names that "did you mean" looks at. Without a bound, many misses in a large level take quadratic time.
const MOST_SUGGESTED: usize = 512;

pub(super) struct Directory<T> {
    /// What a message calls one of them.
    kind: &'static str,
    entries: Vec<(Name, T)>,
    places: HashMap<String, usize>,
}

impl<T> Directory<T> {
    pub(super) fn of(kind: &'static str) -> Self {
        Self { kind, entries: Vec::new(), places: HashMap::default() }
    }

    /// Warns if the name is taken.
    pub(super) fn is_free(&self, name: &Name, context: &mut LoadContext<'_>) -> bool {
        let Some(&first) = self.places.get(&name.text) else { return true };
        let message = format!("the {} `{}` is defined twice, and this one is skipped", self.kind, name.text);
        let warning = Diagnostic::warning(Code::DUPLICATE_ID, message).at(name.at.clone());
        context.report(warning.with_note(self.entries[first].0.at.clone(), "this one stays"));
        false
    }

    /// The name must be [free](Self::is_free).
    pub(super) fn insert(&mut self, name: &Name, value: T) {
        self.places.insert(name.text.clone(), self.entries.len());
        self.entries.push((name.clone(), value));
    }

    /// Warns if there is none.
    pub(super) fn find(&self, name: &Name, context: &mut LoadContext<'_>) -> Option<&T> {
        let found = self.places.get(&name.text).map(|&place| &self.entries[place].1);
        if found.is_none() {
            let message = format!("there is no {} `{}`, so the element is skipped", self.kind, name.text);
            let known = self.entries.iter().take(MOST_SUGGESTED).map(|(name, _)| name.text.as_str());
            let warning = Diagnostic::warning(Code::MISSING_RESOURCE, message).at(name.at.clone());
            context.report(warning.suggesting(&name.text, known));
        }
        found
    }

    pub(super) fn map<U>(self, mut change: impl FnMut(&str, T) -> U) -> Directory<U> {
        let changed = |(name, value): (Name, T)| {
            let value = change(&name.text, value);
            (name, value)
        };
        Directory { kind: self.kind, entries: self.entries.into_iter().map(changed).collect(), places: self.places }
    }
}
