//! The `includeFor*` and `excludeFor*` attributes, and the profile that they are held against.
//!
//! ```
//! # use kulisse_resource::conditions::{Condition, Language, Profile};
//! # use kulisse_resource::render::Capabilities;
//! let mut profile = Profile::default();
//! profile.language = Language::German;
//! let passes = |name, list| Condition::named(name).unwrap().passes(list, &profile, &Capabilities::default());
//! assert_eq!(passes("includeForLanguages", "FRENCH, GERMAN"), Ok(true));
//! assert_eq!(passes("excludeForTargetClasses", "COMPUTER"), Ok(false));
//! ```

mod names;
mod profile;
mod subject;

pub use names::{GpuFamily, Language, TargetClass};
pub use profile::Profile;
use subject::Subject;

use crate::render::Capabilities;
use crate::value::{self, Keyword, ValueError};
use crate::{Code, Diagnostic};

/// One of the attributes that decide whether an element counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Condition {
    subject: Subject,
    includes: bool,
}

impl Condition {
    /// The name of every such attribute.
    pub const NAMES: &'static [&'static str] = subject::ATTRIBUTES;

    /// The condition that an attribute of this name sets.
    pub fn named(name: &str) -> Option<Self> {
        let (verb, subject) = name.split_once("For")?;
        let index = Subject::NAMES.iter().position(|known| *known == subject)?;
        matches!(verb, "include" | "exclude")
            .then(|| Self { subject: Subject::VALUES[index], includes: verb == "include" })
    }

    /// The names that its list may hold; none where any text will do.
    pub fn names(self) -> &'static [&'static str] {
        self.subject.names()
    }

    /// Whether the element counts, given the attribute's value. A name that is not known matches nothing.
    pub fn passes(self, list: &str, profile: &Profile, capabilities: &Capabilities) -> Result<bool, ValueError> {
        let mut matches = items(list).map(|item| self.subject.matches(item, profile, capabilities));
        let holds = match self.subject {
            Subject::Condition => value::boolean(list)?,
            Subject::Features => matches.try_fold(true, |all, one| one.map(|one| all && one))?,
            _ => matches.try_fold(false, |any, one| one.map(|one| any || one))?,
        };
        Ok(holds == self.includes)
    }

    /// A warning, still without a location, for each name in the value that is not known.
    pub fn unknown_names(self, list: &str) -> impl Iterator<Item = Diagnostic> {
        items(list).filter(move |item| !self.subject.knows(item)).map(move |item| {
            let message = format!("`{item}` is not among the {}, and matches nothing", self.subject.keyword());
            let choices = value::one_of(item, self.subject.names()).err();
            Diagnostic::warning(Code::BAD_VALUE, message)
                .with_help(choices.and_then(|error| error.help().map(Into::into)))
        })
    }
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|item| !item.is_empty())
}
