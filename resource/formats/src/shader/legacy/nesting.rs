//! Refuses source that would take glslang, which recurses without bound, past the end of its stack.

use kulisse_resource::{Diagnostic, Limit, value};

use super::token::{Kind, Token, Tokens};

/// A chain of this many operators or statements counts as one level, since long sums and `else if` ladders are honest.
const LINKS_IN_A_LEVEL: u64 = 16;
pub(super) const STATEMENTS: [&str; 7] = ["if", "else", "for", "while", "do", "switch", "return"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Statements,
    /// Arguments or initial values, which lie side by side.
    List,
    Expression,
}

struct Level<'a> {
    bracket: Option<&'a Token>,
    content: Content,
    /// The depth at which it was opened.
    base: u64,
    /// The links of the current statement or item.
    chain: u64,
    longest: u64,
}

/// Also makes sure that brackets match, which all later steps rely on, and that no comma operator is a decimal comma.
pub(super) fn check(tokens: &[Token], levels: u32) -> Result<(), Diagnostic> {
    let mut level = Level { bracket: None, content: Content::Statements, base: 0, chain: 0, longest: 0 };
    let mut outer = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let ends_statement = tokens.text(index + 1) != "else";
        match token.text.as_str() {
            "(" | "[" | "{" => {
                let (content, base) = (content(tokens, index, level.content), level.base + level.chain);
                let inner =
                    Level { bracket: Some(token), content, base: base + LINKS_IN_A_LEVEL, chain: 0, longest: 0 };
                outer.push(std::mem::replace(&mut level, inner));
            }
            close @ (")" | "]" | "}") => {
                let (Some(open), Some(around)) = (level.bracket, outer.pop()) else {
                    return Err(token.error(format!("this `{close}` closes nothing")));
                };
                if !matches!((open.text.as_str(), close), ("(", ")") | ("[", "]") | ("{", "}")) {
                    let fault = open.error(format!("this `{}` is never closed", open.text));
                    return Err(fault.with_note(token.location(), format!("`{close}` comes first")));
                }
                let inner = std::mem::replace(&mut level, around);
                match inner.content {
                    Content::Statements if ends_statement => level.chain = 0,
                    Content::Statements => {}
                    _ => level.chain += inner.longest + 1,
                }
            }
            ";" if ends_statement => level.chain = 0,
            "," if level.content == Content::List => level.chain = 0,
            "," => {
                check_comma(tokens, index)?;
                level.chain += 1;
            }
            text => level.chain += u64::from(token.kind == Kind::Sign || STATEMENTS.contains(&text)),
        }
        level.longest = level.longest.max(level.chain);
        if (level.base + level.chain) / LINKS_IN_A_LEVEL > u64::from(levels) {
            return Err(Limit::ShaderNesting
                .refusal(format_args!("the shader is nested more than {levels} levels deep"))
                .at(token.location()));
        }
    }
    level.bracket.map_or(Ok(()), |open| Err(open.error(format!("this `{}` is never closed", open.text))))
}

fn content(tokens: &[Token], bracket: usize, around: Content) -> Content {
    let before = tokens.text_before(bracket);
    let is_call = before == "]" || (bracket > 0 && tokens.word_at(bracket - 1) && !STATEMENTS.contains(&before));
    match tokens.text(bracket) {
        "{" if before == "=" || around == Content::List => Content::List,
        "{" => Content::Statements,
        "(" if is_call => Content::List,
        _ => Content::Expression,
    }
}

/// `x = 0,25` compiles, and to something else. `(1,1)`, which is written for a vector, does no harm.
fn check_comma(tokens: &[Token], comma: usize) -> Result<(), Diagnostic> {
    let [units, fraction] = [tokens.text_before(comma), tokens.text(comma + 1)];
    let is_tight = tokens[comma..].iter().take(2).all(|token| !token.follows_space);
    // As in `(1,0,0)` and `matrix<float,3,4>`.
    let is_listed = tokens.text_before(comma.saturating_sub(1)) == "," || tokens.text(comma + 2) == ",";
    match value::decimal_comma(&format!("{units},{fraction}")).filter(|_| is_tight && !is_listed && units != fraction) {
        Some((_, advice)) => Err(tokens[comma].error("this comma drops one of two numbers").with_help(advice)),
        None => Ok(()),
    }
}
