//! Setting text. The widths in the embedded font are those that fontTools reads from its tables.

use kulisse_graph::SceneOptions;
use kulisse_graph::glam::Vec3;
use kulisse_graph::nodes::TextGeometry;
use kulisse_resource::Text;
use kulisse_resource::render::TextureKind;

use crate::support::*;

/// Each letter is a square of 2 on the base line, and advances by 3.
const FONT: &str = r#"<Font version="1" size="4" lineHeight="4" baseLine="3" spaceWidth="1" textureSizeX="2">
    <Glyph code="97" advance="3" coordX1="0" coordX2="2" coordY1="0" coordY2="2" texCoordX1="0" texCoordX2="1"/>
    <Glyph code="98" advance="3" coordX1="0" coordX2="2" coordY1="0" coordY2="2" texCoordX1="1" texCoordX2="2"/>
    <Kerning left="97" right="98" offset="-0.5"/>
</Font>"#;

/// The bottom left corner of each glyph.
fn pens(stage: &mut Stage) -> Vec<[f32; 2]> {
    let corner = |drawn: Drawn| drawn.world.transform_point3(Vec3::new(-0.5, -0.5, 0.0)).truncate().into();
    stage.draw().into_iter().map(corner).collect()
}

fn bitmap(attributes: &str) -> Stage {
    Stage::empty().with("font", FONT).showing(&format!(r#"<TextGeometry id="t" fontResourceId="font" {attributes}/>"#))
}

/// The width that layout gives a text, at an em of 1,000 as in the font's own units.
fn width(attributes: &str) -> f32 {
    let row = format!(
        r#"<Aligner containerAlignmentX="LEFT"><TextGeometry fontSize="1000" {attributes}/><BoundingBox id="end"/></Aligner>"#
    );
    Stage::new(&row).position_after(0.0, "end").x
}

#[test]
fn lines_are_kerned_spaced_and_aligned() {
    let cases: [(&str, &[[f32; 2]]); 7] = [
        (r#"text="aa&#10;a""#, &[[-3.0, 1.0], [0.0, 1.0], [-1.5, -3.0]]),
        (r#"text="ab a" textAlignmentX="LEFT" textAlignmentY="TOP""#, &[[0.0, -3.0], [2.5, -3.0], [6.5, -3.0]]),
        (
            r#"text="a&#13;&#10;a" textAlignmentX="RIGHT" textAlignmentY="BASE_LINE" leading="1""#,
            &[[-3.0, 0.0], [-3.0, -5.0]],
        ),
        (r#"text="aa" spacing="2" fontSize="8""#, &[[-7.0, -2.0], [1.0, -2.0]]),
        (
            r#"text="a" containerSizeX="20" containerSizeY="10" textAlignmentX="RIGHT" textAlignmentY="BOTTOM""#,
            &[[7.0, -4.0]],
        ),
        (
            r#"text="aa&#10;a" containerAlignmentX="LEFT" containerAlignmentY="BOTTOM""#,
            &[[0.0, 5.0], [3.0, 5.0], [1.5, 1.0]],
        ),
        (r#"text="a" scaleFactor="2""#, &[[-3.0, -2.0]]),
    ];
    cases
        .into_iter()
        .for_each(|(attributes, expected)| assert_eq!(pens(&mut bitmap(attributes)), expected, "{attributes}"));
}

#[test]
fn lines_break_at_spaces_and_within_a_word_that_is_too_long() {
    for (text, width, expected) in [
        ("aa a aa", 10, &[3, 2][..]),
        ("aa a aa", 9, &[2, 1, 2]),
        ("a aaaaaaa a", 9, &[1, 3, 3, 2]),
        ("aa", 1, &[1, 1]),
        ("aaa     ", 9, &[3]),
    ] {
        let pens = pens(&mut bitmap(&format!(r#"text="{text}" containerSizeX="{width}" enableWordWrapping="yes""#)));
        assert_eq!(Vec::from_iter(pens.chunk_by(|a, b| a[1] == b[1]).map(<[_]>::len)), expected, "{text} in {width}");
    }
}

#[test]
fn text_follows_its_resource_until_code_replaces_it() {
    let mut stage = bitmap(r#"textColor="FF8000h""#);
    let (title, text) = (
        stage.scene.library_mut().insert("title", Text::new("a")),
        stage.scene.find_typed::<TextGeometry>("t").unwrap(),
    );
    stage.set("t", "textResourceId", "title");
    assert_eq!(stage.draw()[0].tint, [255, 128, 0, 255]);
    stage.scene.library_mut().replace(title, Text::new("bab"));
    assert!(stage.draw().iter().map(|glyph| glyph.region.offset.x).eq([0.5, 0.0, 0.5]));
    stage.scene.modify(text, |text| text.set_text("")).unwrap();
    assert!(stage.draw().is_empty());
}

#[test]
fn the_embedded_font_is_shaped_and_kerned() {
    assert_eq!(
        ["H", "A", "V", "Ω", "Ж"].map(|letter| width(&format!(r#"text="{letter}""#))),
        [741.0, 639.0, 600.0, 782.0, 854.0]
    );
    assert_eq!(width(r#"text="AV""#), 639.0 + 600.0 - 40.0);
    assert_eq!(width(r#"text="H" systemFontName="SansBold""#), 765.0);
    let glyphs = |attributes| Stage::new(&format!("<TextGeometry {attributes}/>")).draw().len();
    assert_eq!(
        [r#"text="fi""#, r#"text="fi" spacing="1""#, r#"text="e&#x301;""#, r#"text="a b""#].map(glyphs),
        [1, 2, 1, 2]
    );
}

#[test]
fn outline_text_brings_its_own_texture_and_blends_in_one_draw() {
    let mut stage =
        Stage::new(r#"<TextGeometry id="t" text="Kulisse"/><TextGeometry text="Κουλίσα Кулиса" textColor="1, 0, 0"/>"#);
    assert_eq!(stage.scene.draw(&mut stage.renderer).unwrap().draws, 1);
    let glyph = stage.draw().remove(0);
    assert_eq!(glyph.textures[0].unwrap().1.kind, TextureKind::DistanceField);
    assert!(glyph.state.blend.is_some() && !glyph.state.depth_write);

    let uploads_for = |stage: &mut Stage, text| {
        let before = stage.renderer.uploads;
        stage.set("t", "text", text);
        stage.draw();
        stage.renderer.uploads - before
    };
    // A new glyph takes an instance, a region and the page.
    assert_eq!([uploads_for(&mut stage, "Q"), uploads_for(&mut stage, "Q")], [3, 0]);
}

#[test]
fn a_missing_glyph_is_named_once_with_its_place() {
    let mut stage = Stage::new("");
    stage.try_add("<TextGeometry text=\"a漢\"/>\n<TextGeometry text=\"漢\"/>").unwrap();
    let warnings = stage.scene.take_diagnostics();
    assert_eq!(summary(&warnings), ["2:2 warning missing-glyph"]);
    assert!(warnings[0].message().contains("U+6F22"));
}

#[test]
fn text_and_its_copies_are_held_to_the_limit_on_nodes() {
    let mut options = SceneOptions::default();
    options.limits.nodes = 100;
    let mut stage = Stage::with_options(options).showing("");
    let (fits, too_long) = ("a".repeat(60), "a".repeat(41));
    stage.try_add(&format!("<TextGeometry id=\"t\" fontSize=\"1\" text=\"{fits}\"/><Reference targetId=\"t\"/>\n<TextGeometry text=\"{too_long}\"/>")).unwrap();
    assert_eq!(summary(&stage.scene.take_diagnostics()), ["3:2 warning limit", "2:2 warning limit"]);
    assert_eq!(stage.draw().len(), 100);
}
