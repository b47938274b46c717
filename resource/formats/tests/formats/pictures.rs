//! PNG, WebP and JPEG. ImageMagick wrote the files in `images` from a 33 x 31 picture of four `QUARTERS`.

use std::io::{Cursor, ErrorKind};

use kulisse_formats::{AnimatedPngWriter, write_png};
use kulisse_resource::{Code, Image, ImageLayout, PixelFormat};
use png::{BitDepth, ColorType};

use crate::support::*;

const QUARTERS: [[u8; 4]; 4] = [[200, 40, 40, 255], [40, 200, 40, 128], [40, 40, 200, 64], [230, 230, 230, 255]];

/// The name, and how far a value may be off.
const FILES: [(&str, u8); 9] = [
    ("interlaced.png", 0),
    ("lossless.webp", 0),
    ("lossless-alpha.webp", 0),
    ("lossy.webp", 4),
    ("lossy-alpha.webp", 4),
    ("baseline.jpg", 4),
    ("progressive.jpg", 4),
    ("grey.jpg", 4),
    ("cmyk.jpg", 4),
];

fn read(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/formats/images/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn files_from_another_encoder_show_their_picture() {
    for (name, tolerance) in FILES {
        let image = faultless::<Image>(read(name));
        assert_eq!(*image.layout(), ImageLayout::new(PixelFormat::Rgba8, 33, 31));
        for ([red, green, blue, alpha], (x, y)) in QUARTERS.into_iter().zip([(0, 0), (32, 0), (0, 30), (32, 30)]) {
            let alpha = if name.contains("alpha") || name.ends_with("png") { alpha } else { 255 };
            let expected = if name == "grey.jpg" { [red, red, red, alpha] } else { [red, green, blue, alpha] };
            let found = image.data().as_chunks::<4>().0[y * 33 + x];
            assert!(found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= tolerance), "{name}: {found:?}");
        }
    }
}

#[test]
fn png_has_every_colour_type_and_depth() {
    use {BitDepth::*, ColorType::*};
    type Case = (ColorType, BitDepth, &'static [u8], &'static [u8], [u8; 8]);
    let cases: [Case; 11] = [
        (Grayscale, One, &[0b1000_0000], &[], [255, 255, 255, 255, 0, 0, 0, 255]),
        (Grayscale, Two, &[0b0110_0000], &[0, 1], [85, 85, 85, 0, 170, 170, 170, 255]),
        (Grayscale, Four, &[0x1F], &[], [17, 17, 17, 255, 255, 255, 255, 255]),
        (Grayscale, Sixteen, &[7, 7, 7, 8], &[7, 8], [7, 7, 7, 255, 7, 7, 7, 0]),
        (GrayscaleAlpha, Eight, &[1, 2, 3, 4], &[], [1, 1, 1, 2, 3, 3, 3, 4]),
        (GrayscaleAlpha, Sixteen, &[1, 1, 2, 2, 3, 3, 4, 4], &[], [1, 1, 1, 2, 3, 3, 3, 4]),
        (Indexed, One, &[0b0100_0000], &[], [1, 2, 3, 255, 4, 5, 6, 255]),
        (Indexed, Eight, &[1, 0], &[9], [4, 5, 6, 255, 1, 2, 3, 9]),
        (Rgb, Eight, &[1, 2, 3, 4, 5, 6], &[0, 1, 0, 2, 0, 3], [1, 2, 3, 0, 4, 5, 6, 255]),
        (Rgb, Sixteen, &[1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6], &[], [1, 2, 3, 255, 4, 5, 6, 255]),
        (Rgba, Sixteen, &[1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8], &[], [1, 2, 3, 4, 5, 6, 7, 8]),
    ];
    for (color, depth, row, transparency, expected) in cases {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 2, 1);
        encoder.set_color(color);
        encoder.set_depth(depth);
        if color == Indexed {
            encoder.set_palette(&[1, 2, 3, 4, 5, 6][..]);
        }
        if !transparency.is_empty() {
            encoder.set_trns(transparency);
        }
        encoder.write_header().unwrap().write_image_data(row).unwrap();
        assert_eq!(faultless::<Image>(file).data(), expected, "{color:?} {depth:?}");
    }
}

#[test]
fn a_truncated_file_is_an_error_or_has_lost_no_pixel() {
    for (name, _) in FILES {
        let whole = read(name);
        let image = faultless::<Image>(&whole);
        for length in 12..whole.len() {
            match Setting::default().load(&whole[..length]) {
                (Some(loaded), _) => assert!(loaded.get() == Some(&*image), "{name} cut to {length}"),
                (None, faults) => assert_eq!(faults[0].code(), Code::CORRUPT_FILE, "{name} cut to {length}"),
            }
        }
    }
}

#[test]
fn damage_causes_no_panic() {
    FILES.iter().for_each(|(name, _)| survives_damage(&read(name)));
}

#[test]
fn every_format_keeps_the_limits() {
    for (name, _) in FILES {
        let within = |side, bytes| {
            let mut setting = Setting::default();
            (setting.limits.image_side, setting.limits.decoded_bytes) = (side, bytes);
            setting
        };
        within(33, 33 * 31 * 4).faultless::<Image>(read(name));
        assert_eq!(within(32, u64::MAX).only_fault(read(name)).code(), Code::LIMIT);
        assert_eq!(within(33, 33 * 31 * 4 - 1).only_fault(read(name)).code(), Code::LIMIT);
    }
}

fn gradient(start: u8) -> Image {
    Image::rgba8(3, 2, (start..start + 24).collect()).unwrap()
}

#[test]
fn a_written_png_reads_back_and_a_failure_keeps_its_kind() {
    let mut file = Vec::new();
    write_png(&gradient(0), &mut file).unwrap();
    assert_eq!(*faultless::<Image>(file), gradient(0));

    let blocks = Image::new(ImageLayout::new(PixelFormat::Bc7, 2, 2), vec![0; 16]).unwrap();
    assert_eq!(write_png(&blocks, Vec::new()).unwrap_err().kind(), ErrorKind::InvalidInput);
    assert_eq!(write_png(&gradient(0), &mut [0; 50][..]).unwrap_err().kind(), ErrorKind::WriteZero);
}

#[test]
fn an_animated_png_has_its_frames_and_rate() {
    let mut file = Vec::new();
    let mut writer = AnimatedPngWriter::new(&mut file, 3, 2, 2, 25).unwrap();
    assert!(writer.write_frame(&Image::rgba8(2, 3, vec![0; 24]).unwrap()).is_err());
    writer.write_frame(&gradient(0)).unwrap();
    writer.write_frame(&gradient(100)).unwrap();
    assert!(writer.write_frame(&gradient(0)).is_err());
    writer.finish().unwrap();

    let mut reader = png::Decoder::new(Cursor::new(&file)).read_info().unwrap();
    for start in [0, 100] {
        let mut pixels = [0; 24];
        reader.next_frame(&mut pixels).unwrap();
        let frame = reader.info().frame_control.unwrap();
        assert_eq!((&pixels[..], frame.delay_num, frame.delay_den), (gradient(start).data(), 1, 25));
    }
    assert!(AnimatedPngWriter::new(Vec::new(), 3, 2, 2, 25).unwrap().finish().is_err());
    assert!(AnimatedPngWriter::new(Vec::new(), 3, 2, 2, 0).is_err());
}
