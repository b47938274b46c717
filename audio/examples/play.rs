//! Plays sound files one after another, without gaps: `cargo run -p kulisse-audio --example play -- FILE...`

#![allow(clippy::print_stderr, reason = "this is a program")]

use std::time::Duration;

use kulisse_audio::{Mixer, Voice};

fn main() -> std::process::ExitCode {
    play().inspect_err(|error| eprintln!("{error}")).map_or(1.into(), |()| 0.into())
}

fn play() -> Result<(), Box<dyn std::error::Error>> {
    let sounds = std::env::args_os().skip(1).map(kulisse_audio::load).collect::<Result<Vec<_>, _>>()?;
    sounds.iter().filter_map(|sound| sound.warning()).for_each(|warning| eprintln!("{warning}"));

    let mut mixer = Mixer::open()?;
    let voice = mixer.play(Voice::sequence(&sounds))?;
    while let Some(seconds) = mixer.offset(voice) {
        eprint!("\r{seconds:.1} s");
        std::thread::sleep(Duration::from_millis(100));
    }
    eprintln!();
    // The card has yet to play what was mixed last.
    std::thread::sleep(Duration::from_millis(100));
    Ok(())
}
