//! The attributes of a `<Resource>` that change an image: its matte, and the file that it is converted to.
//!
//! Loading gives the texels that the converted file would have, so a folder looks as its archive does.

use std::sync::Arc;

use kulisse_resource::{Code, Diagnostic, Encoding, File, Image, LoadContext, PixelFormat, Resource, value};

use crate::format::Format;
use crate::image::matte::{Matte, up_to};
use crate::image::{ImageFile, ImageOutput};
use crate::xml::Element;

/// That of a lossy WebP whose entry gives none.
const DEFAULT_QUALITY: u8 = 75;

kulisse_resource::keywords! {
    pub(crate) enum Stream {
        Default = "DEFAULT",
        Png = "PNG",
        Webp = "WEBP",
        Jpg = "JPG",
        Raw = "RAW",
        Dds = "DDS",
        Pvr = "PVR",
        Ktx = "KTX",
        Astc = "ASTC",
    }

    pub(crate) enum Channels {
        Default = "DEFAULT",
        Rgb = "R8_G8_B8",
        Rgba = "R8_G8_B8_A8",
    }

    pub(crate) enum Coding {
        Default = "DEFAULT",
        Lossless = "LOSSLESS",
        Lossy = "LOSSY",
        Best = "BEST",
    }
}

pub(crate) struct ImageOptions<'a> {
    element: Element<'a>,
    matte: Option<Matte>,
    keeps_hidden_color: bool,
    stream: Stream,
    channels: Channels,
    coding: Coding,
    quality: Option<u8>,
}

impl<'a> ImageOptions<'a> {
    pub(crate) const ATTRIBUTES: &'static [&'static str] = &[
        "keepHiddenColor",
        "outputStreamFormat",
        "outputPixelFormat",
        "outputCompressionType",
        "outputCompressionQuality",
    ];

    pub(super) fn read(element: Element<'a>, context: &mut LoadContext<'_>) -> Self {
        Self {
            element,
            matte: Matte::read(element, context),
            keeps_hidden_color: element.value("keepHiddenColor", value::boolean, context).unwrap_or_default(),
            stream: element.value("outputStreamFormat", value::keyword, context).unwrap_or(Stream::Default),
            channels: element.value("outputPixelFormat", value::keyword, context).unwrap_or(Channels::Default),
            coding: element.value("outputCompressionType", value::keyword, context).unwrap_or(Coding::Default),
            quality: element.value("outputCompressionQuality", |text| up_to(100, text), context),
        }
    }

    /// Whether an attribute is one of these options.
    pub(crate) fn has(name: &str) -> bool {
        Self::ATTRIBUTES.contains(&name) || Matte::ATTRIBUTES.contains(&name)
    }

    pub(crate) fn forbids_losses(&self) -> bool {
        self.coding == Coding::Lossless
    }

    /// The changed resource, and the file that it is to be converted to, if any.
    pub(super) fn apply(
        &self,
        resource: Resource,
        file: &File,
        context: &mut LoadContext<'_>,
    ) -> Result<(Resource, Option<ImageOutput>), Diagnostic> {
        let Some(first) = self.element.attributes().find(|attribute| Self::has(attribute.name())) else {
            return Ok((resource, None));
        };
        let Some(mut image) = resource.share::<Image>() else {
            self.warn(first.name(), &format!("has no effect on a resource of type {}", resource.kind()), context);
            return Ok((resource, None));
        };
        drop(resource);

        let is_opaque = image.is_opaque();
        let (matte, output) = (self.matte.filter(|_| !is_opaque), self.output(&image, is_opaque, file, context));
        if image.layout().format.family().is_some() && (matte.is_some() || output.is_some()) {
            image = context.load_pixels(file)?;
        }
        let mut image = Arc::unwrap_or_clone(image);
        if self.keeps_hidden_color {
            image = image.with_hidden_color_kept(true);
        }
        if matte.is_some() || output.is_some() {
            let holds_floats = |output: ImageOutput| output.file.holds(PixelFormat::Rgba16Float);
            if matte.is_some() || self.channels != Channels::Default || !output.is_some_and(holds_floats) {
                image = image.floats_as_srgb().unwrap_or(image);
            }
            let plain = Encoding::Format(image.layout().format);
            image = image.with_encoding(plain);
        }
        image = matte.into_iter().fold(image, |image, matte| matte.apply(image));
        if let Some(output) = output {
            image = output.file.is_flat().then(|| image.picture(0, 0, 0, 0)).flatten().unwrap_or(image);
            if !output.alpha && !image.layout().format.is_float() {
                image.data_mut().as_chunks_mut::<4>().0.iter_mut().for_each(|texel| texel[3] = u8::MAX);
            }
        }
        Ok((Resource::new(image), output))
    }

    /// `None` if the file is already what the entry asks for.
    fn output(
        &self,
        image: &Image,
        is_opaque: bool,
        file: &File,
        context: &mut LoadContext<'_>,
    ) -> Option<ImageOutput> {
        let own = kind_of(file);
        let target = match self.stream {
            Stream::Default | Stream::Astc if own == ImageFile::Hdr && self.channels != Channels::Default => {
                ImageFile::Png
            }
            Stream::Default | Stream::Astc => own,
            Stream::Png => ImageFile::Png,
            Stream::Webp => ImageFile::Webp,
            Stream::Jpg => ImageFile::Jpeg,
            Stream::Dds => ImageFile::Dds,
            Stream::Pvr => ImageFile::Pvr,
            Stream::Raw | Stream::Ktx => ImageFile::Ktx2,
        };
        let mut output = ImageOutput::new(target);
        output.smallest = self.coding == Coding::Best && target == ImageFile::Png;
        output.alpha = target != ImageFile::Jpeg
            && (self.channels == Channels::Rgba || self.channels != Channels::Rgb && !is_opaque);
        output.quality = match self.coding {
            _ if !matches!(target, ImageFile::Webp | ImageFile::Jpeg) => None,
            Coding::Lossless => None,
            Coding::Lossy if target == ImageFile::Webp => self.quality.or(Some(DEFAULT_QUALITY)),
            _ => self.quality,
        };

        if self.stream == Stream::Astc {
            self.warn("outputStreamFormat", "has no effect: there is no encoder for ASTC", context);
        }
        if (self.coding == Coding::Lossy || self.quality.is_some())
            && !output.is_lossy(image.layout().width, image.layout().height)
        {
            let name = if self.coding == Coding::Lossy { "outputCompressionType" } else { "outputCompressionQuality" };
            self.warn(name, "has no effect: only JPG, and WEBP with an even width and height, can be lossy", context);
        }
        let unpacks = self.stream == Stream::Raw && image.encoding().is_compressed();
        let changes =
            target != own || unpacks || output.smallest || output.quality.is_some() || !output.alpha && !is_opaque;
        changes.then_some(output)
    }

    fn warn(&self, name: &str, what: &str, context: &mut LoadContext<'_>) {
        let place = self.element.attribute(name).map(|attribute| attribute.name_location());
        context.report(Diagnostic::warning(Code::BAD_VALUE, format!("`{name}` {what}")).at(place));
    }
}

/// The kind of file that keeps an image in its own format, as far as we can write that.
fn kind_of(file: &File) -> ImageFile {
    match Format::of(file) {
        Some(Format::Webp) => ImageFile::Webp,
        Some(Format::Jpeg) => ImageFile::Jpeg,
        Some(Format::Bmp) => ImageFile::Bmp,
        Some(Format::Tga) => ImageFile::Tga,
        Some(Format::Hdr) => ImageFile::Hdr,
        Some(Format::Dds) => ImageFile::Dds,
        Some(Format::Pvr) => ImageFile::Pvr,
        Some(Format::Ktx1 | Format::Ktx2) => ImageFile::Ktx2,
        _ => ImageFile::Png,
    }
}

/// The image as it comes back from a lossy file; `None` if the file loses nothing.
pub(super) fn with_losses(
    image: &Image,
    output: &ImageOutput,
    context: &mut LoadContext<'_>,
) -> Result<Option<Resource>, Diagnostic> {
    if !output.is_lossy(image.layout().width, image.layout().height) {
        return Ok(None);
    }
    #[cfg(feature = "convert")]
    {
        let decoded = context.load_pixels(&File::new("the converted image", encoded(image, output)?))?;
        Ok(Some(Resource::new(Arc::unwrap_or_clone(decoded).with_hidden_color_kept(image.keeps_hidden_color()))))
    }
    #[cfg(not(feature = "convert"))]
    Err(crate::fault::needs_feature("a lossy `outputStreamFormat`", "convert"))
}

#[cfg(feature = "convert")]
pub(crate) fn encoded(image: &Image, output: &ImageOutput) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    crate::write_image(image, output, &mut bytes).map(|()| bytes).map_err(cannot_convert)
}

pub(crate) fn cannot_convert(cause: std::io::Error) -> Diagnostic {
    Diagnostic::error(Code::UNSUPPORTED, format!("the image cannot be converted: {cause}"))
}
