//! From what any front end gives to the [one interface](kulisse_resource::shader).

mod entry;
mod indices;
mod ports;
mod rows;
mod textures;
mod uniforms;

use kulisse_resource::shader::spirv::{Capability, Decoration, Module, Op, StorageClass, Variable};
use kulisse_resource::shader::{Shader, Stage};
use kulisse_resource::{Code, Diagnostic};

use super::admit::{self, CAPABILITIES, MAX_OUTWARD, malformed};
use super::growth::{Node, expanded_sizes};
use super::{Compiled, Note};
use crate::fault::unsupported;

const MAX_INSTRUCTIONS: u64 = 1_000_000;

pub(super) fn normalise(compiled: &Compiled, stage: Stage) -> Result<Shader, Diagnostic> {
    let mut module = Module::parse(&compiled.spirv).ok_or_else(malformed)?;
    check_buffers(&module)?;
    check_variables(&module)?;
    check_calls(&module)?;
    indices::clamp(&mut module);
    // Nothing sets the shader's own, and the alpha test takes the first number.
    module.decorated(Decoration::SpecId).into_iter().for_each(|it| module.undecorate(it, Decoration::SpecId));

    let mut shader = Shader::new(stage, Vec::new());
    shader.textures = textures::bind(&mut module, compiled)?;
    let row = rows::gather(&mut module, compiled, &mut shader)?;
    // Only now, because the errors about a texture or a uniform have its name.
    check_capabilities(&module)?;
    admit::check(&compiled.spirv, stage)?;
    if stage == Stage::Vertex {
        shader.inputs = ports::attributes(&mut module)?;
        shader.outputs = ports::varyings(&mut module, StorageClass::Output, compiled)?;
        entry::vertex(&mut module, row);
    } else {
        shader.inputs = ports::varyings(&mut module, StorageClass::Input, compiled)?;
        let colors = ports::colors(&mut module)?;
        shader.outputs = entry::fragment(&mut module, row, &colors);
    }
    shader.spirv = module.to_words();
    Ok(shader)
}

fn check_capabilities(module: &Module) -> Result<(), Diagnostic> {
    let declared = module.preamble.iter().filter(|it| it.op == Op::Capability);
    let mut capabilities = declared.filter_map(|it| Capability::from_u32(it.operand(0)));
    let Some(capability) = capabilities.find(|it| !CAPABILITIES.contains(it)) else { return Ok(()) };
    let word = match capability {
        Capability::Float64 => ", as for `double`,",
        Capability::ClipDistance => ", as for `gl_ClipDistance`,",
        Capability::Geometry => ", as for `gl_PrimitiveID`,",
        Capability::SampleRateShading => ", as for `gl_SampleID`,",
        _ => "",
    };
    Err(unsupported(format_args!("the SPIR-V capability {capability:?}{word}")))
}

/// Drivers inline every call, and a few functions that each call the next twice would keep one busy for years.
fn check_calls(module: &Module) -> Result<(), Diagnostic> {
    let functions = module.code.split_inclusive(|it| it.op == Op::FunctionEnd).map(|code| {
        let calls = code.iter().filter(|it| it.op == Op::FunctionCall).map(|call| call.operand(2));
        (code[0].operand(1), Node { own: code.len() as u64, parts: calls.collect(), adds_up: true })
    });
    let functions = functions.collect();
    let sizes = expanded_sizes(&functions);
    let too_long = sizes.iter().filter(|it| *it.1 > MAX_INSTRUCTIONS);
    if let Some((&function, _)) = too_long.min_by_key(|&(id, size)| (size, id)) {
        let name = module.name((function, None)).and_then(|name| name.split('(').next()).unwrap_or_default();
        let message = format!("`{name}` has more than {MAX_INSTRUCTIONS} instructions, with all that it calls");
        return Err(Diagnostic::error(Code::LIMIT, message));
    }
    // A function is larger than each that it calls, which cannot hold all the way round a cycle.
    if functions.iter().any(|(caller, node)| node.parts.iter().any(|called| sizes.get(called) >= sizes.get(caller))) {
        return Err(Diagnostic::error(Code::BAD_SHADER, "a function of the compiled shader calls itself"));
    }
    Ok(())
}

fn check_variables(module: &Module) -> Result<(), Diagnostic> {
    let classes = [StorageClass::Input, StorageClass::Output, StorageClass::Uniform, StorageClass::UniformConstant];
    if classes.into_iter().map(|class| module.variables(class).len()).sum::<usize>() > MAX_OUTWARD {
        let message = format!("the shader has more than {MAX_OUTWARD} inputs, outputs, uniform blocks and textures");
        return Err(Diagnostic::error(Code::LIMIT, message));
    }
    Ok(())
}

fn check_buffers(module: &Module) -> Result<(), Diagnostic> {
    let is_buffer = |it: &Variable| module.decoration((it.ty, None), Decoration::BufferBlock).is_some();
    let old_buffers = module.variables(StorageClass::Uniform).into_iter().filter(is_buffer);
    let buffers = module.variables(StorageClass::StorageBuffer).into_iter().chain(old_buffers);
    let constants = module.variables(StorageClass::PushConstant).into_iter().map(|it| ("push constant", it));
    let Some((what, variable)) = buffers.map(|it| ("storage buffer", it)).chain(constants).next() else {
        return Ok(());
    };
    let name = module.name((variable.id, None)).or(module.name((variable.ty, None))).unwrap_or_default();
    Err(unsupported(format_args!("the {what} `{name}`")).with_help("use a uniform instead".to_owned()))
}

impl Compiled {
    fn note(&self, compiled_name: &str) -> Option<&Note> {
        self.notes.iter().find(|note| note.compiled == compiled_name)
    }
}
