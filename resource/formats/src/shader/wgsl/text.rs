//! Joins a file with what it includes. WGSL lets declarations come in any order, so everything else is appended.

use std::ops::Range;

use kulisse_resource::{Code, Diagnostic, File, Limit, Location};

use super::measure::excess;
use crate::shader::{Includes, ShaderSource};
use crate::shader_text::{Comments, is_line_break, tokens};
use crate::spaces::with_plain_spaces;

#[derive(Default)]
pub(super) struct Text {
    pub(super) whole: String,
    /// Each with the offset where it begins.
    pieces: Vec<(usize, File)>,
}

impl Text {
    pub(super) fn gather(source: &ShaderSource, context: &mut Includes<'_>) -> Result<Self, Diagnostic> {
        let (mut text, limits) = (Self::default(), *context.limits());
        let value = |value: &str| if value.is_empty() { "1".to_owned() } else { value.to_owned() };
        let constants = source.defines.iter().map(|(name, it)| format!("const {name} = {};\n", value(it)));
        let added =
            File::new(format!("{} (defines)", source.file.name()), constants.collect::<String>() + &source.prelude);

        let mut files: Vec<_> = [&source.file].into_iter().chain(&source.attached).cloned().chain([added]).collect();
        while let Some(file) = files.get(text.pieces.len()).cloned() {
            if text.whole.len() + file.bytes().len() > limits.shader_bytes as usize {
                let message = format!("the shader has more than {} bytes", limits.shader_bytes);
                return Err(Limit::ShaderBytes.refusal(message).at(file.location()));
            }
            for (line, written) in text.append(&file)? {
                let found = context.search(&file, &written).map_err(|error| error.at(file.source().at(line.into())))?;
                if files.iter().all(|known| known.path() != found.path()) {
                    files.push(found);
                }
            }
        }
        if let Some((at, error)) = excess(&text.whole, &limits) {
            return Err(error.at(text.locate(at..at + 1)));
        }
        Ok(text)
    }

    /// Blanks out the `#include` lines of the file, and returns them with the names in them.
    fn append(&mut self, file: &File) -> Result<Vec<(Range<usize>, String)>, Diagnostic> {
        let (text, start) = (file.source().text(), self.whole.len());
        self.pieces.push((start, file.clone()));
        self.whole.extend([&*with_plain_spaces(text, |_| false), "\n"]);
        let mut includes = Vec::<(Range<usize>, String)>::new();
        for (at, _) in tokens(text, Comments::Nested).filter(|token| token.1 == "#") {
            if includes.last().is_some_and(|(line, _)| line.contains(&at)) {
                continue;
            }
            let line = text[at..].split(is_line_break).next().unwrap_or_default();
            let quoted = line[1..].trim_start().strip_prefix("include").map(str::trim_start);
            let Some((name, rest)) = quoted.and_then(|it| it.strip_prefix(['"', '<'])?.split_once(['"', '>'])) else {
                let error = Diagnostic::error(Code::BAD_SHADER, "the only directive in WGSL is `#include \"file\"`");
                return Err(error.at(file.source().at((at..at + line.len()).into())));
            };
            let length = line.len() - rest.len();
            self.whole.replace_range(start + at..start + at + length, &" ".repeat(length));
            includes.push((at..at + length, name.to_owned()));
        }
        Ok(includes)
    }

    /// Where a part of the whole came from. Its end is that of the last file with any text.
    pub(super) fn locate(&self, range: Range<usize>) -> Option<Location> {
        let holds = |(start, file): &&(usize, File)| *start <= range.start && !file.bytes().is_empty();
        let (start, file) = self.pieces.iter().rfind(holds)?;
        Some(file.source().at((range.start - start..range.end.saturating_sub(*start)).into()))
    }
}
