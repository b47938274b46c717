//! `kulisse info`. The text and the JSON show the same fields.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::Args;
use kulisse::animation::Animation;
use kulisse::resource::value::Keyword;
use kulisse::resource::{GraphDescription, Image, Package, Resource, Sound};
use serde_json::{Value, json};

use crate::failure::{Failure, Result};
use crate::options::ReadOptions;
use crate::terminal;

/// Say what is in a file or package; needs no GPU
#[derive(Args)]
#[command(after_help = "Examples:
  kulisse info menu.murlres
  kulisse info logo.ktx2 --json")]
pub(crate) struct Info {
    /// A package, graph, animation, image or sound
    path: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: ReadOptions,
}

type Fields = Vec<(&'static str, Value)>;

impl Info {
    pub(crate) fn run(self) -> Result {
        let content = self.reading.files()?.read(&self.path);
        terminal::show(content.diagnostics());
        let resource = content.resource().filter(|_| !content.diagnostics().has_errors()).ok_or(Failure::Reported)?;

        let mut fields = vec![("kind", resource.kind().into())];
        fields.extend(describe(resource).unwrap_or_default());
        if self.json {
            return terminal::print(format_args!("{:#}", Value::from_iter(fields)));
        }
        fields.iter().try_for_each(|(name, value)| match value {
            Value::Array(items) => {
                terminal::print(format_args!("{name}:"))?;
                items.iter().try_for_each(|item| terminal::print(format_args!("  {}", plain(item))))
            }
            _ => terminal::print(format_args!("{name}: {}", plain(value))),
        })
    }
}

fn describe(resource: &Resource) -> Option<Fields> {
    (resource.get().map(package))
        .or_else(|| resource.get().map(graph))
        .or_else(|| resource.get().map(animation))
        .or_else(|| resource.get().map(image))
        .or_else(|| resource.get().map(sound))
}

fn package(package: &Package) -> Fields {
    let resources = package.entries().iter().map(
        |entry| json!({ "id": entry.id, "type": entry.resource.as_ref().map(Resource::kind), "file": entry.file }),
    );
    let instances = package.instances().root().children().filter_map(|instance| instance.attribute("graphResourceId"));
    vec![
        ("id", package.id().into()),
        ("resources", resources.collect()),
        ("instances", instances.map(|graph| graph.value()).collect()),
    ]
}

fn graph(graph: &GraphDescription) -> Fields {
    let mut tags = BTreeMap::<_, usize>::new();
    (1..).map_while(|index| graph.element(index)).for_each(|element| *tags.entry(element.tag()).or_default() += 1);
    vec![("nodes", graph.root().descendants().into()), ("tags", tags.into_iter().collect())]
}

fn animation(animation: &Animation) -> Fields {
    // Rounded, or 0.1 would print as 0.10000000149011612.
    let seconds = |time: f32| (f64::from(time) * 1e5).round() / 1e5;
    let clips = animation.clips().iter().enumerate().map(|(index, clip)| {
        json!({
            "name": clip.name().map_or_else(|| index.to_string(), str::to_owned),
            "start": seconds(clip.start()),
            "duration": seconds(clip.end() - clip.start()),
        })
    });
    vec![("clips", clips.collect())]
}

fn image(image: &Image) -> Fields {
    let layout = image.layout();
    vec![
        ("width", layout.width.into()),
        ("height", layout.height.into()),
        ("depth", layout.depth.into()),
        ("levels", layout.levels.into()),
        ("layers", layout.layers.into()),
        ("faces", layout.faces.into()),
        ("format", layout.format.keyword().into()),
    ]
}

fn sound(sound: &Sound) -> Fields {
    vec![
        ("frames", sound.frames().into()),
        ("rate", sound.rate().into()),
        ("channels", sound.channels().into()),
        ("duration", sound.duration().into()),
    ]
}

/// A value on one line, without the punctuation of JSON.
fn plain(value: &Value) -> String {
    match value {
        Value::String(text) if !text.contains(char::is_control) => text.clone(),
        Value::Object(fields) => {
            let given = fields.iter().filter(|(_, value)| !value.is_null());
            given.map(|(name, value)| format!("{name} {}", plain(value))).collect::<Vec<_>>().join(", ")
        }
        other => other.to_string(),
    }
}
