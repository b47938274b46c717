//! The children of a `<Package>`: their ids, their conditions, and the choice among those that share an id.

use std::collections::HashMap;

use kulisse_resource::conditions::Condition;
use kulisse_resource::value::ValueError;
use kulisse_resource::{Code, Diagnostic, GraphDescription, GraphDescriptionBuilder, LoadContext};

use super::image_options::ImageOptions;
use super::resource;
use crate::image::matte::Matte;
use crate::xml::Element;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Resource,
    Text,
    Package,
}

/// One entry, chosen or not.
#[derive(Clone, Copy)]
pub(crate) struct Listed<'a> {
    pub(crate) element: Element<'a>,
    pub(crate) kind: Kind,
    /// `None` if it was refused.
    pub(crate) id: Option<&'a str>,
    /// Whether it is the first of its id whose conditions pass.
    pub(crate) is_chosen: bool,
    pub(crate) instances_before: usize,
}

pub(crate) struct Listing<'a> {
    pub(crate) entries: Vec<Listed<'a>>,
    /// Those whose conditions pass.
    pub(crate) instances: GraphDescription,
}

/// What the entries so far have made of an id.
#[derive(Default)]
struct Claim<'a> {
    is_taken: bool,
    unconditional: Option<Element<'a>>,
}

impl<'a> Listing<'a> {
    pub(crate) fn read(package: Element<'a>, context: &mut LoadContext<'_>) -> Self {
        let (mut entries, mut claims) = (Vec::new(), HashMap::<_, Claim<'_>>::new());
        let (mut instances, mut instances_before) = (package.describe(), 0);
        for element in package.children_among(&["Resource", "Text", "Instance", "Package"], context) {
            let verdict = conditions_pass(element, context);
            let Some(kind) = check_entry(element, context) else {
                instances_before +=
                    usize::from(verdict != Some(false) && add_instance(element, &mut instances, context));
                continue;
            };
            let (id, mut is_chosen) = (id_of(element, context), verdict != Some(false));
            if let Some(id) = id {
                let claim = claims.entry(id).or_default();
                claim.unconditional.into_iter().for_each(|first| context.report(shadowed(id, element, first)));
                claim.unconditional = claim.unconditional.or(verdict.is_none().then_some(element));
                is_chosen = is_chosen && !std::mem::replace(&mut claim.is_taken, true);
            }
            entries.push(Listed { element, kind, id, is_chosen, instances_before });
        }
        Self { entries, instances: instances.finish() }
    }
}

/// The `id` of `element`. One that is absent or could never be looked up is reported.
pub(super) fn id_of<'a>(element: Element<'a>, context: &mut LoadContext<'_>) -> Option<&'a str> {
    let attribute = element.required("id", context)?;
    plain_id(attribute.value()).map_err(|error| context.report(error.at(attribute.value_location()))).ok()
}

pub(crate) fn plain_id(written: &str) -> Result<&str, Diagnostic> {
    let id = written.trim();
    if matches!(id, "" | "." | "..") || id.contains([':', '/']) {
        let help = "an id is not empty, `.` or `..`, and holds no `:` or `/`, which separate ids";
        return Err(ValueError::new("a plain name", id).with_help(help.to_owned()).into_diagnostic("id"));
    }
    Ok(id)
}

/// `None` if it has no conditions.
fn conditions_pass(element: Element<'_>, context: &mut LoadContext<'_>) -> Option<bool> {
    let mut verdict = None;
    for (condition, list) in element.attributes().filter_map(|list| Some((Condition::named(list.name())?, list))) {
        condition.unknown_names(list.value()).for_each(|warning| context.report(warning.at(list.value_location())));
        let passes = condition.passes(list.value(), context.profile(), context.capabilities());
        let passes =
            passes.map_err(|error| context.report(error.into_diagnostic(list.name()).at(list.value_location())));
        verdict = Some(verdict != Some(false) && passes == Ok(true));
    }
    verdict
}

/// Warns of what does not belong in an element, and says what kind of entry it is; `None` for an instance.
fn check_entry(element: Element<'_>, context: &mut LoadContext<'_>) -> Option<Kind> {
    let (kind, known): (_, &[&[&str]]) = match element.tag() {
        "Resource" => (Some(Kind::Resource), &[resource::ATTRIBUTES, Matte::ATTRIBUTES, ImageOptions::ATTRIBUTES]),
        "Text" => (Some(Kind::Text), &[&["value"]]),
        "Package" => (Some(Kind::Package), &[&["fileName", "revision"]]),
        _ => (None, &[]),
    };
    if kind.is_some() {
        element.expect_attributes(&[&[&["id"][..], Condition::NAMES], known].concat(), context);
    }
    if kind != Some(Kind::Package) || element.attribute("fileName").is_some() {
        element.expect_no_children(context);
    }
    kind
}

/// Says whether it was added.
fn add_instance(element: Element<'_>, instances: &mut GraphDescriptionBuilder, context: &mut LoadContext<'_>) -> bool {
    if let Some(script) = element.attribute("scriptResourceId") {
        context.report(script_instance().at(script.name_location()));
        return false;
    }
    element.copy_attributes(element.open_in(instances), |name| Condition::named(name).is_none());
    instances.close();
    true
}

pub(crate) fn script_instance() -> Diagnostic {
    Diagnostic::warning(Code::UNSUPPORTED, "Lua scripts are not supported, so the instance is skipped")
}

fn shadowed(id: &str, entry: Element<'_>, first: Element<'_>) -> Diagnostic {
    let place = |element: Element<'_>| element.attribute("id").map(|id| id.value_location());
    Diagnostic::warning(Code::DUPLICATE_ID, format!("this `{id}` is never used"))
        .at(place(entry))
        .with_note(place(first), "an earlier one has no conditions")
        .with_help("of entries that share an id the first that passes is taken, so put the fallback last".to_owned())
}
