//! From the elements that declare inputs to the GLSL that does.

use foldhash::{HashMap, HashSet};
use kulisse_resource::render::TEXTURE_UNITS;
use kulisse_resource::shader::{Stage, UniformValue};
use kulisse_resource::value::{self, ValueError};
use kulisse_resource::{Code, Diagnostic, LoadContext};

use super::items::{self, Item};
use crate::shader::Note;
use crate::shader_text::{Comments, tokens};
use crate::xml::Element;

const NUMBERS: [(&str, &str); 11] = [
    ("FLOAT", "float"),
    ("FLOAT_VECTOR_2", "vec2"),
    ("FLOAT_VECTOR_3", "vec3"),
    ("FLOAT_VECTOR_4", "vec4"),
    ("FLOAT_MATRIX_2", "mat2"),
    ("FLOAT_MATRIX_3", "mat3"),
    ("FLOAT_MATRIX_4", "mat4"),
    ("SINT32", "int"),
    ("SINT32_VECTOR_2", "ivec2"),
    ("SINT32_VECTOR_3", "ivec3"),
    ("SINT32_VECTOR_4", "ivec4"),
];
const SAMPLERS: [(&str, &str); 4] = [
    ("SAMPLER_FLAT", "sampler2D"),
    ("SAMPLER_CUBE", "samplerCube"),
    ("SAMPLER_FLAT_ARRAY", "sampler2DArray"),
    ("SAMPLER_CUBE_ARRAY", "samplerCubeArray"),
];
const TEXTURES: [(&str, &str); 5] = [
    ("FLAT", "sampler2D"),
    ("CUBE", "samplerCube"),
    ("VOLUME", "sampler3D"),
    ("FLAT_ARRAY", "sampler2DArray"),
    ("CUBE_ARRAY", "samplerCubeArray"),
];
const GROUPS: [&str; 9] = ["DEFAULT", "VIEWPORT", "MODEL", "CAMERA", "MATERIAL", "SAMPLERS", "BONES", "CUSTOM", "TIME"];
const NUMBERED_GROUPS: [&str; 2] = ["LIGHT", "SHADOW"];

#[derive(Default)]
pub(super) struct Declarations {
    all: Vec<Declaration>,
    positions: HashMap<String, usize>,
}

#[derive(Default)]
struct Declaration {
    name: String,
    glsl: String,
    is_attribute: bool,
    /// It comes of a whole group, so it is left out where it is not used.
    is_implied: bool,
    unit: Option<u32>,
    value: Option<UniformValue>,
}

impl Declarations {
    /// Faults are reported, and what is at fault is left out.
    pub(super) fn read(lists: &[Element<'_>], context: &mut LoadContext<'_>) -> Self {
        let (mut declarations, mut implied) = (Self::default(), Vec::new());
        for list in lists.iter().filter(|list| !list.tag().ends_with("Source")) {
            list.expect_attributes(&[], context);
            for element in list.children_among(&[list.tag().trim_end_matches('s')], context) {
                if element.tag() != "ConstantBuffer" {
                    declarations.add(element, context);
                    continue;
                }
                element.expect_attributes(&[&["item", "name"]], context);
                let (group, members) =
                    (element.value("item", group, context), element.children_among(&["Uniform"], context));
                implied.extend(group.filter(|_| members.is_empty()).iter().flat_map(|group| Item::of_group(group)));
                members.into_iter().for_each(|member| declarations.add(member, context));
            }
        }
        for item in implied {
            let (name, glsl) = (item.name(), format!("uniform {} {};", item.ty, item.name()));
            let (unit, value) = (item.unit(), item.value());
            declarations.insert(Declaration { name, glsl, is_implied: true, unit, value, is_attribute: false });
        }
        declarations
    }

    /// What goes before `text`. Each uniform costs time for every object, so those that it cannot use are left out.
    pub(super) fn prelude(&self, stage: Stage, text: &str) -> String {
        let words: HashSet<_> = tokens(text, Comments::Flat).map(|(_, word)| word).collect();
        let may_be_used = |it: &Declaration| words.contains(it.name.as_str()) || words.contains("include");
        let of_stage = self.all.iter().filter(|it| !it.is_attribute || stage == Stage::Vertex);
        of_stage.filter(|it| !it.is_implied || may_be_used(it)).flat_map(|it| [&it.glsl, "\n"]).collect()
    }

    pub(super) fn value_of(&self, name: &str) -> Option<UniformValue> {
        self.named(name)?.value.clone()
    }

    /// Puts a texture into its unit.
    pub(super) fn place(&self, note: &mut Note) {
        items::place_sampler(note);
        note.register = self.named(&note.name).and_then(|it| it.unit).or(note.register);
    }

    fn named(&self, name: &str) -> Option<&Declaration> {
        self.positions.get(name).map(|&position| &self.all[position])
    }

    /// Says whether its name was free.
    fn insert(&mut self, declaration: Declaration) -> bool {
        let is_new = *self.positions.entry(declaration.name.clone()).or_insert(self.all.len()) == self.all.len();
        self.all.extend(is_new.then_some(declaration));
        is_new
    }

    fn add(&mut self, element: Element<'_>, context: &mut LoadContext<'_>) {
        let (read, own): (fn(_, &mut LoadContext<'_>) -> _, &[&str]) = match element.tag() {
            "Attribute" => (attribute, &["item"]),
            "Texture" => (texture, &["unit"]),
            "Varying" => (varying, &[]),
            _ => (uniform, &["item", "arraySize", "value"]),
        };
        element.expect_attributes(&[&["name", "type", "precision"], own], context);
        element.expect_no_children(context);
        element.value("precision", |text| value::one_of(text, &["DEFAULT", "LOW", "MEDIUM", "HIGH"]), context);
        let Some(declaration) = read(element, context) else { return };
        let message = format!("`{}` is declared twice, and the first counts", declaration.name);
        if !self.insert(declaration) {
            context.report(Diagnostic::warning(Code::DUPLICATE_ID, message).at(element.location()));
        }
    }
}

fn attribute(element: Element<'_>, context: &mut LoadContext<'_>) -> Option<Declaration> {
    let known = |text: &str| {
        items::attribute(&text.trim().to_uppercase()).ok_or_else(|| {
            let choices = Vec::from_iter(items::attribute_items()).join(", ");
            ValueError::new("an attribute of meshes", text).with_help(format!("the choices are {choices} and so on"))
        })
    };
    let (name, ty, meaning) = element.required_value("item", known, context)?;
    let name = element.value("name", identifier, context).unwrap_or(name);
    let ty = element.value("type", |text| glsl_type(text, &NUMBERS), context).unwrap_or(ty);
    let glsl = format!("layout(location = {}) attribute {ty} {name};", meaning.location());
    Some(Declaration { name, glsl, is_attribute: true, ..Declaration::default() })
}

fn texture(element: Element<'_>, context: &mut LoadContext<'_>) -> Option<Declaration> {
    let unit = |text: &str| {
        let unit = Some(value::unsigned(text)?).filter(|&unit| (unit as usize) < TEXTURE_UNITS);
        unit.ok_or_else(|| ValueError::new("a unit from 0 to 7", text))
    };
    let unit = element.value("unit", unit, context).unwrap_or(0);
    let name = element.value("name", identifier, context).unwrap_or_else(|| format!("uSampler{unit}"));
    let ty = element.value("type", |text| glsl_type(text, &TEXTURES), context).unwrap_or(TEXTURES[0].1);
    Some(Declaration { glsl: format!("uniform {ty} {name};"), name, unit: Some(unit), ..Declaration::default() })
}

fn varying(element: Element<'_>, context: &mut LoadContext<'_>) -> Option<Declaration> {
    let name = element.required_value("name", identifier, context);
    let (name, ty) = name.zip(element.required_value("type", |text| glsl_type(text, &NUMBERS), context))?;
    let flat = if ty.starts_with('i') { "flat " } else { "" };
    Some(Declaration { glsl: format!("{flat}varying {ty} {name};"), name, ..Declaration::default() })
}

fn uniform(element: Element<'_>, context: &mut LoadContext<'_>) -> Option<Declaration> {
    let written = element.attribute("item").filter(|item| !item.value().trim().eq_ignore_ascii_case("CUSTOM"));
    let item = written.and_then(|written| Item::spelled(&written.value().trim().to_uppercase()));
    if let (Some(written), None) = (written, item) {
        let message = format!("the item `{}` is not supported, so the engine does not set it", written.value());
        let warning = Diagnostic::warning(Code::UNSUPPORTED, message).at(written.value_location());
        context.report(warning.suggesting(written.value(), Item::stems()));
        element.attribute("name").and(element.attribute("type"))?;
    }
    let any_type = |text: &str| glsl_type(text, &[&NUMBERS[..], &SAMPLERS].concat());
    let (name, ty) = match item {
        Some(item) => (
            element.value("name", identifier, context).unwrap_or_else(|| item.name()),
            element.value("type", any_type, context).unwrap_or(item.ty),
        ),
        None => element
            .required_value("name", identifier, context)
            .zip(element.required_value("type", any_type, context))?,
    };
    let length = element.value("arraySize", value::unsigned, context).filter(|&length| length > 0);
    let glsl = format!("uniform {ty} {name}{};", length.map(|length| format!("[{length}]")).unwrap_or_default());
    let listed = element
        .value("value", |text| numbers(text, ty, length.unwrap_or(1)), context)
        .filter(|numbers| !numbers.is_empty());
    let value = item.and_then(Item::value).or(listed.map(UniformValue::Numbers));
    Some(Declaration { name, glsl, unit: item.and_then(Item::unit), value, ..Declaration::default() })
}

/// A matrix is listed column by column, and handed on row by row.
fn numbers(text: &str, ty: &str, length: u32) -> Result<Vec<f32>, ValueError> {
    let listed = text.split(',').filter(|_| !text.trim().is_empty()).map(value::real).collect::<Result<Vec<_>, _>>()?;
    let side = ty.strip_prefix("mat").and_then(|side| side.parse().ok()).unwrap_or(1_usize);
    if !listed.len().is_multiple_of(side * side) {
        return Err(ValueError::new("the numbers of whole matrices", text).suspecting_comma(text));
    }
    let width = ty.split_once("vec").and_then(|(_, width)| width.parse().ok()).unwrap_or(side * side);
    let most = width.saturating_mul(length as usize);
    if listed.len() > most {
        return Err(
            ValueError::new(format!("no more numbers than the uniform holds, {most}"), text).suspecting_comma(text)
        );
    }
    let by_rows = |at: usize| listed[at - at % (side * side) + at % side * side + at / side % side];
    Ok((0..listed.len()).map(by_rows).collect())
}

fn group(text: &str) -> Result<String, ValueError> {
    let word = text.trim().to_uppercase();
    match word.split_once('_') {
        Some((stem, number)) if NUMBERED_GROUPS.contains(&stem) && matches!(number.parse(), Ok(0..8_u8)) => Ok(word),
        _ => value::one_of(text, &[&GROUPS[..], &["LIGHT_0", "SHADOW_0"]].concat()).map(|_| word),
    }
}

fn glsl_type(text: &str, types: &[(&str, &'static str)]) -> Result<&'static str, ValueError> {
    value::one_of(text, &Vec::from_iter(types.iter().map(|it| it.0))).map(|index| types[index].1)
}

fn identifier(text: &str) -> Result<String, ValueError> {
    let name = text.trim();
    let is_word =
        name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') && name.starts_with(|c: char| !c.is_ascii_digit());
    is_word.then(|| name.to_owned()).ok_or_else(|| ValueError::new("a name that GLSL allows", text))
}
