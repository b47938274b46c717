//! The binary encoding. Its lists of numbers pay no heed to where a member ends.

use super::tokens::{Places, Token, Tokens};
use super::{CUT_SHORT, HEADER_BYTES, Result, corrupt, damaged};

const NAME: u16 = 1;
const STRING: u16 = 2;
const INTEGER: u16 = 3;
const GUID: u16 = 5;
const INTEGERS: u16 = 6;
const FLOATS: u16 = 7;
const OPEN: u16 = 10;
const CLOSE: u16 = 11;
const COMMA: u16 = 19;
const SEMICOLON: u16 = 20;
const TEMPLATE: u16 = 31;

pub(super) struct Binary<'a> {
    places: &'a Places<'a>,
    rest: &'a [u8],
    start: usize,
    /// What is left of the last list, which ends where `rest` begins.
    list: &'a [u8],
    has_floats: bool,
    float_bytes: usize,
}

impl<'a> Binary<'a> {
    pub(super) fn new(places: &'a Places<'a>, float_bytes: usize) -> Self {
        Self { places, rest: &places.bytes[HEADER_BYTES..], start: 0, list: &[], has_floats: false, float_bytes }
    }

    fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        self.rest.split_off(..length).ok_or_else(|| damaged(".x", CUT_SHORT).at(self.places.at(self.start)))
    }

    /// The next token that is no separator, and its bytes.
    fn next(&mut self) -> Result<Option<(u16, &'a [u8])>> {
        loop {
            self.start = self.places.bytes.len() - self.rest.len();
            let Some(&[low, high]) = self.rest.split_off(..2) else { return Ok(None) };
            let token = u16::from_le_bytes([low, high]);
            let length = match token {
                COMMA | SEMICOLON => continue,
                INTEGER => 4,
                GUID => 16,
                NAME | STRING | INTEGERS | FLOATS => {
                    let count = u32::from_le(bytemuck::pod_read_unaligned(self.take(4)?)) as usize;
                    count.saturating_mul(match token {
                        FLOATS => self.float_bytes,
                        INTEGERS => 4,
                        _ => 1,
                    })
                }
                10..=18 | TEMPLATE | 40..=52 => 0,
                _ => return Err(corrupt(format_args!("{token} is no token")).at(self.places.at(self.start))),
            };
            return Ok(Some((token, self.take(length)?)));
        }
    }

    #[inline(always)]
    fn number(&mut self) -> Result<f64> {
        while self.list.is_empty() {
            self.next_list()?;
        }
        self.start = self.places.bytes.len() - self.rest.len() - self.list.len();
        let (number, rest) = match (self.list, self.has_floats.then_some(self.float_bytes)) {
            ([a, b, c, d, rest @ ..], None) => (u32::from_le_bytes([*a, *b, *c, *d]).into(), rest),
            ([a, b, c, d, rest @ ..], Some(4)) => (f32::from_le_bytes([*a, *b, *c, *d]).into(), rest),
            (list, _) => {
                list.split_first_chunk().map_or((0.0, &[][..]), |(bytes, rest)| (f64::from_le_bytes(*bytes), rest))
            }
        };
        self.list = rest;
        Ok(number)
    }

    #[inline(never)]
    fn next_list(&mut self) -> Result<()> {
        match self.next()? {
            Some((token @ (INTEGER | INTEGERS | FLOATS), list)) => {
                (self.list, self.has_floats) = (list, token == FLOATS)
            }
            other => {
                return Err(self.expected("a number", if other.is_some() { "none" } else { "the end of the file" }));
            }
        }
        Ok(())
    }
}

impl<'a> Tokens<'a> for Binary<'a> {
    fn places(&self) -> &'a Places<'a> {
        self.places
    }

    fn start(&self) -> usize {
        self.start
    }

    fn most_values(&self) -> usize {
        (self.list.len() + self.rest.len()) / 4
    }

    #[inline(always)]
    fn integer(&mut self) -> Result<u32> {
        let number = self.number()?;
        if self.has_floats { Err(self.expected("a whole number", "a float")) } else { Ok(number as u32) }
    }

    #[inline(always)]
    fn real(&mut self) -> Result<f32> {
        self.number().map(|number| number as f32)
    }

    fn string(&mut self) -> Result<&'a [u8]> {
        self.list = &[];
        self.next()?.filter(|it| it.0 == STRING).map(|it| it.1).ok_or_else(|| self.expected("a string", "none"))
    }

    fn guid(&mut self) -> Option<&'a [u8]> {
        self.rest.starts_with(&GUID.to_le_bytes()).then(|| self.next().ok()?.map(|it| it.1)).flatten()
    }

    fn token(&mut self) -> Result<Token<'a>> {
        if !std::mem::take(&mut self.list).is_empty() {
            return Ok(Token::Value);
        }
        loop {
            return Ok(match self.next()? {
                None => Token::End,
                Some((NAME, name)) => Token::Word(name),
                Some((TEMPLATE, _)) => Token::Word(b"template"),
                Some((OPEN, _)) => Token::Open,
                Some((CLOSE, _)) => Token::Close,
                Some((STRING | INTEGER | INTEGERS | FLOATS, [_, ..])) => Token::Value,
                Some(_) => continue,
            });
        }
    }
}
