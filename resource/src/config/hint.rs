//! The control that edits a setting, and the values that it lets through.

use std::ops::RangeInclusive;

use super::ConfigValue;
use crate::Color;
use crate::value::{self, ValueError};

/// How a setting is shown, and what it may be.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Hint {
    /// No control; any text.
    None,
    /// One of these labels, stored as it is. Its index is accepted too.
    Labels(Vec<String>),
    /// One of these labels, stored as its index. The label is accepted too.
    Index(Vec<String>),
    /// Any text.
    Text,
    /// A number within limits, typed in.
    Number {
        /// The least and the most.
        limits: RangeInclusive<f64>,
        /// Whether it has no fraction.
        is_whole: bool,
    },
    /// A number within limits, on a slider.
    Range(RangeInclusive<f64>),
    /// A colour.
    Color,
    /// The path of a file.
    File,
    /// The path of a folder.
    Folder,
    /// The path of an image.
    Image,
    /// `TRUE` or `FALSE`.
    CheckBox,
    /// A control that the application has under this name; any text.
    Custom(String),
}

impl Hint {
    /// [`Hint::Labels`].
    pub fn labels(labels: &[&str]) -> Self {
        Self::Labels(labels.iter().map(|&label| label.to_owned()).collect())
    }

    /// [`Hint::Index`].
    pub fn index(labels: &[&str]) -> Self {
        Self::Index(labels.iter().map(|&label| label.to_owned()).collect())
    }

    /// [`Hint::Number`] with a fraction.
    pub const fn number(limits: RangeInclusive<f64>) -> Self {
        Self::Number { limits, is_whole: false }
    }

    /// [`Hint::Number`] without one.
    pub const fn whole_number(limits: RangeInclusive<f64>) -> Self {
        Self::Number { limits, is_whole: true }
    }

    /// The text to store for `text`, or why it will not do.
    pub fn admit(&self, text: &str) -> Result<String, ValueError> {
        if text.contains(|c: char| c < ' ' && !"\t\n\r".contains(c) || matches!(c, '\u{fffe}' | '\u{ffff}')) {
            return Err(ValueError::new("text without control characters", text));
        }
        match self {
            Self::Labels(labels) => return self.position_of(text).map(|index| labels[index].clone()),
            Self::Index(_) => return self.position_of(text).map(|index| index.to_string()),
            Self::Number { limits, is_whole } => check_number(text, limits, *is_whole)?,
            Self::Range(limits) => check_number(text, limits, false)?,
            Self::Color => _ = Color::from_text(text)?,
            Self::CheckBox => _ = bool::from_text(text)?,
            Self::None | Self::Text | Self::File | Self::Folder | Self::Image | Self::Custom(_) => {}
        }
        Ok(text.to_owned())
    }

    pub(super) fn position_of(&self, text: &str) -> Result<usize, ValueError> {
        let (Self::Labels(labels) | Self::Index(labels)) = self else {
            return value::unsigned(text).map(|index| index as usize);
        };
        let names: Vec<_> = labels.iter().map(String::as_str).collect();
        let by_label = names.iter().position(|label| *label == text).map_or_else(|| value::one_of(text, &names), Ok);
        // Labels may be numbers themselves, so the stored form has the first say.
        match text.trim().parse().ok().filter(|&index| index < labels.len()) {
            Some(index) if matches!(self, Self::Index(_)) || by_label.is_err() => Ok(index),
            _ => by_label,
        }
    }
}

fn check_number(text: &str, limits: &RangeInclusive<f64>, is_whole: bool) -> Result<(), ValueError> {
    let number = f64::from_text(text)?;
    if is_whole && value::whole_number(text).is_none() {
        return Err(ValueError::new("a whole number", text));
    }
    let expected = || format!("a number from {} to {}", limits.start(), limits.end());
    limits.contains(&number).then_some(()).ok_or_else(|| ValueError::new(expected(), text))
}
