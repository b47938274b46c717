//! Reads the plain numbers that make up nearly all of a text file, eight digits at a time and without a branch for each.

const ONES: u64 = u64::MAX / 255;
const TENS: [u32; 9] = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000];

/// Up to eight leading digits, and how many they are. Within the last eight bytes of a file it finds none.
#[inline(always)]
pub(super) fn whole(text: &[u8]) -> (u32, usize) {
    let bytes = text.first_chunk().map_or(0, |chunk| u64::from_le_bytes(*chunk)) ^ (0x30 * ONES);
    // A carry only spoils the bytes after the first that is no digit.
    let others = (bytes.wrapping_add(0x76 * ONES) | bytes) & (0x80 * ONES);
    let length = others.trailing_zeros() / 8;
    let digits = bytes.unbounded_shl(64 - 8 * length);
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    ((fours.wrapping_mul(10_000) + (fours >> 32)) as u32, length as usize)
}

/// A leading number such as `-12.345`, with at most eight digits on either side, and what follows it.
#[inline(always)]
pub(super) fn decimal(text: &[u8]) -> Option<(f32, &[u8])> {
    let is_negative = text.first() == Some(&b'-');
    let text = &text[usize::from(is_negative)..];
    let (units, length) = whole(text);
    let text = text[length..].strip_prefix(b".")?;
    let (fraction, length) = Some(whole(text)).filter(|it| it.1 > 0)?;
    let scale = f64::from(TENS[length]);
    let size = ((f64::from(units) * scale + f64::from(fraction)) / scale) as f32;
    Some((f32::from_bits(size.to_bits() | u32::from(is_negative) << 31), &text[length..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_agree_with_the_standard_library() {
        for number in (0..20_000_u32).map(|it| it.wrapping_mul(2_654_435_761)) {
            let (units, places) = (number % TENS[number as usize % 9], 1 + number as usize / 9 % 8);
            let sign = ["", "-"][number as usize / 72 % 2];
            let written = format!("{sign}{units}.{:0places$}", number / 7 % TENS[places]);
            let line = [written.as_bytes(), b";\xff,     "].concat();
            assert_eq!(decimal(&line), Some((written.parse().unwrap(), &line[written.len()..])), "{written}");
            assert_eq!(whole(&line[sign.len()..]), (units, units.to_string().len()));
        }
        for other in ["1.#QNAN0       ", "12;            ", "123456789.5        ", "1.5", "-", ""] {
            assert_eq!(decimal(other.as_bytes()), None, "{other}");
        }
    }
}
