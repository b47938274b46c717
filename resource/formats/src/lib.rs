//! File formats of the Kulisse scene engine.
