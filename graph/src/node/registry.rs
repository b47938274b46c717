//! Node types by tag.

use std::sync::Arc;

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
    documentation: &'static str,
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
            documentation: "",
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

    /// One line on what it is for; empty unless it was [given](Registry::document).
    pub fn documentation(&self) -> &'static str {
        self.documentation
    }

    /// The attribute table, starting with the attributes that every node has.
    pub fn attributes(&self) -> &[Attribute] {
        &self.attributes
    }

    /// The attributes that it accepts, but that have no effect.
    pub fn ignored_attributes(&self) -> impl Iterator<Item = &'static str> {
        self.inert.iter().map(|inert| inert.name)
    }

    /// Whether it takes every other attribute as a parameter.
    pub fn takes_parameters(&self) -> bool {
        self.traits.takes_parameters
    }

    pub(crate) fn position_of(&self, attribute: &str) -> Option<usize> {
        self.by_name.get(attribute).copied()
    }

    /// Every name that is no mistake on this type.
    pub(crate) fn attribute_names(&self) -> impl Iterator<Item = &'static str> {
        self.attributes.iter().map(Attribute::name).chain(self.ignored_attributes())
    }
}

/// The node types that a scene can hold. Clones share the types.
///
/// A tag may leave out leading namespaces: `Material`, `Graph::Material` and `Murl::Graph::Material` are one type.
/// Where a tag fits several types, the one that was registered first wins.
#[derive(Clone)]
pub struct Registry {
    types: Vec<Arc<NodeType>>,
    /// Without those that were unregistered.
    listed: Vec<TypeIndex>,
    by_tag: HashMap<&'static str, TypeIndex>,
}

impl Registry {
    /// The root's type, and that of a node whose tag is not known.
    pub(crate) const GROUP: TypeIndex = 0;

    /// What a node of the dialect counts as that is not implemented.
    pub(crate) const STAND_IN: TypeIndex = 1;

    /// A registry that only knows the plain group `Node`, and `Transform`.
    pub fn empty() -> Self {
        let mut registry = Self { types: Vec::new(), listed: Vec::new(), by_tag: HashMap::default() };
        registry.register::<nodes::Group>("Murl::Graph::Node").document("A plain group.");
        registry.register::<nodes::Transform>("Murl::Graph::Transform").document("Moves and turns its subtree.");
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
        self.types.push(Arc::new(NodeType::new(name, factory)));
        self.listed.push(index);
        self.claim_tags(index);
        self
    }

    /// Says in one line what the type that was just registered is for. The schema passes it on to editors.
    pub fn document(&mut self, documentation: &'static str) -> &mut Self {
        if let Some(node_type) = self.types.last_mut().and_then(Arc::get_mut) {
            node_type.documentation = documentation;
        }
        self
    }

    /// Takes away the type that `tag` selects, and says whether there was one. Its tags go to the next that fits.
    pub fn unregister(&mut self, tag: &str) -> bool {
        let Some(gone) = self.position_of(tag) else { return false };
        self.listed.retain(|&index| index != gone);
        self.by_tag.clear();
        self.listed.clone().into_iter().for_each(|index| self.claim_tags(index));
        true
    }

    /// The types, in the order in which they were registered.
    pub fn types(&self) -> impl Iterator<Item = &NodeType> {
        self.listed.iter().map(|&index| self.at(index))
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

    /// One for each index.
    pub(crate) fn new_columns(&self) -> Vec<Box<dyn Column>> {
        self.types.iter().map(|node_type| (node_type.new_column)()).collect()
    }

    pub(crate) fn tags(&self) -> impl Iterator<Item = &'static str> {
        self.by_tag.keys().copied()
    }

    /// The tag to save a type under. That of another crate keeps its namespaces, which say where it comes from.
    pub(crate) fn saved_tag(&self, index: TypeIndex) -> &'static str {
        let node_type = self.at(index);
        let is_ours = ["Murl::Graph::", "Kulisse::"].iter().any(|prefix| node_type.name.starts_with(prefix));
        if is_ours && self.position_of(node_type.tag()) == Some(index) { node_type.tag() } else { node_type.name }
    }

    fn claim_tags(&mut self, index: TypeIndex) {
        for tag in std::iter::successors(Some(self.at(index).name), |tag| tag.split_once("::").map(|(_, rest)| rest)) {
            self.by_tag.entry(tag).or_insert(index);
        }
    }
}
