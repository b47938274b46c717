//! Gives each declared input and output its location.

use kulisse_resource::shader::{ROW_LOCATION, Stage};
use kulisse_resource::{Code, Diagnostic};

use super::uniforms::layout_number;
use crate::shader::legacy::Program;
use crate::shader::legacy::names::{PREFIX, restore};
use crate::shader::legacy::ports::{self, Locations};
use crate::shader::legacy::syntax::{Block, Outline, Variable};
use crate::shader::legacy::token::{Token, Tokens};

/// Ogre's headers put these at locations of their own, so the name counts for more than the layout.
const OGRE_ATTRIBUTES: &str = "vertex normal colour secondary_colour tangent binormal blendWeights blendIndices \
    uv0 uv1 uv2 uv3 uv4 uv5 uv6 uv7";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Attribute,
    Varying,
    Color,
}

fn role(qualifiers: &[String], stage: Stage) -> Option<Role> {
    qualifiers.iter().find_map(|word| match (word.as_str(), stage == Stage::Vertex) {
        ("attribute" | "in", true) => Some(Role::Attribute),
        ("varying", _) | ("out", true) | ("in", false) => Some(Role::Varying),
        ("out", false) => Some(Role::Color),
        _ => None,
    })
}

pub(super) fn locate(
    program: &mut Program,
    outline: &Outline,
    stage: Stage,
    locations: &mut Locations,
) -> Result<(), Diagnostic> {
    // Each with the name that links it.
    let mut variables: Vec<_> = outline.globals.iter().map(|global| (global.clone(), restore(&global.name))).collect();
    variables.retain(|(it, _)| role(&it.qualifiers, stage).is_some() && !it.name.starts_with("gl_"));
    for block in outline.interfaces.iter().filter(|it| role(&it.qualifiers, stage) == Some(Role::Varying)) {
        match layout_number(&block.qualifiers, "location") {
            Some(first) => {
                locations.take(first, block.members.iter().map(|it| outline.vectors(&program.tokens, it)).sum())
            }
            None if block.name.starts_with("gl_") => {}
            None => variables.extend(dissolve(&mut program.tokens, block)),
        }
    }
    for (variable, _) in variables.iter().filter(|(it, _)| role(&it.qualifiers, stage) == Some(Role::Varying)) {
        if let Some(first) = layout_number(&variable.qualifiers, "location") {
            let count = outline.vectors(&program.tokens, variable);
            if (first..first.saturating_add(count)).contains(&ROW_LOCATION) {
                return Err(program.tokens[variable.at].error(format!("location {ROW_LOCATION} is the engine's own")));
            }
            locations.take(first, count);
        }
    }
    let mut colors = 0..;
    for (variable, link) in variables {
        let (token, count) = (&program.tokens[variable.at], outline.vectors(&program.tokens, &variable));
        let has_location =
            variable.qualifiers.iter().any(|word| word.starts_with("layout(") && word.contains("location="));
        let location = match role(&variable.qualifiers, stage) {
            Some(Role::Attribute) if !has_location || OGRE_ATTRIBUTES.split(' ').any(|name| name == link) => {
                match ports::attribute_named(&link) {
                    Some(attribute) => Some(attribute.location()),
                    None if program.tokens.iter().filter(|it| it.text == variable.name).count() == 1 => {
                        variable.remove(&mut program.tokens);
                        continue;
                    }
                    None => return Err(unknown_attribute(token, &link)),
                }
            }
            _ if has_location => None,
            Some(Role::Color) => colors.by_ref().take(count as usize).min(),
            _ => {
                let location =
                    locations.find(count).ok_or_else(|| token.fault(Code::LIMIT, "there are too many varyings"))?;
                program.note(&variable.name, |note| (note.name, note.links_by_name) = (link, true));
                Some(location)
            }
        };
        let qualifiers = variable.qualifiers.iter().map(|word| match word.as_str() {
            "varying" if stage == Stage::Vertex => "out".to_owned(),
            "varying" | "attribute" => "in".to_owned(),
            _ => word.clone(),
        });
        let qualifiers: Vec<_> = qualifiers.chain(location.map(|it| format!("layout(location = {it})"))).collect();
        variable.redeclare(&mut program.tokens, &qualifiers.join(" "));
    }
    Ok(())
}

fn unknown_attribute(token: &Token, name: &str) -> Diagnostic {
    let help = "name it `vertex`, `normal`, `colour`, `tangent` or `uv0`, or give it a `layout(location = N)`";
    token.error(format!("meshes have no attribute `{name}`")).with_help(help.to_owned())
}

/// Makes a varying of each member of a block.
fn dissolve(tokens: &mut [Token], block: &Block) -> Vec<(Variable, String)> {
    let instance = block.instance.map(|at| tokens.text(at).to_owned());
    let renamed = |member: &str| instance.as_ref().map_or(member.to_owned(), |it| format!("{PREFIX}{it}_{member}"));
    for at in block.whole.end..tokens.len() {
        if instance.as_deref() == Some(tokens.text(at)) && tokens.text(at + 1) == "." && tokens.text(at - 1) != "." {
            tokens[at].text = renamed(tokens.text(at + 2));
            tokens.erase(at + 1..at + 3);
        }
    }
    tokens.erase(block.whole.start..block.body.start + 1);
    tokens.erase(block.body.end - 1..block.whole.end);
    let separate = |member: &Variable| {
        let mut variable = Variable { name: renamed(&member.name), ..member.clone() };
        variable.qualifiers.retain(|word| word != "in" && word != "out");
        variable.qualifiers.extend_from_slice(&block.qualifiers);
        tokens[member.at].text.clone_from(&variable.name);
        (variable, restore(&format!("{}.{}", block.name, member.name)))
    };
    block.members.iter().map(separate).collect()
}
