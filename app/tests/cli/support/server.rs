//! An X server of a test's own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use super::Picture;

/// A child that does not outlive a failed test.
pub(crate) struct Process(pub(crate) Child);

impl Process {
    /// Repeats `nudge` until the process has ended, which it must do with success.
    #[track_caller]
    pub(crate) fn ends_after(mut self, nudge: impl Fn()) {
        eventually("the process ends", || {
            nudge();
            self.0.try_wait().unwrap().is_some()
        });
        assert!(self.0.wait().unwrap().success());
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub(crate) struct Server {
    _process: Process,
    pub(crate) display: String,
    size: (usize, usize),
    /// Where the server keeps its screen as a file.
    folder: tempfile::TempDir,
}

impl Server {
    pub(crate) fn start() -> Self {
        Self::with_screen(320, 200)
    }

    pub(crate) fn with_screen(width: usize, height: usize) -> Self {
        let (folder, screen) = (tempfile::tempdir().unwrap(), format!("{width}x{height}x24"));
        let mut command = Command::new("Xvfb");
        command
            .args(["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", &screen, "-fbdir"])
            .arg(folder.path());
        let mut process =
            Process(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"));
        let mut number = String::new();
        BufReader::new(process.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        Self { _process: process, display: format!(":{}", number.trim()), size: (width, height), folder }
    }

    pub(crate) fn has_window(&self, title: &str) -> bool {
        self.window(title).is_some()
    }

    /// The id of the first with a title that matches.
    pub(crate) fn window(&self, title: &str) -> Option<u32> {
        let found = Command::new("xdotool").args(["search", "--name", title]).env("DISPLAY", &self.display).output();
        String::from_utf8(found.unwrap().stdout).unwrap().lines().next()?.parse().ok()
    }

    pub(crate) fn xdotool(&self, line: &str) {
        let status = Command::new("xdotool").args(line.split(' ')).env("DISPLAY", &self.display).status();
        assert!(status.expect("xdotool is installed").success(), "xdotool {line}");
    }

    /// The screen file is a header followed by rows of blue, green, red and padding.
    pub(crate) fn screenshot(&self) -> Picture {
        let dump = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let rows = dump[dump.len() - self.size.0 * self.size.1 * 4..].as_chunks().0;
        Picture { size: self.size, pixels: rows.iter().map(|&[b, g, r, _]| [r, g, b]).collect() }
    }
}

/// Polls, and only gives up so that a fault cannot hang the tests.
#[track_caller]
pub(crate) fn eventually(what: &str, mut has_happened: impl FnMut() -> bool) {
    let has_happened = (0..6000).any(|_| {
        thread::sleep(Duration::from_millis(20));
        has_happened()
    });
    assert!(has_happened, "never happened: {what}");
}
