//! Ogre's meshes and skeletons. The `binary` and the `xml` form are read to the same `files`, and those are built.

mod binary;
mod build;
mod files;
mod materials;
mod morphs;
mod skeleton;
mod xml;

use kulisse_resource::{File, LoadContext, Model};

use super::draft::Draft;
use super::{Result, corrupt};

pub(crate) fn load_mesh(file: &File, context: &mut LoadContext<'_>) -> Result<Model> {
    let mesh = if crate::xml::is_xml(file) { xml::mesh(file, context)? } else { binary::mesh::read(file)? };
    build::model(mesh, file, context)
}

/// A skeleton by itself is a model without parts, whose clips others can play.
pub(crate) fn load_skeleton(file: &File, context: &mut LoadContext<'_>) -> Result<Model> {
    let mut draft = Draft::new(context.limits());
    skeleton::add(file, &mut draft, context)?.give_clips_to(&mut draft);
    draft.finish(context)
}
