// Stores the base colour and the roughness, and the normal and the metalness.

@group(0) @binding(0) var<uniform> world_matrix: mat4x4f;
@group(0) @binding(1) var<uniform> viewproj_matrix: mat4x4f;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) normal: vec3f,
}

struct Stored {
    @location(0) color: vec4f,
    @location(1) normal: vec4f,
}

@vertex
fn corner(@location(0) position: vec4f, @location(1) normal: vec3f) -> Corner {
    return Corner(viewproj_matrix * (world_matrix * position), (world_matrix * vec4f(normal, 0)).xyz);
}

@fragment
fn store(in: Corner) -> Stored {
    return Stored(vec4f(0.8, 0.8, 0.8, 0.5), vec4f(normalize(in.normal), 0));
}
