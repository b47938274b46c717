//! Drives the `kulisse` binary.
