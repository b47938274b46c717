//! What a semantic stands for.

use kulisse_resource::shader::{Stage, VertexAttribute};

use crate::shader::legacy::ports::{self, COLORS, COORDINATES, FOG, SETS};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Location(u32),
    /// A varying that finds its partner by this name.
    Named(String),
    /// The semantic that glslang knows it by, and its type.
    System(&'static str, &'static str),
    /// +1 for the front of a triangle, and -1 for its back.
    Face,
    /// An input that is always 0, since objects are drawn together without their knowledge.
    Zero,
}

pub(super) const POSITION: Meaning = Meaning::System("SV_Position", "float4");

impl Meaning {
    /// `stem` is in capitals.
    pub(super) fn of(stem: &str, number: u32, stage: Stage, is_output: bool) -> Option<Self> {
        let stem = match stem {
            "HPOS" | "SV_POSITION" => "POSITION",
            "COL" => "COLOR",
            "TEX" => "TEXCOORD",
            "FOGC" | "FOGP" | "FOGCOORD" => "FOG",
            other => other,
        };
        let is_vertex = stage == Stage::Vertex;
        Some(match (stem, number) {
            _ if is_vertex && !is_output => return Self::of_attribute(stem, number),
            ("COLOR" | "SV_TARGET", 0..SETS) if !is_vertex && is_output => Self::Location(number),
            ("DEPTH" | "DEPR" | "SV_DEPTH", 0) if !is_vertex && is_output => Self::System("SV_Depth", "float"),
            _ if !is_vertex && is_output => return None,
            ("POSITION", 0) => POSITION,
            ("PSIZE" | "PSIZ", 0) if is_vertex => Self::System("PSIZE", "float"),
            ("WPOS" | "VPOS", 0) if !is_vertex => POSITION,
            ("FACE" | "VFACE", 0) if !is_vertex => Self::Face,
            ("SV_ISFRONTFACE", 0) if !is_vertex => Self::System("SV_IsFrontFace", "bool"),
            ("COLOR", 0..2) => Self::Location(COLORS + number),
            ("TEXCOORD", 0..SETS) => Self::Location(COORDINATES + number),
            ("FOG", 0) => Self::Location(FOG),
            _ => Self::Named(format!("{stem}{number}")),
        })
    }

    fn of_attribute(stem: &str, number: u32) -> Option<Self> {
        let attribute = match (stem, number) {
            ("SV_VERTEXID", 0) => return Some(Self::System("SV_VertexID", "uint")),
            ("SV_INSTANCEID" | "FOG" | "PSIZE", 0) => return Some(Self::Zero),
            ("ATTR", 0) => VertexAttribute::Position,
            ("ATTR", 1) => VertexAttribute::Weights,
            ("ATTR", 2) => VertexAttribute::Normal,
            ("ATTR", 3 | 4) => ports::attribute("COLOR", number - 3)?,
            ("ATTR", 7) => VertexAttribute::Bones,
            ("ATTR", 8..) => ports::attribute("TEXCOORD", number - 8)?,
            _ => ports::attribute(stem, number)?,
        };
        Some(Self::Location(attribute.location()))
    }
}
