//! What one entry of a package comes to in its archive.

use kulisse_resource::render::Compression;
use kulisse_resource::value::Keyword;
use kulisse_resource::vfs::VirtualPath;
use kulisse_resource::{Code, Diagnostic, Encoding, File, Image, LoadContext, Model, PixelFormat};

use super::PackOptions;
use crate::format::Format;
use crate::package::find_package;
use crate::package::image_options::{ImageOptions, cannot_convert, encoded};
use crate::package::listing::{Kind, Listed};
use crate::package::resource::{Request, traced_to};
use crate::xml::{Element, start_tag};
use crate::{ExportOptions, ImageFile, ImageOutput, compress, export_model, with_mipmaps};

/// Beside the `package.xml` that lists them.
const CONVERTED: &str = "kulisse-converted";
const FEATURES: &str = "includeForFeatures";

/// After a fault, which has been reported, it is empty.
#[derive(Default)]
pub(super) struct Packed {
    /// The files that go in as they are.
    pub(super) copies: Vec<VirtualPath>,
    pub(super) made: Vec<Made>,
    /// What takes the place of the element.
    pub(super) xml: Option<String>,
    /// A `package.xml` that is still to be packed.
    pub(super) package: Option<File>,
}

pub(super) struct Made {
    pub(super) path: VirtualPath,
    pub(super) bytes: Vec<u8>,
    pub(super) may_deflate: bool,
}

/// Loads an entry, which proves it sound and shows what it reads. `context` is a fresh fork.
pub(super) fn pack(
    listed: Listed<'_>,
    number: usize,
    package: &File,
    options: &PackOptions,
    context: &mut LoadContext<'_>,
) -> Packed {
    let element = listed.element;
    let packed = match element.attribute("fileName").filter(|_| listed.kind == Kind::Package) {
        Some(name) => {
            sub_package(name.value(), package, context).map_err(|error| context.report(traced_to(name, error))).ok()
        }
        None => Request::read(element, package, context).and_then(|request| {
            let packed = Conversion { element, number, package, request: &request }.pack(options, context);
            request.reported(packed, context)
        }),
    };
    packed.unwrap_or_default()
}

fn sub_package(name: &str, outer: &File, context: &mut LoadContext<'_>) -> Result<Packed, Diagnostic> {
    let file = context.read(&find_package(context.vfs(), &context.path_beside(outer, name)?))?;
    if Format::of(&file) == Some(Format::Package) {
        return Ok(Packed { package: Some(file), ..Packed::default() });
    }
    context.load(&file)?;
    Ok(Packed { copies: context.dependencies().to_vec(), ..Packed::default() })
}

struct Conversion<'a> {
    element: Element<'a>,
    number: usize,
    package: &'a File,
    request: &'a Request<'a>,
}

impl Conversion<'_> {
    fn pack(&self, options: &PackOptions, context: &mut LoadContext<'_>) -> Result<Packed, Diagnostic> {
        let (request, mut packed) = (self.request, Packed::default());
        let format = Format::of(&request.file).filter(|_| !request.is_binary());
        if format == Some(Format::Package) {
            return Ok(Packed { package: Some(request.file.clone()), ..packed });
        }
        let (resource, output) = request.prepare(context)?;
        // A `.kmodel` has no place for scripts.
        let fits = |model: &&Model| model.materials.iter().all(|material| material.script.is_none());
        if let Some(model) = resource.get().filter(fits).filter(|_| format != Some(Format::Kmodel)) {
            return self.model(model, context);
        }
        let output = output.or((format == Some(Format::XmlImage)).then(|| ImageOutput::new(ImageFile::Png)));
        if output.is_none() {
            // A loader may have looked for a file that it can do without.
            packed.copies = context.dependencies().iter().filter(|path| context.vfs().is_file(path)).cloned().collect();
        }
        let Some(image) = resource.get::<Image>() else { return Ok(packed) };

        let mut entries = Vec::new();
        // There is no encoder for BC6H, and other blocks would lose the light beyond white.
        let is_plain = image.encoding() == Encoding::Format(PixelFormat::Rgba8) && image.layout().depth == 1;
        if options.bc_variants && is_plain && !request.options.forbids_losses() {
            let format = if image.is_opaque() { PixelFormat::Bc1Rgb } else { PixelFormat::Bc3 };
            let blocks = compress(&with_mipmaps(image), format).map_err(cannot_convert)?;
            let listed = self.element.attribute(FEATURES).map(|features| features.value()).into_iter();
            let features = listed.chain([Compression::Bc.feature()]).collect::<Vec<_>>().join(",");
            let name = self.make(&blocks, &ImageOutput::new(ImageFile::Ktx2), &mut packed, context)?;
            entries.push(self.entry(&[("fileName", &name), (FEATURES, &features)]));
        }
        if let Some(output) = output {
            let name = self.make(image, &output, &mut packed, context)?;
            let changes = [("fileName", name.as_str()), ("keepHiddenColor", "yes")];
            entries.push(self.entry(&changes[..1 + usize::from(image.keeps_hidden_color())]));
        } else if !entries.is_empty() {
            entries.push(self.package.source().text()[self.element.range()].to_owned());
        }
        // On one line, so that those of the other entries stay what they were.
        packed.xml = (!entries.is_empty()).then(|| entries.concat());
        Ok(packed)
    }

    /// Its buffers, its skeleton and its textures go into the one file.
    fn model(&self, model: &Model, context: &LoadContext<'_>) -> Result<Packed, Diagnostic> {
        let (name, mut bytes) = (self.converted_name("kmodel"), Vec::new());
        let exported = export_model(model, &ExportOptions::default(), &mut bytes);
        exported.map_err(|error| Diagnostic::error(Code::UNWRITABLE_FILE, error.to_string()))?;
        let made = vec![Made { path: context.path_beside(self.package, &name)?, bytes, may_deflate: false }];
        Ok(Packed { made, xml: Some(self.entry(&[("fileName", &name)])), ..Packed::default() })
    }

    fn converted_name(&self, ending: &str) -> String {
        let source = self.request.file.path().map_or("", VirtualPath::file_name);
        format!("{CONVERTED}/{}-{}.{ending}", self.number, source.rsplit_once('.').map_or(source, |(stem, _)| stem))
    }

    /// Adds a file, and returns what the package calls it.
    fn make(
        &self,
        image: &Image,
        output: &ImageOutput,
        packed: &mut Packed,
        context: &LoadContext<'_>,
    ) -> Result<String, Diagnostic> {
        let is_plain = image.layout().format.family().is_none();
        let name = self.converted_name(&format!("{}{}", if is_plain { "" } else { "bc." }, output.file.keyword()));
        // Blocks are there to load fast, and inflating them would take most of that time.
        packed.made.push(Made {
            path: context.path_beside(self.package, &name)?,
            bytes: encoded(image, output)?,
            may_deflate: is_plain,
        });
        Ok(name)
    }

    /// The element with some attributes changed, and without the options that have been applied.
    fn entry(&self, changes: &[(&str, &str)]) -> String {
        let stays = |name: &str| !ImageOptions::has(name) && changes.iter().all(|(changed, _)| *changed != name);
        let kept = self
            .element
            .attributes()
            .map(|attribute| (attribute.name(), attribute.value()))
            .filter(|(name, _)| stays(name));
        start_tag("Resource", kept.chain(changes.iter().copied())) + "/>"
    }
}
