//! Texture containers, against the facts in `expected.tsv` and the same pictures in other formats.

use std::sync::Arc;

use kulisse_formats::{ImageFile, ImageOutput, write_image};
use kulisse_resource::render::{Capabilities, Compression};
use kulisse_resource::value::Keyword;
use kulisse_resource::{Code, File, Image, ImageLayout};

use crate::files;

/// The last `length` bytes of a file, which in the simplest containers are the pixels.
fn tail(file: &str, length: usize) -> Vec<u8> {
    let bytes = files::bytes(file);
    bytes[bytes.len() - length..].to_vec()
}

fn nothing() -> Capabilities {
    Capabilities::default().with_all(false)
}

#[track_caller]
fn decoded(file: &str) -> Arc<Image> {
    files::load_for(&nothing(), &format!("textures/{file}")).unwrap()
}

/// The mean absolute difference of the first surfaces, in these channels, where the reference's alpha is wanted.
fn error(image: &Image, reference: &Image, channels: usize, least_alpha: u8) -> f64 {
    let [image, reference] = [image, reference].map(|one| one.surface(0).unwrap().chunks(4));
    assert_eq!(image.len(), reference.len());
    let pairs = image.zip(reference).filter(|(_, reference)| reference[3] >= least_alpha);
    let differences: Vec<_> =
        pairs.flat_map(|(a, b)| (0..channels).map(|channel| f64::from(a[channel].abs_diff(b[channel])))).collect();
    differences.iter().sum::<f64>() / differences.len() as f64
}

corpus_tests! {
    fn every_texture_has_its_expected_shape_on_either_path() {
        let table = String::from_utf8(files::bytes("textures/expected.tsv")).unwrap();
        for row in table.lines().skip(1) {
            let [file, shape @ .., _] = &row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
            for blocks in [true, false] {
                let result = files::load_for::<Image>(&nothing().with_all(blocks), &format!("textures/{file}"));
                if !blocks && file.contains("pvrtcii") {
                    assert!(result.is_err_and(|error| error.code() == Code::UNSUPPORTED && error.message().contains("PVRTC2")));
                    continue;
                }
                let image = result.unwrap();
                let ImageLayout { width, height, depth, faces, layers, levels, format, .. } = *image.layout();
                assert_eq!(
                    [width, height, depth, faces, layers, levels].map(|count| count.to_string()),
                    shape,
                    "{file}"
                );
                assert!(blocks || format.family().is_none(), "{file}");
            }
        }
        assert_eq!(table.lines().count(), 59);
    }

    fn decoded_pixels_are_as_near_their_references_as_the_corpus_says() {
        let (picture, border) = ("pvr/test_image.png", "pvr/ogreborderUp.png");
        let cases = [
            ("pvr/test_image_rgba8888.pvr", picture, 4, 0, 0.0),
            ("pvr/test_image_rgba8888_v3.pvr", picture, 4, 0, 0.0),
            ("pvr/test_image_bgra8888.pvr", picture, 4, 0, 0.0),
            ("pvr/test_image_rgb888_v3.pvr", picture, 3, 0, 0.0),
            ("pvr/test_image_rgb565.pvr", picture, 3, 0, 2.0),
            ("pvr/test_image_rgb565_v3.pvr", picture, 3, 0, 2.0),
            ("pvr/test_image_pvrtc4bpp.pvr", picture, 4, 0, 9.0),
            ("pvr/test_image_pvrtc4bpp_v3.pvr", picture, 4, 0, 9.0),
            ("pvr/test_image_pvrtc2bpp.pvr", picture, 4, 0, 13.3),
            ("pvr/ogreborderUp_pvr4a.pvr", border, 3, 255, 0.9),
            ("pvr/ogreborderUp_pvr2.pvr", border, 3, 255, 1.3),
            ("dds/ogreborderUp_dxt3.dds", "dds/ogreborderUp.png", 4, 0, 0.6),
            ("dds/ogreborderUp_dxt5.dds", "dds/ogreborderUp.png", 4, 0, 0.6),
            ("ktx/orient-up-metadata.ktx", "ktx/orient-down-metadata.ktx", 4, 0, 0.0),
        ];
        for (file, reference, channels, least_alpha, expected) in cases {
            let found = error(&decoded(file), &decoded(reference), channels, least_alpha);
            assert!(found <= expected * 1.15, "{file} is off by {found}, not {expected}");
        }
    }

    fn rows_are_taken_as_stored_unless_a_file_says_otherwise() {
        let (stored, reference) = (decoded("ktx/rgba-reference.ktx"), tail("textures/ktx/rgba.pam", 128 * 128 * 4));
        assert!(stored.data().chunks(128 * 4).eq(reference.chunks(128 * 4).rev()));
        // The KTX 1 and KTX2 versions of a picture differ by up to 17. Upside down they differ by up to 255.
        for (second, first) in
            [("orient-up-metadata-u", "orient-down-metadata"), ("rgba-reference-u", "rgba-reference")]
        {
            let [a, b] = [format!("ktx2/{second}.ktx2"), format!("ktx/{first}.ktx")].map(|file| decoded(&file));
            assert!(a.data().iter().zip(b.data()).all(|(a, b)| a.abs_diff(*b) <= 17), "{second}");
        }
    }

    /// The transcoder and the decoders have different authors, so each is a check on the other.
    fn basis_looks_like_its_source_in_every_family_of_blocks() {
        let source = decoded("ktx2/color_grid_zstd.ktx2");
        for file in ["color_grid_basis", "color_grid_uastc_zstd", "alpha_simple_basis"] {
            let plain = decoded(&format!("ktx2/{file}.ktx2"));
            assert!(file.starts_with("alpha") || error(&plain, &source, 3, 0) < 5.0, "{file}");
            for &family in Compression::VALUES {
                let blocks =
                    files::load_for::<Image>(&nothing().with(family, true), &format!("textures/ktx2/{file}.ktx2"))
                        .unwrap();
                assert_eq!(blocks.layout().format.family(), Some(family));
                let mut written = Vec::new();
                write_image(&blocks, &ImageOutput::new(ImageFile::Pvr), &mut written).unwrap();
                let again =
                    files::with_context(&nothing(), |context| context.load_pixels(&File::new(file, written))).unwrap();
                let found = error(&again, &plain, 4, 0);
                assert!(found < 4.0, "{file} as {} is off by {found}", family.keyword());
            }
        }
    }

    fn damage_to_basis_causes_no_panic() {
        let whole = files::bytes("textures/ktx2/alpha_simple_basis.ktx2");
        let loads = |bytes: Vec<u8>| {
            files::with_context(&Capabilities::default(), |context| context.load(&File::new("a", bytes)).is_ok())
        };
        assert!((0..whole.len()).all(|length| !loads(whole[..length].to_vec())));
        for (place, mask) in (0..whole.len()).flat_map(|place| [1, 0x10, 0x80, 0xFF].map(|mask| (place, mask))) {
            let mut damaged = whole.clone();
            damaged[place] ^= mask;
            loads(damaged);
        }
    }
}
