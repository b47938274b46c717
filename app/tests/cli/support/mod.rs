//! A folder to work in, and the binary running there.

#[cfg(target_os = "linux")]
mod hand;
mod picture;
#[cfg(target_os = "linux")]
mod server;

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

#[cfg(target_os = "linux")]
pub(crate) use hand::*;
pub(crate) use picture::*;
use serde_json::Value;
#[cfg(target_os = "linux")]
pub(crate) use server::*;
use tempfile::TempDir;

pub(crate) const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/examples");
pub(crate) const DEMO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/demo.murlres");

/// `cargo test` builds the examples, unless it is told to build one target.
pub(crate) fn example(name: &str) -> PathBuf {
    Path::new(env!("CARGO_BIN_EXE_kulisse")).with_file_name("examples").join(name)
}

/// A graph that shows `nodes` in colour through a camera that sees -4 to 4 across, from Z = 0 to Z = -100.
pub(crate) fn flat_graph(nodes: &str) -> String {
    format!(
        r#"<Graph>
             <View id="view"/>
             <Camera id="camera" viewId="view" projectionType="ORTHOGRAPHIC" fieldOfViewX="8" nearPlane="0" farPlane="100"/>
             <CameraState cameraId="camera"/>
             <FixedProgram id="colored" coloringEnabled="yes"/>
             <Material id="solid" programId="colored"/>
             <Material id="glass" programId="colored" blendMode="ALPHA" depthBufferMode="READ_ONLY"/>
             <MaterialState materialId="solid"/>
             <Transform posZ="-10">{nodes}</Transform>
           </Graph>"#
    )
}

/// The working directory of one test.
pub(crate) struct Desk {
    folder: TempDir,
    cache: TempDir,
}

impl Desk {
    pub(crate) fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), cache: TempDir::new().unwrap() }
    }

    pub(crate) fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    /// What the binary takes for the user's.
    pub(crate) fn config_folder(&self) -> PathBuf {
        self.cache.path().join("config")
    }

    pub(crate) fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    /// Writes `ID.murlres` with each file listed under its stem, and an instance of `main.xml` if there is one.
    pub(crate) fn package(&self, id: &str, files: &[(&str, &[u8])]) -> &Self {
        let mut entries = String::new();
        for (name, contents) in files {
            self.write(format!("{id}.murlres/{name}"), contents);
            let stem = name.split('.').next().unwrap();
            entries += &format!("<Resource id=\"{stem}\" fileName=\"{name}\"/>\n");
            if stem == "main" {
                entries += "<Instance graphResourceId=\"main\"/>\n";
            }
        }
        self.write(format!("{id}.murlres/package.xml"), format!("<Package id=\"{id}\">\n{entries}</Package>"))
    }

    /// The names in the folder, sorted.
    pub(crate) fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.folder.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The binary with the words of `line` as arguments. What draws, validates.
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = self.command_of(env!("CARGO_BIN_EXE_kulisse"));
        let mut words: Vec<_> = line.split_whitespace().collect();
        if matches!(words[..], ["render" | "view", ..]) && !words.contains(&"--validate") {
            words.insert(1, "--validate");
        }
        command.args(words);
        command
    }

    /// Any program, in this folder, with no display and no sound card.
    pub(crate) fn command_of(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.folder.path());
        command.env("XDG_CACHE_HOME", self.cache.path()).env("XDG_RUNTIME_DIR", self.cache.path());
        command.env("XDG_CONFIG_HOME", self.config_folder());
        command.env("ALSA_CONFIG_PATH", self.cache.path().join("absent"));
        for variable in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "CLICOLOR_FORCE"] {
            command.env_remove(variable);
        }
        command
    }

    pub(crate) fn run(&self, line: &str) -> Run {
        self.command(line).output().unwrap().into()
    }

    pub(crate) fn run_on(&self, line: &str, last_argument: impl AsRef<OsStr>) -> Run {
        self.command(line).arg(last_argument).output().unwrap().into()
    }

    /// What `kulisse render` draws with validation on. It must have nothing to say.
    #[track_caller]
    pub(crate) fn render(&self, arguments: &str) -> Picture {
        self.run(&format!("render {arguments} -o out.png --validate")).succeeds_quietly();
        Picture::read(&self.path("out.png"))
    }
}

/// A finished run.
#[derive(Debug)]
pub(crate) struct Run {
    status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Run {
    #[track_caller]
    pub(crate) fn exits(&self, status: i32) -> &Self {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub(crate) fn succeeds_quietly(&self) -> &Self {
        assert_eq!(self.exits(0).stderr, "");
        self
    }

    /// Checks that standard error holds each of `parts`.
    #[track_caller]
    pub(crate) fn says(&self, parts: &[&str]) -> &Self {
        for part in parts {
            assert!(self.stderr.contains(part), "`{part}` is missing from:\n{}", self.stderr);
        }
        self
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

/// A mono, 48 kHz, 16-bit WAV.
pub(crate) fn wav(samples: impl IntoIterator<Item = i16>) -> Vec<u8> {
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: 48_000,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = std::io::Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, format).unwrap();
    samples.into_iter().for_each(|sample| writer.write_sample(sample).unwrap());
    writer.finalize().unwrap();
    file.into_inner()
}
