//! Writes GIF, with a palette for each frame.

use std::io::{self, Write};

use color_quant::NeuQuant;
use foldhash::HashMap;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use kulisse_resource::{Image, PixelFormat};

use crate::fault::invalid;

/// The palette's first entry is for what is transparent.
const COLORS: usize = 255;
/// About so many pixels of a frame choose its palette.
const SAMPLES: usize = 50_000;

/// Writes a GIF that loops for ever. Each frame is written as it comes, and none is kept.
///
/// A frame of up to 255 colours is exact, and of any other the commonest colour is. Alpha is rounded to all or nothing.
///
/// ```
/// # use {kulisse_formats::GifWriter, kulisse_resource::Image};
/// let mut file = Vec::new();
/// let mut animation = GifWriter::new(&mut file, 1, 1, 25)?;
/// animation.write_frame(&Image::rgba8(1, 1, vec![255; 4])?)?;
/// animation.finish()?;
/// assert!(file.starts_with(b"GIF89a"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct GifWriter<W: Write> {
    gif: Encoder<W>,
    size: (u16, u16),
    frames_per_second: u32,
    frames: u64,
}

impl<W: Write> GifWriter<W> {
    /// Writes the header. `frames_per_second` runs from 1 to 50, since viewers play shorter frames slowly.
    pub fn new(writer: W, width: u32, height: u32, frames_per_second: u32) -> io::Result<Self> {
        let size = u16::try_from(width).ok().zip(u16::try_from(height).ok());
        let size = size.ok_or_else(|| invalid("a GIF has at most 65535 pixels a side"))?;
        if !(1..=50).contains(&frames_per_second) {
            return Err(invalid("a GIF has 1 to 50 frames a second"));
        }
        let mut gif = Encoder::new(writer, size.0, size.1, &[]).map_err(into_io)?;
        gif.set_repeat(Repeat::Infinite).map_err(into_io)?;
        Ok(Self { gif, size, frames_per_second, frames: 0 })
    }

    /// Adds an RGBA8 image of the animation's size.
    pub fn write_frame(&mut self, image: &Image) -> io::Result<()> {
        let (layout, (width, height)) = (image.layout(), self.size);
        let fits = (layout.format, layout.width, layout.height) == (PixelFormat::Rgba8, width.into(), height.into());
        let pixels = image.surface(0).filter(|_| fits);
        let pixels = pixels.ok_or_else(|| invalid("a frame must be RGBA8, and of the size of its animation"))?;
        let (palette, indices) = indexed(pixels.as_chunks().0);
        let transparent = indices.contains(&0).then_some(0);
        let mut frame = Frame::from_palette_pixels(width, height, indices, palette.as_flattened(), transparent);

        // Delays are in hundredths. Rounding the times, not the delays, keeps the pace.
        let start = |frame: u64| (frame * 200 / u64::from(self.frames_per_second)).div_ceil(2);
        (frame.delay, frame.dispose) =
            ((start(self.frames + 1) - start(self.frames)) as u16, DisposalMethod::Background);
        self.frames += 1;
        self.gif.write_frame(&frame).map_err(into_io)
    }

    /// Ends the file and flushes the writer.
    pub fn finish(self) -> io::Result<()> {
        self.gif.into_inner().map_err(into_io)?.flush()
    }
}

/// A palette, and each pixel's place in it.
fn indexed(pixels: &[[u8; 4]]) -> (Vec<[u8; 3]>, Vec<u8>) {
    let shown = |&[r, g, b, alpha]: &[u8; 4]| (alpha >= 128).then_some([r, g, b]);
    let mut counts = HashMap::<_, usize>::default();
    pixels.iter().filter_map(shown).for_each(|color| *counts.entry(color).or_default() += 1);
    let mut colors: Vec<_> = counts.keys().copied().collect();
    colors.sort_unstable_by_key(|color| (std::cmp::Reverse(counts[color]), *color));

    let mut palette = vec![[0; 3]];
    let places: HashMap<_, _> = if colors.len() <= COLORS {
        palette.extend(&colors);
        colors.into_iter().zip(1..=u8::MAX).collect()
    } else {
        // The commonest is mostly the background, which must not flicker, and would crowd out the rest.
        let others = pixels.iter().filter_map(shown).filter(|color| *color != colors[0]);
        let others: Vec<_> = others.map(|[r, g, b]| [r, g, b, u8::MAX]).collect();
        let samples = others.repeat(SAMPLES.div_ceil(others.len()));
        let net = NeuQuant::new((samples.len() / SAMPLES).min(30) as i32, COLORS - 1, samples.as_flattened());
        palette.extend(colors[..1].iter().chain(net.color_map_rgb().as_chunks().0));
        let nearest = |&color @ [r, g, b]: &[u8; 3]| (color, 2 + net.index_of(&[r, g, b, u8::MAX]) as u8);
        colors[1..].iter().map(nearest).chain([(colors[0], 1)]).collect()
    };
    (palette, pixels.iter().map(|pixel| shown(pixel).map_or(0, |color| places[&color])).collect())
}

fn into_io(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => invalid(&other.to_string()),
    }
}
