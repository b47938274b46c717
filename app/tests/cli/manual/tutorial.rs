//! Follows the tutorial from top to bottom.

use super::*;

#[test]
fn the_tutorial_ends_with_a_game_in_one_file() {
    let (server, desk) = (Server::with_screen(640, 360), Desk::new());
    for Snippet { language, text, .. } in snippets().into_iter().filter(|snippet| snippet.page == "tutorial.md") {
        if language == "xml" {
            desk.write(text.split(' ').nth(1).unwrap(), &text);
        }
        for line in text.lines().filter_map(|line| line.strip_prefix("kulisse ")).filter(|_| language == "sh") {
            let mut command = desk.command(line);
            if line.starts_with("view") {
                command.args(["--frames", "1", "--size", "320x180"]).env("DISPLAY", &server.display);
            }
            Run::from(command.output().unwrap()).exits(0);
        }
    }
    fs::remove_dir_all(desk.path("stage")).unwrap();

    let game = Process(program(&desk, "tutorial").env("DISPLAY", &server.display).spawn().unwrap());
    let is_gold = |[red, green, blue]: Rgb| red > green && green > blue.saturating_add(20);
    eventually("the cube shows", || is_gold(server.screenshot().at(320, 155)));
    server.xdotool("search --name Catch windowfocus mousemove 320 155 click 1");
    eventually("it is caught", || server.has_window("Caught:.1") && !is_gold(server.screenshot().at(320, 155)));
    game.ends_after(|| server.xdotool("mousemove 607 341 click 1"));
}
