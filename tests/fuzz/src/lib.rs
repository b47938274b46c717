//! What each fuzz target does with an input. The mutation test includes this file, and so runs the same code.
//!
//! A target says whether its input was free of errors. A finding is a panic, an abort or a hang.

mod content;
mod input;
#[allow(dead_code, reason = "sound goes to a real mixer here")]
#[path = "../../../graph/tests/steady/outputs.rs"]
mod outputs;
mod syntax;

// Contents decide what a file is, so it is the seeds that lead a target into its parsers.
pub use self::content::{
    load as image, load as legacy_shader, load as shader, play as document, play as gltf, play as kmodel,
    play as level, play as ogre_mesh, play as package, play as packed_shader, play as scene, play as script,
    play as sound, play as x,
};
pub use self::syntax::values;
