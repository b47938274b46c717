//! Builds the objects of one script. A fault costs as little as it can.

use std::iter::Peekable;
use std::sync::Arc;

use kulisse_resource::{Code, Diagnostic};

use super::words::{Origin, lines};
use super::{Object, Property, Word, is_program};

/// A material has four levels.
const DEEPEST: usize = 16;
const MOST_IMPORTS: usize = 256;

/// An object at the top of a script.
pub(super) struct Entry {
    pub(super) object: Object,
    pub(super) is_abstract: bool,
    /// Those in its syntax, which concern whoever uses it.
    pub(super) faults: Vec<Diagnostic>,
}

pub(super) struct Import {
    /// A name, or `*`.
    pub(super) target: Word,
    pub(super) file: Word,
}

#[derive(Default)]
pub(super) struct Script {
    pub(super) entries: Vec<Entry>,
    pub(super) imports: Vec<Import>,
    pub(super) variables: Vec<Property>,
    /// Those between its objects.
    pub(super) faults: Vec<Diagnostic>,
}

#[derive(Default)]
struct Parser {
    script: Script,
    /// The outermost first.
    open: Vec<Object>,
    is_abstract: bool,
    faults: Vec<Diagnostic>,
    /// The first block of this entry that was closed by a brace further left than its header.
    suspect: Option<Word>,
}

pub(super) fn parse(origin: &Arc<Origin>) -> Script {
    let (mut parser, (lines, faults)) = (Parser::default(), lines(origin));
    let (mut lines, mut faults) = (lines.into_iter().enumerate().peekable(), faults.into_iter().peekable());
    while let Some((number, mut line)) = lines.next() {
        while let Some((_, fault)) = faults.next_if(|(line, _)| *line <= number) {
            parser.report(fault);
        }
        if line[0].is("}") {
            parser.close(&line[0]);
        } else if line[0].is("{") {
            parser.report(line[0].error(Code::BAD_SCRIPT, "nothing says what this block is"));
            parser.skip(&line[0], &mut lines);
        } else if line[0].is("set") {
            parser.set(&line);
        } else if line[0].is("import") {
            parser.import(&line);
        } else {
            // Parents may stand on a line of their own.
            while let Some((_, next)) = lines.next_if(|(_, next)| continues(&line, next)) {
                line.extend(next);
            }
            match lines.next_if(|(_, next)| next[0].is("{")) {
                Some((_, brace)) => parser.begin(&line, &brace[0], &mut lines),
                None => parser.property(line),
            }
        }
    }
    faults.for_each(|(_, fault)| parser.report(fault));
    parser.abandon(0, None);
    parser.script
}

fn continues(line: &[Word], next: &[Word]) -> bool {
    let is_brace = next[0].is("{") || next[0].is("}");
    !is_brace && (line.last().is_some_and(|word| word.is(":")) || !next[0].is_quoted && next[0].starts_with(':'))
}

/// How deep a class belongs.
fn rank(class: &str) -> Option<usize> {
    match class {
        "material" | "sampler" | "shared_params" => Some(0),
        _ if is_program(class) => Some(0),
        "technique" | "default_params" => Some(1),
        "pass" => Some(2),
        _ if class == "texture_unit" || class.ends_with("_program_ref") => Some(3),
        _ => None,
    }
}

type Lines = Peekable<std::iter::Enumerate<std::vec::IntoIter<Vec<Word>>>>;

impl Parser {
    fn report(&mut self, fault: Diagnostic) {
        (if self.open.is_empty() { &mut self.script.faults } else { &mut self.faults }).push(fault);
    }

    fn set(&mut self, line: &[Word]) {
        if line.len() < 3 || !line[1].starts_with('$') {
            return self.report(line[0].warning(Code::BAD_VALUE, "a variable is set with `set $name value`"));
        }
        self.open.last_mut().map_or(&mut self.script.variables, |object| &mut object.variables).push(line[1..].into());
    }

    fn import(&mut self, line: &[Word]) {
        self.abandon(0, Some(&line[0]));
        match line {
            _ if self.script.imports.len() == MOST_IMPORTS => {
                self.report(line[0].error(Code::LIMIT, format!("the script has more than {MOST_IMPORTS} imports")));
            }
            [_, target, from, file] if from.is("from") => {
                self.script.imports.push(Import { target: target.clone(), file: file.clone() });
            }
            _ => self.report(line[0].error(Code::BAD_SCRIPT, "an import reads `import name from file`")),
        }
    }

    fn property(&mut self, line: Vec<Word>) {
        let (first, is_header) = (&line[0], rank(&line[0]).is_some() || line[0].is("abstract"));
        let message = || format!("`{first}` is not followed by a block in braces");
        match self.open.last_mut() {
            Some(object) if !is_header => object.properties.push(line.into()),
            Some(_) => self.report(first.warning(Code::BAD_SCRIPT, message())),
            None if is_header => self.report(first.error(Code::BAD_SCRIPT, message())),
            None => self.report(first.warning(Code::BAD_SCRIPT, format!("`{first}` stands outside any object"))),
        }
    }

    fn begin(&mut self, line: &[Word], brace: &Word, lines: &mut Lines) {
        let is_abstract = line[0].is("abstract") && line.len() > 1;
        let (mut header, mut parents, mut is_past_colon) = (Vec::new(), Vec::new(), false);
        for word in &line[usize::from(is_abstract)..] {
            if word.is_quoted {
                (if is_past_colon { &mut parents } else { &mut header }).push(word.clone());
                continue;
            }
            for (number, part) in word.split(':').enumerate() {
                is_past_colon |= number > 0;
                let part = (!part.is_empty()).then(|| word.narrowed_to(part));
                (if is_past_colon { &mut parents } else { &mut header }).extend(part);
            }
        }
        if header.is_empty() || self.open.len() == DEEPEST {
            let (code, message) = match header.is_empty() {
                true => (Code::BAD_SCRIPT, "nothing says what this block is".to_owned()),
                false => (Code::LIMIT, format!("blocks are nested more than {DEEPEST} levels deep")),
            };
            self.report(brace.error(code, message));
            return self.skip(brace, lines);
        }
        let class = header.remove(0);

        // A block that cannot lie in an open one shows that a brace is missing.
        let own = if is_abstract { Some(0) } else { rank(&class) };
        let excludes = |open: &Object| own.is_some_and(|own| own == 0 || rank(&open.class).is_some_and(|it| it >= own));
        if let Some(depth) = self.open.iter().position(excludes) {
            self.abandon(depth, Some(&class));
        }
        if self.open.is_empty() {
            self.is_abstract = is_abstract;
        }
        let lacks_parent = is_past_colon && parents.is_empty();
        let fault = lacks_parent.then(|| class.error(Code::BAD_SCRIPT, "no parent follows the colon"));
        self.open.push(Object::new(class, header, parents));
        self.faults.extend(fault);
    }

    fn skip(&mut self, brace: &Word, lines: &mut Lines) {
        let mut depth = 1_usize;
        let is_closed = lines.any(|(_, line)| {
            depth = depth + usize::from(line[0].is("{")) - usize::from(line[0].is("}"));
            depth == 0
        });
        if !is_closed {
            self.report(brace.error(Code::BAD_SCRIPT, "this block is not closed"));
        }
    }

    fn close(&mut self, brace: &Word) {
        let Some(Object { class, .. }) = self.open.last() else {
            return self.report(brace.error(Code::BAD_SCRIPT, "this brace closes nothing"));
        };
        if brace.indentation().zip(class.indentation()).is_some_and(|(brace, header)| brace < header) {
            self.suspect.get_or_insert_with(|| class.clone());
        }
        self.pop();
    }

    /// Closes the blocks from `depth` on, which the script has left open.
    fn abandon(&mut self, depth: usize, next: Option<&Word>) {
        let Some(Object { class, name, .. }) = self.open[depth..].last() else { return };
        let called = if name.is_empty() { String::new() } else { format!(" {name}") };
        let error = class.error(Code::BAD_SCRIPT, format!("the block of `{class}{called}` is not closed"));
        let suspect = self.suspect.take().map(|word| word.location());
        let error = error.with_note(suspect, "by its indentation, this is the block that lacks its `}`");
        self.report(error.with_note(next.map(Word::location), "this cannot lie inside it"));
        (depth..self.open.len()).for_each(|_| self.pop());
    }

    fn pop(&mut self) {
        let Some(object) = self.open.pop() else { return };
        if let Some(outer) = self.open.last_mut() {
            return outer.children.push(object);
        }
        self.suspect = None;
        let faults = std::mem::take(&mut self.faults);
        self.script.entries.push(Entry { object, is_abstract: self.is_abstract, faults });
    }
}
