//! `kulisse convert` to an image.

use std::sync::Arc;

use clap::Args;

use super::Convert;
use crate::cli::failure::{Failure, Result};
use crate::cli::options::{self, values};
use crate::cli::terminal;
use crate::formats::{ImageFile, ImageOutput, compress, with_mipmaps, write_image};
use crate::glam::Vec3;
use crate::resource::value::{self, Keyword};
use crate::resource::{Color, Encoding, Image, ImageError, PixelFormat, Resource};
use crate::{Files, Output};

const TARGETS: [(&str, PixelFormat); 8] = [
    ("rgba8", PixelFormat::Rgba8),
    ("rgba16f", PixelFormat::Rgba16Float),
    ("bc1", PixelFormat::Bc1Rgb),
    ("bc2", PixelFormat::Bc2),
    ("bc3", PixelFormat::Bc3),
    ("bc4", PixelFormat::Bc4),
    ("bc5", PixelFormat::Bc5),
    ("bc7", PixelFormat::Bc7),
];

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "For images")]
pub(super) struct ImageOptions {
    /// Take one picture: that of this mipmap level
    #[arg(long, value_name = "N")]
    level: Option<u32>,
    /// Take one picture: that of this layer of an array
    #[arg(long, value_name = "N")]
    layer: Option<u32>,
    /// Take one picture: that of this face of a cube map, in the order +X, -X, +Y, -Y, +Z, -Z
    #[arg(long, value_name = "N")]
    face: Option<u32>,
    /// Take one picture: that of this slice of a volume
    #[arg(long, value_name = "N")]
    slice: Option<u32>,
    /// From 0 to 100, for JPEG [default: 90] and for WebP, which it makes lossy
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(..=100))]
    quality: Option<u8>,
    /// Store the texels as rgba8, rgba16f, bc1 to bc5, or bc7 [default: as they are, if the file can hold that]
    #[arg(long, value_name = "FORMAT", value_parser = target)]
    format: Option<PixelFormat>,
    /// Add mipmaps to an image that has none
    #[arg(long)]
    mipmaps: bool,
}

fn target(text: &str) -> std::result::Result<PixelFormat, String> {
    let names = TARGETS.map(|(name, _)| name);
    value::one_of(text, &names)
        .map(|index| TARGETS[index].1)
        .map_err(|_| format!("the formats are {}", names.join(", ")))
}

/// The floats that the sRGB of an RGBA8 image stands for.
fn as_light(image: &Image) -> std::result::Result<Image, ImageError> {
    let light = |texel: &[u8; 4]| {
        let [r, g, b, a] = texel.map(|byte| f32::from(byte) / 255.0);
        Vec3::from([r, g, b].map(Color::decode_srgb)).extend(a)
    };
    Image::from_floats(*image.layout(), image.data().as_chunks().0.iter().map(light))
}

impl Convert {
    pub(super) fn write_image(&self, base: &Files) -> Result {
        let (mut settings, output) = (self.settings()?, Output::create(&self.output)?);
        let mut image = self.chosen_part(self.read(base, settings.file)?, settings.file)?;
        if self.image.format.map_or(!settings.file.holds(image.layout().format), |format| !format.is_float()) {
            image = image.floats_as_srgb().unwrap_or(image);
        }
        let wants_floats = settings.file == ImageFile::Hdr || self.image.format.is_some_and(PixelFormat::is_float);
        if wants_floats && image.layout().format == PixelFormat::Rgba8 {
            image = as_light(&image).map_err(|error| Failure::Fault(error.to_string()))?;
        }
        if self.image.mipmaps {
            image = with_mipmaps(&image);
        }
        if let Some(format) = self.image.format.filter(|&format| format != image.layout().format) {
            image = compress(&image, format).map_err(|error| output.explain(error))?;
        }

        settings.alpha = !image.is_opaque();
        if settings.quality.is_some() && !settings.is_lossy(image.layout().width, image.layout().height) {
            terminal::note("note: the WebP is lossless, since a lossy one needs an even width and height");
        }
        write_image(&image, &settings, output.writer()).map_err(|error| output.explain(error))?;
        Ok(output.keep()?)
    }

    fn settings(&self) -> Result<ImageOutput> {
        let extensions = [ImageFile::NAMES, &["jpeg", "xml"]].concat();
        let position = values::extension_of(&self.output, &extensions, std::slice::from_ref(&self.input))?;
        let mut settings = ImageOutput::new(ImageFile::VALUES.get(position).copied().unwrap_or(ImageFile::Jpeg));
        settings.quality = self.image.quality;
        let misfit = match settings.file {
            file if self.image.format.is_some_and(|format| !file.holds(format)) => "--format",
            file if self.image.mipmaps && file.is_flat() => "--mipmaps",
            ImageFile::Jpeg | ImageFile::Webp => return Ok(settings),
            _ if self.image.quality.is_some() => "--quality",
            _ => return Ok(settings),
        };
        Err(Failure::Usage(format!("{misfit} does not apply to a .{} file", settings.file.keyword())))
    }

    /// The image in its own blocks if they can be written as they are, and otherwise decoded.
    fn read(&self, base: &Files, file: ImageFile) -> Result<Arc<Image>> {
        let mut files = self.reading.files(base)?;
        // In a package, the capabilities also choose among the variants.
        if self.resource.is_none() && !file.is_flat() && !self.image.mipmaps {
            files.capabilities = files.capabilities.with_all(true);
            let content = files.read(&self.input);
            match content.resource().and_then(Resource::share::<Image>) {
                // Plain pixels are the same for every device.
                Some(image) if !image.encoding().is_compressed() => return options::accept(&content).map(|_| image),
                Some(image) if self.keeps_format(&image, file) => return Ok(image),
                _ => {}
            }
        }
        files.capabilities = files.capabilities.with_all(false);
        let resource = options::read_one(&files, &self.input, self.resource.as_deref())?;
        resource.share().ok_or_else(|| {
            Failure::Fault(format!(
                "only images become pictures, and `{}` is of type {}",
                self.input.display(),
                resource.kind()
            ))
        })
    }

    fn keeps_format(&self, image: &Image, file: ImageFile) -> bool {
        let format = image.layout().format;
        image.encoding() == Encoding::Format(format)
            && file.holds(format)
            && self.image.format.is_none_or(|wanted| wanted == format)
    }

    fn chosen_part(&self, image: Arc<Image>, file: ImageFile) -> Result<Image> {
        let choice = [self.image.level, self.image.layer, self.image.face, self.image.slice];
        if choice == [None; 4] && !file.is_flat() {
            return Ok(Arc::unwrap_or_clone(image));
        }
        let ([level, layer, face, slice], layout) = (choice.map(Option::unwrap_or_default), image.layout());
        image.picture(level, layer, face, slice).ok_or_else(|| {
            let counts = [
                (layout.levels, "level"),
                (layout.layers, "layer"),
                (layout.faces, "face"),
                (layout.level_size(level)[2], "slice"),
            ];
            let counts = counts.map(|(count, noun)| terminal::counted(count as usize, noun)).join(", ");
            Failure::Fault(format!(
                "`{}` has no such picture: it has {counts}, each counted from 0",
                self.input.display()
            ))
        })
    }
}
