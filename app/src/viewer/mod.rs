//! The viewer: a scene, and the panels that look into it.

#[allow(dead_code)]
mod tools;
