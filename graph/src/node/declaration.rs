//! What a node type says about itself.

use kulisse_animation::Channels;

use super::{Attribute, AttributeValue, Field, Tick};

/// What sets a type apart from a plain group, other than its attributes and effects.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Traits {
    /// The parts of its inherited transform that it has attributes and takes keys for. None: it has no transform.
    pub(crate) transform: Channels,
    pub(crate) opens_namespace: bool,
    pub(crate) takes_parameters: bool,
    pub(crate) keeps_pattern: bool,
    pub(crate) hosts_anchors: bool,
    pub(crate) saves_as_group: bool,
}

/// An attribute that is accepted but does nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Inert {
    pub(crate) name: &'static str,
    /// If there is one, any other value earns a warning.
    pub(crate) neutral: Option<&'static str>,
}

/// Collects the attributes and hooks of the node type `N`.
pub struct Declaration<N> {
    pub(super) attributes: Vec<Attribute>,
    pub(super) inert: Vec<Inert>,
    pub(super) traits: Traits,
    pub(super) control: Option<fn(&mut N, &mut Tick<'_>)>,
    pub(super) animate: Option<fn(&mut N, &mut Tick<'_>)>,
}

impl<N: 'static> Declaration<N> {
    pub(super) fn of(declare: impl FnOnce(&mut Self)) -> Self {
        let traits = Traits {
            transform: Channels::NONE,
            opens_namespace: false,
            takes_parameters: false,
            keeps_pattern: false,
            hosts_anchors: false,
            saves_as_group: false,
        };
        let mut declaration = Self { attributes: Vec::new(), inert: Vec::new(), traits, control: None, animate: None };
        declare(&mut declaration);
        declaration
    }

    /// Adds an attribute. Its default is what a fresh node holds.
    ///
    /// Attributes are set in the order in which they are declared, however a file orders them, so a later one
    /// overrides an earlier one. Paths to other nodes are set last.
    pub fn attribute<M, V: AttributeValue<M>>(
        &mut self,
        name: &'static str,
        field: Field<N, V>,
        documentation: &'static str,
    ) -> &mut Attribute {
        self.attributes.push_mut(Attribute::new(name, field, documentation))
    }

    /// Adds the attributes and the transform of a part of the node, as in
    /// `node.include(field!(size), Scaling::declare)`.
    pub fn include<P: 'static>(&mut self, part: Field<N, P>, declare: fn(&mut Declaration<P>)) {
        let declaration = Declaration::of(declare);
        self.attributes.extend(declaration.attributes.into_iter().map(|attribute| attribute.within(&part)));
        self.inert.extend(declaration.inert);
        self.traits.transform |= declaration.traits.transform;
    }

    /// Accepts attributes in silence, because they make no difference here.
    pub fn ignore(&mut self, names: &[&'static str]) {
        self.inert.extend(names.iter().map(|&name| Inert { name, neutral: None }));
    }

    /// Accepts an attribute that is not implemented, with a warning unless it has the value `neutral`.
    pub fn unsupported(&mut self, name: &'static str, neutral: &'static str) {
        self.inert.push(Inert { name, neutral: Some(neutral) });
    }

    /// Gives the node a position, a rotation and a `depthOrder`, which its subtree inherits.
    pub fn transform(&mut self) {
        self.traits.transform |= Channels::POSITION | Channels::ROTATION;
    }

    /// Gives the node scale factors, which its subtree inherits.
    pub fn scale(&mut self) {
        self.traits.transform |= Channels::SCALE;
    }

    /// Makes the node a scope for the ids below it.
    pub fn opens_namespace(&mut self) {
        self.traits.opens_namespace = true;
    }

    /// Takes every unknown attribute as a parameter for [`Effects::instantiate`](super::Effects::instantiate).
    pub fn takes_parameters(&mut self) {
        self.traits.takes_parameters = true;
    }

    /// Keeps the described children as a [`Pattern`](super::Pattern) and does not create them. Unknown attributes
    /// are the defaults of its parameters.
    pub fn keeps_pattern(&mut self) {
        (self.traits.keeps_pattern, self.traits.takes_parameters) = (true, true);
    }

    /// Makes its space that of the screen: logical pixels around the middle, whatever transforms lie above it.
    ///
    /// The nodes below it can take an `anchor`. They are no part of the world's bounds, and no ray hits them.
    pub fn hosts_anchors(&mut self) {
        self.traits.hosts_anchors = true;
    }

    /// Has the node saved as a plain group. For a type that does nothing but make its children.
    pub fn saves_as_group(&mut self) {
        self.traits.saves_as_group = true;
    }

    /// Calls `hook` in every tick in which the node is active and not paused, before timelines advance.
    pub fn on_control(&mut self, hook: fn(&mut N, &mut Tick<'_>)) {
        self.control = Some(hook);
    }

    /// Calls `hook` in every tick in which the node is active and not paused, once animation has moved everything.
    pub fn on_animate(&mut self, hook: fn(&mut N, &mut Tick<'_>)) {
        self.animate = Some(hook);
    }
}
