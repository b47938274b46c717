// Egg's environment mapping: a mirror, tinted.

struct Matrices {
    world_matrix: mat4x4f,
    inverse_transpose_world_matrix: mat3x3f,
    worldviewproj_matrix: mat4x4f,
    camera_position: vec3f,
}

@group(0) @binding(0) var<uniform> matrices: Matrices;
@group(0) @binding(1) var<uniform> kdColor: vec4f;
@group(1) @binding(0) var envMap: texture_cube<f32>;
@group(1) @binding(1) var smooth_sampler: sampler;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) view: vec3f,
    @location(1) normal: vec3f,
}

@vertex
fn vertex(@location(0) position: vec4f, @location(1) normal: vec3f) -> Varyings {
    return Varyings(
        matrices.worldviewproj_matrix * position,
        (matrices.world_matrix * position).xyz - matrices.camera_position,
        matrices.inverse_transpose_world_matrix * normal,
    );
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    // Cube maps are made for left-handed directions.
    let way = reflect(in.view, normalize(in.normal)) * vec3f(1.0, 1.0, -1.0);
    return kdColor * textureSample(envMap, smooth_sampler, way);
}
