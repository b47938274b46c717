//! Prepares an image for a GPU ahead of time: its smaller levels, and its blocks.

use std::borrow::Cow;
use std::io;

use kulisse_resource::render::{Texture, texture_levels};
use kulisse_resource::value::Keyword;
use kulisse_resource::{Image, PixelFormat};

use crate::fault::invalid;
use crate::image::blocks;

/// An image with the levels that a renderer would give it, and the same care for invisible texels.
///
/// Its own levels are kept if it has any. A volume or a compressed image comes back as it is.
pub fn with_mipmaps(image: &Image) -> Image {
    let mut layout = *image.layout();
    if layout.depth > 1 || layout.format.family().is_some() {
        return image.clone();
    }
    let mut chain = layout;
    (chain.layers, chain.faces) = (1, 1);
    let mut levels = vec![Vec::new(); if layout.levels > 1 { layout.levels } else { layout.full_levels() } as usize];
    for surface in 0..image.surfaces(0).len() {
        let stored: Vec<_> = (0..chain.levels).filter_map(|level| image.surfaces(level).nth(surface)).collect();
        let Ok(flat) = Image::new(chain, stored.concat()) else { return image.clone() };
        let flat = flat.with_hidden_color_kept(image.keeps_hidden_color());
        for (all, one) in levels.iter_mut().zip(texture_levels(&flat, &Texture::default())) {
            all.extend_from_slice(&one);
        }
    }
    layout.levels = levels.len() as u32;
    Image::new(layout, levels.concat()).unwrap_or_else(|_| image.clone())
}

/// Encodes every level of an RGBA8 image as BC1 to BC5 or BC7. Anything else gives [`io::ErrorKind::InvalidInput`].
pub fn compress(image: &Image, format: PixelFormat) -> io::Result<Image> {
    let codec = blocks::codec(format).filter(|codec| codec.encoding_support().is_some() && !format.is_signed());
    let codec = codec.ok_or_else(|| invalid(&format!("there is no encoder for {}", format.keyword())))?;
    if image.layout().format != PixelFormat::Rgba8 {
        return Err(invalid("only an RGBA8 image can be compressed"));
    }
    let mut data = Vec::new();
    for level in 0..image.layout().levels {
        let [width, height, _] = image.layout().level_size(level);
        for mut pixels in image.surfaces(level).map(Cow::from) {
            // The encoder would cut holes where alpha is low.
            if format == PixelFormat::Bc1Rgb {
                pixels.to_mut().as_chunks_mut::<4>().0.iter_mut().for_each(|pixel| pixel[3] = u8::MAX);
            }
            let view = dds::ImageView::new(&pixels, dds::Size::new(width, height), dds::ColorFormat::RGBA_U8);
            let view = view.ok_or_else(|| invalid("a level is too large"))?;
            dds::encode(&mut data, view, codec, None, &<_>::default()).map_err(io::Error::other)?;
        }
    }
    Image::new(image.layout().with_format(format), data).map_err(io::Error::other)
}
