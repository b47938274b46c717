//! Cg, HLSL and GLSL, which are rewritten and then compiled by glslang.
//!
//! The source is [preprocessed](preprocess) into tokens that know where they came from, [measured](nesting), rewritten in
//! place into the [HLSL](hlsl) or [GLSL](glsl) that glslang takes for Vulkan, [compiled](compiler), [repaired](repair) and
//! [verified](verify).

mod compiler;
mod glsl;
mod hlsl;
mod names;
mod nesting;
mod ports;
mod preprocess;
mod repair;
mod state;
mod syntax;
mod token;
mod units;
mod values;
mod verify;

use kulisse_resource::{Diagnostic, Location};

use self::token::{Token, Tokens};
use super::{Compiled, Includes, Note, ShaderLanguage, ShaderSource};

/// The two languages that glslang reads.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    Glsl,
    Hlsl,
}

/// A source on its way to glslang.
#[derive(Default)]
struct Program {
    /// What is declared before the source.
    head: String,
    tokens: Vec<Token>,
    notes: Vec<Note>,
}

impl Program {
    /// Where a function is first named.
    fn place_of(&self, function: &str) -> Option<Location> {
        let is_it = |&at: &usize| self.tokens.text(at) == function && self.tokens.text(at + 1) == "(";
        self.tokens[(0..self.tokens.len()).find(is_it)?].location()
    }
}

pub(super) fn compile(source: &ShaderSource, context: &mut Includes<'_>) -> Result<Compiled, Diagnostic> {
    let is_hlsl = matches!(source.language, ShaderLanguage::Cg | ShaderLanguage::Hlsl);
    let family = if is_hlsl { Family::Hlsl } else { Family::Glsl };
    let levels = context.limits().shader_nesting;
    let in_file = |fault: Diagnostic| fault.or_at(source.file.location());

    let text = preprocess::run(source, context).map_err(in_file)?;
    let mut program = Program { tokens: text.tokens, ..Program::default() };
    let mut translate = || {
        nesting::check(&program.tokens, levels)?;
        match family {
            Family::Glsl => glsl::rewrite(&mut program, source, text.attached_from, levels)?,
            Family::Hlsl => hlsl::rewrite(&mut program, source, levels)?,
        }
        repair::run(&compiler::run(&program, family, source.stage, levels)?, &program, family)
    };
    let spirv = translate().map_err(in_file)?;
    Ok(Compiled { spirv, notes: program.notes, swaps_matrices: is_hlsl })
}
