//! `kulisse convert` to `.kmodel`.

use clap::Args;
use clap::builder::RangedU64ValueParser;

use super::Convert;
use crate::cli::failure::{Failure, Result};
use crate::cli::options::{self, values};
use crate::cli::terminal;
use crate::formats::{Cut, ExportError, ExportOptions, export_model};
use crate::resource::{Code, Diagnostic, Model, ModelMaterial};
use crate::{Files, Output};

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Models")]
pub(super) struct ModelOptions {
    /// Keep only this clip, by name or index; with --cut, the clip to cut [default: all, or the first]
    #[arg(long, value_name = "NAME")]
    clip: Option<String>,
    /// Make a clip of these frames; such clips replace the model's own
    #[arg(long, value_name = "NAME=FIRST..LAST", value_parser = cut)]
    cut: Vec<Cut>,
    /// The frames a second that --cut counts [default: the ticks of a .x file, or else 30]
    #[arg(long, value_name = "N", value_parser = values::rate, requires = "cut")]
    fps: Option<f32>,
    /// Split meshes that have more bones than this, which is at least 12 [default: 256]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(Model::LEAST_BONE_LIMIT as u64..))]
    bone_limit: Option<usize>,
    /// Leave out keys while a node is off by no more radians, or median bone lengths [default: 0.0005]
    #[arg(long, value_name = "E", value_parser = key_error)]
    key_error: Option<f32>,
    /// Keep every key, and rotations as four floats
    #[arg(long, conflicts_with = "key_error")]
    lossless: bool,
}

impl Convert {
    pub(super) fn write_model(&self, base: &Files) -> Result {
        values::extension_of(&self.output, &["kmodel"], std::slice::from_ref(&self.input))?;
        let (chosen, mut export) = (&self.model, ExportOptions::default());
        if let Some((_, twice)) =
            (0..).zip(&chosen.cut).find(|&(at, cut)| chosen.cut[..at].iter().any(|it| it.name == cut.name))
        {
            return Err(Failure::Usage(format!("--cut: two clips are called `{}`", twice.name)));
        }
        (export.clip, export.cuts, export.frame_rate) = (chosen.clip.clone(), chosen.cut.clone(), chosen.fps);
        export.bone_limit = chosen.bone_limit.unwrap_or(export.bone_limit);
        (export.key_error, export.is_lossless) = (chosen.key_error.unwrap_or(export.key_error), chosen.lossless);

        let (input, output) = (self.input.display(), Output::create(&self.output)?);
        let resource = options::read_one(&self.reading.files(base)?, &self.input, self.resource.as_deref())?;
        let misfit =
            || Failure::Fault(format!("only models become .kmodel, and `{input}` is of type {}", resource.kind()));
        let model: &Model = resource.get().ok_or_else(misfit)?;
        terminal::show(&Vec::from_iter(model.materials.iter().filter(|it| it.script.is_some()).map(lost_script)));
        export_model(model, &export, output.writer()).map_err(|error| match error {
            ExportError::Io(error) => output.explain(error).into(),
            other => Failure::Fault(format!("{input}: {}", terminal::one_line(other))),
        })?;
        Ok(output.keep()?)
    }
}

fn lost_script(material: &ModelMaterial) -> Diagnostic {
    let message = format!("a .kmodel keeps only the colours and the first texture of the material `{}`", material.name);
    Diagnostic::warning(Code::UNSUPPORTED, message).with_help("`kulisse pack` keeps all of a script".to_owned())
}

fn cut(text: &str) -> std::result::Result<Cut, &'static str> {
    let parse = || {
        let (name, frames) = text.rsplit_once('=').filter(|(name, _)| !name.is_empty())?;
        let (first, last) = frames.split_once("..")?;
        Some(Cut::new(name, first.parse().ok()?..=last.parse().ok()?)).filter(|cut| !cut.frames.is_empty())
    };
    parse().ok_or("expected a name and two frames in order, as in walk=0..30")
}

fn key_error(text: &str) -> std::result::Result<f32, &'static str> {
    text.parse().ok().filter(|error| (0.0..=1.0).contains(error)).ok_or("expected a number from 0 to 1")
}
