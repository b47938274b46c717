//! Copies patterns into the instances that name them.

use std::iter::successors;
use std::rc::Rc;
use std::sync::Arc;

use kulisse_resource::{Code, Diagnostic, Element, GraphDescription};
use smallvec::SmallVec;

use super::parameters::Parameters;
use super::{Abort, Input, Request, Spawn};
use crate::node::{Pattern, Value};
use crate::scene::convert::Given;
use crate::tables::OccurrenceId;

/// The children of one element of a description, ready to be copied.
#[derive(Clone)]
pub(in crate::scene) struct Blueprint {
    pub(super) description: Arc<GraphDescription>,
    pub(super) element: usize,
    pub(super) package: Arc<str>,
    pub(super) defaults: Parameters,
}

/// An instance that has not made its copies yet.
pub(super) struct Expansion {
    pub(super) instance: OccurrenceId,
    pub(super) parameters: Parameters,
    pub(super) lineage: Option<Rc<Lineage>>,
}

/// The copy that is being made, and those that it lies within.
pub(super) struct Lineage {
    /// The description, by address, and the element.
    pattern: (usize, usize),
    parameters: Parameters,
    outer: Option<Rc<Lineage>>,
}

impl Spawn<'_> {
    /// Expands every waiting instance, and those that this makes.
    pub(super) fn expand_instances(&mut self) -> Result<(), Abort> {
        while !self.expansions.is_empty() {
            // A template may still be to come out of another instance. Once nothing else is left, it is an error.
            let waiting = std::mem::take(&mut self.expansions);
            let (ready, blocked): (Vec<_>, Vec<_>) =
                waiting.into_iter().partition(|one| self.links_lead_somewhere(one.instance));
            let due = if ready.is_empty() {
                blocked
            } else {
                self.expansions = blocked;
                ready
            };
            due.into_iter().try_for_each(|expansion| self.expand(expansion))?;
        }
        Ok(())
    }

    fn links_lead_somewhere(&self, home: OccurrenceId) -> bool {
        self.links.get(&home).into_iter().flatten().all(|link| match &link.value {
            Value::Text(path) => self.scene.find_from(home, path).is_ok(),
            _ => true,
        })
    }

    fn expand(&mut self, Expansion { instance, mut parameters, lineage }: Expansion) -> Result<(), Abort> {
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

        parameters.add_defaults(&blueprint.defaults);
        let pattern = (Arc::as_ptr(&blueprint.description).addr(), blueprint.element);
        let refuse = |error: Diagnostic| Abort(error.at(self.scene.location(instance)));
        let mut outer_copies = successors(lineage.as_deref(), |copy| copy.outer.as_deref());
        if outer_copies.any(|copy| copy.pattern == pattern && copy.parameters == parameters) {
            return Err(refuse(Diagnostic::error(Code::CYCLE, "the instance contains itself, and would never end")));
        }
        let at_least = u64::from(copies) * root.children().count() as u64;
        self.scene.check_limits(self.scene.tree.len() as u64 + at_least, 0).map_err(refuse)?;

        let lineage = Rc::new(Lineage { pattern, parameters, outer: lineage });
        let own_children = self.scene.tree[instance].first_child;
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
            match lineage.parameters.substitute(written.value(), replication) {
                Ok(text) => values.push((written, text)),
                Err(error) if error.code() == Code::LIMIT => return Err(Abort(error.at(written.value_location()))),
                Err(error) => self.diagnostics.push(error.at(written.value_location())),
            }
        }
        let inputs: SmallVec<[_; 16]> =
            values.iter().map(|(written, text)| Input { given: Given::Text(text), ..Input::from(*written) }).collect();
        let origin = Some((&blueprint.description, element));
        let request = Request { tag: element.tag(), inputs: &inputs, origin, package: &blueprint.package };
        self.create(parent, next, &request, Some(lineage))
    }

    fn blueprint(&self, pattern: Pattern) -> Option<Blueprint> {
        let library = &self.scene.library;
        match pattern {
            Pattern::Template(node) => self.scene.templates.get(&self.scene.tree.home_of(node)?).cloned(),
            Pattern::Graph(handle) => {
                let (description, mut defaults) = (library.share(handle)?, Parameters::default());
                description
                    .root()
                    .attributes()
                    .for_each(|default| defaults.add_default(default.name(), default.value()));
                Some(Blueprint { description, element: 0, package: library.package_of(handle).into(), defaults })
            }
        }
    }
}
