//! Ogre's material scripts. What they draw is tested with the command line.

mod inheritance;
mod meshes;
mod programs;
mod properties;
mod syntax;
mod units;

use std::sync::Arc;

use kulisse_resource::{Diagnostics, MaterialPass, Materials};

use crate::support::{Setting, summary};

/// A material `M` of one pass, whose properties begin on line 2.
fn with_pass(body: &str) -> String {
    format!("material M {{ technique {{ pass {{\n{body}\n}} }} }}\n")
}

#[track_caller]
fn load(setting: &Setting, script: impl AsRef<[u8]>) -> (Arc<Materials>, Diagnostics) {
    let (resource, faults) = setting.load(script);
    (resource.unwrap_or_else(|| panic!("{faults}")).share().unwrap(), faults)
}

#[track_caller]
fn faults(setting: &Setting, script: impl AsRef<[u8]>) -> Vec<String> {
    summary(&load(setting, script).1)
}

/// Those of the first technique.
#[track_caller]
fn passes<'a>(materials: &'a Materials, name: &str) -> &'a [MaterialPass] {
    &materials.find(name).unwrap().techniques[0].passes
}

#[track_caller]
fn pass(setting: &Setting, body: &str) -> MaterialPass {
    passes(&setting.faultless(with_pass(body)), "M")[0].clone()
}

fn names(materials: &Materials) -> Vec<&str> {
    materials.materials.iter().map(|material| &*material.name).collect()
}
