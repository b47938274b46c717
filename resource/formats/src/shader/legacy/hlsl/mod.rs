//! Rewrites Cg and the HLSL of Direct3D 9 into the HLSL that glslang takes.

mod bodies;
mod entry;
mod intrinsics;
mod reach;
mod remainders;
mod semantic;
mod spreads;
mod swizzles;
mod uniforms;

use foldhash::HashSet;
use kulisse_resource::Diagnostic;

pub(super) use self::entry::WRAPPER;
pub(super) use self::intrinsics::AFTER_MUL;
use super::syntax::{Outline, Shape};
use super::token::{Kind, Token, Tokens};
use super::{Family, Program, names, state};
use crate::shader::ShaderSource;

/// Keywords of glslang that were free as names.
const NEWER_KEYWORDS: &str = "centroid dword globallycoherent groupshared layout line lineadj linear matrix \
    nointerpolation noperspective point precise sample shared snorm string texture triangle triangleadj unorm vector \
    Buffer Texture";

pub(super) fn rewrite(program: &mut Program, source: &ShaderSource, levels: u32) -> Result<(), Diagnostic> {
    respell(program);
    drop_states(&mut program.tokens);
    swizzles::replace(program);
    spreads::replace(program);
    let whole = remainders::whole_names(&program.tokens);
    let mut outline = Outline::read(&mut program.tokens, levels)?;
    reach::drop_profile_overloads(&mut program.tokens, &mut outline);
    let entry = outline.entry(&program.tokens, source.entry.as_deref().unwrap_or("main"))?;
    let used = reach::keep_reached(&mut program.tokens, &outline, entry);
    uniforms::refuse_held_samplers(&program.tokens, &outline, &used)?;
    state::replace(program, Family::Hlsl)?;
    intrinsics::refuse_missing(&program.tokens, &outline, source.stage)?;
    intrinsics::settle_samplers(&mut program.tokens);

    let parameters = outline.parameters(&program.tokens, entry)?;
    let wrapper = entry::wrap(program, &outline, entry, &parameters, source.stage)?;
    let hoisted = uniforms::declare(program, &outline, entry, &parameters, &used)?;
    for function in outline.functions.iter().filter(|function| used.contains(&function.result.name)) {
        bodies::mend(&mut program.tokens, &outline, function, function.result.name == entry.result.name)?;
    }
    for member in outline.structures.iter().flat_map(|structure| &structure.members) {
        program.tokens.erase(member.remarks.clone());
    }
    names::substitute(program, &outline, |name| intrinsics::find(name, source.stage));
    intrinsics::enclose_calls(program, &outline);
    remainders::defer(program, &whole);
    program.tokens.extend(hoisted);
    program.tokens.push(program.tokens[entry.result.at].with_text(Kind::Sign, wrapper));
    Ok(())
}

fn respell(program: &mut Program) {
    names::respell_numbers(&mut program.tokens);
    names::rename(program, is_newer_keyword);
    capitalise_textures(&mut program.tokens);
    // Only Cg's `varying` before a type is no name.
    let qualifiers: Vec<_> = (0..program.tokens.len()).map(|at| program.tokens.word_at(at + 1)).collect();
    for (token, is_qualifier) in program.tokens.iter_mut().zip(qualifiers) {
        let float = ["fixed", "double"]
            .iter()
            .find_map(|stem| token.text.strip_prefix(stem))
            .map(|size| format!("float{size}"));
        match token.text.as_str() {
            "varying" if is_qualifier => token.text = "in".to_owned(),
            "sampler1D" => token.text = "sampler2D".to_owned(),
            "Texture1D" => token.text = "Texture2D".to_owned(),
            _ => {
                token.text = float.filter(|float| Shape::of(float).is_some()).unwrap_or(std::mem::take(&mut token.text))
            }
        }
    }
    program.tokens.dedup_by(|second, first| match (first.text.as_str(), second.text.as_str()) {
        ("unsigned", "int") => {
            "uint".clone_into(&mut first.text);
            true
        }
        (first, second) => matches!((first, second), ("in" | "out", "in")),
    });
}

/// A `texture2D` belongs to an effect file's runtime, unless its methods are called.
fn capitalise_textures(tokens: &mut [Token]) {
    let called = (1..tokens.len()).filter(|&at| tokens.text(at) == "." && tokens.text(at + 2) == "(");
    let called: HashSet<_> = called.map(|at| tokens.text(at - 1).to_owned()).collect();
    for at in 0..tokens.len() {
        let known =
            ["Texture2D", "Texture3D", "TextureCube"].into_iter().find(|it| it.eq_ignore_ascii_case(tokens.text(at)));
        if let Some(type_name) = known.filter(|_| tokens.word_at(at + 1) && called.contains(tokens.text(at + 1))) {
            type_name.clone_into(&mut tokens[at].text);
        }
    }
}

/// `SamplerState linear { Filter = ...; }` sets what here the texture unit does.
fn drop_states(tokens: &mut Vec<Token>) {
    for at in 0..tokens.len() {
        if matches!(tokens.text(at), "SamplerState" | "SamplerComparisonState") && tokens.word_at(at + 1) {
            let brace = tokens.find_sign(at..tokens.len().min(at + 16), &["{", ";", ",", ")", "="]);
            if tokens.text(brace) == "{" {
                let end = tokens.after(brace);
                tokens.erase(brace..end);
            }
        }
    }
    tokens.retain(|token| !token.text.is_empty());
}

/// A keyword comes before a word, which a name never does.
fn is_newer_keyword(tokens: &[Token], at: usize) -> bool {
    let word = tokens.text(at);
    let is_template = matches!(word, "vector" | "matrix" | "Buffer") && Shape::of(tokens.text(at + 2)).is_some();
    let is_cast =
        word == "matrix" && tokens.text_before(at) == "(" && tokens.text(at + 1) == ")" && tokens.word_at(at + 2);
    let is_name = !tokens.word_at(at + 1) && !is_template && !is_cast;
    word == "main" || word.starts_with("gl_") || (is_name && NEWER_KEYWORDS.split(' ').any(|keyword| keyword == word))
}
