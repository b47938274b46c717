// Reads a little of everything, so that tests can find it in the rows of uniforms.
@group(0) @binding(0) var<uniform> world_matrix: mat4x4f;
@group(0) @binding(1) var<uniform> light_diffuse_colour: vec4f;
@group(0) @binding(2) var<uniform> time: f32;
@group(0) @binding(3) var<uniform> mark: f32;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var filtering: sampler;

@vertex fn corner(@location(0) position: vec4f) -> @builtin(position) vec4f {
    return world_matrix * position;
}

@fragment fn pixel() -> @location(0) vec4f {
    return light_diffuse_colour * textureSample(picture, filtering, vec2f(time, mark));
}
