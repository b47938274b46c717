//! Help, and arguments that make no sense.

use crate::support::*;

#[test]
fn every_help_has_an_example() {
    for command in ["", "view", "render", "check", "info", "gpu"] {
        let run = Desk::new().run(&format!("{command} --help"));
        let (_, examples) = run.succeeds_quietly().stdout.split_once("Examples:").unwrap();
        assert!(examples.contains(&format!("  kulisse {command}")), "{command}");
    }
}

#[test]
fn wrong_usage_exits_with_two_and_writes_nothing() {
    let desk = Desk::new();
    desk.write("g.xml", "<Graph/>").write("in.png", quadrants_png());
    let options = [
        "--time NaN",
        "--time -1",
        "--time inf",
        "--time 1e300",
        "--duration 0",
        "--duration -2",
        "--fps 0",
        "--size 0x8",
        "--size 8",
        "--size 8x99999999999",
        "--without dxt",
        "--mount media",
        "--mount c=.",
    ];
    for option in options {
        desk.run(&format!("render g.xml -o out.png {option}")).exits(2).says(&[option.split(' ').next().unwrap()]);
    }
    for (line, hint) in [
        ("rendr g.xml", "render"),
        ("render g.xml", "--output"),
        ("render g.xml -o out.gif", ".gif is not supported"),
        ("render g.xml -o out", "must end in .png"),
        ("render in.png -o ./in.png", "also an input"),
        ("render g.xml -o out.png --audio out.wav", "--duration or --time"),
        ("render g.xml -o out.png --audio out.ogg --time 1", ".ogg is not supported"),
        ("view g.xml --frames 0", "--frames"),
        ("check g.xml --allow unknown-atribute", "did you mean `unknown-attribute`?"),
        ("check", "PATH"),
    ] {
        assert_eq!(desk.run(line).exits(2).says(&[hint]).stdout, "");
    }
    assert_eq!(desk.names(), ["g.xml", "in.png"]);
}
