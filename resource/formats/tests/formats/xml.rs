use kulisse_resource::{Code, Element, GraphDescription, Location, Severity};

use crate::support::*;

const GRAPH: &str = r#"<?xml version="1.0" encoding="utf-8"?>
<!-- <Not::A::Tag> -->
<Graph xmlns="http://murlengine.com" xmlns:xsi="x" xsi:type="y" size="2">
  <Murl::Graph::View label="größe::&#10;&lt;a::b>" controller.timeScale='3'><Leaf/></Murl::Graph::View>
  <Sibling ><!-- nothing --></Sibling>
</Graph>"#;

fn outline(element: Element<'_>) -> String {
    let attributes: String = element.attributes().map(|it| format!(" {}={}", it.name(), it.value())).collect();
    format!("({}{attributes}{})", element.tag(), element.children().map(outline).collect::<String>())
}

fn place(location: Option<Location>) -> (usize, usize) {
    location.unwrap().line_and_column().unwrap()
}

#[test]
fn a_graph_reads_the_same_however_it_was_saved() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{GRAPH}").encode_utf16().flat_map(bytes).collect();
    let files: [(Vec<u8>, usize); 6] = [
        (GRAPH.into(), 4),
        (format!("\u{feff}{GRAPH}").into(), 4),
        (GRAPH.replace('\n', "\r\n").into(), 4),
        (format!("\u{feff}\n \r\n{GRAPH}\n\n").into(), 6),
        (utf16(u16::to_le_bytes), 4),
        (utf16(u16::to_be_bytes), 4),
    ];
    for (file, line) in files {
        let graph = faultless::<GraphDescription>(file);
        let expected = "(Graph size=2(Murl::Graph::View label=größe::\n<a::b> controller.timeScale=3(Leaf))(Sibling))";
        assert_eq!(outline(graph.root()), expected);
        let view = graph.element(1).unwrap();
        let scale = view.attribute("controller.timeScale").unwrap();
        let places = [view.location(), scale.name_location(), scale.value_location()].map(place);
        assert_eq!(places, [(line, 4), (line, 52), (line, 74)]);
    }
}

#[test]
fn a_syntax_error_has_its_place_and_the_true_names() {
    for (line, column, words) in [
        ("<A::B></A::C>", 9, "expected </A::B>, found </A::C>"),
        ("<A::B ö='1' ö='2'/>", 13, "`ö` is given twice"),
        ("<A::B a=1/>", 9, "expected a quote, found `1`"),
        ("<A a='1'b='2'/>", 9, "expected a space"),
        ("<A a='1/><B/>", 10, "runs into `<`"),
        ("<A a='1' <B/>", 10, "lacks its `>`"),
        ("<A a='x & y'/>", 9, "no valid reference"),
        ("<A a='&nbsp;'/>", 7, "`&nbsp;` is not defined"),
        ("<A:B/>", 2, "`A:`"),
        ("<!-- a -- b -->", 1, "cannot hold `--`"),
        ("</Graph><Graph>", 9, "one root element"),
        ("<?xml version='1.0'?>", 1, "must come first"),
    ] {
        let error = only_fault(format!("\n<Graph>\n{line}\n</Graph>"));
        assert_eq!((error.code(), place(error.location().cloned())), (Code::BAD_XML, (3, column)), "{error}");
        assert!(error.message().contains(words), "{error}");
    }
    assert_eq!(place(only_fault("<!-- -->\n<!DOCTYPE Graph>\n<Graph/>").location().cloned()), (2, 1));
}

#[test]
fn an_unclosed_element_is_traced_to_its_opening() {
    for ending in ["</Graph>", "", "<Leaf a='"] {
        let error = only_fault(format!("<Graph>\n  <A::B c='/>'>\n<Done></Done><Leaf/>\n{ending}"));
        let expected = if ending.starts_with("<Leaf") { (4, 2) } else { (2, 4) };
        assert_eq!(place(error.notes().next().map(|(location, _)| location.clone())), expected, "{error}");
    }
}

#[test]
fn every_truncation_is_a_located_error() {
    for (length, _) in GRAPH.char_indices().skip(1) {
        let error = only_fault(&GRAPH[..length]);
        assert!(
            error.severity() == Severity::Error && error.location().unwrap().line_and_column().is_some(),
            "{error}"
        );
    }
    survives_damage(GRAPH.as_bytes());
}

#[test]
fn an_unknown_root_gets_a_suggestion() {
    let error = only_fault("<graph/>");
    assert_eq!((error.code(), error.help()), (Code::UNKNOWN_TAG, Some("did you mean `Graph`?")));
}

#[test]
fn stray_text_is_a_warning() {
    let (graph, diagnostics) = Setting::default().load("<Graph>\n  <A/>>\n  Transform/>\n<B><![CDATA[x]]></B></Graph>");
    assert_eq!(summary(&diagnostics), ["2:7 warning bad-xml", "4:4 warning bad-xml"]);
    assert_eq!(outline(graph.unwrap().get::<GraphDescription>().unwrap().root()), "(Graph(A)(B))");
}

#[test]
fn nesting_and_size_are_limited_and_need_no_stack() {
    let nested = |depth| format!("<Graph>{}{}</Graph>", "<A>".repeat(depth), "</A>".repeat(depth));
    let mut setting = Setting::default();
    setting.limits.nesting = 100_000;
    assert_eq!(setting.faultless::<GraphDescription>(nested(100_000)).root().descendants(), 100_000);
    assert_eq!(summary(&[setting.only_fault(nested(100_001))]), ["1:300009 error limit"]);

    let flat = |count| format!("<Graph>{}</Graph>", "\n<A/>".repeat(count));
    setting.limits.nodes = 3;
    setting.faultless::<GraphDescription>(flat(3));
    assert_eq!(summary(&[setting.only_fault(flat(4))]), ["5:2 error limit"]);
    assert_eq!(setting.only_fault(flat(10_000)).code(), Code::LIMIT);
}

#[test]
fn an_element_has_at_most_1024_attributes() {
    let graph = |count: usize| {
        format!("<Graph>\n<A{}/></Graph>", (0..count).map(|number| format!(" a{number}='\"'")).collect::<String>())
    };
    assert_eq!(faultless::<GraphDescription>(graph(1024)).element(1).unwrap().attributes().count(), 1024);
    assert_eq!(summary(&[only_fault(graph(1025))]), ["2:2 error limit"]);
}

#[test]
fn a_file_declares_at_most_64_prefixes_however_often() {
    let graph = |count: usize| {
        let declarations: String = (0..count).map(|number| format!("<A xmlns:p{number}='u'/>\n")).collect();
        format!("<Graph>\n{}</Graph>", declarations.repeat(2))
    };
    assert!(faultless::<GraphDescription>(graph(64)).element(128).is_some());
    assert_eq!(summary(&[only_fault(graph(65))]), ["66:10 error limit"]);
}

#[test]
fn real_formats_that_are_not_read_are_refused_by_name() {
    let files: [(&[u8], &str); 3] =
        [(b"MURL\0\0\0\0MESH", "mesh (.murl)"), (b"MURL\0\0\0\0IMGS", "image (.murl)"), (b"wOF2\0", "WOFF")];
    for (file, name) in files {
        let error = only_fault(file);
        assert!(error.code() == Code::UNSUPPORTED && error.message().contains(name), "{error}");
    }
    assert_eq!(only_fault("BMX is a sport, not a bitmap").code(), Code::UNKNOWN_FORMAT);
}
