//! Arguments that make no sense.

use crate::support::*;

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
        ("render g.xml -o out.jpg", ".jpg is not supported"),
        ("render g.xml -o out", "must end in .png"),
        ("render in.png -o ./in.png", "also an input"),
        ("render g.xml -o out.png --audio out.wav", "--duration or --time"),
        ("render g.xml -o out.png --audio out.ogg --time 1", ".ogg is not supported"),
        ("render g.xml -o out.png --background plaid", "expected transparent"),
        ("render g.xml -o %d.gif --duration 1", "numbered frames must be .png"),
        ("render g.xml -o out.png --jobs 2", "--each"),
        ("render --each . -o out --audio out.wav", "cannot be used with"),
        ("render --each . -o .", "also an input"),
        ("check --each . --shard 0/2", "K from 1 to N"),
        ("check --each . --shard 3/2", "K from 1 to N"),
        ("check --each . --jobs 0", "--jobs"),
        ("view g.xml --frames 0", "--frames"),
        ("check g.xml --allow unknown-atribute", "did you mean `unknown-attribute`?"),
        ("check", "PATH"),
    ] {
        assert_eq!(desk.run(line).exits(2).says(&[hint]).stdout, "");
    }
    assert_eq!(desk.names(), ["g.xml", "in.png"]);
}
