//! Changes to an input that mostly leave it readable, since there is no coverage to steer by.

use std::ops::Range;

use fastrand::Rng;

const NUMBERS: &str = "0 1 -1 2 7 255 256 65535 2147483647 -2147483648 4294967295 1e-45 1e-20 1e9 1e19 3e38 -3e38";
/// Each of the last four takes several bytes.
const SIGNS: &str = "\0\n \"#$&'()*,-./:;<=>[\\]{}é\u{a0}\u{feff}🎭";
const WHOLE_WORDS: [u32; 9] = [0, 1, 2, 6, 255, 0xFFFF, 0x7FFF_FFFF, 0x8000_0000, u32::MAX];
const REAL_WORDS: [f32; 6] = [-1.0, 1e-40, 1e19, f32::MAX, f32::INFINITY, f32::NAN];

/// The seed after one to four changes.
pub(super) fn mutated(seed: &[u8], rng: &mut Rng) -> Vec<u8> {
    let (mut input, is_text) = (seed.to_vec(), !seed.contains(&0));
    for _ in 0..rng.u8(1..=4) {
        let change = if is_text { of_text(&input, rng) } else { of_bytes(&input, rng) };
        if let Some((range, replacement)) = change {
            input.splice(range, replacement);
        }
    }
    input
}

/// A range, and what takes its place.
type Change = (Range<usize>, Vec<u8>);

fn of_text(text: &[u8], rng: &mut Rng) -> Option<Change> {
    let tokens = runs(text, |a, b| [a, b].iter().all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(byte)));
    let lines = runs(text, |before, _| before != b'\n');
    let mut beginning = |is_wanted: fn(&u8) -> bool| {
        rng.choice(Vec::from_iter(tokens.iter().filter(|token| is_wanted(&text[token.start])))).cloned()
    };
    let number = beginning(|first| first.is_ascii_digit() || *first == b'-');
    let (word, other_word) = (beginning(u8::is_ascii_alphabetic), beginning(u8::is_ascii_alphabetic));
    let (token, line) = (rng.choice(&tokens)?.clone(), rng.choice(&lines)?.clone());
    let sign = rng.choice(Vec::from_iter(SIGNS.chars()))?.to_string().into_bytes();
    Some(match rng.u8(..16) {
        0..8 => (number?, rng.choice(Vec::from_iter(NUMBERS.split(' ')))?.into()),
        8 | 9 => (word?, text[other_word?].to_vec()),
        10 => (token, Vec::new()),
        11 => (token.end..token.end, sign),
        12 => (line, Vec::new()),
        13 | 14 => (line.start..line.start, text[rng.choice(lines)?].to_vec()),
        _ => return of_bytes(text, rng),
    })
}

fn of_bytes(bytes: &[u8], rng: &mut Rng) -> Option<Change> {
    let at = rng.choice(0..bytes.len())?;
    let from = |start: usize, length: usize| start..bytes.len().min(start + length);
    // Not every format aligns its fields.
    let word = from(if rng.bool() { at } else { at & !3 }, 4);
    Some(match rng.u8(..16) {
        0..4 => (from(at, 1), vec![bytes[at] ^ (1 << rng.u8(..8))]),
        4..7 => (from(at, 1), vec![rng.choice([0, 1, 2, 0x7F, 0xFF])?]),
        7..10 => (word, rng.choice(WHOLE_WORDS)?.to_le_bytes().into()),
        10..13 => (word, rng.choice(REAL_WORDS)?.to_le_bytes().into()),
        13 => (word, bytes[from(rng.usize(..bytes.len()) & !3, 4)].to_vec()),
        14 => (from(at, rng.usize(..32)), bytes[from(rng.usize(..bytes.len()), rng.usize(..32))].to_vec()),
        _ => (at..bytes.len(), Vec::new()),
    })
}

/// The stretches of bytes that each belong with the one before.
fn runs(text: &[u8], belong: impl Fn(u8, u8) -> bool) -> Vec<Range<usize>> {
    let mut end = 0;
    let place = |run: &[u8]| {
        end += run.len();
        end - run.len()..end
    };
    text.chunk_by(|&a, &b| belong(a, b)).map(place).collect()
}
