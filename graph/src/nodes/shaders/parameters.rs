//! Values for uniforms, and their syntax.

use std::sync::Arc;

use kulisse_resource::shader::UniformValue;
use kulisse_resource::{Code, Diagnostic, Library, Setting, value};

use crate::node::{Declaration, Definition, DefinitionKind, Effects, Field, Node, Register};
use crate::{NodeId, field};

/// Values for the uniforms of a shader program or a script material, by their names.
#[derive(Default)]
pub struct ShaderParameters {
    /// As it was written, until a value is set from code.
    text: Option<String>,
    settings: Arc<[Setting]>,
    owners: [Option<NodeId>; 2],
    slot: u8,
}

impl ShaderParameters {
    /// Sets a uniform: element by element, and a matrix row by row. Numbers that are not finite count as 0.
    pub fn set(&mut self, name: &str, numbers: &[f32]) {
        let numbers = numbers.iter().map(|&number| if number.is_finite() { number } else { 0.0 });
        let others = self.settings.iter().filter(|setting| setting.name != name).cloned();
        self.settings = others.chain([Setting::new(name, UniformValue::Numbers(numbers.collect()))]).collect();
        self.text = None;
    }

    fn text(&self) -> String {
        let spell = |setting: &Setting| {
            let UniformValue::Numbers(numbers) = &setting.value else { return None };
            let list = Vec::from_iter(numbers.iter().map(f32::to_string)).join(", ");
            Some(format!("float {}({list});", setting.name))
        };
        self.text.clone().unwrap_or_else(|| Vec::from_iter(self.settings.iter().filter_map(spell)).join(" "))
    }

    fn set_text(&mut self, text: String) {
        (self.settings, self.text) = (statements(&text).flatten().collect(), Some(text));
    }
}

impl Node for ShaderParameters {
    fn declare(node: &mut Declaration<Self>) {
        let uniforms = Field::new(Self::text, Self::set_text);
        node.attribute("uniforms", uniforms, "As in `vec4 tint(1, 0, 0, 1); float gain(2);`.");
        node.attribute("materialId", field!(owners[0]), "What it is meant for. It serves any.")
            .links_to(DefinitionKind::Material);
        node.attribute("shaderId", field!(owners[1]), "The same for a shader.");
        node.attribute("slot", field!(slot), "The slot in which its children find it.");
    }

    fn resolve(&self, effects: &mut Effects) {
        effects.define(Definition::Uniforms(self.settings.clone()));
        effects.set_for_children(Register::parameters(self.slot), effects.node());
    }

    fn check(&self, _: &Library) -> Option<Diagnostic> {
        let statement = statements(self.text.as_deref()?).find_map(Result::err)?;
        let error = Diagnostic::error(Code::BAD_VALUE, format!("`uniforms` cannot have `{statement}`"));
        let form = "write a type, a name and numbers, as in `vec4 tint(1, 0, 0, 1);`";
        Some(error.with_help(value::decimal_comma(statement).map_or_else(|| form.to_owned(), |(_, advice)| advice)))
    }
}

/// An error is the statement that is malformed.
fn statements(text: &str) -> impl Iterator<Item = Result<Setting, &str>> {
    text.split(';').map(str::trim).filter(|it| !it.is_empty()).map(|statement| setting(statement).ok_or(statement))
}

/// As in GLSL, one number fills a vector or the diagonal of a matrix, and more fill a matrix column by column.
fn setting(statement: &str) -> Option<Setting> {
    let (head, list) = statement.strip_suffix(')')?.split_once('(')?;
    let (kind, name) = head.trim().split_once(char::is_whitespace)?;
    let number = |text: &str| value::real(text).ok().or_else(|| value::boolean(text).ok().map(f32::from));
    let listed: Vec<_> = list.split(',').filter(|_| !list.trim().is_empty()).map(number).collect::<Option<_>>()?;
    // More numbers than the type has are an array, but `float gain(0,5)` is none.
    let width = kind.split_once("vec").and_then(|(_, width)| width.parse().ok()).unwrap_or(1);
    if listed.len() != width && !kind.contains("mat") && value::decimal_comma(list).is_some() {
        return None;
    }
    let numbers = match (kind.trim_start_matches(['i', 'u', 'b']).as_bytes(), &listed[..]) {
        (b"float" | b"nt" | b"ool", _) => listed,
        (&[b'v', b'e', b'c', size @ b'2'..=b'4'], &[all]) => vec![all; usize::from(size - b'0')],
        ([b'v', b'e', b'c', b'2'..=b'4'], _) => listed,
        (&[b'm', b'a', b't', size @ b'2'..=b'4'], _) => by_rows(&listed, usize::from(size - b'0'))?,
        _ => return None,
    };
    Some(Setting::new(name.trim(), UniformValue::Numbers(numbers)))
}

fn by_rows(columns: &[f32], side: usize) -> Option<Vec<f32>> {
    let places = || (0..side).flat_map(move |row| (0..side).map(move |column| (row, column)));
    if let &[diagonal] = columns {
        return Some(places().map(|(row, column)| if row == column { diagonal } else { 0.0 }).collect());
    }
    let matrices = columns.chunks(side * side);
    matrices.flat_map(|matrix| places().map(move |(row, column)| matrix.get(column * side + row).copied())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_read_as_glsl_constructs_them() {
        let numbers = |text| setting(text).map(|setting| setting.value);
        let expected = |numbers: &[f32]| Some(UniformValue::Numbers(numbers.to_vec()));
        assert_eq!(numbers("ivec3  it ( 2 )"), expected(&[2.0; 3]));
        assert_eq!(numbers("bool it(true)"), expected(&[1.0]));
        assert_eq!(numbers("mat2 it(1, 2, 3, 4)"), expected(&[1.0, 3.0, 2.0, 4.0]));
        assert_eq!(numbers("mat2 it(5)"), expected(&[5.0, 0.0, 0.0, 5.0]));
        assert_eq!(numbers("vec2 it(0,5)"), expected(&[0.0, 5.0]));
        assert_eq!(["float it(0,5)", "vec2 it(1, 0,5)"].map(numbers), [None, None]);
        assert_eq!(["mat2 it(1, 2)", "it(1)", "vec5 it(1)", "float it(one)"].map(numbers), [const { None }; 4]);
    }
}
