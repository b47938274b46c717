//! `kulisse schema`, judged by xmllint.

use std::process::Command;

use crate::support::*;

fn desk_with_schema() -> Desk {
    let desk = Desk::new();
    desk.write("kulisse.xsd", &desk.run("schema").succeeds_quietly().stdout);
    desk
}

/// Whether xmllint accepts each of the files.
fn accepted(desk: &Desk, files: &[String]) -> Vec<bool> {
    let mut xmllint = Command::new("xmllint");
    xmllint.args(["--noout", "--nonet", "--schema", "kulisse.xsd"]).args(files).current_dir(desk.path(""));
    let said = Run::from(xmllint.output().expect("xmllint is needed")).stderr;
    let verdict = |file: &String| {
        let [passes, fails] = ["validates", "fails to validate"].map(|end| said.contains(&format!("{file} {end}\n")));
        assert_ne!(passes, fails, "{file}\n{said}");
        passes
    };
    files.iter().map(verdict).collect()
}

#[test]
fn it_takes_all_xml_in_the_assets() {
    let (mut files, mut folders) = (Vec::new(), vec![format!("{EXAMPLES}/..").into()]);
    while let Some(folder) = folders.pop() {
        for path in std::fs::read_dir::<std::path::PathBuf>(folder).unwrap().map(|entry| entry.unwrap().path()) {
            files.extend(path.extension().filter(|ending| *ending == "xml").map(|_| path.display().to_string()));
            folders.extend(path.is_dir().then_some(path));
        }
    }
    assert!(files.len() > 30);
    let refused = accepted(&desk_with_schema(), &files).into_iter().zip(files).filter(|(passes, _)| !passes);
    assert_eq!(refused.collect::<Vec<_>>(), []);
}

#[test]
fn it_agrees_with_the_loader() {
    let node = |attributes: &str| format!(r#"<Graph n="1"><Node active="no"><Transform {attributes}/></Node></Graph>"#);
    let light = |attributes: &str| format!("<Graph><Light {attributes}/></Graph>");
    let key = |key: &str| format!("<Animation><Clip name='a'>{key}</Clip></Animation>");
    let package = |entry: &str| format!("<Package id='p'>{entry}</Package>");
    let hint = r#"xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="kulisse.xsd""#;
    let sound = [
        node(r#"posX=" -1.5e-3 " posY=".5" posZ="+2." angleX="90 DEG" angleY="1.5r" angleZ="""#),
        node(r#"posX="{n * 2}" angleX="{n}deg" visible="{n > 0}" rotationOrder="{n ? 'XYZ' : 'ZYX'}""#),
        node(r#"visible="OFF" paused="2" rotationOrder="xyz" anchor="UNDEFINED" swapped="yes" ww="1""#),
        node(r#"controller.animationKeys="position, ROTATION" controller.responseGroupMask="FFh""#),
        node(
            r#"controller.timelineUnits="(none)" controller.responseGroupMask="0x1F" includeForLanguages="GERMAN, FRENCH""#,
        ),
        node(r#"controller.timelineUnit.0="3" controller.timelineUnit.1="4""#),
        light(r#"diffuseColor="FF8000h" ambientColor="1f, 0.5,128i , 80h" specularColor="80ff8000""#),
        "<Graph><Template id='t' size='2' margin='wide'><Node/></Template><Instance templateId='t' any='1'/></Graph>"
            .into(),
        format!("<?xml-model href='kulisse.xsd'?>\n<Graph {hint}/>"),
        format!("<?xml version='1.0'?>\n<?xml-model href='kulisse.xsd'?>\n<Animation {hint}/>"),
        format!("<Package id='p' {hint}><Text id='t' value='x' excludeForCondition='no'>\n</Text></Package>"),
        package("<Package id='inner'><Resource id='r' fileName='kulisse.xsd' type='binary'/></Package>"),
        key("<RotationXKey value='3deg' interpolation='hermite_ease_in'/><DiffuseColorKey color='0,0,0'/>"),
    ];
    let faulty = [
        node(r#"posx="1""#),
        node(r#"posX="1,5""#),
        node(r#"angleX="90 degrees""#),
        node(r#"visible="maybe""#),
        node(r#"rotationOrder="XXZ""#),
        node(r#"controller.animationKeys="POSITION, TURN""#),
        light(r#"diffuseColor="orange""#),
        light(r#"diffuseColor="1, 0""#),
        "<Graph><Transfrom/></Graph>".into(),
        "<Graph><Camera/></Graph>".into(),
        package("<Resource id='r'/>"),
        package("<Transform/>"),
        package("<Text id='t'><Text id='u'/></Text>"),
        key("<AlphaKey time='1'/>"),
        key("<PositionKey interpolation='BOUNCY'/>"),
        key("<ScaleKey/>"),
    ];

    let (desk, texts) = (desk_with_schema(), [&sound[..], &faulty].concat());
    let names: Vec<_> = (0..texts.len()).map(|number| format!("case{number:02}.xml")).collect();
    names.iter().zip(&texts).for_each(|(name, text)| _ = desk.write(name, text));
    let checked = desk.run(&format!("check --each {} --json", names.join(" "))).json();
    for (number, (text, passes)) in texts.iter().zip(accepted(&desk, &names)).enumerate() {
        let is_sound = number < sound.len();
        assert_eq!((passes, checked[number]["status"] == "ok"), (is_sound, is_sound), "{text}\n{}", checked[number]);
    }
}

#[test]
fn it_has_documentation_and_words_to_offer() {
    let schema = Desk::new().run("schema").stdout;
    for part in
        [">Moves and turns its subtree.<", ">Translation along X. Default: `0`.<", r#"enumeration value="DIRECTIONAL""#]
    {
        assert!(schema.contains(part), "{part}");
    }
    let mut declarations =
        schema.lines().filter(|line| line.contains("<xs:element ") || line.contains("<xs:attribute "));
    assert_eq!(declarations.find(|line| !line.contains("<xs:documentation>")), None);
}
