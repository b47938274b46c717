//! Outline fonts, and the bitmap fonts that are made of them.

use kulisse_formats::BakedFont;
use kulisse_resource::{Area, Code, Font, Limits};

use crate::support::*;
use crate::true_type;

fn bake(size: f32, characters: &str, limits: &Limits) -> Result<BakedFont, kulisse_resource::Diagnostic> {
    let Font::Outline(outlines) = &*faultless::<Font>(true_type::boxes()) else { panic!("it is no outline font") };
    BakedFont::new(outlines, size, characters.chars(), limits)
}

#[test]
fn an_outline_font_has_its_measures() {
    let font = faultless::<Font>(true_type::boxes());
    let metrics = font.metrics();
    assert_eq!(
        [metrics.size, metrics.ascent, metrics.descent, metrics.leading, metrics.line_height],
        [1000.0, 800.0, 200.0, 100.0, 1000.0]
    );
}

#[test]
fn baked_glyphs_have_the_place_size_and_kerning_of_their_outlines() {
    let BakedFont { font, image, missing, .. } = bake(20.0, "CBA\nZ", &Limits::default()).unwrap();
    assert_eq!(
        (missing, font.glyphs.len(), font.kerning.keys().collect::<Vec<_>>()),
        (vec!['Z'], 3, vec![&('A', 'B')])
    );
    assert!((font.width_of("ABA") - (12.0 - 2.0 + 10.0 + 12.0)).abs() < 1e-4);
    assert_eq!(font.glyphs[&'C'].coords, Area::default());

    // The quad has a texel of margin, and what it shows is solid inside that.
    let size = kulisse_resource::glam::UVec2::new(image.layout().width, image.layout().height);
    for (character, [left, bottom, right, top]) in [('A', [2, 0, 10, 14]), ('B', [0, -4, 6, 6])] {
        let (glyph, alpha) =
            (font.glyphs[&character], |x: u32, y: u32| image.data()[(y * size.x + x) as usize * 4 + 3]);
        let [start, end] =
            [glyph.tex_coords.start, glyph.tex_coords.end].map(|corner| (corner * size.as_vec2()).as_uvec2());
        assert_eq!((end - start).as_vec2(), glyph.coords.end - glyph.coords.start);
        for (x, y) in (start.x..end.x).flat_map(|x| (start.y..end.y).map(move |y| (x, y))) {
            let (across, up) = (
                glyph.coords.start.x as i32 + (x - start.x) as i32,
                glyph.coords.end.y as i32 - 1 - (y - start.y) as i32,
            );
            let is_inside = (left..right).contains(&across) && (bottom..top).contains(&up);
            assert!(alpha(x, y).abs_diff(u8::from(is_inside) * 255) < 3, "{character} at {across}, {up}");
        }
    }
}

#[test]
fn a_baked_font_reads_back_from_its_file() {
    let (baked, mut file) = (bake(33.3, "ABC", &Limits::default()).unwrap(), Vec::new());
    baked.write_font(&mut file).unwrap();
    assert!(matches!(&*faultless::<Font>(&file), Font::Bitmap(read) if *read == baked.font));
    survives_damage(&file);
}

#[test]
fn a_font_file_of_version_1_keeps_its_meaning() {
    let file = "<Font version='1' size='8' spaceWidth='3' spacing='1' textureSizeX='64' textureSizeY='32'>
                  <Glyph code='0x416' advance='7' coordX1='0' coordSizeX='6' coordY1='-1' coordY2='7' texCoordX1='16' texCoordX2='32' texCoordY1='0' texCoordY2='8'/>
                  <Kerning left='1046' right='1046' offset='-0.5'/>
                </Font>";
    let Font::Bitmap(font) = &*faultless::<Font>(file) else { panic!("it is no bitmap font") };
    let glyph = font.glyphs[&'Ж'];
    assert_eq!((glyph.coords, glyph.tex_coords), (Area::new([0.0, -1.0, 6.0, 7.0]), Area::new([0.25, 0.0, 0.5, 0.25])));
    assert_eq!(font.width_of("ЖЖ "), 7.0 + 0.5 + 7.0 + 1.0 + 3.0);
    assert!(only_fault(file.replace("version='1'", "version='2'")).message().contains("format version 2"));
}

#[test]
fn what_cannot_be_baked_or_read_is_an_error() {
    let mut limits = Limits::default();
    limits.image_side = 64;
    assert_eq!(
        [bake(100.0, "A", &limits), bake(20.0, "Z", &limits)].map(|baked| baked.unwrap_err().code()),
        [Code::LIMIT, Code::BAD_VALUE]
    );
    let whole = true_type::boxes();
    (5..whole.len()).for_each(|length| assert_eq!(only_fault(&whole[..length]).code(), Code::CORRUPT_FILE));
    survives_damage(&whole);
}

#[test]
fn no_damaged_byte_makes_baking_panic() {
    let whole = true_type::boxes();
    let bakes = |(place, byte): (usize, u8)| {
        let mut file = whole.clone();
        file[place] = byte;
        let font = Setting::default().load(file).0.and_then(|font| font.share::<Font>());
        matches!(font.as_deref(), Some(Font::Outline(font)) if BakedFont::new(font, 20.0, "ABC".chars(), &Limits::default()).is_ok())
    };
    let outcomes: Vec<_> =
        (0..whole.len()).flat_map(|place| [0, 0x7F, 0xFF].map(|byte| (place, byte))).map(bakes).collect();
    assert!(outcomes.contains(&true) && outcomes.contains(&false));
}
