//! The dialect's words for the ends of each axis.

use crate::node::Align;

/// Declares the words of one axis, with those that all axes share.
macro_rules! alignments {
    ($($name:ident: $low:literal, $high:literal $(, $extra:ident = $word:literal)?;)*) => {$(
        kulisse_resource::keywords! {
            pub(super) enum $name {
                Low = $low,
                Center = "CENTER",
                High = $high,
                Negative = "NEGATIVE",
                Positive = "POSITIVE",
                $($extra = $word,)?
            }
        }

        impl From<$name> for Align {
            fn from(word: $name) -> Self {
                match word {
                    $name::Low | $name::Negative => Self::Low,
                    $name::High | $name::Positive => Self::High,
                    _ => Self::Center,
                }
            }
        }
    )*};
}

alignments! {
    Across: "LEFT", "RIGHT";
    Upward: "BOTTOM", "TOP";
    Outward: "BACK", "FRONT";
    OfLines: "BOTTOM", "TOP", BaseLine = "BASE_LINE";
}
