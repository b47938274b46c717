//! Loads an input, and then does with it what a game and an editor would.

use std::io::{Cursor, sink};

use kulisse::audio::{Settings, SoundLoader, WavOutput};
use kulisse::formats::{BakedFont, write_config, write_graph};
use kulisse::glam::Vec2;
use kulisse::resource::config::Config;
use kulisse::resource::shader::ShaderCache;
use kulisse::resource::vfs::{Vfs, VirtualPath};
use kulisse::resource::{Diagnostics, Font};
use kulisse::{Content, Files, Scene};

use super::input::{Input, MAIN};
use super::outputs::Screen;

const MOUNT: &str = "input";
/// No time, a frame, and two that pass the ends of loops.
const STEPS: [f64; 4] = [0.0, 1.0 / 60.0, 0.3, 0.8];
/// The middle of the screen.
const POINTER: Vec2 = Vec2::splat(128.0);
/// The errors that stand for a panic on a compiler's own thread.
const CAUGHT_PANICS: [&str; 2] = ["the compiler gave up", "it panicked"];

/// Only loads it.
pub fn load(input: &[u8]) -> bool {
    read(input, &mut files()).1
}

/// Loads it. A scene is then stepped, mixed, drawn and saved, a config saved, and a font baked.
pub fn play(input: &[u8]) -> bool {
    let mut files = files();
    let (content, is_sound) = read(input, &mut files);
    if let Some(config) = content.get::<Config>() {
        _ = write_config(config, sink());
    } else if let Some(Font::Outline(outlines)) = content.get::<Font>() {
        _ = BakedFont::new(outlines, 16.0, ['A', 'B'], &files.limits);
    } else if content.is_playable() {
        let assembled = kulisse::assemble([&content], files.scene_options().with_threads(1));
        show(assembled.as_ref().map_or_else(|faults| faults, |loaded| &loaded.warnings));
        return assembled.is_ok_and(|loaded| step(loaded.scene)) && is_sound;
    }
    is_sound
}

fn files() -> Files {
    let mut files = Files::new();
    (files.vfs, files.shaders) = (Vfs::new(), ShaderCache::new());
    // So that a short sound is streamed, and that blocks are decoded.
    files.loaders.add(SoundLoader::default().with_preload_bytes(0));
    files.capabilities = files.capabilities.with_all(false);
    // What keeps limits this low and still takes seconds or gigabytes has found a way around them.
    let limits = &mut files.limits;
    (limits.decoded_bytes, limits.image_side, limits.nodes, limits.files) = (1 << 20, 256, 2_000, 64);
    (limits.unpacked_bytes, limits.shader_bytes) = (1 << 20, 1 << 15);
    files
}

/// Also says whether it has no error.
fn read(input: &[u8], files: &mut Files) -> (Content, bool) {
    let input = Input::parse(input);
    let is_packed = input.has_packed_shaders();
    files.vfs.mount(MOUNT, input.with_props());
    let content = files.read_mounted(&VirtualPath::new(MOUNT, MAIN).expect("it is a plain name"));
    for fault in content.diagnostics().iter() {
        assert!(fault.location().is_some(), "a fault has no place: {fault}");
        assert!(!CAUGHT_PANICS.iter().any(|sign| fault.message().ends_with(sign)), "{fault}");
    }
    show(content.diagnostics());
    // The compiler steps in silently for a packed shader that cannot be read.
    let has_failed = content.diagnostics().has_errors() || is_packed && files.shaders.compiled() > 0;
    (content, !has_failed)
}

fn show(faults: &Diagnostics) {
    faults.iter().take(4).for_each(|fault| drop(fault.render(false)));
}

/// Says whether the renderer and the mixer took everything.
fn step(mut scene: Scene) -> bool {
    let (mut screen, mut is_taken) = (Screen::new(), true);
    let mut speakers = WavOutput::with_settings(Cursor::new(Vec::new()), 0.0, &Settings::default().with_rate(8_000))
        .expect("memory can be written to");
    scene.keep_history();
    scene.move_pointer(Some(POINTER));
    for seconds in STEPS {
        scene.update(seconds);
        is_taken &= scene.play_audio(&mut speakers).is_ok() & scene.draw(&mut screen).is_ok();
        _ = (scene.release_pointer(), scene.press_pointer(), scene.pick(POINTER), scene.take_events().count());
    }
    scene.seek(0.05);
    is_taken & scene.draw(&mut screen).is_ok() & write_graph(&scene.describe(), sink()).is_ok()
}
