use std::sync::Arc;

use kulisse_resource::{Binary, Diagnostics, Package, Text};

use crate::support::*;

fn setting() -> Setting {
    let neighbours: [(_, &[u8]); 5] = [
        ("menu.xml", b"<Graph/>"),
        ("broken.xml", b"<Graph>\n<A></Graph>"),
        ("gfx/logo.txt", include_bytes!("images/interlaced.png")),
        ("notes", b"plain words"),
        ("inner.xml", b"<Package id='inner'/>"),
    ];
    Setting { neighbours: neighbours.into(), ..Setting::default() }
}

/// The first of `lines` is line 2 of the file.
fn load(lines: &[&str]) -> (Arc<Package>, Diagnostics) {
    let (package, diagnostics) = setting().load(format!("<Package id='ui'>\n{}\n</Package>", lines.join("\n")));
    (package.unwrap().share().unwrap(), diagnostics)
}

fn kinds(package: &Package) -> Vec<(&str, &str)> {
    let entries = package.entries().iter();
    entries.map(|entry| (entry.id.as_str(), entry.resource.as_ref().map_or("none", |it| it.kind()))).collect()
}

fn text(package: &Package, index: usize) -> &str {
    package.entries()[index].resource.as_ref().unwrap().get::<Text>().unwrap().as_str()
}

#[test]
fn contents_decide_the_type_unless_it_is_binary() {
    let (package, diagnostics) = load(&[
        r"<Resource id='logo' fileName='gfx\logo.txt' type='image'/>",
        "<Resource id='menu' fileName='menu.xml' type='DEFAULT'/>",
        "<Resource id='raw' fileName='menu.xml' type='BINARY'/>",
        "<Text id='title' value='Fish &amp; Chips'/>",
        "<Text id='blank'/>",
    ]);
    assert!(diagnostics.is_empty(), "{diagnostics}");
    assert_eq!(package.id(), "ui");
    let expected = [("logo", "image"), ("menu", "graph"), ("raw", "binary"), ("title", "text"), ("blank", "text")];
    assert_eq!(kinds(&package), expected);
    let raw = &package.entries()[2];
    assert_eq!(&**raw.resource.as_ref().unwrap().get::<Binary>().unwrap().bytes(), b"<Graph/>");
    assert_eq!((raw.file.as_deref(), text(&package, 3), text(&package, 4)), (Some("menu.xml"), "Fish & Chips", ""));
}

#[test]
fn instances_keep_their_attributes_and_places() {
    let (package, _) = load(&["<Instance graphResourceId='a'/>", "<Instance graphResourceId='b' size='2'/>"]);
    let root = package.instances().root();
    assert_eq!(root.location().unwrap().line_and_column(), Some((1, 2)));
    assert_eq!(root.children().map(|instance| instance.tag()).collect::<Vec<_>>(), ["Instance"; 2]);
    let size = root.children().last().unwrap().attribute("size").unwrap();
    assert_eq!((size.value(), size.value_location().unwrap().line_and_column()), ("2", Some((3, 37))));
}

#[test]
fn every_failing_resource_is_reported_and_stays_listed() {
    let (package, diagnostics) = load(&[
        "<Resource id='a' fileName='Menu.xml'/>",
        "<Resource id='b' fileName='../outside'/>",
        "<Resource id='c' fileName='broken.xml'/>",
        "<Resource id='d' fileName='notes'/>",
        "<Resource id='e' fileName='menu.xml' type='AUDIO'/>",
        "<Resource id='f'/>",
        "<Resource id='g' fileName='inner.xml'/>",
        "<Resource id='h' fileName='main'/>",
        "<Resource id='i' fileName=''/>",
        "<Resource id='j' fileName='menu.xml' type='GRAF'/>",
    ]);
    let expected = [
        "2:28 error unreadable-file",
        "3:28 error bad-path",
        "test:/broken.xml:2:6 error bad-xml",
        "test:/notes error unknown-format",
        "6:44 error wrong-kind",
        "7:2 error missing-attribute",
        "8:28 error unsupported",
        "9:28 error unsupported",
        "10:28 error bad-path",
        "11:44 error bad-value",
    ];
    assert_eq!(summary(&diagnostics), expected);
    assert_eq!(diagnostics[0].help(), Some("did you mean `menu.xml`?"));
    assert_eq!(diagnostics[2].notes().last().unwrap().0.to_string(), "test:/main:4:28");
    let found: Vec<_> = kinds(&package).into_iter().map(|(_, kind)| kind).collect();
    assert_eq!(found, [&["none"; 9][..], &["graph"]].concat());
}

#[test]
fn an_id_must_be_findable_and_unique() {
    let ids = ["", "a:b", "a/b", "..", "same", " same"].map(|id| format!("<Text id='{id}'/>"));
    let (package, diagnostics) = load(&ids.each_ref().map(String::as_str));
    let bad = (2..6).map(|line| format!("{line}:11 error bad-value"));
    assert_eq!(summary(&diagnostics), bad.chain(["7:11 error duplicate-id".into()]).collect::<Vec<_>>());
    assert_eq!(diagnostics[4].notes().next().unwrap().0.line_and_column(), Some((6, 11)));
    assert_eq!(kinds(&package), [("same", "text")]);
    assert_eq!(summary(&[only_fault("<Package/>")]), ["1:2 error missing-attribute"]);
}

#[test]
fn typos_get_suggestions() {
    let (_, diagnostics) = load(&["<Resouce/>", "<Text id='a' Value='b' includeForLanguage='GERMAN'><Text/></Text>"]);
    let helps: Vec<_> = diagnostics.iter().filter_map(|diagnostic| diagnostic.help()).collect();
    assert_eq!(helps, ["Resource", "value", "includeForLanguages"].map(|name| format!("did you mean `{name}`?")));
    assert_eq!(summary(&diagnostics[3..]), ["3:53 warning unknown-tag"]);
}

#[test]
fn of_conditional_entries_the_fallback_is_taken_or_else_the_first() {
    let (package, diagnostics) = load(&[
        "<Resource includeForGpus='POWERVR' id='a' fileName='never-opened.pvr'/>",
        "<Resource matteColor='0h' outputPixelFormat='R8_G8_B8' id='a' fileName='gfx/logo.txt'/>",
        "<Text includeForLanguages='GERMAN' id='b' value='Fisch'/>",
        "<Text excludeForLanguages='GERMAN' id='b' value='Fish'/>",
        "<Package id='inner'/>",
    ]);
    let warnings = ["2:11", "3:11", "3:27", "4:7", "5:7"].map(|place| format!("{place} warning unsupported"));
    assert_eq!(summary(&diagnostics), [&warnings[..], &["6:2 error unsupported".into()]].concat());
    assert_eq!((kinds(&package), text(&package, 1)), (vec![("a", "image"), ("b", "text")], "Fisch"));
}
