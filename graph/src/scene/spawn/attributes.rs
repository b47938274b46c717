//! Gives a new node its attributes, and sorts out those that it does not have.

use std::borrow::Cow;
use std::sync::Arc;

use kulisse_resource::conditions::Condition;
use kulisse_resource::{Code, Diagnostic, Location, value};
use smallvec::SmallVec;

use super::conditions::condition_named;
use super::parameters::Parameters;
use super::{Input, Link, Request, Spawn};
use crate::Scene;
use crate::node::attribute::Owner;
use crate::node::common::Placement;
use crate::node::{Attribute, NodeType, Value, ValueKind};
use crate::scene::convert::{Conversion, Given, Refusal};
use crate::tables::OccurrenceId;

impl<'a> Input<'a> {
    fn name_location(&self) -> Option<Location> {
        self.written?.name_location()
    }

    fn value_location(&self) -> Option<Location> {
        self.written?.value_location()
    }

    fn to_value(self) -> Value {
        match self.given {
            Given::Text(text) => text.into(),
            Given::Value(value) => value.clone(),
        }
    }

    fn to_text(self, scene: &Scene) -> Cow<'a, str> {
        match self.given {
            Given::Text(text) => text.into(),
            Given::Value(value) => scene.spell(value).into(),
        }
    }
}

impl Spawn<'_> {
    /// Sets the attributes of a node that name other nodes.
    pub(super) fn follow_links(&mut self, home: OccurrenceId) {
        let Some(links) = self.links.remove(&home) else { return };
        let registry = self.registry;
        for Link { attribute: index, value, location } in links {
            let attribute = &registry.at(self.scene.tree.node(home).type_index).attributes()[index];
            if let Some(value) = self.convert(home, attribute, (&value).into(), "", || location.clone()) {
                self.renewal.iter_mut().for_each(|renewal| renewal.links.push((home, index, value.clone())));
                self.scene.write(home, attribute, value);
            }
        }
    }

    /// Sets what can be set at once, and returns the parameters.
    pub(super) fn give_attributes(
        &mut self,
        home: OccurrenceId,
        node_type: &NodeType,
        request: &Request<'_>,
    ) -> Parameters {
        let mut parameters = Parameters::default();
        // Declared before `known`, which borrows from them.
        let (lists, whole_lists): (_, Vec<_>);
        let (mut items, mut known) = (Vec::new(), SmallVec::<[(usize, &Input<'_>); 16]>::new());
        for input in request.inputs {
            if let Some(index) = node_type.position_of(input.name) {
                let attribute = &node_type.attributes()[index];
                // Murl knows no anchors, so its instances may use those names for parameters.
                if attribute.owner == Owner::Anchoring && node_type.traits.takes_parameters {
                    self.other_attribute(home, node_type, input, &mut parameters);
                    if !self.scene.tree.ancestors(home).any(|above| self.scene.type_of(above).traits.hosts_anchors) {
                        continue;
                    }
                }
                if !input.given.is_absent(attribute) {
                    known.push((index, input));
                }
            } else if let Some(place) = numbered_item(node_type, input.name) {
                items.push((place, input));
            } else if self.is_inert(node_type, input) {
                self.keep(home, input);
            } else {
                self.other_attribute(home, node_type, input, &mut parameters);
            }
        }
        lists = numbered_lists(items);
        whole_lists =
            lists.iter().map(|(list, first, all)| (*list, Input { given: Given::Value(all), ..*first })).collect();
        whole_lists.iter().for_each(|(list, input)| known.insert(0, (*list, input)));
        known.sort_by_key(|&(index, _)| index);

        for &index in node_type.required.iter().filter(|&&index| known.iter().all(|&(given, _)| given != index)) {
            let message = format!("<{}> needs `{}`", node_type.tag(), node_type.attributes()[index].name());
            self.diagnostics.push(Diagnostic::error(Code::MISSING_ATTRIBUTE, message).at(self.scene.location(home)));
        }

        let mut placement = Placement::default();
        for &(index, input) in &known {
            let attribute = &node_type.attributes()[index];
            if matches!(attribute.kind().item(), ValueKind::Node(_)) {
                let link = Link { attribute: index, value: input.to_value(), location: input.value_location() };
                self.links.entry(home).or_default().push(link);
                continue;
            }
            match (
                attribute.owner,
                self.convert(home, attribute, input.given, request.package, || input.value_location()),
            ) {
                (_, None) => {}
                (Owner::Name, Some(Value::Text(id))) => self.give_id(home, id, input),
                (Owner::Placement, Some(value)) => (attribute.set)(&mut placement, value),
                (_, Some(value)) => self.scene.write(home, attribute, value),
            }
        }
        self.scene.set_placement(home, &placement, placement.orientation != Placement::default().orientation);
        parameters
    }

    fn convert(
        &mut self,
        home: OccurrenceId,
        attribute: &Attribute,
        given: Given<'_>,
        package: &str,
        location: impl Fn() -> Option<Location>,
    ) -> Option<Value> {
        let mut conversion = Conversion { scene: self.scene, node: home, attribute, package, warnings: Vec::new() };
        let result = conversion.convert(given);
        self.diagnostics.extend(conversion.warnings.into_iter().map(|warning| warning.at(location())));
        match result {
            Ok(value) => return Some(value),
            Err(Refusal::Fault(error)) => self.diagnostics.push(error.at(location())),
            Err(Refusal::Lost(lost)) => self.report_lost(lost, location()),
            Err(Refusal::Consequence(_)) => {}
        }
        self.incomplete.insert(home);
        None
    }

    fn give_id(&mut self, home: OccurrenceId, id: Arc<str>, input: &Input<'_>) {
        let id: Arc<str> = if id.trim().len() < id.len() { id.trim().into() } else { id };
        if id.starts_with(|c: char| c.is_ascii_digit()) || !id.chars().all(|c| c.is_alphanumeric() || c == '_') {
            let warning = Diagnostic::warning(Code::BAD_VALUE, format!("`{id}` is not a proper id"))
                .with_help("use letters, digits and `_`, and no digit first".to_owned());
            self.diagnostics.push(warning.at(input.value_location()));
        }
        if let Err(error) = self.scene.name(home, id) {
            self.diagnostics.push(error.at(input.value_location()));
        }
    }

    /// Whether an attribute is one that has no effect. Warns if the author would expect one.
    fn is_inert(&mut self, node_type: &NodeType, input: &Input<'_>) -> bool {
        let neutral = match node_type.inert.iter().find(|inert| inert.name == input.name) {
            Some(inert) => inert.neutral,
            // Those of descriptions do not get here.
            None if condition_named(input.name).is_some() => Some(""),
            None => return false,
        };
        if neutral.is_some_and(|neutral| !is_neutral(&input.to_text(self.scene), neutral)) {
            let message = format!("`{}` is not supported and has no effect", input.name);
            self.diagnostics.push(Diagnostic::warning(Code::UNSUPPORTED, message).at(input.name_location()));
        }
        true
    }

    /// Keeps an attribute that has no effect, for saving.
    fn keep(&mut self, home: OccurrenceId, input: &Input<'_>) {
        let attribute = (input.name.into(), input.to_text(self.scene).into());
        let is_condition = condition_named(input.name).is_some();
        self.scene.leftovers.entry(home).or_default().attributes.extend((!is_condition).then_some(attribute));
    }

    /// Takes an attribute that is not in the table as a parameter, or warns about it.
    fn other_attribute(
        &mut self,
        home: OccurrenceId,
        node_type: &NodeType,
        input: &Input<'_>,
        parameters: &mut Parameters,
    ) {
        if node_type.traits.takes_parameters {
            return parameters.add_default(input.name, &input.to_text(self.scene));
        }
        self.keep(home, input);
        if !self.scene.tree.node(home).has_unknown_tag {
            let message = format!("<{}> has no attribute `{}`", node_type.tag(), input.name);
            let warning = Diagnostic::warning(Code::UNKNOWN_ATTRIBUTE, message).at(input.name_location());
            let (names, candidates) =
                (node_type.attribute_names().chain(Condition::NAMES.iter().copied()), node_type.attributes().len());
            self.report_slip(warning.clone(), candidates, |_| warning.suggesting(input.name, names));
        }
    }
}

/// The lists that are given item by item: each one's place in the table, its first item, and its value.
fn numbered_lists<'a>(mut items: Vec<((usize, u32), &Input<'a>)>) -> Vec<(usize, Input<'a>, Value)> {
    items.sort_by_key(|&(place, _)| place);
    let lists = items.chunk_by(|((a, _), _), ((b, _), _)| a == b);
    lists
        .map(|list| (list[0].0.0, *list[0].1, Value::List(list.iter().map(|(_, item)| item.to_value()).collect())))
        .collect()
}

/// The list and the position in it that a name such as `audioSourceId.0` stands for.
fn numbered_item(node_type: &NodeType, name: &str) -> Option<(usize, u32)> {
    let (stem, position) = name.rsplit_once('.')?;
    let (position, list) = (position.parse().ok()?, node_type.position_of(&format!("{stem}s"))?);
    matches!(node_type.attributes()[list].kind(), ValueKind::List(_)).then_some((list, position))
}

fn is_neutral(text: &str, neutral: &str) -> bool {
    let word = text.rsplit("::").next().unwrap_or(text).trim();
    let means_the_same = match (value::real(neutral), value::boolean(neutral)) {
        (Ok(number), _) => value::real(word) == Ok(number),
        (_, Ok(truth)) => value::boolean(word) == Ok(truth),
        _ => false,
    };
    means_the_same || ["", "UNDEFINED", neutral].iter().any(|other| other.eq_ignore_ascii_case(word))
}
