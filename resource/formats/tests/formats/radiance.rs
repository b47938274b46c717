use kulisse_formats::{ImageFile, with_mipmaps};
use kulisse_resource::{Code, Image, Package, PixelFormat};

use crate::support::*;

fn file(size: &str, pixels: &[u8]) -> Vec<u8> {
    [format!("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n{size}\n").as_bytes(), pixels].concat()
}

/// Each channel is its byte times 2 to the power of the last byte less 136.
fn two_pixels() -> Vec<u8> {
    file("-Y 1 +X 2", &[128, 64, 0, 132, 128, 0, 32, 127])
}

fn floats(image: &Image) -> Vec<[f32; 4]> {
    image.floats().map(|texel| texel.to_array()).collect()
}

#[test]
fn plain_pixels_and_runs_become_floats() {
    assert_eq!(floats(&faultless(two_pixels())), [[8.0, 4.0, 0.0, 1.0], [0.25, 0.0, 0.0625, 1.0]]);
    let runs = file("-Y 1 +X 8", &[2, 2, 0, 8, 136, 128, 136, 0, 136, 0, 135, 130, 1, 255]);
    let mut expected = [[2.0, 0.0, 0.0, 1.0]; 8];
    expected[7][0] = 65_504.0;
    assert_eq!(floats(&faultless(&runs)), expected);
    assert_eq!(floats(&faultless([b"#?RGBE", &runs[10..]].concat())), expected);
    survives_damage(&runs);
}

#[test]
fn a_damaged_or_lying_file_is_an_error() {
    assert_eq!(only_fault(file("-Y 2 +X 2", &[9; 12])).code(), Code::CORRUPT_FILE);
    assert_eq!(only_fault(file("-Y 4000 +X 4000", &[9; 12])).code(), Code::CORRUPT_FILE);
    assert_eq!(only_fault(file("-Y 1 +X 0", &[])).code(), Code::CORRUPT_FILE);
    assert_eq!(only_fault(file("-Y 1 +X 4000000", &[])).code(), Code::LIMIT);
    assert_eq!(only_fault(file("+X 1 +Y 1", &[9; 4])).code(), Code::UNSUPPORTED);
    let empty_runs = [&[9; 4][..], &[1, 1, 1, 0].repeat(12)].concat();
    assert_eq!(only_fault(file("-Y 1 +X 2", &empty_runs)).code(), Code::CORRUPT_FILE);
}

#[test]
fn it_is_written_and_halved_without_loss_of_range() {
    let image = faultless::<Image>(two_pixels());
    assert_eq!(faultless::<Image>(written(&image, ImageFile::Hdr)), image);
    assert_eq!(floats(&with_mipmaps(&image))[2], [4.125, 2.0, 0.03125, 1.0]);
}

#[test]
fn a_package_keeps_the_floats_unless_it_asks_for_bytes() {
    let package = Setting::default().with("a.hdr", two_pixels()).faultless::<Package>(package_xml(&[
        r#"<Resource id="ktx" fileName="a.hdr" outputStreamFormat="KTX"/>"#,
        r#"<Resource id="png" fileName="a.hdr" outputStreamFormat="PNG"/>"#,
    ]));
    assert_eq!(floats(&entry(&package, "ktx"))[0], [8.0, 4.0, 0.0, 1.0]);
    let bytes = entry::<Image>(&package, "png");
    assert_eq!((bytes.layout().format, bytes.data()), (PixelFormat::Rgba8, &[255, 255, 0, 255, 137, 0, 71, 255][..]));
}
