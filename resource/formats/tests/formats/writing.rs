//! Image files that Kulisse writes. The readers that check them are held to the specifications elsewhere.

use kulisse_formats::{ImageFile, ImageOutput, compress, with_mipmaps, write_image};
use kulisse_resource::value::Keyword;
use kulisse_resource::{Image, ImageLayout, PixelFormat};

use crate::support::*;

fn gradient() -> Image {
    picture(16, 12, |x, y| [x as u8 * 4, 100 + x as u8 * 4, 200 - y as u8, 255 - y as u8 * 8])
}

#[test]
fn every_lossless_file_gives_the_picture_back() {
    let image = picture(5, 3, |x, y| [x as u8 * 50, y as u8 * 90, 7, x as u8 * 60]);
    for &file in ImageFile::VALUES.iter().filter(|&&file| !matches!(file, ImageFile::Jpeg | ImageFile::Hdr)) {
        assert_eq!(*faultless::<Image>(written(&image, file)), image, "{file:?}");
    }
}

#[test]
fn containers_keep_every_surface_in_every_format_that_they_hold() {
    for &format in PixelFormat::VALUES {
        for (depth, layers, faces) in [(1, 1, 1), (1, 2, 6), (4, 1, 1)] {
            let mut layout = ImageLayout::new(format, 16, 16);
            (layout.levels, layout.depth, layout.layers, layout.faces) = (3, depth, layers, faces);
            // No half float among these is infinite or NaN.
            let bytes = (0..layout.total_bytes().unwrap()).map(|index| (index % 113) as u8);
            let image = Image::new(layout, bytes.collect()).unwrap();
            for file in [ImageFile::Dds, ImageFile::Pvr, ImageFile::Ktx2].into_iter().filter(|file| file.holds(format))
            {
                let read = Setting::sampling_all(true).faultless::<Image>(written(&image, file));
                let found = read.layout().format;
                assert!(
                    read.data() == image.data() && read.layout().with_format(format) == layout,
                    "{format:?} in {file:?}"
                );
                // Not every container tells a format from its twin with alpha, or ETC1 from ETC2.
                let traits =
                    |one: PixelFormat| (one.family(), one.block_size(), one.channels().min(3), one.is_signed());
                assert_eq!(traits(found), traits(format), "{format:?} in {file:?}");
            }
        }
    }
}

#[test]
fn another_reader_accepts_our_ktx2() {
    let image = compress(&with_mipmaps(&gradient()), PixelFormat::Bc3).unwrap();
    let file = written(&image, ImageFile::Ktx2);
    let reader = ktx2::Reader::new(&file).unwrap();
    assert_eq!(reader.header().format, Some(ktx2::Format::BC3_UNORM_BLOCK));
    assert_eq!(reader.levels().map(|level| level.data.len()).collect::<Vec<_>>(), [192, 64, 16, 16, 16]);
}

#[test]
fn compression_keeps_the_channels_of_its_format() {
    use PixelFormat::*;
    for format in [Bc1Rgb, Bc2, Bc3, Bc4, Bc5, Bc7] {
        let file = written(&compress(&gradient(), format).unwrap(), ImageFile::Ktx2);
        let kept = |image: &Image| {
            image.data().chunks(4).flat_map(|pixel| pixel[..format.channels()].to_vec()).collect::<Vec<_>>()
        };
        let error = mean_difference(&kept(&Setting::sampling_all(false).faultless::<Image>(file)), &kept(&gradient()));
        assert!(error < 3.0, "{format:?} is off by {error}");
    }
    assert!(compress(&gradient(), Astc4x4).is_err());
    let blocks = compress(&gradient(), Bc7).unwrap();
    assert!(write_image(&blocks, &ImageOutput::new(ImageFile::Png), Vec::new()).is_err());
}

#[test]
fn mipmaps_are_made_for_each_face() {
    let mut layout = ImageLayout::new(PixelFormat::Rgba8, 2, 2);
    layout.faces = 6;
    let cube = Image::new(layout, (0..24).flat_map(|texel| [texel * 4, 0, 0, 255]).collect()).unwrap();
    let smallest: Vec<_> = with_mipmaps(&cube).surfaces(1).map(|texel| texel[0]).collect();
    assert_eq!(smallest, [6, 22, 38, 54, 70, 86]);
}
