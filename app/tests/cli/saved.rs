//! Files as people save and name them, on a real disk, and the limits as a program sets them.

use kulisse::Files;
use kulisse::resource::value::Keyword;
use kulisse::resource::{Limit, Limits};

use crate::support::*;

#[test]
fn a_package_from_another_system_draws_the_same_and_so_does_its_archive() {
    let nodes = |scale| {
        format!(
            r#"<FixedProgram id="textured" textureUnit0Enabled="yes"/><Material programId="textured">
            <FlatTexture imageResourceId="image"><PlaneGeometry scaleFactor="{scale}"/></FlatTexture></Material>"#
        )
    };
    let desk = Desk::new();
    desk.package("clean", &[("image.png", &quadrants_png()), ("main.xml", flat_graph(&nodes("8")).as_bytes())]);
    let manifest = b"\r\n<?xml version='1.0' encoding='ISO-8859-1'?>\r\n<Package id='odd'>\r\n\
        <Resource id='image' fileName='art\\gr\xFCne tile.png'/><Resource id='main' fileName='main.xml'/>\r\n\
        <Instance graphResourceId='main'/></Package>";
    desk.write("in/Odd.MURLRES/PACKAGE.XML", manifest)
        .write("in/Odd.MURLRES/Art/Gru\u{308}ne Tile.PNG", quadrants_png())
        .write("in/Odd.MURLRES/Main.XML", format!("\u{feff}{}", flat_graph(&nodes(" 0.8E+1 "))));
    desk.run("pack in/Odd.MURLRES -o ODD.KPKG").exits(0);
    let drawn = |path: &str| {
        desk.run(&format!("render {path} --size 16x16 -o OUT.PNG")).succeeds_quietly();
        std::fs::read(desk.path("OUT.PNG")).unwrap()
    };
    let expected = drawn("clean");
    for path in ["in/odd", "ODD.KPKG"] {
        assert!(drawn(path) == expected, "{path}");
    }
    assert_eq!(desk.run("check --each in --json").exits(0).json().as_array().unwrap().len(), 1);
}

#[test]
fn a_resources_cfg_may_come_from_windows() {
    let list = "\u{feff}[General]\r\n\u{a0}FileSystem = media\\grüne dinge \r\n";
    let desk = Desk::new();
    desk.write("Resources.CFG", Vec::from_iter(list.encode_utf16().flat_map(u16::to_le_bytes)))
        .write("Media/Grüne Dinge/Tile.PNG", quadrants_png())
        .write("DOOR.MATERIAL", "material Door { technique { pass { texture_unit { texture tile.png } } } }");
    desk.run("check DOOR.MATERIAL --deny-warnings").exits(0);
}

#[test]
fn a_decimal_comma_in_a_graph_is_an_error_that_names_it() {
    let desk = Desk::new();
    for node in [
        r#"<Transform posX="0,5"/>"#,
        r#"<Transform angleZ="22,5deg"/>"#,
        r#"<FixedParameters diffuseColor="1, 0,5, 0"/>"#,
        r#"<FixedParameters diffuseColor="0,5f, 0,5f, 0,5f"/>"#,
        r#"<ShaderParameters uniforms="float gain(0,5);"/>"#,
        r#"<Template id="t"><Transform posX="{x * 0,5}"/></Template><Instance templateId="t" x="1"/>"#,
        r#"<Template id="t"><Transform posX="{x * 2}"/></Template><Instance templateId="t" x="0,5"/>"#,
    ] {
        desk.write("graph.xml", format!("<Graph>{node}</Graph>"));
        desk.run("check graph.xml").exits(1).says(&["decimal comma"]);
    }
}

#[test]
fn the_limits_of_files_also_bound_the_scene_which_names_them() {
    let desk = Desk::new();
    let graph = r#"<Graph><Template id="t"><Node><Transform posX="{x}"/></Node></Template>
        <Node><Node><Instance templateId="t" replications="50" x="1.0000000000"/></Node></Node></Graph>"#;
    desk.write("graph.xml", graph);
    let refusal = |lower: fn(&mut Limits)| {
        let mut files = Files::new();
        lower(&mut files.limits);
        files.load([desk.path("graph.xml")]).err().map(|faults| faults.to_string()).unwrap_or_default()
    };
    assert_eq!(refusal(|_| {}), "");
    assert!(refusal(|limits| limits.nodes = 100).contains("`Limits::nodes`"));
    assert!(refusal(|limits| limits.nesting = 4).contains("`Limits::nesting`"));
    assert!(refusal(|limits| limits.decoded_bytes = 100).contains("`Limits::decoded_bytes`"));
}

#[test]
fn each_limit_has_a_name_for_refusals_and_a_row_in_the_manual() {
    let (shown, page) = (format!("{:?}", Limits::default()), include_str!("../../../docs/packages.md"));
    let fields: Vec<_> = shown.split(' ').filter_map(|word| word.strip_suffix(':')).collect();
    assert_eq!(fields.len(), Limit::NAMES.len());
    for field in fields {
        assert!(Limit::NAMES.contains(&field) && page.contains(&format!("\n| `{field}` |")), "{field}");
    }
}
