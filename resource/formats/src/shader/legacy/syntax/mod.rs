//! What a source declares at its top level. Expressions and statements are left to glslang.

mod constant;
mod shape;
mod variable;

use std::ops::Range;

use foldhash::HashMap;
use kulisse_resource::{Code, Diagnostic, Limit};

pub(super) use self::constant::Constants;
pub(super) use self::shape::Shape;
pub(super) use self::variable::Variable;
use self::variable::{unexpected, words};
use super::token::{Token, Tokens};

/// In one variable.
pub(super) const MOST_NUMBERS: usize = 1 << 16;

pub(super) struct Function {
    /// Its name, with the type and the semantic of its result.
    pub result: Variable,
    pub parameters: Range<usize>,
    pub body: Option<Range<usize>>,
    pub whole: Range<usize>,
}

/// A structure, a constant buffer or an interface block.
pub(super) struct Block {
    pub qualifiers: Vec<String>,
    pub name: String,
    pub members: Vec<Variable>,
    /// The name after the closing brace of an interface block.
    pub instance: Option<usize>,
    /// The braces and what is between them.
    pub body: Range<usize>,
    pub whole: Range<usize>,
}

#[derive(Default)]
pub(super) struct Outline {
    pub globals: Vec<Variable>,
    pub functions: Vec<Function>,
    pub structures: Vec<Block>,
    pub interfaces: Vec<Block>,
    pub constants: Constants,
    /// For each structure its index, the numbers in it, and the levels of structures.
    measures: HashMap<String, (usize, usize, u32)>,
    aliases: HashMap<String, String>,
}

impl Outline {
    /// Reads the declarations. It erases the techniques of effect files, and dissolves constant buffers into globals.
    pub(super) fn read(tokens: &mut [Token], levels: u32) -> Result<Self, Diagnostic> {
        let (mut outline, mut at) = (Self::default(), 0);
        while at < tokens.len() {
            at = outline.item(tokens, at, levels)?;
        }
        Ok(outline)
    }

    fn item(&mut self, tokens: &mut [Token], start: usize, levels: u32) -> Result<usize, Diagnostic> {
        let mut first = start;
        while tokens.text(first) == "[" {
            first = tokens.after(first);
        }
        let parts = words(tokens, first);
        let next = parts.last().map_or(first, |last| last.end);
        let has = |word: &str| parts.iter().any(|part| tokens.text(part.start) == word);
        let stop = tokens.find_sign(first..tokens.len(), &["{", ";", "="]);
        match tokens.text(first) {
            ";" | "" => {
                tokens.erase(start..first + 1);
                Ok(first + 1)
            }
            "technique" | "technique10" | "technique11" => {
                let end = tokens.after(tokens.find_sign(first..tokens.len(), &["{"]));
                tokens.erase(start..end);
                Ok(end)
            }
            "cbuffer" if tokens.text(stop) == "{" => {
                let end = tokens.after(stop);
                members(tokens, stop..end)?.into_iter().try_for_each(|member| self.global(tokens, member))?;
                tokens.erase(start..stop + 1);
                tokens.erase(end - 1..end);
                Ok(end)
            }
            "layout" if tokens.text(next) == ";" && parts.len() == 2 => Ok(next + 1),
            _ if tokens.text(next) == "{" && has("struct") => self.structure(tokens, start, &parts, levels),
            _ if tokens.text(next) == "{" && parts.len() > 1 => self.interface(tokens, start, &parts),
            _ => self.declaration(tokens, start, Variable::head(tokens, first)?),
        }
    }

    fn declaration(&mut self, tokens: &mut [Token], start: usize, mut head: Variable) -> Result<usize, Diagnostic> {
        if tokens.text(head.end) == "(" {
            let parameters = head.end + 1..tokens.after(head.end) - 1;
            head.read_remarks(tokens, parameters.end + 1);
            let end = tokens.after(head.end);
            let body = match tokens.text(head.end) {
                "{" => Some(head.end..end),
                ";" => None,
                _ => return Err(unexpected(tokens, head.end, "the body of a function")),
            };
            self.functions.push(Function { result: head, parameters, body, whole: start..end });
            return Ok(end);
        }
        let variables = head.list(tokens, head.at)?;
        let end = variables.last().map_or(head.end, |last| last.end + 1);
        if head.is("typedef") {
            self.aliases.insert(head.name, self.resolve(&head.type_name).to_owned());
        } else {
            tokens.erase(start..head.head.start);
            variables.into_iter().try_for_each(|variable| self.global(tokens, variable))?;
        }
        Ok(end)
    }

    fn global(&mut self, tokens: &[Token], variable: Variable) -> Result<(), Diagnostic> {
        self.measure(tokens, std::slice::from_ref(&variable))?;
        if let Some(value) = variable.initializer.clone().filter(|_| variable.is("const") || variable.is("static")) {
            self.constants.define(&variable.name, &variable.type_name, &tokens[value]);
        }
        self.globals.push(variable);
        Ok(())
    }

    fn structure(
        &mut self,
        tokens: &mut [Token],
        start: usize,
        parts: &[Range<usize>],
        levels: u32,
    ) -> Result<usize, Diagnostic> {
        let mut block = block(tokens, start, parts)?;
        let (open, after) = (block.body.start, block.body.end);
        block.qualifiers.retain(|word| word != "struct");
        let is_alias = block.qualifiers.iter().any(|word| word == "typedef");
        if block.name == "struct" {
            block.name = if is_alias { tokens.text(after).to_owned() } else { format!("kulisse_structure{open}") };
        }
        let head =
            Variable { qualifiers: block.qualifiers.clone(), type_name: block.name.clone(), ..Variable::default() };
        let variables = if tokens.text(after) == ";" { Vec::new() } else { head.list(tokens, after)? };
        let end = variables.last().map_or(after, |last| last.end) + 1;
        let (numbers, depth) = self.measure(tokens, &block.members)?;
        if depth >= levels {
            return Err(Limit::ShaderNesting
                .refusal(format_args!("structures are nested more than {levels} deep"))
                .at(tokens[open].location()));
        }
        self.measures.insert(block.name.clone(), (self.structures.len(), numbers.max(1), depth + 1));
        block.whole.end = end;
        if !variables.is_empty() {
            tokens.erase(start..open - 1);
            tokens[open - 1].text = format!("struct {}", block.name);
            tokens[after - 1].text = "};".to_owned();
        }
        for variable in variables {
            if !is_alias {
                self.global(tokens, variable)?;
            } else if variable.name == block.name {
                variable.remove(tokens);
            } else {
                variable.redeclare(tokens, "typedef");
                self.aliases.insert(variable.name, block.name.clone());
            }
        }
        self.structures.push(block);
        Ok(end)
    }

    fn interface(&mut self, tokens: &[Token], start: usize, parts: &[Range<usize>]) -> Result<usize, Diagnostic> {
        let mut block = block(tokens, start, parts)?;
        self.measure(tokens, &block.members)?;
        block.instance = Some(block.body.end).filter(|&at| tokens.word_at(at));
        let end = tokens.find_sign(block.body.end..tokens.len(), &[";"]) + 1;
        block.whole.end = end;
        self.interfaces.push(block);
        Ok(end)
    }

    /// The numbers in some variables, and the most levels of structures in one.
    fn measure(&self, tokens: &[Token], variables: &[Variable]) -> Result<(usize, u32), Diagnostic> {
        variables.iter().try_fold((0, 0), |(sum, deepest), variable| {
            // glslang aborts on these.
            let mut lengths = variable.lengths.iter().filter_map(|it| self.constants.number(&tokens[it.clone()]));
            if lengths.any(|length| length < 0.0) {
                return Err(tokens[variable.at].error("the length of an array cannot be negative"));
            }
            let name = self.resolve(&variable.type_name);
            let plain = (0, Shape::of(name).map_or(1, Shape::numbers), 0);
            let (_, each, depth) = self.measures.get(name).copied().unwrap_or(plain);
            let sum = each.saturating_mul(self.elements(tokens, variable).unwrap_or(1)).saturating_add(sum);
            if sum > MOST_NUMBERS {
                let message = format!("a variable cannot hold more than {MOST_NUMBERS} numbers");
                return Err(tokens[variable.at].fault(Code::LIMIT, message));
            }
            Ok((sum, depth.max(deepest)))
        })
    }

    fn resolve<'a>(&'a self, type_name: &'a str) -> &'a str {
        self.aliases.get(type_name).map_or(type_name, String::as_str)
    }

    pub(super) fn shape(&self, type_name: &str) -> Option<Shape> {
        Shape::of(self.resolve(type_name))
    }

    /// The members of a structure. They only lead to structures that were declared before it.
    pub(super) fn members(&self, type_name: &str, before: usize) -> Option<&[Variable]> {
        let structure = &self.structures[self.measures.get(self.resolve(type_name))?.0];
        (structure.body.end <= before).then_some(structure.members.as_slice())
    }

    /// The elements of an array; 1 for any other variable.
    pub(super) fn elements(&self, tokens: &[Token], variable: &Variable) -> Option<usize> {
        let length = |length: &Range<usize>| self.constants.number(&tokens[length.clone()]);
        variable.lengths.iter().try_fold(1, |count: usize, it| Some(count.saturating_mul(length(it)? as usize)))
    }

    /// The vectors of up to four numbers that a variable takes, as locations or as registers.
    pub(super) fn vectors(&self, tokens: &[Token], variable: &Variable) -> u32 {
        let each = match self.members(&variable.type_name, variable.at) {
            Some(members) => members.iter().map(|member| self.vectors(tokens, member)).fold(0, u32::saturating_add),
            None => self.shape(&variable.type_name).and_then(|shape| shape.lines).unwrap_or(1),
        };
        each.saturating_mul(self.elements(tokens, variable).unwrap_or(1).min(MOST_NUMBERS) as u32)
    }

    /// The parameters of a function.
    pub(super) fn parameters(&self, tokens: &[Token], function: &Function) -> Result<Vec<Variable>, Diagnostic> {
        let (mut parameters, mut at) = (Vec::new(), function.parameters.start);
        while at < function.parameters.end && tokens.text(at) != "void" {
            let mut parameter = Variable::head(tokens, at)?;
            parameter.read_rest(tokens);
            if parameter.end > function.parameters.end || !matches!(tokens.text(parameter.end), "," | ")") {
                return Err(unexpected(tokens, parameter.end, "`,` or `)`"));
            }
            self.measure(tokens, std::slice::from_ref(&parameter))?;
            at = parameter.end + 1;
            parameters.push(parameter);
        }
        Ok(parameters)
    }

    /// The definition of the function that a stage starts with.
    pub(super) fn entry(&self, tokens: &[Token], name: &str) -> Result<&Function, Diagnostic> {
        let defined = || self.functions.iter().filter(|it| it.body.is_some() && !tokens.text(it.result.at).is_empty());
        defined().find(|function| super::names::restore(&function.result.name) == name).ok_or_else(|| {
            let names: Vec<_> = defined().map(|function| super::names::restore(&function.result.name)).collect();
            let message = format!("there is no function `{name}` to start with");
            Diagnostic::error(Code::BAD_SHADER, message).suggesting(name, names.iter().map(String::as_str))
        })
    }
}

fn block(tokens: &[Token], start: usize, parts: &[Range<usize>]) -> Result<Block, Diagnostic> {
    let open = parts.last().map_or(start, |last| last.end);
    let body = open..tokens.after(open);
    let mut qualifiers: Vec<_> = parts.iter().map(|part| tokens.joined(part.clone(), "")).collect();
    let name = qualifiers.pop().unwrap_or_default();
    Ok(Block {
        qualifiers,
        name,
        members: members(tokens, body.clone())?,
        instance: None,
        whole: start..body.end,
        body,
    })
}

fn members(tokens: &[Token], body: Range<usize>) -> Result<Vec<Variable>, Diagnostic> {
    let (mut members, mut at) = (Vec::<Variable>::new(), body.start + 1);
    while at < body.end - 1 {
        if tokens.text(at) == ";" || tokens.text(at) == "[" {
            at = tokens.after(at);
            continue;
        }
        let mut head = Variable::head(tokens, at)?;
        if tokens.text(head.end) == "(" {
            head.read_remarks(tokens, tokens.after(head.end));
            at = tokens.after(head.end);
            continue;
        }
        members.extend(head.list(&tokens[..body.end], head.at)?);
        at = members.last().map_or(body.end, |last| last.end + 1);
    }
    Ok(members)
}
