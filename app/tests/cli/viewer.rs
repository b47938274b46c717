//! The viewer's panels, on an X server of the test's own.

use std::fs::{self, File};
use std::ops::Range;
use std::time::Duration;

use crate::support::*;

/// Of the theme.
const SELECTED: Rgb = [0x7a, 0x54, 0x1c];
const POPUP: Rgb = [0x23, 0x26, 0x2e];
const WARNING: Rgb = [0xf2, 0xa9, 0x3b];
const ERROR: Rgb = [0xff, 0x6b, 0x68];

/// It stands above the cards that the viewer shows.
fn plane(color: &str) -> String {
    flat_graph(&format!(
        r#"<FixedParameters diffuseColor="{color}"><PlaneGeometry posY="3" scaleFactor="2"/></FixedParameters>"#
    ))
}

struct Session {
    server: Server,
    desk: Desk,
}

impl Session {
    fn new() -> Self {
        let desk = Desk::new();
        desk.write("g.xml", plane("1, 0, 0"));
        Self { server: Server::with_screen(800, 480), desk }
    }

    fn start(&self, first_color: Rgb) -> Process {
        self.server.xdotool("mousemove 799 479");
        let mut command = self.desk.command("view g.xml --size 800x480");
        command.env("DISPLAY", &self.server.display).stderr(File::create(self.desk.path("log")).unwrap());
        let viewer = Process(command.spawn().unwrap());
        self.wait_for(first_color);
        self.server.xdotool("search --name Kulisse windowfocus");
        viewer
    }

    fn quit(&self, viewer: Process) {
        viewer.ends_after(|| self.server.xdotool("key Escape"));
        eventually("the window is gone", || self.server.screenshot().pixels.iter().all(|&pixel| pixel == BLACK));
    }

    fn shows(&self, color: Rgb) -> bool {
        self.server.screenshot().pixels.iter().filter(|&&pixel| pixel == color).count() > 300
    }

    /// Gives its columns and rows, once two looks agree.
    #[track_caller]
    fn wait_for(&self, color: Rgb) -> (Range<usize>, Range<usize>) {
        let mut last = None;
        eventually(&format!("{color:?} is shown"), || {
            let screen = self.server.screenshot();
            let extent = (self.shows(color) && screen.pixels.contains(&color)).then(|| screen.extent_of(color));
            std::mem::replace(&mut last, extent) == last && last.is_some()
        });
        last.unwrap()
    }

    fn click(&self, x: usize, y: usize) {
        self.server.xdotool(&format!("mousemove {x} {y} click 1"));
    }

    /// Unticks `Panels > Nodes`, and sees the picture take the room.
    fn hide_nodes(&self) {
        self.click(110, 16);
        let (columns, rows) = self.wait_for(POPUP);
        self.click(columns.start + 91, rows.start + 19);
        eventually("the tree is gone", || !self.has_tree());
    }

    fn has_tree(&self) -> bool {
        self.server.screenshot().at(3, 300) != BLACK
    }

    fn log(&self) -> String {
        fs::read_to_string(self.desk.path("log")).unwrap()
    }

    fn settings_file(&self) -> std::path::PathBuf {
        self.desk.config_folder().join("kulisse/viewer.xml")
    }
}

#[test]
fn edits_show_at_once_a_node_is_picked_and_a_setting_outlasts_a_restart() {
    let session = Session::new();
    let viewer = session.start(RED);
    session.desk.write("g.xml", plane("0, 1, 0"));
    session.wait_for(GREEN);
    assert!(!session.shows(ERROR));

    session.desk.write("g.xml", plane("0, 0, 1").replace("<PlaneGeometry ", "<PlaneGeometry <"));
    session.wait_for(ERROR);
    assert!(session.shows(GREEN) && !session.shows(BLUE));
    assert!(session.log().contains("g.xml:9:"), "{}", session.log());

    // As editors do that save by renaming.
    fs::rename(session.desk.write("draft", plane("0, 0, 1")).path("draft"), session.desk.path("g.xml")).unwrap();
    eventually("the fault is cleared", || session.shows(BLUE) && !session.shows(ERROR));

    let (columns, rows) = session.wait_for(BLUE);
    let is_marked_in_tree = || session.server.screenshot().pixels.chunks(800).any(|row| row[..200].contains(&SELECTED));
    assert!(!is_marked_in_tree());
    session.click(columns.start + columns.len() / 2, rows.start + rows.len() / 2);
    eventually("the plane is selected", is_marked_in_tree);

    assert!(session.has_tree() && !session.settings_file().exists());
    session.hide_nodes();
    session.quit(viewer);
    assert!(fs::read_to_string(session.settings_file()).unwrap().contains(r#"<config name="Nodes" value="FALSE"/>"#));

    let viewer = session.start(BLUE);
    assert!(!session.has_tree());
    session.quit(viewer);
    assert_eq!(session.log(), "");
}

#[test]
fn damaged_settings_give_a_warning_and_stay_until_they_are_replaced() {
    const DAMAGED: &str = r#"<ViewerConfig version="0.01 "><config name="Panels""#;
    let session = Session::new();
    session.desk.write(session.settings_file(), DAMAGED);
    let viewer = session.start(RED);
    assert!(session.has_tree());
    session.hide_nodes();
    session.quit(viewer);
    assert_eq!(fs::read_to_string(session.settings_file()).unwrap(), DAMAGED);
    assert!(session.log().matches("warning[bad-xml]").count() == 1 && session.log().contains("viewer.xml:1:"));

    let viewer = session.start(RED);
    let (_, rows) = session.wait_for(WARNING);
    session.click(300, rows.end - 21);
    eventually("the file is replaced", || fs::read_to_string(session.settings_file()).unwrap().contains("Nodes"));
    assert_eq!(fs::read_to_string(session.settings_file().with_added_extension("old")).unwrap(), DAMAGED);
    session.quit(viewer);
}

#[test]
fn a_button_in_the_picture_is_pressed_where_it_is_seen_and_a_screenshot_has_no_panels() {
    let states = ["1, 0, 0", "0, 1, 0", "0, 0, 1"].map(|color| {
        format!(r#"<FixedParameters diffuseColor="{color}"><PlaneGeometry scaleFactor="2"/></FixedParameters>"#)
    });
    let button = r#"<Button scaleFactor="2" upStateChildIndex="0" hoverStateChildIndex="1" downStateChildIndex="2">"#;
    let session = Session::new();
    session.desk.write("g.xml", flat_graph(&format!("{button}{}</Button>", states.concat())));
    session.desk.write("kulisse-001.png", "mine");
    let viewer = session.start(RED);

    session.server.xdotool("key F12");
    eventually("the screenshot is there", || session.desk.path("kulisse-002.png").exists());
    let (shot, (columns, rows)) = (Picture::read(&session.desk.path("kulisse-002.png")), session.wait_for(RED));
    assert!(shot.pixels.iter().all(|pixel| [BLACK, RED].contains(pixel)));
    assert!(shot.size.0 < 400 && shot.extent_of(RED).0.len() == columns.len());
    assert_eq!(fs::read(session.desk.path("kulisse-001.png")).unwrap(), b"mine");

    session.server.xdotool(&format!("mousemove {} {}", columns.start + 2, rows.end - 3));
    session.wait_for(GREEN);
    session.server.xdotool("mousedown 1");
    session.wait_for(BLUE);
    session.server.xdotool("mouseup 1 mousemove 400 16");
    session.wait_for(RED);

    session.server.xdotool("key F1");
    eventually("the picture fills the window", || !session.has_tree() && session.wait_for(RED).0.len() > 190);
    session.quit(viewer);
}

#[test]
fn a_dropped_file_is_opened_and_followed_unless_it_is_broken() {
    let session = Session::new();
    session.desk.write("broken.xml", "<Graph>").write("other.xml", plane("0, 1, 0"));
    let viewer = session.start(RED);
    let hand = Hand::over(&session.server, "Kulisse");
    hand.drop_file(&session.desk.path("broken.xml"));
    session.wait_for(ERROR);
    assert!(session.shows(RED));

    hand.drop_file(&session.desk.path("other.xml"));
    eventually("the file is shown", || session.shows(GREEN) && !session.shows(ERROR));
    eventually("the title follows", || session.server.has_window("other.xml"));
    session.desk.write("other.xml", plane("0, 0, 1"));
    session.wait_for(BLUE);
    session.quit(viewer);
}

#[test]
fn a_still_scene_is_not_drawn_again() {
    let session = Session::new();
    let viewer = session.start(RED);
    let hand = Hand::over(&session.server, "Kulisse");
    eventually("a scribble lasts", || {
        hand.scribble(GREEN);
        (0..25).all(|_| {
            std::thread::sleep(Duration::from_millis(20));
            session.shows(GREEN)
        })
    });
    session.server.xdotool("mousemove 400 16");
    eventually("input wakes the viewer", || !session.shows(GREEN));
    session.quit(viewer);
}

#[cfg(target_os = "linux")]
#[test]
fn an_idle_viewer_sleeps_until_a_file_changes() {
    let session = Session::new();
    let viewer = session.start(RED);
    let wakes = || {
        let status = fs::read_to_string(format!("/proc/{}/status", viewer.0.id())).unwrap();
        status.lines().find(|line| line.starts_with("voluntary_ctxt_switches")).unwrap().to_owned()
    };
    eventually("its main thread does not run for half a second", || {
        let before = wakes();
        std::thread::sleep(Duration::from_millis(500));
        wakes() == before
    });
    session.desk.write("g.xml", plane("0, 0, 1"));
    session.wait_for(BLUE);
    session.quit(viewer);
}
