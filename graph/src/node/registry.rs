//! Node types by tag.

use foldhash::HashMap;
use kulisse_animation::{Channel, Channels};

use super::column::{Column, ColumnOf};
use super::declaration::{Inert, Traits};
use super::tick::{Hook, hook};
use super::{Attribute, Declaration, Node, common};
use crate::nodes;

/// The position of a type in its registry.
pub(crate) type TypeIndex = u16;

/// A registered type of node.
pub struct NodeType {
    name: &'static str,
    attributes: Vec<Attribute>,
    by_name: HashMap<&'static str, usize>,
    pub(crate) inert: Vec<Inert>,
    pub(crate) traits: Traits,
    /// The attributes that keys write, and all the channels that reach them.
    pub(crate) driven: Vec<usize>,
    pub(crate) driven_channels: Channels,
    pub(crate) required: Vec<usize>,
    pub(crate) control: Option<Hook>,
    pub(crate) animate: Option<Hook>,
    pub(crate) new_column: Box<dyn Fn() -> Box<dyn Column> + Send + Sync>,
}

impl NodeType {
    fn new<N: Node>(name: &'static str, factory: fn() -> N) -> Self {
        let own = Declaration::of(N::declare);
        let (mut attributes, mut inert) = common::attributes(own.traits.transform);
        let fresh = factory();
        attributes.extend(own.attributes.into_iter().map(|mut attribute| {
            attribute.default = (attribute.get)(&fresh);
            attribute
        }));
        inert.extend(own.inert);

        let positions =
            |test: fn(&Attribute) -> bool| (0..attributes.len()).filter(|&i| test(&attributes[i])).collect();
        let mut driven_channels =
            attributes.iter().filter_map(Attribute::channel).fold(Channels::NONE, |all, one| all | Channels::from(one));
        if !(driven_channels & Channels::SCALE).is_empty() {
            driven_channels |= Channels::from(Channel::Scale);
        }
        Self {
            name,
            by_name: attributes.iter().enumerate().map(|(index, attribute)| (attribute.name(), index)).collect(),
            driven: positions(|attribute| attribute.channel().is_some()),
            required: positions(Attribute::is_required),
            attributes,
            inert,
            traits: own.traits,
            driven_channels,
            control: own.control.map(|function| hook(function, factory)),
            animate: own.animate.map(|function| hook(function, factory)),
            new_column: Box::new(move || Box::new(ColumnOf::new(factory))),
        }
    }

    /// The full name, such as `Murl::Graph::Material`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The name without its namespaces.
    pub fn tag(&self) -> &'static str {
        self.name.rsplit("::").next().unwrap_or(self.name)
    }

    /// The attribute table, starting with the attributes that every node has.
    pub fn attributes(&self) -> &[Attribute] {
        &self.attributes
    }

    pub(crate) fn position_of(&self, attribute: &str) -> Option<usize> {
        self.by_name.get(attribute).copied()
    }

    /// Every name that is no mistake on this type.
    pub(crate) fn attribute_names(&self) -> impl Iterator<Item = &'static str> {
        self.attributes.iter().map(Attribute::name).chain(self.inert.iter().map(|inert| inert.name))
    }
}

/// The node types that a scene can hold.
///
/// A tag may leave out leading namespaces: `Material`, `Graph::Material` and `Murl::Graph::Material` are one type.
/// Where a tag fits several types, the one that was registered first wins.
pub struct Registry {
    types: Vec<NodeType>,
    by_tag: HashMap<&'static str, TypeIndex>,
}

impl Registry {
    /// The root's type, and that of a node whose tag is not known.
    pub(crate) const GROUP: TypeIndex = 0;

    /// A registry that only knows the plain group `Node`.
    pub fn empty() -> Self {
        let mut registry = Self { types: Vec::new(), by_tag: HashMap::default() };
        registry.register::<nodes::Group>("Murl::Graph::Node");
        registry
    }

    /// A registry with every node type of Kulisse.
    pub fn with_built_in_nodes() -> Self {
        let mut registry = Self::empty();
        nodes::register(&mut registry);
        registry
    }

    /// Adds a type under a name such as `MyApp::Emitter`.
    ///
    /// # Panics
    /// If there are more than 65,536 types.
    pub fn register<N: Node + Default>(&mut self, name: &'static str) -> &mut Self {
        self.register_with(name, N::default)
    }

    /// [`Registry::register`], for nodes that start as `factory` makes them.
    pub fn register_with<N: Node>(&mut self, name: &'static str, factory: fn() -> N) -> &mut Self {
        let index = TypeIndex::try_from(self.types.len()).expect("at most 65,536 node types");
        for tag in std::iter::successors(Some(name), |tag| tag.split_once("::").map(|(_, rest)| rest)) {
            self.by_tag.entry(tag).or_insert(index);
        }
        self.types.push(NodeType::new(name, factory));
        self
    }

    /// The types, in the order in which they were registered.
    pub fn types(&self) -> impl Iterator<Item = &NodeType> {
        self.types.iter()
    }

    /// The type that a tag selects.
    pub fn find(&self, tag: &str) -> Option<&NodeType> {
        self.position_of(tag).map(|index| self.at(index))
    }

    pub(crate) fn position_of(&self, tag: &str) -> Option<TypeIndex> {
        self.by_tag.get(tag).copied()
    }

    pub(crate) fn at(&self, index: TypeIndex) -> &NodeType {
        &self.types[usize::from(index)]
    }

    pub(crate) fn tags(&self) -> impl Iterator<Item = &'static str> {
        self.by_tag.keys().copied()
    }
}
