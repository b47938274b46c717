//! `kulisse view`, on an X server of the test's own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use crate::support::*;

const SCREEN: (usize, usize) = (320, 200);

/// A child that does not outlive a failed test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

struct Server {
    _process: Process,
    display: String,
    /// Where the server keeps its screen as a file.
    folder: tempfile::TempDir,
}

impl Server {
    fn start() -> Self {
        let (folder, screen) = (tempfile::tempdir().unwrap(), format!("{}x{}x24", SCREEN.0, SCREEN.1));
        let mut command = Command::new("Xvfb");
        command
            .args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", &screen, "-fbdir"])
            .arg(folder.path());
        let mut process =
            Process(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"));
        let mut number = String::new();
        BufReader::new(process.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        Self { _process: process, display: format!(":{}", number.trim()), folder }
    }

    fn xdotool(&self, line: &str) {
        let status = Command::new("xdotool").args(line.split(' ')).env("DISPLAY", &self.display).status();
        assert!(status.expect("xdotool is installed").success(), "xdotool {line}");
    }

    /// The screen file is a header followed by rows of blue, green, red and padding.
    fn screenshot(&self) -> Picture {
        let dump = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let rows = dump[dump.len() - SCREEN.0 * SCREEN.1 * 4..].as_chunks().0;
        Picture { size: SCREEN, pixels: rows.iter().map(|&[b, g, r, _]| [r, g, b]).collect() }
    }
}

/// Polls, and only gives up so that a fault cannot hang the tests.
#[track_caller]
fn eventually(what: &str, mut has_happened: impl FnMut() -> bool) {
    let has_happened = (0..6000).any(|_| {
        thread::sleep(Duration::from_millis(20));
        has_happened()
    });
    assert!(has_happened, "never happened: {what}");
}

#[test]
fn the_demo_and_a_package_play_for_some_frames_without_a_sound_card() {
    let (server, desk) = (Server::start(), Desk::new());
    for (command, path) in [("", None), ("view", Some(DEMO))] {
        let mut command = desk.command(&format!("{command} --frames 5 --size 160x90 --validate"));
        Run::from(command.args(path).env("DISPLAY", &server.display).output().unwrap()).succeeds_quietly();
    }
    assert_eq!(desk.names(), [""; 0]);
}

#[test]
fn a_window_animates_follows_its_size_and_quits_on_escape() {
    let graph = flat_graph(
        r#"<Timeline endTime="0.2" startOnActivate="yes">
             <FixedParameters controller.animationResourceId="keys"><PlaneGeometry scaleFactor="4"/></FixedParameters>
           </Timeline>"#,
    );
    let keys =
        br#"<Animation><DiffuseColorKey color="0, 0, 1"/><DiffuseColorKey time="0.2" color="1, 0, 0"/></Animation>"#;
    let (server, desk) = (Server::start(), Desk::new());
    desk.package("fade", &[("main.xml", graph.as_bytes()), ("keys.xml", keys)]);
    let mut viewer =
        Process(desk.command("view fade --size 80x80 --validate").env("DISPLAY", &server.display).spawn().unwrap());

    let shows = |extent| {
        let screen = server.screenshot();
        screen.pixels.contains(&RED) && screen.extent_of(RED) == extent
    };
    eventually("the plane turns red", || shows((20..60, 20..60)));
    server.xdotool("search --name Kulisse windowsize 240 160 windowfocus");
    eventually("the picture grows", || shows((60..180, 20..140)));
    eventually("Escape quits", || {
        server.xdotool("key Escape");
        viewer.0.try_wait().unwrap().is_some()
    });
    assert!(viewer.0.wait().unwrap().success());
}

#[test]
fn a_window_too_large_for_the_display_is_a_fault() {
    let (server, desk) = (Server::start(), Desk::new());
    let mut command = desk.write("g.xml", "<Graph/>").command("view g.xml --size 100000x8 --frames 1");
    Run::from(command.env("DISPLAY", &server.display).output().unwrap()).exits(1).says(&["cannot show a window"]);
}

#[test]
fn without_a_display_view_says_so() {
    let desk = Desk::new();
    desk.write("g.xml", "<Graph/>").run("view g.xml").exits(1).says(&["no display", "kulisse render"]);
    let run = Run::from(desk.command("view g.xml").env("WAYLAND_DISPLAY", desk.path("absent")).output().unwrap());
    assert!(!run.exits(1).says(&["no display"]).stderr.contains(".rs"));
}

#[test]
fn a_window_library_that_does_not_load_is_named_with_its_package() {
    for (library, package) in [("libxkbcommon-x11.so", "libxkbcommon-x11-0"), ("libXcursor.so", "libxcursor1")] {
        let (server, desk) = (Server::start(), Desk::new());
        for version in ["", ".0", ".1"] {
            desk.write(format!("{library}{version}"), "not a library");
        }
        let mut command = desk.write("g.xml", "<Graph/>").command("view g.xml --frames 1");
        command.env("DISPLAY", &server.display).env("LD_LIBRARY_PATH", desk.path(""));
        Run::from(command.output().unwrap()).exits(1).says(&["apt install", package]);
    }
}
