//! Shader files, their interface and their cache.

mod cache;
mod files;
mod interface;
mod murl;
mod packing;
mod strangers;

use std::io::{ErrorKind, Write};
use std::process::{Command, Stdio};

use kulisse_resource::shader::{Shader, ShaderProgram, Shaders, Stage, Uniform, UniformValue};

/// A fragment stage that gives one colour.
fn wgsl_fragment(declarations: &str, color: &str) -> String {
    format!("{declarations}\n@fragment fn main() -> @location(0) vec4f {{ return {color}; }}")
}

/// Both stages as a program that Khronos' validator accepts, where that is installed.
#[track_caller]
fn linked(vertex: &Shaders, fragment: &Shaders) -> ShaderProgram {
    let (vertex, fragment) = (vertex.vertex.as_ref().unwrap(), fragment.fragment.as_ref().unwrap());
    let program = ShaderProgram::link(vertex, fragment, |slot| slot.unit).unwrap();
    for stage in [Stage::Vertex, Stage::Fragment] {
        let mut command = Command::new("spirv-val");
        command.args(["--target-env", "vulkan1.3", "-"]).stdin(Stdio::piped()).stderr(Stdio::piped());
        let mut validator = match command.spawn() {
            Err(error) if error.kind() == ErrorKind::NotFound => break,
            started => started.unwrap(),
        };
        validator.stdin.take().unwrap().write_all(&crate::support::words(program.spirv(stage))).unwrap();
        let verdict = validator.wait_with_output().unwrap();
        assert!(verdict.status.success(), "{stage:?}: {}", String::from_utf8_lossy(&verdict.stderr));
    }
    program
}

#[track_caller]
fn uniform<'a>(shader: &'a Shader, name: &str) -> &'a Uniform {
    let found = shader.uniforms.iter().find(|uniform| uniform.name == name);
    found.unwrap_or_else(|| panic!("no `{name}` among {:?}", shader.uniforms))
}

fn automatic(name: &str, argument: u8) -> Option<UniformValue> {
    Some(UniformValue::automatic(name, Some(argument.into())).unwrap())
}

fn units(shader: &Shader) -> Vec<(&str, u8)> {
    let mut units: Vec<_> = shader.textures.iter().map(|slot| (slot.name.as_str(), slot.unit)).collect();
    units.sort_by_key(|unit| unit.1);
    units
}
