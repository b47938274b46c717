//! Reading several parts of a matrix at once, as in `m._m00_m11`, which glslang parses but cannot translate.

use foldhash::{HashMap, HashSet};

use crate::shader::legacy::Program;
use crate::shader::legacy::names::PREFIX;
use crate::shader::legacy::nesting::STATEMENTS;
use crate::shader::legacy::token::{Kind, Token, Tokens};

/// Makes each a call of a function.
pub(super) fn replace(program: &mut Program) {
    let tokens = &program.tokens;
    // The functions that are called with what begins at a token, the innermost first.
    let (mut calls, mut ends) = (HashMap::<usize, Vec<String>>::default(), HashSet::default());
    let (mut defined, starts) = (HashSet::default(), operand_starts(tokens));
    for at in (2..tokens.len()).filter(|&at| tokens.text(at - 1) == "." && tokens.text(at + 1) != "=") {
        let Some(parts) = parts(tokens.text(at)) else { continue };
        let name = format!("{PREFIX}pick{}", tokens.text(at));
        if defined.insert(name.clone()) {
            program.head += &overloads(&name, &parts);
        }
        calls.entry(starts[at]).or_default().push(name);
        ends.insert(at);
    }
    for (at, token) in std::mem::take(&mut program.tokens).into_iter().enumerate() {
        for name in calls.remove(&at).into_iter().flatten().rev() {
            program.tokens.extend([token.with_text(Kind::Word, name), token.with_text(Kind::Sign, "(")]);
        }
        if ends.contains(&at) {
            program.tokens.push(token.with_text(Kind::Sign, ")"));
        } else if !ends.contains(&(at + 1)) {
            program.tokens.push(token);
        }
    }
}

/// The rows and columns in `_m00_m11` or `_11_22`.
fn parts(word: &str) -> Option<Vec<[u8; 2]>> {
    let part = |text: &str| match *text.as_bytes() {
        [b'm' | b'M', row @ b'0'..=b'3', column @ b'0'..=b'3'] => Some([row - b'0', column - b'0']),
        [row @ b'1'..=b'4', column @ b'1'..=b'4'] => Some([row - b'1', column - b'1']),
        _ => None,
    };
    let parts: Vec<_> = word.strip_prefix('_')?.split('_').map(part).collect::<Option<_>>()?;
    (2..=4).contains(&parts.len()).then_some(parts)
}

/// One for each size of matrix that has all parts.
fn overloads(name: &str, parts: &[[u8; 2]]) -> String {
    let [rows, columns] = [0, 1].map(|axis| parts.iter().fold(2, |most, part| most.max(part[axis] + 1)));
    let picked: Vec<_> = parts.iter().map(|[row, column]| format!("m[{row}][{column}]")).collect();
    let (result, picked) = (format!("float{}", parts.len()), picked.join(", "));
    let sizes = (rows..=4).flat_map(|rows| (columns..=4).map(move |columns| format!("{rows}x{columns}")));
    sizes.map(|size| format!("{result} {name}(float{size} m) {{ return {result}({picked}); }}")).collect()
}

/// For each token, where the operand begins that has come that far, such as `a` for the end of `a[i].b`.
fn operand_starts(tokens: &[Token]) -> Vec<usize> {
    let (mut starts, mut open) = (Vec::<usize>::new(), Vec::new());
    for at in 0..tokens.len() {
        let before = tokens.text_before(at);
        let continues = match tokens.text(at) {
            "." | "[" => true,
            "(" => at > 0 && tokens.word_at(at - 1) && !STATEMENTS.contains(&before),
            _ => before == ".",
        };
        let start = starts.last().copied().filter(|_| continues).unwrap_or(at);
        starts.push(match tokens.text(at) {
            "(" | "[" => {
                open.push(start);
                start
            }
            ")" | "]" => open.pop().unwrap_or(at),
            _ => start,
        });
    }
    starts
}
