//! Files and streams that are written.

use std::fs;

use crate::support::*;

#[test]
fn a_failure_leaves_the_old_file_and_nothing_else() {
    let desk = Desk::new();
    desk.write("g.xml", "<Graph/>").write("bad.xml", "<Graph>").write("out.png", "old");
    desk.run("render bad.xml -o out.png --time 1 --audio out.wav").exits(1);
    desk.run("render g.xml -o out.png --size 4000000000x8").exits(1).says(&["4000000000"]);
    desk.run("render g.xml -o out.png --time 1 --audio absent/out.wav").exits(1).says(&["no folder `absent`"]);
    assert_eq!(fs::read_to_string(desk.path("out.png")).unwrap(), "old");
    assert_eq!(desk.names(), ["bad.xml", "g.xml", "out.png"]);
}

#[test]
fn a_target_that_cannot_be_written_is_reported_before_the_work() {
    let desk = Desk::new();
    desk.write("folder.png/a", "");
    for (target, cause) in
        [("absent/out.png", "there is no folder `absent`"), ("folder.png", "it is not a regular file")]
    {
        let run = desk.run(&format!("render unread.xml -o {target}"));
        assert_eq!(run.exits(1).stderr, format!("error: cannot write `{target}`: {cause}\n"));
    }
}

#[cfg(unix)]
#[test]
fn a_new_file_has_ordinary_permissions_and_an_old_one_keeps_its_own() {
    use std::os::unix::fs::PermissionsExt;

    let desk = Desk::new();
    let mode = |name| fs::metadata(desk.path(name)).unwrap().permissions().mode() & 0o777;
    assert_eq!(desk.write("g.xml", "<Graph/>").render("g.xml").size, (1280, 720));
    assert_eq!(mode("out.png"), mode("g.xml"));

    fs::set_permissions(desk.path("out.png"), fs::Permissions::from_mode(0o640)).unwrap();
    assert_eq!(desk.render("g.xml --size 3x5").size, (3, 5));
    assert_eq!(mode("out.png"), 0o640);
}

#[test]
fn closed_pipes_do_not_change_the_exit_status() {
    let desk = Desk::new();
    desk.write("g.xml", "<Graph/>");
    for (line, status) in [("info g.xml", 0), ("check g.xml --json", 0), ("gpu", 0), ("--help", 0), ("check absent", 1)]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ended = desk.command(line).stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap();
        assert_eq!(ended.code(), Some(status), "{line}");
    }
}
