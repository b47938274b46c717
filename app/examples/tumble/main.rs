//! A whole game: balance on a ball, catch stars, and ram the bullies out of the ring before they do the same to you.
//!
//! All that it shows and plays is in `assets/examples/tumble.murlres`. `logic` knows of no window, so a test can play it.

mod logic;

use kulisse::WindowOptions;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let package = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/examples/tumble.murlres");
    let mut scene = kulisse::load([package])?.scene;
    let mut tumble = logic::Tumble::new(&mut scene, fastrand::Rng::new())?;

    let mut options = WindowOptions::titled("Tumble");
    options.fixed_step = Some(logic::STEP);
    Ok(kulisse::run(&mut scene, &options, |game| tumble.tick(game))?)
}
