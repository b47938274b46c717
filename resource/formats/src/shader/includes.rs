//! A front end's only way to other files, so that the cache learns of each, even if the compilation fails.

use foldhash::HashMap;
use kulisse_resource::{Diagnostic, File, Limits, LoadContext};

use super::ShaderSource;
use crate::shader_text::{Comments, tokens};

pub(super) struct Includes<'a> {
    /// A fork, which is joined in the end.
    pub(super) context: LoadContext<'a>,
    /// In the order in which they were first named.
    pub(super) found: Vec<Include>,
    /// By the name of the including file and by what it wrote.
    positions: HashMap<(String, String), usize>,
}

pub(super) struct Include {
    pub(super) from: File,
    pub(super) written: String,
    pub(super) file: File,
}

impl<'a> Includes<'a> {
    pub(super) fn new(context: &LoadContext<'a>) -> Self {
        Self { context: context.fork(), found: Vec::new(), positions: HashMap::default() }
    }

    pub(super) fn limits(&self) -> &Limits {
        self.context.limits()
    }

    /// As [`LoadContext::search`].
    pub(super) fn search(&mut self, from: &File, written: &str) -> Result<File, Diagnostic> {
        let key = (from.name().to_owned(), written.to_owned());
        if let Some(&position) = self.positions.get(&key) {
            return Ok(self.found[position].file.clone());
        }
        let file = self.context.search(from, written)?;
        self.positions.insert(key, self.found.len());
        self.found.push(Include { from: from.clone(), written: written.to_owned(), file: file.clone() });
        Ok(file)
    }

    /// SPIR-V has no lines, so an error about a `name` in it goes where that name is first written.
    pub(super) fn at_first_mention(&self, error: Diagnostic, source: &ShaderSource) -> Diagnostic {
        let name = error.message().split('`').nth(1).and_then(|name| name.split(['.', '[']).next());
        let included = self.found.iter().map(|include| &include.file);
        let place = included.chain([&source.file]).chain(&source.attached).find_map(|file| {
            let (at, word) = tokens(file.source().text(), Comments::Flat).find(|it| Some(it.1) == name)?;
            Some(file.source().at((at..at + word.len()).into()))
        });
        error.at(place)
    }
}
