//! The types of settings, and their text.

use super::Hint;
use crate::Color;
use crate::value::{self, ValueError};
use crate::vfs::VirtualPath;

/// A type that a setting can have. Files hold only text.
pub trait ConfigValue: Sized {
    /// Reads the text.
    fn from_text(text: &str) -> Result<Self, ValueError>;

    /// Writes it.
    fn to_text(&self) -> String;

    /// The hint of a node that is declared with a default of this type.
    fn hint() -> Hint {
        Hint::Text
    }
}

impl ConfigValue for String {
    fn from_text(text: &str) -> Result<Self, ValueError> {
        Ok(text.to_owned())
    }

    fn to_text(&self) -> String {
        self.clone()
    }
}

/// `TRUE` or `FALSE`.
impl ConfigValue for bool {
    fn from_text(text: &str) -> Result<Self, ValueError> {
        value::boolean(text).map_err(|_| ValueError::new("`TRUE` or `FALSE`", text))
    }

    fn to_text(&self) -> String {
        if *self { "TRUE" } else { "FALSE" }.to_owned()
    }

    fn hint() -> Hint {
        Hint::CheckBox
    }
}

macro_rules! numbers {
    ($($type:ty: $parse:expr, $hint:path;)*) => {$(
        impl ConfigValue for $type {
            fn from_text(text: &str) -> Result<Self, ValueError> {
                $parse(text)
            }

            fn to_text(&self) -> String {
                self.to_string()
            }

            fn hint() -> Hint {
                $hint(Self::MIN.into()..=Self::MAX.into())
            }
        }
    )*};
}

numbers! {
    i32: value::integer, Hint::whole_number;
    u32: value::unsigned, Hint::whole_number;
    f32: value::real, Hint::number;
    f64: double, Hint::number;
}

fn double(text: &str) -> Result<f64, ValueError> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.map_or_else(|| value::real(text).map(f64::from), Ok)
}

/// `(r,g,b,a)`, with three decimals.
impl ConfigValue for Color {
    fn from_text(text: &str) -> Result<Self, ValueError> {
        let inside = text.trim().strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
        let color = inside.filter(|inside| inside.contains(',')).and_then(|inside| value::color(inside).ok());
        color
            .ok_or_else(|| ValueError::new("a colour such as `(1.000,0.500,0.000,1.000)`", text).suspecting_comma(text))
    }

    fn to_text(&self) -> String {
        format!("({:.3},{:.3},{:.3},{:.3})", self.r, self.g, self.b, self.a)
    }

    fn hint() -> Hint {
        Hint::Color
    }
}

impl ConfigValue for VirtualPath {
    fn from_text(text: &str) -> Result<Self, ValueError> {
        text.parse::<Self>().map_err(|error| ValueError::new("a virtual path", text).with_help(error.to_string()))
    }

    fn to_text(&self) -> String {
        self.to_string()
    }

    fn hint() -> Hint {
        Hint::File
    }
}
