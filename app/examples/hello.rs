//! Loads a package and plays it.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let package = concat!(env!("CARGO_MANIFEST_DIR"), "/../assets/examples/hello.murlres");
    let mut scene = kulisse::load([package])?.scene;
    Ok(kulisse::play(&mut scene, &kulisse::WindowOptions::titled("Hello"))?)
}
