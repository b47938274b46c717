use std::sync::Arc;

use kulisse_resource::{Binary, Code, Diagnostics, Library, Package, Text};

use crate::support::*;

fn setting() -> Setting {
    Setting::default()
        .with("menu.xml", "<Graph/>")
        .with("broken.xml", "<Graph>\n<A></Graph>")
        .with("gfx/logo.txt", include_bytes!("images/interlaced.png"))
        .with("notes", "plain words")
        .with(
            "common.murlres/package.xml",
            "<Package id='common'><Text id='ok' value='OK'/><Instance graphResourceId='g'/></Package>",
        )
        .with("nosy/package.xml", "<Package id='nosy'><Resource id='a' fileName='../menu.xml'/></Package>")
        .with("loop/package.xml", "<Package id='loop'><Package id='again' fileName='.'/></Package>")
}

fn load(lines: &[&str]) -> (Arc<Package>, Diagnostics) {
    let (package, diagnostics) = setting().load(package_xml(lines));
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
        "<Resource id='a' fileName='mneu.xml'/>",
        "<Resource id='b' fileName='../outside'/>",
        "<Resource id='c' fileName='broken.xml'/>",
        "<Resource id='d' fileName='notes'/>",
        "<Resource id='e' fileName='menu.xml' type='AUDIO'/>",
        "<Resource id='f'/>",
        "<Resource id='g' fileName='nowhere:/a.png'/>",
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
        "8:28 error unreadable-file",
        "test:/main error cycle",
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
    assert_eq!(summary(&diagnostics), bad.chain(["7:11 warning duplicate-id".into()]).collect::<Vec<_>>());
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
fn sub_packages_come_from_files_or_stand_inline() {
    let (package, diagnostics) = load(&[
        "<Instance graphResourceId='first'/>",
        "<Package id='common' fileName='common'/>",
        "<Package id='inner'><Package id='core'><Text id='deep' value='down'/></Package><Instance graphResourceId='h'/></Package>",
        "<Package id='other' fileName='never-opened' includeForLanguages='GERMAN'/>",
        "<Instance graphResourceId='last'/>",
    ]);
    assert!(diagnostics.is_empty(), "{diagnostics}");
    let mut order = Vec::new();
    package.for_each_instance(|id, _, one| {
        order.push(format!("{id} {}", one.attribute("graphResourceId").unwrap().value()))
    });
    assert_eq!(order, ["ui first", "ui:common g", "ui:inner h", "ui last"]);

    let mut library = Library::new();
    library.add_package(&package).unwrap();
    let value = |id, from| library.get(library.find_in::<Text>(id, from).unwrap()).unwrap().as_str();
    for (id, from) in [("/ui/inner/core/deep", ""), ("ui:inner:core:deep", "else"), ("core/deep", "ui:inner")] {
        assert_eq!(value(id, from), "down");
    }
    assert_eq!(
        [value("../common/ok", "ui:inner"), value("common:ok", "ui:common"), value("common:ok", "ui:inner:core")],
        ["OK"; 3]
    );
}

#[test]
fn a_sub_package_stays_in_its_folder_and_cannot_hold_itself() {
    let (_, diagnostics) = load(&[
        "<Package id='a' fileName='nosy'/>",
        "<Package id='b' fileName='loop'/>",
        "<Package id='c' fileName='menu.xml'/>",
    ]);
    let expected =
        ["test:/nosy/package.xml:1:47 error bad-path", "test:/loop/package.xml error cycle", "4:27 error wrong-kind"];
    assert_eq!(summary(&diagnostics), expected);
    assert_eq!(diagnostics[0].message(), "`../menu.xml` leads out of its package");
}

#[test]
fn packages_that_multiply_each_other_meet_a_limit() {
    let level = |next| {
        format!("<Package id='p'><Package id='a' fileName='{next}'/><Package id='b' fileName='{next}'/></Package>")
    };
    let mut setting =
        (1..30).fold(Setting::default(), |setting, index| setting.with(&index.to_string(), level(index + 1)));
    setting = setting.with("30", "<Package id='p'/>");
    setting.limits.files = 2000;
    let diagnostics = setting.load(level(1)).1;
    assert!(diagnostics.has_errors() && diagnostics.iter().all(|fault| fault.code() == Code::LIMIT), "{diagnostics}");

    let nested = format!("<Package id='p'>{}{}</Package>", "<Package id='q'>".repeat(1000), "</Package>".repeat(1000));
    assert_eq!(only_fault(nested).code(), Code::LIMIT);
}

#[test]
fn what_has_no_effect_says_so() {
    let (package, diagnostics) = load(&[
        "<Resource id='a' fileName='menu.xml' enableCompression='yes' enableEncryption='yes'/>",
        "<Resource id='b' fileName='menu.xml' matteColor='0h'/>",
        "<Instance scriptResourceId='a'/>",
    ]);
    assert_eq!(
        summary(&diagnostics),
        ["4:11 warning unsupported", "2:62 warning unsupported", "3:38 warning bad-value"]
    );
    assert_eq!(package.instances().root().descendants(), 0);
}

#[test]
fn a_text_in_an_old_code_page_warns_and_a_comment_does_not() {
    let file = b"<Package id='ui'><!-- \xE4 -->\n<Text id='a' value='Gr\xFC\xDFe'/></Package>";
    assert_eq!(summary(&[only_fault(file)]), ["2:21 warning bad-xml"]);
}
