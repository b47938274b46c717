//! `render --background`.

use crate::support::*;

/// Eight columns, a pixel each, for a camera that clears to grey.
fn columns(camera: &str) -> String {
    let column = |x: f32, material: &str, color: &str| {
        let plane = format!(r#"<PlaneGeometry posX="{}" scaleFactorY="8"/>"#, x - 3.5);
        format!(
            r#"<MaterialState materialId="{material}"/><FixedParameters diffuseColor="{color}">{plane}</FixedParameters>"#
        )
    };
    let nodes = [
        r#"<Material id="glow" programId="colored" blendMode="ALPHA" dstBlendFunction="ONE" depthBufferMode="READ_ONLY"/>"#.to_owned(),
        column(1.0, "solid", "1, 0.5, 0, 0.25"),
        column(2.0, "glass", "1, 0.5, 0, 0.5"),
        column(3.0, "glass", "0, 0, 0, 0.5").repeat(2),
        column(4.0, "glow", "0, 0.5, 0, 1"),
        column(6.5, "solid", "1, 0.5, 0, 1"),
    ];
    flat_graph(&nodes.concat())
        .replace("farPlane", &format!(r#"{camera} clearColorBuffer="yes" colorClearValue="808080h" farPlane"#))
}

fn row(desk: &Desk, options: &str) -> Vec<[u8; 4]> {
    desk.run(&format!("render g.xml -o out.png --size 8x1 {options}")).succeeds_quietly();
    rgba_frames(&desk.path("out.png")).1.pop().unwrap()
}

#[track_caller]
fn assert_near(found: [u8; 4], expected: [u8; 4]) {
    assert!(found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 2), "{found:?} is not {expected:?}");
}

#[test]
fn transparency_is_straight_alpha_with_blending_samples_and_hdr() {
    let desk = Desk::new();
    let (hdr, unclearing) = (r#"toneMapping="CLAMP""#, |graph: String| graph.replace("clearColorBuffer=\"yes\"", ""));
    for graph in [columns(""), columns(hdr), unclearing(columns(hdr))] {
        let row = row(desk.write("g.xml", graph), "--background transparent --samples 4 --duration 0.02");
        assert_eq!(row[0], [0; 4]);
        // What does not blend is opaque, whatever its alpha.
        assert_near(row[1], [255, 128, 0, 255]);
        assert_near(row[2], [255, 128, 0, 128]);
        assert_near(row[3], [0, 0, 0, 191]);
        // Added light looks over black as it would have.
        assert_near(row[4], [0, 255, 0, 128]);
        // Half of the samples.
        assert_near(row[6], [255, 128, 0, 128]);
    }
}

#[test]
fn a_colour_replaces_that_of_the_camera() {
    let desk = Desk::new();
    assert_eq!(row(desk.write("g.xml", columns("")), "")[0], [128, 128, 128, 255]);
    for blue in ["0000FF", "#00f", "0,0,1", "#0000ffff"] {
        let row = row(&desk, &format!("--background {blue}"));
        assert_eq!(row[0], [0, 0, 255, 255]);
        assert_near(row[2], [128, 64, 128, 255]);
        assert_near(row[4], [0, 128, 255, 255]);
    }
    for camera in ["", r#"toneMapping="CLAMP""#] {
        assert_eq!(row(desk.write("g.xml", columns(camera)), "--background white")[0], [255; 4]);
        let row = row(&desk, "--background #0000ff80");
        assert_near(row[0], [0, 0, 255, 128]);
        assert_near(row[2], [170, 85, 85, 191]);
    }
}

#[test]
fn a_frame_buffer_keeps_its_own_clear_colour() {
    let hidden = r#"<FlatTexture id="picture" sizeX="2" sizeY="2"/><FrameBuffer id="buffer" colorTextureIds="picture"/>
        <View id="hidden" frameBufferId="buffer"/><Camera viewId="hidden" clearColorBuffer="yes" colorClearValue="FF0000h"/>
        <FixedProgram id="textured" textureUnit0Enabled="yes"/><TextureState textureId="picture"/>
        <Material programId="textured"><PlaneGeometry scaleFactor="2"/></Material>"#;
    let desk = Desk::new();
    assert_eq!(
        row(desk.write("g.xml", flat_graph(hidden)), "--background transparent")[2..4],
        [[0; 4], [255, 0, 0, 255]]
    );
}
