//! The syntax of values, as the patterns of XML Schema.

const REAL: &str = r"[+\-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+\-]?[0-9]+)?";
const INTEGER: &str = r"[+\-]?[0-9]+";
const HEXADECIMAL: &str = "[0-9a-fA-F]+";

/// How a value is written. Each also takes a blank value, and any that holds a `{parameter}`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Syntax {
    /// Anything.
    Text,
    /// Yes or no.
    Bool,
    /// A whole number.
    Integer,
    /// The same, or a hexadecimal one.
    BitMask,
    /// A number.
    Real,
    /// A number, with or without a unit.
    Angle,
    /// A colour.
    Color,
    /// One of these words, in any case.
    Keyword(&'static [&'static str]),
    /// Anything, but editors offer these words.
    Suggested(&'static [&'static str]),
    /// Values with commas between them.
    List(Box<Syntax>),
}

impl Syntax {
    /// The words that editors offer.
    pub fn words(&self) -> &'static [&'static str] {
        match self {
            Self::Bool => &["yes", "no"],
            Self::Keyword(words) | Self::Suggested(words) => words,
            Self::List(item) => item.words(),
            _ => &[],
        }
    }

    /// What a value must match, once its white space is collapsed; `None` if any will do.
    pub(super) fn pattern(&self) -> Option<String> {
        Some(match self {
            Self::Text | Self::Suggested(_) => return None,
            Self::Bool => format!("{}|{INTEGER}", in_any_case(&["yes", "no", "true", "false", "on", "off"])),
            Self::Integer => format!(r"{INTEGER}((\.[0-9]*)?[eE]{INTEGER})?"),
            Self::BitMask => format!("{INTEGER}|0[xX]{HEXADECIMAL}|{HEXADECIMAL}[hH]"),
            Self::Real => REAL.to_owned(),
            Self::Angle => format!("{REAL} ?({})?", in_any_case(&["deg", "d", "rad", "r"])),
            Self::Color => {
                let part = format!("({REAL} ?[fFiI]?|{HEXADECIMAL} ?[hH])");
                format!("{HEXADECIMAL}[hH]?|{part} ?, ?{part} ?, ?{part}( ?, ?{part})?")
            }
            // In a graph, `UNDEFINED` is as good as no attribute.
            Self::Keyword(words) => in_any_case(&[words, &["UNDEFINED"][..]].concat()),
            Self::List(item) => format!(r"\(none\)|({0})( ?, ?({0}))*", item.pattern()?),
        })
    }
}

/// The patterns have no flag for that.
fn in_any_case(words: &[&str]) -> String {
    let either = |character: char| match character {
        'a'..='z' | 'A'..='Z' => format!("[{}{}]", character.to_ascii_uppercase(), character.to_ascii_lowercase()),
        _ if r"\|.?*+(){}[]^-".contains(character) => format!(r"\{character}"),
        _ => character.to_string(),
    };
    words.iter().map(|word| word.chars().map(either).collect::<String>()).collect::<Vec<_>>().join("|")
}
