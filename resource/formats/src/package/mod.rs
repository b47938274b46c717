//! `package.xml`: loads the entries that its conditions choose, side by side, and goes on after a fault so that one
//! run finds them all.

pub(crate) mod image_options;
pub(crate) mod listing;
mod locate;
pub(crate) mod resource;
pub(crate) mod workers;

use kulisse_resource::{Code, Diagnostic, File, LoadContext, Package, PackageEntry, Resource, Text, value};

use self::listing::{Kind, Listed, Listing};
pub use self::locate::{PACKAGE_ENDINGS, find_package};
use crate::xml::{self, Element};

pub(crate) fn load(file: &File, context: &mut LoadContext<'_>) -> Result<Package, Diagnostic> {
    xml::read(file, context, |root, context| contents(begin(root, file, context), root, file, context))?
}

/// Checks the root of a package file, keeps its paths in its folder, and returns its id.
pub(crate) fn begin<'a>(root: Element<'a>, file: &File, context: &mut LoadContext<'_>) -> &'a str {
    root.expect_attributes(&[&["id", "revision"]], context);
    root.value("revision", value::unsigned, context);
    file.path().into_iter().for_each(|path| context.confine_to(path.folder()));
    listing::id_of(root, context).unwrap_or_default()
}

fn contents(id: &str, element: Element<'_>, file: &File, context: &mut LoadContext<'_>) -> Result<Package, Diagnostic> {
    let Listing { entries, instances } = Listing::read(element, context);
    let chosen = entries.into_iter().filter(|entry| entry.is_chosen);
    let jobs: Vec<_> =
        chosen.filter_map(|entry| Some((entry, context.fork_for_entry(entry.id.unwrap_or_default())?))).collect();
    context.progress().expect(jobs.len());
    let entries = workers::run(jobs, context, |listed, context| entry(listed, file, context))?;
    Ok(Package::new(id, entries.into_iter().flatten().collect(), instances))
}

/// Loads what an entry stands for. Without an id that only serves to find further faults.
fn entry(listed: Listed<'_>, package: &File, context: &mut LoadContext<'_>) -> Option<PackageEntry> {
    let element = listed.element;
    let load = |context: &mut LoadContext<'_>| match listed.kind {
        Kind::Text => Some(Resource::new(Text::new(element.attribute("value").map_or("", |value| value.value())))),
        Kind::Resource => resource::load(element, package, context),
        Kind::Package => sub_package(listed, package, context).map_err(|error| context.report(error)).ok(),
    };
    let key = || xml::start_tag(element.tag(), element.attributes().map(|it| (it.name(), it.value())));
    // The entries of a sub-package that is written out in place are remembered one by one.
    let is_in_place = listed.kind == Kind::Package && element.attribute("fileName").is_none();
    let resource = if is_in_place { load(context) } else { context.remember(key, element.location(), load) };
    let mut entry = PackageEntry::new(listed.id?, resource);
    entry.file = element.attribute("fileName").map(|name| name.value().to_owned());
    entry.instances_before = listed.instances_before;
    Some(entry)
}

fn sub_package(listed: Listed<'_>, outer: &File, context: &mut LoadContext<'_>) -> Result<Resource, Diagnostic> {
    let Listed { element, id, .. } = listed;
    let Some(name) = element.attribute("fileName") else {
        let inline = |context: &mut LoadContext<'_>| contents(id.unwrap_or_default(), element, outer, context);
        return context.enter(None, element.location(), inline).map(Resource::new);
    };
    let path = context.path_beside(outer, name.value()).map(|path| find_package(context.vfs(), &path));
    let loaded = path.and_then(|path| context.load_path(&path)).and_then(|resource| {
        if resource.get::<Package>().is_some() {
            return Ok(resource);
        }
        let message = format!("`{}` is of type {}, not package", name.value(), resource.kind());
        Err(Diagnostic::error(Code::WRONG_KIND, message))
    });
    loaded.map_err(|error| resource::traced_to(name, error))
}
