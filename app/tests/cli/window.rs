//! `kulisse view`, on an X server of the test's own.

use crate::support::*;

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
    let viewer = Process(
        desk.command("view fade --bare --size 80x80 --validate").env("DISPLAY", &server.display).spawn().unwrap(),
    );

    let shows = |extent| {
        let screen = server.screenshot();
        screen.pixels.contains(&RED) && screen.extent_of(RED) == extent
    };
    eventually("the plane turns red", || shows((20..60, 20..60)));
    server.xdotool("search --name Kulisse windowsize 240 160 windowfocus");
    eventually("the picture grows", || shows((60..180, 20..140)));
    viewer.ends_after(|| server.xdotool("key Escape"));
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
