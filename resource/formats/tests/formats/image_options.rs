//! The matte and the `output*` attributes, as they act on loading.

use std::sync::Arc;

use kulisse_formats::{ImageFile, compress, with_mipmaps};
use kulisse_resource::render::{Texture, texture_levels};
use kulisse_resource::{Image, Package, PixelFormat};

use crate::support::*;

fn waves(side: u32) -> Image {
    picture(side, side, |x, y| [x as u8 * 7, y as u8 * 7, 128 + (x * y % 23) as u8, 255 - x as u8])
}

fn setting() -> Setting {
    Setting::default()
        .with("alphas.png", png(&[0, 2, 3, 8, 9].map(|alpha| [1, 1, 1, alpha])))
        .with("opaque.png", png(&[[1, 1, 1, 255]]))
        .with("waves.png", written(&waves(32), ImageFile::Png))
        .with("odd.png", written(&waves(31), ImageFile::Png))
        .with(
            "clear.dds",
            written(&compress(&with_mipmaps(&picture(4, 4, |_, _| [0; 4])), PixelFormat::Bc3).unwrap(), ImageFile::Dds),
        )
}

fn listing(file: &str, options: &str) -> String {
    package_xml(&[&format!("<Resource {options} id='a' fileName='{file}'/>")])
}

#[track_caller]
fn load(file: &str, options: &str) -> Arc<Image> {
    entry(&setting().faultless::<Package>(listing(file, options)), "a")
}

#[test]
fn a_matte_recolours_up_to_its_threshold_and_keeps_alpha() {
    let reds = |options| load("alphas.png", options).data().iter().step_by(4).copied().collect::<Vec<_>>();
    assert_eq!(reds("matteColor='FF0000h'"), [255, 255, 255, 255, 1]);
    assert_eq!(reds("matteColor='FF0000h' matteThreshold='2'"), [255, 255, 1, 1, 1]);
    assert_eq!(reds("matteThreshold='255'"), [1; 5]);
    assert_eq!(load("opaque.png", "matteColor='FF0000h' matteThreshold='255'").data(), [1, 1, 1, 255]);
    assert_eq!(load("clear.dds", "matteColor='0f,1f,0f,1f'").data(), [0, 255, 0, 0].repeat(16 + 4 + 1));
}

#[test]
fn a_renderer_leaves_the_colour_that_was_asked_for() {
    let hidden = |options| texture_levels(&load("alphas.png", options), &Texture::default())[0][..4].to_vec();
    assert_eq!(hidden("matteColor='FF0000h' matteThreshold='0'"), [255, 0, 0, 0]);
}

#[test]
fn a_conversion_shows_on_loading() {
    assert_eq!(load("alphas.png", "outputPixelFormat='R8_G8_B8'").data(), [1, 1, 1, 255].repeat(5));
    assert_eq!(*load("waves.png", "outputStreamFormat='WEBP' outputCompressionType='LOSSLESS'"), waves(32));
    assert_eq!(load("clear.dds", "outputStreamFormat='DDS'").layout().format, PixelFormat::Bc3);
    assert_eq!(*load("clear.dds", "outputStreamFormat='PNG'"), picture(4, 4, |_, _| [0; 4]));

    let error = |quality| {
        let lossy = load(
            "waves.png",
            &format!("outputStreamFormat='WEBP' outputCompressionType='LOSSY' outputCompressionQuality='{quality}'"),
        );
        assert!(lossy.data().iter().zip(waves(32).data()).skip(3).step_by(4).all(|(a, b)| a == b), "alpha stays exact");
        mean_difference(lossy.data(), waves(32).data())
    };
    assert!(0.0 < error(95) && error(95) < error(5) && error(95) < 4.0, "{} {}", error(95), error(5));
}

#[test]
fn options_that_cannot_hold_are_reported() {
    let fault = |file, options| summary(&[setting().only_fault(listing(file, options))]).remove(0);
    assert_eq!(fault("waves.png", "outputCompressionQuality='101'"), "2:37 error bad-value");
    assert_eq!(fault("waves.png", "matteThreshold='256'"), "2:27 error bad-value");
    assert_eq!(fault("waves.png", "outputStreamFormat='GIF'"), "2:31 error bad-value");
    assert_eq!(fault("waves.png", "outputStreamFormat='ASTC'"), "2:11 warning bad-value");
    assert_eq!(fault("waves.png", "outputCompressionType='LOSSY'"), "2:11 warning bad-value");
    assert_eq!(fault("odd.png", "outputCompressionType='LOSSY' outputStreamFormat='WEBP'"), "2:11 warning bad-value");
}
