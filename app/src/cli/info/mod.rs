//! `kulisse info`. The text and the JSON show the same fields.

mod fields;
mod materials;

use std::path::PathBuf;

use clap::Args;
use serde_json::Value;

use crate::Files;
use crate::cli::failure::{Failure, Result};
use crate::cli::options::{self, ReadOptions};
use crate::cli::terminal;
use crate::resource::{Materials, Model, Resource, Technique};

/// Say what is in a file or package; needs no GPU
#[derive(Args)]
#[command(after_help = "Examples:
  kulisse info menu.murlres
  kulisse info metals.material --role depth
  kulisse info logo.ktx2 --json")]
pub(in crate::cli) struct Info {
    /// A package, or a file of any kind
    path: PathBuf,
    /// Describe only this resource of the package
    #[arg(long, value_name = "ID")]
    resource: Option<String>,
    /// List only this clip of a model, by name or index
    #[arg(long, value_name = "NAME")]
    clip: Option<String>,
    /// Say which techniques a camera with this role draws
    #[arg(long, value_name = "NAME")]
    role: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: ReadOptions,
}

impl Info {
    pub(in crate::cli) fn run(self, base: &Files) -> Result {
        let content = options::read(&self.reading.files(base)?, &self.path, self.resource.as_deref());
        let accepted = options::accept(&content);
        // The materials of a script survive each other's errors.
        let survivor = content.resource().filter(|_| content.get::<Materials>().is_some());
        accepted.as_ref().ok().or(survivor).map_or(Ok(()), |resource| self.describe(resource))?;
        accepted.map(drop)
    }

    fn describe(&self, resource: &Resource) -> Result {
        let role = self.role.as_deref().filter(|role| !Technique::is_default_role(role));
        let mut fields = vec![("kind", resource.kind().into())];
        fields.extend(fields::describe(resource, role).unwrap_or_default());
        if let Some(name) = self.clip.as_deref() {
            let misfit = || Failure::Usage(format!("--clip is for models, and this is of type {}", resource.kind()));
            let rig = &resource.get::<Model>().ok_or_else(misfit)?.rig;
            let clip = rig.clip(name).map_err(|unknown| {
                Failure::Fault(format!("{}: {}", self.path.display(), terminal::one_line(unknown)))
            })?;
            let index = rig.clips().iter().position(|other| std::sync::Arc::ptr_eq(other, clip)).unwrap_or(0);
            for (_, clips) in fields.iter_mut().filter(|(field, _)| *field == "clips") {
                *clips = Value::Array(vec![clips[index].take()]);
            }
        }
        if self.json {
            return terminal::print(format_args!("{:#}", Value::from_iter(fields)));
        }
        fields.iter().try_for_each(|(name, value)| match value {
            Value::Array(nodes) if *name == "children" => print_tree(nodes, 1),
            Value::Null => Ok(()),
            Value::Array(items) => {
                terminal::print(format_args!("{name}:"))?;
                items.iter().try_for_each(print_item)
            }
            _ => terminal::print(format_args!("{name}: {}", plain(value))),
        })
    }
}

fn print_item(item: &Value) -> Result {
    let mut item = item.clone();
    let techniques = item.get_mut("techniques").map(Value::take).unwrap_or_default();
    if let Some(chosen) = item.get_mut("technique").filter(|chosen| chosen.is_null()) {
        *chosen = "none".into();
    }
    terminal::print(format_args!("  {}", plain(&item)))?;
    let mut lines = materials::technique_lines(techniques.as_array().map_or(&[], Vec::as_slice));
    lines.try_for_each(|line| terminal::print(format_args!("    {line}")))
}

fn print_tree(nodes: &[Value], level: usize) -> Result {
    nodes.iter().try_for_each(|node| {
        let value = Some(plain(&node["value"])).filter(|value| !value.is_empty()).map(|value| format!(" = {value}"));
        terminal::print(format_args!("{}{}{}", "  ".repeat(level), plain(&node["name"]), value.unwrap_or_default()))?;
        print_tree(node["children"].as_array().map_or(&[], Vec::as_slice), level + 1)
    })
}

/// A value on one line, without the punctuation of JSON.
fn plain(value: &Value) -> String {
    match value {
        Value::String(text) if !text.contains(char::is_control) => text.clone(),
        Value::Object(fields) => {
            let given = fields.iter().filter(|(_, value)| !value.is_null());
            given
                .map(|(name, value)| format!("{} {}", terminal::one_line(name), plain(value)))
                .collect::<Vec<_>>()
                .join(", ")
        }
        other => other.to_string(),
    }
}
