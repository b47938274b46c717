//! `kulisse new`.

use std::fs;

use crate::support::*;

#[test]
fn the_starter_has_no_fault_and_moves() {
    let desk = Desk::new();
    assert!(desk.run("new games/my-game.murlres").succeeds_quietly().stdout.contains("kulisse view games/my-game"));
    desk.run("check games/my-game --deny-warnings").succeeds_quietly();
    assert_eq!(desk.run("info games/my-game --json").json()["id"], "my_game");
    let [first, later] =
        [0, 1].map(|time| desk.render(&format!("games/my-game --size 96x54 --scale-factor 0.125 --time {time}")));
    assert_eq!(first.at(0, 0), [0x1C, 0x16, 0x28]);
    assert!(first.mean_difference(&later) > 0.2);
}

#[test]
fn it_joins_other_files_and_overwrites_none() {
    let desk = Desk::new();
    desk.write("notes.txt", "mine").write("hop.xml", "mine");
    desk.run("new .").exits(1).says(&["already has a `hop.xml`"]);
    desk.run("new notes.txt").exits(1).says(&["cannot write `notes.txt`"]);
    assert_eq!(desk.names(), ["hop.xml", "notes.txt"]);
    assert_eq!(
        desk.names().iter().map(|name| fs::read_to_string(desk.path(name)).unwrap()).collect::<String>(),
        "minemine"
    );

    fs::remove_file(desk.path("hop.xml")).unwrap();
    desk.run("new .").succeeds_quietly();
    assert_eq!(desk.names(), ["hop.xml", "kulisse.xsd", "main.xml", "notes.txt", "package.xml", "spin.xml"]);
    desk.run("check . --deny-warnings").succeeds_quietly();
}
