//! One number may fill a matrix, but glslang aborts unless that number is a constant or a local variable.

use std::ops::Range;

use foldhash::{HashMap, HashSet};
use kulisse_resource::{Code, Diagnostic};

use crate::shader::legacy::Program;
use crate::shader::legacy::names::PREFIX;
use crate::shader::legacy::syntax::Shape;
use crate::shader::legacy::token::{Kind, Token, Tokens};

/// They would spread their other arguments, and then be translated into invalid code.
const BY_PARTS: [&str; 10] = ["atan2", "clamp", "fmod", "isfinite", "lerp", "max", "min", "pow", "smoothstep", "step"];

/// Refuses those functions where an argument is plainly a matrix.
pub(super) fn refuse_by_parts(tokens: &[Token], is_own: impl Fn(&str) -> bool) -> Result<(), Diagnostic> {
    let (matrices, others) = declared_names(tokens);
    let is_plainly = |name| matrices.get(name).is_some_and(|known| is_matrix(known)) && !others.contains(name);
    for at in (0..tokens.len()).filter(|&at| BY_PARTS.contains(&tokens.text(at)) && tokens.text(at + 1) == "(") {
        let arguments = tokens.items(at + 2..tokens.after(at + 1) - 1);
        if arguments.iter().any(|it| it.len() == 1 && is_plainly(tokens.text(it.start))) && !is_own(tokens.text(at)) {
            return Err(
                tokens[at].fault(Code::UNSUPPORTED, format!("`{}` of a matrix is not supported", tokens[at].text))
            );
        }
    }
    Ok(())
}

/// Hands such numbers through a function, where they are cast or assigned to a matrix.
pub(super) fn replace(program: &mut Program) {
    let tokens = &program.tokens;
    let (matrices, others) = declared_names(tokens);
    let is_source = |word: &Token| is_matrix(&word.text) || matrices.contains_key(word.text.as_str());
    let mut found = Vec::new();
    for at in 1..tokens.len() {
        let (before, name, next) = (tokens.text(at - 1), tokens.text(at), tokens.text(at + 1));
        let (type_name, value) = match matrices.get(name) {
            _ if before == "(" && next == ")" && is_matrix(name) => (name, at + 2..operand_end(tokens, at + 2)),
            Some(&known) if next == "=" && (is_matrix(before) || !others.contains(name)) => {
                let value = at + 2..tokens.find_sign(at + 2..tokens.len(), &[",", ";", ")", "]", "}"]);
                (if is_matrix(before) { before } else { known }, value)
            }
            _ => continue,
        };
        let parts = tokens.get(value.clone()).filter(|_| value.end < tokens.len()).unwrap_or_default();
        let is_computed = parts.iter().any(Token::is_word) && tokens.text(value.start) != "{";
        if is_computed && !parts.iter().any(is_source) && is_matrix(type_name) {
            found.push((value, type_name.to_owned()));
        }
    }
    wrap(program, found);
}

fn wrap(program: &mut Program, found: Vec<(Range<usize>, String)>) {
    let (mut defined, mut edges) = (HashSet::default(), HashMap::<usize, Vec<(Kind, String)>>::default());
    for (value, type_name) in found {
        let name = format!("{PREFIX}as_{type_name}");
        if defined.insert(name.clone()) {
            // Four numbers also fill a matrix of two by two.
            let given = if type_name.ends_with("2x2") { &["float", "float4"][..] } else { &["float"] };
            program.head.extend(given.iter().map(|given| format!("{type_name} {name}({given} x) {{ return x; }}")));
        }
        edges.entry(value.start).or_default().extend([(Kind::Word, name), (Kind::Sign, "(".to_owned())]);
        edges.entry(value.end).or_default().push((Kind::Sign, ")".to_owned()));
    }
    for (at, token) in std::mem::take(&mut program.tokens).into_iter().enumerate() {
        program.tokens.extend(edges.remove(&at).into_iter().flatten().map(|(kind, text)| token.with_text(kind, text)));
        program.tokens.push(token);
    }
}

fn is_matrix(type_name: &str) -> bool {
    Shape::of(type_name).is_some_and(|shape| shape.lines.is_some())
}

/// The names that may stand for a matrix, each with its type, and those that may stand for something else.
fn declared_names(tokens: &[Token]) -> (HashMap<&str, &str>, HashSet<&str>) {
    let (mut matrices, mut others, mut aliases) = (HashMap::default(), HashSet::default(), HashSet::default());
    // The type that a comma goes on declaring, within each open bracket.
    let mut types = vec![""];
    for at in 1..tokens.len() {
        let (before, name) = (tokens.text(at - 1), tokens.text(at));
        match name {
            "(" | "[" | "{" => types.push(""),
            ")" | "]" | "}" => drop(types.pop()),
            _ => {}
        }
        let Some(current) = types.last_mut() else { break };
        let follows_type = tokens.word_at(at - 1) && !matches!(before, "return" | "else" | "do");
        if name == ";" {
            *current = "";
        } else if tokens.word_at(at) && (follows_type || before == ">" || (before == "," && !current.is_empty())) {
            *current = if before == "," { *current } else { before };
            if is_matrix(current) || aliases.contains(current) || (before == ">" && tokens.text_before(at - 2) == ",") {
                others.extend(matrices.insert(name, *current).filter(|earlier| earlier != current).map(|_| name));
                aliases.extend((tokens.text_before(at - 1) == "typedef").then_some(name));
            } else {
                others.insert(name);
            }
        }
    }
    (matrices, others)
}

/// Where the operand of a cast ends. It takes in any cast that follows.
fn operand_end(tokens: &[Token], mut at: usize) -> usize {
    let is_cast = |at| tokens.text(at) == "(" && tokens.text(at + 2) == ")" && Shape::of(tokens.text(at + 1)).is_some();
    while matches!(tokens.text(at), "-" | "+" | "!") || is_cast(at) {
        at = tokens.after(at);
    }
    loop {
        at = tokens.after(at);
        match tokens.text(at) {
            "." => at += 1,
            "(" | "[" => {}
            _ => return at,
        }
    }
}
