//! The file behind one `<Resource>`.

use kulisse_resource::{Binary, Code, Diagnostic, File, LoadContext, Resource, ResourceType, Sound, value};

use crate::format::Format;
use crate::xml::{Attribute, Element};

/// The values of `type`. In lower case, most are the [`Resource::kind`] that they ask for.
const TYPES: [&str; 18] = [
    "DEFAULT",
    "BINARY",
    "ANIMATION",
    "ARCHIVE",
    "ATLAS",
    "AUDIO",
    "DICTIONARY",
    "FONT",
    "GRAPH",
    "GRID",
    "IMAGE",
    "MESH",
    "PACKAGE",
    "SCRIPT",
    "SHADER",
    "TEXT",
    "UNKNOWN",
    "VIDEO",
];

/// Loads the file that `element` names. A failure is reported, with the way back to the `fileName`.
pub(super) fn load(element: Element<'_>, package: &File, context: &mut LoadContext<'_>) -> Option<Resource> {
    let wanted = element.value("type", wanted_kind, context).flatten();
    let name = element.required("fileName", context)?;
    let loaded = read(name, wanted, package, context).and_then(|resource| match wanted {
        Some(kind) if !kind.eq_ignore_ascii_case(resource.kind()) => {
            let message = format!("`{}` is of type {}, not {}", name.value(), resource.kind(), kind.to_lowercase());
            Err(Diagnostic::error(Code::WRONG_KIND, message)
                .at(element.attribute("type").map(Attribute::value_location)))
        }
        _ => Ok(resource),
    });
    loaded.map_err(|error| context.report(error)).ok()
}

fn wanted_kind(text: &str) -> Result<Option<&'static str>, value::ValueError> {
    Ok(match TYPES[value::one_of(text, &TYPES)?] {
        "DEFAULT" | "UNKNOWN" => None,
        "BINARY" => Some(Binary::KIND),
        "AUDIO" => Some(Sound::KIND),
        other => Some(other),
    })
}

fn read(
    name: Attribute<'_>,
    wanted: Option<&str>,
    package: &File,
    context: &mut LoadContext<'_>,
) -> Result<Resource, Diagnostic> {
    if name.value().trim().is_empty() {
        return Err(Diagnostic::error(Code::BAD_PATH, "`fileName` is empty").at(name.value_location()));
    }
    let file = context.read_beside(package, name.value()).map_err(|error| error.at(name.value_location()))?;
    if wanted == Some(Binary::KIND) {
        return Ok(Resource::new(Binary::new(file.bytes().clone())));
    }
    // Refused unread: packages that list each other many times over would take for ever.
    if Format::of(&file) == Some(Format::Package) {
        return Err(super::sub_package().at(name.value_location()));
    }
    context.load(&file).map_err(|error| {
        let help =
            (error.code() == Code::UNKNOWN_FORMAT).then(|| r#"`type="BINARY"` keeps a file as bytes"#.to_owned());
        error.with_help(help).with_note(name.value_location(), "the package lists the file here")
    })
}
