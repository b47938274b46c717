//! `RPKG`: a package, whose resources are whole files.

use std::collections::HashMap;

use kulisse_resource::vfs::Bytes;
use kulisse_resource::{
    Binary, Code, Diagnostic, File, GraphDescription, GraphDescriptionBuilder, LoadContext, Package, PackageEntry,
    Resource, Span, Text,
};

use super::chunks::{Chunk, Chunks};
use crate::package::listing::{plain_id, script_instance};
use crate::package::workers;

const BINARY: u32 = 1;

#[derive(Clone)]
enum Data<'a> {
    Text(&'a str),
    Binary(Bytes),
    File(Bytes),
}

struct Stored<'a> {
    id: &'a str,
    data: Data<'a>,
    has_conditions: bool,
    instances_before: usize,
}

pub(super) fn read(chunks: &Chunks<'_>, file: &File, context: &mut LoadContext<'_>) -> Result<Package, Diagnostic> {
    let head = chunks.one(b"HEAD")?;
    let [_, _, _, _, id, id_size] = head.words()?;
    let id = id_in(head, id, id_size)?;

    let (mut instances, mut instances_before) = (GraphDescription::builder_for_binary(file.name()), 0);
    let (mut stored, mut resources, mut packages) = (Vec::new(), Vec::new(), Vec::new());
    for &chunk in &chunks.all {
        let earlier = |all: &[Data<'static>], index: u32| {
            all.get(index as usize)
                .cloned()
                .ok_or_else(|| chunk.fault(format_args!("there is no earlier entry {index}")))
        };
        let (id, id_size, data, tags) = match chunk.code {
            b"RSRC" => {
                let [kind, id, id_size, data, size, _, tags] = chunk.words()?;
                let bytes = chunk.bytes(data, size)?;
                (
                    id,
                    id_size,
                    kept(&mut resources, if kind == BINARY { Data::Binary(bytes) } else { Data::File(bytes) }),
                    tags,
                )
            }
            b"SPKG" => {
                let [id, id_size, data, size, _, tags] = chunk.words()?;
                (id, id_size, kept(&mut packages, Data::File(chunk.bytes(data, size)?)), tags)
            }
            b"RSRR" | b"SPKR" => {
                let [index, id, id_size, _, tags] = chunk.words()?;
                let all = if chunk.code == b"RSRR" { &mut resources } else { &mut packages };
                (id, id_size, kept(all, earlier(all, index)?), tags)
            }
            b"TEXT" => {
                let [id, id_size, value, size, _, tags] = chunk.words()?;
                (id, id_size, Data::Text(chunk.text(value, size)?), tags)
            }
            b"INST" => {
                add_instance(chunk, &mut instances, context)?;
                instances_before += 1;
                continue;
            }
            b"INSC" => {
                context.report(script_instance().at(chunk.location()));
                continue;
            }
            _ => continue,
        };
        let id = id_in(chunk, id, id_size)?;
        if tags > 0 {
            let outcome = format!("of the entries called `{id}` the one without any is used, or else the first");
            context.report(unread_conditions(chunk, &outcome));
        }
        stored.push(Stored { id, data, has_conditions: tags > 0, instances_before });
    }

    let jobs: Vec<_> =
        choose(stored).filter_map(|entry| context.fork_for_entry(entry.id).map(|fork| (entry, fork))).collect();
    context.progress().expect(jobs.len());
    let entries = workers::run(jobs, context, |entry, context| load(entry, file, context))?;
    Ok(Package::new(id, entries, instances.finish()))
}

fn kept(all: &mut Vec<Data<'static>>, data: Data<'static>) -> Data<'static> {
    all.push(data.clone());
    data
}

fn id_in(chunk: Chunk<'_>, offset: u32, size: u32) -> Result<&str, Diagnostic> {
    plain_id(chunk.text(offset, size)?).map_err(|error| error.at(chunk.location()))
}

fn unread_conditions(chunk: Chunk<'_>, outcome: &str) -> Diagnostic {
    let message = format!("the conditions of a binary package cannot be read: {outcome}");
    Diagnostic::warning(Code::UNSUPPORTED, message).at(chunk.location())
}

fn add_instance(
    chunk: Chunk<'_>,
    instances: &mut GraphDescriptionBuilder,
    context: &mut LoadContext<'_>,
) -> Result<(), Diagnostic> {
    let [replications, graph, graph_size, parent, parent_size, _, tags] = chunk.words()?;
    if tags > 0 {
        context.report(unread_conditions(chunk, "the instance is made"));
    }
    let (place, replications) = (Span::new(chunk.start, chunk.start), replications.to_string());
    let attributes = [
        ("graphResourceId", chunk.text(graph, graph_size)?),
        ("parentNodeId", chunk.text(parent, parent_size)?),
        ("replications", &replications),
    ];
    instances.open_at("Instance", place);
    for (name, value) in attributes.into_iter().filter(|(_, value)| !value.is_empty()) {
        instances.attribute_at(name, place, value, place);
    }
    instances.close();
    Ok(())
}

/// One entry for each id.
fn choose(stored: Vec<Stored<'_>>) -> impl Iterator<Item = Stored<'_>> {
    let (mut chosen, mut positions) = (Vec::<Stored<'_>>::new(), HashMap::new());
    for entry in stored {
        let position = *positions.entry(entry.id).or_insert(chosen.len());
        match chosen.get_mut(position) {
            None => chosen.push(entry),
            Some(earlier) if earlier.has_conditions && !entry.has_conditions => *earlier = entry,
            Some(_) => {}
        }
    }
    chosen.into_iter()
}

fn load(
    Stored { id, data, instances_before, .. }: Stored<'_>,
    package: &File,
    context: &mut LoadContext<'_>,
) -> PackageEntry {
    let resource = match data {
        Data::Text(text) => Ok(Resource::new(Text::new(text))),
        Data::Binary(bytes) => Ok(Resource::new(Binary::new(bytes))),
        Data::File(bytes) => context.load(&File::new(format!("{}/{id}", package.name()), bytes)),
    };
    let mut entry = PackageEntry::new(id, resource.map_err(|error| context.report(error)).ok());
    entry.instances_before = instances_before;
    entry
}
