//! The scene graph of the Kulisse scene engine.
