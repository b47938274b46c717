//! `GRPH`: a compiled graph. Its values are still text, so it comes to the same description as its XML.

use std::ops::Range;

use kulisse_resource::{Code, Diagnostic, File, GraphDescription, GraphDescriptionBuilder, Limit, Limits, Span};

use super::chunks::{Chunk, Chunks};

const NONE: u32 = u32::MAX;
const RECORD_BYTES: u32 = 20;
/// Records share their strings. Past this many times its own size, a file repeats them to exhaust memory.
const MOST_GROWTH: u64 = 256;

/// Records of five fields, each of which may be taken once, so that no node contains itself.
struct Table<'a> {
    chunk: Chunk<'a>,
    offset: u32,
    records: Vec<Option<[u32; 5]>>,
}

impl<'a> Table<'a> {
    fn new(chunk: Chunk<'a>) -> Result<Self, Diagnostic> {
        let [offset] = chunk.words()?;
        let count = (chunk.payload.len() as u32).saturating_sub(offset) / RECORD_BYTES;
        Ok(Self { chunk, offset, records: chunk.records(count, offset)?.map(Some).collect() })
    }

    fn take(&mut self, index: u32) -> Result<([u32; 5], Span), Diagnostic> {
        let record = self.records.get_mut(index as usize).and_then(Option::take);
        let record =
            record.ok_or_else(|| self.chunk.fault(format_args!("the record {index} is missing or used twice")))?;
        let place = self.chunk.start + (self.offset + index * RECORD_BYTES) as usize;
        Ok((record, Span::new(place, place)))
    }
}

struct Reader<'a> {
    strings: Chunk<'a>,
    nodes: Table<'a>,
    attributes: Option<Table<'a>>,
    graph: GraphDescriptionBuilder,
    bytes_left: u64,
    /// Whether those began at `decoded_bytes`, and not at what the size of the file allows.
    is_at_limit: bool,
}

pub(super) fn read(chunks: &Chunks<'_>, file: &File, limits: &Limits) -> Result<GraphDescription, Diagnostic> {
    let [_, _, root] = chunks.one(b"HEAD")?.words()?;
    let mut reader = Reader {
        strings: chunks.one(b"STRG")?,
        nodes: Table::new(chunks.one(b"NODE")?)?,
        attributes: chunks.each(b"ATTR").next().map(Table::new).transpose()?,
        graph: GraphDescription::builder_for_binary(file.name()),
        bytes_left: limits.decoded_bytes.min(file.bytes().len() as u64 * MOST_GROWTH),
        is_at_limit: limits.decoded_bytes <= file.bytes().len() as u64 * MOST_GROWTH,
    };
    let (mut open, mut count) = (vec![reader.node(root, true)?], 0_u64);
    while let Some(children) = open.last_mut() {
        match children.next() {
            Some(child) => {
                count += 1;
                open.push(reader.node(child, false)?);
            }
            None => _ = (open.pop(), reader.graph.close()),
        }
        if open.len() > limits.nesting as usize + 1 {
            let message = format!("nodes are nested more than {} levels deep", limits.nesting);
            return Err(Limit::Nesting.refusal(message));
        }
        if count > limits.nodes.into() {
            return Err(Limit::Nodes.refusal(format_args!("the file has more than {} nodes", limits.nodes)));
        }
    }
    Ok(reader.graph.finish())
}

impl<'a> Reader<'a> {
    /// Opens a node, and returns its children. The root stands for `<Graph>`, which is open already.
    fn node(&mut self, index: u32, is_root: bool) -> Result<Range<u32>, Diagnostic> {
        let ([tag, attributes, first_attribute, children, first_child], place) = self.nodes.take(index)?;
        if !is_root {
            let tag = self.string(tag)?;
            self.graph.open_at(tag, place);
        }
        // A dotted name has a record for each part, which points at the one before it.
        let mut names = Vec::<String>::new();
        for index in first_attribute..first_attribute.saturating_add(attributes) {
            let table = self
                .attributes
                .as_mut()
                .ok_or_else(|| self.nodes.chunk.fault("a node has attributes, but the file has none"))?;
            let (chunk, ([_, _, parent, name, value], place)) = (table.chunk, table.take(index)?);
            let name = match (parent, self.string(name)?) {
                (NONE, name) => name.to_owned(),
                (_, name) => {
                    let outer =
                        names.get(parent as usize).ok_or_else(|| chunk.fault("a part of a name precedes its start"))?;
                    self.spend(outer.len()).map(|()| format!("{outer}.{name}"))?
                }
            };
            if value != NONE {
                let value = self.string(value)?;
                self.graph.attribute_at(&name, place, value, place);
            }
            names.push(name);
        }
        Ok(first_child..first_child.saturating_add(children))
    }

    fn string(&mut self, index: u32) -> Result<&'a str, Diagnostic> {
        let (chunk, [offsets, strings]) = (self.strings, self.strings.words()?);
        let entry = offsets.saturating_add(index.saturating_mul(4));
        let [offset] = chunk.words_at(entry)?;
        let start = strings.saturating_add(offset);
        let text = chunk.text(start, (chunk.payload.len() as u32).saturating_sub(start))?;
        self.spend(text.len()).map(|()| text)
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Diagnostic> {
        let exhausted = || match self.is_at_limit {
            true => Limit::DecodedBytes.refusal("the graph's strings take more than the limit"),
            false => Diagnostic::error(Code::LIMIT, "the graph's strings are repeated too often to be held"),
        };
        self.bytes_left = self.bytes_left.checked_sub(bytes as u64).ok_or_else(exhausted)?;
        Ok(())
    }
}
