//! The chunks of a `.skeleton`.

use kulisse_animation::Transform;
use kulisse_resource::File;

use super::reader::Reader;
use crate::model::Result;
use crate::model::ogre::files::{FileBone, SkeletonFile};

// The ids of chunks.
const BONE: u16 = 0x2000;
const PARENT: u16 = 0x3000;
const CLIP: u16 = 0x4000;
const TRACK: u16 = 0x4100;
const KEY: u16 = 0x4110;
const LINK: u16 = 0x5000;

pub(in crate::model::ogre) fn read(file: &File) -> Result<SkeletonFile> {
    let (mut reader, mut skeleton) = (Reader::open(file)?.0, SkeletonFile::default());
    while let Some(id) = reader.chunk()? {
        match id {
            BONE => {
                let (name, handle) = (reader.text()?, reader.short()?.into());
                // Its length leaves out the name.
                let bind =
                    Transform { translation: reader.vector()?, rotation: reader.rotation()?, scale: reader.scale(36)? };
                skeleton.bones.push(FileBone { name, handle, bind, at: reader.here() });
            }
            PARENT => skeleton.parents.push(([reader.short()?.into(), reader.short()?.into()], reader.here())),
            CLIP => skeleton.clips.push(reader.clip()?),
            TRACK => {
                let track = reader.track()?;
                reader.last(&mut skeleton.clips)?.tracks.push(track);
            }
            KEY => {
                let (time, rotation, translation) = (reader.real()?, reader.rotation()?, reader.vector()?);
                let key = (time, Transform { translation, rotation, scale: reader.scale(38)? });
                reader.last(&mut reader.last(&mut skeleton.clips)?.tracks)?.keys.push(key);
            }
            LINK => skeleton.links.push((reader.link()?, reader.real()?)),
            _ => reader.skip_chunk()?,
        }
    }
    Ok(skeleton)
}
