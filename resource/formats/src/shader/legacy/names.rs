//! Gives other names to what would clash in the newer languages, and supplies the functions that those have dropped.

use foldhash::HashSet;

use super::Program;
use super::syntax::Outline;
use super::token::{Kind, Token, Tokens};
use crate::shader::Note;

/// Begins every name that a rewrite makes.
pub(super) const PREFIX: &str = "kulisse_";
/// Begins the name of a global that was a parameter.
pub(super) const PARAMETER_PREFIX: &str = "kulisse_parameter_";

/// A text with the names that the source has.
pub(super) fn restore(text: &str) -> String {
    text.replace(PARAMETER_PREFIX, "").replace(PREFIX, "")
}

/// Renames the words that `clashes` picks by their index. Where they are uniforms or members, notes give the names back.
pub(super) fn rename(program: &mut Program, clashes: impl Fn(&[Token], usize) -> bool) {
    let mut noted = HashSet::default();
    for index in 0..program.tokens.len() {
        if program.tokens[index].is_word() && clashes(&program.tokens, index) {
            let text = &mut program.tokens[index].text;
            text.insert_str(0, PREFIX);
            if noted.insert(text.clone()) {
                program.notes.push(Note { compiled: text.clone(), name: restore(text), ..Note::default() });
            }
        }
    }
}

impl Program {
    /// A new note on a variable, which takes the place of the one that renaming it left.
    pub(super) fn note(&mut self, compiled: &str, fill: impl FnOnce(&mut Note)) {
        if compiled.starts_with(PREFIX) {
            self.notes.retain(|note| note.compiled != compiled);
        }
        let mut note = Note { compiled: compiled.to_owned(), name: restore(compiled), ..Note::default() };
        fill(&mut note);
        self.notes.push(note);
    }
}

/// What a call of an old function becomes.
pub(super) enum Substitute {
    /// A call of the function with this name.
    Renamed(&'static str),
    /// A call of these overloads, where `@` stands for their name.
    Defined(String),
}

/// Redirects the calls of functions that the source does not define itself.
pub(super) fn substitute(program: &mut Program, outline: &Outline, find: impl Fn(&str) -> Option<Substitute>) {
    let own: HashSet<_> = outline.functions.iter().map(|function| function.result.name.as_str()).collect();
    let mut defined = HashSet::default();
    for index in 0..program.tokens.len() {
        let (tokens, name) = (&program.tokens, program.tokens.text(index));
        if tokens.text(index + 1) != "(" || tokens.text_before(index) == "." || own.contains(name) {
            continue;
        }
        program.tokens[index].text = match find(name) {
            None => continue,
            Some(Substitute::Renamed(name)) => name.to_owned(),
            Some(Substitute::Defined(overloads)) => {
                let name = format!("{PREFIX}{name}");
                if defined.insert(name.clone()) {
                    program.head += &overloads.replace('@', &name);
                }
                name
            }
        };
    }
}

/// Writes `1f`, `0.5h` and Cg's `0.5x` as plain floats.
pub(super) fn respell_numbers(tokens: &mut [Token]) {
    for token in tokens.iter_mut().filter(|token| token.kind == Kind::Number) {
        let digits = token.text.strip_suffix(['f', 'F', 'h', 'H', 'x']).filter(|digits| digits.parse::<f64>().is_ok());
        if let Some(digits) = digits {
            token.text = if digits.contains(['.', 'e', 'E']) { digits.to_owned() } else { format!("{digits}.0") };
        }
    }
}
