//! Copies patterns into the instances that name them, in document order.
//!
//! Instances that multiply each other are refused on the first way down, long before their nodes would exist.

use std::borrow::Cow;
use std::iter::successors;
use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;
use kulisse_resource::{Code, Diagnostic, Element, GraphDescription, Limit};
use smallvec::SmallVec;

use super::conditions::condition_named;
use super::parameters::{Parameters, Substitution};
use super::{Abort, Input, Link, Made, Request, Spawn};
use crate::node::attribute::Owner;
use crate::node::{Pattern, Value};
use crate::scene::convert::Given;
use crate::tables::OccurrenceId;

/// How often an instance is put off because its template may still come out of a later instance.
const MOST_DELAYS: u32 = 16;

/// The children of one element of a description, ready to be copied.
#[derive(Clone)]
pub(in crate::scene) struct Blueprint {
    pub(in crate::scene) description: Arc<GraphDescription>,
    pub(in crate::scene) element: usize,
    pub(in crate::scene) package: Arc<str>,
    pub(in crate::scene) defaults: Arc<Parameters>,
}

/// What an instance has made, and from what, so that it can do so again.
#[derive(Clone)]
pub(in crate::scene) struct Expanded {
    pub(super) pattern: Pattern,
    pub(super) description: Arc<GraphDescription>,
    pub(super) parameters: Arc<Parameters>,
    /// Without those that the instances among them have made. Some may have been removed.
    pub(super) nodes: Vec<Made>,
}

/// An instance that has not made its copies yet.
pub(super) struct Expansion {
    instance: OccurrenceId,
    parameters: Arc<Parameters>,
    lineage: Option<Rc<Lineage>>,
    /// The text that decides what it copies and how often.
    order: String,
    /// Whether no parameter had a say in that.
    is_order_fixed: bool,
    /// How many instances with that order the spawn is sure to make, and how many with its parameters too.
    alike: u64,
    identical: u64,
}

impl Expansion {
    pub(super) fn new(instance: OccurrenceId, parameters: Arc<Parameters>, lineage: Option<Rc<Lineage>>) -> Self {
        Self { instance, parameters, lineage, order: String::new(), is_order_fixed: false, alike: 1, identical: 1 }
    }
}

/// The copies that are being made, and those that they lie within.
pub(super) struct Lineage {
    /// The description by address, the element, and the number of copies.
    pattern: (usize, usize, u32),
    parameters: Arc<Parameters>,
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
        self.expand_ready_instances()?;
        while let Some(expansion) = self.expansions.pop() {
            // In a renewal, it may have gone with its parent.
            if self.scene.tree.is_rooted(expansion.instance) {
                self.expand(expansion)?;
            }
        }
        Ok(())
    }

    /// The same, but those that lack a template go on waiting.
    pub(super) fn expand_ready_instances(&mut self) -> Result<(), Abort> {
        for _ in 0..MOST_DELAYS {
            if self.expansions.is_empty() {
                break;
            }
            let mut delayed = Vec::new();
            while let Some(expansion) = self.expansions.pop() {
                if self.is_ready(expansion.instance) {
                    self.expand(expansion)?;
                } else {
                    delayed.push(expansion);
                }
            }
            self.expansions.extend(delayed.into_iter().rev());
        }
        Ok(())
    }

    fn is_ready(&self, home: OccurrenceId) -> bool {
        let leads_somewhere = |link: &Link| match &link.value {
            Value::Text(path) => self.scene.find_from(home, path).is_ok(),
            _ => true,
        };
        self.links.get(&home).into_iter().flatten().all(leads_somewhere)
            && self.renewal.as_ref().is_none_or(|renewal| renewal.is_ready(self.scene, home))
    }

    fn expand(&mut self, expansion: Expansion) -> Result<(), Abort> {
        let Expansion { instance, parameters, lineage, alike, identical, .. } = expansion;
        self.follow_links(instance);
        let effects = self.scene.resolve(instance);
        let wanted = effects.instance;
        self.scene.spare_effects = Some(effects);
        let Some(((pattern, copies), blueprint)) = wanted.and_then(|it| Some((it, self.blueprint(it.0)?))) else {
            return Ok(());
        };
        let description = blueprint.description.clone();
        let expanded = Expanded { pattern, description, parameters: parameters.clone(), nodes: Vec::new() };
        self.scene.instances.insert(instance, expanded);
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
        let nodes = (self.scene.tree.len() as u64 + self.conditional + at_least).max(at_least.saturating_mul(alike));
        self.scene.check_limits(nodes, 0).map_err(refuse)?;

        let lineage = Rc::new(Lineage { pattern, parameters, outer: lineage });
        let (own_children, waiting) = (self.scene.tree[instance].first_child, self.expansions.len());
        let (conditional_before, mut nodes, mut open) = (self.conditional, Vec::new(), Vec::new());
        for replication in 0..copies {
            open.push((instance, root.children()));
            while let Some((parent, children)) = open.last_mut() {
                let (parent, Some(element)) = (*parent, children.next()) else {
                    open.pop();
                    continue;
                };
                let next = if parent == instance { own_children } else { self.first_guest_of(parent) };
                let Some(made) = self.copy(element, (parent, next), &blueprint, &lineage, replication)? else {
                    continue;
                };
                nodes.push(made);
                if !self.scene.type_of(made.node.home).traits.keeps_pattern {
                    open.push((made.node.home, element.children()));
                }
            }
        }
        nodes.shrink_to_fit();
        self.scene.instances.entry(instance).and_modify(|expanded| expanded.nodes = nodes);
        let inner = &mut self.expansions[waiting..];
        inner.reverse();
        // Where conditions have a say, only the same parameters are sure to make the same instances.
        count_alike(inner, if self.conditional == conditional_before { alike } else { identical }, identical);
        Ok(())
    }

    /// Makes the node for one element of a pattern, unless a condition rules it out.
    fn copy(
        &mut self,
        element: Element<'_>,
        (parent, next): (OccurrenceId, Option<OccurrenceId>),
        blueprint: &Blueprint,
        lineage: &Rc<Lineage>,
        replication: u32,
    ) -> Result<Option<Made>, Abort> {
        let (mut values, mut faults, mut is_wanted) = (SmallVec::<[_; 8]>::new(), Vec::new(), true);
        let (tag, substitution) =
            (element.tag(), Substitution::new(&lineage.parameters, &blueprint.defaults, replication));
        self.count_copied(tag.len(), element)?;
        for written in element.attributes() {
            let (name, value) = (written.name(), written.value());
            let text = substitution.apply(value);
            let made = text.as_ref().map_or(0, |text| text.len());
            self.count_copied(name.len() + made.max(value.len() + substitution.bytes_read()), element)?;
            match (text.map_err(|error| error.at(written.value_location())), condition_named(name)) {
                (Err(error), _) if error.code() == Code::LIMIT => return Err(Abort(error)),
                (Ok(text), None) => values.push((written, text)),
                (Err(error), None) => faults.push(error),
                (list, Some(condition)) => {
                    let list = list.map_err(|error| self.diagnostics.push(error));
                    is_wanted &= list.is_ok_and(|list| self.passes(condition, written, &list));
                    self.conditional += 1;
                }
            }
        }
        // A condition may well be there to guard an expression that would fail.
        if !is_wanted {
            return Ok(None);
        }
        self.diagnostics.extend(faults);
        let mut inputs = SmallVec::<[_; 8]>::new();
        for (written, text) in &values {
            inputs.push(Input { name: written.name(), given: Given::Text(text), written: Some(*written) });
        }
        let origin = Some((&blueprint.description, element));
        let request = Request { tag, inputs: &inputs, origin, package: &blueprint.package };
        let home = self.create(parent, next, &request, Some(lineage))?;

        if let Some(expansion) = self.expansions.last_mut().filter(|expansion| expansion.instance == home) {
            let node_type = self.scene.type_of(home);
            let is_decisive = |name| {
                let attribute = node_type.position_of(name).map(|index| &node_type.attributes()[index]);
                attribute.is_some_and(|attribute| attribute.owner == Owner::Node)
            };
            let decisive = values.iter().filter(|(written, _)| is_decisive(written.name()));
            expansion.is_order_fixed = decisive.clone().all(|(_, text)| matches!(text, Cow::Borrowed(_)));
            let parts = decisive.map(|(written, text)| format!(" {}={text:?}", written.name()));
            expansion.order = parts.fold(node_type.name().to_owned(), |order, part| order + &part);
        }
        Ok(Some(Made { node: self.scene.tree.id(home), fingerprint: request.fingerprint() }))
    }

    #[inline]
    fn count_copied(&mut self, bytes: usize, element: Element<'_>) -> Result<(), Abort> {
        let most = self.scene.limits.decoded_bytes;
        self.copied_bytes = self.copied_bytes.saturating_add(bytes as u64);
        if self.copied_bytes <= most {
            return Ok(());
        }
        let message = format!("instances would copy more than {most} bytes of attributes");
        Err(Abort(Limit::DecodedBytes.refusal(message).at(element.location())))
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

/// Counts for each of the instances that one expansion has made, which has so many like it and identical to it.
fn count_alike(inner: &mut [Expansion], alike: u64, identical: u64) {
    let mut counts = HashMap::<_, u64>::default();
    for one in &*inner {
        *counts.entry((&one.order, Some(&one.parameters))).or_default() += 1;
        *counts.entry((&one.order, None)).or_default() += u64::from(one.is_order_fixed);
    }
    let count = |one: &Expansion| [None, Some(&one.parameters)].map(|parameters| counts[&(&one.order, parameters)]);
    for ([by_order, by_all], expansion) in inner.iter().map(count).collect::<Vec<_>>().into_iter().zip(inner) {
        expansion.identical = by_all.saturating_mul(identical);
        expansion.alike = by_order.saturating_mul(alike).max(expansion.identical);
    }
}
