//! Each paragraph of Rust in the manual stands word for word in a program that the tests run.

use std::fs;

use super::*;

/// The code without its comments, white space and trailing commas, which is all that rustfmt changes.
fn essence(code: &str) -> String {
    let lines = code.lines().map(|line| line.split("// ").next().unwrap());
    String::from_iter(lines.flat_map(str::split_whitespace)).replace(",)", ")").replace(",]", "]").replace(",}", "}")
}

#[test]
fn all_of_it_is_in_programs_that_are_run() {
    let files = fs::read_dir(format!("{ROOT}/app/tests/cli/manual/snippets")).unwrap().map(|it| it.unwrap().path());
    let others =
        ["render-vk/examples/embed.rs", "app/tests/cli/shipping/game/build.rs", "app/tests/cli/shipping/game/main.rs"];
    let files = files.chain(others.map(|path| Path::new(ROOT).join(path)));
    let programs = String::from_iter(files.map(|path| essence(&fs::read_to_string(path).unwrap())));
    let snippets = Vec::from_iter(snippets().into_iter().filter(|snippet| snippet.language == "rust"));
    assert!(snippets.len() > 15);
    for Snippet { page, text, .. } in snippets {
        for paragraph in text.split("\n\n") {
            assert!(programs.contains(&essence(paragraph)), "no test runs this of {page}:\n{paragraph}");
        }
    }
}

fn desk_with_a_menu() -> Desk {
    let desk = Desk::new();
    desk.package("menu", &[("main.xml", format!("<Graph>{}</Graph>", snippet("interface.md", "xml")).as_bytes())]);
    desk
}

#[test]
fn what_needs_no_window_does_what_it_says() {
    let (desk, hum) = (desk_with_a_menu(), wav(vec![8000; 240_000]));
    desk.package("sounds", &[("click.wav", &hum), ("boom.wav", &hum), ("theme.wav", &hum)]);
    desk.write("theme.ogg", &hum).write("bell.wav", &hum).write("alsa.conf", "pcm.default { type null }");
    desk.write("art/knight.x", asset("examples/character.murlres/puppet.x"));
    desk.write("editor.xml", snippet("config.md", "xml"));
    desk.write("level2/package.xml", r#"<Package id="level2"><Text id="title" value="Act two"/></Package>"#);
    desk.run("pack level2 -o level2.kpkg").exits(0);
    let run = program(&desk, "others").env("ALSA_CONFIG_PATH", desk.path("alsa.conf")).output().unwrap();
    Run::from(run).succeeds_quietly();
}

#[test]
fn the_gauge_draws_a_bar_as_high_as_its_level() {
    let desk = Desk::new();
    desk.write("bar.xml", flat_graph(r#"<MyApp::Gauge level="3" color="FF0000h"/>"#));
    let run = program(&desk, "gauge").args("render bar.xml -o bar.png --size 16x16".split(' ')).output().unwrap();
    Run::from(run).succeeds_quietly();
    assert_eq!(Picture::read(&desk.path("bar.png")).extent_of([255, 0, 0]), (7..9, 2..8));
}

#[test]
fn the_menu_answers_the_space_bar() {
    let (server, desk) = (Server::with_screen(640, 360), desk_with_a_menu());
    let _menu = Process(program(&desk, "menu").env("DISPLAY", &server.display).spawn().unwrap());
    // "Go!" is wider than "0", and both end at the right margin.
    let has_ink = |columns: std::ops::Range<usize>| {
        let screen = server.screenshot();
        columns.into_iter().any(|x| (0..40).any(|y| screen.at(x, y) != BLACK))
    };
    eventually("the score shows", || has_ink(600..640));
    let left = (600..640).find(|&x| has_ink(x..x + 1)).unwrap();
    server.xdotool("search --name Menu windowfocus key space");
    eventually("the text changes", || has_ink(560..left - 2));
}

fn wall(color: &str) -> String {
    flat_graph(&format!(
        r#"<FixedParameters diffuseColor="{color}"><PlaneGeometry scaleFactor="9"/></FixedParameters>"#
    ))
}

#[test]
fn a_game_follows_its_files() {
    let (server, desk) = (Server::with_screen(640, 360), Desk::new());
    desk.package("game", &[("main.xml", wall("FF0000h").as_bytes())]);
    let _game = Process(program(&desk, "watch").env("DISPLAY", &server.display).spawn().unwrap());
    eventually("the wall is red", || server.screenshot().at(320, 180) == [255, 0, 0]);
    desk.write("game.murlres/main.xml", wall("00FF00h"));
    eventually("it turns green", || server.screenshot().at(320, 180) == [0, 255, 0]);
}

#[test]
fn the_editor_has_a_toolbar_above_its_scene() {
    let (server, desk) = (Server::with_screen(640, 360), Desk::new());
    desk.package("terrain", &[("main.xml", wall("FF0000h").as_bytes())]);
    let _editor = Process(program(&desk, "editor").env("DISPLAY", &server.display).spawn().unwrap());
    eventually("the wall lies below the toolbar", || {
        let screen = server.screenshot();
        screen.at(320, 180) == [255, 0, 0] && ![BLACK, [255, 0, 0]].contains(&screen.at(320, 3))
    });
}
