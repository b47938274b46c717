use std::sync::mpsc;

use kulisse_formats::write_config;
use kulisse_resource::config::{Config, ConfigNode, Hint};
use kulisse_resource::vfs::VirtualPath;
use kulisse_resource::{Code, Color};

use crate::support::*;

const FILE: &str = r#"<?xml version="1.0"?>
<!-- Settings -->
<Studio value="" version="0.01 ">
    <config name='Open/Close' value='TRUE'/>   <!-- by hand -->
    <config name="Space" value="2"/>
    <config name="Pen" value="" version="0.01A">
        <config name="Width" value="27"/>
        <config name="Ink" value="(1.000,0.000,0.024,1.000)"/>
        <config name="Paper" value="image:sheets/Rough Grey.dds"/>
    </config>
    <config name="Plug-in" value="a &amp; b"/>
</Studio>
"#;

fn declared() -> Config {
    let pen = ConfigNode::group("Pen", "0.01A")
        .with_child(ConfigNode::new("Width", 4).with_hint(Hint::whole_number(1.0..=64.0)))
        .with_child(ConfigNode::new("Ink", Color::BLACK));
    let space = ConfigNode::text("Space", "Local").with_hint(Hint::index(&["Local", "Parent", "World"]));
    Config::new(
        ConfigNode::group("Studio", "0.01 ")
            .with_child(ConfigNode::new("Open/Close", false))
            .with_child(space)
            .with_child(pen),
    )
}

fn filled(file: &str) -> (Config, Vec<String>) {
    let mut config = declared();
    let warnings = config.fill_from(&faultless::<Config>(file)).unwrap();
    (config, summary(&warnings))
}

fn saved(config: &Config) -> String {
    let mut file = Vec::new();
    write_config(config, &mut file).unwrap();
    String::from_utf8(file).unwrap()
}

#[test]
fn values_are_read_by_their_types() {
    let config = faultless::<Config>(FILE);
    assert_eq!((config.root().name(), config.node(&["Pen"]).unwrap().version()), ("Studio", Some("0.01A")));
    assert_eq!(
        (config.get(&["Open/Close"]), config.get(&["Pen", "Width"]), config.choice(&["Space"])),
        (Ok(true), Ok(27_u32), Ok(2))
    );
    assert_eq!(config.get(&["Pen", "Ink"]), Ok(Color::rgb(1.0, 0.0, 0.024)));
    assert_eq!(config.get::<VirtualPath>(&["Pen", "Paper"]).unwrap().to_string(), "image:/sheets/Rough Grey.dds");
    let refusal = |path| config.get::<f32>(path).unwrap_err().to_string();
    assert_eq!(refusal(&["Pen", "Widht"]), "there is no setting `Pen > Widht`; did you mean `Width`?");
    assert!(refusal(&["Plug-in"]).starts_with("bad value for `Plug-in`: expected a finite number"));
}

#[test]
fn saving_changes_only_what_was_set() {
    for file in [FILE.to_owned(), FILE.replace('\n', "\r\n")] {
        let (mut config, warnings) = filled(&file);
        assert_eq!(
            (saved(&faultless::<Config>(&file)), saved(&config), warnings),
            (file.clone(), file.clone(), vec![])
        );
        config.set_text(&["Space"], "parent").unwrap();
        config.set(&["Pen", "Ink"], Color::rgba(0.25, 0.5, 1.0, 1.0)).unwrap();
        let expected = file.replace(r#""2""#, r#""1""#).replace("1.000,0.000,0.024,1.000", "0.250,0.500,1.000,1.000");
        assert_eq!(saved(&config), expected);
    }
}

#[test]
fn any_text_survives_and_only_persistent_nodes_are_added() {
    let awkward = " <a> & \"b\"\t'c'\r\nö ";
    let mut config = Config::clone(&faultless::<Config>("<bladeconfig><configentry name='A'/></bladeconfig>"));
    config.set_text(&["A"], awkward).unwrap();
    config.add(&["A"], ConfigNode::group(awkward, "0.02 ").with_child(ConfigNode::new("Deep", 0.1_f32))).unwrap();
    config.add(&[], ConfigNode::new("Cursor", 1).transient()).unwrap();
    assert!(config.set_text(&["A"], "\u{7}").is_err());

    let (file, read) = (saved(&config), faultless::<Config>(saved(&config)));
    assert_eq!((read.get(&["A"]), read.get(&["A", awkward, "Deep"])), (Ok(awkward.to_owned()), Ok(0.1_f32)));
    assert_eq!((read.root().children().len(), file.matches("<configentry ").count()), (1, 3));
    assert!(write_config(&Config::new(ConfigNode::group("No name", "0.01 ")), Vec::new()).is_err());
}

#[test]
fn a_declaration_gives_the_defaults_and_a_file_of_its_own() {
    let expected = r#"<?xml version="1.0" encoding="UTF-8"?>
<Studio value="" version="0.01 ">
  <config name="Open/Close" value="FALSE"/>
  <config name="Space" value="0"/>
  <config name="Pen" value="" version="0.01A">
    <config name="Width" value="4"/>
    <config name="Ink" value="(0.000,0.000,0.000,1.000)"/>
  </config>
</Studio>
"#;
    assert_eq!(saved(&declared()), expected);
    let (sparse, _) = filled("<Studio version='0.01 '><config name='Space' value='World'/></Studio>");
    assert_eq!(
        (sparse.choice(&["Space"]), sparse.get(&["Pen", "Width"]), sparse.node(&["Plug-in"]).is_err()),
        (Ok(2), Ok(4), true)
    );
    assert_eq!(declared().fill_from(&faultless::<Config>("<Other value=''/>")).unwrap_err().code(), Code::WRONG_KIND);
}

#[test]
fn what_the_program_cannot_use_is_passed_over_but_stays_in_the_file() {
    let file = FILE.replace("\"27\"", "\"99\"");
    let (mut config, warnings) = filled(&file);
    assert_eq!(
        (config.get(&["Pen", "Width"]), warnings, saved(&config)),
        (Ok(4), vec!["7:10 warning bad-value".into()], file)
    );
    config.reset(&["Pen", "Width"]).unwrap();
    assert_eq!(saved(&config), FILE.replace("\"27\"", "\"4\""));

    let (config, warnings) = filled(&FILE.replace("0.01A", "0.07 "));
    assert_eq!((config.get(&["Pen", "Width"]), warnings), (Ok(4), vec!["6:6 warning bad-value".into()]));
    let read = faultless::<Config>(saved(&config));
    assert_eq!((read.get(&["Pen", "Width"]), read.get(&["Pen", "unread version 0.07", "Width"])), (Ok(4), Ok(27)));
    assert_eq!(saved(&filled(&saved(&config)).0), saved(&config));
}

#[test]
fn an_earlier_version_has_its_own_children_and_is_saved_as_the_newest() {
    let root = ConfigNode::group("Studio", "0.02 ").with_earlier_version("0.01 ", &["Space"]);
    let mut config =
        Config::new(root.with_child(ConfigNode::new("Space", 0)).with_child(ConfigNode::new("Open/Close", false)));
    assert!(config.fill_from(&faultless::<Config>(FILE)).unwrap().is_empty());
    assert_eq!((config.get(&["Space"]), config.get(&["Open/Close"])), (Ok(2), Ok(false)));
    assert_eq!(saved(&config), FILE.replace("0.01 ", "0.02 ").replace("value='TRUE'", "value=\"FALSE\""));
}

#[test]
fn listeners_hear_each_valid_change_below_their_node() {
    let (mut config, (sender, heard)) = (declared(), mpsc::channel());
    let listener =
        config.listen(&["Pen"], move |path, node| sender.send(format!("{}={}", path.join("."), node.value())).unwrap());
    config.fill_from(&faultless::<Config>(FILE)).unwrap();
    for width in [27.0, 65.0, 1.5, 30.0] {
        assert_eq!(config.set(&["Pen", "Width"], width).is_ok(), width == 27.0 || width == 30.0);
    }
    config.set(&["Open/Close"], false).unwrap();
    config.stop_listening(listener);
    config.reset(&["Pen", "Width"]).unwrap();
    assert_eq!(
        heard.try_iter().collect::<Vec<_>>(),
        ["Pen.Width=27", "Pen.Ink=(1.000,0.000,0.024,1.000)", "Pen.Width=30"]
    );
}

#[test]
fn a_config_is_limited_in_depth_and_survives_damage() {
    let deep = format!("<Deep>{}{}</Deep>", "<config name='a'>".repeat(2000), "</config>".repeat(2000));
    assert_eq!(only_fault(deep).code(), Code::LIMIT);
    survives_damage(FILE.as_bytes());
}

#[test]
fn an_old_code_page_is_refused_rather_than_mangled() {
    assert_eq!(summary(&[only_fault(b"<A>\n<config name='Gr\xF6\xDFe'/></A>")]), ["2:17 error bad-xml"]);
}

#[test]
fn a_declared_code_page_is_saved_as_utf_8() {
    let file = b"<?xml version='1.0' encoding='ISO-8859-1'?>\n<A><config name='Gr\xF6\xDFe' value='1'/></A>";
    let mut config = Config::new(ConfigNode::text("A", "").with_child(ConfigNode::new("Größe", 0)));
    config.fill_from(&faultless::<Config>(file)).unwrap();
    config.set(&["Größe"], 2).unwrap();
    let expected = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<A><config name='Größe' value=\"2\"/></A>";
    assert_eq!(saved(&config), expected);
}

#[test]
fn a_value_with_a_decimal_comma_keeps_its_default_and_is_named() {
    let mut config = Config::new(ConfigNode::text("A", "").with_child(ConfigNode::new("Gain", 1.0_f32)));
    let warnings = config.fill_from(&faultless::<Config>("<A><config name='Gain' value='0,5'/></A>")).unwrap();
    assert!(warnings[0].help().is_some_and(|help| help.contains("decimal comma")), "{warnings}");
    assert_eq!(config.get(&["Gain"]), Ok(1.0_f32));
}
