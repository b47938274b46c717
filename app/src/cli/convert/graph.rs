//! `kulisse convert` to graph XML.

use std::sync::Arc;

use super::Convert;
use crate::cli::failure::{Failure, Result};
use crate::cli::options::{self, values};
use crate::cli::terminal;
use crate::formats::write_graph;
use crate::load::{manifest_around, resource_ids};
use crate::resource::{GraphDescription, Package};
use crate::{Files, Output};

impl Convert {
    /// A graph keeps its instances, parameters and conditions. A package gives the scene that it makes.
    pub(super) fn write_graph(&self, base: &Files) -> Result {
        values::extension_of(&self.output, &["xml"], std::slice::from_ref(&self.input))?;
        let (files, output) = (self.reading.files(base)?, Output::create(&self.output)?);
        let content = options::read(&files, &self.input, self.resource.as_deref());
        let is_package = content.get::<Package>().is_some();
        let graph = if is_package {
            Arc::new(options::assemble(&files, &[content])?.scene.describe())
        } else {
            let (resource, input) = (options::accept(&content)?, self.input.display());
            let misfit = format!("only graphs and packages become .xml, and `{input}` is of type {}", resource.kind());
            resource.share::<GraphDescription>().ok_or(Failure::Fault(misfit))?
        };
        write_graph(&graph, output.writer()).map_err(|error| output.explain(error))?;
        output.keep()?;
        if is_package && resource_ids(&graph).next().is_some() && manifest_around(&self.output).is_none() {
            terminal::note("note: the graph names resources, which it only finds from inside the package's folder");
        }
        Ok(())
    }
}
