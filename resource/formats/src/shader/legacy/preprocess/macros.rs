//! Defines and expands macros, within a budget.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use kulisse_resource::{Code, Diagnostic, Limit};

use crate::shader::legacy::token::{Kind, Token, Tokens, lex_text};

/// Calls within the arguments of calls. Each takes some of the caller's stack.
const DEEPEST_CALL: u32 = 64;

struct Macro {
    parameters: Option<Vec<String>>,
    body: Vec<Token>,
}

#[derive(Clone)]
enum Pending {
    Token(Token),
    /// The name of a macro that was met within itself, and so stays as it is for good.
    Final(Token),
    /// Where the body of a macro ends.
    End(String),
}

pub(super) struct Macros {
    defined: HashMap<String, Rc<Macro>>,
    expanding: HashSet<String>,
    /// The bytes that expansions may still make, including those that vanish again.
    budget: usize,
}

impl Macros {
    pub(super) fn new(budget: usize) -> Self {
        Self { defined: HashMap::default(), expanding: HashSet::default(), budget }
    }

    pub(super) fn clear(&mut self) {
        self.defined.clear();
    }

    pub(super) fn contains(&self, name: &str) -> bool {
        self.defined.contains_key(name)
    }

    pub(super) fn remove(&mut self, name: &str) {
        self.defined.remove(name);
    }

    pub(super) fn set(&mut self, name: &str, value: &str) -> Result<(), Diagnostic> {
        self.defined.insert(name.to_owned(), Rc::new(Macro { parameters: None, body: lex_text(value)? }));
        Ok(())
    }

    /// `line` is what follows `#define`.
    pub(super) fn define(&mut self, directive: &Token, line: &[Token]) -> Result<(), Diagnostic> {
        let name = line.first().filter(|it| it.is_word()).ok_or_else(|| directive.error("`#define` needs a name"))?;
        let (mut parameters, mut body) = (None, 1);
        if line.text(1) == "(" && !line[1].follows_space {
            let end = line.iter().position(|token| token.text == ")");
            let end = end.ok_or_else(|| name.error("the parameters of this macro are never closed"))?;
            let names = line.items(2..end).into_iter().map(|item| line.joined(item, ""));
            parameters = Some(names.map(|name| if name == "..." { "__VA_ARGS__".to_owned() } else { name }).collect());
            body = end + 1;
        }
        self.defined.insert(name.text.clone(), Rc::new(Macro { parameters, body: line[body..].to_vec() }));
        Ok(())
    }

    pub(super) fn expand(&mut self, tokens: Vec<Token>) -> Result<Vec<Token>, Diagnostic> {
        let expanded = self.rescan(tokens.into_iter().map(Pending::Token).collect(), 0)?;
        Ok(expanded.into_iter().filter_map(Pending::into_token).collect())
    }

    fn rescan(&mut self, mut input: Vec<Pending>, depth: u32) -> Result<Vec<Pending>, Diagnostic> {
        input.reverse();
        let mut output = Vec::new();
        while let Some(next) = self.take(&mut input) {
            let Pending::Token(name) = next else {
                output.push(next);
                continue;
            };
            let is_called = || input.iter().rev().find_map(Pending::token).is_some_and(|next| next.text == "(");
            let found = self.defined.get(&name.text).filter(|found| found.parameters.is_none() || is_called());
            let Some(found) = found.cloned() else {
                output.push(Pending::Token(name));
                continue;
            };
            if depth > DEEPEST_CALL {
                return Err(name.fault(Code::LIMIT, format!("macros are nested more than {DEEPEST_CALL} deep")));
            }
            let arguments = match &found.parameters {
                Some(parameters) => self.arguments(&name, parameters, &mut input)?,
                None => Vec::new(),
            };
            let body = self.substitute(&name, &found, &arguments, depth)?;
            self.expanding.insert(name.text.clone());
            input.push(Pending::End(name.text));
            input.extend(body.into_iter().rev());
        }
        Ok(output)
    }

    fn take(&mut self, input: &mut Vec<Pending>) -> Option<Pending> {
        loop {
            match input.pop()? {
                Pending::End(name) => self.expanding.remove(&name),
                Pending::Token(token) if self.expanding.contains(&token.text) => return Some(Pending::Final(token)),
                other => return Some(other),
            };
        }
    }

    fn arguments(
        &mut self,
        name: &Token,
        parameters: &[String],
        input: &mut Vec<Pending>,
    ) -> Result<Vec<Vec<Pending>>, Diagnostic> {
        let takes_more = parameters.last().is_some_and(|last| last == "__VA_ARGS__");
        let (mut arguments, mut current, mut depth) = (Vec::new(), Vec::new(), 0);
        self.take(input);
        loop {
            let next = self.take(input).ok_or_else(|| name.error("the arguments of this macro are never closed"))?;
            match next.token().map_or("", |token| &token.text) {
                ")" if depth == 0 => break,
                "," if depth == 0 && !(takes_more && arguments.len() + 1 == parameters.len()) => {
                    arguments.push(std::mem::take(&mut current));
                    continue;
                }
                "(" => depth += 1,
                ")" => depth -= 1,
                _ => {}
            }
            current.push(next);
        }
        if !(parameters.is_empty() && arguments.is_empty() && current.is_empty()) {
            arguments.push(current);
        }
        if takes_more && arguments.len() + 1 == parameters.len() {
            arguments.push(Vec::new());
        }
        if arguments.len() != parameters.len() {
            let (wanted, given) = (parameters.len(), arguments.len());
            return Err(name.error(format!("the macro `{}` takes {wanted} arguments, not {given}", name.text)));
        }
        Ok(arguments)
    }

    /// The body with its arguments. Its own tokens get the place of the call.
    fn substitute(
        &mut self,
        call: &Token,
        found: &Macro,
        arguments: &[Vec<Pending>],
        depth: u32,
    ) -> Result<Vec<Pending>, Diagnostic> {
        let (body, parameters) = (&found.body, found.parameters.as_deref().unwrap_or_default());
        let (mut output, mut has_left_side) = (Vec::<Pending>::new(), false);
        for (index, token) in body.iter().enumerate().filter(|(_, token)| token.text != "##") {
            let is_pasted = body.text_before(index) == "##";
            self.spend(call, token.text.len() + parameters.len() / 8)?;
            let mut part = match parameters.iter().position(|name| *name == token.text) {
                None => vec![Pending::Token(call.with_text(token.kind, &token.text))],
                Some(position) => {
                    let argument = &arguments[position];
                    self.spend(call, argument.iter().filter_map(Pending::token).map(|it| it.text.len()).sum())?;
                    let copy = argument.clone();
                    if is_pasted || body.text(index + 1) == "##" { copy } else { self.rescan(copy, depth + 1)? }
                }
            };
            let is_empty = part.is_empty();
            if is_pasted && has_left_side && !is_empty {
                let sides = [output.pop(), Some(part.remove(0))].into_iter().flatten();
                let text: String = sides.filter_map(Pending::into_token).map(|token| token.text).collect();
                self.spend(call, text.len())?;
                let pasted = lex_text(&text).map_err(|fault| fault.at(call.location()))?;
                output.extend(pasted.into_iter().map(|it| Pending::Token(call.with_text(it.kind, it.text))));
            }
            has_left_side = !is_empty || (is_pasted && has_left_side);
            output.append(&mut part);
        }
        Ok(output)
    }

    fn spend(&mut self, call: &Token, bytes: usize) -> Result<(), Diagnostic> {
        let too_much =
            || Limit::ShaderBytes.refusal("the macros here expand to more than a shader may hold").at(call.location());
        self.budget = self.budget.checked_sub(bytes).ok_or_else(too_much)?;
        Ok(())
    }

    /// The tokens of a condition, with `defined` answered, macros expanded, and 0 for every other name.
    pub(super) fn condition(&mut self, line: &[Token]) -> Result<Vec<Token>, Diagnostic> {
        let number = |token: &Token, is_true: bool| token.with_text(Kind::Number, if is_true { "1" } else { "0" });
        let (mut answered, mut at) = (Vec::new(), 0);
        while let Some(token) = line.get(at) {
            let is_bracketed = line.text(at + 1) == "(" && line.text(at + 3) == ")";
            let (name, length) = if is_bracketed { (at + 2, 4) } else { (at + 1, 2) };
            let asks = token.text == "defined" && line.word_at(name);
            answered.push(if asks { number(token, self.contains(line.text(name))) } else { token.clone() });
            at += if asks { length } else { 1 };
        }
        let expanded = self.expand(answered)?.into_iter();
        Ok(expanded.map(|token| if token.is_word() { number(&token, token.text == "true") } else { token }).collect())
    }
}

impl Pending {
    fn token(&self) -> Option<&Token> {
        match self {
            Self::Token(token) | Self::Final(token) => Some(token),
            Self::End(_) => None,
        }
    }

    fn into_token(self) -> Option<Token> {
        match self {
            Self::Token(token) | Self::Final(token) => Some(token),
            Self::End(_) => None,
        }
    }
}
