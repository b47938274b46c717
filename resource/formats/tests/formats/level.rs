//! Level XML, as far as the package that it becomes. What it draws is tested through the binary.

use std::sync::Arc;

use kulisse_resource::glam::Vec3;
use kulisse_resource::shader::UniformValue;
use kulisse_resource::{Code, GraphDescription, MaterialPass, Model, Package};

use crate::support::*;

/// Two triangles, of which the first has the last of three materials, and the second the first.
const PAIR: &str = "xof 0303txt 0032
    Frame { FrameTransformMatrix { -2,0,0,0, 0,1,0,0, 0,0,1,0, 10,0,5,1;; }
      Mesh { 4; 0;0;0;, 0;1;0;, 1;1;0;, 1;0;0;; 2; 3;0,1,2;, 3;0,2,3;;
        MeshMaterialList { 3; 2; 2,0;;
          Material { 1;0;0;1;; 0; 0;0;0;; 0;0;0;; TextureFilename { \"own.png\"; } }
          Material { 0;1;0;1;; 0; 0;0;0;; 0;0;0;; }
          Material { 0;0;1;1;; 0; 0;0;0;; 0;0;0;; } } } }";

fn setting() -> Setting {
    Setting::default().with("pair.x", PAIR).with("Media/own.png", png(&[[1, 2, 3, 255]]))
}

/// The first of `lines` is line 2 of the file.
fn level(lines: &[&str]) -> String {
    format!("<level><Mesh name='pair' fileName='pair.x'/>\n{}\n</level>", lines.join("\n"))
}

/// The first pass of each part.
fn passes(model: &Model, role: Option<&str>) -> Vec<MaterialPass> {
    let scripts = model.parts.iter().map(|part| model.materials[part.material].script.as_ref().unwrap());
    scripts.map(|it| it.techniques[it.choose(role, 0).unwrap()].passes[0].clone()).collect()
}

fn color(pass: &MaterialPass) -> Vec<f32> {
    match &pass.settings.iter().rfind(|setting| setting.name == "kdColor").unwrap().value {
        UniformValue::Numbers(numbers) => numbers.clone(),
        other => panic!("{other:?}"),
    }
}

/// These attributes of each node with a tag.
fn nodes(package: &Package, tag: &str, names: &[&str]) -> Vec<String> {
    let graph: Arc<GraphDescription> = entry(package, "graph");
    let all = (0..).map_while(|index| graph.element(index)).filter(|element| element.tag() == tag);
    let values = all.map(|it| Vec::from_iter(names.iter().map(|name| it.attribute(name).map_or("-", |it| it.value()))));
    values.map(|values| values.join(" ")).collect()
}

#[test]
fn a_mesh_is_flattened_and_shaded_in_its_own_textures_and_in_white() {
    let model: Arc<Model> = entry(&setting().faultless(level(&[])), "pair");
    let bounds = model.bounds().unwrap();
    assert_eq!((bounds.min, bounds.max), (Vec3::new(8.0, 0.0, -5.0), Vec3::new(10.0, 1.0, -5.0)));
    assert_eq!(model.skeleton().joints().len(), 1);
    for mesh in &model.meshes {
        // The mirror turns the faces round, as it does in Direct3D.
        let [a, b, c] = mesh.triangles()[0].map(|vertex| mesh.positions()[vertex as usize]);
        assert_eq!([(b - a).cross(c - a).normalize(), mesh.normals().unwrap()[0]], [Vec3::NEG_Z; 2]);
    }
    let passes = passes(&model, None);
    assert_eq!(Vec::from_iter(passes.iter().map(|it| it.units[0].frames[0].image.data())), [[1, 2, 3, 255], [255; 4]]);
    assert!(passes.iter().all(|pass| color(pass) == [1.0; 4]));
}

#[test]
fn materials_count_by_those_of_the_file_and_the_last_is_repeated() {
    let material = |red| format!("<Material><Vector name='kdColor' value.x='{red}'/></Material>");
    let (all, few) = ([1, 2, 3].map(material).concat(), [4, 5].map(material).concat());
    let roles =
        format!("<ShadedMesh name='it' mesh='pair'><Role name='default'>{all}</Role><Role name='few'>{few}</Role>");
    let model: Arc<Model> = entry(&setting().faultless(level(&[&roles, "</ShadedMesh>"])), "it");
    let reds = |role| Vec::from_iter(passes(&model, role).iter().map(|pass| color(pass)[0]));
    assert_eq!([reds(None), reds(Some("few"))], [[1.0, 3.0], [4.0, 5.0]]);
    assert_eq!(model.materials[0].script.as_ref().unwrap().choose(Some("other"), 0), None);
}

#[test]
fn a_vector_has_many_spellings() {
    for (attributes, expected) in [
        ("", [1.0; 4]),
        ("value.x='2' VALUE.W='0.5f'", [2.0, 1.0, 1.0, 0.5]),
        ("value.g='3'", [1.0, 3.0, 1.0, 1.0]),
        ("value='2 3 -4'", [2.0, 3.0, -4.0, 1.0]),
        ("v1='7'", [0.0, 7.0, 0.0, 0.0]),
    ] {
        let vector = format!("<Vector name='kdColor' {attributes}/>");
        let text =
            level(&["<ShadedMesh name='it' mesh='pair'><Role><Material>", &vector, "</Material></Role></ShadedMesh>"]);
        assert_eq!(color(&passes(&entry(&setting().faultless(text), "it"), None)[0]), expected, "{attributes}");
    }
}

#[test]
fn every_dialect_is_read_in_any_order_and_case() {
    let text = r#"<Anything>
        <Level><entity NAME="a" SHADEDMESH="late" p0="1" p2="3"/></Level>
        <group><Group><Entity name="b/{c}" position.z="-2"><ShadedEntity shadedMesh="pair"/></Entity></Group></group>
        <Group><RigidBody shadedMesh="pair" position="4 5 6"/><environmentMappedEntity shadedMesh="pair"/></Group>
        <ShadedMeshes><shadedMesh name="late" mesh="pair"><role><material technique="defaultTechnique"/></role></shadedMesh></ShadedMeshes>
        <Models><mesh name="pair" xFileName=".\PAIR.X"/></Models>
    </Anything>"#;
    assert_eq!(
        nodes(&setting().faultless(text), "Model", &["id", "modelResourceId", "posX", "posY", "posZ"]),
        ["a late 1 0 -3", "b__c_ pair 0 0 2", "- pair 4 5 -6", "- pair 0 0 0"]
    );
}

#[test]
fn what_is_unknown_missing_or_twice_there_is_reported_and_skipped() {
    let (package, faults) = setting().load(level(&[
        "<Mesh name='pair' fileName='absent.x'/>",
        "<Mesh fileName='pair.x'/>",
        "<ShadedMesh name='lost' mesh='pairs'/>",
        "<ShadedMesh name='odd' mesh='pair'><Role><Material technique='toon'><Vector name='bands'/></Material>",
        "<Material><Texture name='kdMap' file='absent.png'/>",
        "<Vector name='kdColour'/>",
        "<Vector/></Material></Role></ShadedMesh>",
        "<Entity name='a' shadedMesh='odd' p0='1' colour='red'/>",
        "<Entity name='a' shadedMesh='pair'/>",
        "<Entity shadedMesh='nothing'/>",
        "<Camera owner='b'/>",
        "<Spotlight><Spotligt/></Spotlight><Spotligt/>",
        "<RigidModel invMass='1'/>",
        "<Background file='own.png'/>",
    ]));
    let mut found = summary(&faults);
    found.sort_by_key(|it| Vec::from_iter(it.split([':', ' ']).map_while(|it| it.parse::<u32>().ok())));
    let expected = [
        "2:13 warning duplicate-id",
        "3:2 warning missing-attribute",
        "4:31 warning missing-resource",
        "5:63 warning missing-resource",
        "6:39 warning missing-texture",
        "7:15 warning unknown-attribute",
        "8:2 warning missing-attribute",
        "9:42 warning unknown-attribute",
        "10:15 warning duplicate-id",
        "11:21 warning missing-resource",
        "12:16 warning missing-resource",
        "13:13 warning unknown-tag",
        "13:36 warning unknown-tag",
        "14:2 warning unsupported",
        "15:19 warning wrong-kind",
    ];
    assert_eq!(found, expected, "{faults}");
    for name in ["pair", "kdColor", "Spotlight"] {
        assert!(faults.iter().any(|it| it.help() == Some(&format!("did you mean `{name}`?"))), "{name}");
    }
    assert_eq!(nodes(package.unwrap().get().unwrap(), "Model", &["id", "modelResourceId"]), ["a odd"]);
}

#[test]
fn bad_numbers_and_unreadable_meshes_are_errors() {
    let lines =
        ["<Mesh name='m' fileName='absent.x'/><Entity shadedMesh='m'/>", "<FreeCamera position.x='1,5' fov='60'/>"];
    let faults = setting().load(level(&lines)).1;
    assert_eq!(summary(&faults), ["3:35 error bad-value", "3:25 error bad-value", "2:26 error unreadable-file"]);
    assert_eq!(faults[0].help(), Some("for 60 degrees, write 1.047"));
    let itself = setting().only_fault("<level><Mesh name='m' fileName='main'/></level>");
    assert_eq!(itself.code(), Code::CYCLE);
}

#[test]
fn old_encodings_are_read() {
    let text = level(&["<Entity name='hajó\u{151}' shadedMesh='pair'/>"]);
    let wide: Vec<_> = "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let narrow: Vec<_> = text.chars().map(|c| if c == '\u{151}' { 0xF5 } else { c as u8 }).collect();
    let declared = |name| [format!("<?xml version='1.0' encoding='{name}'?>").as_bytes(), &narrow].concat();
    for (bytes, name) in [(wide, "hajóő"), (declared("ISO-8859-2"), "hajóő"), (declared("ISO-8859-1"), "hajóõ")] {
        assert_eq!(nodes(&setting().faultless(bytes), "Model", &["id"]), [name]);
    }
    let undeclared = setting().only_fault(narrow);
    assert!(undeclared.help().is_some_and(|help| help.contains("encoding=")), "{undeclared}");
}

#[test]
fn slips_are_mended_with_a_warning_but_a_file_that_is_cut_short_is_refused() {
    let text = level(&[
        "<!-- ---- ships ---- -->",
        "<Spotlight focus=0>",
        "<Group><Entity name='R&D'shadedMesh='pair' p0=2/>",
        "<Entity shadedMesh='pair' p0='3' p0='4'></GROUP>",
    ]);
    let (package, faults) = setting().load(&text);
    let lines = faults.iter().map(|it| (it.code(), it.location().unwrap().line_and_column().unwrap().0));
    assert!(lines.eq([2, 3, 3, 4, 4, 4, 5, 5].map(|line| (Code::BAD_XML, line))), "{faults}");
    assert_eq!(nodes(package.unwrap().get().unwrap(), "Model", &["id", "posX"]), ["R_D 2", "- 3"]);

    assert!(setting().load("<?a <!-- ?><level name=c-- >--></level>").0.is_some());
    assert!(setting().load("<?xml encoding='x' <!-- -- --> ?><level/>").1.has_errors());

    let whole = level(&["<Group><Entity shadedMesh='pair'/></Group>"]);
    for length in "<level>".len()..whole.len() {
        let (package, faults) = setting().load(&whole[..length]);
        assert!(package.is_none() && faults.has_errors(), "{length}");
    }
}

#[test]
fn limits_hold() {
    let faults = setting().load(level(&["<Spotlight/>"; 10])).1;
    assert_eq!(summary(&faults), ["10:2 warning limit"]);

    let mut small = setting();
    small.limits.decoded_bytes = 1 << 16;
    let roles: String = (0..100).map(|role| format!("<Role name='{role}'><Material/></Role>")).collect();
    assert_eq!(
        small.only_fault(level(&["<ShadedMesh name='it' mesh='pair'>", &roles, "</ShadedMesh>"])).code(),
        Code::LIMIT
    );
}

#[test]
fn a_level_in_a_package_does_not_see_the_folder_above_that() {
    let inner = "<Package id='inner'><Resource id='it' fileName='level.xml'/></Package>";
    let setting = setting().with("inner/level.xml", level(&[])).with("inner/package.xml", inner);
    let outer = |file| package_xml(&[&format!("<Resource id='it' fileName='inner/{file}'/>")]);
    assert_eq!(entry::<Model>(&setting.faultless(outer("level.xml")), "it:pair").triangle_count(), 2);
    assert_eq!(setting.only_fault(outer("package.xml")).code(), Code::UNREADABLE_FILE);
}

#[test]
fn damage_is_survived() {
    survives_damage(
        br#"<?xml version="1.0"?><level><!-- a --><Group><Entity name="a&amp;b" p0="1"/></Group>
            <FreeCamera position="1 2 3" fov="1"/><Spotlight name="x" dir.y="-1" focus="2"></Spotlight></level>"#,
    );
}
