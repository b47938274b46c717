//! Files of one flat picture.

use std::borrow::Cow;
use std::io::{self, Write};

use ::image::codecs::{bmp::BmpEncoder, hdr::HdrEncoder, jpeg::JpegEncoder, tga::TgaEncoder};
use ::image::{ExtendedColorType, ImageEncoder};
use image_webp::{EncoderParams, WebPEncoder};
use kulisse_resource::Image;

use crate::image::png::into_io;
use crate::image::{ImageFile, ImageOutput};

const JPEG_QUALITY: u8 = 90;

pub(super) fn radiance(image: &Image, writer: &mut dyn Write) -> io::Result<()> {
    let (width, height) = (image.layout().width as usize, image.layout().height as usize);
    let pixels = image.floats().take(width * height).map(|it| ::image::Rgb([it.x, it.y, it.z].map(|it| it.max(0.0))));
    HdrEncoder::new(writer).encode(&pixels.collect::<Vec<_>>(), width, height).map_err(io::Error::other)
}

pub(super) fn write(image: &Image, output: &ImageOutput, mut writer: &mut dyn Write) -> io::Result<()> {
    let (width, height) = (image.layout().width, image.layout().height);
    let (alpha, quality) =
        (output.alpha && output.file != ImageFile::Jpeg, output.quality.map(|quality| quality.min(100)));
    let mut pixels = Cow::from(image.surface(0).unwrap_or_default());
    if !alpha {
        pixels = pixels.as_chunks::<4>().0.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
    }

    let color = if alpha { ExtendedColorType::Rgba8 } else { ExtendedColorType::Rgb8 };
    match output.file {
        ImageFile::Bmp => {
            BmpEncoder::new(&mut writer).write_image(&pixels, width, height, color).map_err(io::Error::other)
        }
        ImageFile::Tga => TgaEncoder::new(writer).write_image(&pixels, width, height, color).map_err(io::Error::other),
        ImageFile::Jpeg => {
            let encoder = JpegEncoder::new_with_quality(writer, quality.unwrap_or(JPEG_QUALITY).max(1));
            encoder.write_image(&pixels, width, height, color).map_err(io::Error::other)
        }
        ImageFile::Webp => {
            let (mut encoder, mut parameters) = (WebPEncoder::new(writer), EncoderParams::default());
            (parameters.use_lossy, parameters.lossy_quality) = (output.is_lossy(width, height), quality.unwrap_or(100));
            encoder.set_params(parameters);
            let color = if alpha { image_webp::ColorType::Rgba8 } else { image_webp::ColorType::Rgb8 };
            encoder.encode(&pixels, width, height, color).map_err(io::Error::other)
        }
        _ => {
            let mut encoder = png::Encoder::new(writer, width, height);
            encoder.set_color(if alpha { png::ColorType::Rgba } else { png::ColorType::Rgb });
            encoder.set_compression(if output.smallest { png::Compression::High } else { png::Compression::Balanced });
            let mut png = encoder.write_header().map_err(into_io)?;
            png.write_image_data(&pixels).and_then(|()| png.finish()).map_err(into_io)
        }
    }
}
