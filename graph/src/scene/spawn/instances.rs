//! Copies patterns into the instances that name them, in document order.
//!
//! Instances that multiply each other are refused on the first way down, long before their nodes would exist.

use std::borrow::Cow;
use std::iter::successors;
use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;
use kulisse_resource::{Code, Diagnostic, Element, GraphDescription};
use smallvec::SmallVec;

use super::parameters::Parameters;
use super::{Abort, Input, Request, Spawn};
use crate::node::attribute::Owner;
use crate::node::{Pattern, Value};
use crate::scene::convert::Given;
use crate::tables::OccurrenceId;

/// How often an instance is put off because its template may still come out of a later instance.
const MOST_DELAYS: u32 = 16;

/// The children of one element of a description, ready to be copied.
#[derive(Clone)]
pub(in crate::scene) struct Blueprint {
    pub(super) description: Arc<GraphDescription>,
    pub(super) element: usize,
    pub(super) package: Arc<str>,
    pub(super) defaults: Arc<Parameters>,
}

/// An instance that has not made its copies yet.
pub(super) struct Expansion {
    instance: OccurrenceId,
    parameters: Parameters,
    lineage: Option<Rc<Lineage>>,
    /// The text that decides what it copies and how often, unless a parameter has a say in that.
    order: Option<String>,
    /// How many instances with that order the spawn is sure to make.
    alike: u64,
}

impl Expansion {
    pub(super) fn new(instance: OccurrenceId, parameters: Parameters, lineage: Option<Rc<Lineage>>) -> Self {
        Self { instance, parameters, lineage, order: None, alike: 1 }
    }
}

/// The copies that are being made, and those that they lie within.
pub(super) struct Lineage {
    /// The description by address, the element, and the number of copies.
    pattern: (usize, usize, u32),
    parameters: Parameters,
    outer: Option<Rc<Lineage>>,
}

/// Without recursion, as the limit on nesting can be raised at will.
impl Drop for Lineage {
    fn drop(&mut self) {
        while let Some(mut outer) = self.outer.take().and_then(Rc::into_inner) {
            self.outer = outer.outer.take();
        }
    }
}

impl Spawn<'_> {
    /// Expands every waiting instance, and those that this makes.
    pub(super) fn expand_instances(&mut self) -> Result<(), Abort> {
        for delays in 0..=MOST_DELAYS {
            let mut delayed = Vec::new();
            while let Some(expansion) = self.expansions.pop() {
                if delays == MOST_DELAYS || self.links_lead_somewhere(expansion.instance) {
                    self.expand(expansion)?;
                } else {
                    delayed.push(expansion);
                }
            }
            self.expansions.extend(delayed.into_iter().rev());
        }
        Ok(())
    }

    fn links_lead_somewhere(&self, home: OccurrenceId) -> bool {
        self.links.get(&home).into_iter().flatten().all(|link| match &link.value {
            Value::Text(path) => self.scene.find_from(home, path).is_ok(),
            _ => true,
        })
    }

    fn expand(&mut self, Expansion { instance, parameters, lineage, alike, .. }: Expansion) -> Result<(), Abort> {
        self.follow_links(instance);
        let effects = self.scene.resolve(instance);
        let wanted = effects.instance;
        self.scene.spare_effects = Some(effects);
        let Some((blueprint, copies)) = wanted.and_then(|(pattern, copies)| Some((self.blueprint(pattern)?, copies)))
        else {
            return Ok(());
        };
        let Some(root) = blueprint.description.element(blueprint.element) else { return Ok(()) };
        if copies == 0 || root.descendants() == 0 {
            return Ok(());
        }

        let pattern = (Arc::as_ptr(&blueprint.description).addr(), blueprint.element, copies);
        let refuse = |error: Diagnostic| Abort(error.at(self.scene.location(instance)));
        let mut outer_copies = successors(lineage.as_deref(), |copy| copy.outer.as_deref());
        if outer_copies.any(|copy| copy.pattern == pattern && copy.parameters == parameters) {
            return Err(refuse(Diagnostic::error(Code::CYCLE, "the instance contains itself, and would never end")));
        }
        let at_least = u64::from(copies) * root.children().count() as u64;
        let nodes = (self.scene.tree.len() as u64 + at_least).max(at_least.saturating_mul(alike));
        self.scene.check_limits(nodes, 0).map_err(refuse)?;

        let lineage = Rc::new(Lineage { pattern, parameters, outer: lineage });
        let (own_children, waiting) = (self.scene.tree[instance].first_child, self.expansions.len());
        for replication in 0..copies {
            let mut open = vec![(instance, root.children())];
            while let Some((parent, children)) = open.last_mut() {
                let (parent, Some(element)) = (*parent, children.next()) else {
                    open.pop();
                    continue;
                };
                let next = own_children.filter(|_| parent == instance);
                let home = self.copy(element, (parent, next), &blueprint, &lineage, replication)?;
                if !self.scene.type_of(home).traits.keeps_pattern {
                    open.push((home, element.children()));
                }
            }
        }
        let inner = &mut self.expansions[waiting..];
        inner.reverse();
        count_alike(inner, alike);
        Ok(())
    }

    /// Makes the node for one element of a pattern.
    fn copy(
        &mut self,
        element: Element<'_>,
        (parent, next): (OccurrenceId, Option<OccurrenceId>),
        blueprint: &Blueprint,
        lineage: &Rc<Lineage>,
        replication: u32,
    ) -> Result<OccurrenceId, Abort> {
        let mut values = SmallVec::<[_; 16]>::new();
        for written in element.attributes() {
            match lineage.parameters.substitute(&blueprint.defaults, written.value(), replication) {
                Ok(text) => values.push((written, text)),
                Err(error) if error.code() == Code::LIMIT => return Err(Abort(error.at(written.value_location()))),
                Err(error) => self.diagnostics.push(error.at(written.value_location())),
            }
        }
        self.copied_bytes +=
            values.iter().map(|(written, text)| written.name().len() + text.len()).sum::<usize>() as u64;
        if self.copied_bytes > self.scene.limits.decoded_bytes {
            let message =
                format!("instances would copy more than {} bytes of attributes", self.scene.limits.decoded_bytes);
            return Err(Abort(Diagnostic::error(Code::LIMIT, message).at(element.location())));
        }
        let inputs: SmallVec<[_; 16]> =
            values.iter().map(|(written, text)| Input { given: Given::Text(text), ..Input::from(*written) }).collect();
        let origin = Some((&blueprint.description, element));
        let request = Request { tag: element.tag(), inputs: &inputs, origin, package: &blueprint.package };
        let home = self.create(parent, next, &request, Some(lineage))?;

        if let Some(expansion) = self.expansions.last_mut().filter(|expansion| expansion.instance == home) {
            let node_type = self.scene.type_of(home);
            let is_decisive = |name| {
                let attribute = node_type.position_of(name).map(|index| &node_type.attributes()[index]);
                attribute.is_some_and(|attribute| attribute.owner == Owner::Node)
            };
            let decisive = values.iter().filter(|(written, _)| is_decisive(written.name()));
            let parts = decisive.map(|(written, text)| match text {
                Cow::Borrowed(text) => Some(format!("{} {}={text:?}", node_type.name(), written.name())),
                Cow::Owned(_) => None,
            });
            expansion.order = parts.collect();
        }
        Ok(home)
    }

    fn blueprint(&mut self, pattern: Pattern) -> Option<Blueprint> {
        if !self.blueprints.contains_key(&pattern) {
            self.blueprints.insert(pattern, self.make_blueprint(pattern)?);
        }
        self.blueprints.get(&pattern).cloned()
    }

    fn make_blueprint(&self, pattern: Pattern) -> Option<Blueprint> {
        let library = &self.scene.library;
        match pattern {
            Pattern::Template(node) => self.scene.templates.get(&self.scene.tree.home_of(node)?).cloned(),
            Pattern::Graph(handle) => {
                let (description, mut defaults) = (library.share(handle)?, Parameters::default());
                description
                    .root()
                    .attributes()
                    .for_each(|default| defaults.add_default(default.name(), default.value()));
                let (package, defaults) = (library.package_of(handle).into(), Arc::new(defaults));
                Some(Blueprint { description, element: 0, package, defaults })
            }
        }
    }
}

/// Counts for each of the instances that one expansion has made, of which there are `outer` alike.
fn count_alike(inner: &mut [Expansion], outer: u64) {
    let mut counts = HashMap::<String, u64>::default();
    inner.iter().filter_map(|one| one.order.clone()).for_each(|order| *counts.entry(order).or_default() += 1);
    for expansion in inner {
        expansion.alike = expansion.order.take().map_or(1, |order| counts[&order].saturating_mul(outer));
    }
}
