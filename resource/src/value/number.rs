//! Booleans, integers, reals and angles.

use super::{ValueError, hexadecimal, strip_suffix_in_any_case};

/// `true`, `yes`, `on` or an integer other than 0; `false`, `no`, `off` or 0. In any case.
pub fn boolean(text: &str) -> Result<bool, ValueError> {
    let text = text.trim();
    let is = |words: [&str; 3]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    if is(["true", "yes", "on"]) {
        Ok(true)
    } else if is(["false", "no", "off"]) {
        Ok(false)
    } else {
        text.parse::<i64>().map(|number| number != 0).map_err(|_| ValueError::new("`yes` or `no`", text))
    }
}

/// A decimal integer, which may have an exponent. `1.000` is none, since it may mean a thousand.
pub fn whole_number(text: &str) -> Option<i64> {
    const MOST_EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
    let is_whole = |number: &f64| text.contains(['e', 'E']) && number.fract() == 0.0 && number.abs() <= MOST_EXACT;
    text.trim().parse().ok().or_else(|| text.trim().parse().ok().filter(is_whole).map(|number| number as i64))
}

/// A signed decimal integer of 32 bits.
pub fn integer(text: &str) -> Result<i32, ValueError> {
    narrowed(text, "a whole number from -2147483648 to 2147483647")
}

/// An unsigned decimal integer of 32 bits.
pub fn unsigned(text: &str) -> Result<u32, ValueError> {
    narrowed(text, "a whole number from 0 to 4294967295")
}

/// 32 bits, written as a decimal integer of either sign, as `0xFF` or as `FFh`.
pub fn bit_mask(text: &str) -> Result<u32, ValueError> {
    let text = text.trim();
    let digits = text.strip_prefix("0x").or(text.strip_prefix("0X")).or(strip_suffix_in_any_case(text, "h"));
    match digits {
        Some(digits) => hexadecimal(digits),
        None => text.parse().ok().or(text.parse().ok().map(i32::cast_unsigned)),
    }
    .ok_or_else(|| ValueError::new("a 32-bit mask such as `5`, `0xFF` or `FFh`", text))
}

/// A finite number with `.` as its decimal separator.
pub fn real(text: &str) -> Result<f32, ValueError> {
    finite(text).ok_or_else(|| ValueError::new("a finite number", text).suspecting_comma(text))
}

/// A real with the unit `deg`, `d`, `rad` or `r`, as radians. No unit means radians.
pub fn angle(text: &str) -> Result<f32, ValueError> {
    let text = text.trim();
    let without = |units: [&str; 2]| units.iter().find_map(|unit| strip_suffix_in_any_case(text, unit));
    // "rad" ends in "d", so radians are tried first.
    let (number, in_degrees) = match without(["rad", "r"]) {
        Some(number) => (number, false),
        None => without(["deg", "d"]).map_or((text, false), |number| (number, true)),
    };
    let value = finite(number)
        .ok_or_else(|| ValueError::new("an angle such as `90deg` or `1.57rad`", text).suspecting_comma(number))?;
    Ok(if in_degrees { f64::from(value).to_radians() as f32 } else { value })
}

pub(super) fn finite(text: &str) -> Option<f32> {
    text.trim().parse().ok().filter(|value: &f32| value.is_finite())
}

fn narrowed<T: TryFrom<i64>>(text: &str, expected: &str) -> Result<T, ValueError> {
    let number = whole_number(text).and_then(|number| number.try_into().ok());
    number.ok_or_else(|| ValueError::new(expected, text).suspecting_comma(text))
}

#[cfg(test)]
mod tests {
    use std::f32::consts::{FRAC_PI_2, PI};

    use super::*;

    #[test]
    fn booleans_have_many_spellings() {
        for text in ["true", "YES", " On ", "1", "-7"] {
            assert_eq!(boolean(text), Ok(true), "{text}");
        }
        for text in ["False", "no", "OFF", "0"] {
            assert_eq!(boolean(text), Ok(false), "{text}");
        }
        assert!(boolean("").is_err() && boolean("maybe").is_err() && boolean("0.5").is_err());
    }

    #[test]
    fn integers_span_32_bits() {
        assert_eq!(integer(" -2147483648"), Ok(i32::MIN));
        assert!(integer("2147483648").is_err() && integer("1.5").is_err() && unsigned("-1").is_err());
        assert_eq!([integer("-2E+03"), integer("1.5e1")], [Ok(-2000), Ok(15)]);
        assert!(["1.000", "1e-1", "1e10", "1e400"].iter().all(|text| integer(text).is_err()));
        for text in ["0xFFFFFFFF", "ffffffffH", "4294967295", "-1"] {
            assert_eq!(bit_mask(text), Ok(u32::MAX), "{text}");
        }
        assert!(bit_mask("0x+1").is_err() && bit_mask("h").is_err());
    }

    #[test]
    fn reals_are_finite() {
        assert_eq!(real(" 1e-07\t"), Ok(1e-7));
        assert_eq!(real("-0"), Ok(0.0));
        for text in ["NaN", "nan", "inf", "-infinity", "1e39", "", "1 2", "1f"] {
            assert!(real(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_decimal_comma_is_named() {
        assert!(real("1,5").unwrap_err().help().unwrap().contains("`1.5`"));
        assert!(angle("22,5deg").unwrap_err().help().unwrap().contains("decimal comma"));
    }

    #[test]
    fn angles_are_radians_unless_they_say_otherwise() {
        for (text, radians) in
            [("90deg", FRAC_PI_2), ("180 DEG", PI), ("-90d", -FRAC_PI_2), ("2rad", 2.0), ("2 R", 2.0)]
        {
            assert_eq!(angle(text), Ok(radians), "{text}");
        }
        assert_eq!(angle("90"), Ok(90.0));
        for text in ["deg", "infdeg", "NaNrad", "90°", "90grad"] {
            assert!(angle(text).is_err(), "{text}");
        }
    }
}
