//! Works out constant expressions: conditions, the lengths of arrays, and the defaults of uniforms.

use foldhash::HashMap;

use super::{MOST_NUMBERS, Shape};
use crate::shader::legacy::token::{Kind, Token, Tokens};

const DEEPEST: u32 = 200;
/// From the loosest to the tightest.
const OPERATORS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

#[derive(Clone)]
struct Value {
    numbers: Vec<f64>,
    is_whole: bool,
}

/// The named constants that expressions may use.
#[derive(Default)]
pub(in crate::shader::legacy) struct Constants {
    values: HashMap<String, Value>,
    stored: usize,
}

impl Constants {
    /// Remembers a constant, if it can be worked out.
    pub(super) fn define(&mut self, name: &str, type_name: &str, tokens: &[Token]) {
        if let Some(value) = self.value(tokens).filter(|_| self.stored < MOST_NUMBERS) {
            self.stored += value.numbers.len();
            let value = match Shape::of(type_name) {
                Some(shape) => convert(type_name, shape, value),
                None => value,
            };
            self.values.insert(name.to_owned(), value);
        }
    }

    /// All numbers of an expression, in the order in which they are written.
    pub(in crate::shader::legacy) fn numbers(&self, tokens: &[Token]) -> Option<Vec<f64>> {
        self.value(tokens).map(|value| value.numbers)
    }

    /// The value of an expression that is one number.
    pub(in crate::shader::legacy) fn number(&self, tokens: &[Token]) -> Option<f64> {
        self.numbers(tokens).filter(|numbers| numbers.len() == 1).map(|numbers| numbers[0])
    }

    fn value(&self, tokens: &[Token]) -> Option<Value> {
        let mut reader = Reader { constants: self, tokens, at: 0 };
        reader.choice(0).filter(|_| reader.at == tokens.len())
    }
}

struct Reader<'a> {
    constants: &'a Constants,
    tokens: &'a [Token],
    at: usize,
}

impl Reader<'_> {
    fn accept(&mut self, text: &str) -> bool {
        let found = self.tokens.text(self.at) == text;
        self.at += usize::from(found);
        found
    }

    fn choice(&mut self, depth: u32) -> Option<Value> {
        let condition = self.binary(0, depth + 1)?;
        if !self.accept("?") {
            return Some(condition);
        }
        let first = self.choice(depth + 1)?;
        let second = self.accept(":").then(|| self.choice(depth + 1))??;
        Some(if *condition.numbers.first()? == 0.0 { second } else { first })
    }

    fn binary(&mut self, loosest: usize, depth: u32) -> Option<Value> {
        let mut left = self.operand(depth + 1)?;
        loop {
            let sign = self.tokens.text(self.at);
            let Some(rank) = OPERATORS.iter().position(|signs| signs.contains(&sign)).filter(|&it| it >= loosest)
            else {
                return Some(left);
            };
            self.at += 1;
            let right = self.binary(rank + 1, depth + 1)?;
            let (is_whole, length) = (left.is_whole && right.is_whole, left.numbers.len().max(right.numbers.len()));
            // The product of two matrices, or of one and a vector, is not the same in both families.
            if length > 16 || (length > 4 && left.numbers.len().min(right.numbers.len()) > 1) {
                return None;
            }
            let pairs = left.numbers.iter().cycle().zip(right.numbers.iter().cycle()).take(length);
            left = Value { numbers: pairs.map(|(&a, &b)| apply(sign, a, b, is_whole)).collect(), is_whole };
        }
    }

    fn operand(&mut self, depth: u32) -> Option<Value> {
        let token = self.tokens.get(self.at).filter(|_| depth < DEEPEST)?;
        self.at += 1;
        let mut changed = |change: fn(f64) -> f64| {
            let value = self.operand(depth + 1)?;
            Some(Value { numbers: value.numbers.into_iter().map(change).collect(), ..value })
        };
        match token.text.as_str() {
            "+" => changed(|number| number),
            "-" => changed(|number| -number),
            "!" => changed(|number| f64::from(number == 0.0)),
            "~" => changed(|number| -number - 1.0),
            "sqrt" => changed(f64::sqrt).map(|value| Value { is_whole: false, ..value }),
            "radians" => changed(f64::to_radians).map(|value| Value { is_whole: false, ..value }),
            "{" => self.list("}", depth),
            "(" => self.choice(depth + 1).filter(|_| self.accept(")")),
            "true" | "false" => Some(Value { numbers: vec![f64::from(token.text == "true")], is_whole: true }),
            text if token.kind == Kind::Number => literal(text),
            name => match Shape::of(name) {
                Some(shape) => {
                    if self.tokens.text(self.at) == "[" {
                        self.at = self.tokens.after(self.at);
                    }
                    self.accept("(").then(|| self.list(")", depth))?.map(|value| convert(name, shape, value))
                }
                None => self.constants.values.get(name).cloned(),
            },
        }
    }

    fn list(&mut self, close: &str, depth: u32) -> Option<Value> {
        let mut all = Value { numbers: Vec::new(), is_whole: true };
        while !self.accept(close) {
            let item = self.choice(depth + 1)?;
            all.is_whole &= item.is_whole;
            all.numbers.extend(item.numbers);
            if all.numbers.len() > MOST_NUMBERS || !(self.accept(",") || self.tokens.text(self.at) == close) {
                return None;
            }
        }
        Some(all)
    }
}

/// One number fills a vector or a matrix of HLSL, and the diagonal of a matrix of GLSL.
fn convert(name: &str, shape: Shape, value: Value) -> Value {
    let width = shape.width as usize;
    let is_left_out = |index: usize| name.starts_with("mat") && name != "matrix" && index / width != index % width;
    let numbers = match value.numbers[..] {
        [one] => (0..shape.numbers()).map(|index| if is_left_out(index) { 0.0 } else { one }).collect(),
        _ => value.numbers,
    };
    let rounded = numbers.into_iter().map(|number| if shape.is_whole { number.trunc() } else { number });
    Value { numbers: rounded.collect(), is_whole: shape.is_whole }
}

fn literal(text: &str) -> Option<Value> {
    let text = text.to_ascii_lowercase();
    let digits = text.trim_end_matches(['u', 'l']);
    let radix = if digits.starts_with('0') { 8 } else { 10 };
    let (digits, radix) = digits.strip_prefix("0x").map_or((digits, radix), |digits| (digits, 16));
    let whole = i64::from_str_radix(digits, radix).ok();
    let number = whole.map(|it| it as f64).or_else(|| text.trim_end_matches(['f', 'h', 'l']).parse().ok())?;
    Some(Value { numbers: vec![number], is_whole: whole.is_some() })
}

fn apply(sign: &str, a: f64, b: f64, is_whole: bool) -> f64 {
    let (i, j) = (a as i64, b as i64);
    match sign {
        "+" => a + b,
        "-" => a - b,
        "*" => a * b,
        "/" if is_whole => i.checked_div(j).unwrap_or(0) as f64,
        "/" => a / b,
        "%" => a % b,
        "|" => (i | j) as f64,
        "^" => (i ^ j) as f64,
        "&" => (i & j) as f64,
        "<<" => i.wrapping_shl(j as u32) as f64,
        ">>" => i.wrapping_shr(j as u32) as f64,
        "||" => f64::from(a != 0.0 || b != 0.0),
        "&&" => f64::from(a != 0.0 && b != 0.0),
        "==" => f64::from(a == b),
        "!=" => f64::from(a != b),
        "<" => f64::from(a < b),
        ">" => f64::from(a > b),
        "<=" => f64::from(a <= b),
        _ => f64::from(a >= b),
    }
}
