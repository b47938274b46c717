//! JSON values that can say where they stand. That is only worked out for a fault.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt::Display;

use foldhash::HashMap;
use kulisse_resource::value::decimal_comma;
use kulisse_resource::{Diagnostic, Location, Source, Span};
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Result, corrupt};
use crate::spaces::with_plain_spaces;

/// Each search reads the file again, so any further faults get no line.
const MOST_SEARCHES: u32 = 64;

pub(super) struct Document {
    source: Source,
    root: Value,
    searches: Cell<u32>,
}

#[derive(Clone, Copy)]
enum Step<'a> {
    Member(&'a str),
    Item(usize),
}

impl Document {
    pub(super) fn parse(source: &Source) -> Result<Self> {
        let source = match plain_json(source.text()) {
            Cow::Borrowed(_) => source.clone(),
            Cow::Owned(plain) => Source::new(source.name(), plain),
        };
        // Some writers pad the chunk of a `.glb` with zeros.
        let text = source.text().trim_end_matches('\0');
        let root = serde_json::from_str(text).map_err(|error| {
            let line: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
            let (at, message) = (line + error.column().saturating_sub(1), error.to_string());
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            let around = &text[text.floor_char_boundary(at.saturating_sub(24))..text.floor_char_boundary(at + 24)];
            let error = corrupt(format_args!("the JSON is malformed: {cause}"));
            error.at(source.at(Span::new(at, at + 1))).with_help(decimal_comma(around).map(|(_, advice)| advice))
        })?;
        Ok(Self { source, root, searches: Cell::new(0) })
    }

    pub(super) fn root(&self) -> Json<'_> {
        Json { document: self, value: &self.root }
    }

    fn span(&self, path: &[Step<'_>]) -> Option<Span> {
        let whole = self.source.text();
        let found = path.iter().try_fold(whole.trim_end_matches('\0'), |text, step| {
            let inner = match *step {
                Step::Member(name) => serde_json::from_str::<HashMap<String, &RawValue>>(text).ok()?.remove(name),
                Step::Item(index) => serde_json::from_str::<Vec<&RawValue>>(text).ok()?.get(index).copied(),
            };
            inner.map(RawValue::get)
        })?;
        let start = found.as_ptr().addr() - whole.as_ptr().addr();
        Some(Span::new(start, start + if found.starts_with(['{', '[']) { 1 } else { found.len() }))
    }
}

/// The text with no-break spaces only in its strings.
fn plain_json(text: &str) -> Cow<'_, str> {
    let (mut done, mut is_quoted, mut is_escaped) = (0, false, false);
    with_plain_spaces(text, |at| {
        for &byte in &text.as_bytes()[std::mem::replace(&mut done, at)..at] {
            is_quoted ^= byte == b'"' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
        }
        is_quoted
    })
}

/// The way from `from` to `goal`, last step first. The parser has bounded the depth.
fn path_back<'a>(from: &'a Value, goal: &Value) -> Option<Vec<Step<'a>>> {
    if std::ptr::eq(from, goal) {
        return Some(Vec::new());
    }
    let members = from.as_object().into_iter().flatten().map(|(name, value)| (Step::Member(name), value));
    let items = from.as_array().into_iter().flatten().enumerate().map(|(index, value)| (Step::Item(index), value));
    members.chain(items).find_map(|(step, value)| path_back(value, goal).map(|path| [path, vec![step]].concat()))
}

#[derive(Clone, Copy)]
pub(super) struct Json<'a> {
    document: &'a Document,
    value: &'a Value,
}

impl<'a> Json<'a> {
    pub(super) fn get(self, name: &str) -> Option<Self> {
        self.value.get(name).filter(|value| !value.is_null()).map(|value| Self { value, ..self })
    }

    pub(super) fn need(self, name: &str) -> Result<Self> {
        self.get(name).ok_or_else(|| self.fault(format_args!("it lacks `{name}`")))
    }

    pub(super) fn extension(self, name: &str) -> Option<Self> {
        self.get("extensions")?.get(name)
    }

    /// A member that may be left out.
    pub(super) fn or<T>(self, name: &str, default: T, read: impl FnOnce(Self) -> Result<T>) -> Result<T> {
        self.get(name).map_or(Ok(default), read)
    }

    /// The items of a member; none if it is left out.
    pub(super) fn list(self, name: &str) -> Result<impl ExactSizeIterator<Item = Self> + use<'a>> {
        Ok(self.or(name, &[][..], Self::array)?.iter().map(move |value| Self { value, ..self }))
    }

    /// This number as a place in one of the file's lists, and what stands there.
    pub(super) fn among(self, list: &str) -> Result<(usize, Self)> {
        self.within(self.document.root(), list)
    }

    pub(super) fn within(self, owner: Self, list: &str) -> Result<(usize, Self)> {
        let (index, all) = (self.whole()?, owner.or(list, &[][..], Self::array)?);
        let lack = || self.fault(format_args!("the index {index} is out of range, for there are {} {list}", all.len()));
        Ok((index, Self { value: all.get(index).ok_or_else(lack)?, ..self }))
    }

    /// No more than 32 bits, so that sums and products of two do not overflow.
    pub(super) fn whole(self) -> Result<usize> {
        let number = self.value.as_f64().filter(|it| it.fract() == 0.0 && (0.0..=u32::MAX.into()).contains(it));
        number.map(|number| number as usize).ok_or_else(|| self.fault("it should be a whole number from 0"))
    }

    pub(super) fn real(self) -> Result<f32> {
        let number = self.value.as_f64().map(|number| number as f32).filter(|number| number.is_finite());
        number.ok_or_else(|| self.fault("it should be a finite number"))
    }

    pub(super) fn reals<const N: usize>(self) -> Result<[f32; N]> {
        let all: Vec<_> = self.array()?.iter().map(|value| Self { value, ..self }.real()).collect::<Result<_>>()?;
        all.try_into().map_err(|_| {
            let error = self.fault(format_args!("it should have {N} numbers"));
            let start = error.location().and_then(Location::span).map(|span| span.range().start);
            let written = start.and_then(|start| self.document.source.text().get(start..)?.split(']').next());
            error.with_help(written.and_then(decimal_comma).map(|(_, advice)| advice))
        })
    }

    pub(super) fn flag(self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| self.fault("it should be true or false"))
    }

    pub(super) fn text(self) -> Result<&'a str> {
        self.value.as_str().ok_or_else(|| self.fault("it should be a string"))
    }

    /// What this string or number stands for.
    pub(super) fn one_of<K: Display, T: Copy>(self, choices: &[(K, T)]) -> Result<T>
    where
        Value: PartialEq<K>,
    {
        choices.iter().find(|choice| *self.value == choice.0).map(|choice| choice.1).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|choice| choice.0.to_string()).collect();
            self.fault(format_args!("it should be one of {}", names.join(", ")))
        })
    }

    pub(super) fn name(self) -> &'a str {
        self.value["name"].as_str().unwrap_or_default()
    }

    pub(super) fn extras(self) -> Option<String> {
        self.get("extras").map(|extras| extras.value.to_string())
    }

    pub(super) fn location(self) -> Location {
        self.place().1
    }

    /// An error that names the value, as in `meshes[0].primitives[1]`.
    #[cold]
    pub(super) fn fault(self, cause: impl Display) -> Diagnostic {
        let (path, location) = self.place();
        corrupt(format_args!("in {path}: {cause}")).at(location)
    }

    /// Gives an error this place, unless it has one.
    pub(super) fn blame(self, error: Diagnostic) -> Diagnostic {
        error.or_at(self.location())
    }

    fn array(self) -> Result<&'a [Value]> {
        self.value.as_array().map(Vec::as_slice).ok_or_else(|| self.fault("it should be an array"))
    }

    fn place(self) -> (String, Location) {
        let Document { source, root, searches } = self.document;
        let may_search = searches.replace(searches.get().saturating_add(1)) < MOST_SEARCHES;
        let Some(mut path) = may_search.then(|| path_back(root, self.value)).flatten().filter(|path| !path.is_empty())
        else {
            return ("the file".to_owned(), Location::file(source.name()));
        };
        path.reverse();
        let spell = |step: &Step<'_>| match step {
            Step::Member(name) => format!(".{name}"),
            Step::Item(index) => format!("[{index}]"),
        };
        let name: String = path.iter().map(spell).collect();
        (format!("`{}`", name.trim_start_matches('.')), source.at(self.document.span(&path).unwrap_or_default()))
    }
}
