//! Cg, HLSL and GLSL: what they declare, and what is refused. The tests of `kulisse` check what they draw.

mod faults;
mod glsl;
mod hlsl;
mod limits;

use std::sync::Arc;

use kulisse_formats::ShaderLanguage::{self, Cg, Glsl, GlslEs, Hlsl};
use kulisse_formats::{ShaderSource, compile_shader};
use kulisse_resource::Diagnostic;
use kulisse_resource::shader::Stage::{self, Fragment, Vertex};
use kulisse_resource::shader::{Port, Shader, Uniform, UniformValue};

use crate::support::Setting;

type Outcome = Result<Arc<Shader>, Diagnostic>;

fn compile_in(setting: &Setting, language: ShaderLanguage, stage: Stage, text: impl AsRef<[u8]>) -> Outcome {
    setting.run(text, |mut context, main| {
        compile_shader(&ShaderSource::new(language, stage, context.read(main).unwrap()), &mut context)
    })
}

fn compile(language: ShaderLanguage, stage: Stage, text: impl AsRef<[u8]>) -> Outcome {
    compile_in(&Setting::default(), language, stage, text)
}

#[track_caller]
fn shader(language: ShaderLanguage, stage: Stage, text: &str) -> Arc<Shader> {
    compile(language, stage, text).map_err(described).unwrap()
}

/// As `file:line:column code: message`.
fn described(fault: Diagnostic) -> String {
    let place = fault.location().unwrap().to_string();
    format!("{} {}: {}", place.trim_start_matches("test:/"), fault.code(), fault.message())
}

#[track_caller]
fn fault(outcome: Outcome) -> String {
    described(outcome.map(drop).unwrap_err())
}

#[track_caller]
fn uniform<'a>(shader: &'a Shader, name: &str) -> &'a Uniform {
    shader.uniforms.iter().find(|uniform| uniform.name == name).ok_or(&shader.uniforms).unwrap()
}

fn numbers(numbers: &[f32]) -> Option<UniformValue> {
    Some(UniformValue::Numbers(numbers.to_vec()))
}

fn units(shader: &Shader) -> Vec<(&str, u8)> {
    let mut units: Vec<_> = shader.textures.iter().map(|slot| (slot.name.as_str(), slot.unit)).collect();
    units.sort_unstable();
    units
}

fn locations(ports: &[Port]) -> Vec<u32> {
    let mut locations: Vec<_> = ports.iter().map(|port| port.location).collect();
    locations.sort_unstable();
    locations
}
