//! `<Atlas>` files.

use kulisse_resource::glam::UVec2;
use kulisse_resource::value::{self, ValueError};
use kulisse_resource::{Area, Atlas, AtlasRectangle, Code, Diagnostic, File, LoadContext};

use crate::xml::{self, Element};

/// For X and for Y: the start, the end, the size and the centre.
type AreaNames = [[&'static str; 4]; 2];

const COORDS: AreaNames =
    [["coordX1", "coordX2", "coordSizeX", "coordOffsetX"], ["coordY1", "coordY2", "coordSizeY", "coordOffsetY"]];
const TEX_COORDS: AreaNames = [
    ["texCoordX1", "texCoordX2", "texCoordSizeX", "texCoordOffsetX"],
    ["texCoordY1", "texCoordY2", "texCoordSizeY", "texCoordOffsetY"],
];
pub(crate) const TEXTURE_SIZE: [&str; 2] = ["textureSizeX", "textureSizeY"];
const SLOTS: [&str; 3] = ["materialSlot", "parametersSlot", "textureSlot"];

pub(crate) fn load(file: &File, context: &mut LoadContext<'_>) -> Result<Atlas, Diagnostic> {
    xml::read(file, context, |root, context| {
        root.expect_attributes(&[&TEXTURE_SIZE], context);
        let (size, elements) = (texture_size(root, context), root.children_among(&["Rectangle"], context));
        if elements.is_empty() {
            context.report(
                Diagnostic::error(Code::BAD_XML, "an atlas needs at least one <Rectangle>").at(root.location()),
            );
        }
        Atlas::new(elements.into_iter().map(|element| rectangle(element, context)).collect(), size)
    })
}

fn rectangle(element: Element<'_>, context: &mut LoadContext<'_>) -> AtlasRectangle {
    let mut one = AtlasRectangle::default();
    let others = [&TEXTURE_SIZE[..], &SLOTS, &["name"]].concat();
    [one.coords, one.tex_coords] = areas(element, [one.coords, one.tex_coords], &others, context);
    one.name = element.attribute("name").map(|name| name.value().to_owned());
    one.texture_size = texture_size(element, context);
    [one.material_slot, one.parameters_slot, one.texture_slot] =
        SLOTS.map(|name| element.value(name, slot, context).flatten());
    one
}

pub(crate) fn texture_size(element: Element<'_>, context: &mut LoadContext<'_>) -> UVec2 {
    TEXTURE_SIZE.map(|name| element.value(name, value::unsigned, context).unwrap_or_default()).into()
}

fn slot(text: &str) -> Result<Option<u32>, ValueError> {
    if text.trim() == "-1" { Ok(None) } else { value::unsigned(text).map(Some) }
}

/// The quad and the texels of an element that has no children, and apart from those only the `others` attributes.
pub(crate) fn areas(
    element: Element<'_>,
    mut areas: [Area; 2],
    others: &[&str],
    context: &mut LoadContext<'_>,
) -> [Area; 2] {
    element.expect_attributes(&[COORDS.as_flattened(), TEX_COORDS.as_flattened(), others], context);
    element.expect_no_children(context);
    for (area, names) in areas.iter_mut().zip([COORDS, TEX_COORDS]) {
        for (axis, names) in names.into_iter().enumerate() {
            if let Some(ends) = range(element, names, context) {
                [area.start[axis], area.end[axis]] = ends;
            }
        }
    }
    areas
}

fn range(element: Element<'_>, names: [&str; 4], context: &mut LoadContext<'_>) -> Option<[f32; 2]> {
    let values = names
        .map(|name| element.attribute(name).map(|_| element.value(name, value::real, context).unwrap_or_default()));
    let ends = match values {
        [None, None, None, None] => return None,
        [Some(start), Some(end), None, None] => Some([start, end]),
        [Some(start), None, Some(size), None] => Some([start, start + size]),
        [None, Some(end), Some(size), None] => Some([end - size, end]),
        [None, None, Some(size), centre] => Some([-size, size].map(|size| centre.unwrap_or_default() + size / 2.0)),
        _ => None,
    };
    ends.filter(|ends| ends.iter().all(|end| end.is_finite())).or_else(|| {
        let given: Vec<_> = names.into_iter().filter(|name| element.attribute(name).is_some()).collect();
        let [start, end, size, centre] = names;
        let error = Diagnostic::error(Code::BAD_VALUE, format!("no range follows from `{}`", given.join("` and `")))
            .at(element.attribute(given[0]).map(|first| first.name_location()))
            .with_help(format!("give `{start}` and `{end}`, or `{size}` with one of them or with `{centre}`"));
        context.report(error);
        None
    })
}
