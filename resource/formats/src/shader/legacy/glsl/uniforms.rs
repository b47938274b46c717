//! Gives samplers and blocks their bindings, and notes units and defaults.

use kulisse_resource::shader::UniformValue;
use kulisse_resource::{Code, Diagnostic};

use crate::shader::legacy::Program;
use crate::shader::legacy::syntax::{Outline, Variable};
use crate::shader::legacy::token::Token;
use crate::shader::legacy::units::{self, Claim};

/// The number in `layout(key = N)`.
pub(super) fn layout_number(qualifiers: &[String], key: &str) -> Option<u32> {
    let lists = qualifiers.iter().filter_map(|word| word.strip_prefix("layout("));
    lists
        .flat_map(|list| list.split([',', ')']))
        .find_map(|item| item.strip_prefix(key)?.strip_prefix('=')?.parse().ok())
}

fn is_opaque(variable: &Variable) -> bool {
    let name = variable.type_name.trim_start_matches(['i', 'u']);
    let shape = name.strip_prefix("sampler").or(name.strip_prefix("texture"));
    shape
        .is_some_and(|it| it.is_empty() || ["1D", "2D", "3D", "Cube", "Shadow"].iter().any(|stem| it.starts_with(stem)))
}

/// What glslang would only call a missing binding.
fn refuse_missing(tokens: &[Token], outline: &Outline) -> Result<(), Diagnostic> {
    let refuse = |variable: &Variable, what: &str| {
        Err(tokens[variable.at].fault(Code::UNSUPPORTED, format!("{what} is not supported")))
    };
    if let Some(member) = outline.structures.iter().flat_map(|it| &it.members).find(|member| is_opaque(member)) {
        return refuse(member, "a sampler in a structure");
    }
    let is_missing = |name: &str| {
        ["image", "iimage", "uimage", "atomic_uint", "sampler2DRect"].iter().any(|stem| name.starts_with(stem))
            && outline.members(name, usize::MAX).is_none()
    };
    let missing = outline.globals.iter().find(|global| is_missing(&global.type_name));
    missing.map_or(Ok(()), |global| refuse(global, &format!("`{}`", global.type_name)))
}

pub(super) fn declare(program: &mut Program, outline: &Outline) -> Result<(), Diagnostic> {
    refuse_missing(&program.tokens, outline)?;
    for (index, block) in outline.interfaces.iter().enumerate() {
        let name = &mut program.tokens[block.body.start - 1];
        if block.qualifiers.iter().any(|word| word == "buffer") {
            return Err(name.fault(Code::UNSUPPORTED, "storage buffers are not supported"));
        }
        if block.qualifiers.iter().any(|word| word == "uniform") && !block.qualifiers.concat().contains("push_constant")
        {
            name.text = format!("layout(set = 0, binding = {}) {}", index + 1, name.text);
        }
    }
    let (opaque, plain): (Vec<_>, Vec<_>) =
        outline.globals.iter().filter(|it| it.is("uniform")).partition(|it| is_opaque(it));
    let is_texture = |variable: &Variable| !matches!(variable.type_name.as_str(), "sampler" | "samplerShadow");
    let claims = opaque.iter().filter(|it| is_texture(it)).map(|variable| Claim {
        first: layout_number(&variable.qualifiers, "binding"),
        count: outline.vectors(&program.tokens, variable),
    });
    let mut units = units::assign(&claims.collect::<Vec<_>>()).into_iter();
    for (index, variable) in opaque.into_iter().enumerate() {
        program.note(&variable.name, |note| note.register = is_texture(variable).then(|| units.next()).flatten());
        variable.redeclare(&mut program.tokens, &format!("layout(set = 1, binding = {index}) uniform"));
    }
    for variable in plain {
        let default = default(&program.tokens, outline, variable)?;
        program.note(&variable.name, |note| note.default = default);
        variable.remove_initializer(&mut program.tokens);
        variable.redeclare(&mut program.tokens, "uniform");
    }
    Ok(())
}

fn default(tokens: &[Token], outline: &Outline, variable: &Variable) -> Result<Option<UniformValue>, Diagnostic> {
    let Some(value) = variable.initializer.clone() else { return Ok(None) };
    let not_plain = || tokens[variable.at].error("the default of a uniform must consist of plain numbers");
    let numbers = outline.constants.numbers(&tokens[value]).ok_or_else(not_plain)?;
    let shape = outline.shape(&variable.type_name).ok_or_else(not_plain)?;
    // GLSL writes a matrix column by column.
    let (columns, rows) = (shape.lines.unwrap_or(1) as usize, shape.width as usize);
    let by_rows =
        |matrix: &[f64]| (0..matrix.len()).map(|at| matrix[at % columns * rows + at / columns] as f32).collect();
    let elements: Vec<Vec<f32>> = numbers.chunks_exact(shape.numbers()).map(by_rows).collect();
    Ok(Some(UniformValue::Numbers(elements.concat())))
}
