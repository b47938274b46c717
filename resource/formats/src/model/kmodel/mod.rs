//! `.kmodel`, the format of our own: a model as it lies in memory, so that loading it is little more than a copy.
//!
//! `docs/kmodel.md` gives the layout, and `records` is that layout as code.

mod export;
mod records;
mod stream;

use std::io::{self, Write};
use std::sync::Arc;

use kulisse_resource::vfs::Stream;
use kulisse_resource::{File, LoadContext, Location, Model, ModelContents, ModelImage};

pub use self::export::{Cut, ExportError, ExportOptions, export_model};
use self::stream::{Reader, Stored, Writer};
use super::textures::{self, Textures};
use super::{Budget, Result};
use crate::fault::{check_version, damaged};
use crate::format::KMODEL as MAGIC;
use crate::{ImageFile, ImageOutput, write_image};

const VERSION: u32 = 1;

/// Of `file`, only the name and the path count.
pub(crate) fn load(file: &File, stream: Stream, context: &mut LoadContext<'_>) -> Result<Model> {
    let mut reader = Reader::new(file, stream, Budget::of("model", context.limits()))?;
    let (_magic, version) = <(u32, u32)>::take(&mut reader)?;
    check_version("model", version, VERSION)?;
    let checksum = u32::take(&mut reader)?;
    // A wrong checksum explains any other fault.
    let (model, found) = reader.with_checksum(|reader| read(file, reader, context))?;
    if found != checksum {
        return Err(damaged(".kmodel", "its checksum is wrong").at(Location::byte(file.name(), 8)));
    }
    model
}

fn read(file: &File, reader: &mut Reader<'_>, context: &mut LoadContext<'_>) -> Result<Model> {
    let mut files = Textures::default();
    for _ in 0..u32::take(reader)? {
        let (place, name) = (reader.here(), String::take(reader)?);
        let image = match reader.array::<u8>()? {
            bytes if bytes.is_empty() => files.beside(file, &name, || place, context),
            bytes => textures::image(&name, |_| Ok(File::new(&*name, bytes)), || place, context),
        };
        reader.budget.spend(image.image.data().len(), 1)?;
        reader.images.push(image);
    }
    let model = Model::new(ModelContents::take(reader)?).map_err(|error| reader.fault(error))?;
    model.skeleton().joints().iter().try_for_each(|joint| reader.budget.count_node(joint.parent))?;
    reader.budget.settle(context)?;
    Ok(model)
}

fn write(model: &ModelContents, packs_rotations: bool, mut out: impl Write) -> io::Result<()> {
    let (mut contents, mut images) = (Writer::new(packs_rotations), Writer::new(false));
    model.put(&mut contents);
    images.count(contents.images.len());
    for image in &contents.images {
        image.name.put(&mut images);
        images.array(&file_of(image)?);
    }
    let mut sum = crc32fast::Hasher::new();
    [&images.bytes, &contents.bytes].into_iter().for_each(|bytes| sum.update(bytes));
    let parts = [MAGIC, &VERSION.to_le_bytes(), &sum.finalize().to_le_bytes(), &images.bytes, &contents.bytes];
    parts.into_iter().try_for_each(|bytes| out.write_all(bytes)).and_then(|()| out.flush())
}

/// Nothing for a placeholder, whose file is looked for again on loading.
fn file_of(image: &Arc<ModelImage>) -> io::Result<Vec<u8>> {
    let mut bytes = image.file.as_deref().unwrap_or_default().to_vec();
    if image.file.is_none() && !image.is_placeholder {
        let kind = if ImageFile::Png.holds(image.image.layout().format) { ImageFile::Png } else { ImageFile::Ktx2 };
        write_image(&image.image, &ImageOutput::new(kind), &mut bytes).map_err(io::Error::other)?;
    }
    Ok(bytes)
}
