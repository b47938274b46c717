//! `kulisse schema`.

use clap::Args;

use crate::Files;
use crate::cli::failure::Result;
use crate::cli::terminal;

/// Print an XSD, with which editors complete and check graphs, packages and animations
#[derive(Args)]
#[command(after_help = "Examples:
  kulisse schema > kulisse.xsd")]
pub(super) struct Schema {}

impl Schema {
    pub(super) fn run(self, base: &Files) -> Result {
        terminal::print(base.schema().trim_end())
    }
}
