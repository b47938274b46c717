//! Indices and sizes that are out of range never reach the device. All of this draws under validation.

use super::*;

#[test]
fn an_index_outside_an_array_of_a_shader_means_its_last_element() {
    // The position of the pixel keeps the compilers from knowing the index.
    let glsl = |body: &str| {
        format!("void main() {{ int far = int(gl_FragCoord.x) + 100000000; vec4 black = vec4(0, 0, 0, 1); {body} }}")
    };
    for (language, source) in [
        ("glsl", glsl("vec4 a[3] = vec4[3](black, black, vec4(0, 1, 0, 1)); gl_FragColor = a[far];")),
        ("glsl", glsl("vec4 a[2] = vec4[2](black, black); a[-far] = vec4(0, 1, 0, 1); gl_FragColor = a[1];")),
        ("glsl", glsl("mat4 m = mat4(0); m[far] = vec4(0, 1, 0, 0); m[3][far] = 1.0; gl_FragColor = m[3];")),
        ("glsl", glsl("gl_FragColor = vec4(0, (black + black)[far] / 2.0, 0, 1);")),
        (
            "cg",
            "float4 a[2] = { float4(1, 0, 0, 1), float4(0, 1, 0, 1) }; float far = 1000;
             float4 main() : COLOR { return a[(int) far]; }"
                .to_owned(),
        ),
    ] {
        let desk = Desk::new();
        desk.write("p.txt", &source).write("m.material", script_with(language, "p.txt"));
        assert_eq!(desk.render("m.material --size 9x9").at(4, 4), GREEN, "{source}");
    }
}

#[test]
fn sizes_beyond_the_device_are_cut_or_refused() {
    let (desk, most) = (Desk::new(), i32::MAX);
    let target = |size: &str| {
        format!(
            "<FlatTexture id='t' {size}/><FrameBuffer id='f' colorTextureId='t'/><View id='v' frameBufferId='f'/>
             <Camera viewId='v' clearColorBuffer='yes'><PlaneGeometry/></Camera>"
        )
    };
    for nodes in [
        target(&format!("sizeX='{most}' sizeY='1'")),
        target("autoScaleFactorX='1e30' autoScaleFactorY='1e-30'"),
        format!(
            "<View id='v' leftMaskCoord='-{most}' rightMaskCoord='{most}' topMaskCoord='{most}' bottomMaskCoord='-{most}'/>
             <Camera viewId='v' clearColorBuffer='yes'><PlaneGeometry/></Camera>"
        ),
    ] {
        let run = desk.write("g.xml", flat_graph(&nodes)).run("render g.xml -o out.png --size 8x8");
        assert!(!run.stderr.contains("VUID") && !run.stderr.contains("panicked"), "{nodes}: {}", run.stderr);
        run.exits(run.stderr.contains("error").into());
    }
}

#[test]
fn a_face_that_names_no_vertex_is_refused() {
    let model = "xof 0303txt 0032\nMesh { 3; 0;0;0;, 1;0;0;, 0;1;0;; 1; 3;0,1,3;; }";
    Desk::new().write("m.x", model).run("render m.x -o out.png").exits(1).says(&["corrupt-file", "m.x:2:"]);
}
