//! Semantics never reach glslang's SPIR-V, so a wrapper with a port for each of them calls the entry.

use kulisse_resource::shader::Stage;
use kulisse_resource::{Code, Diagnostic};

use super::semantic::{Meaning, POSITION};
use super::uniforms;
use crate::shader::legacy::Program;
use crate::shader::legacy::names::{PREFIX, restore};
use crate::shader::legacy::ports::{self, Locations, split_number};
use crate::shader::legacy::syntax::{Function, Outline, Shape, Variable};
use crate::shader::legacy::token::Token;

/// The name of the wrapper.
pub(in crate::shader::legacy) const WRAPPER: &str = "kulisse_start";
/// More vectors than any device passes from stage to stage.
const MOST_VECTORS: u32 = 64;

struct Port {
    meaning: Meaning,
    is_output: bool,
    interpolation: &'static str,
    /// The token that first asked for it.
    at: usize,
}

/// The stem of a semantic and the next number, which counts on through arrays, matrices and structures.
type Cursor = (String, u32);

struct Wrapper<'a> {
    tokens: &'a [Token],
    outline: &'a Outline,
    stage: Stage,
    ports: Vec<Port>,
    body: String,
}

pub(super) fn wrap(
    program: &mut Program,
    outline: &Outline,
    entry: &Function,
    parameters: &[Variable],
    stage: Stage,
) -> Result<String, Diagnostic> {
    let mut wrapper = Wrapper { tokens: &program.tokens, outline, stage, ports: Vec::new(), body: String::new() };
    wrapper.call(entry, parameters)?;
    let Wrapper { ports, body, .. } = wrapper;
    if stage == Stage::Vertex && !ports.iter().any(|port| port.is_output && port.meaning == POSITION) {
        return Err(
            program.tokens[entry.result.at].error("a vertex program needs an output with the semantic `POSITION`")
        );
    }
    let mut locations = Locations::new();
    for port in ports.iter().filter(|port| port.is_output == (stage == Stage::Vertex)) {
        if let Meaning::Location(location) = port.meaning {
            locations.take(location, 1);
        }
    }
    let mut declarations = Vec::new();
    for (index, port) in ports.iter().enumerate() {
        let name = format!("{PREFIX}port{index}");
        let direction = if port.is_output { "out" } else { "in" };
        let located =
            |it| format!("[[vk::location({it})]] {} {direction} float4 {name} : PORT{index}", port.interpolation);
        declarations.push(match &port.meaning {
            Meaning::Location(location) => located(*location),
            Meaning::Named(semantic) => {
                let too_many = || program.tokens[port.at].fault(Code::LIMIT, "there are too many varyings");
                let location = locations.find(1).ok_or_else(too_many)?;
                program.note(&name, |note| (note.name, note.links_by_name) = (semantic.clone(), true));
                located(location)
            }
            Meaning::System(semantic, type_name) => format!("{direction} {type_name} {name} : {semantic}"),
            Meaning::Face => format!("in bool {name} : SV_IsFrontFace"),
            Meaning::Zero => continue,
        });
    }
    Ok(format!("void {WRAPPER}({}) {{ {body} }}", declarations.join(", ")))
}

impl Wrapper<'_> {
    fn call(&mut self, entry: &Function, parameters: &[Variable]) -> Result<(), Diagnostic> {
        let (mut arguments, mut outputs) = (Vec::new(), Vec::new());
        for (index, parameter) in parameters.iter().enumerate() {
            if uniforms::is_uniform(parameter) {
                arguments.push(uniforms::global_name(parameter));
                continue;
            }
            let local = format!("{PREFIX}argument{index}");
            self.body += &format!("{} {local}{};", parameter.type_name, parameter.brackets(self.tokens));
            if parameter.is("in") || !parameter.is("out") {
                self.connect(parameter, &local, false, &mut None)?;
            }
            if parameter.is("out") || parameter.is("inout") {
                outputs.push((parameter, local.clone()));
            }
            arguments.push(local);
        }
        let mut result = entry.result.clone();
        if result.type_name != "void" {
            if result.semantics.is_empty() && self.outline.shape(&result.type_name).is_some() {
                result.semantics.push(if self.stage == Stage::Vertex { "POSITION" } else { "COLOR" }.to_owned());
            }
            self.body += &format!("{} {PREFIX}result = ", result.type_name);
            outputs.push((&result, format!("{PREFIX}result")));
        }
        self.body += &format!("{}({});", result.name, arguments.join(", "));
        outputs.into_iter().try_for_each(|(variable, local)| self.connect(variable, &local, true, &mut None))
    }

    /// Copies a variable from or to its ports.
    fn connect(
        &mut self,
        variable: &Variable,
        path: &str,
        is_output: bool,
        inherited: &mut Option<Cursor>,
    ) -> Result<(), Diagnostic> {
        let (outline, token) = (self.outline, &self.tokens[variable.at]);
        if outline.vectors(self.tokens, variable) > MOST_VECTORS {
            return Err(token.fault(Code::LIMIT, format!("`{}` is too large for an input or an output", variable.name)));
        }
        let (members, shape) = (outline.members(&variable.type_name, variable.at), outline.shape(&variable.type_name));
        let mut own = variable.semantics.first().map(|semantic| split_number(&restore(semantic)));
        let cursor = if own.is_some() || inherited.is_none() { &mut own } else { inherited };
        let elements = outline.elements(self.tokens, variable).filter(|_| variable.lengths.len() < 2);
        for element in 0..elements.ok_or_else(|| token.error("the length of this array must be one plain number"))? {
            let path = if variable.lengths.is_empty() { path.to_owned() } else { format!("{path}[{element}]") };
            match (members, shape) {
                (Some(members), _) => {
                    for member in members {
                        self.connect(member, &format!("{path}.{}", member.name), is_output, cursor)?;
                    }
                }
                (_, Some(shape)) if !variable.is("uniform") => {
                    for line in 0..shape.lines.unwrap_or(1) {
                        let path = if shape.lines.is_some() { format!("{path}[{line}]") } else { path.clone() };
                        let meaning = self.meaning(variable, is_output, cursor)?;
                        self.copy(
                            variable,
                            &path,
                            shape,
                            Port { meaning, is_output, interpolation: "", at: variable.at },
                        );
                    }
                }
                _ => return Err(token.error(format!("a `{}` cannot be an input or an output", variable.type_name))),
            }
        }
        Ok(())
    }

    fn meaning(
        &self,
        variable: &Variable,
        is_output: bool,
        cursor: &mut Option<Cursor>,
    ) -> Result<Meaning, Diagnostic> {
        let (name, token) = (restore(&variable.name), &self.tokens[variable.at]);
        let is_attribute = self.stage == Stage::Vertex && !is_output;
        let is_varying = is_output == (self.stage == Stage::Vertex);
        let missing = || token.error(format!("`{name}` needs a semantic, or `uniform`"));
        if cursor.is_none() && !is_varying {
            let attribute = ports::attribute_named(&name).filter(|_| is_attribute);
            return attribute.map(|attribute| Meaning::Location(attribute.location())).ok_or_else(missing);
        }
        // Cg links a varying without a semantic by its name. The sign keeps that apart from the semantics.
        let (stem, number) = cursor.get_or_insert_with(|| (format!("{name}#"), 0));
        let meaning = Meaning::of(stem, *number, self.stage, is_output);
        let role = if is_attribute { "input of a vertex" } else { "output of a fragment" };
        let meaning = meaning.ok_or_else(|| token.error(format!("`{stem}{number}` is no {role} program")));
        *number += 1;
        meaning
    }

    fn copy(&mut self, variable: &Variable, path: &str, shape: Shape, mut port: Port) {
        if port.is_output == (self.stage == Stage::Vertex) {
            let written = ["nointerpolation", "noperspective", "centroid"].into_iter().find(|word| variable.is(word));
            port.interpolation = if shape.is_whole { "nointerpolation" } else { written.unwrap_or_default() };
        }
        let known = self.ports.iter().position(|it| it.meaning == port.meaning && it.is_output == port.is_output);
        let name = format!("{PREFIX}port{}", known.unwrap_or(self.ports.len()));
        let is_scalar = matches!(port.meaning, Meaning::System(_, type_name) if type_name != "float4");
        let components = &"xyzw"[..shape.width as usize];
        self.body += &match (&port.meaning, port.is_output) {
            (Meaning::Face, _) => format!("{path} = {name} ? 1.0 : -1.0;"),
            (Meaning::Zero, _) => format!("{path} = 0;"),
            (_, false) if is_scalar => format!("{path} = {name};"),
            (_, false) => format!("{path} = {name}.{components};"),
            (_, true) if is_scalar => format!("{name} = {path};"),
            (_, true) => {
                let padding = &", 0, 0, 1"[3 * (shape.width as usize - 1)..];
                format!("{name} = float4({path}{padding});")
            }
        };
        self.ports.extend(known.is_none().then_some(port));
    }
}
