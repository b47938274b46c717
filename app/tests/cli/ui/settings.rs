//! Settings and their file.

use std::fs;

use kulisse::resource::Severity;
use kulisse::resource::config::{Config, ConfigNode};
use kulisse::ui::Settings;

use crate::support::*;

const FILE: &str = "new folder/tool.xml";

fn open(desk: &Desk) -> Settings {
    let nodes = [ConfigNode::new("Size", 12), ConfigNode::new("Flow", 3), ConfigNode::new("Busy", 0).transient()];
    let root = nodes.into_iter().fold(ConfigNode::group("Tool", "0.01 "), ConfigNode::with_child);
    Settings::open(Config::new(root), desk.path(FILE))
}

fn values(settings: &Settings) -> [i32; 2] {
    ["Size", "Flow"].map(|name| settings.config().get(&[name]).unwrap())
}

fn change(settings: &mut Settings, name: &str, value: i32) {
    settings.config_mut().set(&[name], value).unwrap();
    settings.save().unwrap();
}

#[test]
fn only_a_change_is_saved_and_two_programs_keep_each_other_s() {
    let desk = Desk::new();
    let (mut first, mut second) = (open(&desk), open(&desk));
    change(&mut first, "Busy", 1);
    assert_eq!((desk.names().len(), first.warnings().len()), (0, 0));

    change(&mut first, "Size", 20);
    change(&mut second, "Flow", 4);
    assert_eq!(values(&open(&desk)), [20, 4]);
    change(&mut first, "Size", 12);
    assert_eq!(values(&open(&desk)), [12, 4]);
}

#[test]
fn a_damaged_file_gives_a_warning_and_the_defaults_and_stays_until_asked() {
    let damaged: [&[u8]; 7] = [
        br#"<Tool version="0.01 "><config name="Size" value="5"/"#,
        b"",
        b"\x00\xff\x01",
        b"<Graph/>",
        br#"<Other version="0.01 "><config name="Size" value="5"/></Other>"#,
        br#"<Tool version="0.01 "><config name="Size" value="five"/></Tool>"#,
        br#"<Tool version="9.00 "><config name="Size" value="5"/></Tool>"#,
    ];
    for bytes in damaged {
        let desk = Desk::new();
        let mut settings = open(desk.write(FILE, bytes));
        let warning = &settings.warnings()[0];
        assert!(warning.severity() == Severity::Warning && warning.to_string().contains("tool.xml"), "{warning}");
        assert_eq!(values(&settings), [12, 3]);
        change(&mut settings, "Flow", 4);
        assert_eq!(fs::read(desk.path(FILE)).unwrap(), bytes);

        settings.overwrite().unwrap();
        assert_eq!(fs::read(desk.path(format!("{FILE}.old"))).unwrap(), bytes);
        assert_eq!((values(&open(&desk)), open(&desk).warnings().len(), settings.warnings().len()), ([12, 4], 0, 0));
    }
}

#[test]
fn a_file_that_is_damaged_meanwhile_stays_and_is_written_once_it_is_mended() {
    let desk = Desk::new();
    let mut settings = open(&desk);
    desk.write(FILE, "<Tool");
    change(&mut settings, "Size", 20);
    assert_eq!((fs::read_to_string(desk.path(FILE)).unwrap().as_str(), settings.warnings().len()), ("<Tool", 1));

    desk.write(FILE, r#"<Tool value="" version="0.01 "><!-- mine --></Tool>"#);
    change(&mut settings, "Flow", 4);
    assert_eq!(values(&open(&desk)), [20, 4]);
    assert!(fs::read_to_string(desk.path(FILE)).unwrap().contains("<!-- mine -->"));
}

#[test]
fn a_change_is_saved_once_the_file_is_mended() {
    let desk = Desk::new();
    let mut settings = open(desk.write(FILE, "<Tool"));
    change(&mut settings, "Size", 20);
    desk.write(FILE, r#"<Tool version="0.01 "><config name="Flow" value="5"/></Tool>"#);
    settings.save().unwrap();
    assert_eq!(values(&open(&desk)), [20, 5]);
}
