//! Declares the globals and the uniform parameters, and notes their defaults, registers and units.

use foldhash::HashSet;
use kulisse_resource::shader::UniformValue;
use kulisse_resource::{Code, Diagnostic};

use super::{bodies, intrinsics};
use crate::shader::legacy::names::{PARAMETER_PREFIX, PREFIX, restore};
use crate::shader::legacy::ports::split_number;
use crate::shader::legacy::syntax::{Function, Outline, Variable};
use crate::shader::legacy::token::{Kind, Token, Tokens};
use crate::shader::legacy::units::{self, Claim};
use crate::shader::legacy::{Program, state};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Numbers,
    Texture,
    SamplerState,
    /// The `texture` and the `string` of an effect file, which only its runtime read.
    Effect,
}

impl Class {
    fn of(type_name: &str) -> Self {
        match type_name {
            "SamplerState" | "SamplerComparisonState" => Self::SamplerState,
            "texture" | "Texture" | "texture1D" | "texture2D" | "texture3D" | "textureCUBE" | "string" => Self::Effect,
            "sampler" | "sampler2D" | "sampler3D" | "samplerCUBE" | "samplerRECT" => Self::Texture,
            _ if ["Texture2D", "Texture3D", "TextureCube"].iter().any(|it| type_name.starts_with(it)) => Self::Texture,
            _ => Self::Numbers,
        }
    }
}

/// Whether a parameter of the entry is set by the material.
pub(super) fn is_uniform(parameter: &Variable) -> bool {
    parameter.is("uniform") || Class::of(&parameter.type_name) != Class::Numbers || register(parameter, "C").is_some()
}

/// The global that takes the place of such a parameter.
pub(super) fn global_name(parameter: &Variable) -> String {
    format!("{PARAMETER_PREFIX}{}", parameter.name)
}

/// Vulkan has no structures with samplers in them.
pub(super) fn refuse_held_samplers(
    tokens: &[Token],
    outline: &Outline,
    used: &HashSet<String>,
) -> Result<(), Diagnostic> {
    let mut members = outline.structures.iter().filter(|it| used.contains(&it.name)).flat_map(|it| &it.members);
    members.find(|member| Class::of(&member.type_name) != Class::Numbers).map_or(Ok(()), |member| {
        let fault = tokens[member.at].fault(Code::UNSUPPORTED, "a structure cannot hold a sampler or a texture");
        Err(fault.with_help("declare it as a global or as a parameter".to_owned()))
    })
}

/// The number in `register(s1)`, `register(ps_2_0, c4)`, `TEXUNIT1` or `C4`.
fn register(variable: &Variable, kinds: &str) -> Option<u32> {
    variable.semantics.iter().find_map(|semantic| {
        let mut parts = semantic.strip_prefix("register(").unwrap_or(semantic).split([',', ')']).map(split_number);
        parts.find(|(stem, _)| kinds.split(' ').any(|kind| kind == stem)).map(|(_, number)| number)
    })
}

struct Uniform {
    variable: Variable,
    is_parameter: bool,
    is_used: bool,
    is_written: bool,
    class: Class,
    default: Option<UniformValue>,
    register: Option<u32>,
}

/// Gives the declarations that take the place of the parameters.
pub(super) fn declare(
    program: &mut Program,
    outline: &Outline,
    entry: &Function,
    parameters: &[Variable],
    used: &HashSet<String>,
) -> Result<Vec<Token>, Diagnostic> {
    let tokens = &mut program.tokens;
    let types = intrinsics::sampler_types(tokens);
    let in_entry: HashSet<_> =
        entry.body.iter().flat_map(|body| &tokens[body.clone()]).map(|it| it.text.clone()).collect();
    let written = written_names(tokens, outline);
    let globals = outline.globals.iter().map(|global| (global, false));
    let mut uniforms = Vec::new();
    for (variable, is_parameter) in globals.chain(parameters.iter().filter(|it| is_uniform(it)).map(|it| (it, true))) {
        let mut variable = variable.clone();
        if variable.type_name == "sampler" {
            variable.type_name = types.get(&variable.name).unwrap_or(&"sampler2D").to_string();
        }
        let (class, default) = (Class::of(&variable.type_name), default(tokens, outline, &variable));
        // Without `uniform`, a constant or a value that only the shader can work out is taken as it stands.
        let is_fixed = variable.initializer.is_some() && (variable.is("const") || default.is_none());
        if class == Class::Numbers && !is_parameter && (variable.is("static") || (is_fixed && !variable.is("uniform")))
        {
            declare_static(tokens, outline, &variable, default.is_some(), used);
        } else if lacks_length(tokens, outline, &variable) && (is_parameter || variable.initializer.is_none()) {
            return Err(tokens[variable.at].error(format!("the array `{}` needs a constant length", variable.name)));
        } else if class == Class::Effect && is_parameter {
            return Err(tokens[variable.at].error(format!("a `{}` cannot be a parameter", variable.type_name)));
        } else if class == Class::Numbers && variable.initializer.is_some() && default.is_none() {
            return Err(tokens[variable.at].error("the default of a uniform must consist of plain numbers"));
        } else {
            let is_used = if is_parameter { &in_entry } else { used }.contains(&variable.name);
            let is_written = class == Class::Numbers && written.contains(&variable.name);
            uniforms.push(Uniform { variable, is_parameter, is_used, is_written, class, default, register: None });
        }
    }
    // An unused sampler keeps its unit, but unused numbers get no register.
    number(&mut uniforms, "S T TEXUNIT", |it| it.class == Class::Texture, |it| outline.vectors(tokens, it));
    number(&mut uniforms, "C", |it| it.class == Class::Numbers && it.is_used, |it| outline.vectors(tokens, it));
    Ok(uniforms.into_iter().enumerate().filter_map(|(index, it)| declare_uniform(program, it, index)).collect())
}

/// What the functions assign to. A local variable with the name of a global counts too, which does no harm.
fn written_names(tokens: &[Token], outline: &Outline) -> HashSet<String> {
    let is_step = |sign| matches!(sign, "++" | "--");
    let is_written = |&at: &usize| {
        let mut end = at + 1;
        while matches!(tokens.text(end), "." | "[") {
            end = if tokens.text(end) == "." { end + 2 } else { tokens.after(end) };
        }
        let (before, next) = (tokens.text_before(at), tokens.text(end));
        is_step(before) || is_step(next) || (next.ends_with('=') && !matches!(next, "==" | "!=" | "<=" | ">="))
    };
    let bodies = outline.functions.iter().filter_map(|function| function.body.clone()).flatten();
    let names = bodies.filter(|&at| tokens.word_at(at) && tokens.text_before(at) != ".");
    names.filter(is_written).map(|at| tokens.text(at).to_owned()).collect()
}

/// Its brackets hold nothing, or one word that is no global.
fn lacks_length(tokens: &[Token], outline: &Outline, variable: &Variable) -> bool {
    let is_unknown = |at| tokens.word_at(at) && outline.globals.iter().all(|global| global.name != tokens.text(at));
    variable.lengths.iter().any(|length| length.is_empty() || (length.len() == 1 && is_unknown(length.start)))
}

fn default(tokens: &[Token], outline: &Outline, variable: &Variable) -> Option<UniformValue> {
    let automatic = variable.semantics.iter().find_map(|semantic| state::of_semantic(&restore(semantic)));
    automatic.or_else(|| {
        let numbers = outline.constants.numbers(&tokens[variable.initializer.clone()?])?;
        let copies = if numbers.len() == 1 { outline.shape(&variable.type_name)?.numbers() } else { 1 };
        Some(UniformValue::Numbers(numbers.repeat(copies).into_iter().map(|number| number as f32).collect()))
    })
}

fn number(uniforms: &mut [Uniform], kinds: &str, takes: impl Fn(&Uniform) -> bool, count: impl Fn(&Variable) -> u32) {
    let chosen: Vec<_> = uniforms.iter_mut().filter(|uniform| takes(uniform)).collect();
    let claims: Vec<_> =
        chosen.iter().map(|it| Claim { first: register(&it.variable, kinds), count: count(&it.variable) }).collect();
    chosen.into_iter().zip(units::assign(&claims)).for_each(|(uniform, first)| uniform.register = Some(first));
}

fn declare_static(
    tokens: &mut [Token],
    outline: &Outline,
    variable: &Variable,
    is_plain: bool,
    used: &HashSet<String>,
) {
    let is_length = || outline.shape(&variable.type_name).is_some_and(|shape| shape.numbers() == 1);
    if is_plain && !used.contains(&variable.name) && !is_length() {
        return variable.remove(tokens);
    }
    if let Some(value) = variable.initializer.as_ref().filter(|_| variable.lengths.len() == 1) {
        bodies::group_initializer(
            tokens,
            outline,
            &variable.type_name,
            outline.elements(tokens, variable),
            value.start,
        );
    }
    variable.redeclare(tokens, if variable.is("const") { "static const" } else { "static" });
}

fn declare_uniform(program: &mut Program, uniform: Uniform, index: usize) -> Option<Token> {
    let Uniform { variable, is_parameter, class, default, register, .. } = uniform;
    if class == Class::Effect || (class != Class::Numbers && !uniform.is_used && !is_parameter) {
        variable.remove(&mut program.tokens);
        return None;
    }
    let name = match (is_parameter, uniform.is_written) {
        (true, _) => global_name(&variable),
        (_, true) => format!("{PREFIX}{PREFIX}{}", variable.name),
        _ => variable.name.clone(),
    };
    program.note(&name, |note| (note.default, note.register) = (default, register));
    let qualifiers =
        if class == Class::Numbers { "uniform".to_owned() } else { format!("[[vk::binding({index}, 1)]]") };
    let tokens = &mut program.tokens;
    if is_parameter {
        let text = format!("{qualifiers} {} {name}{};", variable.type_name, variable.brackets(tokens));
        return Some(tokens[variable.at].with_text(Kind::Sign, text));
    }
    let elements = variable.initializer.as_ref().map(|value| tokens.items(value.start + 1..value.end - 1).len());
    if let ([length], Some(elements)) = (&variable.lengths[..], elements)
        && length.is_empty()
    {
        tokens[length.end].text = format!("{elements}]");
    }
    variable.remove_initializer(tokens);
    tokens[variable.at].text.clone_from(&name);
    variable.redeclare(tokens, &qualifiers);
    // The old compilers let a program change its own copy of a uniform.
    if uniform.is_written {
        let (type_name, brackets) = (&variable.type_name, variable.brackets(tokens));
        tokens[variable.end].text += &format!("static {type_name} {}{brackets} = {name};", variable.name);
    }
    None
}
