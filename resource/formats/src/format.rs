//! Tells formats apart by their first bytes, and hands a file to its module.
//!
//! Recognition does not depend on cargo features, so a file that cannot be read is refused by name.

use kulisse_resource::{Code, Diagnostic, File, LoadContext, Resource};

use crate::{image, xml};

/// What a file turns out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Package,
    Graph,
    Animation,
    Png,
    Webp,
    Jpeg,
    Ktx2,
    /// XML with a root that means nothing here, or with none.
    OtherXml,
    /// Real content that Kulisse does not read.
    Unsupported {
        what: &'static str,
        advice: Option<&'static str>,
    },
}

const fn unsupported(what: &'static str) -> Format {
    Format::Unsupported { what, advice: None }
}

const fn unsupported_image(what: &'static str) -> Format {
    Format::Unsupported { what, advice: Some("convert the image to PNG, WebP, JPEG or KTX2") }
}

const ROOTS: [(&str, Format); 6] = [
    ("Package", Format::Package),
    ("Graph", Format::Graph),
    ("Animation", Format::Animation),
    ("Atlas", unsupported("atlases")),
    ("Image", unsupported_image("XML images")),
    ("Shader", unsupported("shaders")),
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
            _ if has(0, b"\xabKTX 11") => unsupported_image("KTX 1 images"),
            _ if has(0, b"DDS ") => unsupported_image("DDS images"),
            _ if has(0, b"PVR\x03") || has(0, b"\x34\0\0\0") && has(44, b"PVR!") => unsupported_image("PVR images"),
            _ if has(0, b"#?RADIANCE") || has(0, b"#?RGBE") => unsupported_image("Radiance HDR images"),
            // Two letters alone would claim plain text; the size of the second header follows at byte 14.
            _ if has(0, b"BM") && has(15, b"\0\0\0") => unsupported_image("BMP images"),
            _ if has(0, b"MURL") && has(8, b"RPKG") => Self::Unsupported {
                what: "binary packages (.murlpkg)",
                advice: Some("load the .murlres folder that it was made from"),
            },
            _ if has(0, b"MURL") => unsupported("binary Murl resources (.murl)"),
            _ if xml::is_xml(file) => {
                let root = xml::root_tag(file.source().text()).map(|tag| tag.name);
                ROOTS.iter().find(|(name, _)| Some(*name) == root).map_or(Self::OtherXml, |&(_, format)| format)
            }
            _ => return None,
        })
    }

    pub(crate) fn load(self, file: &File, context: &mut LoadContext<'_>) -> Result<Resource, Diagnostic> {
        macro_rules! with_feature {
            ($feature:literal, $what:literal, $load:expr) => {{
                #[cfg(feature = $feature)]
                return $load.map(Resource::new);
                #[cfg(not(feature = $feature))]
                return Err(Diagnostic::error(
                    Code::UNSUPPORTED,
                    concat!("reading ", $what, " needs the cargo feature `", $feature, "` of kulisse-formats"),
                ));
            }};
        }
        match self {
            Self::Package => with_feature!("package", "packages", crate::package::load(file, context)),
            Self::Graph => with_feature!("graph", "graphs", crate::graph::load(file, context)),
            Self::Animation => with_feature!("animation", "animations", crate::animation::load(file, context)),
            Self::Png => with_feature!("png", "PNG", image::png::decode(file.bytes(), context)),
            Self::Webp => with_feature!("webp", "WebP", image::webp::decode(file.bytes(), context)),
            Self::Jpeg => with_feature!("jpeg", "JPEG", image::jpeg::decode(file.bytes(), context)),
            Self::Ktx2 => with_feature!("ktx2", "KTX2", image::ktx2::decode(file, context)),
            Self::OtherXml => Err(unknown_root(file)),
            Self::Unsupported { what, advice } => {
                Err(Diagnostic::error(Code::UNSUPPORTED, format!("{what} are not supported"))
                    .with_help(advice.map(str::to_owned)))
            }
        }
    }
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
        .with_help("a file starts with <Package>, <Graph> or <Animation>".to_owned())
        .suggesting(root.name, ROOTS.map(|(name, _)| name))
}
