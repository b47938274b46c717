//! `<Graph>` files. Tags and attributes are copied as they stand; what they mean is the scene graph's business.

use std::io::{self, Write};

use kulisse_resource::{Diagnostic, File, GraphDescription, LoadContext};

use crate::fault::invalid;
use crate::xml::{self, Step};

pub(crate) fn load(file: &File, context: &mut LoadContext<'_>) -> Result<GraphDescription, Diagnostic> {
    xml::read(file, context, |root, _| {
        let mut graph = root.describe();
        root.copy_attributes(&mut graph, |_| true);
        for step in root.walk() {
            match step {
                Step::Enter(element) => element.copy_attributes(element.open_in(&mut graph), |_| true),
                Step::Leave => _ = graph.close(),
            }
        }
        graph.finish()
    })
}

/// Deeper elements are not indented further, or a long chain would take quadratic room.
const DEEPEST_INDENT: usize = 40;

/// Writes a description as `<Graph>` XML, and flushes `writer`.
///
/// A name or a character that XML cannot hold gives [`io::ErrorKind::InvalidInput`].
pub fn write_graph(graph: &GraphDescription, mut writer: impl Write) -> io::Result<()> {
    writeln!(writer, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    let indent = |depth: usize| "  ".repeat(depth.min(DEEPEST_INDENT));
    // Each with the last element that it holds.
    let mut open: Vec<(&str, usize)> = Vec::new();
    for element in (0..).map_while(|index| graph.element(index)) {
        check_name(element.tag())?;
        element
            .attributes()
            .try_for_each(|one| check_name(one.name()).and_then(|()| check_value(one.name(), one.value())))?;
        let tag = xml::start_tag(element.tag(), element.attributes().map(|one| (one.name(), one.value())));
        writeln!(writer, "{}{tag}{}>", indent(open.len()), if element.descendants() == 0 { "/" } else { "" })?;
        open.extend((element.descendants() > 0).then(|| (element.tag(), element.index() + element.descendants())));
        while let Some((tag, _)) = open.pop_if(|&mut (_, last)| last == element.index()) {
            writeln!(writer, "{}</{tag}>", indent(open.len()))?;
        }
    }
    writer.flush()
}

fn check_name(name: &str) -> io::Result<()> {
    let is_word = |word: &str| {
        word.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && word.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '.' | '-'))
    };
    let error = || invalid(&format!("{name:?} cannot be a name in XML"));
    name.split("::").all(is_word).then_some(()).ok_or_else(error)
}

fn check_value(name: &str, value: &str) -> io::Result<()> {
    let error = |c| invalid(&format!("`{name}` holds {c:?}, which XML cannot"));
    value.chars().find(|&c| !xml::can_hold(c)).map(error).map_or(Ok(()), Err)
}
