//! What an application might add to Kulisse: a material, a particle emitter, and a kind of file for its colours.

#![forbid(unsafe_code)]

mod emitter;
mod material;
mod palette;

pub use emitter::Emitter;
pub use material::Material;
pub use palette::Palette;

/// All of Kulisse, and the types of this crate.
pub fn files() -> kulisse::Files {
    let mut files = kulisse::Files::new();
    files.nodes.register::<Material>("MyApp::Material");
    files.nodes.register::<Emitter>("MyApp::Emitter").document("A fountain of particles.");
    files.loaders.add(palette::PaletteLoader);
    files.codes.push(emitter::CROWDED);
    files
}
