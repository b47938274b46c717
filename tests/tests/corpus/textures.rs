//! Texture containers, against the facts in `expected.tsv` and the same pictures in other formats.

use kulisse_resource::{Code, Image, ImageLayout};

use crate::files;

/// The last `length` bytes of a file, which in the simplest containers are the pixels.
fn tail(file: &str, length: usize) -> Vec<u8> {
    let bytes = files::bytes(file);
    bytes[bytes.len() - length..].to_vec()
}

/// The bytes of the KTX 1 and KTX2 versions of a picture differ by up to 17. Upside down they differ by up to 255.
fn are_twins(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.abs_diff(*b) <= 17)
}

corpus_tests! {
    fn every_texture_has_its_expected_shape_or_is_refused_as_unsupported() {
        let table = String::from_utf8(files::bytes("textures/expected.tsv")).unwrap();
        let mut loaded = 0;
        for row in table.lines().skip(1) {
            let [file, shape @ .., format] = &row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
            let result = files::load::<Image>(&format!("textures/{file}"));
            if [16, 29, 43].iter().any(|plain| *format == format!("KTX2 vkFormat {plain} supercompression 0")) {
                let ImageLayout { width, height, depth, faces, layers, levels, .. } = *result.unwrap().layout();
                let found = [width, height, depth, faces, layers, levels].map(|count| count.to_string());
                assert_eq!(found, shape, "{file}");
                loaded += 1;
            } else {
                assert_eq!(result.unwrap_err().code(), Code::UNSUPPORTED, "{file}");
            }
        }
        assert_eq!(loaded, 6);
    }

    fn a_ktx2_stored_bottom_up_matches_its_top_down_twin() {
        let image = files::load::<Image>("textures/ktx2/orient-up-metadata-u.ktx2").unwrap();
        let rgb: Vec<_> = image.data().chunks(4).flat_map(|pixel| &pixel[..3]).copied().collect();
        assert!(are_twins(&rgb, &tail("textures/ktx/orient-down-metadata.ktx", 128 * 128 * 3)));
    }

    fn a_ktx2_without_orientation_keeps_the_rows_of_its_ktx1_twin() {
        let image = files::load::<Image>("textures/ktx2/rgba-reference-u.ktx2").unwrap();
        assert!(are_twins(image.data(), &tail("textures/ktx/rgba-reference.ktx", 128 * 128 * 4)));
    }

    fn a_png_matches_its_uncompressed_twin() {
        let image = files::load::<Image>("textures/pvr/test_image.png").unwrap();
        assert!(image.data() == tail("textures/pvr/test_image_rgba8888_v3.pvr", image.data().len()));
    }
}
