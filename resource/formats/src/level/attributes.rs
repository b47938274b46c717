//! The attributes of one element, in any case and with vectors spread over several.

use kulisse_resource::glam::Vec3;
use kulisse_resource::value::{self, ValueError};
use kulisse_resource::{Code, Diagnostic, LoadContext, Location};

use crate::xml::{Attribute, Element};

const COMPONENTS: [[&str; 2]; 4] = [[".x", ".r"], [".y", ".g"], [".z", ".b"], [".w", ".a"]];

/// A text, and where it stands.
#[derive(Clone)]
pub(super) struct Name {
    pub(super) text: String,
    pub(super) at: Location,
}

pub(super) struct Attributes<'a, 'c> {
    pub(super) element: Element<'a>,
    pub(super) context: &'a mut LoadContext<'c>,
    /// Each name that was looked for, in two parts.
    asked: Vec<[&'static str; 2]>,
}

impl<'a, 'c> Attributes<'a, 'c> {
    /// Runs `work`, and then warns of each attribute that it has not asked for.
    pub(super) fn read<T>(
        element: Element<'a>,
        context: &'a mut LoadContext<'c>,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let mut attributes = Self { element, context, asked: Vec::new() };
        let result = work(&mut attributes);
        let Self { context, asked, .. } = attributes;
        for unknown in element.attributes().filter(|it| !asked.iter().any(|&name| is_called(*it, name))) {
            let known: Vec<_> = asked.iter().map(|parts| parts.concat()).collect();
            context.report(element.has_no(unknown).suggesting(unknown.name(), known.iter().map(String::as_str)));
        }
        result
    }

    /// The first of these attributes that is there and not blank.
    pub(super) fn name(&mut self, names: &[&'static str]) -> Option<Name> {
        let found = self.find(names, &[""]).filter(|it| !it.value().trim().is_empty())?;
        Some(Name { text: found.value().trim().to_owned(), at: found.value_location() })
    }

    /// The same, with a warning that the element is skipped without it.
    pub(super) fn required(&mut self, names: &[&'static str]) -> Option<Name> {
        let name = self.name(names);
        if name.is_none() {
            let message = format!("<{}> is skipped, because it lacks `{}`", self.element.tag(), names.join("` or `"));
            self.context.report(Diagnostic::warning(Code::MISSING_ATTRIBUTE, message).at(self.element.location()));
        }
        name
    }

    /// A bad value is reported, and counts as absent.
    pub(super) fn value<T>(&mut self, name: &'static str, parse: impl Fn(&str) -> Result<T, ValueError>) -> Option<T> {
        let found = self.find(&[name], &[""])?;
        self.parsed(found, parse)
    }

    /// `v="1 2 3"`, and then `v.x` or `v.r` and so on. What is not given stays as in `default`.
    pub(super) fn vector<const N: usize>(&mut self, names: &[&'static str], default: [f32; N]) -> [f32; N] {
        let mut vector = default;
        let whole = self.find(names, &[""]).and_then(|found| self.parsed(found, numbers));
        vector.iter_mut().zip(whole.unwrap_or_default()).for_each(|(component, given)| *component = given);
        for (index, endings) in COMPONENTS.iter().enumerate() {
            let given = self.find(names, endings).and_then(|found| self.parsed(found, number));
            vector.get_mut(index).into_iter().zip(given).for_each(|(component, given)| *component = given);
        }
        vector
    }

    /// The older spelling, such as `p0`, `p1` and `p2`, in which each is 0 by default. `None` if none is there.
    pub(super) fn numbered<const N: usize>(&mut self, names: [&'static str; N]) -> Option<[f32; N]> {
        let given = names.map(|name| self.value(name, number));
        given.iter().any(Option::is_some).then(|| given.map(Option::unwrap_or_default))
    }

    /// A position or a direction, made right-handed. So is `default` already.
    pub(super) fn place(&mut self, names: &[&'static str], default: Vec3) -> Vec3 {
        mirrored(self.vector(names, mirrored(default).to_array()))
    }

    fn find(&mut self, names: &[&'static str], endings: &[&'static str]) -> Option<Attribute<'a>> {
        let (first, element) = (self.asked.len(), self.element);
        self.asked.extend(names.iter().flat_map(|&name| endings.iter().map(move |&ending| [name, ending])));
        self.asked[first..].iter().find_map(|&name| element.attributes().find(|&it| is_called(it, name)))
    }

    fn parsed<T>(&mut self, found: Attribute<'_>, parse: impl Fn(&str) -> Result<T, ValueError>) -> Option<T> {
        found.parse(parse).map_err(|error| self.context.report(error)).ok()
    }
}

/// Between Direct3D's coordinates and ours.
pub(super) fn mirrored(vector: impl Into<Vec3>) -> Vec3 {
    vector.into() * Vec3::new(1.0, 1.0, -1.0) + Vec3::ZERO
}

/// Those who write these files by hand also write C++, and so `0.5f`.
pub(super) fn number(text: &str) -> Result<f32, ValueError> {
    value::real(text).or_else(|error| value::real(text.trim().trim_end_matches(['f', 'F'])).map_err(|_| error))
}

fn numbers(text: &str) -> Result<Vec<f32>, ValueError> {
    if let Some((_, advice)) = value::decimal_comma(text) {
        return Err(ValueError::new("numbers with spaces between them", text).with_help(advice));
    }
    let words = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
    let numbers: Vec<_> = words.map(number).collect::<Result<_, _>>()?;
    if numbers.len() <= COMPONENTS.len() { Ok(numbers) } else { Err(ValueError::new("at most four numbers", text)) }
}

fn is_called(attribute: Attribute<'_>, [stem, ending]: [&str; 2]) -> bool {
    let parts = attribute.name().split_at_checked(stem.len());
    parts.is_some_and(|(head, tail)| head.eq_ignore_ascii_case(stem) && tail.eq_ignore_ascii_case(ending))
}
