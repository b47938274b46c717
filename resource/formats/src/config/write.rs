//! Saves a config by changing the text that it came from, so that nothing else in that is lost.

use std::collections::{HashMap, VecDeque};
use std::io::{self, Write};

use kulisse_resource::config::{Config, ConfigNode};
use kulisse_resource::vfs::Vfs;
use kulisse_resource::{Diagnostic, File, Limits, LoadContext, Loaders};

use crate::fault::invalid;
use crate::xml::{self, CONFIG_TAGS, Edits, Element, escaped, start_tag};

/// Writes a config as UTF-8, and flushes `writer`.
///
/// The text that it was loaded or filled from stays as it is, with its comments, its layout and the nodes that the
/// program does not know. Only values and versions change, and persistent nodes that it lacks are added. Children of
/// a version that was not declared move into a node called `unread version …`.
///
/// A name that XML cannot hold gives [`io::ErrorKind::InvalidInput`], and nothing is written.
///
/// ```
/// # use kulisse_resource::config::{Config, ConfigNode};
/// let config = Config::new(ConfigNode::group("Game", "0.01 ").with_child(ConfigNode::new("Music", true)));
/// let mut file = Vec::new();
/// kulisse_formats::write_config(&config, &mut file)?;
/// assert!(String::from_utf8(file)?.contains(r#"<config name="Music" value="TRUE"/>"#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_config(config: &Config, mut writer: impl Write) -> io::Result<()> {
    let blank = || format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<{} value=\"\"/>\n", config.root().name());
    let text = config.source().map_or_else(blank, |source| Edits::default().apply(source.text()));
    let changed = parse(&text, |root| {
        let tag = root.children().map(Element::tag).find(|tag| CONFIG_TAGS.contains(tag)).unwrap_or(CONFIG_TAGS[0]);
        let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let mut saving = Saving { text: &text, tag, newline, edits: Edits::default() };
        saving.node(config.root(), root, 0);
        saving.edits.apply(&text)
    });
    let checked = changed.and_then(|changed| parse(&changed, |_| ()).map(|()| changed));
    let refuse = |fault: Diagnostic| invalid(&format!("it would not be XML: {}", fault.message()));
    writer.write_all(checked.map_err(refuse)?.as_bytes())?;
    writer.flush()
}

fn parse<T>(text: &str, interpret: impl FnOnce(Element<'_>) -> T) -> Result<T, Diagnostic> {
    let (loaders, vfs, mut limits) = (Loaders::new(), Vfs::new(), Limits::default());
    limits.nodes = u32::MAX;
    let mut context = LoadContext::new(&loaders, &vfs).with_limits(limits);
    xml::read(&File::new("config", text.to_owned()), &mut context, |root, _| interpret(root))
}

struct Saving<'a> {
    text: &'a str,
    /// That of the file's nodes.
    tag: &'a str,
    newline: &'a str,
    edits: Edits,
}

impl Saving<'_> {
    fn node(&mut self, node: &ConfigNode, element: Element<'_>, level: usize) {
        if !node.is_persistent() {
            return;
        }
        if !node.kept().value {
            self.set(element, "value", node.value());
        }
        node.version().into_iter().for_each(|version| self.set(element, "version", version));

        // Siblings may share a name, and then go together in order.
        let mut stored = HashMap::<_, VecDeque<_>>::new();
        for child in element.children().filter(|child| CONFIG_TAGS.contains(&child.tag()) && !node.kept().children) {
            child
                .attribute("name")
                .into_iter()
                .for_each(|name| stored.entry(name.value()).or_default().push_back(child));
        }
        let mut added = String::new();
        if let Some(first) = element.children().next().filter(|_| node.kept().children) {
            let version = element.attribute("version").map(|version| version.value());
            let name = format!("unread version {}", version.unwrap_or_default().trim());
            let attributes = [("name", name.trim_end()), ("value", "")]
                .into_iter()
                .chain(version.map(|version| ("version", version)));
            self.edits
                .insert(first.range().start, format!("{}>{}", start_tag(self.tag, attributes), self.line(level + 1)));
            added = format!("{}</{}>", self.line(level + 1), self.tag);
        }
        for child in node.children() {
            match stored.get_mut(child.name()).and_then(VecDeque::pop_front) {
                Some(element) => self.node(child, element, level + 1),
                None => added += &self.fresh(child, level + 1),
            }
        }
        if !added.is_empty() {
            self.append(element, added, level);
        }
    }

    fn set(&mut self, element: Element<'_>, name: &str, value: &str) {
        let written = format!("{name}=\"{}\"", escaped(value));
        match element.attribute(name) {
            Some(old) if old.value() != value => self.edits.replace(old.range(), written),
            None if !value.is_empty() => self.edits.insert(element.end_of_attributes(), format!(" {written}")),
            _ => {}
        }
    }

    /// Adds children after those that an element has.
    fn append(&mut self, element: Element<'_>, children: String, level: usize) {
        let (range, closing) = (element.range(), format!("{}</{}>", self.line(level), element.tag()));
        let written = &self.text[range.clone()];
        let end = match written.strip_suffix("/>") {
            Some(open) => {
                return self.edits.replace(range.start + open.len()..range.end, format!(">{children}{closing}"));
            }
            None => written[..written.rfind('<').unwrap_or_default()].trim_ascii_end().len(),
        };
        self.edits.replace(range.start + end..range.end, children + &closing);
    }

    /// A node that the file lacks, on lines of its own.
    fn fresh(&self, node: &ConfigNode, level: usize) -> String {
        if !node.is_persistent() {
            return String::new();
        }
        let attributes = [("name", node.name()), ("value", node.value())]
            .into_iter()
            .chain(node.version().map(|version| ("version", version)));
        let children: String = node.children().iter().map(|child| self.fresh(child, level + 1)).collect();
        let rest = if children.is_empty() {
            "/>".to_owned()
        } else {
            format!(">{children}{}</{}>", self.line(level), self.tag)
        };
        format!("{}{}{rest}", self.line(level), start_tag(self.tag, attributes))
    }

    fn line(&self, level: usize) -> String {
        format!("{}{}", self.newline, "  ".repeat(level))
    }
}
