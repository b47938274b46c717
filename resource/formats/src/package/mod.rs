//! `package.xml`: loads every resource that it lists, and goes on after a fault so that one run finds them all.

mod ids;
mod resource;
mod unsupported;

use kulisse_resource::{Code, Diagnostic, File, LoadContext, Package, PackageEntry, Resource, Text, value};

use self::ids::Listing;
use crate::xml::{self, Element};

pub(crate) fn load(file: &File, context: &mut LoadContext<'_>) -> Result<Package, Diagnostic> {
    xml::read(file, context, |root, context| {
        root.expect_attributes(&[&["id", "revision"]], context);
        root.value("revision", value::unsigned, context);
        let id = ids::read(root, context).unwrap_or_default();

        let (mut listing, mut instances) = (Listing::default(), root.describe());
        for child in root.children() {
            match child.tag() {
                "Resource" => {
                    let known = [
                        &["id", "fileName", "type"],
                        unsupported::CONDITIONS,
                        unsupported::MATTE,
                        unsupported::PACKING,
                    ];
                    child.expect_attributes(&known, context);
                    unsupported::warn_of_resource_options(child, context);
                    listing.add(child, context);
                }
                "Text" => {
                    child.expect_attributes(&[&["id", "value"], unsupported::CONDITIONS], context);
                    listing.add(child, context);
                }
                "Instance" => {
                    child.open_in(&mut instances);
                    instances.close();
                }
                "Package" => {
                    context.report(sub_package().at(child.location()));
                    continue;
                }
                tag => {
                    context
                        .report(child.misplaced_in(root).suggesting(tag, ["Resource", "Text", "Instance", "Package"]));
                    continue;
                }
            }
            child.expect_no_children(context);
        }

        let entries = listing.into_chosen().filter_map(|(id, element)| entry(id, element, file, context)).collect();
        Package::new(id, entries, instances.finish())
    })
}

/// Loads what `element` stands for. Without an id that only serves to find further faults.
fn entry(
    id: Option<&str>,
    element: Element<'_>,
    package: &File,
    context: &mut LoadContext<'_>,
) -> Option<PackageEntry> {
    if element.tag() == "Text" {
        let text = Text::new(element.attribute("value").map_or("", |value| value.value()));
        return Some(PackageEntry::new(id?, Some(Resource::new(text))));
    }
    let resource = resource::load(element, package, context);
    let mut entry = PackageEntry::new(id?, resource);
    entry.file = element.attribute("fileName").map(|name| name.value().to_owned());
    Some(entry)
}

fn sub_package() -> Diagnostic {
    Diagnostic::error(Code::UNSUPPORTED, "packages inside packages are not supported")
        .with_help("load it as a package of its own".to_owned())
}
