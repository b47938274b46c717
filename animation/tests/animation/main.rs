//! The crate's behaviour, through its public interface.

#![allow(clippy::unwrap_used, reason = "a failed unwrap is a failed test")]

mod batch;
mod characters;
mod clips;
mod curves;
mod random;
mod timelines;
mod tracks;
