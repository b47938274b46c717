//! The manual's game in `game/`, built as cargo would build it.
//!
//! Cargo would first compile the engine twice more, so rustc gets the library that these tests are linked with.
//! `./dev installs game` does it the long way, and without the shader compilers.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use kulisse::formats::Archive;
use kulisse::resource::shader::ShaderCache;
use kulisse::resource::vfs::Stream;

use crate::support::*;

const SOURCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/shipping/game");

const SHADER: &str = "
    @group(0) @binding(0) var<uniform> worldviewproj_matrix: mat4x4f;
    @group(0) @binding(1) var<uniform> tint: vec4f;
    @vertex fn corner(@location(0) at: vec4f) -> @builtin(position) vec4f { return worldviewproj_matrix * at; }
    @fragment fn pixel() -> @location(0) vec4f { return tint; }";

fn wall(tint: &str) -> String {
    flat_graph(&format!(
        r#"<Shader id="shader" shaderResourceId="paint"/><ShaderProgram id="program" shaderId="shader"/>
           <Material programId="program">
             <ShaderParameters uniforms="vec4 tint({tint}, 1);"><PlaneGeometry scaleFactor="9"/></ShaderParameters>
           </Material>"#
    ))
}

/// A crate with a red wall, and its `OUT_DIR`.
fn project() -> Desk {
    let desk = Desk::new();
    desk.package("game", &[("main.xml", wall("1, 0, 0").as_bytes()), ("paint.wgsl", SHADER.as_bytes())]);
    fs::create_dir(desk.path("out")).unwrap();
    desk
}

fn rustc(source: impl AsRef<Path>, program: &Path) -> Command {
    let built = env::current_exe().unwrap().with_file_name("");
    let is_engine = |path: &PathBuf| {
        let name = path.file_name().unwrap().to_string_lossy();
        name.starts_with("libkulisse-") && name.ends_with(".rlib")
    };
    let libraries = fs::read_dir(&built).unwrap().map(|entry| entry.unwrap().path()).filter(is_engine);
    let newest = libraries.max_by_key(|path| path.metadata().unwrap().modified().unwrap()).unwrap();

    let mut rustc = Command::new(Path::new(env!("CARGO")).with_file_name("rustc"));
    rustc.args(["--edition=2024", "-Dwarnings", "-Cstrip=symbols", "--extern"]);
    rustc.arg(format!("kulisse={}", newest.display())).arg(format!("-Ldependency={}", built.display()));
    rustc.arg(Path::new(SOURCES).join(source)).arg("-o").arg(program);
    rustc
}

fn build_script(desk: &Desk) -> Command {
    static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
        let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("game-build-script");
        Run::from(rustc("build.rs", &program).output().unwrap()).succeeds_quietly();
        program
    });
    let mut command = desk.command_of(&*PROGRAM);
    command.env("OUT_DIR", desk.path("out"));
    command
}

fn prepare(desk: &Desk) -> Run {
    build_script(desk).output().unwrap().into()
}

fn build(desk: &Desk, debug_assertions: &str) {
    prepare(desk).succeeds_quietly();
    let mut rustc = rustc("main.rs", &desk.path("game"));
    rustc.env("OUT_DIR", desk.path("out")).arg(format!("-Cdebug-assertions={debug_assertions}"));
    Run::from(rustc.output().unwrap()).succeeds_quietly();
    fs::remove_dir_all(desk.path("out")).unwrap();
}

/// Starts the game from an empty folder, and waits until it shows the wall in red.
fn play(desk: &Desk) -> (Process, Server, Desk) {
    let (server, elsewhere) = (Server::start(), Desk::new());
    let mut command = elsewhere.command_of(desk.path("game"));
    let game = Process(command.env("DISPLAY", &server.display).env("WINIT_X11_SCALE_FACTOR", "0.25").spawn().unwrap());
    eventually("the wall is red", || server.screenshot().at(160, 90) == RED);
    (game, server, elsewhere)
}

#[test]
fn a_debug_build_follows_its_folder_and_can_do_without_it() {
    let desk = project();
    build(&desk, "on");
    let (game, server, elsewhere) = play(&desk);
    desk.write("game.murlres/main.xml", wall("0, 1, 0"));
    eventually("it turns green", || server.screenshot().at(160, 90) == GREEN);
    assert!(!elsewhere.config_folder().with_file_name("kulisse/shaders").exists());

    drop(game);
    fs::remove_dir_all(desk.path("game.murlres")).unwrap();
    play(&desk);
}

#[test]
fn a_release_build_knows_nothing_of_its_folder() {
    let desk = project();
    build(&desk, "off");
    desk.write("game.murlres/main.xml", wall("0, 1, 0"));
    play(&desk);
    let folder = desk.path("game.murlres");
    assert!(!String::from_utf8_lossy(&fs::read(desk.path("game")).unwrap()).contains(folder.to_str().unwrap()));
}

#[test]
fn the_build_script_packs_as_the_command_does_and_tells_cargo_what_to_watch() {
    let desk = project();
    let folder = desk.path("game.murlres").canonicalize().unwrap();
    assert_eq!(prepare(&desk).succeeds_quietly().stdout, format!("cargo::rerun-if-changed={}\n", folder.display()));
    desk.run("pack game.murlres -o game.kpkg").succeeds_quietly();
    assert!(fs::read(desk.path("out/game.kpkg")).unwrap() == fs::read(desk.path("game.kpkg")).unwrap());
}

#[test]
fn a_fault_in_the_content_is_one_of_the_build() {
    let desk = project();
    let told = prepare(desk.write("game.murlres/package.xml", r#"<Package id="game" revison="2"/>"#));
    let warnings = Vec::from_iter(told.exits(0).stdout.lines().skip(1));
    assert!(warnings.iter().all(|line| line.starts_with("cargo::warning=")), "{warnings:?}");
    assert!(warnings[0].contains("package.xml:1:") && warnings[0].contains("revison"), "{warnings:?}");

    let listing = r#"<Package id="game"><Resource id="paint" fileName="cwd:/game.murlres/paint.wgsl"/></Package>"#;
    prepare(desk.write("game.murlres/package.xml", listing)).exits(1).says(&["package.xml:1:", "cwd"]);
    Run::from(build_script(&desk).env_remove("OUT_DIR").output().unwrap()).exits(1).says(&["OUT_DIR", "build.rs"]);
    prepare(&Desk::new()).exits(1).says(&["game.murlres", "no such folder"]);
}

#[test]
fn two_folders_of_one_name_are_refused() {
    let (desk, calls) = (project(), r#"["game.murlres", "other", "other/game"].map(kulisse::pack_for_build)"#);
    desk.write("other/package.xml", r#"<Package id="other"/>"#)
        .write("other/game/package.xml", r#"<Package id="late"/>"#);
    desk.write("build.rs", format!(r#"fn main() {{ eprint!("{{:?}}", {calls}) }}"#));
    Run::from(rustc(desk.path("build.rs"), &desk.path("build")).output().unwrap()).succeeds_quietly();
    let run = desk.command_of(desk.path("build")).env("OUT_DIR", desk.path("out")).output().unwrap();
    Run::from(run).says(&["[Ok(()), Ok(()), Err(", "`game` has been packed already"]);
    assert_eq!(desk.run("info out/game.kpkg --json").json()["id"], "game");
}

#[test]
fn a_folder_needs_no_compiler_for_the_shaders_that_its_archive_lends() {
    let (desk, mut files) = (project(), kulisse::Files::new());
    desk.run("pack game.murlres -o game.kpkg").succeeds_quietly();
    files.shaders = ShaderCache::new();
    let archive = Archive::open("game.kpkg", Stream::open(desk.path("game.kpkg")).unwrap()).unwrap();
    archive.lend_shaders(&files.shaders, &files.limits).unwrap();
    files.load([desk.path("game.murlres")]).unwrap();
    assert_eq!((files.shaders.compiled(), files.shaders.reused()), (0, 2));
}
