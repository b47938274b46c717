//! The arithmetic between braces.

use std::fmt;

/// Brackets, signs and conditions within each other.
const DEEPEST: u32 = 64;
/// From the loosest to the tightest. Within a level, an operator comes before any that it begins with.
const LEVELS: [&[&str]; 6] = [&["||"], &["&&"], &["==", "!="], &["<=", ">=", "<", ">"], &["+", "-"], &["*", "/", "%"]];

/// A truth is the number 1 or 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Term<'a> {
    Number(f64),
    Text(&'a str),
}

impl<'a> Term<'a> {
    /// The value of a parameter.
    pub(super) fn of(text: &'a str) -> Self {
        let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
        let truth = || kulisse_resource::value::boolean(text).ok().map(f64::from);
        number.or_else(truth).map_or(Self::Text(text), Self::Number)
    }

    fn number(self) -> Result<f64, String> {
        match self {
            Self::Number(number) => Ok(number),
            Self::Text(text) => Err(with_comma_named(format!("`{text}` is not a number"), text)),
        }
    }
}

impl fmt::Display for Term<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            // Adding 0 turns -0 into 0.
            Self::Number(number) => (number + 0.0).fmt(f),
            Self::Text(text) => f.write_str(text),
        }
    }
}

/// The error is the cause, in words.
pub(super) fn evaluate<'a>(text: &'a str, parameter: &dyn Fn(&str) -> Option<Term<'a>>) -> Result<Term<'a>, String> {
    let mut reader = Reader { rest: text, parameter, depth: 0 };
    let is_done = |reader: &Reader<'_, '_>| reader.rest.trim().is_empty();
    let read = reader
        .conditional()
        .and_then(|it| if is_done(&reader) { Ok(it) } else { Err(reader.unexpected("an operator")) });
    read.map_err(|cause| with_comma_named(cause, text))?
}

fn with_comma_named(cause: String, text: &str) -> String {
    match kulisse_resource::value::decimal_comma(text) {
        Some((_, advice)) => format!("{cause}; {advice}"),
        None => cause,
    }
}

/// A value, or why there is none. That only matters if it is used, so `n != 0 ? 1 / n : 0` is sound.
type Outcome<'a> = Result<Term<'a>, String>;

struct Reader<'a, 'p> {
    rest: &'a str,
    parameter: &'p dyn Fn(&str) -> Option<Term<'a>>,
    depth: u32,
}

/// The errors of these methods are those of syntax.
impl<'a> Reader<'a, '_> {
    fn conditional(&mut self) -> Result<Outcome<'a>, String> {
        let condition = self.binary(0)?;
        if !self.takes("?") {
            return Ok(condition);
        }
        let yes = self.nested(Self::conditional)?;
        self.expect(":")?;
        let no = self.nested(Self::conditional)?;
        Ok(condition.and_then(Term::number).and_then(|truth| if truth != 0.0 { yes } else { no }))
    }

    fn binary(&mut self, level: usize) -> Result<Outcome<'a>, String> {
        let Some(operators) = LEVELS.get(level) else { return self.unary() };
        let mut left = self.binary(level + 1)?;
        while let Some(operator) = operators.iter().find(|operator| self.takes(operator)) {
            let right = self.binary(level + 1)?;
            left = left.and_then(|left| apply(operator, left, right)).map(Term::Number);
        }
        Ok(left)
    }

    fn unary(&mut self) -> Result<Outcome<'a>, String> {
        if let Some(sign) = ["-", "+", "!"].into_iter().find(|sign| self.takes(sign)) {
            let signed = |number: f64| match sign {
                "-" => -number,
                "+" => number,
                _ => (number == 0.0).into(),
            };
            return Ok(self.nested(Self::unary)?.and_then(Term::number).map(signed).map(Term::Number));
        }
        if self.takes("(") {
            let inner = self.nested(Self::conditional)?;
            return self.expect(")").map(|()| inner);
        }
        if self.takes("'") {
            let text;
            (text, self.rest) = self.rest.split_once('\'').ok_or("a `'` is not closed")?;
            return Ok(Ok(Term::Text(text)));
        }
        self.word()
    }

    fn word(&mut self) -> Result<Outcome<'a>, String> {
        let is_number = self.rest.starts_with(|c: char| c.is_ascii_digit() || c == '.');
        let is_exponent = |at: usize, c| is_number && matches!(c, '+' | '-') && self.rest[..at].ends_with(['e', 'E']);
        let end = self.rest.char_indices().find(|&(at, c)| !is_in_name(c) && !is_exponent(at, c));
        let (word, rest) = self.rest.split_at(end.map_or(self.rest.len(), |(at, _)| at));
        if word.is_empty() {
            return Err(self.unexpected("a number or a name"));
        }
        self.rest = rest;
        Ok(match (Term::of(word), (self.parameter)(word)) {
            (literal, _) if is_number => Ok(Term::Number(literal.number()?)),
            (_, Some(value)) | (value @ Term::Number(_), None) => Ok(value),
            _ => Err(format!("the parameter `{word}` has no value")),
        })
    }

    fn nested(&mut self, read: fn(&mut Self) -> Result<Outcome<'a>, String>) -> Result<Outcome<'a>, String> {
        if self.depth == DEEPEST {
            return Err(format!("it nests more than {DEEPEST} levels deep"));
        }
        self.depth += 1;
        read(self).inspect(|_| self.depth -= 1)
    }

    fn takes(&mut self, symbol: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, symbol: &str) -> Result<(), String> {
        if self.takes(symbol) { Ok(()) } else { Err(self.unexpected(&format!("`{symbol}`"))) }
    }

    fn unexpected(&self, wanted: &str) -> String {
        match self.rest.trim_start().chars().next() {
            Some(found) => format!("expected {wanted}, found `{found}`"),
            None => format!("expected {wanted} at the end"),
        }
    }
}

pub(super) fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '.')
}

fn apply(operator: &str, left: Term<'_>, right: Outcome<'_>) -> Result<f64, String> {
    if matches!(operator, "==" | "!=") {
        return Ok(((left == right?) == (operator == "==")).into());
    }
    let left = left.number()?;
    if matches!(operator, "&&" | "||") {
        let is_decided = (left != 0.0) == (operator == "||");
        return Ok((if is_decided { left } else { right?.number()? } != 0.0).into());
    }
    let right = right?.number()?;
    let result = match operator {
        "<=" => (left <= right).into(),
        ">=" => (left >= right).into(),
        "<" => (left < right).into(),
        ">" => (left > right).into(),
        "+" => left + right,
        "-" => left - right,
        "*" => left * right,
        _ if right == 0.0 => return Err("it divides by 0".to_owned()),
        "/" => left / right,
        _ => left % right,
    };
    if result.is_finite() { Ok(result) } else { Err("the result is too large".to_owned()) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(text: &str) -> Result<String, String> {
        let known = [("n", "7"), ("zero", "0"), ("big", "yes"), ("kind", "door")];
        let parameter = |name: &str| known.iter().find(|known| known.0 == name).map(|known| Term::of(known.1));
        evaluate(text, &parameter).map(|term| term.to_string())
    }

    #[test]
    fn operators_bind_as_in_c() {
        for (text, expected) in [
            ("1 + 2 * 3", "7"),
            ("(1 + 2) * -3", "-9"),
            ("8 - 2 - 1", "5"),
            ("n / 2", "3.5"),
            ("(n - n % 3) / 3", "2"),
            ("1e-1 + 1", "1.1"),
            ("-zero", "0"),
            ("n > 5 && !big || n <= 7 == true", "1"),
            ("n < 3 ? 1 : n < 8 ? 2 : 3", "2"),
            ("kind == 'door' ? 'open' : kind", "open"),
            ("zero != 0 ? 1 / zero : 4", "4"),
            ("zero && absent", "0"),
        ] {
            assert_eq!(value(text).as_deref(), Ok(expected), "{text}");
        }
    }

    #[test]
    fn a_fault_has_its_cause() {
        for (text, cause) in [
            ("1 +", "expected a number or a name at the end"),
            ("(1", "expected `)` at the end"),
            ("n n", "expected an operator, found `n`"),
            ("2deg * 2", "`2deg` is not a number"),
            ("kind + 1", "`door` is not a number"),
            ("m * 2", "the parameter `m` has no value"),
            ("n % zero", "it divides by 0"),
            ("1e308 * 10", "the result is too large"),
            (&"(".repeat(100_000), "it nests more than 64 levels deep"),
        ] {
            assert_eq!(value(text), Err(cause.to_owned()));
        }
    }
}
