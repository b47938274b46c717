//! Measures a source before naga, which recurses into it, copies its constants, and asserts the length of its names.

use foldhash::{HashMap, HashSet};
use kulisse_resource::{Code, Diagnostic, Limit, Limits};

use crate::shader::growth::{Node, expanded_sizes};
use crate::shader_text::{Comments, tokens};

const MAX_WORD_BYTES: usize = 1024;

/// The offset at which the text first goes too far, and in what.
pub(super) fn excess(text: &str, limits: &Limits) -> Option<(usize, Diagnostic)> {
    let (levels, numbers) = (limits.shader_nesting, u64::from(limits.shader_bytes) * 4);
    if let Some(at) = too_deep(text, levels) {
        let message = format!("the shader is nested more than {levels} levels deep");
        return Some((at, Limit::ShaderNesting.refusal(message)));
    }
    if let Some((at, _)) = tokens(text, Comments::Nested).find(|it| it.1.len() > MAX_WORD_BYTES) {
        return Some((at, Diagnostic::error(Code::LIMIT, format!("a name has more than {MAX_WORD_BYTES} bytes"))));
    }
    let at = too_copious(text, numbers)?;
    Some((at, Limit::ShaderBytes.refusal(format_args!("the constants expand to more than {numbers} numbers"))))
}

/// The offset at which the constants that were named so far hold more than `limit` numbers.
fn too_copious(text: &str, limit: u64) -> Option<usize> {
    let words: Vec<_> = tokens(text, Comments::Nested).map(|(_, word)| word).collect();
    let types = words.windows(2).filter(|pair| matches!(pair[0], "struct" | "alias")).map(|pair| pair[1]);
    let types: HashSet<_> = types.chain(["array"]).collect();
    let mut constants = HashMap::<_, Node<_>>::default();
    for statement in words.split(|&word| word == ";") {
        let Some([_, name, value @ ..]) = statement.iter().position(|&word| word == "const").map(|at| &statement[at..])
        else {
            continue;
        };
        // Arithmetic gives no more than a matrix. Local constants that share a name count as one.
        let node = constants.entry(*name).or_default();
        node.own = node.own.max(1 + value.iter().filter(|&&word| word == ",").count() as u64);
        node.adds_up |= value.iter().any(|word| types.contains(word));
        node.parts.extend(value);
    }
    let (sizes, mut total) = (expanded_sizes(&constants), 0_u64);
    let mut mentions = tokens(text, Comments::Nested).filter_map(|(at, word)| Some((at, *sizes.get(word)?)));
    let first = mentions.find(|&(_, size)| {
        total = total.saturating_add(size);
        total > limit
    });
    first.map(|(at, _)| at)
}

/// The offset at which brackets, operators and `else if` first lie more than `limit` deep.
fn too_deep(text: &str, limit: u32) -> Option<usize> {
    // The depth inside each open bracket, and what operators and `else` have added there.
    let mut open = Vec::new();
    let (mut base, mut operators, mut branches, mut previous) = (0, 0, 0, "");
    for (at, token) in tokens(text, Comments::Nested) {
        match token {
            "(" | "[" | "{" => {
                open.push((base, if token == "{" { 0 } else { operators }, branches));
                (base, operators, branches) = (base + operators + branches + 1, 0, 0);
            }
            ")" | "]" | "}" => (base, operators, branches) = open.pop().unwrap_or_default(),
            ";" | "," => operators = 0,
            "else" => branches += 1,
            "if" if previous != "else" => branches = 0,
            "+" | "-" | "*" | "/" | "%" | "&" | "|" | "^" | "!" | "~" | "<" | ">" => operators += 1,
            _ => {}
        }
        if base + operators + branches > limit {
            return Some(at);
        }
        previous = token;
    }
    None
}
