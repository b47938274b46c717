//! The syntax of attribute values: booleans, numbers, angles, colours, keywords and lists.
//!
//! White space around a value never matters. No parser returns NaN or an infinity.
//!
//! ```
//! # use kulisse_resource::{Color, value};
//! assert_eq!(value::boolean("Yes"), Ok(true));
//! assert_eq!(value::angle("180 deg"), Ok(std::f32::consts::PI));
//! assert_eq!(value::color("FF0000h"), Ok(Color::rgb(1.0, 0.0, 0.0)));
//! assert_eq!(value::list("1, 2", value::integer), Ok(vec![1, 2]));
//! assert!(value::real("NaN").is_err());
//! ```

mod color;
mod comma;
mod keyword;
mod number;

pub use color::color;
pub use comma::decimal_comma;
pub use keyword::{Keyword, keyword, one_of};
pub use number::{angle, bit_mask, boolean, integer, real, unsigned, whole_number};

use crate::{Code, Diagnostic};

/// Why a text is not a value of the wanted type.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected}, found `{found}`")]
pub struct ValueError {
    expected: String,
    found: String,
    help: Option<String>,
}

impl ValueError {
    /// `expected` completes "expected ...", as in "a finite number".
    pub fn new(expected: impl Into<String>, found: &str) -> Self {
        const SHOWN: usize = 60;
        let cut = found.floor_char_boundary(SHOWN);
        let found = format!("{}{}", &found[..cut], if cut < found.len() { "…" } else { "" });
        Self { expected: expected.into(), found, help: None }
    }

    /// Says what to try. `None` changes nothing.
    #[must_use]
    pub fn with_help(self, help: impl Into<Option<String>>) -> Self {
        Self { help: help.into().or(self.help), ..self }
    }

    /// Names a [`decimal_comma`] in `text` as the likely cause. Without one nothing changes.
    #[must_use]
    pub fn suspecting_comma(self, text: &str) -> Self {
        self.with_help(decimal_comma(text).map(|(_, advice)| advice))
    }

    /// What to try.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// The error for the attribute called `attribute`, still without a location.
    pub fn into_diagnostic(self, attribute: &str) -> Diagnostic {
        Diagnostic::error(Code::BAD_VALUE, format!("bad value for `{attribute}`: {self}")).with_help(self.help)
    }
}

/// A comma-separated list of whatever `item` parses. A blank text is the empty list.
pub fn list<T>(text: &str, item: impl FnMut(&str) -> Result<T, ValueError>) -> Result<Vec<T>, ValueError> {
    if text.trim().is_empty() { Ok(Vec::new()) } else { text.split(',').map(str::trim).map(item).collect() }
}

fn strip_suffix_in_any_case<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (head, tail) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    tail.eq_ignore_ascii_case(suffix).then_some(head)
}

/// One to eight hexadecimal digits and nothing else; `from_str_radix` alone would take a sign.
fn hexadecimal(digits: &str) -> Option<u32> {
    let plain = digits.len() <= 8 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    u32::from_str_radix(digits, 16).ok().filter(|_| plain)
}
