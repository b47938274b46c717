//! The file behind one `<Resource>`.

use kulisse_resource::{
    Binary, Code, Diagnostic, File, LoadContext, Model, ModelOptions, Resource, ResourceType, Sound, value,
};

use super::image_options::ImageOptions;
use crate::fault::traced;
use crate::image::ImageOutput;
use crate::xml::{Attribute, Element};

pub(crate) const ATTRIBUTES: &[&str] =
    &["fileName", "type", "ticksPerSecond", "xRotation", "enableCompression", "enableEncryption", "enableOptimization"];

/// The values of `type`. In lower case, most are the [`Resource::kind`] that they ask for.
pub(crate) const TYPES: [&str; 20] = [
    "DEFAULT",
    "BINARY",
    "ANIMATION",
    "ARCHIVE",
    "ATLAS",
    "AUDIO",
    "CONFIG",
    "DICTIONARY",
    "FONT",
    "GRAPH",
    "GRID",
    "IMAGE",
    "MESH",
    "MODEL",
    "PACKAGE",
    "SCRIPT",
    "SHADER",
    "TEXT",
    "UNKNOWN",
    "VIDEO",
];

/// A `<Resource>` whose attributes and file have been read.
pub(crate) struct Request<'a> {
    element: Element<'a>,
    name: Attribute<'a>,
    wanted: Option<&'static str>,
    pub(crate) options: ImageOptions<'a>,
    models: ModelOptions,
    pub(crate) file: File,
}

/// Loads the file that `element` names. A failure is reported, with the way back to the `fileName`.
pub(super) fn load(element: Element<'_>, package: &File, context: &mut LoadContext<'_>) -> Option<Resource> {
    let request = Request::read(element, package, context)?;
    let loaded = request.prepare(context).and_then(|(resource, output)| match resource.get().zip(output) {
        Some((image, output)) => {
            super::image_options::with_losses(image, &output, context).map(|lossy| lossy.unwrap_or(resource))
        }
        None => Ok(resource),
    });
    request.reported(loaded, context)
}

impl<'a> Request<'a> {
    /// `None` means that an error has been reported.
    pub(crate) fn read(element: Element<'a>, package: &File, context: &mut LoadContext<'_>) -> Option<Self> {
        let wanted = element.value("type", wanted_kind, context).flatten();
        let options = ImageOptions::read(element, context);
        let mut models = context.model_options();
        models.ticks_per_second = element.value("ticksPerSecond", rate, context).or(models.ticks_per_second);
        models.x_rotation = element.value("xRotation", value::keyword, context).unwrap_or(models.x_rotation);
        // The first two only ever applied to Lua scripts and to shaders.
        let [_, _, encrypts] = ["enableCompression", "enableOptimization", "enableEncryption"]
            .map(|name| element.value(name, value::boolean, context));
        if encrypts == Some(true) {
            let warning =
                Diagnostic::warning(Code::UNSUPPORTED, "encryption is not supported, so the file stays readable");
            context.report(warning.at(element.attribute("enableEncryption").map(Attribute::name_location)));
        }
        let name = element.required("fileName", context)?;
        let is_raw = matches!(wanted, Some(Binary::KIND | "TEXT"));
        let file = context
            .path_beside(package, name.value())
            .and_then(|path| if is_raw { context.read(&path) } else { context.read_to_load(&path) })
            .map_err(|error| context.report(traced_to(name, error)));
        Some(Self { element, name, wanted, options, models, file: file.ok()? })
    }

    pub(crate) fn is_binary(&self) -> bool {
        self.wanted == Some(Binary::KIND)
    }

    /// The resource with its options applied, short of any lossy coding, and the file that they convert it to.
    pub(crate) fn prepare(&self, context: &mut LoadContext<'_>) -> Result<(Resource, Option<ImageOutput>), Diagnostic> {
        if matches!(self.wanted, Some(Binary::KIND | "TEXT")) {
            context.count_loaded(self.file.bytes().len() as u64)?;
        }
        let resource = match self.wanted {
            Some(Binary::KIND) => Resource::new(Binary::new(self.file.bytes().clone())),
            Some("TEXT") => Resource::new(kulisse_resource::Text::new(self.file.source().text())),
            _ => {
                let mut fork = context.fork().with_model_options(self.models);
                let loaded = fork.load(&self.file);
                context.join(fork);
                loaded?
            }
        };
        let fits =
            |kind: &str| kind.eq_ignore_ascii_case(resource.kind()) || (kind, resource.kind()) == ("MESH", Model::KIND);
        if let Some(kind) = self.wanted.filter(|kind| !fits(kind)) {
            let message =
                format!("`{}` is of type {}, not {}", self.name.value(), resource.kind(), kind.to_lowercase());
            let place = self.element.attribute("type").map(Attribute::value_location);
            return Err(Diagnostic::error(Code::WRONG_KIND, message).at(place));
        }
        self.options.apply(resource, &self.file, context)
    }

    /// Reports a failure, with the way back to the `fileName`.
    pub(crate) fn reported<T>(&self, result: Result<T, Diagnostic>, context: &mut LoadContext<'_>) -> Option<T> {
        let explain = |error: Diagnostic| match error.code() {
            Code::WRONG_KIND if error.location().is_some() => error,
            Code::UNKNOWN_FORMAT => {
                traced_to(self.name, error).with_help(r#"`type="BINARY"` keeps a file as bytes"#.to_owned())
            }
            _ => traced_to(self.name, error),
        };
        result.map_err(|error| context.report(explain(error))).ok()
    }
}

/// Places an error where a file is named, or else notes that place.
pub(crate) fn traced_to(name: Attribute<'_>, error: Diagnostic) -> Diagnostic {
    traced(error, name.value_location(), "the package lists the file here")
}

fn rate(text: &str) -> Result<f32, value::ValueError> {
    Some(value::real(text)?).filter(|&rate| rate > 0.0).ok_or_else(|| value::ValueError::new("a number above 0", text))
}

fn wanted_kind(text: &str) -> Result<Option<&'static str>, value::ValueError> {
    Ok(match TYPES[value::one_of(text, &TYPES)?] {
        "DEFAULT" | "UNKNOWN" => None,
        // The vendor's engine hands these to the application unread.
        "BINARY" | "ARCHIVE" => Some(Binary::KIND),
        "AUDIO" => Some(Sound::KIND),
        other => Some(other),
    })
}
