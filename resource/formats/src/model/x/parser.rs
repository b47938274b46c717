//! Objects, references and the values that many objects have.

use kulisse_resource::glam::{Affine3A, Mat4, Vec3};
use kulisse_resource::{Code, Diagnostic, LoadContext, Location};

use super::tokens::{Token, Tokens};
use super::{Result, corrupt};

/// A name as the file spells it. Decoded, two in a foreign code page might look alike.
#[derive(Clone, Debug, Default)]
pub(super) struct Name {
    pub(super) bytes: Vec<u8>,
    pub(super) at: usize,
}

impl Name {
    pub(super) fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into_owned()
    }
}

/// An object whose brace has just been opened.
pub(super) struct Object {
    /// Its template, in lower case.
    pub(super) kind: Vec<u8>,
    /// It stands where the object does.
    pub(super) name: Name,
    pub(super) guid: Option<Vec<u8>>,
}

pub(super) enum Item {
    Object(Object),
    Reference(Name),
}

pub(super) struct Parser<'p, 'c, T> {
    pub(super) tokens: T,
    pub(super) context: &'p mut LoadContext<'c>,
    /// The faults that are only reported once.
    warned: Vec<&'static str>,
}

impl<'a, 'p, 'c, T: Tokens<'a>> Parser<'p, 'c, T> {
    pub(super) fn new(tokens: T, context: &'p mut LoadContext<'c>) -> Self {
        Self { tokens, context, warned: Vec::new() }
    }

    pub(super) fn here(&self) -> Location {
        self.tokens.places().at(self.tokens.start())
    }

    /// Whether a fault of this name is new.
    pub(super) fn is_first(&mut self, fault: &'static str) -> bool {
        let is_new = !self.warned.contains(&fault);
        self.warned.extend(is_new.then_some(fault));
        is_new
    }

    #[cold]
    pub(super) fn warn_once(&mut self, message: &'static str) {
        if self.is_first(message) {
            self.context.report(Diagnostic::warning(Code::BAD_VALUE, message).at(self.here()));
        }
    }

    /// The next child of the object that begins at `parent`, or of the file; `None` after the last.
    pub(super) fn child(&mut self, parent: Option<usize>) -> Result<Option<Item>> {
        let (mut words, mut at) = (Vec::new(), 0);
        loop {
            match (self.tokens.token()?, parent) {
                (Token::Word([b'0'..=b'9' | b'-' | b'+' | b'.', ..]) | Token::Value, _) if words.is_empty() => {
                    self.tokens.decimal_comma().map_or(Ok(()), Err)?;
                    self.warn_once(
                        "there are more values than the counts call for, and those from here on are ignored",
                    );
                }
                (Token::Word(word), _) => {
                    at = if words.is_empty() { self.tokens.start() } else { at };
                    words.push(word);
                }
                (Token::Open, _) if words.is_empty() => {
                    return self.reference().map(|name| Some(Item::Reference(name)));
                }
                (Token::Open, _) => {
                    let (kind, name) = (words[0].to_ascii_lowercase(), Name { bytes: words[1..].join(&b' '), at });
                    return Ok(Some(Item::Object(Object { kind, name, guid: self.tokens.guid().map(<[u8]>::to_vec) })));
                }
                _ if !words.is_empty() => {
                    let message = format!("a `{{` should follow `{}`", String::from_utf8_lossy(words[0]));
                    return Err(corrupt(message).at(self.tokens.places().at(at)));
                }
                (Token::Close, Some(_)) | (Token::End, None) => return Ok(None),
                (Token::End, Some(start)) => return Err(self.unclosed(start)),
                _ => self.warn_once("this `}` closes nothing"),
            }
        }
    }

    /// Gives each child object of `parent` to `read`, which reads it to its end or else says `false` to have it skipped.
    pub(super) fn children(
        &mut self,
        parent: &Object,
        mut read: impl FnMut(&mut Self, &Object) -> Result<bool>,
    ) -> Result<()> {
        while let Some(item) = self.child(Some(parent.name.at))? {
            if let Item::Object(object) = item
                && !read(self, &object)?
            {
                self.skip(&object)?;
            }
        }
        Ok(())
    }

    /// Ends an object whose values have been read.
    pub(super) fn close(&mut self, object: &Object) -> Result<()> {
        self.children(object, |_, _| Ok(false))
    }

    /// Passes over whatever is left of an object.
    pub(super) fn skip(&mut self, object: &Object) -> Result<()> {
        let mut depth = 1_usize;
        while depth > 0 {
            self.tokens.skip_values();
            match self.tokens.token()? {
                Token::Open => depth += 1,
                Token::Close => depth -= 1,
                Token::End => return Err(self.unclosed(object.name.at)),
                _ => {}
            }
        }
        Ok(())
    }

    /// A count of things with at least `values` values each, which the file must have room for.
    #[inline]
    pub(super) fn count(&mut self, what: &str, values: usize) -> Result<usize> {
        let count = self.tokens.integer()? as usize;
        if count.saturating_mul(values) > self.tokens.most_values() {
            return Err(corrupt(format_args!("the rest of the file is too short for {count} {what}")).at(self.here()));
        }
        Ok(count)
    }

    /// A count, and that many things.
    #[inline]
    pub(super) fn list<V>(
        &mut self,
        what: &str,
        values: usize,
        mut read: impl FnMut(&mut Self) -> Result<V>,
    ) -> Result<Vec<V>> {
        let count = self.count(what, values)?;
        let mut list = Vec::with_capacity(count);
        for _ in 0..count {
            list.push(read(self)?);
        }
        Ok(list)
    }

    /// One of `count` things.
    #[inline(always)]
    pub(super) fn index(&mut self, what: &str, count: usize) -> Result<u32> {
        let index = self.tokens.integer()?;
        if (index as usize) < count { Ok(index) } else { Err(self.out_of_range(what, index, count)) }
    }

    #[inline(always)]
    pub(super) fn reals<const N: usize>(&mut self) -> Result<[f32; N]> {
        let mut reals = [0.0; N];
        for real in &mut reals {
            match self.tokens.real()? {
                number if number.is_finite() => *real = number,
                _ => self.warn_once("the number is not finite, so it reads as 0, as do any more of its kind"),
            }
        }
        Ok(reals)
    }

    #[inline(always)]
    pub(super) fn vector(&mut self) -> Result<Vec3> {
        self.reals().map(mirrored)
    }

    /// Rows for row vectors are columns for column vectors, so only the hand changes.
    pub(super) fn matrix(&mut self) -> Result<Affine3A> {
        let mut elements = self.reals()?;
        [2, 6, 14, 8, 9].into_iter().for_each(|index| elements[index] *= -1.0);
        Ok(Affine3A::from_mat4(Mat4::from_cols_array(&elements)))
    }

    pub(super) fn string(&mut self) -> Result<Name> {
        Ok(Name { bytes: self.tokens.string()?.to_vec(), at: self.tokens.start() })
    }

    fn reference(&mut self) -> Result<Name> {
        let (at, mut words) = (self.tokens.start(), Vec::new());
        let guid = self.tokens.guid();
        loop {
            match self.tokens.token()? {
                Token::Word(word) => words.push(word),
                Token::Close if words.is_empty() => {
                    return Ok(Name { bytes: guid.unwrap_or_default().to_ascii_lowercase(), at });
                }
                Token::Close => return Ok(Name { bytes: words.join(&b' '), at }),
                _ => return Err(corrupt("this reference is no name in braces").at(self.tokens.places().at(at))),
            }
        }
    }

    fn unclosed(&self, start: usize) -> Diagnostic {
        corrupt("the file ends before this object is closed").at(self.tokens.places().at(start))
    }

    #[cold]
    fn out_of_range(&self, what: &str, index: u32, count: usize) -> Diagnostic {
        corrupt(format_args!("the index {index} is out of range, for there are {count} {what}")).at(self.here())
    }
}

/// From the file's left-handed axes to ours.
#[inline(always)]
pub(super) fn mirrored([x, y, z]: [f32; 3]) -> Vec3 {
    Vec3::new(x, y, -z)
}
