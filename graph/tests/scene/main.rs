//! The crate's behaviour, through its public interface.

#![allow(clippy::unwrap_used, reason = "a failed unwrap is a failed test")]

mod attributes;
mod buttons;
mod cameras;
mod custom_nodes;
mod determinism;
mod diagnostics;
mod drawing;
mod editing;
mod inspecting;
mod instances;
mod layout;
mod lights;
mod limits;
mod lint;
mod models;
mod moving;
mod node_reference;
mod oracle;
mod packages;
mod pausing;
mod pbr;
mod queries;
mod rest;
mod revisions;
mod saving;
mod seeking;
mod shaders;
mod shadows;
mod sound;
mod sprites;
mod support;
mod templates;
mod text;
mod timelines;
mod tracking;

// The built-in nodes, compiled once more from outside their crate: these imports are all that they can reach.
#[allow(dead_code, unused_imports, unreachable_pub, reason = "what they offer to users has none here")]
#[path = "../../src/nodes/mod.rs"]
mod nodes;
use kulisse_graph::{NodeId, Registry, field, node};
