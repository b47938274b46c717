//! The ids of a package and its entries, and the choice among entries that share one.

use std::collections::HashMap;

use kulisse_resource::value::ValueError;
use kulisse_resource::{Code, Diagnostic, LoadContext};

use super::unsupported;
use crate::xml::Element;

/// The `id` of `element`. One that is absent or could never be looked up is reported.
pub(super) fn read<'a>(element: Element<'a>, context: &mut LoadContext<'_>) -> Option<&'a str> {
    let attribute = element.required("id", context)?;
    let id = attribute.value().trim();
    if matches!(id, "" | "." | "..") || id.contains([':', '/']) {
        let error = ValueError::new("a plain name", id)
            .with_help("an id is not empty, `.` or `..`, and holds no `:` or `/`, which separate ids".to_owned());
        context.report(error.into_diagnostic("id").at(attribute.value_location()));
        return None;
    }
    Some(id)
}

/// The entries of a package, one for each id.
#[derive(Default)]
pub(super) struct Listing<'a> {
    chosen: Vec<(Option<&'a str>, Element<'a>)>,
    positions: HashMap<&'a str, usize>,
}

impl<'a> Listing<'a> {
    /// Of entries that share an id, the one without conditions is chosen, or else the first.
    pub(super) fn add(&mut self, entry: Element<'a>, context: &mut LoadContext<'_>) {
        unsupported::warn_of_conditions(entry, context);
        let Some(id) = read(entry, context) else {
            return self.chosen.push((None, entry));
        };
        let position = *self.positions.entry(id).or_insert(self.chosen.len());
        match self.chosen.get_mut(position) {
            None => self.chosen.push((Some(id), entry)),
            Some(_) if unsupported::has_conditions(entry) => {}
            Some((_, earlier)) if unsupported::has_conditions(*earlier) => *earlier = entry,
            Some((_, earlier)) => {
                let place = |element: Element<'_>| element.attribute("id").map(|id| id.value_location());
                let error = Diagnostic::error(Code::DUPLICATE_ID, format!("the id `{id}` is used twice"));
                context.report(error.at(place(entry)).with_note(place(*earlier), "it is first used here"));
                self.chosen.push((None, entry));
            }
        }
    }

    /// The entries to load, in order. One whose id was refused has `None`.
    pub(super) fn into_chosen(self) -> impl Iterator<Item = (Option<&'a str>, Element<'a>)> {
        self.chosen.into_iter()
    }
}
