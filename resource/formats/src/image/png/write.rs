//! Writes PNG and animated PNG, for speed rather than size.

use std::io::{self, Write};

use kulisse_resource::{Image, PixelFormat};
use png::{ColorType, Compression, Encoder, EncodingError};

use crate::fault::invalid;

/// Writes the first level, face and layer of an RGBA8 image as a PNG, and flushes `writer`.
///
/// An image in another format gives [`io::ErrorKind::InvalidInput`].
///
/// ```
/// # use kulisse_resource::Image;
/// let mut file = Vec::new();
/// kulisse_formats::write_png(&Image::rgba8(1, 1, vec![255, 0, 0, 255])?, &mut file)?;
/// assert!(file.starts_with(b"\x89PNG"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write_png(image: &Image, writer: impl Write) -> io::Result<()> {
    let (pixels, layout) = (pixels(image)?, image.layout());
    let mut png = encoder(writer, layout.width, layout.height).write_header().map_err(into_io)?;
    png.write_image_data(pixels).and_then(|()| png.finish()).map_err(into_io)
}

/// Writes an animated PNG that loops for ever. Each frame is written as it comes, and none is kept.
///
/// Whatever does not fit what [`AnimatedPngWriter::new`] was told gives [`io::ErrorKind::InvalidInput`].
///
/// ```
/// # use {kulisse_formats::AnimatedPngWriter, kulisse_resource::Image};
/// let mut file = Vec::new();
/// let mut animation = AnimatedPngWriter::new(&mut file, 1, 1, 2, 30)?;
/// animation.write_frame(&Image::rgba8(1, 1, vec![0, 0, 0, 255])?)?;
/// animation.write_frame(&Image::rgba8(1, 1, vec![255; 4])?)?;
/// animation.finish()?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct AnimatedPngWriter<W: Write> {
    png: png::Writer<W>,
    size: (u32, u32),
    frames_left: u32,
}

impl<W: Write> AnimatedPngWriter<W> {
    /// Writes the header, which holds the number of `frames`. `frames_per_second` runs from 1 to 65,535.
    pub fn new(writer: W, width: u32, height: u32, frames: u32, frames_per_second: u32) -> io::Result<Self> {
        let rate = u16::try_from(frames_per_second).ok().filter(|&rate| rate > 0);
        let rate = rate.ok_or_else(|| invalid("an animated PNG has 1 to 65535 frames a second"))?;
        let mut encoder = encoder(writer, width, height);
        encoder.set_animated(frames, 0).and_then(|()| encoder.set_frame_delay(1, rate)).map_err(into_io)?;
        Ok(Self { png: encoder.write_header().map_err(into_io)?, size: (width, height), frames_left: frames })
    }

    /// Adds an RGBA8 image of the animation's size.
    pub fn write_frame(&mut self, frame: &Image) -> io::Result<()> {
        let pixels = pixels(frame)?;
        if (frame.layout().width, frame.layout().height) != self.size {
            return Err(invalid("a frame differs in size from its animation"));
        }
        self.frames_left =
            self.frames_left.checked_sub(1).ok_or_else(|| invalid("the animation has all its frames"))?;
        self.png.write_image_data(pixels).map_err(into_io)
    }

    /// Ends the file and flushes the writer.
    pub fn finish(self) -> io::Result<()> {
        match self.frames_left {
            0 => self.png.finish().map_err(into_io),
            missing => Err(invalid(&format!("the animation lacks {missing} of its frames"))),
        }
    }
}

fn encoder<W: Write>(writer: W, width: u32, height: u32) -> Encoder<'static, W> {
    let mut encoder = Encoder::new(writer, width, height);
    encoder.set_color(ColorType::Rgba);
    encoder.set_compression(Compression::Fastest);
    encoder
}

fn pixels(image: &Image) -> io::Result<&[u8]> {
    let pixels = image.surface(0).filter(|_| image.layout().format == PixelFormat::Rgba8);
    pixels.ok_or_else(|| invalid("only an RGBA8 image can be written as PNG"))
}

pub(crate) fn into_io(error: EncodingError) -> io::Error {
    match error {
        EncodingError::IoError(error) => error,
        other => invalid(&other.to_string()),
    }
}
