// Egg's own variables, whose matrices are for row vectors.
struct Engine {
    modelMatrix: mat4x4f,
    modelMatrixInverse: mat4x4f,
    modelViewProjMatrix: mat4x4f,
    eyePosition: vec3f,
}

struct Look {
    glow: vec3f,
    linesPerUnit: f32,
    time: f32,
}

@group(0) @binding(0) var<uniform> engine: Engine;
@group(0) @binding(1) var<uniform> look: Look;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) view: vec3f,
    @location(1) normal: vec3f,
    @location(2) along: f32,
}

@vertex
fn vertex(@location(0) position: vec4f, @location(1) normal: vec3f) -> Varyings {
    let view = engine.eyePosition - (position * engine.modelMatrix).xyz;
    let turned = (engine.modelMatrixInverse * vec4f(normal, 0.0)).xyz;
    return Varyings(position * engine.modelViewProjMatrix, view, turned, position.z);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let rim = 1.0 - abs(dot(normalize(in.view), normalize(in.normal)));
    let line = step(0.6, fract(in.along * look.linesPerUnit - look.time));
    return vec4f(look.glow, 0.15 + 0.6 * rim * rim + 0.25 * line);
}
