//! `<Font>` files: a bitmap font, whose glyphs are written as the rectangles of an atlas are.

use kulisse_resource::glam::{UVec2, Vec2};
use kulisse_resource::value::{self, ValueError};
use kulisse_resource::{Area, BitmapFont, Code, Diagnostic, File, Font, FontMetrics, Glyph, LoadContext};

use crate::atlas::{self, TEXTURE_SIZE};
use crate::fault::check_version;
use crate::xml::{self, Element, start_tag};

const VERSION: u32 = 1;
const MEASURES: [&str; 11] = [
    "size",
    "lineHeight",
    "baseLine",
    "ascent",
    "descent",
    "spacing",
    "leading",
    "spaceWidth",
    "digitWidth",
    "offsetX",
    "offsetY",
];

/// In the order of [`MEASURES`].
fn measures(metrics: &mut FontMetrics) -> [&mut f32; 11] {
    [
        &mut metrics.size,
        &mut metrics.line_height,
        &mut metrics.base_line,
        &mut metrics.ascent,
        &mut metrics.descent,
        &mut metrics.spacing,
        &mut metrics.leading,
        &mut metrics.space_width,
        &mut metrics.digit_width,
        &mut metrics.offset.x,
        &mut metrics.offset.y,
    ]
}

pub(crate) fn load(file: &File, context: &mut LoadContext<'_>) -> Result<Font, Diagnostic> {
    xml::read(file, context, |root, context| {
        let version = root.required_value("version", value::unsigned, context).unwrap_or(VERSION);
        check_version("font", version, VERSION).map_err(|error| error.at(root.location()))?;
        root.expect_attributes(&[&["version"], &MEASURES, &TEXTURE_SIZE], context);
        let (mut font, size) = (BitmapFont::default(), atlas::texture_size(root, context).max(UVec2::ONE).as_vec2());
        for (name, measure) in MEASURES.into_iter().zip(measures(&mut font.metrics)) {
            *measure = root.value(name, value::real, context).unwrap_or_default();
        }
        for child in root.children_among(&["Glyph", "Kerning"], context) {
            let is_repeated = match child.tag() {
                "Glyph" => {
                    glyph(child, size, context).and_then(|(code, glyph)| font.glyphs.insert(code, glyph)).is_some()
                }
                _ => kerning(child, context).and_then(|(pair, offset)| font.kerning.insert(pair, offset)).is_some(),
            };
            if is_repeated {
                let warning =
                    Diagnostic::warning(Code::DUPLICATE_ID, format!("this <{}> replaces an earlier one", child.tag()));
                context.report(warning.at(child.location()));
            }
        }
        Ok(Font::Bitmap(font))
    })?
}

fn glyph(element: Element<'_>, size: Vec2, context: &mut LoadContext<'_>) -> Option<(char, Glyph)> {
    let [coords, texels] = atlas::areas(element, Default::default(), &["code", "advance"], context);
    let (code, advance) =
        (element.required_value("code", character, context), element.required_value("advance", value::real, context));
    Some((code?, Glyph::new(coords, Area { start: texels.start / size, end: texels.end / size }, advance?)))
}

fn kerning(element: Element<'_>, context: &mut LoadContext<'_>) -> Option<((char, char), f32)> {
    element.expect_attributes(&[&["left", "right", "offset"]], context);
    let [left, right] = ["left", "right"].map(|name| element.required_value(name, character, context));
    left.zip(right).zip(element.required_value("offset", value::real, context))
}

fn character(text: &str) -> Result<char, ValueError> {
    value::bit_mask(text)
        .ok()
        .and_then(char::from_u32)
        .ok_or_else(|| ValueError::new("a code point such as `65` or `0x41`", text))
}

/// The file for a font whose glyph image has this size.
pub(super) fn to_xml(font: &BitmapFont, size: UVec2) -> String {
    let line = |tag, attributes: &[(&str, f32)]| {
        start_tag(tag, attributes.iter().map(|&(name, value)| (name, value.to_string())))
    };
    let code = |character: char| u32::from(character) as f32;

    let (mut head, size) = (vec![("version", VERSION as f32)], size.as_vec2());
    head.extend(TEXTURE_SIZE.into_iter().zip(size.to_array()));
    head.extend(MEASURES.into_iter().zip(measures(&mut font.metrics.clone()).map(|measure| *measure)));
    let glyphs = font.glyphs.iter().map(|(&character, Glyph { coords, tex_coords, advance, .. })| {
        let corners =
            [coords.start, coords.end, tex_coords.start * size, tex_coords.end * size].map(|corner| corner.to_array());
        let names =
            ["coordX1", "coordY1", "coordX2", "coordY2", "texCoordX1", "texCoordY1", "texCoordX2", "texCoordY2"];
        let mut attributes = vec![("code", code(character)), ("advance", *advance)];
        attributes.extend(names.into_iter().zip(corners.into_iter().flatten()));
        line("Glyph", &attributes)
    });
    let pairs = font.kerning.iter().map(|(&(left, right), &offset)| {
        line("Kerning", &[("left", code(left)), ("right", code(right)), ("offset", offset)])
    });
    let children: String = glyphs.chain(pairs).map(|tag| format!("  {tag}/>\n")).collect();
    format!("{}>\n{children}</Font>\n", line("Font", &head))
}
