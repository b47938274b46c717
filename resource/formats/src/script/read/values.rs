//! Reads the values of a property. Every fault but a decimal comma is a warning.

use std::ops::RangeInclusive;

use kulisse_resource::value::{self, Keyword};
use kulisse_resource::{Code, Color, Diagnostic, LoadContext};

use crate::script::syntax::{Object, Word};

pub(in crate::script) type Result<T> = std::result::Result<T, Diagnostic>;

const FLAGS: [(&str, bool); 8] = [
    ("on", true),
    ("off", false),
    ("true", true),
    ("false", false),
    ("yes", true),
    ("no", false),
    ("1", true),
    ("0", false),
];
/// Blocks for plug-ins of Ogre. They only refine what the rest of the script says.
const OF_PLUG_INS: [&str; 2] = ["rtshader_system", "texture_source"];

/// Hands over each property that is among the `known` names, which spaces divide.
pub(in crate::script) fn each_property<'a>(
    object: &'a Object,
    known: &str,
    context: &mut LoadContext<'_>,
    mut read: impl FnMut(&str, &mut Values<'a>) -> Result<()>,
) {
    for (name, rest) in object.properties.iter().filter_map(|property| property.split_first()) {
        let mut values = Values { name, rest };
        let outcome = if known.split(' ').any(|it| it == &**name) {
            read(name, &mut values).and_then(|()| values.end())
        } else {
            let warning = name.warning(Code::UNKNOWN_ATTRIBUTE, format!("`{}` has no property `{name}`", object.class));
            Err(warning.suggesting(name, known.split(' ')))
        };
        outcome.unwrap_or_else(|warning| context.report(warning));
    }
}

/// For an object that is none of those that are `known` in its place.
pub(in crate::script) fn pass_over(object: &Object, known: &[&str], context: &mut LoadContext<'_>) {
    let class = &object.class;
    if !OF_PLUG_INS.contains(&&**class) {
        let warning = class.warning(Code::UNKNOWN_TAG, format!("a block of `{class}` means nothing here"));
        context.report(warning.suggesting(class, known.iter().copied()));
    }
}

/// The values of a property that have not been read yet.
pub(in crate::script) struct Values<'a> {
    pub(in crate::script) name: &'a Word,
    rest: &'a [Word],
}

/// Scripts that were pasted from C have `1.0f`.
pub(super) fn number(word: &str) -> Option<f32> {
    word.strip_suffix('f').unwrap_or(word).parse().ok().filter(|number: &f32| number.is_finite())
}

/// A script with one decimal comma has more, and passing over them all would leave nothing as it was meant.
fn misfit(word: &Word, message: String) -> Diagnostic {
    match value::decimal_comma(word) {
        Some((_, advice)) => word.error(Code::BAD_VALUE, message).with_help(advice),
        None => word.warning(Code::BAD_VALUE, message),
    }
}

impl<'a> Values<'a> {
    pub(in crate::script) fn left(&self) -> usize {
        self.rest.len()
    }

    /// Takes all that is left.
    pub(in crate::script) fn skip(&mut self) -> &'a [Word] {
        std::mem::take(&mut self.rest)
    }

    fn end(&self) -> Result<()> {
        let surplus = |word: &Word| misfit(word, format!("`{word}` is more than `{}` takes", self.name));
        self.rest.first().map_or(Ok(()), |word| Err(surplus(word)))
    }

    /// Says that something else should come next.
    pub(in crate::script) fn expected(&self, what: &str) -> Diagnostic {
        let name = self.name;
        match self.rest.first() {
            Some(word) => misfit(word, format!("`{name}` takes {what} here, not `{word}`")),
            None => name.warning(Code::BAD_VALUE, format!("`{name}` lacks {what}")),
        }
    }

    /// Takes the next word if `read` makes something of it.
    pub(in crate::script) fn take<T>(&mut self, read: impl FnOnce(&'a Word) -> Option<T>) -> Option<T> {
        let (first, rest) = self.rest.split_first()?;
        read(first).inspect(|_| self.rest = rest)
    }

    pub(in crate::script) fn word(&mut self) -> Result<&'a Word> {
        self.take(Some).ok_or_else(|| self.expected("a name"))
    }

    /// All that is left, as one name.
    pub(in crate::script) fn text(&mut self) -> Result<String> {
        let first = self.word()?.to_string();
        Ok(self.skip().iter().fold(first, |text, word| text + " " + word))
    }

    pub(in crate::script) fn number(&mut self) -> Result<f32> {
        self.take(|word| number(word)).ok_or_else(|| self.expected("a number"))
    }

    pub(in crate::script) fn whole<T: TryFrom<u32> + Into<u32>>(&mut self, most: T) -> Result<T> {
        let most = most.into();
        let fitting = |word: &Word| value::unsigned(word).ok().filter(|&it| it <= most)?.try_into().ok();
        self.take(fitting).ok_or_else(|| self.expected(&format!("a whole number from 0 to {most}")))
    }

    pub(in crate::script) fn numbers(&mut self, count: RangeInclusive<usize>) -> Result<Vec<f32>> {
        (0..self.left().clamp(*count.start(), *count.end())).map(|_| self.number()).collect()
    }

    pub(in crate::script) fn array<const N: usize>(&mut self) -> Result<[f32; N]> {
        self.numbers(N..=N).map(|numbers| std::array::from_fn(|place| numbers[place]))
    }

    /// Three numbers, and a fourth unless that would leave fewer than `after`.
    pub(in crate::script) fn color(&mut self, after: usize) -> Result<Color> {
        let [r, g, b] = self.array()?;
        Ok(Color::rgba(r, g, b, if self.left() > after { self.number()? } else { 1.0 }))
    }

    pub(in crate::script) fn flag(&mut self) -> Result<bool> {
        self.optional(&FLAGS).ok_or_else(|| self.expected("`on` or `off`"))
    }

    pub(in crate::script) fn optional<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        self.take(|word| choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|choice| choice.1))
    }

    pub(in crate::script) fn choice<T: Copy>(&mut self, choices: &[(&str, T)]) -> Result<T> {
        self.optional(choices).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|choice| choice.0).collect();
            let warning = self.expected("a keyword").with_help(format!("the choices are {}", names.join(", ")));
            warning.suggesting(self.rest.first().map_or("", |word| word), names)
        })
    }

    pub(in crate::script) fn keyword<K: Keyword>(&mut self) -> Result<K> {
        self.choice(&Vec::from_iter(K::NAMES.iter().copied().zip(K::VALUES.iter().copied())))
    }
}
