//! A scene graph as it was written: tags, attributes as text, and where each stands in its file.
//!
//! Nothing here knows what a tag means. Elements lie in one array in document order, so a description of
//! any depth is built, walked and dropped without recursion.

use std::sync::Arc;

use crate::{Location, ResourceType, Source, Span};

/// A tree of elements. The root stands for `<Graph>`: its attributes are parameter defaults, its children the nodes.
///
/// ```
/// # use kulisse_resource::GraphDescription;
/// let mut graph = GraphDescription::builder();
/// graph.open("Transform").attribute("posX", "2");
/// graph.open("PlaneGeometry").close();
/// graph.close();
/// let graph = graph.finish();
///
/// let transform = graph.root().children().next().unwrap();
/// assert_eq!(transform.attribute("posX").map(|a| a.value()), Some("2"));
/// assert_eq!(transform.children().count(), 1);
/// ```
#[derive(Clone, Debug)]
pub struct GraphDescription {
    origin: Origin,
    /// Every tag, name and value, end to end.
    strings: String,
    elements: Vec<ElementRecord>,
    attributes: Vec<AttributeRecord>,
}

#[derive(Clone, Debug)]
enum Origin {
    Code,
    Text(Source),
    /// A binary file of this name.
    Binary(Arc<str>),
}

#[derive(Clone, Debug)]
struct ElementRecord {
    tag: Span,
    span: Span,
    /// The attributes run up to the next element's first.
    first_attribute: usize,
    /// The element after the last descendant.
    end: usize,
}

#[derive(Clone, Debug)]
struct AttributeRecord {
    name: Span,
    value: Span,
    name_span: Span,
    value_span: Span,
}

impl GraphDescription {
    /// Starts a description that has no file. The root is open.
    pub fn builder() -> GraphDescriptionBuilder {
        GraphDescriptionBuilder::new(Origin::Code, Span::default())
    }

    /// Starts the description of `source`, whose root tag stands at `root`. The root is open.
    pub fn builder_for(source: Source, root: Span) -> GraphDescriptionBuilder {
        GraphDescriptionBuilder::new(Origin::Text(source), root)
    }

    /// Starts the description of a binary file, in which a span begins at a byte offset. The root is open.
    pub fn builder_for_binary(name: impl Into<Arc<str>>) -> GraphDescriptionBuilder {
        GraphDescriptionBuilder::new(Origin::Binary(name.into()), Span::default())
    }

    /// The element that stands for `<Graph>`.
    pub fn root(&self) -> Element<'_> {
        Element { graph: self, index: 0 }
    }

    /// The element with this [`Element::index`].
    pub fn element(&self, index: usize) -> Option<Element<'_>> {
        (index < self.elements.len()).then_some(Element { graph: self, index })
    }

    fn locate(&self, span: Span) -> Option<Location> {
        match &self.origin {
            Origin::Code => None,
            Origin::Text(source) => Some(source.at(span)),
            Origin::Binary(name) => Some(Location::byte(name.clone(), span.range().start as u64)),
        }
    }
}

impl Default for GraphDescription {
    fn default() -> Self {
        Self::builder().finish()
    }
}

impl ResourceType for GraphDescription {
    const KIND: &'static str = "graph";
}

/// One element of a [`GraphDescription`].
#[derive(Clone, Copy)]
pub struct Element<'a> {
    graph: &'a GraphDescription,
    index: usize,
}

impl<'a> Element<'a> {
    /// The position in document order; the root has 0.
    pub fn index(self) -> usize {
        self.index
    }

    /// The tag as written, with any namespaces.
    #[inline]
    pub fn tag(self) -> &'a str {
        &self.graph.strings[self.record().tag.range()]
    }

    /// Where the tag stands.
    pub fn location(self) -> Option<Location> {
        self.graph.locate(self.record().span)
    }

    /// The attributes, as written.
    #[inline]
    pub fn attributes(self) -> impl Iterator<Item = Attribute<'a>> + Clone {
        let graph = self.graph;
        let end = graph.elements.get(self.index + 1).map_or(graph.attributes.len(), |next| next.first_attribute);
        graph.attributes[self.record().first_attribute..end].iter().map(move |record| Attribute { graph, record })
    }

    /// The attribute called `name`.
    pub fn attribute(self, name: &str) -> Option<Attribute<'a>> {
        self.attributes().find(|attribute| attribute.name() == name)
    }

    /// The direct children, in order.
    #[inline]
    pub fn children(self) -> impl Iterator<Item = Element<'a>> + Clone {
        let (graph, end) = (self.graph, self.record().end);
        let within = move |index| (index < end).then_some(Element { graph, index });
        std::iter::successors(within(self.index + 1), move |child| within(child.record().end))
    }

    /// The number of elements below this one, at any depth. They follow it directly in document order.
    pub fn descendants(self) -> usize {
        self.record().end - self.index - 1
    }

    fn record(self) -> &'a ElementRecord {
        &self.graph.elements[self.index]
    }
}

/// One attribute of an [`Element`].
#[derive(Clone, Copy)]
pub struct Attribute<'a> {
    graph: &'a GraphDescription,
    record: &'a AttributeRecord,
}

impl<'a> Attribute<'a> {
    /// The name.
    #[inline]
    pub fn name(self) -> &'a str {
        &self.graph.strings[self.record.name.range()]
    }

    /// The value, with character references resolved.
    #[inline]
    pub fn value(self) -> &'a str {
        &self.graph.strings[self.record.value.range()]
    }

    /// Where the name stands.
    pub fn name_location(self) -> Option<Location> {
        self.graph.locate(self.record.name_span)
    }

    /// Where the value stands.
    pub fn value_location(self) -> Option<Location> {
        self.graph.locate(self.record.value_span)
    }
}

/// Builds a [`GraphDescription`] in document order.
#[derive(Debug)]
pub struct GraphDescriptionBuilder {
    graph: GraphDescription,
    open: Vec<usize>,
}

impl GraphDescriptionBuilder {
    fn new(origin: Origin, root: Span) -> Self {
        let graph = GraphDescription { origin, strings: String::new(), elements: Vec::new(), attributes: Vec::new() };
        let mut builder = Self { graph, open: Vec::new() };
        builder.open_at("Graph", root);
        builder
    }

    /// Begins a child of the innermost open element.
    pub fn open(&mut self, tag: &str) -> &mut Self {
        self.open_at(tag, Span::default())
    }

    /// [`Self::open`], for a tag that stands at `span` in the source.
    #[inline]
    pub fn open_at(&mut self, tag: &str, span: Span) -> &mut Self {
        let (tag, first_attribute) = (self.store(tag), self.graph.attributes.len());
        self.open.push(self.graph.elements.len());
        self.graph.elements.push(ElementRecord { tag, span, first_attribute, end: 0 });
        self
    }

    /// Adds an attribute to the element that was opened last.
    pub fn attribute(&mut self, name: &str, value: &str) -> &mut Self {
        self.attribute_at(name, Span::default(), value, Span::default())
    }

    /// [`Self::attribute`], with the places of the name and the value in the source.
    #[inline]
    pub fn attribute_at(&mut self, name: &str, name_span: Span, value: &str, value_span: Span) -> &mut Self {
        let (name, value) = (self.store(name), self.store(value));
        self.graph.attributes.push(AttributeRecord { name, value, name_span, value_span });
        self
    }

    /// Ends the innermost open element. The root stays open.
    pub fn close(&mut self) -> &mut Self {
        if let [_, .., innermost] = self.open[..] {
            self.graph.elements[innermost].end = self.graph.elements.len();
            self.open.pop();
        }
        self
    }

    /// Ends every open element.
    pub fn finish(mut self) -> GraphDescription {
        let end = self.graph.elements.len();
        self.open.iter().for_each(|&index| self.graph.elements[index].end = end);
        self.graph
    }

    fn store(&mut self, text: &str) -> Span {
        let start = self.graph.strings.len();
        self.graph.strings.push_str(text);
        Span::new(start, self.graph.strings.len())
    }
}
