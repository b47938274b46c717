//! Cross-crate tests and benchmarks of the Kulisse scene engine.
