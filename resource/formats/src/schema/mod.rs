//! An XML Schema, with which editors complete and check graphs, packages and animations.
//!
//! The tags of packages and animations are known here. Those of graphs are the caller's to describe.
//!
//! ```
//! use kulisse_formats::schema::{Attribute, Element, Syntax, xsd};
//!
//! let level = Attribute::new("level", Syntax::Real, "The height of the bar.");
//! assert!(xsd([Element::new("Gauge", "A bar.", [level])]).contains(r#"<xs:element name="Gauge">"#));
//! ```

mod animations;
mod packages;
mod syntax;
mod write;

use kulisse_resource::conditions::Condition;
pub use syntax::Syntax;

/// How many items of a list can be given one by one, as in `textureSlot.0`. Each is a line in an editor's menu.
const NUMBERED_ITEMS: usize = 8;

/// A tag and what it takes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Element {
    /// Its name, without namespaces.
    pub tag: String,
    /// What an editor says of it.
    pub documentation: String,
    /// Of two with one name, the last counts.
    pub attributes: Vec<Attribute>,
    /// Whether it takes any other attribute too.
    pub takes_parameters: bool,
}

impl Element {
    /// One that takes only these attributes.
    pub fn new(tag: &str, documentation: &str, attributes: impl IntoIterator<Item = Attribute>) -> Self {
        let (tag, documentation, attributes) = (tag.into(), documentation.into(), attributes.into_iter().collect());
        Self { tag, documentation, attributes, takes_parameters: false }
    }

    fn with_conditions(mut self) -> Self {
        self.attributes.extend(Condition::NAMES.iter().filter_map(|name| {
            let (verb, subject) = name.split_once("For")?;
            let fate = if verb == "include" { "Counts only" } else { "Is left out" };
            Some(match Condition::named(name)?.names() {
                _ if subject == "Condition" => Attribute::new(name, Syntax::Bool, format!("{fate} if this holds.")),
                names => Attribute::new(name, Syntax::Suggested(names), format!("{fate} for these {subject}.")),
            })
        }));
        self
    }

    fn with_numbered_items(mut self) -> Self {
        let mut items = Vec::new();
        for list in &mut self.attributes {
            let (Syntax::List(item), Some(stem)) = (&list.syntax, list.name.strip_suffix('s')) else { continue };
            list.is_required = false;
            items.extend((0..NUMBERED_ITEMS).map(|place| {
                Attribute::new(&format!("{stem}.{place}"), (**item).clone(), format!("One item of `{}`.", list.name))
            }));
        }
        self.attributes.splice(..0, items);
        self
    }
}

/// One attribute of an [`Element`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Attribute {
    /// Its name.
    pub name: String,
    /// How its value is written.
    pub syntax: Syntax,
    /// What an editor says of it.
    pub documentation: String,
    /// Whether every element must give it.
    pub is_required: bool,
}

impl Attribute {
    /// One that may be left out.
    pub fn new(name: &str, syntax: Syntax, documentation: impl Into<String>) -> Self {
        Self { name: name.into(), syntax, documentation: documentation.into(), is_required: false }
    }

    fn required(self) -> Self {
        Self { is_required: true, ..self }
    }
}

/// The text of the schema, for graphs that are made of these `nodes`. Their conditions are added.
pub fn xsd(nodes: impl IntoIterator<Item = Element>) -> String {
    use write::Children::{Anything, Of};

    let open = |tag, documentation| Element { takes_parameters: true, ..Element::new(tag, documentation, []) };
    let mut schema = write::Schema::default();
    schema.root(open("Graph", "A tree of nodes. Its attributes are the defaults of its parameters."), Of("nodes"));
    for node in nodes {
        schema.member("nodes", node.with_numbered_items().with_conditions(), Of("nodes"));
    }
    packages::add_to(&mut schema);
    animations::add_to(&mut schema);
    // So that an editor can be pointed at a whole folder.
    for root in ["Atlas", "Font", "Image", "Shader", "level", "Scene", "mesh", "skeleton"] {
        schema.root(open(root, "Only `kulisse check` checks this kind of file."), Anything);
    }
    schema.to_string()
}
