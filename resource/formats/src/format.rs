//! Tells formats apart by their first bytes, and hands a file to its module.
//!
//! Recognition does not depend on cargo features, so a file that cannot be read is refused by name.

use kulisse_resource::vfs::Stream;
use kulisse_resource::{Code, Diagnostic, File, LoadContext, Resource};

use crate::shader_text::ShaderText;
use crate::{fault, image, spaces, xml};

pub(crate) const ZIP: &[u8] = b"PK\x03\x04";
pub(crate) const KMODEL: &[u8] = b"KMDL";

/// What a file turns out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Package,
    Archive,
    Murl,
    Graph,
    Animation,
    Atlas,
    BitmapFont,
    OutlineFont,
    Config,
    Png,
    Webp,
    Jpeg,
    Bmp,
    Tga,
    Hdr,
    Dds,
    Pvr,
    Ktx1,
    Ktx2,
    XmlImage,
    X,
    Gltf,
    OgreMesh,
    OgreSkeleton,
    Kmodel,
    Level,
    OgreScript,
    ShaderXml,
    ShaderText(ShaderText),
    /// XML with a root that means nothing here, or with none.
    OtherXml,
    /// Real content that Kulisse does not read.
    Unsupported(&'static str),
}

const ROOTS: [(&str, Format); 9] = [
    ("Package", Format::Package),
    ("Graph", Format::Graph),
    ("Animation", Format::Animation),
    ("Atlas", Format::Atlas),
    ("Font", Format::BitmapFont),
    ("Image", Format::XmlImage),
    ("mesh", Format::OgreMesh),
    ("skeleton", Format::OgreSkeleton),
    ("Shader", Format::ShaderXml),
];

impl Format {
    pub(crate) fn of(file: &File) -> Option<Self> {
        let bytes = &**file.bytes();
        let has = |offset: usize, magic: &[u8]| bytes.get(offset..).is_some_and(|rest| rest.starts_with(magic));
        Some(match bytes {
            _ if has(0, b"\x89PNG") => Self::Png,
            _ if has(0, b"RIFF") && has(8, b"WEBP") => Self::Webp,
            _ if has(0, b"\xff\xd8\xff") => Self::Jpeg,
            _ if has(0, b"\xabKTX 20") => Self::Ktx2,
            _ if has(0, b"\xabKTX 11") => Self::Ktx1,
            _ if has(0, b"DDS ") => Self::Dds,
            _ if has(0, b"PVR\x03") || has(0, b"\x34\0\0\0") && has(44, b"PVR!") => Self::Pvr,
            _ if has(0, b"#?RADIANCE") || has(0, b"#?RGBE") => Self::Hdr,
            // Two letters alone would claim plain text; the size of the second header follows at byte 14.
            _ if has(0, b"BM") && has(15, b"\0\0\0") => Self::Bmp,
            _ if has(0, b"MURL") => Self::Murl,
            _ if has(0, ZIP) => Self::Archive,
            _ if has(0, b"xof ") => Self::X,
            _ if has(0, b"glTF") && has(5, b"\0\0\0") => Self::Gltf,
            _ if is_kmodel(bytes) => Self::Kmodel,
            [0, 0x10, ..] | [0x10, 0, ..] if has(2, b"[MeshSerializer") => Self::OgreMesh,
            [0, 0x10, ..] | [0x10, 0, ..] if has(2, b"[Serializer") => Self::OgreSkeleton,
            // The next byte is the upper one of a small count.
            _ if [b"\0\x01\0\0\0", b"OTTO\0", b"true\0", b"ttcf\0"].iter().any(|magic| has(0, *magic)) => {
                Self::OutlineFont
            }
            _ if has(0, b"wOFF") || has(0, b"wOF2") => Self::Unsupported("WOFF"),
            _ if image::looks_like_tga(bytes) => Self::Tga,
            _ if xml::is_xml(file) => Self::of_xml(file.source().text()),
            _ if ["xof ", "xof\u{a0}"].iter().any(|magic| text_of(file).starts_with(magic.as_bytes())) => Self::X,
            _ if text_of(file).starts_with(b"{") && file.source().text().contains("\"asset\"") => Self::Gltf,
            _ if crate::script_text::is_script(file) => Self::OgreScript,
            _ => Self::ShaderText(ShaderText::of(file)?),
        })
    }

    fn of_xml(text: &str) -> Self {
        let root = xml::root_tag(text).map(|tag| tag.name);
        let known = ROOTS.iter().find(|(name, _)| Some(*name) == root).map(|&(_, format)| format);
        match known {
            // A config's root has the config's name, and that may be any but those that hold nodes or resources.
            Some(format @ (Self::Graph | Self::Package)) => format,
            _ if xml::is_config(text) => Self::Config,
            None if xml::is_level(text) => Self::Level,
            _ => known.unwrap_or(Self::OtherXml),
        }
    }

    pub(crate) fn load(self, file: &File, context: &mut LoadContext<'_>) -> Result<Resource, Diagnostic> {
        macro_rules! with_feature {
            ($feature:literal, $what:literal, $load:expr) => {
                with_feature!(resource $feature, $what, $load.map(Resource::new))
            };
            (resource $feature:literal, $what:literal, $load:expr) => {{
                #[cfg(feature = $feature)]
                return $load;
                #[cfg(not(feature = $feature))]
                return Err(fault::needs_feature(concat!("reading ", $what), $feature));
            }};
        }
        let bytes = file.bytes();
        match self {
            Self::Package => with_feature!("package", "packages", crate::package::load(file, context)),
            Self::Archive => {
                let (name, stream) = (file.name(), Stream::from(bytes.clone()));
                with_feature!(resource "archive", "archives", crate::archive::load(name, stream, context))
            }
            Self::Murl => with_feature!(resource "murl", "binary Murl files", crate::murl::load(file, context)),
            Self::Graph => with_feature!("graph", "graphs", crate::graph::load(file, context)),
            Self::Animation => with_feature!("animation", "animations", crate::animation::load(file, context)),
            Self::Atlas => with_feature!("atlas", "atlases", crate::atlas::load(file, context)),
            Self::BitmapFont => with_feature!("font", "fonts", crate::font::load_bitmap(file, context)),
            Self::OutlineFont => with_feature!("font", "fonts", crate::font::load_outline(bytes)),
            Self::Config => with_feature!("config", "configs", crate::config::load(file, context)),
            Self::Png => with_feature!("png", "PNG", image::png::decode(bytes, context)),
            Self::Webp => with_feature!("webp", "WebP", image::webp::decode(bytes, context)),
            Self::Jpeg => with_feature!("jpeg", "JPEG", image::jpeg::decode(bytes, context)),
            Self::Bmp => with_feature!("bmp", "BMP", image::raster::decode_bmp(bytes, context)),
            Self::Tga => with_feature!("tga", "TGA", image::raster::decode_tga(bytes, context)),
            Self::Hdr => with_feature!("hdr", "Radiance HDR", image::raster::decode_hdr(bytes, context)),
            Self::Dds => with_feature!("dds", "DDS", image::container::dds::decode(bytes, context)),
            Self::Pvr => with_feature!("pvr", "PVR", image::container::pvr::decode(bytes, context)),
            Self::Ktx1 => with_feature!("ktx1", "KTX 1", image::container::ktx1::decode(bytes, context)),
            Self::Ktx2 => with_feature!("ktx2", "KTX2", image::container::ktx2::decode(file, context)),
            Self::XmlImage => with_feature!("xml-image", "XML images", image::combined::load(file, context)),
            Self::X => with_feature!("x", "DirectX models", crate::model::x::load(file, context)),
            Self::Gltf => with_feature!("gltf", "glTF", crate::model::gltf::load(file, context)),
            Self::OgreMesh => with_feature!("ogre-mesh", "Ogre meshes", crate::model::ogre::load_mesh(file, context)),
            Self::OgreSkeleton => {
                with_feature!("ogre-mesh", "Ogre skeletons", crate::model::ogre::load_skeleton(file, context))
            }
            Self::OgreScript => with_feature!("ogre-material", "Ogre scripts", crate::script::load(file, context)),
            Self::Kmodel => {
                with_feature!("kmodel", ".kmodel", crate::model::kmodel::load(file, bytes.clone().into(), context))
            }
            Self::ShaderXml => with_feature!("shader", "shaders", crate::shader::load_xml(file, context)),
            Self::ShaderText(kind) => {
                with_feature!(resource "shader", "shaders", crate::shader::load_text(file, kind, context))
            }
            Self::Level => with_feature!("level", "levels", crate::level::load(file, context)),
            Self::OtherXml => Err(unknown_root(file)),
            Self::Unsupported(what) => Err(fault::unsupported(what)),
        }
    }
}

/// The file from its first mark on, after any byte order mark. A binary file is not turned into text just to look.
pub(crate) fn text_of(file: &File) -> &[u8] {
    let text = match &**file.bytes() {
        [0xEF, 0xBB, 0xBF, ..] | [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => file.source().text().as_bytes(),
        bytes => bytes,
    };
    spaces::trim_start(text)
}

fn unknown_root(file: &File) -> Diagnostic {
    let source = file.source();
    let Some(root) = xml::root_tag(source.text()) else {
        let end = source.text().trim_end().len();
        return Diagnostic::error(Code::BAD_XML, "the file ends without a root element")
            .at(source.at((end..end).into()));
    };
    Diagnostic::error(Code::UNKNOWN_TAG, format!("<{}> is not a known root element", root.name))
        .at(source.at(root.range().into()))
        .with_help(
            "a file is a <Package>, <Graph>, <level>, <Animation>, <Atlas>, <Font>, <Image>, <Shader>, <mesh>, <skeleton> or config"
                .to_owned(),
        )
        .suggesting(root.name, ROOTS.map(|(name, _)| name))
}

/// The upper half of the version tells it from a text that begins with the same letters.
pub(crate) fn is_kmodel(bytes: &[u8]) -> bool {
    bytes.starts_with(KMODEL) && bytes.get(6..8) == Some(&[0, 0])
}
