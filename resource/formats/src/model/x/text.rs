//! The text encoding. It is read as bytes, since comments and names may be in any code page.

use std::ops::Range;

use kulisse_resource::{Diagnostic, value};

use super::tokens::{Places, Token, Tokens};
use super::{HEADER_BYTES, Result, corrupt, digits};

pub(super) struct Text<'a> {
    places: &'a Places<'a>,
    rest: &'a [u8],
    /// How much was left when the last token began.
    left_at_start: usize,
    /// From the first to the last real since a brace that has a comma and a digit right after it, but no plain point.
    doubtful: Option<Range<usize>>,
}

#[inline(always)]
fn is_blank(byte: u8) -> bool {
    byte <= b' ' || byte == b';' || byte == b','
}

#[inline(always)]
fn ends_word(rest: &[u8]) -> bool {
    rest.first().is_none_or(|&byte| is_blank(byte))
        || matches!(rest, [b'{' | b'}' | b'"' | b'<', ..] | [b'/', b'/', ..] | [0xC2, 0xA0, ..])
}

impl<'a> Text<'a> {
    pub(super) fn new(places: &'a Places<'a>) -> Self {
        Self { places, rest: &places.bytes[HEADER_BYTES..], left_at_start: places.bytes.len(), doubtful: None }
    }

    #[inline(always)]
    fn skip_blanks(&mut self) {
        let mut rest = self.rest;
        loop {
            match rest {
                [byte, tail @ ..] if is_blank(*byte) => rest = tail,
                [b'#', ..] | [b'/', b'/', ..] => rest = after_comment(rest),
                // A no-break space.
                [0xC2, 0xA0, tail @ ..] => rest = tail,
                _ => break,
            }
        }
        (self.rest, self.left_at_start) = (rest, rest.len());
    }

    fn word(&mut self) -> &'a [u8] {
        let length = (0..).find(|&length| ends_word(&self.rest[length..])).unwrap_or(0);
        self.rest.split_off(..length).unwrap_or_default()
    }

    /// What lies between the next byte and `closer`.
    fn enclosed(&mut self, closer: u8) -> Option<&'a [u8]> {
        let length = self.rest[1..].iter().position(|&byte| byte == closer)?;
        Some(&self.rest.split_off(..length + 2)?[1..=length])
    }

    #[inline(never)]
    fn other_real(&mut self) -> Result<f32> {
        match fast_float2::parse_partial(self.rest) {
            Ok((value, length)) if ends_word(&self.rest[length..]) => {
                self.rest = &self.rest[length..];
                if matches!(self.rest, [b',', b'0'..=b'9', ..]) {
                    self.doubtful = Some(self.doubtful.take().map_or(self.start(), |range| range.start)..self.start());
                }
                Ok(value)
            }
            _ => self.odd_number("a number").map(|number| number as f32),
        }
    }

    /// Any number that the quick ways do not read.
    #[cold]
    fn odd_number(&mut self, what: &str) -> Result<f64> {
        let word = self.word();
        match fast_float2::parse_partial::<f64, _>(word).map(|(value, length)| (value, &word[length..])) {
            // Old C runtimes print `1.#QNAN0` and `-1.#IND00`, and newer ones `-nan(ind)`.
            Ok((_, [b'#', b'A'..=b'Z', ..] | [b'(', ..])) => Ok(f64::NAN),
            Ok((value, [] | [b'f' | b'F'])) => Ok(value),
            Ok((value, comment @ [b'#', ..])) => {
                self.rest = after_comment(&self.places.bytes[self.start() + word.len() - comment.len()..]);
                Ok(value)
            }
            _ => Err(self.expected(what, &self.describe(word))),
        }
    }

    fn describe(&self, word: &[u8]) -> String {
        match (word, self.rest) {
            ([], []) => "the end of the file".to_owned(),
            ([], [next, ..]) => format!("`{}`", char::from(*next)),
            _ => format!("`{}`", String::from_utf8_lossy(&word[..word.len().min(40)])),
        }
    }
}

#[cold]
fn after_comment(rest: &[u8]) -> &[u8] {
    &rest[rest.iter().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(rest.len())..]
}

impl<'a> Tokens<'a> for Text<'a> {
    fn places(&self) -> &'a Places<'a> {
        self.places
    }

    fn start(&self) -> usize {
        self.places.bytes.len() - self.left_at_start
    }

    fn most_values(&self) -> usize {
        self.rest.len() / 2
    }

    #[inline(always)]
    fn integer(&mut self) -> Result<u32> {
        self.skip_blanks();
        let (first, length) = digits::whole(self.rest);
        let (mut value, mut rest) = (u64::from(first), &self.rest[length..]);
        while let ([digit @ b'0'..=b'9', tail @ ..], Ok(_)) = (rest, u32::try_from(value)) {
            (value, rest) = (value * 10 + u64::from(digit - b'0'), tail);
        }
        if let Ok(value) = value.try_into()
            && rest.len() < self.rest.len()
            && ends_word(rest)
        {
            self.rest = rest;
            return Ok(value);
        }
        let (what, number) = ("a whole number from 0", self.odd_number("a whole number")?);
        let fits = (0.0..=u32::MAX.into()).contains(&number) && number.fract() == 0.0;
        if fits { Ok(number as u32) } else { Err(self.expected(what, &format!("{number}"))) }
    }

    #[inline(always)]
    fn real(&mut self) -> Result<f32> {
        self.skip_blanks();
        match digits::decimal(self.rest) {
            Some((value, rest)) if ends_word(rest) => {
                self.rest = rest;
                Ok(value)
            }
            _ => self.other_real(),
        }
    }

    fn string(&mut self) -> Result<&'a [u8]> {
        self.skip_blanks();
        if !self.rest.starts_with(b"\"") {
            let word = self.word();
            return Err(self.expected("a string", &self.describe(word)));
        }
        self.enclosed(b'"').ok_or_else(|| corrupt("the string is never closed").at(self.places.at(self.start())))
    }

    fn guid(&mut self) -> Option<&'a [u8]> {
        self.skip_blanks();
        self.rest.starts_with(b"<").then(|| self.enclosed(b'>')).flatten().map(<[u8]>::trim_ascii)
    }

    fn token(&mut self) -> Result<Token<'a>> {
        while self.guid().is_some() {}
        let token = match self.rest.first() {
            None => return Ok(Token::End),
            Some(b'"') => return self.string().map(|_| Token::Value),
            Some(b'<') => return Err(corrupt("the GUID is never closed").at(self.places.at(self.start()))),
            Some(b'{') => Token::Open,
            Some(b'}') => Token::Close,
            Some(_) => return Ok(Token::Word(self.word())),
        };
        (self.rest, self.doubtful) = (&self.rest[1..], None);
        Ok(token)
    }

    fn decimal_comma(&mut self) -> Option<Diagnostic> {
        let (Range { start, end }, bytes) = (self.doubtful.take()?, self.places.bytes);
        let is_other = |byte: &u8| !byte.is_ascii_digit() && !b".,+-eE".contains(byte);
        let start = bytes[..start].iter().rposition(is_other).map_or(0, |at| at + 1);
        let end = bytes[end..].iter().position(is_other).map_or(bytes.len(), |length| end + length);
        let (offset, advice) = value::decimal_comma(&String::from_utf8_lossy(&bytes[start..end]))?;
        let error = corrupt("a comma divides values, and with this one they do not fit their counts");
        Some(error.at(self.places.at(start + offset)).with_help(advice))
    }

    fn skip_values(&mut self) {
        let is_plain = |byte: &u8| is_blank(*byte) || matches!(byte, b'0'..=b'9' | b'-' | b'.');
        let plain = &self.rest[..self.rest.iter().position(|byte| !is_plain(byte)).unwrap_or(self.rest.len())];
        self.rest = &self.rest[plain.iter().rposition(|&byte| is_blank(byte)).unwrap_or(0)..];
    }
}
