//! Mistakes that would otherwise be silent, and their sound neighbours.

use crate::support::*;

const PLAIN: &str = r#"<FixedProgram id="plain"/><Material id="white" programId="plain"/>"#;

/// Each warning as its code and its help.
fn lint(nodes: &str) -> Vec<String> {
    let fade = r#"<Animation><DiffuseColorKey color="1, 1, 1, 0"/></Animation>"#;
    let mut stage =
        Stage::empty().with("fade", fade).with("move", r#"<Animation><PositionKey posZ="-5"/></Animation>"#);
    stage.scene.library_mut().insert("image", image(1));
    let nodes = nodes
        .replace("FADE", r#"controller.animationResourceId="fade""#)
        .replace("MOVE", r#"controller.animationResourceId="move""#);
    stage.try_add(&format!("{SETTING}{PLAIN}{nodes}")).unwrap();
    let warnings: Vec<_> = stage.scene.take_diagnostics().into_iter().chain(stage.scene.lint()).collect();
    assert!(warnings.iter().all(|warning| warning.location().is_some()));
    warnings.iter().map(|warning| format!("{}: {}", warning.code(), warning.help().unwrap())).collect()
}

#[test]
fn each_mistake_names_its_fix() {
    for (nodes, code, fix) in [
        ("<Transform MOVE/>", "no-timeline", "<Timeline"),
        (r#"<Timeline unit="1"><Transform MOVE/></Timeline>"#, "no-timeline", "unit"),
        ("<Switch><Transform MOVE/></Switch>", "no-timeline", "<Timeline"),
        (
            r#"<MaterialState materialId="white"/><FlatTexture imageResourceId="image"><PlaneGeometry/></FlatTexture>"#,
            "ignored-texture",
            "textureUnit0Enabled",
        ),
        (
            r#"<FlatTexture imageResourceId="image" unit="3"><PlaneGeometry/></FlatTexture>"#,
            "ignored-texture",
            "unit 0 or 1",
        ),
        (
            r#"<MaterialState materialId="white"/><Timeline><FixedParameters FADE><PlaneGeometry/></FixedParameters></Timeline>"#,
            "ignored-keys",
            "coloringEnabled",
        ),
        (
            r#"<PbrMaterial><FlatTexture imageResourceId="image"><SphereGeometry/></FlatTexture></PbrMaterial>"#,
            "ignored-texture",
            "baseImageResourceId",
        ),
        ("<Timeline><PlaneGeometry FADE/></Timeline>", "ignored-keys", "<FixedParameters>"),
        (r#"<Camera viewId="view" fieldOfViewX="60"/>"#, "looks-like-degrees", r#"verticalAngle="60deg""#),
        (r#"<Camera viewId="view" verticalAngle="45"/>"#, "looks-like-degrees", r#"verticalAngle="45deg""#),
        (r#"<Camera viewId="view"><PlaneGeometry scaleFactor="50"/></Camera>"#, "not-drawn", "<CameraTransform posZ"),
        (r#"<PlaneGeometry posZ="-200"/>"#, "not-drawn", "farPlane"),
        (r#"<PlaneGeometry posX="5000"/>"#, "not-drawn", "lookAtId"),
        (r#"<Material programId="plain" cameraSlot="2"><PlaneGeometry/></Material>"#, "not-drawn", "<CameraState>"),
        (r#"<PlaneGeometry anchor="TOP"/>"#, "ignored-anchor", "<Overlay>"),
    ] {
        let found = lint(nodes);
        assert!(found.len() == 1 && found[0].starts_with(code) && found[0].contains(fix), "{nodes}: {found:?}");
    }
}

#[test]
fn what_only_looks_like_a_mistake_passes() {
    for nodes in [
        r#"<Switch><Timeline><Transform MOVE/></Timeline></Switch>"#,
        r#"<Timeline id="t"/><Node active="no"><TimelineState timelineId="t"/><Transform MOVE/></Node>"#,
        r#"<Timeline><Transform paused="yes" MOVE/></Timeline>"#,
        r#"<FlatTexture imageResourceId="image"><PlaneGeometry/><MaterialState materialId="white"/><PlaneGeometry/></FlatTexture>"#,
        r#"<MaterialState materialId="white"/><FlatTexture imageResourceId="image"><TextGeometry text="a"/></FlatTexture>"#,
        r#"<Timeline><FixedParameters FADE><PlaneGeometry/><MaterialState materialId="white"/><PlaneGeometry/></FixedParameters></Timeline>"#,
        r#"<Camera viewId="view" fieldOfViewX="60" nearPlane="60"/><OrthographicCamera viewId="view" fieldOfViewX="60"/>"#,
        r#"<PlaneGeometry posX="5000"/><PlaneGeometry/>"#,
        r#"<Timeline><Transform MOVE><PlaneGeometry posX="5000"/></Transform></Timeline>"#,
    ] {
        assert_eq!(lint(nodes), [""; 0], "{nodes}");
    }
}
