//! Colours, as lists of components or packed into one hexadecimal number.

use super::number::finite;
use super::{ValueError, decimal_comma, hexadecimal, strip_suffix_in_any_case};
use crate::Color;

/// Three or four components in the order R, G, B, A, or one packed number in the order A, R, G, B.
///
/// A component is a real (`0.5`, `0.5f`), a byte (`128i`) or a hexadecimal byte (`80h`). A packed number with
/// six digits or fewer has no alpha. A missing alpha is 1.
pub fn color(text: &str) -> Result<Color, ValueError> {
    let color = if text.contains(',') { components(text) } else { packed(text.trim()) };
    // `1, 0,5, 0` has three components to the eye, and four by its commas.
    color.filter(|_| text.split_whitespace().count() < 3 || decimal_comma(text).is_none()).ok_or_else(|| {
        let forms = "write `1f, 0.5f, 0f`, `255i, 128i, 0i, 255i`, `FF8000h` (RGB) or `FFFF8000h` (ARGB)";
        ValueError::new("a colour", text).with_help(forms.to_owned()).suspecting_comma(text)
    })
}

fn packed(text: &str) -> Option<Color> {
    let digits = strip_suffix_in_any_case(text, "h").unwrap_or(text);
    let [a, r, g, b] = hexadecimal(digits)?.to_be_bytes().map(unit);
    Some(Color::rgba(r, g, b, if digits.len() > 6 { a } else { 1.0 }))
}

fn components(text: &str) -> Option<Color> {
    let mut parts = text.split(',').map(|part| component(part.trim()));
    let color = Color::rgba(parts.next()??, parts.next()??, parts.next()??, parts.next().unwrap_or(Some(1.0))?);
    parts.next().is_none().then_some(color)
}

fn component(text: &str) -> Option<f32> {
    if let Some(digits) = strip_suffix_in_any_case(text, "h") {
        u8::try_from(hexadecimal(digits.trim_end())?).ok().map(unit)
    } else if let Some(digits) = strip_suffix_in_any_case(text, "i") {
        digits.trim_end().parse().ok().map(unit)
    } else {
        finite(strip_suffix_in_any_case(text, "f").unwrap_or(text))
    }
}

fn unit(byte: u8) -> f32 {
    f32::from(byte) / 255.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_gives_the_same_colour() {
        let expected = Color::rgb(0.0, 128.0 / 255.0, 191.0 / 255.0);
        for text in ["0i, 128i, 191i, 255i", "0h,80h,BFh,FFh", "0f, 80H, 191I", "FF0080BFh", " 0080bfh ", "FF0080BF"] {
            assert_eq!(color(text), Ok(expected), "{text}");
        }
    }

    #[test]
    fn the_digit_count_decides_about_alpha() {
        assert_eq!(color("000080BFh").unwrap().a, 0.0);
        assert_eq!(color("0080BFh").unwrap().a, 1.0);
    }

    #[test]
    fn reals_in_a_list_are_neither_hexadecimal_nor_clamped() {
        assert_eq!(color("1f, 255, -0.5f, 0.25"), Ok(Color::rgba(1.0, 255.0, -0.5, 0.25)));
    }

    #[test]
    fn malformed_colours_are_refused() {
        for text in
            ["", "red", "1,1", "1,1,1,1,1", "256i,0i,0i", "100h,0h,0h", "NaN,0,0", "inf,0,0", "123456789h", "1,1,1,"]
        {
            assert!(color(text).is_err(), "{text}");
        }
    }
}
