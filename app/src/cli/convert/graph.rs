//! `kulisse convert` to graph XML.

use std::sync::Arc;

use super::Convert;
use crate::cli::failure::{Failure, Result};
use crate::cli::options::{self, values};
use crate::formats::write_graph;
use crate::resource::{GraphDescription, Package};
use crate::{Files, Output};

impl Convert {
    /// A graph keeps its instances, parameters and conditions. A package gives the scene that it makes.
    pub(super) fn write_graph(&self, base: &Files) -> Result {
        values::extension_of(&self.output, &["xml"], std::slice::from_ref(&self.input))?;
        let (files, output) = (self.reading.files(base)?, Output::create(&self.output)?);
        let content =
            self.resource.as_ref().map_or_else(|| files.read(&self.input), |id| files.read_resource(&self.input, id));
        let graph = if content.get::<Package>().is_some() {
            Arc::new(options::assemble(&files, &[content])?.describe())
        } else {
            let (resource, input) = (options::accept(&content)?, self.input.display());
            let misfit = format!("only graphs and packages become .xml, and `{input}` is of type {}", resource.kind());
            resource.share::<GraphDescription>().ok_or(Failure::Fault(misfit))?
        };
        write_graph(&graph, output.writer()).map_err(|error| output.explain(error))?;
        Ok(output.keep()?)
    }
}
