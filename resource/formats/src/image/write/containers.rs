//! Files that hold an image whole, in its own format.

use std::io::{self, Write};

use ktx2::dfd::{Basic, Block};
use ktx2::{Format, Header, Index, LevelIndex};
use kulisse_resource::{Image, ImageLayout, PixelFormat};

use crate::fault::invalid;
use crate::image::blocks::codes;

const DXGI_RGBA8: u32 = 28;
const DXGI_RGBA16_FLOAT: u32 = 10;
const PVR_FLOAT: u32 = 12;

fn write_words(writer: &mut dyn Write, words: &[u32]) -> io::Result<()> {
    writer.write_all(&words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>())
}

fn flag(is_set: bool, bits: u32) -> u32 {
    if is_set { bits } else { 0 }
}

/// With the legacy header where that can say it all, since more tools read it.
pub(super) fn dds(image: &Image, writer: &mut dyn Write) -> io::Result<()> {
    let layout @ &ImageLayout { format, width, height, depth, levels, layers, faces, .. } = image.layout();
    let (is_cube, is_volume, is_plain) = (faces == 6, depth > 1, format.family().is_none());
    if is_volume && layers > 1 {
        return Err(invalid("a DDS file cannot hold an array of volumes"));
    }
    let code = match format {
        _ if layers > 1 => Some(b"DX10"),
        PixelFormat::Rgba8 => None,
        PixelFormat::Bc1Rgb | PixelFormat::Bc1Rgba => Some(b"DXT1"),
        PixelFormat::Bc2 => Some(b"DXT3"),
        PixelFormat::Bc3 => Some(b"DXT5"),
        _ => Some(b"DX10"),
    };

    let (size_flag, size) =
        if is_plain { (0x8, width * format.block_bytes()) } else { (0x8_0000, layout.surface_bytes(0) as u32) };
    let flags = 0x1007 | size_flag | flag(levels > 1, 0x2_0000) | flag(is_volume, 0x80_0000);
    write_words(
        writer,
        &[u32::from_le_bytes(*b"DDS "), 124, flags, height, width, size, flag(is_volume, depth), levels],
    )?;
    write_words(writer, &[0; 11])?;
    match code {
        Some(code) => write_words(writer, &[32, 0x4, u32::from_le_bytes(*code), 0, 0, 0, 0, 0])?,
        None => write_words(writer, &[32, 0x41, 0, 32, 0xFF, 0xFF00, 0xFF_0000, 0xFF00_0000])?,
    }
    let caps = 0x1000 | flag(levels > 1, 0x40_0008) | flag(is_cube || is_volume, 0x8);
    write_words(writer, &[caps, flag(is_cube, 0xFE00) | flag(is_volume, 0x20_0000), 0, 0, 0])?;
    if code == Some(b"DX10") {
        let dxgi = codes::dxgi_of(format).unwrap_or(if format.is_float() { DXGI_RGBA16_FLOAT } else { DXGI_RGBA8 });
        write_words(writer, &[dxgi, 3 + u32::from(is_volume), flag(is_cube, 4), layers, 0])?;
    }

    let chains = layers as usize * faces as usize;
    for chain in 0..chains {
        for level in (0..levels).filter_map(|level| image.level(level)) {
            writer.write_all(&level[level.len() / chains * chain..][..level.len() / chains])?;
        }
    }
    Ok(())
}

pub(super) fn pvr(image: &Image, writer: &mut dyn Write) -> io::Result<()> {
    let &ImageLayout { format, width, height, depth, levels, layers, faces, .. } = image.layout();
    let (bits, channel_type) = match format {
        PixelFormat::Rgba16Float => (16, PVR_FLOAT),
        _ => (8, codes::is_signed_in_pvr(format).into()),
    };
    let [low, high] = codes::pvr_of(format).map_or([*b"rgba", [bits; 4]].map(u32::from_le_bytes), |number| [number, 0]);
    let magic = u32::from_le_bytes(*b"PVR\x03");
    write_words(writer, &[magic, 0, low, high, 0, channel_type, height, width, depth, layers, faces, levels, 0])?;
    writer.write_all(image.data())
}

pub(super) fn ktx2(image: &Image, writer: &mut dyn Write) -> io::Result<()> {
    let layout = image.layout();
    let plain = if layout.format.is_float() { Format::R16G16B16A16_SFLOAT } else { Format::R8G8B8A8_UNORM };
    let format = codes::vulkan_of(layout.format).and_then(Format::new).unwrap_or(plain);
    let (descriptor, type_size) = Basic::from_format(format).map_err(|error| invalid(&error.to_string()))?;
    let descriptor = Block::Basic(descriptor).to_vec();
    let (dfd_byte_offset, dfd_byte_length) =
        ((Header::LENGTH + layout.levels as usize * LevelIndex::LENGTH) as u32, descriptor.len() as u32 + 4);
    let header = Header {
        format: Some(format),
        type_size,
        pixel_width: layout.width,
        pixel_height: layout.height,
        pixel_depth: flag(layout.depth > 1, layout.depth),
        layer_count: flag(layout.layers > 1, layout.layers),
        face_count: layout.faces,
        level_count: layout.levels,
        supercompression_scheme: None,
        index: Index {
            dfd_byte_offset,
            dfd_byte_length,
            kvd_byte_offset: 0,
            kvd_byte_length: 0,
            sgd_byte_offset: 0,
            sgd_byte_length: 0,
        },
    };
    writer.write_all(&header.as_bytes())?;

    // The smallest level comes first. Each is a whole number of blocks, so only the first needs aligning.
    let end_of_header = dfd_byte_offset + dfd_byte_length;
    let start = end_of_header.next_multiple_of(layout.format.block_bytes());
    for level in 0..layout.levels {
        let smaller: u64 = (level + 1..layout.levels).map(|level| layout.level_bytes(level)).sum();
        let (byte_offset, byte_length) = (u64::from(start) + smaller, layout.level_bytes(level));
        writer.write_all(&LevelIndex { byte_offset, byte_length, uncompressed_byte_length: byte_length }.as_bytes())?;
    }
    write_words(writer, &[dfd_byte_length])?;
    writer.write_all(&[descriptor, vec![0; (start - end_of_header) as usize]].concat())?;
    (0..layout.levels).rev().filter_map(|level| image.level(level)).try_for_each(|level| writer.write_all(level))
}
