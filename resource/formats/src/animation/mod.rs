//! `<Animation>` files: either keys, which make one clip, or `<Clip>` elements that hold keys.

mod keys;
mod rotation;
mod tracks;

use std::collections::HashMap;

use kulisse_animation::{Animation, Clip, ClipBuilder};
use kulisse_resource::{Code, Diagnostic, File, LoadContext, value};

pub(crate) use self::tracks::key_tags;
use crate::xml::{self, Element};

const RANGE: &[&str] = &["startTime", "endTime"];

pub(crate) fn load(file: &File, context: &mut LoadContext<'_>) -> Result<Animation, Diagnostic> {
    let clips = xml::read(file, context, |root, context| {
        root.expect_attributes(&[RANGE], context);
        let whole = range(root, context);
        let (clips, keys): (Vec<_>, Vec<_>) = root.children().partition(|child| child.tag() == "Clip");
        let whole = tracks::add(whole, root, keys.iter().copied(), context)?.build();
        let Some(first_clip) = clips.first() else {
            return Ok(vec![whole]);
        };
        if let Some(key) = keys.iter().find(|key| key_tags().any(|tag| tag == key.tag())) {
            let error = Diagnostic::error(Code::BAD_XML, "an animation with clips has all its keys inside them");
            context.report(error.at(key.location()).with_note(first_clip.location(), "the first clip is here"));
        }
        refuse_shared_names(&clips, context);
        clips.into_iter().map(|element| clip(element, context)).collect()
    })??;
    Animation::new(clips).ok_or_else(|| Diagnostic::error(Code::BAD_XML, "the animation has no clip"))
}

fn clip(element: Element<'_>, context: &mut LoadContext<'_>) -> Result<Clip, Diagnostic> {
    element.expect_attributes(&[RANGE, &["name"]], context);
    let mut clip = range(element, context);
    if let Some(name) = element.attribute("name") {
        clip = clip.name(name.value());
    }
    Ok(tracks::add(clip, element, element.children(), context)?.build())
}

/// Starts a clip with the times that `element` gives.
fn range(element: Element<'_>, context: &mut LoadContext<'_>) -> ClipBuilder {
    let [start, end] = ["startTime", "endTime"].map(|name| element.value(name, value::real, context));
    if start.zip(end).is_some_and(|(start, end)| end < start) {
        let warning = Diagnostic::warning(Code::BAD_VALUE, "`endTime` lies before `startTime`, so nothing moves");
        context.report(warning.at(element.attribute("endTime").map(|end| end.value_location())));
    }
    let clip = start.into_iter().fold(Clip::builder(), ClipBuilder::start);
    end.into_iter().fold(clip, ClipBuilder::end)
}

fn refuse_shared_names(clips: &[Element<'_>], context: &mut LoadContext<'_>) {
    let mut first_uses = HashMap::new();
    for name in clips.iter().filter_map(|clip| clip.attribute("name")).filter(|name| !name.value().is_empty()) {
        let first = first_uses.entry(name.value()).or_insert_with(|| name.value_location());
        if *first != name.value_location() {
            let error = Diagnostic::error(Code::DUPLICATE_ID, format!("two clips are called `{}`", name.value()));
            context.report(error.at(name.value_location()).with_note(first.clone(), "the first is here"));
        }
    }
}
