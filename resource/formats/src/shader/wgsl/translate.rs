//! Runs naga.

use std::error::Error;
use std::thread;

use kulisse_resource::shader::Stage;
use kulisse_resource::{Code, Diagnostic};
use naga::back::{pipeline_constants, spv};
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::{Binding, BuiltIn, Handle, Module, ShaderStage, Type, TypeInner};

use super::fault;
use super::text::Text;
use super::wording::explain;
use crate::shader::{Compiled, Includes, Note, ShaderSource};

/// naga recurses along declarations that depend on each other, which only the size of the source bounds.
const STACK_BYTES: usize = 256 << 20;
/// A driver sets aside that much for each pixel that it works on.
const MAX_VARIABLE_BYTES: u32 = 1 << 20;

pub(in crate::shader) fn compile(source: &ShaderSource, context: &mut Includes<'_>) -> Result<Compiled, Diagnostic> {
    let text = Text::gather(source, context)?;
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || translate(source, &text));
        let worker =
            worker.map_err(|error| Diagnostic::error(Code::LIMIT, format!("cannot start a compiler: {error}")));
        worker?.join().unwrap_or_else(|_| Err(Diagnostic::error(Code::BAD_SHADER, "the compiler gave up")))
    })
}

fn translate(source: &ShaderSource, text: &Text) -> Result<Compiled, Diagnostic> {
    let (module, info) = fault::check(&text.whole).map_err(|fault| fault.located(text))?;
    check_variables(&module, text)?;
    refuse_sample_mask(&module)?;

    let shader_stage = if source.stage == Stage::Vertex { ShaderStage::Vertex } else { ShaderStage::Fragment };
    let entry_point = find_entry(&module, shader_stage, source.entry.as_deref())?;
    let failed = |error: &dyn Error| Diagnostic::error(Code::BAD_SHADER, explain(error));
    let entry = Some((shader_stage, entry_point.as_str()));
    let notes = texture_units(&module);
    let (module, info) =
        pipeline_constants::process_overrides(&module, &info, entry, &Default::default()).map_err(|it| failed(&it))?;

    // An index must not lead into the row of another instance. The viewport flips Y.
    let (index, flags) = (BoundsCheckPolicy::Restrict, spv::WriterFlags::DEBUG | spv::WriterFlags::LABEL_VARYINGS);
    let options = spv::Options {
        lang_version: (1, 3),
        flags: flags | spv::WriterFlags::CLAMP_FRAG_DEPTH,
        bounds_check_policies: BoundsCheckPolicies { index, buffer: index, image_load: index, binding_array: index },
        ..Default::default()
    };
    let spirv = spv::write_vec(&module, &info, &options, Some(&spv::PipelineOptions { shader_stage, entry_point }));
    Ok(Compiled { spirv: spirv.map_err(|error| failed(&error))?, notes, ..Compiled::default() })
}

fn check_variables(module: &Module, text: &Text) -> Result<(), Diagnostic> {
    let globals = module.global_variables.iter().map(|(id, it)| (it.ty, module.global_variables.get_span(id)));
    let functions = module.functions.iter().map(|it| it.1).chain(module.entry_points.iter().map(|it| &it.function));
    let locals = functions.map(|function| &function.local_variables);
    let mut all = globals.chain(locals.flat_map(|locals| locals.iter().map(|(id, it)| (it.ty, locals.get_span(id)))));
    let is_too_large =
        |ty: Handle<Type>| module.types[ty].inner.try_size(module.to_ctx()).is_none_or(|it| it > MAX_VARIABLE_BYTES);
    let Some((_, span)) = all.find(|&(ty, _)| is_too_large(ty)) else { return Ok(()) };
    let error =
        Diagnostic::error(Code::LIMIT, format!("the variable takes more than {} KiB", MAX_VARIABLE_BYTES >> 10));
    Err(error.at(span.to_range().and_then(|range| text.locate(range))))
}

/// naga declares it as one number, and Vulkan demands an array.
fn refuse_sample_mask(module: &Module) -> Result<(), Diagnostic> {
    let is_mask = |binding: &Option<Binding>| matches!(binding, Some(Binding::BuiltIn(BuiltIn::SampleMask)));
    let has_mask = |ty: Handle<Type>, binding: &Option<Binding>| match &module.types[ty].inner {
        TypeInner::Struct { members, .. } => members.iter().any(|member| is_mask(&member.binding)),
        _ => is_mask(binding),
    };
    for entry in &module.entry_points {
        let takes = entry.function.arguments.iter().any(|it| has_mask(it.ty, &it.binding));
        if takes || entry.function.result.iter().any(|it| has_mask(it.ty, &it.binding)) {
            let message = format!("`{}` has a `sample_mask`, which is not supported in WGSL", entry.name);
            return Err(Diagnostic::error(Code::UNSUPPORTED, message));
        }
    }
    Ok(())
}

fn find_entry(module: &Module, stage: ShaderStage, wanted: Option<&str>) -> Result<String, Diagnostic> {
    let names = || module.entry_points.iter().filter(|entry| entry.stage == stage).map(|entry| entry.name.as_str());
    names().find(|&name| wanted.is_none_or(|wanted| wanted == name)).map(str::to_owned).ok_or_else(|| {
        let called = wanted.map(|name| format!(" called `{name}`")).unwrap_or_default();
        let message = format!("there is no @{} function{called}", format!("{stage:?}").to_lowercase());
        Diagnostic::error(Code::BAD_SHADER, message).suggesting(wanted.unwrap_or_default(), names())
    })
}

/// The n-th texture that is declared, by group and binding, is in unit n.
fn texture_units(module: &Module) -> Vec<Note> {
    let variables = module.global_variables.iter().map(|(_, variable)| variable);
    let mut textures: Vec<_> =
        variables.filter(|it| matches!(module.types[it.ty].inner, TypeInner::Image { .. })).collect();
    textures.sort_by_key(|texture| texture.binding);
    let names = textures.into_iter().map(|texture| texture.name.clone().unwrap_or_default());
    (0..)
        .zip(names)
        .map(|(unit, name)| Note { compiled: name.clone(), name, register: Some(unit), ..Note::default() })
        .collect()
}
