//! Overlays, text, sprites and cube maps, in pixels; and saving them.

use std::fs;

use crate::support::*;

const FONT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../graph/fonts/NotoSans-Regular.ttf");

fn ink(picture: &Picture) -> f64 {
    picture.pixels.iter().map(|pixel| f64::from(pixel[0]) / 255.0).sum()
}

#[test]
fn an_anchored_plane_keeps_its_margin_at_any_size_and_scale_factor() {
    let desk = Desk::new();
    desk.write(
        "g.xml",
        r#"<Graph><Overlay><PlaneGeometry anchor="TOP_RIGHT" margin="4" scaleFactor="10"/></Overlay></Graph>"#,
    );
    assert_eq!(desk.render("g.xml --size 64x48").extent_of(WHITE), (50..60, 4..14));
    assert_eq!(desk.render("g.xml --size 101x33").extent_of(WHITE), (87..97, 4..14));
    assert_eq!(desk.render("g.xml --size 101x33 --scale-factor 2").extent_of(WHITE), (73..93, 8..28));
}

#[test]
fn a_glyph_covers_the_area_of_its_outline_at_any_size() {
    // fontTools gives `H` of the embedded font an area of 157,434 square units, in an em of 1,000.
    let desk = Desk::new();
    for (size, factor) in [(14, 1), (14, 2), (60, 1), (200, 1)] {
        desk.write("g.xml", format!(r#"<Graph><Overlay><TextGeometry text="H" fontSize="{size}"/></Overlay></Graph>"#));
        let covered = ink(&desk.render(&format!("g.xml --size 200x200 --scale-factor {factor}")));
        let expected = 157_434.0 * (f64::from(size * factor) / 1000.0).powi(2);
        assert!((covered / expected - 1.0).abs() < 0.04, "{size} times {factor}: {covered}, not {expected}");
    }
}

#[test]
fn a_font_file_and_the_bitmap_font_made_of_it_draw_what_the_embedded_one_does() {
    let desk = Desk::new();
    desk.run_on("font --size 32 -o . --name baked", FONT).exits(0);
    let files =
        [("outline.ttf", FONT.into()), ("baked.xml", desk.path("baked.xml")), ("glyphs.png", desk.path("baked.png"))];
    let [a, b, c] = files.map(|(name, path)| (name, fs::read(path).unwrap()));
    let [embedded, outline, bitmap] = ["", "outline", "baked"].map(|font| {
        let main = format!(
            r#"<Graph><Overlay><FlatTexture imageResourceId="glyphs">
                <TextGeometry text="AVATAR Ωж&#10;Wave" fontSize="32" fontResourceId="{font}"/>
            </FlatTexture></Overlay></Graph>"#
        );
        desk.package("p", &[(a.0, &a.1), (b.0, &b.1), (c.0, &c.1), ("main.xml", main.as_bytes())])
            .render("p --size 200x100")
    });
    assert!(ink(&embedded) > 1000.0 && embedded.pixels == outline.pixels);
    // The bitmap is filtered once more, since its glyphs do not land on whole pixels.
    assert!((ink(&bitmap) / ink(&outline) - 1.0).abs() < 0.03 && bitmap.mean_difference(&outline) < 5.0);
}

#[test]
fn two_views_each_draw_within_their_mask() {
    let half = |id: &str, mask: &str, color: &str| {
        format!(
            r#"<View id="{id}" {mask}MaskAnchor="CENTER"/>
            <OrthographicCamera viewId="{id}" nearPlane="-1"><Material programId="p">
                <FixedParameters diffuseColor="{color}"><PlaneGeometry scaleFactor="20"/></FixedParameters>
            </Material></OrthographicCamera>"#
        )
    };
    let graph = format!(
        r#"<Graph><FixedProgram id="p" coloringEnabled="yes"/>{}{}</Graph>"#,
        half("a", "right", "1, 0, 0"),
        half("b", "left", "0, 0, 1")
    );
    let picture = Desk::new().write("g.xml", graph).render("g.xml --size 40x40");
    assert_eq!([RED, BLUE].map(|color| picture.extent_of(color)), [(10..20, 10..30), (20..30, 10..30)]);
}

#[test]
fn each_example_package_is_clean_and_saves_to_a_graph_with_the_same_picture() {
    for name in ["hello", "menu", "sprites", "picking"] {
        let (desk, package) = (Desk::new(), format!("{name}.murlres"));
        for file in fs::read_dir(format!("{EXAMPLES}/{package}")).unwrap().map(Result::unwrap) {
            desk.write(desk.path(&package).join(file.file_name()), fs::read(file.path()).unwrap());
        }
        desk.run(&format!("check {package} --deny-warnings")).succeeds_quietly();
        desk.run(&format!("convert {package} -o {package}/whole.xml")).succeeds_quietly();
        desk.run(&format!("convert {package}/main.xml -o {package}/same.xml")).succeeds_quietly();
        let [original, whole, same] = ["", "/whole.xml", "/same.xml"]
            .map(|file| desk.render(&format!("{package}{file} --size 400x500 --time 1.25")));
        assert!(original.pixels.iter().any(|pixel| *pixel != original.pixels[0]), "{name}");
        assert!(original.pixels == whole.pixels && original.pixels == same.pixels, "{name}");
    }
}

#[test]
fn convert_says_what_does_not_become_a_graph_and_where_a_saved_scene_loads() {
    let desk = Desk::new();
    let main = br#"<Graph><FlatTexture imageResourceId="a"/></Graph>"#;
    desk.package("p", &[("a.png", &quadrants_png()), ("main.xml", main)]);
    desk.run("convert p.murlres/a.png -o a.xml").exits(1).says(&["of type image"]);
    desk.run("convert p -o a.xml --mipmaps").exits(2);
    desk.run("convert p -o a.xml").exits(0).says(&["inside the package's folder"]);
}

#[test]
fn check_reports_silent_mistakes_and_holds_nodes_against_the_language() {
    let desk = Desk::new();
    desk.write(
        "g.xml",
        r#"<Graph><View id="v"/><Camera viewId="v" fieldOfViewY="45" includeForLanguages="GERMAN"/></Graph>"#,
    );
    desk.run("check g.xml --deny-warnings").succeeds_quietly();
    desk.run("check g.xml --deny-warnings --language GERMAN").exits(1).says(&[
        "looks-like-degrees",
        "g.xml:1:23",
        "45deg",
    ]);
    desk.write("g.xml", flat_graph(r#"<PlaneGeometry posZ="50"/>"#))
        .run("check g.xml")
        .exits(0)
        .says(&["not-drawn", "near plane"]);
}
