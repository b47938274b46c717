//! Replaces each `$name` with the words of its value.

use std::sync::Arc;

use kulisse_resource::{Code, Diagnostic, LoadContext};

use super::parse::Script;
use super::{Budget, Object, Property, Word};

/// Variables in the values of variables.
const DEEPEST: usize = 16;

/// A property with a variable that has no value is reported and left out.
pub(super) fn expand(
    object: &mut Object,
    file: usize,
    scripts: &[Arc<Script>],
    budget: &mut Budget,
    context: &mut LoadContext<'_>,
) -> Result<(), Diagnostic> {
    Scope { variables: Vec::new(), file, scripts, budget, context }.object(object)
}

struct Scope<'a, 'b> {
    /// Those of the enclosing objects, the innermost last.
    variables: Vec<Property>,
    file: usize,
    scripts: &'a [Arc<Script>],
    budget: &'a mut Budget,
    context: &'a mut LoadContext<'b>,
}

fn is_variable(word: &Word) -> bool {
    !word.is_quoted && word.starts_with('$')
}

impl Scope<'_, '_> {
    fn object(&mut self, object: &mut Object) -> Result<(), Diagnostic> {
        let outer = self.variables.len();
        self.variables.append(&mut object.variables);
        // At the top, an object has been found under its name as it is written.
        if object.class.ends_with("_ref") {
            object.header = self.line(&object.header)?.unwrap_or_else(|| object.header.clone());
            object.read_name();
        }
        self.budget.spend(object.words(), object.label())?;
        for property in std::mem::take(&mut object.properties) {
            if property.iter().any(is_variable) {
                object.properties.extend(self.line(&property)?.filter(|words| !words.is_empty()).map(Into::into));
            } else {
                object.properties.push(property);
            }
        }
        object.children.iter_mut().try_for_each(|child| self.object(child))?;
        self.variables.truncate(outer);
        Ok(())
    }

    fn line(&mut self, words: &[Word]) -> Result<Option<Vec<Word>>, Diagnostic> {
        let (mut expanded, mut pending) = (Vec::new(), Vec::from_iter(words.iter().rev().map(|it| (it.clone(), 0))));
        while let Some((word, depth)) = pending.pop() {
            if !is_variable(&word) {
                expanded.push(word);
                continue;
            }
            // An imported object also sees the variables of its own file.
            let [own, imported] = [self.file, word.origin.number].map(|file| &self.scripts[file].variables);
            self.budget.spend(1 + (own.len() + imported.len() + self.variables.len()) / 16, &word)?;
            let all = || imported.iter().chain(own).chain(&self.variables);
            let fault = match all().rfind(|variable| *variable[0] == *word) {
                Some(variable) if depth < DEEPEST => {
                    self.budget.spend(variable.iter().map(|it| it.len() / 2).sum(), &word)?;
                    let parts =
                        variable[1..].iter().flat_map(|it| it.split_whitespace().map(|part| it.narrowed_to(part)));
                    pending.extend(parts.rev().map(|part| (part, depth + 1)));
                    continue;
                }
                Some(_) => word.warning(Code::CYCLE, format!("the value of `{word}` contains itself")),
                None => (word.warning(Code::BAD_VALUE, format!("the variable `{word}` is not set")))
                    .suggesting(&word, all().rev().take(64).map(|variable| &*variable[0])),
            };
            self.context.report(fault);
            return Ok(None);
        }
        Ok(Some(expanded))
    }
}
