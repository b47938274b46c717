//! The functions that 4.50 has dropped, and those that it has added.

use crate::shader::legacy::Program;
use crate::shader::legacy::names::{self, Substitute};
use crate::shader::legacy::syntax::Outline;
use crate::shader::legacy::token::{Kind, Token, Tokens};

/// Old shaders often define these for themselves.
const NEWER: &str = "acosh asinh atanh cosh determinant fma frexp inverse isinf isnan ldexp modf outerProduct round \
    roundEven sinh tanh texelFetch textureGather textureGrad textureLod textureOffset textureProj textureSize transpose \
    trunc";

/// A 1D texture is a picture of one row. These are overloads of built-in functions.
const ONE_ROW: &str = "vec4 texture(sampler2D s, float at) { return texture(s, vec2(at, 0.5)); }\
    vec4 textureLod(sampler2D s, float at, float level) { return textureLod(s, vec2(at, 0.5), level); }\
    vec4 textureProj(sampler2D s, vec2 at) { return texture(s, vec2(at.x / at.y, 0.5)); }\
    vec4 texelFetch(sampler2D s, int at, int level) { return texelFetch(s, ivec2(at, 0), level); }";

pub(super) fn is_newer(name: &str) -> bool {
    NEWER.split(' ').any(|newer| newer == name)
}

pub(super) fn supply(program: &mut Program, outline: &Outline, is_one_dimensional: bool) {
    if is_one_dimensional {
        program.head += ONE_ROW;
    }
    names::substitute(program, outline, find);
}

/// Writes out `ftransform()`, so that the state and the attribute in it are found like any others.
pub(super) fn expand_transform(tokens: Vec<Token>) -> Vec<Token> {
    let (mut expanded, mut at) = (Vec::with_capacity(tokens.len()), 0);
    while let Some(token) = tokens.get(at) {
        if token.text == "ftransform" && tokens.text(at + 1) == "(" && tokens.text(at + 2) == ")" {
            let parts = ["(", "gl_ModelViewProjectionMatrix", "*", "gl_Vertex", ")"];
            expanded
                .extend(parts.map(|part| token.with_text(if part.len() > 1 { Kind::Word } else { Kind::Sign }, part)));
            at += 3;
        } else {
            expanded.push(token.clone());
            at += 1;
        }
    }
    expanded
}

fn find(name: &str) -> Option<Substitute> {
    if let Some(lookup) =
        [("shadow2DEXT", "texture"), ("shadow2DProjEXT", "textureProj")].iter().find(|it| it.0 == name)
    {
        return Some(Substitute::Renamed(lookup.1));
    }
    let name = ["EXT", "ARB", "OES"].iter().find_map(|ending| name.strip_suffix(ending)).unwrap_or(name);
    let shadow =
        |parameters, call| Substitute::Defined(format!("vec4 @({parameters}) {{ return vec4(vec3({call}), 1); }}"));
    match name {
        "shadow2D" => return Some(shadow("sampler2DShadow s, vec3 at", "texture(s, at)")),
        "shadow2DProj" => return Some(shadow("sampler2DShadow s, vec4 at", "textureProj(s, at)")),
        _ => {}
    }
    let form =
        ["2DArray", "1D", "2D", "3D", "Cube"].iter().find_map(|it| name.strip_prefix("texture")?.strip_prefix(it))?;
    let new = ["texture", "textureProj", "textureLod", "textureProjLod", "textureGrad", "textureProjGrad"];
    new.into_iter().find(|new| new.strip_prefix("texture") == Some(form)).map(Substitute::Renamed)
}
