//! Config XML: a root that has the config's name, and `<config name value>` elements below it.

mod write;

use kulisse_resource::config::{Config, ConfigNode};
use kulisse_resource::{Code, Diagnostic, File, LoadContext};

pub use self::write::write_config;
use crate::xml::{self, CONFIG_TAGS, Element};

/// A config is walked by recursion; real ones have four or five levels.
const MOST_LEVELS: usize = 128;

pub(crate) fn load(file: &File, context: &mut LoadContext<'_>) -> Result<Config, Diagnostic> {
    if let Some(at) = xml::first_malformed(file) {
        let error = Diagnostic::error(Code::BAD_XML, "the config is not UTF-8, so saving it would lose characters");
        return Err(error.at(file.source().at((at..at + 1).into())).with_help(xml::SAVE_AS_UTF_8.to_owned()));
    }
    let root = xml::read(file, context, |root, context| node(root, root.tag(), 0, context))??;
    Ok(Config::new(root).with_source(file.source().clone()))
}

fn node(
    element: Element<'_>,
    name: &str,
    level: usize,
    context: &mut LoadContext<'_>,
) -> Result<ConfigNode, Diagnostic> {
    if level > MOST_LEVELS {
        let message = format!("settings are nested more than {MOST_LEVELS} levels deep");
        return Err(Diagnostic::error(Code::LIMIT, message).at(element.location()));
    }
    element.expect_attributes(&[&["name", "value", "version"]], context);
    let mut read =
        ConfigNode::text(name, element.attribute("value").map_or("", |value| value.value())).at(element.location());
    if let Some(version) = element.attribute("version") {
        read = read.with_version(version.value());
    }
    for child in element.children_among(&CONFIG_TAGS, context) {
        if let Some(name) = child.required("name", context) {
            read = read.with_child(node(child, name.value(), level + 1, context)?);
        }
    }
    Ok(read)
}
