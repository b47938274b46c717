//! The package in `assets/`, and its copy in the binary.

use crate::support::*;

#[test]
fn the_demo_has_no_faults() {
    Desk::new().run_on("check --deny-warnings", DEMO).succeeds_quietly();
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_display_the_demo_is_written_to_a_picture() {
    let desk = Desk::new();
    let run = desk.run("--validate --size 320x180");
    assert!(run.exits(0).says(&["no display"]).stdout.contains("kulisse-demo.png"));
    let embedded = Picture::read(&desk.path("kulisse-demo.png"));
    assert!(embedded.pixels.iter().collect::<std::collections::HashSet<_>>().len() > 1000, "it is nearly blank");

    desk.run_on("render -o folder.png --size 320x180 --time 4 --validate", DEMO).succeeds_quietly();
    assert!(embedded == Picture::read(&desk.path("folder.png")));
}
