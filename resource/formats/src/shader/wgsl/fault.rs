//! Finds the place of an error.
//!
//! naga gives some errors none, and others the place where a value was made instead of where it is misused. So the
//! functions are cut short until the error goes away.

use std::ops::Range;

use kulisse_resource::{Code, Diagnostic};
use naga::valid::{Capabilities, ModuleInfo, ValidationError, ValidationFlags, Validator};
use naga::{Module, Span};

use super::cuts::Cuts;
use super::text::Text;
use super::wording::{explain, tidy};

/// Each attempt reads the whole source again, so a huge one does without.
const MAX_SEARCHED_BYTES: usize = 128 << 10;

#[derive(Default)]
pub(super) struct Fault {
    message: String,
    help: Option<String>,
    /// The best first.
    labels: Vec<(Range<usize>, String)>,
    /// The only function to search, if the validator names one.
    function: Option<String>,
}

pub(super) fn check(text: &str) -> Result<(Module, ModuleInfo), Fault> {
    let label = |span: Span, label: &str| Some((span.to_range()?, label.to_owned()));
    let module = naga::front::wgsl::parse_str(text).map_err(|error| Fault {
        message: tidy(error.message()),
        help: Some(error.notes().collect::<Vec<_>>().join("; ")).filter(|help| !help.is_empty()),
        labels: error.labels().filter_map(|(span, text)| label(span, text)).collect(),
        function: None,
    })?;
    // The first two are refused later, in words that fit Kulisse.
    let capabilities =
        Capabilities::IMMEDIATES | Capabilities::CUBE_ARRAY_TEXTURES | Capabilities::LINEAR_INTERPOLATION;
    let info = Validator::new(ValidationFlags::all(), capabilities).validate(&module).map_err(|error| {
        let mut labels: Vec<_> = error.spans().filter_map(|(span, _)| label(*span, "")).collect();
        // The innermost comes last.
        labels.reverse();
        let function = match error.as_inner() {
            ValidationError::Function { name, .. } | ValidationError::EntryPoint { name, .. } => Some(name.clone()),
            _ => None,
        };
        Fault { message: explain(error.as_inner()), help: None, labels, function }
    })?;
    Ok((module, info))
}

impl Fault {
    pub(super) fn located(mut self, text: &Text) -> Diagnostic {
        let cuts = Cuts::of(&text.whole, self.function.as_deref());
        let has_it = |cut: &str| check(cut).is_err_and(|fault| fault.message == self.message);
        let statement = (text.whole.len() <= MAX_SEARCHED_BYTES).then(|| cuts.first_statement(has_it)).flatten();
        match statement.filter(|it| self.labels.first().is_none_or(|(place, _)| place.start < it.start)) {
            Some(statement) => self.labels.insert(0, (statement, String::new())),
            None => self.labels.extend(cuts.name.map(|name| (name, String::new()))),
        }
        let mut places = self.labels.into_iter().filter_map(|(range, label)| Some((text.locate(range)?, label)));
        let error = Diagnostic::error(Code::BAD_SHADER, self.message).at(places.next().map(|(place, _)| place));
        let notes = places.filter(|(_, label)| !label.is_empty());
        notes.fold(error, |error, (place, label)| error.with_note(place, label)).with_help(self.help)
    }
}
