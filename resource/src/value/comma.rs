//! Finds a number that was written with a decimal comma, in formats where commas also divide values.

/// Where `text` first seems to have a decimal comma, as in `0,25`, and the advice that names it.
///
/// That is two runs of digits around a comma, unless they are part of a longer list such as `1,0,0`.
///
/// ```
/// # use kulisse_resource::value::decimal_comma;
/// assert_eq!(decimal_comma("1 0,25 3").map(|(offset, _advice)| offset), Some(2));
/// assert_eq!(decimal_comma("1,0,25 3"), None);
/// ```
pub fn decimal_comma(text: &str) -> Option<(usize, String)> {
    let runs = text.split(|sign: char| !sign.is_alphanumeric() && !".,_+-".contains(sign));
    runs.filter(|run| run.contains(',')).find_map(|run| {
        let items = || std::iter::once("").chain(run.split(',')).chain([""]);
        let mut fours = items().zip(items().skip(1)).zip(items().skip(2).zip(items().skip(3)));
        let ((_, units), (fraction, _)) = fours.find(|&((before, units), (fraction, after))| {
            // No whole number begins with 0, so `1,000000,0,500000` is no list of four.
            let is_padded = fraction.starts_with('0') && fraction.len() > 1;
            is_whole(units) && is_fraction(fraction) && (is_padded || !is_whole(before) && !is_whole(after))
        })?;
        let advice = format!(
            "if `{units},{fraction}` is one number, write a point instead of the decimal comma: `{units}.{fraction}`"
        );
        Some((units.as_ptr().addr() - text.as_ptr().addr(), advice))
    })
}

fn is_whole(item: &str) -> bool {
    item.parse::<i64>().is_ok()
}

/// It may have an exponent, or the suffix of C.
fn is_fraction(item: &str) -> bool {
    let number = item.trim_end_matches(['f', 'F']);
    number.starts_with(|first: char| first.is_ascii_digit()) && !number.contains('.') && number.parse::<f32>().is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_decimal_comma_is_told_from_a_list() {
        for (text, offset, mended) in [
            ("-1,5e-3", 0, "`-1.5e-3`"),
            ("vec2(1.0, 0,5f)", 10, "`0.5f`"),
            ("0.0,0,25,0.0", 4, "`0.25`"),
            ("1,000000,0,500000", 0, "`1.000000`"),
        ] {
            assert!(decimal_comma(text).is_some_and(|(at, advice)| at == offset && advice.ends_with(mended)), "{text}");
        }
        for text in ["", ",", "1, 2", "1,0,0", "0,0,-1,0", "1.0,0.5", "1,0.5", "uv0,1", "255i,0i", "1,inf"] {
            assert_eq!(decimal_comma(text), None, "{text}");
        }
    }
}
