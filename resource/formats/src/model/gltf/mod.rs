//! glTF 2.0, as JSON or as a `.glb`.
//!
//! It is read from plain JSON values, which lets every fault name its line and no index reach unchecked code.

mod accessor;
mod animation;
mod buffers;
mod json;
mod lights;
mod material;
mod mesh;
mod meshopt;
mod nodes;
mod tangents;

use kulisse_resource::vfs::Bytes;
use kulisse_resource::{Code, Diagnostic, File, LoadContext, Location, Model};

use self::buffers::Buffers;
use self::json::{Document, Json};
use super::draft::Draft;
use super::{Result, corrupt};
use crate::fault::{CUT_SHORT, damaged, unsupported};

/// Those that a file may require. Any other that it merely uses is passed over, as the specification has it.
const EXTENSIONS: [&str; 8] = [
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    lights::EXTENSION,
    "KHR_materials_emissive_strength",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_basisu",
    "KHR_texture_transform",
];

struct Importer<'a, 'c> {
    root: Json<'a>,
    file: &'a File,
    context: &'a mut LoadContext<'c>,
    draft: Draft,
    buffers: Buffers,
    materials: material::Known,
    meshes: mesh::Known,
}

pub(crate) fn load(file: &File, context: &mut LoadContext<'_>) -> Result<Model> {
    let (json, binary) = if file.bytes().starts_with(b"glTF") { chunks(file)? } else { (file.clone(), None) };
    let document = Document::parse(json.source())?;
    let root = document.root();
    let version = root.need("asset")?.need("version")?;
    if !version.text()?.starts_with("2.") {
        return Err(unsupported(format_args!("glTF {}", version.text()?)).at(version.location()));
    }
    for extension in root.list("extensionsRequired")? {
        if !EXTENSIONS.contains(&extension.text()?) {
            let message = format!("the file requires the extension `{}`, which is not supported", extension.text()?);
            let help = format!("export it again without that; Kulisse has {}", EXTENSIONS.join(", "));
            return Err(Diagnostic::error(Code::UNSUPPORTED, message).at(extension.location()).with_help(help));
        }
    }

    let (draft, buffers, (materials, meshes)) =
        (Draft::new(context.limits()), Buffers::new(binary), Default::default());
    let mut importer = Importer { root, file, context, draft, buffers, materials, meshes };
    let nodes = importer.add_nodes()?;
    for animation in root.list("animations")? {
        importer.add_clip(animation, &nodes)?;
    }
    importer.draft.finish(importer.context)
}

/// The JSON of a `.glb`, in which its lines are counted, and its binary chunk.
fn chunks(file: &File) -> Result<(File, Option<Bytes>)> {
    let bytes = file.bytes();
    let cut_short = |at: usize| damaged("glTF", CUT_SHORT).at(Location::byte(file.name(), at as u64));
    let word = |at: usize| bytes.get(at..).and_then(<[u8]>::first_chunk).map(|it| u32::from_le_bytes(*it) as usize);
    let (version, end) = word(4).zip(word(8)).ok_or_else(|| cut_short(4))?;
    if version != 2 {
        return Err(unsupported(format_args!("binary glTF {version}")).at(Location::byte(file.name(), 4)));
    }
    let (mut at, mut json, mut binary) = (12, None, None);
    while at < end {
        let chunk = word(at)
            .and_then(|length| bytes.slice(at + 8..(at + 8).checked_add(length)?))
            .ok_or_else(|| cut_short(at))?;
        let next = at + 8 + chunk.len();
        match &bytes[at + 4..at + 8] {
            b"JSON" => json = json.or(Some(chunk)),
            b"BIN\0" => binary = binary.or(Some(chunk)),
            _ => {}
        }
        at = next;
    }
    Ok((File::new(file.name(), json.ok_or_else(|| damaged("glTF", "it has no JSON chunk"))?), binary))
}
