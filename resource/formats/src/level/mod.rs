//! Level XML, as the Egg engine and its descendants have it.
//!
//! A level becomes a package: a model for each shaded mesh, whose materials have a technique for each role, and a graph
//! of ordinary nodes. Nothing downstream knows that it was a level.

mod attributes;
mod directory;
mod document;
mod files;
mod flatten;
mod graph;
mod lenient;
mod models;
mod techniques;
mod variables;

use kulisse_resource::{Diagnostic, File, LoadContext, Package, PackageEntry, Resource};

use self::document::Level;
use self::files::Files;
use self::graph::Ids;
pub use self::graph::level_id;
use self::techniques::Techniques;
use crate::xml;

pub(crate) fn load(file: &File, context: &mut LoadContext<'_>) -> Result<Package, Diagnostic> {
    let file = &lenient::mended(file, context);
    let level = xml::read(file, context, Level::read)?;
    let (mut files, mut techniques) = (Files::around(file, context), Techniques::new(file, level.lights.len()));

    let models = models::shaded_meshes(&level, &mut files, &mut techniques, context)?;
    let mut entries = Vec::new();
    let mut ids = Ids::without(&[graph::GRAPH, graph::SKY_MATERIAL, graph::SKY_MESH]);
    let models = models.map(|name, model| {
        model.map(|model| entries.push_mut(PackageEntry::new(ids.add(name), Some(Resource::new(model)))).id.clone())
    });

    let sky = level.background.as_ref().and_then(|name| files.cube(name, context));
    if let Some(sky) = &sky {
        let (material, mesh) = techniques::background(sky.clone(), context)?;
        entries.push(PackageEntry::new(graph::SKY_MATERIAL, Some(Resource::new(material))));
        entries.push(PackageEntry::new(graph::SKY_MESH, Some(Resource::new(mesh))));
    }
    let graph = graph::describe(&level, &models, sky.is_some(), file.source(), context);
    entries.push(PackageEntry::new(graph::GRAPH, Some(Resource::new(graph))));

    let name = file.name().rsplit(['/', '\\']).next().unwrap_or_default();
    let id = Ids::default().add(name.rsplit_once('.').map_or(name, |(stem, _)| stem));
    Ok(Package::new(id, entries, graph::instance(&level, file.source())))
}
