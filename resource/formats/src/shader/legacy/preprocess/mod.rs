//! The preprocessor. Being our own, it keeps the limits, reads only virtual files, and knows where each token came from.

mod macros;

use kulisse_resource::{Code, Diagnostic, File, Limit};

use self::macros::Macros;
use super::syntax::Constants;
use super::token::{Kind, Token, Tokens, lex, lex_text};
use crate::shader::{Includes, ShaderLanguage, ShaderSource};

/// Files within files. Each takes some of the caller's stack.
const DEEPEST_INCLUDE: usize = 32;
/// What opening a file counts as at least, so that empty ones cannot be included without end.
const FILE_COST: usize = 256;
/// What GLSL ES asks for before it uses something that every Vulkan device has.
const ES_MACROS: [&str; 7] = [
    "GL_ES",
    "GL_FRAGMENT_PRECISION_HIGH",
    "GL_EXT_draw_buffers",
    "GL_EXT_frag_depth",
    "GL_EXT_shader_texture_lod",
    "GL_EXT_shadow_samplers",
    "GL_OES_standard_derivatives",
];

/// A source without directives and macros.
#[derive(Default)]
pub(super) struct Text {
    pub tokens: Vec<Token>,
    /// The first token of the attached files.
    pub attached_from: usize,
}

pub(super) fn run(source: &ShaderSource, context: &mut Includes<'_>) -> Result<Text, Diagnostic> {
    let limit = context.limits().shader_bytes as usize;
    let (text, pending, open, once) = Default::default();
    let macros = Macros::new(limit);
    let mut reader = Reader { context, macros, text, pending, open, once, limit, read: 0, written: 0 };
    reader.predefine(source)?;
    reader.count(source.prelude.len())?;
    reader.lines(&source.file, &lex_text(&source.prelude)?)?;
    reader.file(&source.file)?;
    reader.text.attached_from = reader.text.tokens.len();
    for file in &source.attached {
        reader.predefine(source)?;
        reader.file(file)?;
    }
    Ok(reader.text)
}

struct Reader<'a, 'b> {
    context: &'a mut Includes<'b>,
    macros: Macros,
    text: Text,
    /// Not yet expanded, since the arguments of a macro may have conditions among them.
    pending: Vec<Token>,
    /// The names of the files that are being read.
    open: Vec<String>,
    /// The names of those with `#pragma once`.
    once: Vec<String>,
    limit: usize,
    read: usize,
    written: usize,
}

/// An `#if` that is not yet closed.
struct Condition<'a> {
    directive: &'a Token,
    is_active: bool,
    /// Whether no later branch can be active.
    is_settled: bool,
}

impl Reader<'_, '_> {
    fn predefine(&mut self, source: &ShaderSource) -> Result<(), Diagnostic> {
        self.macros.clear();
        self.once.clear();
        match source.language {
            ShaderLanguage::Glsl => self.version("120", false)?,
            ShaderLanguage::GlslEs => self.version("100", true)?,
            _ => {}
        }
        for (name, value) in &source.defines {
            self.count(value.len())?;
            self.macros.set(name, value)?;
        }
        Ok(())
    }

    fn version(&mut self, number: &str, is_es: bool) -> Result<(), Diagnostic> {
        ES_MACROS.iter().filter(|_| is_es).try_for_each(|name| self.macros.set(name, "1"))?;
        self.macros.set("__VERSION__", number)
    }

    fn count(&mut self, bytes: usize) -> Result<(), Diagnostic> {
        self.read += bytes;
        if self.read > self.limit { Err(self.too_large()) } else { Ok(()) }
    }

    fn too_large(&self) -> Diagnostic {
        let message = format!("the shader has more than {} bytes, with its includes and macros", self.limit);
        Limit::ShaderBytes.refusal(message)
    }

    fn file(&mut self, file: &File) -> Result<(), Diagnostic> {
        self.count(file.bytes().len())?;
        self.open.push(file.name().to_owned());
        self.lines(file, &lex(file.source())?)?;
        self.open.pop();
        self.flush()
    }

    fn lines(&mut self, file: &File, tokens: &[Token]) -> Result<(), Diagnostic> {
        let mut conditions = Vec::<Condition>::new();
        for line in tokens.chunk_by(|_, next| !next.starts_line) {
            let is_active = conditions.last().is_none_or(|condition| condition.is_active);
            let (directive, rest) = match line {
                [hash, directive, rest @ ..] if hash.text == "#" => (directive, rest),
                _ if is_active && line.text(0) != "#" => {
                    self.pending.extend_from_slice(line);
                    continue;
                }
                _ => continue,
            };
            let stray = || directive.error(format!("this `#{}` follows no `#if`", directive.text));
            match directive.text.as_str() {
                "if" | "ifdef" | "ifndef" => {
                    let holds = is_active && self.holds(directive, rest)?;
                    conditions.push(Condition { directive, is_active: holds, is_settled: holds || !is_active });
                }
                "elif" | "else" => {
                    let condition = conditions.last_mut().ok_or_else(stray)?;
                    condition.is_active = !condition.is_settled && self.holds(directive, rest)?;
                    condition.is_settled |= condition.is_active;
                }
                "endif" => conditions.pop().map(drop).ok_or_else(stray)?,
                _ if is_active => self.obey(file, directive, rest)?,
                _ => {}
            }
        }
        conditions.last().map_or(Ok(()), |open| Err(open.directive.error("this condition has no `#endif`")))
    }

    fn holds(&mut self, directive: &Token, rest: &[Token]) -> Result<bool, Diagnostic> {
        let answer = match directive.text.as_str() {
            "else" => Some(true),
            "ifdef" => rest.word_at(0).then(|| self.macros.contains(rest.text(0))),
            "ifndef" => rest.word_at(0).then(|| !self.macros.contains(rest.text(0))),
            _ => Constants::default().number(&self.macros.condition(rest)?).map(|number| number != 0.0),
        };
        answer.ok_or_else(|| directive.error("this condition cannot be worked out"))
    }

    fn obey(&mut self, file: &File, directive: &Token, rest: &[Token]) -> Result<(), Diagnostic> {
        match directive.text.as_str() {
            "define" => self.flush().and_then(|()| self.macros.define(directive, rest)),
            "undef" => self.flush().map(|()| self.macros.remove(rest.text(0))),
            "include" => self.include(file, directive, rest),
            "version" => self.version(rest.text(0), rest.text(0) == "100" || rest.text(1) == "es"),
            "error" => Err(directive.error(format!("#error {}", rest.joined(0..rest.len(), " ")))),
            "pragma" if rest.text(0) == "once" => {
                self.once.push(file.name().to_owned());
                Ok(())
            }
            // The extensions that old shaders ask for are part of GLSL 4.50.
            "extension" | "line" | "pragma" | "warning" => Ok(()),
            other => Err(directive.error(format!("there is no directive `#{other}`"))),
        }
    }

    fn include(&mut self, from: &File, directive: &Token, rest: &[Token]) -> Result<(), Diagnostic> {
        self.flush()?;
        let rest = if rest.word_at(0) { self.macros.expand(rest.to_vec())? } else { rest.to_vec() };
        let written = match rest.as_slice() {
            [name, ..] if name.kind == Kind::Quoted => name.text.trim_matches('"').to_owned(),
            [open, .., close] if open.text == "<" && close.text == ">" => rest.joined(1..rest.len() - 1, ""),
            _ => return Err(directive.error("`#include` needs the name of a file, in quotes")),
        };
        let here = |fault: Diagnostic| fault.or_at(rest[0].location());
        self.count(FILE_COST).map_err(here)?;
        let file = self.context.search(from, &written).map_err(here)?;
        if self.once.iter().any(|name| name == file.name()) {
            return Ok(());
        }
        // A guard ends a cycle when its file is entered for the second time.
        if self.open.iter().filter(|name| *name == file.name()).count() > 1 {
            return Err(rest[0].fault(Code::CYCLE, format!("`{written}` includes itself")));
        }
        if self.open.len() > DEEPEST_INCLUDE {
            return Err(rest[0].fault(Code::LIMIT, format!("includes are nested more than {DEEPEST_INCLUDE} deep")));
        }
        self.file(&file).map_err(here)
    }

    fn flush(&mut self) -> Result<(), Diagnostic> {
        for token in self.macros.expand(std::mem::take(&mut self.pending))? {
            let is_known = |sign: char| sign.is_ascii_graphic() && !"#\\\"'`$@".contains(sign);
            if token.kind == Kind::Sign && !token.text.chars().all(is_known) {
                return Err(token.error(format!("`{}` has no meaning here", token.text.escape_debug())));
            }
            self.written += token.text.len();
            if self.written > self.limit {
                return Err(self.too_large().at(token.location()));
            }
            self.text.tokens.push(token);
        }
        Ok(())
    }
}
