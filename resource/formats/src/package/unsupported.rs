//! Attributes of the dialect that have no effect in Kulisse. They are neither typos nor to be passed over in silence.

use kulisse_resource::{Code, Diagnostic, LoadContext};

use crate::xml::Element;

macro_rules! include_and_exclude {
    ($($subject:literal),*) => {
        &[$(concat!("includeFor", $subject), concat!("excludeFor", $subject)),*]
    };
}

pub(super) const CONDITIONS: &[&str] = include_and_exclude![
    "AudioApis",
    "Condition",
    "Features",
    "Gpus",
    "Languages",
    "OperatingSystems",
    "PrescaleFactors",
    "TargetClasses",
    "TargetDevices",
    "TargetHosts",
    "UserConfigurations",
    "VideoApis"
];

pub(super) const MATTE: &[&str] = &["matteColor", "matteThreshold"];

pub(super) const PACKING: &[&str] = &[
    "outputStreamFormat",
    "outputPixelFormat",
    "outputCompressionType",
    "outputCompressionQuality",
    "enableCompression",
    "enableEncryption",
    "enableOptimization",
];

pub(super) fn has_conditions(entry: Element<'_>) -> bool {
    entry.attributes().any(|attribute| CONDITIONS.contains(&attribute.name()))
}

pub(super) fn warn_of_conditions(entry: Element<'_>, context: &mut LoadContext<'_>) {
    let outcome = "of the entries with this id, the one without conditions is used, or else the first";
    warn(entry, CONDITIONS, outcome, context);
}

pub(super) fn warn_of_resource_options(resource: Element<'_>, context: &mut LoadContext<'_>) {
    warn(resource, MATTE, "transparent pixels keep their colour", context);
    warn(resource, PACKING, "the file is used as it is", context);
}

fn warn(element: Element<'_>, names: &[&str], outcome: &str, context: &mut LoadContext<'_>) {
    for attribute in element.attributes().filter(|attribute| names.contains(&attribute.name())) {
        let message = format!("`{}` is not supported: {outcome}", attribute.name());
        context.report(Diagnostic::warning(Code::UNSUPPORTED, message).at(attribute.name_location()));
    }
}
