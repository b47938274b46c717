//! Rewrites any version of GLSL into 4.50 for Vulkan.

mod built_ins;
mod functions;
mod ports;
mod uniforms;

use foldhash::HashSet;
use kulisse_resource::Diagnostic;

use super::syntax::Outline;
use super::token::{Kind, Token, Tokens};
use super::{Family, Program, names, state};
use crate::shader::ShaderSource;

/// Keywords and reserved words of 4.50 that were free as names.
const NEWER_KEYWORDS: &str = "active buffer centroid coherent common filter flat layout noperspective partition patch \
    precise readonly resource restrict sample sampler samplerShadow shared smooth subroutine superp texture texture1D \
    texture2D texture3D textureCube uint writeonly";
/// They change nothing on a desktop, and would only make pictures differ elsewhere.
const PRECISIONS: [&str; 3] = ["lowp", "mediump", "highp"];

pub(super) fn rewrite(
    program: &mut Program,
    source: &ShaderSource,
    attached_from: usize,
    levels: u32,
) -> Result<(), Diagnostic> {
    let is_one_dimensional = program.tokens.iter().any(|token| token.text == "sampler1D");
    let attached = program.tokens.split_off(attached_from);
    let mut tokens = simplify(std::mem::take(&mut program.tokens));
    let attached_from = tokens.len();
    tokens.extend(simplify(attached));
    program.tokens = tokens;
    respell(program);

    let mut outline = Outline::read(&mut program.tokens, levels)?;
    let entry = outline.entry(&program.tokens, source.entry.as_deref().unwrap_or("main"))?.result.clone();
    drop_repetitions(&mut program.tokens, &mut outline, attached_from);
    functions::supply(program, &outline, is_one_dimensional);
    state::replace(program, Family::Glsl)?;
    let mut copies = built_ins::declare(program, &mut outline, source.stage)?;
    ports::locate(program, &outline, source.stage, &mut copies.locations)?;
    uniforms::declare(program, &outline)?;

    let wrapper = format!("void main() {{ {} {}(); {} }}", copies.before, entry.name, copies.after);
    program.tokens.push(program.tokens[entry.at].with_text(Kind::Sign, wrapper));
    Ok(())
}

/// Drops precisions, and `invariant`, which needs the declarations that the rewrite replaces.
fn simplify(mut tokens: Vec<Token>) -> Vec<Token> {
    for at in 0..tokens.len() {
        let is_statement = match tokens.text(at) {
            "precision" => PRECISIONS.contains(&tokens.text(at + 1)) && tokens.text(at + 3) == ";",
            "invariant" => tokens.text(at + 2) == ";",
            _ => false,
        };
        if is_statement {
            let end = tokens.find_sign(at..tokens.len(), &[";"]);
            tokens.erase(at..end + 1);
        }
    }
    tokens
        .retain(|token| !matches!(token.text.as_str(), "" | "invariant") && !PRECISIONS.contains(&token.text.as_str()));
    functions::expand_transform(tokens)
}

fn respell(program: &mut Program) {
    names::respell_numbers(&mut program.tokens);
    let tokens = &program.tokens;
    let is_declared = |at: usize| at > 0 && tokens.word_at(at - 1) && !matches!(tokens.text(at - 1), "return" | "else");
    let functions =
        (0..tokens.len()).filter(|&at| tokens.text(at + 1) == "(" && tokens.text(at) != "layout" && is_declared(at));
    let own: HashSet<_> = functions.map(|at| tokens.text(at).to_owned()).collect();
    names::rename(program, |tokens, at| {
        let word = tokens.text(at);
        let is_keyword = || NEWER_KEYWORDS.split(' ').any(|keyword| keyword == word);
        match tokens.text(at + 1) {
            _ if word == "main" => true,
            "(" => own.contains(word) && (is_keyword() || functions::is_newer(word)),
            // A keyword comes before a word, which a name never does.
            next => !tokens.word_at(at + 1) && is_keyword() && !(word == "uint" && next == "["),
        }
    });
    program.tokens.iter_mut().filter(|it| it.text == "sampler1D").for_each(|it| it.text = "sampler2D".to_owned());
}

/// Attached files are compiled as one with the first, so what they declare once more must go.
fn drop_repetitions(tokens: &mut [Token], outline: &mut Outline, attached_from: usize) {
    let mut known = HashSet::default();
    let mut is_repeated = |name: &str, at: usize| !known.insert(name.to_owned()) && at >= attached_from;
    for blocks in [&mut outline.structures, &mut outline.interfaces] {
        let repeated = blocks.extract_if(.., |block| is_repeated(&block.name, block.whole.start));
        repeated.for_each(|block| tokens.erase(block.whole));
    }
    outline.globals.extract_if(.., |global| is_repeated(&global.name, global.at)).for_each(|it| it.remove(tokens));
}
