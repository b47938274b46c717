//! The attributes, varyings and colours that old GLSL has without declaring them.
//!
//! Each becomes a global, which the wrapper copies from or to a port.

use std::collections::{BTreeMap, BTreeSet};

use kulisse_resource::Diagnostic;
use kulisse_resource::shader::Stage;

use crate::shader::legacy::Program;
use crate::shader::legacy::names::PREFIX;
use crate::shader::legacy::ports::{self, COLORS, COORDINATES, FOG, Locations, SETS};
use crate::shader::legacy::syntax::Outline;
use crate::shader::legacy::token::Tokens;

/// The colours that `gl_FragData` has when its index is not constant; as many as every device has.
const TARGETS: u32 = 4;

/// What the wrapper does around the entry.
pub(super) struct Copies {
    pub before: String,
    pub after: String,
    pub locations: Locations,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    Attribute(u32),
    VaryingIn(u32),
    VaryingOut(u32),
    Color,
    /// It may be read and written, but leads nowhere.
    Nowhere,
}

/// Its flow, and its components.
fn find(name: &str, stage: Stage) -> Option<(Flow, usize)> {
    let is_vertex = stage == Stage::Vertex;
    let varying = |location| if is_vertex { Flow::VaryingOut(location) } else { Flow::VaryingIn(location) };
    let attribute = || ports::attribute_named(name).map(|attribute| Flow::Attribute(attribute.location()));
    Some(match (name.strip_prefix("gl_")?, is_vertex) {
        ("TexCoord", _) => (varying(COORDINATES), 4),
        ("FrontColor", true) | ("Color", false) => (varying(COLORS), 4),
        ("FrontSecondaryColor", true) | ("SecondaryColor", false) => (varying(COLORS + 1), 4),
        ("FogFragCoord", _) => (varying(FOG), 1),
        ("BackColor" | "BackSecondaryColor" | "ClipVertex", true) => (Flow::Nowhere, 4),
        ("FogCoord", true) => (Flow::Nowhere, 1),
        ("FragColor" | "FragData", false) => (Flow::Color, 4),
        ("Normal", true) => (attribute()?, 3),
        ("Vertex" | "Color" | "SecondaryColor", true) => (attribute()?, 4),
        (name, true) if name.starts_with("MultiTexCoord") => (attribute()?, 4),
        _ => return None,
    })
}

pub(super) fn declare(program: &mut Program, outline: &mut Outline, stage: Stage) -> Result<Copies, Diagnostic> {
    let tokens = &mut program.tokens;
    let redeclared = outline.globals.extract_if(.., |global| find(&global.name, stage).is_some());
    redeclared.for_each(|global| global.remove(tokens));
    let is_array = |name: &str| matches!(name, "gl_TexCoord" | "gl_FragData");
    let mut used = BTreeMap::<String, BTreeSet<u32>>::new();
    for at in 0..tokens.len() {
        let name = tokens.text(at).to_owned();
        if let Some((flow, _)) = find(&name, stage) {
            let index = (tokens.text(at + 1) == "[")
                .then(|| outline.constants.number(&tokens[at + 2..tokens.after(at + 1) - 1]));
            let elements = match index.flatten().map(|index| index as u32) {
                _ if !is_array(&name) => 0..1,
                Some(index @ 0..SETS) => index..index + 1,
                Some(_) => return Err(tokens[at].error(format!("`{name}` has only {SETS} elements"))),
                None => 0..if flow == Flow::Color { TARGETS } else { SETS },
            };
            tokens[at].text.insert_str(0, PREFIX);
            used.entry(name).or_default().extend(elements);
        } else if name == "gl_FragDepthEXT" {
            tokens[at].text = "gl_FragDepth".to_owned();
        } else if name == "gl_InstanceID" || name == "gl_InstanceIDARB" {
            // Objects are drawn together without their knowledge.
            tokens[at].text = "0".to_owned();
        }
    }

    let mut copies = Copies { before: String::new(), after: String::new(), locations: Locations::new() };
    for (name, elements) in used {
        let Some((flow, width)) = find(&name, stage) else { continue };
        let (type_name, components) = (["float", "vec2", "vec3", "vec4"][width - 1], &"xyzw"[..width]);
        let brackets = |number| if is_array(&name) { format!("[{number}]") } else { String::new() };
        program.head += &format!("{type_name} {PREFIX}{name}{};", brackets(SETS));
        for element in elements {
            let (global, port) = (format!("{PREFIX}{name}{}", brackets(element)), format!("{PREFIX}{name}_{element}"));
            let (direction, first) = match flow {
                Flow::Attribute(first) | Flow::VaryingIn(first) => ("in", first),
                Flow::VaryingOut(first) => ("out", first),
                Flow::Color => ("out", 0),
                Flow::Nowhere => continue,
            };
            program.head += &format!("layout(location = {}) {direction} vec4 {port};", first + element);
            if matches!(flow, Flow::VaryingIn(_) | Flow::VaryingOut(_)) {
                copies.locations.take(first + element, 1);
            }
            match flow {
                Flow::VaryingOut(..COORDINATES) => copies.after += &format!("{port} = clamp({global}, 0.0, 1.0);"),
                Flow::VaryingOut(_) | Flow::Color => copies.after += &format!("{port} = vec4({global});"),
                _ => copies.before += &format!("{global} = {port}.{components};"),
            }
        }
    }
    Ok(copies)
}
