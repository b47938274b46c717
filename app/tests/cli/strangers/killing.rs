//! However `pack` and `convert` end, their output is the old file or the new one.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;
use std::time::Instant;

use super::*;

const OLD: &[u8] = b"old";
/// The unit of `ulimit -f`.
const BLOCK: usize = 512;

/// Each command with its output. All write more than one buffer holds.
const COMMANDS: [(&str, &str); 4] = [
    ("pack mod", "out.kpkg"),
    ("convert mod/noise.png", "out.png"),
    ("convert mod/main.xml", "out.xml"),
    ("convert jester.glb --lossless", "out.kmodel"),
];

fn desk() -> Desk {
    let (desk, mut dice) = (Desk::new(), fastrand::Rng::with_seed(1));
    let noise: Vec<_> = (0..160 * 160 * 3).map(|_| dice.u8(..)).collect();
    let graph = format!("<Graph>{}</Graph>", (0..5000).map(|n| format!("<Node id='n{n}'/>")).collect::<String>());
    desk.write("mod/noise.png", png_of([160, 160], png::ColorType::Rgb, &noise)).write("mod/main.xml", graph);
    desk.write(
        "mod/package.xml",
        package_of("<Resource id='g' fileName='main.xml'/><Resource id='i' fileName='noise.png'/>"),
    );
    desk.write("jester.glb", fs::read(format!("{EXAMPLES}/tumble.murlres/models/jester.glb")).unwrap());
    desk
}

/// A cap on the size of files stops the command at a chosen byte: by a signal, or with that ignored, as a full disk does.
#[test]
fn a_command_that_is_stopped_while_it_writes_leaves_the_old_file() {
    let desk = desk();
    for (command, output) in COMMANDS {
        let line = format!("{command} -o {output}");
        desk.run(&line).succeeds_quietly();
        let last = (fs::read(desk.path(output)).unwrap().len() - 1) / BLOCK;
        desk.write(output, OLD);
        for blocks in [0, 1, last / 2, last] {
            let killed = command_after(&desk, &format!("ulimit -c 0; ulimit -f {blocks}"), &line).output().unwrap();
            assert!(killed.status.signal().is_some(), "{line} was not killed at block {blocks}");
            let mut refused = command_after(&desk, &format!("trap '' XFSZ; ulimit -f {blocks}"), &line);
            let refused = Run::from(refused.output().unwrap());
            assert!(!refused.exits(1).says(&["cannot write"]).stderr.contains("ZipWriter"), "{}", refused.stderr);
            assert_eq!(fs::read(desk.path(output)).unwrap(), OLD, "{line} at block {blocks}");
        }
    }
}

#[test]
fn a_command_that_is_killed_at_any_time_leaves_the_old_file_or_the_new_one() {
    let desk = desk();
    for (command, output) in COMMANDS {
        let (line, start) = (format!("{command} -o {output}"), Instant::now());
        desk.run(&line).succeeds_quietly();
        let (whole_time, new) = (start.elapsed(), fs::read(desk.path(output)).unwrap());
        for tenths in 1..=10 {
            let mut child = desk.write(output, OLD).command(&line).stderr(Stdio::null()).spawn().unwrap();
            std::thread::sleep(whole_time * tenths / 10);
            child.kill().and_then(|()| child.wait()).unwrap();
            assert!([OLD, &new].contains(&&*fs::read(desk.path(output)).unwrap()), "{line} has left a part");
        }
    }
}
