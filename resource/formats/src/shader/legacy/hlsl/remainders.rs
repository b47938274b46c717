//! Keeps glslang from working out remainders of constants: it gives `fmod` the wrong sign, and aborts at `5.5 % 2`.

use foldhash::HashSet;

use crate::shader::legacy::Program;
use crate::shader::legacy::syntax::Shape;
use crate::shader::legacy::token::{Kind, Token, Tokens};

/// A factor that glslang does not know.
const ONE: &str = "kulisse_one";

/// The names that only ever stand for an `int`.
pub(super) fn whole_names(tokens: &[Token]) -> HashSet<String> {
    let declared = (0..tokens.len()).filter(|&at| tokens.word_at(at) && tokens.text_before(at) == "int");
    let mut names: HashSet<_> = declared.map(|at| tokens.text(at).to_owned()).collect();
    for at in 1..tokens.len() {
        if tokens.text(at - 1) != "int" && Shape::of(tokens.text(at - 1)).is_some() {
            names.remove(tokens.text(at));
        }
    }
    names
}

/// Those of whole numbers stay, since the length of an array may need them.
pub(super) fn defer(program: &mut Program, whole: &HashSet<String>) {
    let (mut is_needed, mut follows_index) = (false, false);
    let ends = |token: &Token| matches!(token.text.as_str(), ";" | "=" | "[" | "]" | "{" | "}" | ":" | "case");
    for run in program.tokens.split_inclusive_mut(ends) {
        let is_whole = !follows_index && is_whole(run, whole);
        for at in 0..run.len() {
            run[at].text = match run.text(at) {
                "%" if !is_whole => format!("* {ONE} %"),
                "(" if run.text_before(at) == "fmod" => format!("({ONE} *"),
                _ => continue,
            };
            is_needed = true;
        }
        follows_index = run.text(run.len() - 1) == "]";
    }
    if is_needed {
        program.head += &format!("static int {ONE} = 1;");
    }
}

fn is_whole(run: &[Token], whole: &HashSet<String>) -> bool {
    let depth = run.iter().try_fold(0_usize, |depth, token| match (token.kind, token.text.as_str()) {
        (_, "(") => Some(depth + 1),
        (_, ")") => depth.checked_sub(1),
        (Kind::Word, name) => whole.contains(name).then_some(depth),
        (Kind::Number, digits) => digits.parse::<u32>().is_ok().then_some(depth),
        _ => Some(depth),
    });
    depth == Some(0)
}
