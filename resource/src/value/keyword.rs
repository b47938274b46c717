//! Enumerations, written as upper-case words.

use kulisse_animation::RotationOrder;

use super::ValueError;
use crate::suggest;

/// An enum whose values are written as words. [`keywords!`](crate::keywords) declares one.
pub trait Keyword: Copy + PartialEq + 'static {
    /// The words, in the order of [`Keyword::VALUES`].
    const NAMES: &'static [&'static str];
    /// The values.
    const VALUES: &'static [Self];

    /// The word for this value.
    fn keyword(self) -> &'static str {
        Self::VALUES.iter().zip(Self::NAMES).find(|(value, _)| **value == self).map_or("", |(_, name)| name)
    }
}

/// Declares an enum together with its [`Keyword`](crate::value::Keyword) spelling, which it adds to the documentation.
///
/// ```
/// kulisse_resource::keywords! {
///     /// Which way a wheel turns.
///     pub enum Spin {
///         /// To the left.
///         Left = "LEFT",
///         /// To the right.
///         Right = "RIGHT",
///     }
/// }
/// assert_eq!(kulisse_resource::value::keyword("right"), Ok(Spin::Right));
/// ```
#[macro_export]
macro_rules! keywords {
    ($($(#[$meta:meta])* $visibility:vis enum $name:ident {
        $($(#[$variant_meta:meta])* $variant:ident = $word:literal),* $(,)?
    })*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $(#[$meta])*
        $visibility enum $name {
            $($(#[$variant_meta])* #[doc = concat!(" Spelt `", $word, "`.")] $variant),*
        }

        impl $crate::value::Keyword for $name {
            const NAMES: &'static [&'static str] = &[$($word),*];
            const VALUES: &'static [Self] = &[$(Self::$variant),*];
        }
    )*};
}

/// A value of `K`, in any case.
pub fn keyword<K: Keyword>(text: &str) -> Result<K, ValueError> {
    one_of(text, K::NAMES).map(|index| K::VALUES[index])
}

/// The position of `text` among `names`, in any case.
pub fn one_of(text: &str, names: &[&str]) -> Result<usize, ValueError> {
    let text = text.trim();
    names.iter().position(|name| name.eq_ignore_ascii_case(text)).ok_or_else(|| {
        let help = match suggest(text, names.iter().copied()) {
            Some(name) => format!("did you mean `{name}`?"),
            None => format!("the choices are {}", names.join(", ")),
        };
        ValueError::new("a known keyword", text).with_help(help)
    })
}

impl Keyword for RotationOrder {
    const NAMES: &'static [&'static str] = &["ZYX", "ZXY", "YZX", "YXZ", "XZY", "XYZ"];
    const VALUES: &'static [Self] = Self::ALL;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_keyword_gets_a_suggestion_or_the_choices() {
        let names = ["READ_ONLY", "WRITE_ONLY"];
        assert_eq!(one_of(" write_only", &names), Ok(1));
        assert_eq!(one_of("READONLY", &names).unwrap_err().help(), Some("did you mean `READ_ONLY`?"));
        assert_eq!(one_of("BOTH", &names).unwrap_err().help(), Some("the choices are READ_ONLY, WRITE_ONLY"));
    }
}
